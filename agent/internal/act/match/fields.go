package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Binding is a value of the task, and the field that takes it.
type Binding struct {
	statement.Value
	On Control
}

// What speaks for a field. The signs add up, and a label outweighs the others.
const (
	byLabel  = 6.0
	byHints  = 4.0
	byOption = 3.0
	byForm   = 1.0
)

// Forms gives the fields of each of a page's forms, with those that an [Enabler] opens, and without those that search.
func Forms(view *browser.View, controls []Control) (forms [][]Control) {
	controls = slices.Clone(controls)
	for i, c := range controls {
		if _, canOpen := Enabler(view, c); canOpen {
			controls[i].Disabled, controls[i].Required = false, false
			if c.Role == browser.Textbox {
				controls[i].Value = ""
			}
		}
	}
	for _, c := range Where(controls, func(c Control) bool {
		filters := c.Role == browser.Textbox && slices.Contains(words.Plain(c.Hints), "filter")
		return (IsField(c) || c.Role == browser.Option) && !c.Navigation && !IsSearch(view, c) && !filters
	}) {
		if at := slices.IndexFunc(forms, func(form []Control) bool { return SameForm(form[0], c) }); at >= 0 {
			forms[at] = append(forms[at], c)
		} else {
			forms = append(forms, []Control{c})
		}
	}
	return forms
}

// Bind gives each value the one field of a form that fits it best. A value that fits none, or two alike, is left.
func Bind(task statement.Task, values []statement.Value, form []Control) (bound []Binding, left []statement.Value) {
	free := slices.DeleteFunc(slices.Clone(form), IsPassword)
	for _, value := range values {
		if boxes := ticks(value, form); boxes != nil && task.Do == statement.Create {
			bound = append(bound, boxes...)
			free = slices.DeleteFunc(free, func(c Control) bool { return c.Role == browser.Checkbox })
			continue
		}
		value.To = withYear(value.To, form)
		left = append(left, value)
	}
	take := func(at int, field Control) {
		bound, left = append(bound, Binding{left[at], field}), slices.Delete(left, at, at+1)
		free = slices.DeleteFunc(free, func(c Control) bool { return c.ID == field.ID })
	}
	// The surest pair goes first, and leaves fewer fields for the rest.
	for {
		surest, most, field := -1, 0.0, Control{}
		for at, value := range left {
			score := func(c Control) float64 { return fit(task, value, c, form) }
			if best := Best(free, score); len(best) == 1 && score(best[0]) > most {
				surest, most, field = at, score(best[0]), best[0]
			}
		}
		if surest < 0 {
			break
		}
		take(surest, field)
	}
	if len(left) == 1 && task.Do != statement.Edit {
		if field, isThere := lastPlace(task, left[0], free, form); isThere {
			take(0, field)
		}
	}
	return bound, left
}

// ticks gives a binding for each checkbox where a value is a list of their labels, and else nil.
func ticks(value statement.Value, form []Control) (boxes []Binding) {
	said := words.Content(value.To)
	for _, c := range Where(form, func(c Control) bool { return c.Role == browser.Checkbox && words.Within(words.Content(c.Name), said) }) {
		boxes, said = append(boxes, Binding{statement.Value{Field: value.Field, To: c.Name}, c}), words.Without(said, words.Content(c.Name))
	}
	if len(boxes) < 2 || len(said) > 0 {
		return nil
	}
	return boxes
}

// LeftOut gives the other ticked checkboxes of a form, where the bindings name some that are ticked already.
// isList says that they name several, and that all the others are of their group.
func LeftOut(bound []Binding, form []Control) (boxes []Control, isList bool) {
	var named []Control
	for _, b := range bound {
		if _, isState := b.State(); !isState && b.On.Role == browser.Checkbox && b.On.Checked && words.Within(words.Stems(b.On.Name), words.Stems(b.To)) {
			named = append(named, b.On)
		}
	}
	boxes = Where(form, func(c Control) bool {
		isBound := slices.ContainsFunc(bound, func(b Binding) bool { return b.On.ID == c.ID })
		return len(named) > 0 && c.Role == browser.Checkbox && c.Checked && !isBound
	})
	return boxes, len(named) > 1 && !slices.ContainsFunc(boxes, func(c Control) bool { return c.Group != named[0].Group })
}

// lastPlace gives the one empty field that a value could be for. Among several, a new record's name goes into the first
// of its form.
func lastPlace(task statement.Task, value statement.Value, free, form []Control) (Control, bool) {
	empty := Where(free, func(c Control) bool { return c.Role == browser.Textbox && c.Value == "" && suits(value.To, c) })
	if _, isState := value.State(); isState || len(empty) == 0 {
		return Control{}, false
	}
	required := Where(empty, func(c Control) bool { return c.Required })
	if len(empty) > 1 && len(required) == 1 {
		return required[0], true
	}
	isName := slices.Equal(statement.Quotes(task.Text), []string{value.To}) || words.Task.Renames.Is(value.Field) ||
		len(words.Without(words.Stems(value.Field), words.Stems(task.Kind))) == 0
	return empty[0], len(empty) == 1 || task.Do == statement.Create && isName && empty[0].ID == form[0].ID
}

func fit(task statement.Task, value statement.Value, c Control, form []Control) float64 {
	isOn, isState := value.State()
	named := nameFit(task, value, c)
	switch {
	case c.Role == browser.Checkbox && isState:
		return max(named, verbFit(task, c))
	case (c.Role == browser.Checkbox || c.Multiple) && words.Task.Negates.In(task.Own):
		return 0
	case Is(c, browser.Checkbox, browser.Radio, browser.Option):
		if isOn && c.Role == browser.Radio && task.Names(c.Name) || !isState && Option([]string{c.Name}, value.To) != "" {
			return named + byOption - 0.5 + 0.1*share(words.Content(c.Name), words.Content(value.To))
		}
		return 0
	case c.Role == browser.Select && optionOf(c, value.To) != "":
		return named + byOption
	case c.Role == browser.Select, c.Role == browser.FileInput, isState, !suits(value.To, c):
		return 0
	case task.Do != statement.Edit && task.Do != statement.Press && c.Value != "" && named < byHints && formOf(value.To) != date:
		return 0
	case named > 0:
		return named
	case task.Do == statement.Edit && formOf(c.Value) != text && formOf(c.Value) == formOf(value.To) && Shows(task.Text, c.Value):
		return byOption // The task says what it replaces.
	case (!task.Names(value.Field) || words.Within(words.Stems("re"+value.Field), words.Stems(Label(c)))) &&
		verbFit(task, c) > 0 && words.Shared(words.Stems(Label(c)), words.Stems(task.Kind)) == 0:
		return 2 * byForm
	}
	return looseFit(task, value, c, form)
}

// nameFit weighs a field's label against the name that the statement gives it. A name that is the model's own word
// counts for little, and for an edit only in a field that is empty or holds a value of the same form.
func nameFit(task statement.Task, value statement.Value, c Control) float64 {
	own, label, name := words.Stems(task.Own), words.Stems(Label(c)), words.Stems(value.Field)
	around := slices.Concat(label, words.Stems(c.Hints))
	said := words.Without(name, words.Without(name, own))
	switch {
	case words.Within(said, label), words.Within(label, said):
		return byLabel + share(label, own) + share(label, name)/2
	case words.Within(said, around):
		return byHints + share(label, own)
	case len(said) == 0 && task.Do != statement.Edit && words.Shared(name, around) > 0:
		return 2*byForm + share(label, name)
	}
	return 0
}

// looseFit is for a value whose field the task does not name, by the form of the value or of what the field holds.
func looseFit(task statement.Task, value statement.Value, c Control, form []Control) float64 {
	namesAnother := slices.ContainsFunc(form, func(other Control) bool {
		return other.ID != c.ID && len(task.Set) == 1 && task.Names(Label(other)) && !words.Within(words.Stems(Label(other)), words.Stems(task.Kind))
	})
	namesMissing := task.Names(value.Field) && !words.Task.Renames.Is(value.Field) && !words.Within(words.Stems(value.Field), words.Stems(task.Kind))
	isEdit, shape := task.Do == statement.Edit, formOf(value.To)
	switch {
	case isEdit && (namesAnother || namesMissing):
		return 0
	case shape != text && (shape == fieldForm(c) || isEdit && shape == formOf(c.Value)):
		return byForm
	case isEdit && task.Which != "" && words.Task.Renames.In(task.Own) && inOrder(namesOf(task, nil)[1], words.Content(c.Value)) && c.Value != "" && c.Tag != "textarea":
		return byForm
	case isEdit && task.Which == "" && len(Where(form, IsField)) == 1 &&
		(c.Value != "" || words.Shared(words.Stems(Label(c)+" "+c.Hints), words.Stems(task.Own+" "+value.Field)) > 0):
		return byForm
	}
	return 0
}

// verbFit finds the checkbox "Active" for a task that says "deactivate", and "Reassign to" for one that says "assign".
func verbFit(task statement.Task, c Control) float64 {
	label := words.Stems(Label(c))
	left := label
	for _, word := range words.Content(task.Own) {
		for _, prefix := range []string{"", "de", "un", "re", "in", "dis"} {
			left = words.Without(left, words.Stems(strings.TrimPrefix(word, prefix)+" re"+word))
		}
	}
	if len(left) > 0 || len(label) == 0 {
		return 0
	}
	return byHints
}

func share(some, others []string) float64 {
	return float64(words.Shared(some, others)) / float64(max(len(some), 1))
}

// Option gives the option that is the value, or else the only one that has all its words, or "".
func Option(options []string, value string) string {
	best := Best(options, func(option string) float64 {
		switch {
		case option == value:
			return 3
		case slices.Equal(words.Plain(option), words.Plain(value)) && len(words.Plain(value)) > 0:
			return 2
		case words.Within(words.Content(value), words.Content(option)):
			return 1
		}
		return 0
	})
	if len(best) != 1 {
		return ""
	}
	return best[0]
}

// optionOf also finds "South" for "south wing" in the list "Wing".
func optionOf(list Control, value string) string {
	return cmp.Or(Option(list.Options, value), Option(list.Options, strings.Join(words.Without(words.Plain(value), words.Plain(Label(list))), " ")))
}
