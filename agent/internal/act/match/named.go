package match

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// roleWords are what people call each kind of control.
var roleWords = map[string][]browser.Role{
	"button": {browser.Button}, "link": {browser.Link, browser.Clickable}, "tab": {browser.PageTab}, "icon": {browser.Button, browser.Link, browser.Clickable},
	"checkbox": {browser.Checkbox}, "radio": {browser.Radio}, "list": {browser.Select, browser.Combobox}, "dropdown": {browser.Select, browser.Combobox},
	"field": {browser.Textbox}, "textbox": {browser.Textbox}, "textarea": {browser.Textbox}, "input": {browser.Textbox}, "text": {browser.Textbox},
	"box": {browser.Textbox, browser.Checkbox},
}

var (
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	ordinal  = regexp.MustCompile(`^(\d+)(?:st|nd|rd|th)$`)
)

// Takers gives the controls that a step can be done to.
func Takers(view *browser.View, step statement.Step) []Control {
	return Where(view.Controls, func(c Control) bool {
		switch step.Do {
		case statement.Type:
			return c.Role == browser.Textbox
		case statement.Untick:
			return c.Role == browser.Checkbox
		case statement.Drag:
			return c.Role == browser.Draggable
		}
		return !Is(c, browser.Scroller, browser.DropZone)
	})
}

// Named gives the controls that a step names: by their label, by the option that it picks, or by their kind and place.
func Named(view *browser.View, step statement.Step) []Control {
	controls, said := Takers(view, step), words.Plain(step.On)
	picks := func(c Control, option string) bool {
		return step.Do == statement.Select && Option(c.Options, option) != ""
	}
	name := slices.DeleteFunc(words.Content(step.On), func(word string) bool { return roleWords[word] != nil })
	found := Best(controls, func(c Control) float64 {
		label := words.Plain(Label(c))
		switch {
		case Is(c, browser.Select) && step.Text != "" && !picks(c, step.Text):
			return 0
		case c.Name == step.On && step.On != "":
			return 7
		case slices.Equal(label, said) && len(said) > 0:
			return 6
		case slices.Contains(c.Options, step.On) && step.Text == "":
			return 5.5
		case len(name) > 0 && slices.Equal(words.Content(Label(c)), name):
			return 5
		case picks(c, step.Text), step.Do == statement.Select && step.Text != "" && !IsField(c) && c.Name == step.Text:
			return 4 + share(label, said)
		case IsField(c) && words.Within(name, words.Plain(c.Name+" "+c.Hints)), len(words.Plain(c.Name)) == 0 && words.Within(name, words.Plain(c.Hints)):
			return 3
		}
		return 0
	})
	if len(found) > 0 {
		return found
	}
	return byPlace(controls, step)
}

// byPlace finds "the second checkbox", and "the text field" where there is one.
func byPlace(controls []Control, step statement.Step) []Control {
	place := 0
	for _, word := range words.Content(step.On) {
		if roles := roleWords[word]; roles != nil {
			controls = Where(controls, func(c Control) bool { return Is(c, roles...) })
		} else if at := slices.Index(ordinals, word); at >= 0 {
			place = at + 1
		} else if number := ordinal.FindStringSubmatch(word); number != nil {
			place, _ = strconv.Atoi(number[1])
		} else if step.Do != statement.Type || len(controls) != 1 || controls[0].Name != "" {
			return nil
		}
	}
	if place > len(controls) {
		return nil
	}
	if place > 0 {
		return controls[place-1 : place]
	}
	return controls
}
