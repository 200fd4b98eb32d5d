// Package corpus searches, fetches and ranks. It never calls the model.
//
// Nothing in it returns an error: a source that fails leaves fewer pages, and Reach says what that amounts to.
package corpus

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/memo"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
)

// Sources is the web and the user's files. It must be safe for concurrent use.
type Sources interface {
	Search(context.Context, sources.Query) (sources.Found, error)
	Read(ctx context.Context, url string) (*page.Page, error)
	Allowed(url string) bool
	Private(url string) bool
	Confidential(*page.Page) bool
	Files(context.Context) ([]sources.File, error)
}

// Ranker scores passages against a question, from about -11 to 11.
type Ranker interface {
	Score(ctx context.Context, question string, passages []string) ([]float64, error)
}

// Store is what all the items of a run share: each search and page is paid for once. It is safe for concurrent use.
type Store struct {
	Sources Sources
	// Ranker and Encoder may be nil.
	Ranker   Ranker
	Encoder  *library.Encoder
	Journal  *journal.Journal
	Language *language.Language
	// UserWords is all that the user has asked. Start is a page to read first.
	UserWords, Start string
	// PrivateWords were taken from confidential documents before the run began.
	PrivateWords string
	// LibraryInQueries lets text from confidential documents go into web queries.
	LibraryInQueries bool

	// Specialists are the specialised sites on offer. Specialist is the one that is asked too, and is set before any
	// item is researched.
	Specialists []string
	Specialist  string

	found   memo.Memo[sources.Found]
	pages   memo.Memo[*page.Page]
	vectors vectorCache
}

func (s *Store) search(ctx context.Context, query sources.Query) (sources.Found, error) {
	query.Specialist = s.Specialist
	return s.found.Do(ctx, fmt.Sprintf("%#v", query), func() (sources.Found, error) {
		return s.Journal.Search(query, func() (sources.Found, error) { return s.Sources.Search(ctx, query) })
	})
}

func (s *Store) read(ctx context.Context, address string) (*page.Page, error) {
	return s.pages.Do(ctx, address, func() (*page.Page, error) {
		return s.Journal.Read(address, func() (*page.Page, error) { return s.Sources.Read(ctx, address) })
	})
}
