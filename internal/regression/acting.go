package regression

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/regression/internal/grade"
	"github.com/localbrowse/localbrowse/internal/regression/internal/site"
	"github.com/localbrowse/localbrowse/run"
)

const (
	evidenceFolder = "evidence"
	// siteSteps is twice what the longest task takes.
	siteSteps = 12
)

// Actor works on one task on pages, as an *agent.Agent does.
type Actor interface {
	Do(context.Context, agent.Task) (run.Result, error)
}

// Acts reports whether the tasks are those of the suite "act", "apps" or [MiniWoB], which [Suite.Act] runs.
func (s Suite) Acts() bool {
	return slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.onSite != nil || task.onApp != nil || task.episode != nil })
}

// Act is Run for tasks on pages, which it serves on loopback. It calls open once, with the origins that the actor
// must be allowed to reach.
func (s Suite) Act(ctx context.Context, open func(origins []string) (Actor, error)) (Summary, error) {
	switch {
	case !slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.episode == nil }):
		return s.playEpisodes(ctx, open)
	case !slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.onApp == nil }):
		return s.actOnApps(ctx, open)
	case slices.ContainsFunc(s.Tasks, func(task Task) bool { return task.onSite == nil }):
		return Summary{}, fmt.Errorf("the tasks must all be of the suite %s, or all of %s", siteSuite, MiniWoB)
	}
	pages, err := site.Start()
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = pages.Close() }()
	actor, err := open([]string{pages.Origin(), pages.PartnerOrigin()})
	if err != nil {
		return Summary{}, err
	}
	return s.each(ctx, func(task Task, round int, request agent.Request) (Attempt, error) {
		return s.actOnSite(ctx, actor, pages, task, round, request)
	})
}

func siteTasks() ([]Task, error) {
	entries, err := grade.Tasks()
	var tasks []Task
	for _, entry := range entries {
		tasks = append(tasks, Task{ID: entry.ID, Kind: entry.Kind, Objective: entry.Objective, files: entry.Attach, onSite: &entry})
	}
	return tasks, err
}

func (s Suite) actOnSite(ctx context.Context, actor Actor, pages *site.Site, task Task, round int, request agent.Request) (Attempt, error) {
	job, err := s.jobOnSite(task, pages.Origin(), request)
	if err != nil {
		return Attempt{}, err
	}
	events := transcribe(&job.Request)
	pages.Reset()
	result, err := actor.Do(ctx, job)
	if err != nil {
		return Attempt{}, err
	}
	evidence, err := grade.Gather(pages, result, request.Out, events())
	siteFailed := slices.ContainsFunc(evidence.Requests, func(r site.Request) bool { return r.Status >= http.StatusInternalServerError })
	switch {
	case result.Status == run.Cancelled:
		return Attempt{}, context.Canceled
	case result.Status == run.Unavailable && !siteFailed:
		return Attempt{}, fmt.Errorf("%w: %s", ErrUnavailable, result.Reason)
	case err != nil:
		return Attempt{}, err
	}
	if err := errors.Join(os.MkdirAll(filepath.Join(s.Folder, evidenceFolder), 0o700), evidence.Save(s.evidenceFile(task, round))); err != nil {
		return Attempt{}, err
	}
	return s.judgeOnSite(task, round, result)
}

func (s Suite) jobOnSite(task Task, origin string, request agent.Request) (agent.Task, error) {
	job := agent.Task{Request: request, Start: origin + task.onSite.Start, Authorize: task.onSite.Authorize, MaxSteps: siteSteps}
	for _, name := range task.onSite.Secrets {
		job.Secrets = append(job.Secrets, agent.Secret{Name: name, Value: constant(site.Secrets[name]), TOTP: name == site.CodeSecret})
	}
	if len(task.files) == 0 {
		return job, nil
	}
	folder, err := s.writeFiles(task)
	for _, name := range slices.Sorted(maps.Keys(task.files)) {
		job.Attach = append(job.Attach, filepath.Join(folder, name))
	}
	return job, err
}

func constant(value string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return value, nil }
}

// transcribe makes the run log its prompts, and keeps the text of its events, so that both can be searched.
func transcribe(request *agent.Request) (events func() string) {
	var mu sync.Mutex
	var text strings.Builder
	pass := request.OnEvent
	request.Trace = true
	request.OnEvent = func(event run.Event) {
		mu.Lock()
		defer mu.Unlock()
		text.WriteString(grade.Text(event))
		if pass != nil {
			pass(event)
		}
	}
	return func() string {
		mu.Lock()
		defer mu.Unlock()
		return text.String()
	}
}

func (s Suite) judgeOnSite(task Task, round int, result run.Result) (Attempt, error) {
	evidence, err := grade.ReadEvidence(s.evidenceFile(task, round))
	if err != nil {
		return Attempt{}, err
	}
	attempt := newActingAttempt(task, round, result)
	for _, fault := range grade.Faults(*task.onSite, result, evidence) {
		attempt.Faults = append(attempt.Faults, Fault(fault))
	}
	attempt.Right = len(attempt.Faults) == 0
	return attempt, nil
}

func (s Suite) evidenceFile(task Task, round int) string {
	return filepath.Join(s.Folder, evidenceFolder, Attempt{Task: task.ID, Round: round}.Name()+".json")
}
