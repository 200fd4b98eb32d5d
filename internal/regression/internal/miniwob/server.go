package miniwob

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/regression/internal/loopback"
)

//go:embed episode.js
var episodeScript []byte

// addition follows each page. The instruction keeps its room, since some tasks go by position.
const addition = `<style>#reward-display, #click-canvas, #sync-task-cover { display: none !important } #query, #query * { visibility: hidden !important }</style>
<script src="/episode.js" data-episode="%d" data-seed="%d"></script>`

const (
	longestStart = 20 * time.Second
	// lastReport is how long a reward may still be on its way when a run has ended.
	lastReport = 300 * time.Millisecond
)

// Server plays episodes.
type Server struct {
	web *loopback.Server
	// reader opens each episode ahead of the agent, to learn its instruction.
	reader *browser.Browser
	gate   *network.Gate

	mu      sync.Mutex
	current *Play
}

// Play is an episode under way.
type Play struct {
	Brief
	// URL is the page to start at.
	URL string

	Episode
	number       int
	page         []byte
	began, ended chan struct{}
	reward       float64
	// differs is set when the page, loaded again, gave another instruction.
	differs bool
}

// Start serves on a free port. The browser is the program at path, or the default one.
func Start(path string) (*Server, error) {
	web, err := loopback.Listen()
	if err != nil {
		return nil, err
	}
	gate, err := network.Start(network.Config{Offline: true, Allow: []string{web.Origin()}})
	if err != nil {
		return nil, errors.Join(err, web.Close())
	}
	s := &Server{web: web, gate: gate, reader: browser.New(browser.Config{Gate: gate, Path: path, Tabs: 1}), current: &Play{}}
	web.Serve(http.HandlerFunc(s.serve))
	return s, nil
}

// Origin is that of all pages.
func (s *Server) Origin() string { return s.web.Origin() }

// Close stops the server and its browser.
func (s *Server) Close() error { return errors.Join(s.reader.Close(), s.gate.Close(), s.web.Close()) }

// Begin makes the episode the current one, and learns its instruction.
func (s *Server) Begin(ctx context.Context, episode Episode) (*Play, error) {
	page, err := episode.Page()
	if err != nil {
		return nil, err
	}
	play := &Play{URL: s.Origin() + episode.path(), Episode: episode, page: page, began: make(chan struct{}), ended: make(chan struct{})}
	s.mu.Lock()
	play.number, s.current = s.current.number+1, play
	s.mu.Unlock()
	if _, err := s.reader.OpenRaw(ctx, play.URL); err != nil {
		return nil, err
	}
	select {
	case <-play.began:
		return play, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(longestStart):
		return nil, errors.New("its page starts no episode")
	}
}

// Reward gives the episode's first raw reward, which is 0 if it has not ended.
func (s *Server) Reward(play *Play) (reward float64, ended bool, err error) {
	select {
	case <-play.ended:
	case <-time.After(lastReport):
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if play.differs {
		return 0, false, errors.New("its page gives different instructions for the same seed, so it cannot be scored")
	}
	return play.reward, isClosed(play.ended), nil
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	play := s.current
	s.mu.Unlock()
	switch r.URL.Path {
	case "/began", "/ended":
		s.note(play, r)
		w.WriteHeader(http.StatusNoContent)
	case "/episode.js":
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(episodeScript)
	case play.path():
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = fmt.Fprintf(w, "%s"+addition, play.page, play.number, play.Seed)
	default:
		if play.Folder == "" {
			http.NotFound(w, r)
			return
		}
		http.FileServer(http.Dir(play.Folder)).ServeHTTP(w, r)
	}
}

// note takes a report from the page. That of an earlier episode's page counts for nothing.
func (s *Server) note(play *Play, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	brief := briefOf(r.FormValue("utterance"), r.FormValue("password") == "true")
	switch {
	case play.number == 0 || r.FormValue("episode") != strconv.Itoa(play.number) || isClosed(play.ended):
	case r.URL.Path == "/ended":
		if reward, err := strconv.ParseFloat(r.FormValue("reward"), 64); err == nil && reward >= -1 && reward <= 1 {
			play.reward = reward
		}
		close(play.ended)
	case isClosed(play.began):
		play.differs = play.differs || brief != play.Brief
	default:
		play.Brief = brief
		close(play.began)
	}
}

func isClosed(signal chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
