// Package sources is all that the research loop sees of the web and the user's files.
package sources

import (
	"context"
	"errors"

	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/page"
)

// Config repeats the agent's options about sources.
type Config struct {
	Search, Library, Sites, ExcludeSites, AllowOrigins []string
	Start, Proxy, Browser, Record, Replay              string
	Offline, NoKeep, Headed                            bool
}

// Query is one thing to look for.
type Query struct {
	Text     string   `json:"text"`
	Keywords []string `json:"keywords,omitempty"`
	Site     string   `json:"site,omitempty"`
	Language string   `json:"language,omitempty"`
	Private  bool     `json:"private,omitempty"`
}

// Hit is a page that may answer a query.
type Hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet,omitempty"`
}

// Found is what a query brought.
type Found struct {
	Hits     []Hit        `json:"hits"`
	Attempts []run.Search `json:"attempts"`
}

// Sources searches and reads.
type Sources struct{}

func New(Config) (*Sources, error) { return &Sources{}, nil }
func (s *Sources) Prepare(context.Context, func(run.Event)) (*run.Library, error) {
	return nil, errors.ErrUnsupported
}
func (s *Sources) Search(context.Context, Query) (Found, error) {
	return Found{}, errors.ErrUnsupported
}
func (s *Sources) Read(context.Context, string) (*page.Page, error) {
	return nil, errors.ErrUnsupported
}
func (s *Sources) Allowed(string) bool { return false }
func (s *Sources) Private(string) bool { return false }
func (s *Sources) Close() error        { return nil }

// ErrUnavailable marks a failure to start the browser.
var ErrUnavailable = errors.New("unavailable")
