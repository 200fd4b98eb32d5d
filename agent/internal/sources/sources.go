// Package sources is all that the research loop sees of the web and the user's files.
package sources

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Sources searches and reads. All but Prepare and Close are safe for concurrent use.
type Sources struct {
	config  Config
	limits  siteLimits
	engines []*search.Engine
	// unused names the engines that the user gave and that cannot be asked offline.
	unused []string
	// out reaches every origin that the user named, and public only those of --allow-origin.
	out, public *wayOut
	shelf       *shelf
	replay      *replay

	mu sync.Mutex
	// failure is the first thing that could not be kept or recorded. It stops no run, and Close reports it.
	failure error
}

// New checks the configuration. It leaves nothing running, and writes nothing.
func New(config Config) (*Sources, error) {
	if config.Record != "" && config.isOffline() {
		return nil, errors.New("--record saves what the web answers, so it cannot go with --replay or --offline")
	}
	s := &Sources{
		config: config,
		out:    &wayOut{settings: browser.Config{Path: config.Browser, Headed: config.Headed}},
		shelf:  &shelf{takesSaved: config.Offline && config.Replay == ""},
	}
	var err error
	if s.limits, err = config.siteLimits(); err != nil {
		return nil, err
	}
	if s.engines, s.unused, err = config.engines(search.Access{Do: s.out.do, Open: s.openResults}); err != nil {
		return nil, err
	}
	if s.out.rules, err = config.gate(s.engines); err != nil {
		return nil, err
	}
	s.public = &wayOut{settings: s.out.settings, rules: s.out.rules}
	s.public.rules.Allow = config.AllowOrigins
	if s.shelf.named, err = config.libraryPaths(); err != nil {
		return nil, err
	}
	if config.Replay != "" {
		if s.replay, err = openReplay(config.Replay); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Prepare begins a run: it brings the library's index up to date, serves its archives, and starts the browser
// in the background if web pages will be read. It calls emit only before it returns, one event at a time.
// The result is nil for a run without a library.
func (s *Sources) Prepare(ctx context.Context, emit func(run.Event)) (*run.Library, error) {
	if emit == nil {
		emit = func(run.Event) {}
	}
	if s.config.Record != "" {
		if err := startRecording(s.config.Record); err != nil {
			return nil, err
		}
	}
	for _, notice := range s.engineNotices() {
		emit(run.Notice{Text: notice})
	}
	for _, name := range s.unused {
		emit(run.Notice{Text: fmt.Sprintf("Offline, so %s is not searched.", name)})
	}
	for _, engine := range s.engines {
		if err := engine.NewRun(ctx); err != nil {
			return nil, err
		}
	}
	s.warm(ctx)
	summary, err := s.shelf.prepare(ctx, emit)
	if err == nil && summary == nil && s.searchesKept() && len(s.engines) == 0 {
		emit(run.Notice{Text: "The saved library is empty, so only pages kept from earlier runs are searched. Add to it with: localbrowse library add FOLDER"})
	}
	return summary, err
}

// warm starts each browser that pages will be read with.
func (s *Sources) warm(ctx context.Context) {
	ways := map[*wayOut]bool{}
	for _, engine := range s.engines {
		if servesPages(engine) {
			ways[s.wayTo(engine.Address())] = true
		} else {
			ways[s.public] = true
		}
	}
	if s.config.Start != "" && !s.config.isOffline() {
		ways[s.wayTo(s.config.Start)] = true
	}
	for way := range ways {
		way.warm(ctx)
	}
}

func (s *Sources) openResults(ctx context.Context, address string) (search.Reply, error) {
	return s.wayTo(address).openResults(ctx, address)
}

func (s *Sources) searchesKept() bool {
	return s.config.Offline && s.replay == nil && len(s.config.Library) == 0
}

// isNamedHere reports whether an address is on a server of this machine that the user named.
func (s *Sources) isNamedHere(text string) bool {
	address, isWeb := webAddress(text)
	return isWeb && isLoopback(address) && hasOrigin(s.out.rules.Allow, text)
}

func (s *Sources) noteFailure(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.failure == nil {
		s.failure = err
	}
}

// Close ends the browser, the gate and any kiwix-serve. It may be called again.
func (s *Sources) Close() error {
	s.mu.Lock()
	failure := s.failure
	s.failure = nil
	s.mu.Unlock()
	return errors.Join(failure, s.out.close(), s.public.close(), s.shelf.close())
}
