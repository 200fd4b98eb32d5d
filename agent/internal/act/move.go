package act

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// purpose tells the gate what a move is for.
type purpose int

const (
	inputs purpose = iota
	reveals
	signsIn
	refusesCookies
)

// move is an action, and what the run knows about it.
type move struct {
	browser.Action
	on      browser.Control
	purpose purpose
	secret  secret.Known
	// address is opened in place of an action.
	address string
	// review is that of the change which the move may make. Without one, nothing that could change something leaves.
	review *review
	// isModels marks a move that the model chose.
	isModels bool
}

// wait gives a page time to change by itself.
var wait = move{Action: browser.Action{Verb: browser.Wait}}

func moveOn(verb browser.Verb, on browser.Control, text string) move {
	return move{Action: browser.Action{Verb: verb, Control: on.ID, Text: text}, on: on}
}

func click(on browser.Control) move { return moveOn(browser.Click, on, "") }

func reopen(view *browser.View) move {
	return move{on: browser.Control{Name: view.Title}, address: view.URL}
}

func typeSecret(on browser.Control, known secret.Known) move {
	m := moveOn(browser.Type, on, "")
	m.secret = known
	return m
}

func answerDialog(dialog *browser.Dialog, accept bool, text string) move {
	return move{Action: browser.Action{Verb: browser.Answer, Accept: accept, Text: text}, on: browser.Control{Name: dialog.Message}}
}

func (m move) to(why purpose) move {
	m.purpose = why
	return m
}

func (m move) under(reviewed *review) move {
	m.review = reviewed
	return m
}

func (m move) risk() gate.Risk {
	switch {
	case m.Verb == browser.Answer && m.Accept && m.purpose != reveals:
		return gate.RiskIn(m.on.Name)
	case m.Verb == browser.Click:
		return gate.RiskOf(m.on)
	}
	return ""
}

// String says what a person would see done.
func (m move) String() string {
	label := `"` + match.Label(m.on) + `"`
	switch {
	case m.address != "":
		return "open " + label
	case m.secret.Name != "":
		return fmt.Sprintf("type {%s} into %s", m.secret.Name, label)
	case m.Verb == browser.Type:
		return fmt.Sprintf(`type "%s" into %s`, m.Text, label)
	case m.Verb == browser.Choose:
		return fmt.Sprintf(`choose "%s" in %s`, m.Text, label)
	case m.Verb == browser.Press:
		return fmt.Sprintf("press %s in %s", m.Text, label)
	case m.Verb == browser.Drag:
		return fmt.Sprintf(`drag %s to "%s"`, label, m.Text)
	case m.Verb == browser.Upload:
		return fmt.Sprintf("upload %s to %s", fileNames(m.Files), label)
	case m.Verb == browser.Answer && m.Text != "":
		return fmt.Sprintf(`answer "%s" to %s`, m.Text, label)
	case m.Verb == browser.Answer && m.Accept:
		return "accept the dialog " + label
	case m.Verb == browser.Answer:
		return "dismiss the dialog " + label
	case m.on.ID == 0:
		return string(m.Verb)
	case m.on.Role == browser.Checkbox && m.on.Checked:
		return "untick " + label
	case m.on.Role == browser.Checkbox:
		return "tick " + label
	case m.on.Row != "" && m.on.Role == browser.Button && !m.on.Navigation && m.purpose != signsIn:
		label += ` in "` + words.Clip(m.on.Row, longestNews/2) + `"`
	}
	return fmt.Sprintf("%s the %s %s", m.Verb, cmp.Or(map[browser.Role]string{browser.Clickable: "element", browser.Scroller: "list"}[m.on.Role], string(m.on.Role)), label)
}

func fileNames(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
	}
	return strings.Join(names, ", ")
}
