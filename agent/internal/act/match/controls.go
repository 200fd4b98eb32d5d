// Package match finds a task's record, fields and buttons among a page's controls, and the ways that may lead to them.
// It is pure: it neither acts nor asks the model.
package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Control is that of a page.
type Control = browser.Control

// longestLabel is in characters.
const longestLabel = 80

// Where gives the controls that can be used and that pass a test.
func Where(controls []Control, passes func(Control) bool) (found []Control) {
	for _, c := range controls {
		if !c.Disabled && !c.Covered && passes(c) {
			found = append(found, c)
		}
	}
	return found
}

// first gives the zero Control if there are none.
func first(controls []Control) Control {
	if len(controls) == 0 {
		return Control{}
	}
	return controls[0]
}

// Best gives the things with the highest score above 0.
func Best[T any](things []T, score func(T) float64) (best []T) {
	most := 0.0
	for _, thing := range things {
		switch got := score(thing); {
		case got > most:
			best, most = []T{thing}, got
		case got == most && got > 0:
			best = append(best, thing)
		}
	}
	return best
}

// ranked gives the controls that score above 0, the highest first.
func ranked(controls []Control, score func(Control) float64) []Control {
	found := Where(controls, func(c Control) bool { return score(c) > 0 })
	slices.SortStableFunc(found, func(a, b Control) int { return cmp.Compare(score(b), score(a)) })
	return found
}

// ByID finds a control again in a later view.
func ByID(view *browser.View, id int) (Control, bool) {
	if at := slices.IndexFunc(view.Controls, func(c Control) bool { return c.ID == id }); at >= 0 {
		return view.Controls[at], true
	}
	return Control{}, false
}

// Label is what a person would call a control. A label that runs on into help text is cut at its colon.
func Label(c Control) string {
	label := cmp.Or(c.Name, c.Placeholder, c.Hints, string(c.Role))
	if IsField(c) {
		if label, _, _ = strings.Cut(label, ": "); strings.HasSuffix(label, ".") && c.Role == browser.Textbox {
			label = cmp.Or(c.Group, label)
		}
	}
	return words.Clip(strings.TrimRight(label, ":* "), longestLabel)
}

// Is reports whether a control has one of the roles.
func Is(c Control, roles ...browser.Role) bool { return slices.Contains(roles, c.Role) }

// IsField reports whether a control holds a value.
func IsField(c Control) bool {
	return Is(c, browser.Textbox, browser.Checkbox, browser.Radio, browser.Select, browser.Combobox, browser.FileInput)
}

// IsPressable reports whether a control does something when it is clicked.
func IsPressable(c Control) bool {
	return Is(c, browser.Button, browser.Link, browser.Option, browser.Clickable, browser.PageTab)
}

// IsPassword reports whether a field hides what it holds.
func IsPassword(c Control) bool { return c.Type == "password" }

// IsSearch reports whether a field searches, by its own word or that of its button.
func IsSearch(view *browser.View, c Control) bool {
	if c.Role != browser.Textbox || c.Tag == "textarea" || IsPassword(c) {
		return false
	}
	buttons := Where(view.Controls, func(b Control) bool { return b.Submits && SameForm(b, c) })
	return c.Searches || len(buttons) == 1 && words.Label.Searches.Starts(buttons[0].Name) || len(buttons) == 0 && words.Label.Searches.Starts(Label(c))
}

// FilterForm gives the button and the fields of a page's one form that narrows a list. A search by one text is none.
func FilterForm(view *browser.View) (button Control, fields []Control) {
	isText := func(c Control) bool { return c.Role == browser.Textbox }
	buttons := Where(view.Controls, func(c Control) bool {
		searches := Is(c, browser.Button, browser.Clickable) && words.Label.Searches.Is(c.Name) && len(Where(FieldsOf(view, c), isText)) > 1
		return searches || c.Submits && words.Label.Filters.Is(c.Name)
	})
	if len(buttons) != 1 {
		return button, nil
	}
	takesText := words.Label.Searches.Is(buttons[0].Name)
	return buttons[0], Where(FieldsOf(view, buttons[0]), func(c Control) bool { return !isText(c) || takesText && c.Value == "" && !IsPassword(c) })
}

// Enabler gives the unchecked radio button or checkbox that a disabled field stands behind.
func Enabler(view *browser.View, field Control) (Control, bool) {
	at := slices.IndexFunc(view.Controls, func(c Control) bool { return c.ID == field.ID })
	if at < 1 || !view.Controls[at].Disabled || !Is(field, browser.Textbox, browser.Select) {
		return Control{}, false
	}
	before := view.Controls[at-1]
	return before, Is(before, browser.Radio, browser.Checkbox) && !before.Checked && !before.Disabled && before.Row != "" && before.Row == field.Row
}

// FieldsOf gives the fields of a button's form.
func FieldsOf(view *browser.View, button Control) []Control {
	return Where(view.Controls, func(c Control) bool { return IsField(c) && SameForm(c, button) })
}

// SameForm takes the controls that are in no form for those of one.
func SameForm(a, b Control) bool { return a.Form == b.Form && a.Origin == b.Origin }

// Shown is a field's value in words.
func Shown(c Control) string {
	switch {
	case Is(c, browser.Checkbox, browser.Radio, browser.Option) && c.Checked:
		return "on"
	case Is(c, browser.Checkbox, browser.Radio, browser.Option):
		return "off"
	}
	return c.Value
}

// Leaves reports whether a link goes to another address than that of its page.
func Leaves(view *browser.View, c Control) bool {
	return c.Role == browser.Link && strings.HasPrefix(c.Href, "http") && Address(c.Href) != Address(view.URL)
}

// Address drops a fragment, unless it is the route of an application.
func Address(address string) string {
	if page, fragment, _ := strings.Cut(address, "#"); !strings.Contains(fragment, "/") {
		return page
	}
	return address
}

func pathWords(address string) string { return words.Spaced(gate.URL(address).Path) }

// About gives the stems of what a page says that it is: its title, its address, and the links that lead to it.
func About(view *browser.View) []string {
	text := view.Title + " " + pathWords(view.URL)
	for _, c := range view.Controls {
		if c.Navigation && c.Href == view.URL {
			text += " " + c.Name
		}
	}
	return words.Stems(text)
}

// Trail gives the labels of the links to the sections that a page is in.
func Trail(view *browser.View) (labels string) {
	for _, c := range view.Controls {
		if c.Href != "" && strings.HasPrefix(view.URL, strings.TrimSuffix(c.Href, "/")+"/") {
			labels += " " + c.Name
		}
	}
	return labels
}

// Fresh gives the lines of a view that an earlier one lacked.
func Fresh(before, after *browser.View) []string {
	if after.Dialog != nil {
		return []string{after.Dialog.Message}
	}
	old := map[string]bool{}
	for _, line := range before.Lines {
		old[line] = true
	}
	return slices.DeleteFunc(slices.Clone(after.Lines), func(line string) bool { return old[line] })
}

// FreshControls gives the controls that an earlier view lacked, or had under another name. On another page those that
// look the same, such as its menu, are not among them.
func FreshControls(before, after *browser.View) []Control {
	type look struct{ name, href, row, page string }
	lookOf := func(view *browser.View, c Control) look {
		if c.Navigation || c.Role == browser.Link {
			return look{c.Name, c.Href, "", ""}
		}
		return look{c.Name, c.Href, c.Row, Address(view.URL)}
	}
	names, looks := map[int]string{}, map[look]bool{}
	for _, c := range Where(before.Controls, func(Control) bool { return true }) {
		names[c.ID], looks[lookOf(before, c)] = c.Name, true
	}
	return Where(after.Controls, func(c Control) bool {
		if name, wasThere := names[c.ID]; wasThere {
			return name != c.Name
		}
		return c.Modal || !looks[lookOf(after, c)]
	})
}

// Differ reports whether anything that a person could see is not the same in two views.
func Differ(a, b *browser.View) bool {
	return a.URL != b.URL || !slices.Equal(a.Lines, b.Lines) || !slices.EqualFunc(a.Controls, b.Controls, func(x, y Control) bool {
		return x.ID == y.ID && x.Name == y.Name && Shown(x) == Shown(y) && x.Filled == y.Filled && x.Checked == y.Checked &&
			x.Folded == y.Folded && x.Disabled == y.Disabled && x.Group == y.Group
	})
}

// longestMessage is in bytes. A longer line is prose.
const longestMessage = 240

// Messages gives the first of the new lines that says that something has worked, and the first that says it has failed.
// The task's own values, which a page may repeat, say neither.
func Messages(view *browser.View, fresh, values []string) (success, complaint string) {
	for _, line := range fresh {
		if len(line) > longestMessage || strings.Contains(line, " | ") || slices.ContainsFunc(view.Controls, func(c Control) bool { return c.Name == line }) {
			continue
		}
		own := line
		for _, value := range values {
			own = strings.ReplaceAll(own, value, "")
		}
		if words.Page.Fails.In(own) {
			complaint = cmp.Or(complaint, line)
		} else if words.Page.Succeeds.In(own) && !words.Page.Pending.In(own) && !strings.Contains(own, "?") {
			success = cmp.Or(success, line)
		}
	}
	return success, complaint
}
