package act

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// filter fills in a page's form of filters from the task, and applies it.
func (r *reader) filter(ctx context.Context) {
	button, fields := match.FilterForm(r.view)
	if r.filters != "" {
		return
	}
	var typed []string
	for _, c := range fields {
		m, value := click(c), ""
		switch at := slices.IndexFunc(c.Options, r.isAsked); {
		case at >= 0:
			m, value = moveOn(browser.Choose, c, c.Options[at]), " "+c.Options[at]
		case c.Role == browser.Textbox:
			text := r.task.ValueFor(ctx, r.model(), match.Label(c))
			if text == "" || slices.Contains(typed, text) {
				continue
			}
			m, value, typed = moveOn(browser.Type, c, text), " "+text, append(typed, text)
		case !match.Is(c, browser.Checkbox, browser.Radio) || c.Checked || !r.isAsked(c.Name):
			continue
		}
		if r.take(ctx, m.to(reveals)).isTaken {
			r.filters += ", " + match.Label(c) + value
		}
	}
	if r.filters != "" && r.take(ctx, click(button).to(reveals)).isTaken {
		r.filtered = r.view.URL
	}
}

func (r *reader) isAsked(label string) bool {
	return words.Within(words.Stems(label), words.Stems(r.task.Text))
}
