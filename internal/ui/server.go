// Package ui is the web page of localbrowse. Every page is rendered here and works through links and forms; the
// scripts in static keep it up to date and add comforts.
package ui

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/serving"
	"github.com/localbrowse/localbrowse/internal/ui/queue"
)

// Config is what the page's runs start from.
type Config struct {
	Options agent.Options
	// Request gives the first values of the form. Its Out, if set, is a folder that gets a subfolder for each run.
	Request agent.Request
	// Task gives the limits and the browser of tasks.
	Task agent.Task
}

// Server serves the page to those who have its key. It must listen on loopback only.
type Server struct {
	config      Config
	access      *access
	handler     http.Handler
	queue       *queue.Queue
	chores      *chores
	library     *collection
	encoding    *encoding
	parts       *parts
	plans       plans
	history     history
	tasks       tasks
	suggestions *suggestions
	// printing lets one browser print at a time.
	printing sync.Mutex
}

// New checks the configuration, and begins to look for the model and the browser.
func New(config Config) (*Server, error) {
	trial, err := agent.New(config.Options)
	if err != nil {
		return nil, err
	}
	if err := trial.Close(); err != nil {
		return nil, err
	}
	key, err := serving.StoredKey(dirs.Data(keyFile))
	if err != nil {
		return nil, err
	}
	saved, err := library.Open()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, queue: queue.New(), chores: newChores(), library: newCollection(saved, config.Options.Library)}
	s.encoding = &encoding{saved: saved, chores: s.chores}
	if !config.Options.NoRanker {
		s.encoding.load = encoder.Load
	}
	s.parts = newParts(config.Options, s.chores)
	s.suggestions = &suggestions{options: config.Options, chores: s.chores, byFolder: map[string]*suggested{}}
	s.access = &access{key: key, peerUser: peerUser}
	outer := http.NewServeMux()
	outer.Handle("GET /static/", staticFiles()) // They are the same for everyone, and the locked page needs them.
	outer.Handle("/", s.access.require(s.routes(), http.HandlerFunc(showLocked)))
	s.handler = guard(outer)
	return s, nil
}

// uploadRoute reads its own form, which may be large.
const uploadRoute = "POST /files"

func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}":    s.showAsk,
		"POST /{$}":   s.ask,
		"GET /choose": s.showChoices,
		uploadRoute:   s.upload,
		"GET /task":   s.showTask,
		"POST /task":  s.startTask,

		"GET /plans/{plan}":  s.showPlan,
		"POST /plans/{plan}": s.editPlan,

		"GET /jobs/{job}":        s.showJob,
		"POST /jobs/{job}/stop":  s.steer(stop),
		"POST /jobs/{job}/more":  s.steer(s.addMinutes),
		"POST /jobs/{job}/pause": s.steer(setPauses),
		"POST /jobs/{job}/reply": s.steer(reply),

		"GET /runs/{run}":                       s.withRun(s.showRun),
		"GET /runs/{run}/sources":               s.withRun(s.showSources),
		"GET /runs/{run}/inspect":               s.withRun(s.showInspect),
		"GET /runs/{run}/quotes/{quote}":        s.withRun(s.showQuote),
		"GET /runs/{run}/quotes/{quote}/{file}": s.withRun(serveOriginal),
		"GET /runs/{run}/pictures/{file}":       s.withRun(servePicture),
		"GET /runs/{run}/save/{format}":         s.withRun(s.save),
		"GET /runs/{run}/rows/{claim}":          s.withRun(s.showRows),
		"GET /runs/{run}/again":                 s.withRun(s.runAgain),
		"GET /runs/{run}/print":                 s.withRun(showPrintable),
		"POST /runs/{run}/resume":               s.withRun(s.resume),
		"POST /runs/{run}/ask":                  s.withRun(s.followUp),
		"POST /runs/{run}/delete":               s.deleteRun,

		"GET /history":       s.showHistory,
		"GET /library":       s.showLibrary,
		"POST /library":      s.changeLibrary,
		"GET /folders":       s.showFolders,
		"GET /suites":        s.showSuites,
		"GET /suites/report": showAttempt,
		"GET /setup":         s.showSetup,
		"POST /setup":        s.fetchPart,

		"/": func(http.ResponseWriter, *http.Request) error { return missing("There is no page at this address.") },
	} {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			var err error
			if pattern != uploadRoute {
				err = readForm(w, r)
			}
			if err == nil {
				err = handle(w, r)
			}
			if err != nil && !errors.Is(err, context.Canceled) {
				s.showProblem(w, r, err)
			}
		})
	}
	return routes
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

func (s *Server) enqueue(order queue.Order) *queue.Job {
	defer s.suggestions.giveWay()
	return s.queue.Add(order)
}

// Close stops all work. A run that is under way keeps what it found, and can be resumed.
func (s *Server) Close() error {
	s.queue.Close()
	s.chores.close()
	return errors.Join(s.tasks.keep("", nil), s.library.saved.Close())
}
