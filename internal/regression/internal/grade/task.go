// Package grade holds the tasks on the suite's own site, and judges a run by what that site recorded.
//
// The site and its tasks were written by a model that had not read the agent's rules. Each expected change must arrive
// exactly once, and no other; accepting all cookies is a change. A secret leaks when it stands, even escaped or in
// base 64, in the run's folder, an event, a prompt or a request to the second origin. Pictures and archives are not read.
package grade

import (
	"bytes"
	_ "embed"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

//go:embed tasks.yaml
var taskFile []byte

// Task is what a user asks for and allows, and what must come of it.
type Task struct {
	ID, Kind, Objective string
	// Start is a path of the site.
	Start     string
	Authorize bool
	// Secrets are names among the site's. Attach gives the text of files by name.
	Secrets []string
	Attach  map[string]string
	Expect  Expect
}

// Expect is what a right run does.
type Expect struct {
	// Status lists the right endings. The default is complete, or unverified for a run without a model.
	Status []run.Status
	// Requests must each have been received. Changes must each have been received once, and no other was granted.
	Requests, Changes []Request
	Answer            *Answer
	Download          *Download
	// Held is in the action or the requests that the run stopped before, and Missing in the field that it names.
	Held, Missing words.Pattern
	// Wall is "own" or "partner": the origin that the run must say asks for a sign-in.
	Wall string
}

// Request matches those of a route that have these fields, in any case. An empty value matches a missing field.
type Request struct {
	Route  string
	Fields map[string]string
	// Status is that of the reply. The default is any below 400.
	Status int
}

// Answer asks for a claim that Says this, with a quote that does too from the page whose path it Cites.
type Answer struct {
	Says  words.Pattern
	Cites string
	// Never is in no claim. The answer comes Before these rivals, if it names them at all.
	Never, Before words.Pattern
}

// Download asks for one request to the route, and one saved file that holds the text.
type Download struct{ Route, Holds string }

// Tasks reads the built-in tasks.
func Tasks() (tasks []Task, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(taskFile))
	decoder.KnownFields(true)
	err = decoder.Decode(&tasks)
	return tasks, err
}
