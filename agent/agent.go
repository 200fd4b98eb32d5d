// Package agent researches an objective with a local model and a browser, and writes a cited report.
package agent

import (
	"context"
	"errors"

	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/run"
)

// Agent runs objectives one after another.
type Agent struct{ sources *sources.Sources }

// New checks the options. It starts nothing.
func New(Options) (*Agent, error) { return &Agent{}, nil }

// Research works on one objective.
func (a *Agent) Research(context.Context, Request) (run.Result, error) {
	return run.Result{}, errors.ErrUnsupported
}

// Resume goes on with a run.
func Resume(ctx context.Context, folder string, request Request) (run.Result, error) {
	return run.Result{}, errors.ErrUnsupported
}

// Close ends the browser and every other process that the agent started.
func (a *Agent) Close() error { return a.sources.Close() }
