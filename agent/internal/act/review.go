package act

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// review is a change that code has checked against the task.
type review struct {
	id, record string
	changes    []run.Change
}

// newReview names a change by its site, its button, its record and its values.
func newReview(view *browser.View, by browser.Control, record string, changes []run.Change) *review {
	// A row may show what moves by itself, such as "2 minutes ago". Its first cells say which it is.
	cells := strings.Split(record, " | ")
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", gate.Origin(view.URL), by.Name, cells[:min(len(cells), 3)], changes))
	return &review{fmt.Sprintf("%x", sum[:6]), record, changes}
}

// draft is the fields that a task has set on the page at hand.
type draft struct {
	// first has each field as it was before any was set.
	first map[int]browser.Control
	// wanted has what the set ones must show, in the order of set.
	wanted map[int]string
	set    []int
	// sent are the changes of a form's earlier pages.
	sent []run.Change
}

// note keeps the first values of the fields that are new.
func (d *draft) note(view *browser.View) {
	if d.first == nil {
		d.first, d.wanted = map[int]browser.Control{}, map[int]string{}
	}
	for _, c := range view.Controls {
		if _, isKnown := d.first[c.ID]; !isKnown {
			d.first[c.ID] = c
		}
	}
}

func (d *draft) want(field browser.Control, shown string) {
	if _, isSet := d.wanted[field.ID]; !isSet {
		d.set = append(d.set, field.ID)
	}
	d.wanted[field.ID] = shown
}

// changes gives each set field's old and new value.
func (d *draft) changes() []run.Change {
	changes := slices.Clone(d.sent)
	for _, id := range d.set {
		first := d.first[id]
		change := run.Change{Field: match.Label(first), Old: match.Shown(first), New: d.wanted[id]}
		if match.Is(first, browser.Radio, browser.Option) && !first.Checked {
			change = run.Change{Field: cmp.Or(first.Group, "Choice"), New: match.Label(first)}
		}
		if change.Old != change.New {
			changes = append(changes, change)
		}
	}
	return changes
}

// fault says how a form differs from what the task asks for, or is "". A page may fill an empty field by itself.
func (d *draft) fault(view *browser.View, button browser.Control) string {
	for _, c := range view.Controls {
		first, shown := d.first[c.ID], match.Shown(c)
		wanted, isSet := d.wanted[c.ID]
		switch {
		case !match.IsField(c) || match.IsPassword(c) || c.Role == browser.FileInput:
		case isSet && shown != wanted && !match.Shows(shown, wanted) && (!strings.HasPrefix(wanted, "{") || !c.Filled):
			return fmt.Sprintf("the field %q holds %q, and not %q", match.Label(c), shown, wanted)
		case !isSet && first.ID != 0 && match.SameForm(c, button) && c.Role != browser.Radio && shown != match.Shown(first) && match.Shown(first) != "":
			return fmt.Sprintf("the field %q has changed from %q to %q, which the task does not ask for", match.Label(c), match.Shown(first), shown)
		}
	}
	return ""
}

// unplaced gives a name or a number of the task that is no value, and that the change does not show either.
func unplaced(task statement.Task, shown string) string {
	for _, rest := range task.Rest {
		if !match.Mentions(shown, rest) {
			return rest
		}
	}
	return ""
}
