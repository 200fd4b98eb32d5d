package regression

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

const (
	runsFolder      = "runs"
	librariesFolder = "libraries"
	lockFile        = ".lock"
)

// ErrUnavailable stops a suite whose model server, browser or search is down or blocked. The task counts as not run.
var ErrUnavailable = errors.New("the suite cannot go on")

// Researcher works on one objective, as an *agent.Agent does.
type Researcher interface {
	Research(context.Context, agent.Request) (run.Result, error)
}

// Suite is tasks and the folder that keeps their runs and summaries.
type Suite struct {
	Tasks  []Task
	Folder string
	// Request is the model for each task's request: its Objective and Out are replaced,
	// and its Minutes when the task has its own.
	Request agent.Request
	// Repeat is how often each task runs. The default is once.
	Repeat int
	// Settings describe the rest of what decides the outcome, such as the model. They are stored,
	// so they must hold no secret, and a folder resumes only with the same ones, but for "only", "sample",
	// "repeat" and "seeds".
	Settings map[string]string
	// Baseline is an earlier summary to compare with, or nil.
	Baseline *Summary
	// ResearchIn works on a task that brings its own files, with their folder as the only source.
	ResearchIn func(ctx context.Context, library string, request agent.Request) (run.Result, error)
	// Browser is the path of the one that reads the instructions of MiniWoB++. The default is the first that is installed.
	Browser string
	// Python has the applications of the suite "apps" installed. The default is python3.
	Python string
	// OnAttempt, if set, is called with the summary so far whenever its last attempt is new.
	OnAttempt func(Summary)
}

// Run makes the attempts that the folder does not hold yet, and saves the summary after each.
// With an error it returns the summary of those that finished.
func (s Suite) Run(ctx context.Context, researcher Researcher) (Summary, error) {
	if s.Acts() {
		return Summary{}, errors.New("these tasks act on pages: run them with Act")
	}
	return s.each(ctx, func(task Task, round int, request agent.Request) (Attempt, error) {
		result, err := s.research(ctx, researcher, task, request)
		switch {
		case err != nil:
			return Attempt{}, err
		case result.Status == run.Cancelled:
			return Attempt{}, context.Canceled
		case (result.Status == run.Unavailable || result.Status == run.Blocked) && !onlyItsPagesFailed(result):
			return Attempt{}, fmt.Errorf("%w: %s", ErrUnavailable, result.Reason)
		}
		return s.judge(task, round, result)
	})
}

// attempter runs a task with the request that was made for it, and judges the run.
type attempter func(task Task, round int, request agent.Request) (Attempt, error)

func (s Suite) each(ctx context.Context, try attempter) (Summary, error) {
	if err := s.checkBaseline(); err != nil {
		return Summary{}, err
	}
	if err := prepareFolder(s.Folder); err != nil {
		return Summary{}, err
	}
	unlock, err := lock(s.Folder)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	summary, err := s.resume()
	if err != nil {
		return Summary{}, err
	}
	if err := s.save(&summary); err != nil {
		return summary, err
	}
	for round := 1; round <= max(1, s.Repeat); round++ {
		for _, task := range s.Tasks {
			if slices.ContainsFunc(summary.Attempts, func(a Attempt) bool { return a.Task == task.ID && a.Round == round }) {
				continue
			}
			attempt, err := s.attempt(ctx, try, task, round)
			if err != nil {
				return summary, err
			}
			if err := s.add(&summary, attempt); err != nil {
				return summary, err
			}
		}
	}
	return summary, nil
}

// Rescore judges the folder's finished runs again, by the expectations that the tasks have now.
func (s Suite) Rescore() (Summary, error) {
	if _, err := ReadSummary(s.Folder); err != nil {
		return Summary{}, err
	}
	unlock, err := lock(s.Folder)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	summary, err := ReadSummary(s.Folder)
	if err != nil {
		return Summary{}, err
	}
	if err := errors.Join(s.checkBaseline(), s.checkTasks(summary)); err != nil {
		return Summary{}, err
	}
	stored := summary.Attempts
	summary.Attempts = nil
	for _, old := range stored {
		task, _ := s.task(old.Task)
		result, err := reports.Load(s.runFolder(task, old.Round))
		if err != nil {
			return Summary{}, err
		}
		attempt, err := s.judge(task, old.Round, result)
		if err != nil {
			return Summary{}, err
		}
		summary.Attempts = append(summary.Attempts, attempt)
		s.announce(&summary)
	}
	return summary, s.save(&summary)
}

func (s Suite) attempt(ctx context.Context, try attempter, task Task, round int) (Attempt, error) {
	if err := ctx.Err(); err != nil {
		return Attempt{}, err
	}
	request := s.Request
	request.Objective, request.Minutes = task.Objective, cmp.Or(task.Minutes, request.Minutes)
	request.Out = s.runFolder(task, round)
	if task.schema != "" {
		request.Schema = []byte(task.schema)
	}
	if err := os.RemoveAll(request.Out); err != nil { // what an attempt that was cut short left behind
		return Attempt{}, err
	}
	attempt, err := try(task, round, request)
	if err != nil && !errors.Is(err, ErrUnavailable) {
		err = fmt.Errorf("task %s: %w", task.ID, err)
	}
	return attempt, err
}

func (s Suite) research(ctx context.Context, researcher Researcher, task Task, request agent.Request) (run.Result, error) {
	if len(task.files) == 0 {
		return researcher.Research(ctx, request)
	}
	if s.ResearchIn == nil {
		return run.Result{}, errors.New("it has files of its own, so the suite needs ResearchIn")
	}
	library, err := s.writeFiles(task)
	if err != nil {
		return run.Result{}, err
	}
	return s.ResearchIn(ctx, library, request)
}

// writeFiles puts the task's own files in a new folder.
func (s Suite) writeFiles(task Task) (folder string, err error) {
	folder = filepath.Join(s.Folder, librariesFolder, task.ID)
	err = errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o700))
	for name, text := range task.files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder, err
}

// onlyItsPagesFailed tells a task whose sites are down from an outage that would fail every task.
func onlyItsPagesFailed(result run.Result) bool {
	return len(result.Sources) > 0 &&
		slices.ContainsFunc(result.Searches, func(s run.Search) bool { return s.Outcome == run.SearchAnswered }) &&
		!slices.ContainsFunc(result.Sources, func(s run.Source) bool { return s.Skipped == "" })
}

func (s Suite) add(summary *Summary, attempt Attempt) error {
	summary.Attempts = append(summary.Attempts, attempt)
	if err := s.save(summary); err != nil {
		return err
	}
	s.announce(summary)
	return nil
}

func (s Suite) announce(summary *Summary) {
	if s.OnAttempt != nil {
		summary.total(s.Baseline)
		s.OnAttempt(*summary)
	}
}

func (s Suite) task(id string) (Task, bool) {
	if at := slices.IndexFunc(s.Tasks, func(task Task) bool { return task.ID == id }); at >= 0 {
		return s.Tasks[at], true
	}
	return Task{}, false
}

func (s Suite) runFolder(task Task, round int) string {
	return filepath.Join(s.Folder, runsFolder, Attempt{Task: task.ID, Round: round}.Name())
}
