package act

import (
	"cmp"
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// fill gives one field its value. saves says that this may be the change itself.
func (c *changer) fill(ctx context.Context, b match.Binding, saves bool) outcome {
	if enabler, isBehind := match.Enabler(c.view, b.On); isBehind {
		c.fill(ctx, match.Binding{Value: statement.Value{To: "yes"}, On: enabler}, false)
	}
	field, text := b.On, match.Written(b.To, b.On)
	m := moveOn(browser.Type, field, text)
	for _, known := range c.Window.secrets.Known() {
		if b.To == "{"+known.Name+"}" && known.Origin == field.Origin {
			m = typeSecret(field, known)
		}
	}
	switch isOn, isState := b.State(); {
	case match.Is(field, browser.Checkbox, browser.Radio, browser.Option):
		m, text = click(field), "on"
		if isState && !isOn {
			text = "off"
		}
	case field.Role == browser.Select:
		m = moveOn(browser.Choose, field, text)
	case field.Role == browser.Combobox:
		m = click(field)
	}
	if c.want(field, text); match.Shown(field) == text {
		return outcome{before: c.view}
	}
	out := c.input(ctx, m, saves && field.Role != browser.Combobox)
	if transfer, isThere := match.Transfer(out.before, c.view); isThere && field.Multiple {
		// The choice leaves this list for the one that is saved.
		c.sent, c.set = append(c.sent, run.Change{Field: b.Field, New: text}), c.set[:len(c.set)-1]
		delete(c.wanted, field.ID)
		return c.input(ctx, click(transfer), saves)
	}
	if field.Role != browser.Combobox && (field.Role != browser.Textbox || !field.Suggests) || c.hasEnded() {
		return out
	}
	options := match.Where(c.view.Controls, func(o browser.Control) bool { return o.Role == browser.Option })
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	if name := match.Option(names, b.To); name != "" {
		c.want(field, name)
		return c.input(ctx, click(options[slices.Index(names, name)]), saves)
	}
	return out
}

// input makes a move that sets a field. What a form with a button sends meanwhile, such as a preview, is dropped.
func (c *changer) input(ctx context.Context, m move, saves bool) outcome {
	if saves {
		if rest := unplaced(c.task, c.record.Text+" "+c.view.Title+c.labels()); rest == "" {
			m.review = newReview(c.view, m.on, cmp.Or(c.record.Text, c.view.Title), c.changes())
		}
	}
	out := c.take(ctx, m)
	if !out.isTaken {
		c.stop(run.Stuck, "The field %q could not be set: %s.", match.Label(m.on), c.lastEffect())
	}
	c.note(c.view)
	return out
}

func (c *changer) lastEffect() string {
	if len(c.acting.Actions) == 0 {
		return "not done"
	}
	return c.current().Effect
}
