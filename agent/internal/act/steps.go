package act

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// follower takes the steps that a task names, each on the control that it names.
type follower struct {
	*changer
	// isGuessed is set once the model has chosen a field or a row.
	isGuessed bool
}

func (f *follower) follow(ctx context.Context) {
	var last move
	var out outcome
	f.acting.StepsDone = min(f.Earlier.StepsDone, len(f.task.Steps))
	if f.acting.StepsDone == len(f.task.Steps) {
		f.stop(run.Unverified, "Every step had been taken before the task was stopped.")
	}
	for i := f.acting.StepsDone; i < len(f.task.Steps) && !f.hasEnded(); i++ {
		step := f.task.Steps[i]
		f.note(f.view)
		if f.view.Dialog != nil && f.view.Dialog.Kind == "confirm" && words.Label.Confirms.Is(step.On) {
			step.Do = statement.Confirm
		}
		if i+1 < len(f.task.Steps) && step.Do == statement.Hover && len(match.Named(f.view, step)) != 1 {
			continue // The next step unfolds what hides its control.
		}
		if step.Do == statement.Confirm {
			last, out = f.confirmStep(ctx, last, out)
		} else if on, isModels := f.find(ctx, step); on.ID != 0 {
			last, out = f.takeStep(ctx, step, on, isModels)
		}
		if len(out.sent) > 0 || out.isTaken && match.Address(out.before.URL) != match.Address(f.view.URL) {
			f.acting.StepsDone = i + 1
			f.stopIfRefused(out)
			if i < len(f.task.Steps)-1 {
				f.draft = draft{}
			}
		}
	}
	switch {
	case f.hasEnded():
	case f.isGuessed || last.isModels:
		f.stop(run.Unverified, "Every step was taken, but the model had to guess which control was meant, so nothing was sent. Name it as the page labels it.")
	case last.review == nil || !match.IsPressable(last.on) && last.Verb != browser.Answer && len(out.sent) == 0:
		f.made.changes = f.changes()
	case f.isConfirmation(last, out):
		f.stop(run.Unverified, `The page now asks for a confirmation, which the task does not give. Add "and confirm" to it.`)
	default:
		f.finish(ctx, last, out)
	}
	if f.task.Unmet != "" {
		f.stop(run.Unverified, "No step was taken for %q.", f.task.Unmet)
	}
}

func (f *follower) stopIfRefused(out outcome) {
	if slices.ContainsFunc(out.sent, isRefused) {
		f.stop(run.Stuck, "The site turned the change down: %s.", f.lastEffect())
	}
}

func (f *follower) confirmStep(ctx context.Context, last move, out outcome) (move, outcome) {
	if out.before == nil {
		out.before = &browser.View{}
	}
	next, isAsked := f.confirmer(last, out)
	if button, isThere := match.Confirmer(f.task, f.view.Controls, last.on); !isAsked && isThere {
		next, isAsked = click(button), true
	}
	if !isAsked {
		f.stop(run.Stuck, "The page asks for no confirmation.")
		return last, out
	}
	if next.review = last.review; last.risk() != gate.Deletes || next.review == nil {
		next.review = f.reviewed(next)
	}
	return next, f.answer(ctx, next, out)
}

// find gives the one control that a step names, after unfolding what may hide it. Else it ends the run.
func (f *follower) find(ctx context.Context, step statement.Step) (on browser.Control, isModels bool) {
	var named []browser.Control
	for openings := 0; f.clear(ctx); openings++ {
		named = match.Named(f.view, step)
		folds := slices.DeleteFunc(match.Leads(f.view, f.task), func(lead match.Lead) bool {
			return f.tried[f.key(lead.On)] || lead.Verb == browser.Type || !lead.On.Folded && !match.Is(lead.On, browser.PageTab, browser.Scroller) && lead.Verb != browser.Hover
		})
		if len(named) > 0 || len(folds) == 0 || openings == mostDetours {
			break
		}
		f.tried[f.key(folds[0].On)] = true
		f.explorer.follow(ctx, moveOn(folds[0].Verb, folds[0].On, "").to(reveals))
	}
	// Twins are told apart by what else the task says of their rows.
	named = match.Best(named, func(c browser.Control) float64 {
		return 1 + float64(words.Shared(words.Without(words.Content(f.task.Text), words.Content(c.Name)), words.Content(c.Row)))
	})
	named = slices.CompactFunc(named, func(a, b browser.Control) bool {
		return a.Name == b.Name && a.Name != "" && a.Href == b.Href && (a.Href != "" || a.Row == b.Row)
	})
	switch {
	case f.hasEnded():
	case len(named) == 1:
		return named[0], false
	case len(named) > 1:
		f.stop(run.NeedsInput, "%d controls fit %q. Say which one is meant.", len(named), step.On)
	default:
		if on = f.byMeaning(ctx, step); on.ID == 0 {
			f.stop(run.Stuck, "The page has nothing called %q. Name it as the page labels it.", cmp.Or(step.On, step.Text))
		}
	}
	return on, true
}

// byMeaning has the model find a control that the task describes. A quoted label has no other meaning.
func (f *follower) byMeaning(ctx context.Context, step statement.Step) browser.Control {
	takers := match.Where(match.Takers(f.view, step), func(c browser.Control) bool { return gate.RiskOf(c) == "" })
	labels := make([]string, len(takers))
	for i, c := range takers {
		labels[i] = string(c.Role) + ` "` + match.Label(c) + `"`
	}
	// What a click's step says beside its label tells where that is.
	isElsewhere := step.Do == statement.Click && !match.Mentions(strings.Join(f.view.Lines, " "), step.Text)
	if slices.Contains(statement.Quotes(f.task.Text), step.On) || isElsewhere {
		return browser.Control{}
	}
	order, _ := f.order(ctx, step.On, labels)
	if at := f.pick(ctx, "control_for", step.On, labels, order, prompts.NoOption); at >= 0 {
		return takers[at]
	}
	return browser.Control{}
}

// takeStep lets no request leave once the model has had a say in which control is meant.
func (f *follower) takeStep(ctx context.Context, step statement.Step, on browser.Control, isModels bool) (move, outcome) {
	f.isGuessed = f.isGuessed || isModels && (match.IsField(on) || on.Row != "")
	if step.Text != "" && on.Role == browser.Textbox && (step.Do == statement.Select || step.Do == statement.Click) {
		step.Do = statement.Type // A click would lose the step's value.
	}
	m := click(on)
	switch known, isSecret := match.Secret(f.Window.secrets.Known(), on); {
	case step.Do == statement.Type && isSecret && match.IsPassword(on):
		m = typeSecret(on, known)
		f.want(on, "{"+known.Name+"}")
	case step.Do == statement.Type && match.IsPassword(on):
		f.stop(run.NeedsInput, "A password field takes only a secret. Give it with --secret password=ENV_VAR.")
	case step.Do == statement.Type, step.Do != statement.Hover && match.Is(on, browser.Checkbox, browser.Radio, browser.Select), on.Role == browser.Combobox && step.Text != "":
		value := statement.Value{To: cmp.Or(step.Text, step.On)}
		if on.Role == browser.Checkbox && (step.Do == statement.Untick || step.Do == statement.Click && on.Checked) {
			value.To = "no"
		} else if on.Role == browser.Checkbox {
			value.To = "yes"
		}
		_, hasButton := match.Submit(f.view, f.task, on)
		return moveOn(browser.Type, on, ""), f.fill(ctx, match.Binding{Value: value, On: on}, !hasButton && !f.isGuessed)
	case step.Do == statement.Hover:
		m.Verb = browser.Hover
	case step.Do == statement.Drag:
		goals := match.Where(f.view.Controls, func(c browser.Control) bool { return c.ID != on.ID && match.Shows(c.Name, step.Text) })
		if len(goals) != 1 {
			f.stop(run.Stuck, "The page has no one place called %q.", step.Text)
			return m, outcome{}
		}
		m.Verb, m.Target, m.Text = browser.Drag, goals[0].ID, step.Text
	case !match.Agrees(f.task, on):
		f.stop(run.NeedsInput, "The task does not plainly ask for this, so it was not done: %s.", m)
	}
	if m.isModels = isModels; !isModels && !f.isGuessed && m.secret.Name == "" {
		m.review = f.reviewed(m)
	}
	out := f.take(ctx, m)
	if !out.isTaken {
		f.stop(run.Stuck, "This could not be done: %s (%s).", m, f.lastEffect())
	}
	return m, out
}
