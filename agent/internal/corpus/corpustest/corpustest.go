// Package corpustest gives unit tests a few pages in place of the web and the user's files.
package corpustest

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

// Pages are Markdown by address. A file: address is one of the user's files.
type Pages map[string]string

// Sources finds the pages that have a keyword of a query, in the order of their addresses.
type Sources struct {
	pages Pages
	mu    sync.Mutex
	// Queries are those that were put.
	Queries []sources.Query
}

// NewStore gives a store for an objective, without a cross-encoder.
func NewStore(objective string, pages Pages) (*corpus.Store, *Sources) {
	s := &Sources{pages: pages}
	return &corpus.Store{Sources: s, Journal: journal.Discard(), Language: language.Detect(objective), UserWords: objective}, s
}

// Search gives a private query no web page.
func (s *Sources) Search(_ context.Context, query sources.Query) (found sources.Found, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Queries = append(s.Queries, query)
	wanted := rank.Terms(strings.Join(query.Keywords, " "))
	for _, address := range slices.Sorted(maps.Keys(s.pages)) {
		isHit := slices.ContainsFunc(rank.Terms(s.pages[address]), func(term string) bool { return slices.Contains(wanted, term) })
		if isHit && (!query.Private || s.Private(address)) {
			found.Hits = append(found.Hits, sources.Hit{URL: address})
		}
	}
	found.Attempts = []run.Search{{Query: query.Text, Outcome: run.SearchAnswered, Results: len(found.Hits)}}
	return found, nil
}

// Read parses a page.
func (s *Sources) Read(ctx context.Context, address string) (*page.Page, error) {
	if s.pages[address] == "" {
		return nil, fs.ErrNotExist
	}
	return page.Parse(ctx, []byte(s.pages[address]), address, "text/markdown")
}

// Allowed admits every address.
func (s *Sources) Allowed(string) bool { return true }

// Private reports whether the address is a file's.
func (s *Sources) Private(address string) bool { return strings.HasPrefix(address, "file:") }

// Confidential reports whether a page is a file, or is on the host "intranet".
func (s *Sources) Confidential(p *page.Page) bool {
	return s.Private(p.URL) || strings.HasPrefix(p.URL, "http://intranet/")
}

// Files lists the user's files.
func (s *Sources) Files(context.Context) (files []sources.File, _ error) {
	for _, address := range slices.Sorted(maps.Keys(s.pages)) {
		if s.Private(address) {
			files = append(files, sources.File{URL: address, Name: path.Base(address)})
		}
	}
	return files, nil
}
