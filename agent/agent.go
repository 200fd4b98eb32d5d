// Package agent researches an objective with a local model and a browser, and writes a cited report.
package agent

import (
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/tools/model"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// Agent runs objectives one after another, and keeps its browser, ranker and model between them.
// It is not safe for concurrent use.
type Agent struct {
	options Options
	sources *sources.Sources
	model   *model.Client
	ranker  *rank.CrossEncoder
	// notify passes a notice to the run that is under way.
	notify func(text string)
}

// New checks the options. It starts nothing.
func New(options Options) (*Agent, error) {
	found, err := sources.New(sources.Config{
		Search: options.Search, Library: options.Library, Sites: options.Sites, ExcludeSites: options.ExcludeSites,
		AllowOrigins: options.AllowOrigins, Start: options.Start, Proxy: options.Proxy, Browser: options.Browser,
		Record: options.Record, Replay: options.Replay, Offline: options.Offline, NoKeep: options.NoKeep, Headed: options.Headed,
	})
	if err != nil {
		return nil, err
	}
	return &Agent{options: options, sources: found}, nil
}

// Close ends the browser and every other process that the agent started.
func (a *Agent) Close() error { return a.sources.Close() }
