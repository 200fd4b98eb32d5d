package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// longestNews is in characters.
const longestNews = 120

// driver takes a run's actions one at a time, and keeps their record.
type driver struct {
	Config
	asking
	task     statement.Task
	language *language.Language
	// view is the page as it stands, and after as it stood when the last change had been sent.
	view, after *browser.View
	acting      run.Acting
	ending      Ending
	// alerts are what the page at hand has said in dialogs, which are gone by the time it can be read.
	alerts []string
	// typed is the text that was typed last, and outside an origin that the run was kept from.
	typed, outside string
	// approved is the ID of a change that the user has allowed, and that has not been sent yet.
	approved string
}

// outcome is what came of a move.
type outcome struct {
	before *browser.View
	// isTaken is false when the move did not land, or was not let through.
	isTaken, hasChanged bool
	// sent are the requests that could change something.
	sent      []run.Request
	downloads []string
}

func (d *driver) hasEnded() bool { return d.ending.Status != "" }

func (d *driver) goesOn(ctx context.Context) bool {
	if ctx.Err() != nil {
		d.stop(run.Cancelled, "Stopped by the user.")
	}
	return !d.hasEnded()
}

func (d *driver) stop(status run.Status, format string, args ...any) {
	if !d.hasEnded() {
		d.ending = Ending{Status: status, Reason: fmt.Sprintf(format, args...)}
	}
}

// fail ends the run on an error of the browser or the model.
func (d *driver) fail(ctx context.Context, err error) {
	status := run.Unavailable
	switch {
	case ctx.Err() != nil:
		status = run.Cancelled
	case errors.Is(err, browser.ErrBlocked):
		status = run.Blocked
	case errors.Is(err, model.ErrTooLong):
		status, err = run.ObservationLimit, fmt.Errorf("%w. Shorten the task, or give the model a larger context", err)
	}
	d.stop(status, "%s", d.Window.secrets.Redact(err.Error()))
}

func (d *driver) log(action, detail, reason string) {
	d.OnStep(run.Step{Action: action, Detail: detail, Reason: reason})
}

func (d *driver) save() bool {
	if err := d.Save(); err != nil {
		d.stop(run.Error, "%s", err)
		return false
	}
	return true
}

func (d *driver) look(ctx context.Context) bool {
	view, err := d.Window.look(ctx)
	if err != nil {
		d.fail(ctx, fmt.Errorf("the page could not be read: %w", err))
		return false
	}
	if view.URL != d.view.URL {
		d.alerts = nil
	}
	if view.Dialog != nil && view.Dialog.Kind == "alert" {
		d.alerts = append(d.alerts, view.Dialog.Message)
	}
	d.view, d.acting.Page = view, view.URL
	return true
}

// open goes to the first address that shows a page, and ends the run if the last is an error too.
func (d *driver) open(ctx context.Context, starts []string) bool {
	for i, start := range starts {
		d.log("read", d.Window.secrets.Redact(start), "")
		effect, err := d.Window.session.Go(ctx, start)
		if d.noteDropped(effect); d.outside != "" {
			d.stopOutside()
		} else if err != nil {
			d.fail(ctx, fmt.Errorf("%s could not be opened: %w. Check the address, the network and --proxy", start, err))
		}
		if d.hasEnded() || !d.look(ctx) || d.view.Status < http.StatusBadRequest {
			break
		}
		if i == 0 {
			d.Earlier.StepsDone = 0
		}
	}
	if d.hasEnded() || len(starts) == 0 && !d.look(ctx) {
		return false
	}
	switch status := d.view.Status; {
	case d.view.BotCheck || slices.ContainsFunc(d.view.Controls, match.IsPassword):
	case status == http.StatusUnauthorized:
		d.needLogin(gate.Origin(d.view.URL), "")
	case status == http.StatusForbidden, status == http.StatusTooManyRequests:
		d.stop(run.Blocked, "The site refuses to show %s (%d). Try again later, or use your own browser with --cdp-url.", d.view.URL, status)
	case status >= http.StatusBadRequest:
		d.stop(run.Unavailable, "The site answers %d for %s. Check the address, or try again later.", status, d.view.URL)
	}
	return !d.hasEnded()
}

func (d *driver) stopOutside() {
	d.stop(run.Blocked, "The way leads to %s, which the run may not visit. Allow it with --only-origin.", d.outside)
}

func (d *driver) needLogin(origin, said string) {
	if !d.hasEnded() {
		d.acting.Wall = origin
	}
	d.stop(run.NeedsLogin, "%s %s Give each value as --secret NAME=ENV_VAR@%[1]s, such as username, password or totp, or use --bitwarden or --profile.",
		origin, cmp.Or(said, "wants a sign-in."))
}

func (d *driver) current() *run.Action { return &d.acting.Actions[len(d.acting.Actions)-1] }

// take makes a move, as far as the gates let it, and looks at the page.
func (d *driver) take(ctx context.Context, m move) outcome {
	out := outcome{before: d.view}
	if !d.announce(ctx, m) {
		return out
	}
	known := len(d.current().Sent)
	effect, err := (&sender{d, m}).perform(ctx)
	out.sent, out.downloads = d.current().Sent[known:], effect.Downloads
	d.acting.Downloads = append(d.acting.Downloads, effect.Downloads...)
	switch d.noteDropped(effect); {
	case d.hasEnded() && len(out.sent) == 0:
		d.current().Effect = cmp.Or(d.current().Effect, "stopped at the gate")
	case err != nil && (ctx.Err() != nil || errors.Is(err, browser.ErrUnavailable)):
		d.current().Effect = "unknown"
		d.fail(ctx, err)
	case err != nil && len(out.sent) == 0:
		d.current().Effect = "not done: " + d.Window.secrets.Redact(err.Error())
		d.look(ctx)
	case len(effect.Dropped) > 0 && !effect.Navigated && d.outside != "":
		d.current().Effect = "not done: it leads outside the allowed sites"
	case d.look(ctx):
		out.isTaken, out.hasChanged = true, effect.Navigated || effect.OpenedTab || len(out.downloads) > 0 || d.view.Dialog != nil || match.Differ(out.before, d.view)
		if m.Verb != browser.Wait || out.hasChanged {
			d.current().Effect = d.describe(out)
			d.log("effect", d.current().Description, d.current().Effect)
		}
		if len(out.sent) > 0 {
			d.after = d.view
		}
	}
	out.isTaken = d.save() && out.isTaken && !d.hasEnded()
	return out
}

// announce lists a move, takes its picture, and lets the caller pause. Waiting belongs to the action before.
func (d *driver) announce(ctx context.Context, m move) bool {
	switch {
	case !d.goesOn(ctx):
		return false
	case m.Verb == browser.Wait && len(d.acting.Actions) > 0:
		return true
	case len(d.acting.Actions)-len(d.Earlier.Actions) >= d.MaxSteps:
		d.ending = Ending{run.BudgetExceeded, fmt.Sprintf("The task was not done in %d steps. Allow more with --max-steps.", d.MaxSteps), "steps"}
		return false
	}
	action := run.Action{
		Number: d.nextNumber(), Description: m.String(), Page: d.view.URL, Asked: m.isModels, ReadTokens: d.usage.ReadTokens() - d.stepStart.ReadTokens(),
	}
	d.stepStart = d.usage
	if d.KeepPicture != nil && !d.Window.showsSecret && d.view.Dialog == nil {
		jpeg, err := d.Window.session.Picture(ctx, m.Control)
		if err == nil {
			action.Picture, err = d.KeepPicture(action.Number, jpeg)
		}
		if err != nil {
			d.log("check", "no picture of this step", d.Window.secrets.Redact(err.Error()))
		}
	}
	if d.BeforeAction != nil && d.BeforeAction(ctx, action) != nil {
		d.stop(run.Cancelled, "Stopped by the user.")
		return false
	}
	d.log("act", action.Description, "")
	d.acting.Actions = append(d.acting.Actions, action)
	if m.Verb == browser.Type || m.Verb == browser.Choose {
		d.typed = m.Text
	}
	return true
}

func (d *driver) nextNumber() int { return d.Taken + len(d.acting.Actions) + 1 }

func (d *driver) noteDropped(effect browser.Effect) {
	for _, dropped := range effect.Dropped {
		if dropped.Main && !d.MayVisit(dropped.URL) {
			d.outside = d.Window.secrets.Redact(gate.Origin(dropped.URL))
		}
	}
}

func (d *driver) describe(out outcome) string {
	var parts []string
	for _, sent := range d.current().Sent {
		if sent.Status != 0 {
			parts = append(parts, fmt.Sprintf("the server answered %d", sent.Status))
		}
	}
	for _, path := range out.downloads {
		parts = append(parts, "saved "+filepath.Base(path))
	}
	success, complaint := match.Messages(d.view, match.Fresh(out.before, d.view), nil)
	switch isElsewhere := match.Address(out.before.URL) != match.Address(d.view.URL); {
	case complaint+success != "" && (len(out.sent) > 0 || !isElsewhere):
		parts = append(parts, `the page says "`+words.Clip(cmp.Or(complaint, success), longestNews)+`"`)
	case isElsewhere:
		parts = append(parts, `now at "`+words.Clip(cmp.Or(d.view.Title, d.view.URL), longestNews)+`"`)
	case len(parts) > 0:
	case out.hasChanged:
		return "the page changed"
	default:
		return "nothing changed"
	}
	return strings.Join(parts, "; ")
}
