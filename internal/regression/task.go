// Package regression runs a suite of tasks, scores each run, and compares the outcome with a baseline.
//
// The tasks of the suite act are in internal/grade/tasks.yaml, and each needs a solution in testdata/solutions.yaml.
// By default the tests take a sample. These follow every solution in Chromium, and try harmful scripted models on every task:
//
//	go test ./internal/regression -run 'EveryTask|Worst' -all-tasks
//	go test ./internal/regression -run RealApplications -python PATH
package regression

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/localbrowse/localbrowse/internal/regression/internal/apps"
	"github.com/localbrowse/localbrowse/internal/regression/internal/grade"
	"github.com/localbrowse/localbrowse/internal/regression/internal/miniwob"
	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
)

const (
	// Core is the default suite.
	Core = "core"
	// MiniWoB is the suite that [LoadMiniWoB] reads.
	MiniWoB = "miniwob"
	// siteSuite has tasks on a site that the suite serves itself.
	siteSuite = "act"
)

const (
	maxSuiteBytes = 16 << 20
	maxMinutes    = 24 * 60
)

var (
	//go:embed tasks/*.yaml
	taskFiles embed.FS
	builtIn   = map[string][]string{Core: {"core"}, "all": {"core", "more"}, "deep": {"deep"}, "overviews": {"overviews"}, "documents": {"documents"}, "schemas": {"schemas"}, "more-schemas": {"more-schemas"}}

	// An id names a folder on every system.
	validID      = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,79}$`)
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	goType       = regexp.MustCompile("cannot unmarshal !!(\\w+)( `.*`)? into .*")
)

// Task is an objective, and what a right answer to it holds.
type Task struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Objective string `json:"objective"`
	// Minutes is the task's own time limit, or 0.
	Minutes float64 `json:"minutes,omitempty"`
	expect  score.Expect
	// schema is the JSON Schema of a task that asks for typed data.
	schema string
	// files are the text of the task's own library, by name. With them, the web is not searched.
	files map[string]string
	// A task on pages has one of these.
	onSite  *grade.Task
	onApp   *apps.Task
	episode *miniwob.Episode
}

// asks reports whether the objective can be the task's. Only its page knows that of an episode.
func (t Task) asks(objective string) bool { return t.episode != nil || t.Objective == objective }

// IsBuiltIn reports whether a suite is named, and is no file.
func IsBuiltIn(suite string) bool {
	return builtIn[suite] != nil || suite == siteSuite || suite == MiniWoB || appSuites[suite] != ""
}

// Load reads the tasks of a built-in suite, a YAML or JSON task file, or a .jsonl question file.
func Load(suite string) ([]Task, error) {
	switch suite {
	case siteSuite:
		return siteTasks()
	case MiniWoB:
		return nil, errors.New("the pages of MiniWoB++ are not built in: use LoadMiniWoB")
	}
	if appSuites[suite] != "" {
		return appTasks(suite)
	}
	tasks, err := read(suite)
	if err == nil {
		err = validate(tasks)
	}
	if err != nil {
		return nil, fmt.Errorf("suite %s: %w", suite, err)
	}
	return tasks, nil
}

func read(suite string) ([]Task, error) {
	if names, isBuiltIn := builtIn[suite]; isBuiltIn {
		var content []byte
		for _, name := range names {
			text, _ := taskFiles.ReadFile("tasks/" + name + ".yaml") // The folder is embedded.
			content = append(content, text...)
		}
		return parseTasks(content)
	}
	file, err := os.Open(suite)
	if err != nil {
		return nil, fmt.Errorf("%w; give %s or the path of a task file", err, strings.Join(append(slices.Sorted(maps.Keys(builtIn)), siteSuite, "apps", MiniWoB), ", "))
	}
	defer func() { _ = file.Close() }()
	text := transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	content, err := io.ReadAll(io.LimitReader(text, maxSuiteBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(content) > maxSuiteBytes:
		return nil, fmt.Errorf("it is larger than %d MB; split it", maxSuiteBytes>>20)
	case strings.EqualFold(filepath.Ext(suite), ".jsonl"):
		return parseQuestions(content)
	}
	return parseTasks(content)
}

func parseTasks(content []byte) ([]Task, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	var tasks []Task
	for {
		var entries []taskEntry
		if err := decoder.Decode(&entries); errors.Is(err, io.EOF) {
			return tasks, nil
		} else if err != nil {
			reason := unknownField.ReplaceAllString(err.Error(), "there is no field $1")
			reason = goType.ReplaceAllString(reason, "a $1$2 does not belong here")
			reason = strings.TrimPrefix(strings.TrimPrefix(reason, "yaml: "), "unmarshal errors:\n  ")
			return nil, fmt.Errorf("%s; a task file is a list of tasks, each with id, kind, objective and expect", reason)
		}
		for _, e := range entries {
			tasks = append(tasks, Task{ID: e.ID, Kind: e.Kind, Objective: strings.TrimSpace(e.Objective), Minutes: e.Minutes, expect: e.Expect, schema: e.Schema, files: e.Files})
		}
	}
}

type taskEntry struct {
	ID        string            `yaml:"id"`
	Kind      string            `yaml:"kind"`
	Objective string            `yaml:"objective"`
	Minutes   float64           `yaml:"minutes"`
	Schema    string            `yaml:"schema"`
	Expect    score.Expect      `yaml:"expect"`
	Files     map[string]string `yaml:"files"`
}

func validate(tasks []Task) error {
	if len(tasks) == 0 {
		return errors.New("it holds no task")
	}
	taken := map[string]bool{}
	for i, task := range tasks {
		err := task.expect.Validate()
		switch {
		case !validID.MatchString(task.ID):
			err = errors.New("it needs an id of at most 80 letters, digits, - and _")
		case taken[strings.ToLower(task.ID)]:
			err = errors.New("an earlier task has the same id")
		case !validID.MatchString(task.Kind):
			err = errors.New("it needs a kind of one word, such as fact")
		case (task.schema == "") != task.expect.Data.IsZero():
			err = errors.New("a schema and the data to expect go together")
		case task.Objective == "":
			err = errors.New("it needs an objective")
		case slices.ContainsFunc(slices.Collect(maps.Keys(task.files)), func(name string) bool { return !filepath.IsLocal(name) || filepath.Base(name) != name }):
			err = errors.New("the names of its files must have no folder")
		case !(task.Minutes >= 0 && task.Minutes <= maxMinutes):
			err = fmt.Errorf("minutes must be from 0 to %d", maxMinutes)
		}
		if err != nil {
			return fmt.Errorf("task %d (%q): %w", i+1, task.ID, err)
		}
		taken[strings.ToLower(task.ID)] = true
	}
	return nil
}
