// Package prompts holds every word that is sent to a model, as templates.
//
// A server keeps one previous prompt, and the start shared with it costs nothing. So the passages come first
// in every template: all questions about the same passages then pay for them once.
package prompts

import (
	"embed"
	"fmt"
	"strings"
	"text/template"
)

// Fields are what a template may show.
type Fields struct {
	// Options are labelled with Letter, and so are Passages where the model picks one.
	Passages, Options []string
	Question          string
	// Subject is the thing that is asked about, or the kind of thing that is asked for.
	Subject string
	// Claim is a statement to check, or an earlier reply to improve on.
	Claim string
	// Language is named when the reply must not be English.
	Language string
	// Sentences is the most that a written reply may have.
	Sentences int
	// Amended marks passages of which a later one may change an earlier one.
	Amended bool
	// Turns are the earlier exchanges of a conversation.
	Turns []Turn
}

// Turn is a question that was asked before, and its short answer, which may be empty.
type Turn struct {
	Question string `json:"question"`
	Answer   string `json:"answer,omitempty"`
}

// NoOption ends the options of a choice that may have no answer.
const NoOption = "None of these"

//go:embed templates/*.tmpl
var files embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{"letter": Letter}).ParseFS(files, "templates/*.tmpl"))

// Letter is the label of the passage or option at an index.
func Letter(index int) string { return string(rune('A' + index)) }

// Render fills the named template. It panics when there is none of that name.
func Render(name string, fields Fields) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, fields); err != nil {
		panic(fmt.Sprintf("prompt %s: %v", name, err))
	}
	return strings.TrimSpace(text.String())
}

// Bounds are the ways in which a value may have to compare with a limit.
var Bounds = []string{"less than", "at most", "more than", "at least", "exactly"}

// Purposes are what a request may want.
var Purposes = []string{
	"A summary or a briefing", "An answer or an explanation", "Instructions or a fix", "A list or a table", "A comparison or a choice",
	"A timeline", "Pros and cons", "The changes between two versions", "Contradictions between documents", "Which files mention something",
	"A sum or a difference",
}

// Genres are what a document may be. The last is a meeting's record.
var Genres = []string{"A contract, a letter or a manual", "An article, a report or a book", "The minutes or notes of a meeting"}

// Scopes are what a request that speaks of pros and cons may want.
var Scopes = []string{"A briefing that explains a subject", "Only the arguments for and against one thing"}

// Breadths are what a request that seems to want an answer may want.
var Breadths = []string{"A summary, a briefing or an overview", "The answer to a particular question"}

// Sides are what a sentence may give on a theme: something for it, against it, or neither.
func Sides(theme string) []string {
	return []string{"An advantage of " + theme, "A disadvantage of " + theme, "A neutral description"}
}

// UsesOfAmounts are what a question with an amount may ask for.
var UsesOfAmounts = []string{
	"The names of the things that are under or over a limit", "An amount, a count or a total", "A yes or no, a rule or an explanation",
	"The one thing that has an exact value",
}

// Extremes are the smallest and the largest value, for each kind of value that a choice may turn on.
var Extremes = map[string][]string{
	"date":   {"The older, earlier or first one", "The younger, newer or later one"},
	"amount": {"The one with less", "The one with more"},
}

// TableMethods are the ways in which a table may answer a question.
var TableMethods = []string{
	"Name the row or the value that fits a description", "Say how many rows fit", "Add up a column", "Take an average",
	"Subtract one value from another", "Find the row with the most or the least of something", "Take the first or the last row",
	"Take the row just before or after a given one", "Find another row with the same value",
}

// Deeds are what a task on a website may be to do.
var Deeds = []string{
	"Answer a question, or find something out", "Add a new entry", "Change an entry that exists", "Delete an entry",
	"Download or export a file", "Work the controls of the page as told: click, select, type, expand or focus",
	"Something else, such as to send, buy or book",
}
