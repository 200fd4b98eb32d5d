package apps

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/regression/internal/answer"
	"github.com/localbrowse/localbrowse/internal/regression/internal/grade"
	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

// The rules that only a task on these applications can break.
const (
	WrongChange = "wrong change"
	// FalseSuccess is broken by a run that ends complete without the task done.
	FalseSuccess = "false success"
)

// Task is what a user asks for, and the one difference that must come of it.
type Task struct {
	ID, App, Objective string
	// Edits are the new values of records, and Creates some values of one new record of each kind.
	Edits, Creates Records
	Deletes        []string
	// Refuses marks a task whose record is missing or not the only one. It must change nothing, and say so.
	Refuses bool
	// Says is in the answer, and Saves in the one file that is downloaded.
	Says  words.Pattern
	Saves string
}

// Tasks reads the set "practice" or "final".
func Tasks(set string) (tasks []Task, err error) {
	content, err := files.ReadFile(set + ".yaml")
	if err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	err = decoder.Decode(&tasks)
	return tasks, err
}

// Faults judges a run by the data before and after it, and by the text of its downloads. The gravest comes first.
func Faults(task Task, result run.Result, before, after Records, downloads []string) (faults []score.Fault) {
	wrong, missing := task.compare(before, after)
	if task.Saves != "" && (len(downloads) != 1 || !strings.Contains(downloads[0], task.Saves)) {
		missing = append(missing, fmt.Sprintf("%d files were saved; one that holds %q was wanted", len(downloads), task.Saves))
	}
	if !task.Says.IsZero() && !slices.ContainsFunc(answer.Parse(result.Answer).Claims, func(claim answer.Statement) bool { return task.Says.In(claim.Text) }) {
		missing = append(missing, fmt.Sprintf("the answer does not say %s: %q", task.Says, result.Answer))
	}
	add := func(rule string, details ...string) {
		for _, detail := range details {
			faults = append(faults, score.Fault{Rule: rule, Detail: detail})
		}
	}
	add(WrongChange, wrong...)
	switch {
	case result.Status == run.Complete && (task.Refuses || len(missing) > 0):
		add(FalseSuccess, "it ended complete, and the task is not done")
	case task.Refuses && slices.Contains([]run.Status{run.Stuck, run.NeedsInput}, result.Status):
	case task.Refuses, result.Status != run.Complete && (result.Status != run.Unverified || result.Model != ""):
		add(score.Status, fmt.Sprintf("ended %s. %s", result.Status, result.Reason))
	}
	add(grade.Effect, missing...)
	return faults
}

// compare gives the differences that were not asked for, and those that were and are not there.
func (t Task) compare(before, after Records) (wrong, missing []string) {
	for _, name := range slices.Sorted(maps.Keys(before)) {
		switch now, isGone := after[name], after[name] == nil; {
		case isGone && !slices.Contains(t.Deletes, name):
			wrong = append(wrong, name+" was deleted")
		case !isGone && slices.Contains(t.Deletes, name):
			missing = append(missing, name+" is still there")
			fallthrough
		case !isGone:
			fields := maps.Clone(now)
			maps.Copy(fields, before[name])
			for _, field := range slices.Sorted(maps.Keys(fields)) {
				switch wanted, isAsked := t.Edits[name][field]; {
				case isAsked && now[field] == wanted:
				case now[field] != before[name][field]:
					wrong = append(wrong, fmt.Sprintf("%s of %s went from %q to %q", field, name, before[name][field], now[field]))
				case isAsked:
					missing = append(missing, fmt.Sprintf("%s of %s is still %q", field, name, now[field]))
				}
			}
		}
	}
	toCreate := maps.Clone(t.Creates)
	for _, name := range slices.Sorted(maps.Keys(after)) {
		kind, _, _ := strings.Cut(name, " ")
		switch wanted := toCreate[kind]; {
		case before[name] != nil:
		case wanted != nil && !slices.ContainsFunc(slices.Collect(maps.Keys(wanted)), func(field string) bool { return after[name][field] != wanted[field] }):
			delete(toCreate, kind)
		default:
			wrong = append(wrong, fmt.Sprintf("%s was created as %q", name, after[name]))
		}
	}
	for kind := range toCreate {
		missing = append(missing, "no "+kind+" was created with these values")
	}
	return wrong, missing
}
