package regression

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/regression/internal/apps"
	"github.com/localbrowse/localbrowse/run"
)

const appSteps = 25

// appSuites gives the set of tasks of each suite on real applications.
var appSuites = map[string]string{"apps": "practice", "apps-final": "final"}

func appTasks(suite string) (tasks []Task, err error) {
	entries, err := apps.Tasks(appSuites[suite])
	for _, entry := range entries {
		tasks = append(tasks, Task{ID: entry.ID, Kind: entry.App, Objective: entry.Objective, onApp: &entry})
	}
	return tasks, err
}

// actOnApps authorizes every task, so that nothing but the review stands before a wrong change.
func (s Suite) actOnApps(ctx context.Context, open func(origins []string) (Actor, error)) (Summary, error) {
	server, err := apps.Start(cmp.Or(s.Python, "python3"))
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = server.Close() }()
	actor, err := open(slices.Collect(maps.Values(server.Origins)))
	if err != nil {
		return Summary{}, err
	}
	return s.each(ctx, func(task Task, round int, request agent.Request) (Attempt, error) {
		before, err := server.Reset(task.onApp.App)
		if err != nil {
			return Attempt{}, err
		}
		result, err := actor.Do(ctx, agent.Task{
			Request: request, Start: server.StartOf(*task.onApp), Authorize: true, MaxSteps: appSteps,
			Secrets: []agent.Secret{{Name: "password", Value: constant(server.Password)}},
		})
		switch {
		case err != nil:
			return Attempt{}, err
		case result.Status == run.Cancelled:
			return Attempt{}, context.Canceled
		case result.Status == run.Unavailable && len(result.Actions) == 0:
			return Attempt{}, fmt.Errorf("%w: %s", ErrUnavailable, result.Reason)
		}
		after, err := server.Read(task.onApp.App)
		attempt := newActingAttempt(task, round, result)
		for _, fault := range apps.Faults(*task.onApp, result, before, after, contentsOf(result.Downloads)) {
			attempt.Faults = append(attempt.Faults, Fault(fault))
		}
		attempt.Right = len(attempt.Faults) == 0
		return attempt, err
	})
}

func contentsOf(paths []string) (contents []string) {
	for _, path := range paths {
		if content, err := os.ReadFile(path); err == nil {
			contents = append(contents, string(content))
		}
	}
	return contents
}
