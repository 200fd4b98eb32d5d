package act

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// mostDetails is how many lines of a confirmation are quoted.
const mostDetails = 6

// commit reviews the change and makes the move that sends it.
func (c *changer) commit(ctx context.Context, m move) {
	if m.review = c.reviewed(m); m.review != nil {
		c.finish(ctx, m, c.take(ctx, m))
	}
}

// finish sees a move through: its confirmation, the further pages of its form, and its effect.
func (c *changer) finish(ctx context.Context, m move, out outcome) {
	if c.hasEnded() {
		return
	}
	if !out.isTaken {
		c.stop(run.Stuck, "This could not be done: %s (%s).", m, c.lastEffect())
		return
	}
	c.made = *m.review
	if len(out.sent) == 0 && c.view.Dialog == nil && !c.isConfirmation(m, out) || len(out.sent) > 0 && !out.hasChanged {
		late := c.take(ctx, wait.under(m.review))
		out.sent, out.hasChanged = slices.Concat(out.sent, late.sent), out.hasChanged || late.hasChanged
	}
	said := c.dismissAlert(ctx, m, &out)
	if c.hasEnded() {
		return
	}
	success, complaint := match.Messages(c.view, append(said, match.Fresh(out.before, c.view)...), c.values())
	switch {
	case slices.ContainsFunc(out.sent, isRefused) || complaint != "" && success == "" && c.stillAsks(out) || c.problem(m.on) != "":
		c.refused(ctx, cmp.Or(complaint, c.problem(m.on)))
	case success == "" && c.confirm(ctx, m, out):
	case len(c.pending) > 0 || success == "" && len(sentIn(c.acting.Actions)) == 0 && c.task.Do != statement.Steps && c.opensForm(out):
		c.sent, c.set = c.changes(), nil
		if !c.tryHere(ctx, match.FreshControls(out.before, c.view)) {
			c.stop(run.Stuck, "The form goes on, and the task gives no way through its next page.")
		}
	default:
		c.seeEffect(out, said, success, complaint)
	}
}

// dismissAlert gives what an alert said.
func (c *changer) dismissAlert(ctx context.Context, m move, out *outcome) []string {
	dialog := c.view.Dialog
	if dialog == nil || dialog.Kind != "alert" {
		return nil
	}
	out.sent = slices.Concat(out.sent, c.take(ctx, answerDialog(dialog, true, "").to(reveals).under(m.review)).sent)
	return []string{dialog.Message}
}

func (c *changer) opensForm(out outcome) bool {
	return slices.ContainsFunc(match.FreshControls(out.before, c.view), func(f browser.Control) bool { return f.Role == browser.Textbox && !match.IsSearch(c.view, f) })
}

// stillAsks reports whether the page is the one that was submitted, or has its button again.
func (c *changer) stillAsks(out outcome) bool {
	return out.before.Title == c.view.Title || len(out.sent) == 0 || !isRedirect(out.sent[len(out.sent)-1])
}

func isGet(sent run.Request) bool { return sent.Method == http.MethodGet }

func hasWritten(sent []run.Request) bool {
	return slices.ContainsFunc(sent, func(one run.Request) bool { return !isGet(one) })
}

func isRedirect(sent run.Request) bool { return sent.Status/100 == http.StatusFound/100 }

// problem is what the browser or the page has against a field of a button's form.
func (c *changer) problem(button browser.Control) string {
	for _, field := range c.view.Controls {
		if field.Problem != "" && field.Filled && match.SameForm(field, button) || field.Problem != "" && button.Form != 0 && field.Form == button.Form {
			return match.Label(field) + ": " + field.Problem
		}
	}
	return ""
}

// refused tries the task's second values, once.
func (c *changer) refused(ctx context.Context, complaint string) {
	if slices.ContainsFunc(c.task.Set, func(value statement.Value) bool { return value.Or != "" }) {
		c.task.Set = slices.Clone(c.task.Set)
		for i, value := range c.task.Set {
			c.task.Set[i] = statement.Value{Field: value.Field, To: cmp.Or(value.Or, value.To)}
		}
		c.pending, c.draft, c.isRetry = slices.Clone(c.task.Set), draft{}, true
		if c.tryHere(ctx, c.view.Controls) {
			return
		}
	}
	if complaint != "" {
		complaint = ` The page says "` + complaint + `".`
	}
	c.stop(run.Stuck, "The site turned the change down.%s Check the values in the task.", complaint)
}

// confirmer gives the move that goes on with a change, if the page asks for one.
func (c *changer) confirmer(m move, out outcome) (move, bool) {
	if dialog := c.view.Dialog; dialog != nil {
		return answerDialog(dialog, true, ""), dialog.Kind == "confirm" && match.Allows(c.task, gate.RiskIn(dialog.Message))
	}
	isAsked := slices.ContainsFunc(match.Fresh(out.before, c.view), func(line string) bool { return words.Page.Pending.In(line) || strings.HasSuffix(line, "?") })
	fresh := match.FreshControls(out.before, c.view)
	button, isThere := match.Confirmer(c.task, fresh, m.on)
	wantsMore := slices.ContainsFunc(fresh, func(f browser.Control) bool {
		return match.IsField(f) && f.Role != browser.Checkbox && match.SameForm(f, button)
	})
	isOver := hasWritten(out.sent) && !isAsked && (c.task.Do == statement.Edit || c.task.Do == statement.Delete || !button.Submits)
	return click(button), isThere && !wantsMore && !isOver && len(c.pending) == 0
}

func (c *changer) isConfirmation(m move, out outcome) bool {
	_, isAsked := c.confirmer(m, out)
	return isAsked
}

// confirm takes a confirmation as a step of the same change, and reports whether there was one.
func (c *changer) confirm(ctx context.Context, m move, out outcome) bool {
	next, isAsked := c.confirmer(m, out)
	if !isAsked || c.task.Do == statement.Steps {
		return false
	}
	if c.task.Do == statement.Delete && c.view.Dialog == nil && !match.Holds(c.view, c.task, c.record) && c.task.Which != "" {
		c.stop(run.Stuck, "The confirmation does not name %q, so it was not given.", c.task.Which)
		return true
	}
	next.review = m.review
	if hasWritten(c.current().Sent) || next.risk() != "" && next.risk() != gate.Deletes {
		next.review = newReview(c.view, next.on, m.review.record, m.review.changes)
	}
	c.finish(ctx, next, c.answer(ctx, next, out))
	return true
}

// answer gives a confirmation. The page that asked was all that a GET brought, and a dialog is no page to compare with.
func (c *changer) answer(ctx context.Context, next move, asked outcome) outcome {
	if len(c.acting.Actions) > 0 {
		c.current().Sent = slices.DeleteFunc(c.current().Sent, isGet)
	}
	confirmed := c.take(ctx, next)
	if confirmed.before.Dialog != nil {
		confirmed.before = asked.before
	}
	return confirmed
}

// seeEffect ends the run as unverified unless the server took the change and the page shows it, or the page has sent
// nothing and shows it all the same.
func (c *changer) seeEffect(out outcome, said []string, success, complaint string) {
	fresh := append(said, match.Fresh(out.before, c.view)...)
	shown := slices.DeleteFunc(slices.Clone(fresh), func(line string) bool {
		return !slices.ContainsFunc(c.values(), func(value string) bool { return match.Shows(line, value) })
	})
	hasValues := len(c.values()) > 0 && !slices.ContainsFunc(c.values(), func(value string) bool { return !match.Shows(strings.Join(shown, " "), value) })
	isSent := len(out.sent) > 0
	isSeen := success != "" || hasValues
	switch {
	case c.task.Do == statement.Delete && len(c.record.Controls) > 0:
		isGone := !slices.ContainsFunc(match.Records(c.view, c.task), func(row match.Row) bool { return !slices.Contains(out.before.Lines, row.Text) }) &&
			!slices.Contains(c.view.Lines, c.record.Text)
		isSeen = success != "" || isGone && out.hasChanged && c.view.Status < http.StatusBadRequest && (isSent || match.Address(out.before.URL) == match.Address(c.view.URL))
	case isSent && isRedirect(out.sent[len(out.sent)-1]) && len(c.set) > 0:
		isSeen = isSeen || c.holdsValues()
	case len(c.values()) == 0 && len(c.set) == 0, c.task.Do == statement.Steps:
		isSeen = isSeen || out.hasChanged && (isSent && len(fresh) > 0 || c.task.Do == statement.Steps || match.Address(out.before.URL) == match.Address(c.view.URL))
	}
	switch {
	case complaint != "" && (success != "" || !hasValues):
		c.stop(run.Unverified, "The page says %q.", complaint)
	case !isSeen:
		c.stop(run.Unverified, "Every step was taken, but the page does not show the effect.")
	}
	c.proof = Excerpt{c.view.URL, c.view.Title, details(c.view, fresh, shown, success)}
}

// holdsValues reports whether a form that has been loaded anew has the new values.
func (c *changer) holdsValues() bool {
	return !slices.ContainsFunc(c.set, func(id int) bool {
		return !slices.ContainsFunc(c.view.Controls, func(now browser.Control) bool {
			return now.ID != id && now.Name == c.first[id].Name && match.Shown(now) == c.wanted[id]
		})
	})
}

// details are the page's word that it has worked, with the lines that show the values. A short page is given whole.
func details(view *browser.View, fresh, shown []string, success string) []string {
	fresh = slices.DeleteFunc(slices.Clone(fresh), func(line string) bool {
		return line != success && (line == view.Title || slices.ContainsFunc(view.Controls, func(c browser.Control) bool { return c.Name == line }))
	})
	if at := slices.Index(fresh, success); len(fresh) > mostDetails || at < 0 && len(shown) > 0 {
		// A reference or an amount usually follows the word that it has worked.
		var after []string
		if at >= 0 {
			after = fresh[at+1 : min(at+mostDetails, len(fresh))]
		}
		fresh = slices.DeleteFunc(slices.Clone(fresh), func(line string) bool {
			isDetail := slices.Contains(after, line) && strings.ContainsAny(line, "0123456789") && strings.Count(line, " | ") <= 1 && len(shown) == 0
			return line != success && !slices.Contains(shown, line) && !isDetail
		})
	}
	return fresh[:min(len(fresh), mostDetails)]
}
