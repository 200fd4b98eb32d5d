package corpus

import (
	"errors"
	"io"
	"net"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Reach is how the sources met the searches and reads of an item, or of a whole run.
type Reach struct {
	Searches []run.Search
	Pages    []run.Source
	// Orders counts the pages that had text which speaks to a model.
	Orders int
	// BrowserErr is set when no page could be read because there is no browser.
	BrowserErr error

	blocked []string
	// wasServed is set once there has been a page to read, or an engine truly had nothing.
	wasServed bool
	// refused holds the attempts of the last search that no source answered.
	refused []run.Search
	// lost is the last failure to reach a page at all.
	lost error
}

func (r *Reach) noteSearch(attempts []run.Search, err error) {
	r.noteFailure(err)
	r.Searches = append(r.Searches, attempts...)
	switch {
	case firstWith(attempts, run.SearchNoResults) != nil:
		r.wasServed = true
	case firstWith(attempts, run.SearchAnswered) == nil:
		r.refused = attempts
	}
}

func (r *Reach) skip(address string, err error) {
	r.noteFailure(err)
	if errors.Is(err, browser.ErrBlocked) {
		r.blocked = append(r.blocked, address)
	}
	_, isNetwork := errors.AsType[*net.OpError](err)
	if (isNetwork || errors.Is(err, io.EOF)) && !errors.Is(err, network.ErrPrivate) && !errors.Is(err, network.ErrOffline) {
		r.lost = err
	}
	r.Pages = append(r.Pages, run.Source{URL: address, Skipped: err.Error()})
}

func (r *Reach) noteFailure(err error) {
	if errors.Is(err, sources.ErrUnavailable) && !r.hasRead() {
		r.BrowserErr = err
	}
}

func (r *Reach) hasRead() bool {
	return slices.ContainsFunc(r.Pages, func(source run.Source) bool { return source.Skipped == "" })
}

// WhySkipped gives the reason why a page could not be read.
func (r *Reach) WhySkipped(address string) string {
	if at := r.placeOf(address); at >= 0 {
		return r.Pages[at].Skipped
	}
	return ""
}

func (r *Reach) placeOf(address string) int {
	return slices.IndexFunc(r.Pages, func(source run.Source) bool { return source.URL == address })
}

// Join adds another's searches and pages, each once.
func (r *Reach) Join(other Reach) {
	if r.BrowserErr == nil && !r.hasRead() {
		r.BrowserErr = other.BrowserErr
	}
	for _, search := range other.Searches {
		if !slices.Contains(r.Searches, search) {
			r.Searches = append(r.Searches, search)
		}
	}
	for _, source := range other.Pages {
		if r.placeOf(source.URL) < 0 {
			r.Pages = append(r.Pages, source)
		}
	}
	r.blocked, r.Orders = append(r.blocked, other.blocked...), max(r.Orders, other.Orders)
}

// Failure gives a status and its reason when every source failed, and else "".
func (r *Reach) Failure() (run.Status, string) {
	isOpen := func(source run.Source) bool { return !slices.Contains(r.blocked, source.URL) }
	switch {
	case r.hasRead():
	case len(r.Pages) > 0 && !slices.ContainsFunc(r.Pages, isOpen):
		return run.Blocked, "Every page refused to be read. Try again later, or other sources with --search or --library."
	case len(r.Pages) > 0:
		return unreachable(r.Pages[0].Skipped)
	case firstWith(r.Searches, run.SearchNoResults) == nil && firstWith(r.Searches, run.SearchAnswered) == nil:
		return enginesFailure(r.Searches)
	}
	return "", ""
}

// Refusal gives a status and its reason when no engine or no page served the item, and else "".
func (r *Reach) Refusal() (run.Status, string) {
	if r.wasServed {
		return "", ""
	} else if r.lost != nil {
		return unreachable(r.lost.Error())
	}
	return enginesFailure(r.refused)
}

func unreachable(cause string) (run.Status, string) {
	return run.Unavailable, "No page could be read: " + cause + ". Check the network and --proxy, or use --offline."
}

func enginesFailure(searches []run.Search) (run.Status, string) {
	if firstWith(searches, run.SearchBlocked) != nil {
		return run.Blocked, "Every search engine refused the queries. Try again later, or " + search.Alternatives + "."
	}
	if failed := firstWith(searches, run.SearchFailed); failed != nil {
		return run.Unavailable, "No search engine could be reached: " + failed.Detail +
			". Check the network, --search and --proxy, or use --offline."
	}
	return "", ""
}

func firstWith(searches []run.Search, outcome run.Outcome) *run.Search {
	if at := slices.IndexFunc(searches, func(search run.Search) bool { return search.Outcome == outcome }); at >= 0 {
		return &searches[at]
	}
	return nil
}
