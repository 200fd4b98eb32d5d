package act

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

var errUnasked = errors.New("it would change something that the task does not ask for")

// sender takes one move through the gate. Every request that could change something is held first, with
// authorization too, and leaves only under a review.
type sender struct {
	*driver
	move
}

// perform acts. A risky label always needs the user's word. Where the click itself can do no harm it is made first, so
// that the user sees what would be sent.
func (p *sender) perform(ctx context.Context) (effect browser.Effect, err error) {
	risk := p.risk()
	if risk != "" && p.review == nil {
		return effect, errUnasked
	}
	isLink := p.on.Role == browser.Link && strings.HasPrefix(p.on.Href, "http") && !strings.Contains(p.on.Href, "#")
	if risk != "" && (isLink || p.Verb == browser.Answer || risk == gate.Deletes && !p.on.Submits) {
		var would []run.Request
		if isLink {
			would = []run.Request{{Method: http.MethodGet, URL: p.on.Href}}
		}
		if !p.isAllowed(ctx, would) {
			return effect, nil
		}
	}
	if p.Verb != browser.Wait {
		p.Window.gate.Begin(gate.Intent{
			Verb: p.Verb, Control: p.on, Typed: p.typed, Risky: risk != "",
			Reveals: p.purpose == reveals, SignsIn: p.purpose == signsIn, RefusesCookies: p.purpose == refusesCookies,
		})
	}
	if p.address != "" {
		return p.Window.session.Go(ctx, p.address)
	}
	effect, err = p.Window.act(ctx, p.Action, p.secret)
	if errors.Is(err, browser.ErrCovered) && p.dropStrays(ctx) {
		effect, err = p.Window.act(ctx, p.Action, p.secret)
	}
	if err == nil && risk != "" && len(effect.Held) == 0 {
		p.isAllowed(ctx, nil)
	}
	for err == nil && len(effect.Held) > 0 && !p.hasEnded() {
		effect, err = p.settle(ctx, effect)
	}
	return effect, err
}

// dropStrays drops what the page has sent since the last action, and reports whether there was any.
func (p *sender) dropStrays(ctx context.Context) bool {
	effect, err := p.Window.session.Act(ctx, browser.Action{Verb: browser.Wait})
	if err == nil && len(effect.Held) > 0 {
		_, err = p.Window.session.Release(ctx, false)
	}
	return err == nil && len(effect.Held) > 0
}

// settle sends or drops what is held.
func (p *sender) settle(ctx context.Context, effect browser.Effect) (rest browser.Effect, err error) {
	held := p.Window.shown(effect.Held)
	hasPage := slices.ContainsFunc(effect.Held, func(r browser.Request) bool { return r.Kind == "document" })
	switch {
	case p.review == nil && (hasPage || p.purpose == signsIn):
		_, err = p.Window.session.Release(ctx, false)
		return rest, cmp.Or(err, errUnasked)
	case p.review == nil, p.purpose == reveals && p.showsMoreWithout(ctx, effect.Held), p.repeats(held), !p.isAllowed(ctx, held):
		rest, err = p.Window.session.Release(ctx, false)
	default:
		rest, err = p.send(ctx, held)
	}
	rest.Downloads, rest.Dropped = slices.Concat(effect.Downloads, rest.Downloads), slices.Concat(effect.Dropped, rest.Dropped)
	rest.Navigated, rest.OpenedTab = rest.Navigated || effect.Navigated, rest.OpenedTab || effect.OpenedTab
	return rest, err
}

// showsMoreWithout reports whether the page has shown something new while these requests wait. They were then only
// reports about the click, whatever their address.
func (p *sender) showsMoreWithout(ctx context.Context, held []browser.Request) bool {
	if slices.ContainsFunc(held, func(h browser.Request) bool { return !gate.MayBeReport(h) }) {
		return false
	}
	view, err := p.Window.look(ctx)
	return err == nil && view.Dialog == nil && slices.ContainsFunc(match.Fresh(p.view, view), func(line string) bool {
		return !words.Page.Loading.In(line) && !words.Page.Succeeds.In(line)
	})
}

// repeats ends a resumed task before it sends to an address again.
func (p *sender) repeats(held []run.Request) bool {
	for _, sent := range sentIn(p.Earlier.Actions) {
		if slices.ContainsFunc(held, func(h run.Request) bool { return isSame(h, sent) }) {
			p.current().Effect = "not done: it was sent before"
			p.stop(run.Unverified, "The task was stopped after this request had left, so it is not repeated.")
			return true
		}
	}
	return false
}

func isSame(a, b run.Request) bool { return a.Method == b.Method && a.URL == b.URL }

// isAllowed asks the user, unless they have allowed this change, and ends the run unless they agree.
func (p *sender) isAllowed(ctx context.Context, requests []run.Request) bool {
	held := run.Held{
		Action: p.String(), Reason: "it sends a request that could change something",
		ID: p.review.id, Record: p.review.record, Changes: p.review.changes, Requests: requests,
	}
	if p.Verb == browser.Wait {
		held.Action = p.current().Description
	}
	if risk := p.risk(); risk != "" {
		held.Reason = "its label says " + string(risk)
	}
	if p.Authorized || p.approved == held.ID || slices.Contains(p.AuthorizedChanges, held.ID) {
		return true
	}
	p.log("gate", held.Action, held.Reason)
	if p.Confirm != nil && p.Confirm(ctx, held) && ctx.Err() == nil {
		p.approved = held.ID
		return true
	}
	p.acting.Held = &held
	p.stop(run.NeedsConfirmation, "Stopped before this, because %s: %s. It was not sent. To allow this change alone, run the task again with --authorize-change %s.",
		held.Reason, held.Action, held.ID)
	return false
}

// send lets the requests go. They are saved as sent first, since the program may not live to see the reply.
func (p *sender) send(ctx context.Context, held []run.Request) (browser.Effect, error) {
	known := p.current().Sent
	if p.current().Sent = slices.Concat(known, held); !p.save() {
		p.current().Sent = known
		return p.Window.session.Release(ctx, false)
	}
	if hasWritten(held) {
		p.approved = ""
	}
	p.Window.gate.Allow()
	effect, err := p.Window.session.Release(ctx, true)
	replies := p.Window.shown(effect.Sent)
	for _, request := range held {
		at := slices.IndexFunc(replies, func(reply run.Request) bool { return isSame(reply, request) })
		switch {
		case at >= 0:
			known = append(known, replies[at])
			p.weigh(ctx, replies[at])
			replies = slices.Delete(replies, at, at+1)
		case request.Method == http.MethodGet, err != nil && ctx.Err() == nil:
			// The browser lists no GET but that of a page, and nothing once it has crashed.
			known = append(known, request)
		case ctx.Err() == nil && len(held) == 1:
			p.current().Effect = "not done: the request expired while it was held"
			p.stop(run.Stuck, "%s %s expired while it was held, and was not sent: the page gave up on it. Run the task again, and allow it sooner.", request.Method, request.URL)
		}
	}
	p.current().Sent = known
	return effect, err
}

// weigh ends the run on a change that the server failed at, whatever the page says.
func (p *sender) weigh(ctx context.Context, sent run.Request) {
	switch status := sent.Status; {
	case status >= http.StatusInternalServerError:
		p.stop(run.Unavailable, "The server answered %d.", status)
	case status == http.StatusUnauthorized:
		p.needLogin(gate.Origin(sent.URL), "")
	case status == http.StatusForbidden, status == http.StatusTooManyRequests:
		p.stop(run.Blocked, "The server refused %s %s with %d. Check that the account may do this, or try again later.", sent.Method, sent.URL, status)
	case status == 0 && sent.Method != "WEBSOCKET" && ctx.Err() == nil:
		p.stop(run.Unverified, "The server has not answered.")
	}
}

func isRefused(sent run.Request) bool { return sent.Status/100 == http.StatusBadRequest/100 }

// sentIn gives the requests that may have changed something.
func sentIn(actions []run.Action) (sent []run.Request) {
	for _, action := range actions {
		sent = append(sent, action.Sent...)
	}
	return slices.DeleteFunc(sent, isRefused)
}
