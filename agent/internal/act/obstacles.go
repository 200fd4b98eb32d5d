package act

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

const (
	// mostObstacles bounds what one page may put in the way.
	mostObstacles = 6
	// mostWaits is how often a blank page is waited for.
	mostWaits = 6
	// mostBesideWall is how many other controls a page may have, and still be no more than its sign-in form.
	mostBesideWall = 6
)

// obstacles gets past what stands before a page: dialogs, banners, a page that is still blank, a bot check
// that passes by itself, and a sign-in.
type obstacles struct {
	*driver
	// submitted holds the steps of a sign-in that have been sent, so that none is sent twice.
	submitted  map[signInStep]bool
	isSignedIn bool
	// waitedAt is the address of the last page that was waited for in vain.
	waitedAt string
	// wall is the origin of a sign-in that was passed by.
	wall string
}

type signInStep struct {
	origin               string
	hasPassword, hasCode bool
}

func (d *obstacles) wantsSignIn() bool {
	return (d.task.SignsIn || d.task.Do == statement.SignIn) && !d.isSignedIn && !match.IsSignedIn(d.view)
}

// clear reports whether the run goes on.
func (d *obstacles) clear(ctx context.Context) bool {
	for range mostObstacles {
		if !d.goesOn(ctx) || !d.pass(ctx) {
			break
		}
	}
	return !d.hasEnded()
}

// pass deals with one obstacle, and reports whether there was one.
func (d *obstacles) pass(ctx context.Context) bool {
	banner, isCookies := match.Banner(d.view)
	form, asksSignIn := match.SignInForm(d.view)
	hasFields := len(match.Where(d.view.Controls, func(c browser.Control) bool { return c.Modal && match.IsField(c) })) > 0
	switch {
	case d.view.Dialog != nil:
		return d.take(ctx, answerDialog(d.view.Dialog, d.view.Dialog.Kind == "alert" || d.view.Dialog.Kind == "beforeunload", "").to(reveals)).isTaken
	case d.view.BotCheck && d.waitedAt == d.view.URL:
		d.stop(run.Blocked, "The site shows a bot check. Pass it yourself in your own browser and use --cdp-url, or try again later.")
	case d.view.BotCheck:
		d.waitedAt = d.view.URL
		return d.take(ctx, wait).isTaken
	case d.isBlank() && d.waitedAt != d.view.URL:
		return d.awaitPage(ctx)
	case isCookies:
		return d.take(ctx, click(banner).to(refusesCookies)).hasChanged
	case asksSignIn && !d.isSignedIn && (d.task.Do != statement.Steps || d.task.SignsIn || form.User.ID == 0):
		return d.signIn(ctx, form)
	case banner.ID != 0 && d.task.Do != statement.Steps && (!hasFields || len(d.acting.Actions) == 0 && d.task.Do == statement.Look):
		return d.take(ctx, click(banner).to(reveals)).hasChanged
	}
	return false
}

func (d *obstacles) isBlank() bool { return len(d.view.Controls)+len(d.view.Lines) == 0 }

// awaitPage gives a blank page time, since its scripts may be slow to come. It ends the run if that is the first page.
func (d *obstacles) awaitPage(ctx context.Context) bool {
	isFirst := len(d.acting.Actions) == 0
	for waits := 0; waits < mostWaits && d.isBlank() && !d.hasEnded(); waits++ {
		d.take(ctx, wait)
	}
	if !d.isBlank() {
		return true
	}
	if d.waitedAt = d.view.URL; isFirst {
		d.stop(run.Unavailable, "The page %s stays blank. Check the address, or try again later.", d.view.URL)
	}
	return false
}

// signIn fills in and submits one step of a sign-in. It reports whether it did.
func (d *obstacles) signIn(ctx context.Context, form match.SignIn) bool {
	secrets := d.Window.secrets.Known()
	_, hasUser := match.UserSecret(secrets, form.Origin())
	if _, hasPassword := match.Secret(secrets, form.Password); hasPassword && !hasUser && form.User.ID != 0 && !form.User.Filled {
		d.task.AskUser(ctx, d.model(), match.Label(form.User))
	}
	moves, isComplete := d.credentials(form)
	if !isComplete {
		d.stopAtWall(form)
		return false
	}
	for _, m := range moves {
		if !d.take(ctx, m.to(signsIn)).isTaken {
			return false
		}
	}
	out := outcome{before: d.view, isTaken: true}
	if _, isThere := match.ByID(d.view, form.Button.ID); isThere {
		out = d.take(ctx, click(form.Button).to(signsIn))
	}
	if d.submitted == nil {
		d.submitted = map[signInStep]bool{}
	}
	d.submitted[stepOf(form)] = true
	next, asksMore := match.SignInForm(d.view)
	if asksMore && d.submitted[stepOf(next)] && !out.hasChanged {
		d.take(ctx, wait)
		next, asksMore = match.SignInForm(d.view)
	}
	if d.isSignedIn = out.isTaken && !asksMore; asksMore && d.submitted[stepOf(next)] {
		said := "did not accept the user name or the password."
		if form.Password.ID == 0 && form.Code.ID != 0 {
			said = "did not accept the one-time code."
		}
		if _, complaint := match.Messages(d.view, match.Fresh(out.before, d.view), nil); complaint != "" {
			said += fmt.Sprintf(" The page says %q.", complaint)
		}
		d.needLogin(form.Origin(), said)
	}
	return out.isTaken
}

func stepOf(form match.SignIn) signInStep {
	return signInStep{form.Origin(), form.Password.ID != 0, form.Code.ID != 0}
}

// credentials gives the moves that fill a form in, unless a value is missing.
func (d *obstacles) credentials(form match.SignIn) (moves []move, isComplete bool) {
	secrets := d.Window.secrets.Known()
	for _, field := range []browser.Control{form.Password, form.Code} {
		known, isKnown := match.Secret(secrets, field)
		switch {
		case field.ID == 0:
		case isKnown:
			moves = append(moves, typeSecret(field, known))
		case !field.Filled:
			return nil, false
		}
	}
	known, isKnown := match.UserSecret(secrets, form.Origin())
	switch {
	case form.User.ID == 0:
	case isKnown && (d.task.User == "" || d.task.User == known.Name):
		moves = append([]move{typeSecret(form.User, known)}, moves...)
	case d.task.User != "" && (len(moves) > 0 || len(secrets) > 0):
		moves = append([]move{moveOn(browser.Type, form.User, d.task.User)}, moves...)
	case !form.User.Filled:
		return nil, false
	}
	return moves, len(moves) > 0 || d.task.SignsIn
}

// stopAtWall ends the run at a sign-in that it cannot pass, unless the page has more, or the way here was a guess.
func (d *obstacles) stopAtWall(form match.SignIn) {
	others := match.Where(d.view.Controls, func(c browser.Control) bool { return !c.Navigation && !match.SameForm(c, form.Button) })
	isWall := len(others) <= mostBesideWall || words.Label.SignsIn.In(d.view.Title) || form.Button.Modal
	isGuess := len(d.acting.Actions) > 0 && d.current().Asked
	said := ""
	if _, hasPassword := match.Secret(d.Window.secrets.Known(), form.Password); hasPassword && form.User.ID != 0 {
		said = `wants a user name: put "sign in as NAME" in the task.`
	}
	if d.wantsSignIn() || isWall && !isGuess {
		d.needLogin(form.Origin(), said)
	} else if isWall && d.task.Changes() {
		d.wall = form.Origin()
	}
}
