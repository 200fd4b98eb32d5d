// Package agent researches an objective with a local model and a browser, and writes a cited report.
package agent

import (
	"errors"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Agent keeps its browser, ranker and model from one run to the next. It is safe for concurrent use: runs load their
// pages side by side, and the model calls of all the agents of a process take turns on a server.
type Agent struct {
	options Options
	sources *sources.Sources

	// loading guards the model and the encoders, which the first run to need them fetches.
	loading *semaphore.Weighted
	model   *model.Client
	ranker  *rank.CrossEncoder
	encoder *library.Encoder

	taskSlot taskSlot
}

// New checks the options. It starts nothing.
func New(options Options) (*Agent, error) {
	if options.Parallel < 0 || options.Parallel > model.MostSlots {
		return nil, fmt.Errorf("--parallel must be from 1 to %d, not %d: give the number of slots that the model server has", model.MostSlots, options.Parallel)
	}
	found, err := sources.New(sources.Config{
		Search: options.Search, Library: options.Library, Sites: options.Sites, ExcludeSites: options.ExcludeSites,
		AllowOrigins: options.AllowOrigins, Start: options.Start, Proxy: options.Proxy, Browser: options.Browser,
		Record: options.Record, Replay: options.Replay, Offline: options.Offline, NoKeep: options.NoKeep, Headed: options.Headed,
		GuardStart: options.GuardStart, OwnSearch: options.OwnSearch,
	})
	if err != nil {
		return nil, err
	}
	return &Agent{options: options, sources: found, loading: semaphore.NewWeighted(1), taskSlot: taskSlot{turn: semaphore.NewWeighted(1)}}, nil
}

// Close ends the browser and every other process that the agent started.
func (a *Agent) Close() error { return errors.Join(a.taskSlot.close(), a.sources.Close()) }
