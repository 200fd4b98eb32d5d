package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Agrees reports whether the task itself speaks of what a label risks. A label that reaches every record, or the whole
// account, must be named in full.
func Agrees(task statement.Task, c Control) bool {
	label := cmp.Or(c.Name, c.Hints)
	if words.Label.SignsOut.Is(label) || words.Label.Sweeps.In(label) && c.Role != browser.Link || words.Label.Sweeps.In(label) && gate.RiskOf(c) != "" {
		return words.Within(words.Content(label), words.Content(task.Text))
	}
	return Allows(task, gate.RiskOf(c))
}

// Allows reports whether the model's statement and code's own reading of the task both admit a risk.
func Allows(task statement.Task, risk gate.Risk) bool {
	said := task.Own
	if task.Do == statement.Steps {
		said = task.Text
	}
	switch risk {
	case gate.Deletes:
		return words.Task.Deletes.In(said) && (task.Do == statement.Delete || task.Do == statement.Steps || task.Do == statement.Press && task.Which == "")
	case gate.Pays:
		return task.Changes() && words.Task.Pays.In(said)
	case gate.Sends:
		return task.Changes() && (words.Task.Sends.In(said) || task.Do == statement.Create)
	}
	return true
}

// Submit gives the button that submits a field's form: one that the task names, or else the plainest that saves.
func Submit(view *browser.View, task statement.Task, field Control) (Control, bool) {
	buttons := Where(view.Controls, func(c Control) bool {
		isOwn := SameForm(c, field) || field.Modal && c.Modal && c.Form == 0
		return isOwn && Is(c, browser.Button, browser.Clickable) && !c.Folded && !c.Hovers && !c.Navigation && !words.Label.Retreats.Is(c.Name) && Agrees(task, c)
	})
	best := Best(buttons, func(c Control) float64 {
		score := share(words.Stems(c.Name), words.Stems(task.Own))
		if words.Label.Saves.Starts(c.Name) || gate.RiskOf(c) == gate.Sends {
			score += 1 + 1/float64(1+len(words.Plain(c.Name)))
		}
		if c.Submits {
			score += 2
		}
		if score < 0.5 || gate.RiskOf(c) == gate.Deletes {
			return 0
		}
		return score
	})
	return first(best), len(best) > 0
}

// Deeds gives the controls whose label says what the task is to do. More than one fit alike.
func Deeds(view *browser.View, task statement.Task, controls []Control) []Control {
	own := words.Stems(task.Own)
	general := slices.Concat(words.Stems(task.Kind), words.Stems(task.Which))
	return Best(Where(controls, func(c Control) bool { return IsPressable(c) && !c.Navigation && !c.Folded && Agrees(task, c) }), func(c Control) float64 {
		label := words.Stems(c.Name)
		switch {
		case task.Do == statement.Delete:
			rest := words.Without(words.Stems(words.Task.Things.Remove(words.Label.Deletes.Remove(c.Name))), slices.Concat(own, general))
			if gate.RiskOf(c) != gate.Deletes || len(rest) > 0 {
				return 0
			}
			return 1 + share(label, own)
		case Leaves(view, c) && gate.RiskOf(c) == "", len(label) == 0, words.Label.Shows.Starts(c.Name) && !task.Names(c.Name), words.Label.Searches.Is(c.Name):
			return 0
		case slices.Contains(own, label[0]) && !slices.Contains(words.Stems(task.Which), label[0]):
			return 1 + share(label, slices.Concat(own, general))
		case words.Label.Creates.Starts(c.Name) && words.Within(label[1:], words.Stems(task.Text)), FillsBasket(c) && Allows(task, gate.Pays):
			return 1
		}
		return 0
	})
}

// ForSelected gives the checkbox of a row, and the button that deletes the rows which are ticked. No other may be.
func ForSelected(view *browser.View, row Row) (box, button Control, isThere bool) {
	boxes := Where(row.Controls, func(c Control) bool { return c.Role == browser.Checkbox })
	if len(boxes) != 1 || slices.ContainsFunc(FieldsOf(view, boxes[0]), func(c Control) bool { return c.Role == browser.Checkbox && c.Checked }) {
		return box, button, false
	}
	at := slices.IndexFunc(view.Controls, func(c Control) bool {
		isPlain := len(words.Content(words.Label.Selected.Remove(words.Label.Deletes.Remove(c.Name)))) == 0
		return c.Role == browser.Button && gate.RiskOf(c) == gate.Deletes && SameForm(c, boxes[0]) && isPlain && words.Label.Selected.In(c.Name)
	})
	if at < 0 {
		return box, button, false
	}
	return boxes[0], view.Controls[at], true
}

// Transfer gives the button that has come to life in order to move a choice from one list to another.
func Transfer(before, after *browser.View) (Control, bool) {
	found := Where(after.Controls, func(c Control) bool {
		was, _ := ByID(before, c.ID)
		return was.Disabled && c.Role == browser.Button && !c.Submits && words.Label.Transfers.Starts(c.Name) && !words.Label.Sweeps.In(c.Name)
	})
	return first(found), len(found) == 1
}

// Openers gives the controls that may lead from a record to its fields or its buttons, the likeliest first. isRow says
// that they are those of its row, where any link may be the way in.
func Openers(view *browser.View, task statement.Task, controls []Control, isRow bool) []Control {
	score := func(c Control) float64 {
		label, isNamed := cmp.Or(c.Name, c.Hints), words.Shared(words.Content(task.Which), words.Content(c.Name)) > 0
		rest := words.Without(words.Stems(words.Label.Edits.Remove(c.Name)), words.Stems(task.Text))
		switch {
		case !IsPressable(c) || c.Navigation || gate.RiskOf(c) != "" || gate.Destroys(c.Href):
			return 0
		case c.Hovers && isRow:
			return 6
		case words.Label.Edits.In(label) && !isNamed && !task.Changes():
			return 0
		case words.Label.Edits.In(label) && len(rest) == 0 && (!isNamed || c.Role == browser.Button):
			return 5 + share(words.Stems(c.Name), words.Stems(task.Own+" "+task.Kind)) + float64(len(words.Stems(c.Name)))/10
		case isRow && Leaves(view, c) && isNamed:
			return 4
		case task.Do == statement.Send && !c.Submits && task.Names(c.Name): // Such as "Reply".
			return 3
		case c.Folded, c.Role == browser.PageTab && !c.Checked:
			return 2 + share(words.Stems(c.Name), words.Stems(task.Own))
		case isRow && (Leaves(view, c) || c.Role == browser.Clickable || words.Label.Shows.Starts(label)):
			return 1
		}
		return 0
	}
	return ranked(controls, score)
}

// Confirmer gives the button among new controls that goes on with what was pressed.
func Confirmer(task statement.Task, fresh []Control, pressed Control) (Control, bool) {
	best := Best(Where(fresh, func(c Control) bool {
		return IsPressable(c) && !c.Navigation && !words.Label.Retreats.Is(c.Name) && Agrees(task, c) && (c.Role == browser.Button || c.Modal || gate.RiskOf(c) != "")
	}), func(c Control) float64 {
		switch risk := gate.RiskOf(c); {
		case c.ID == pressed.ID && strings.HasSuffix(c.Name, "?"), words.Label.Confirms.Starts(c.Name):
			return 2
		case risk != "" && risk == gate.RiskOf(pressed) && (c.Modal || c.Submits):
			return 1
		}
		return 0
	})
	return first(best), len(best) == 1
}

// FileType gives the type of file that a task names, or "".
func FileType(task statement.Task) string {
	said := words.Plain(words.Spaced(task.Text))
	if at := slices.IndexFunc(words.FileTypes, func(one string) bool { return slices.Contains(said, one) }); at >= 0 {
		return words.FileTypes[at]
	}
	return ""
}

// Downloads gives the controls that save the file which the task asks for, the best first.
func Downloads(task statement.Task, controls []Control) []Control {
	wanted := FileType(task)
	score := func(c Control) float64 {
		said := words.Plain(words.Spaced(c.Name + " " + c.Hints + " " + gate.URL(c.Href).RequestURI()))
		fits := 1 + share(words.Stems(task.Kind+" "+task.Which), words.Stems(c.Name+" "+c.Row+" "+pathWords(c.Href)))
		switch {
		case !IsPressable(c) || gate.RiskOf(c) != "":
			return 0
		case slices.Contains(said, wanted):
			return 2 + fits
		case wanted != "" && words.Shared(words.FileTypes, said) > 0:
			return 0
		case words.Label.Downloads.In(cmp.Or(c.Name, c.Hints)):
			return 1 + fits
		case words.Shared(words.FileTypes, said) > 0:
			return fits
		}
		return 0
	}
	return ranked(controls, score)
}
