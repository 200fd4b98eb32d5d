package sources

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/clock"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Query is one thing to look for.
type Query struct {
	Text string `json:"text"`
	// Keywords are the query's words, most telling first, for engines that need every word to match.
	Keywords []string `json:"keywords,omitempty"`
	// Site limits the hits to the web pages of one site.
	Site     string `json:"site,omitempty"`
	Language string `json:"language,omitempty"`
	// Private marks a query with text from the user's files. It never leaves the machine.
	Private bool `json:"private,omitempty"`
	// Specialist is one of the sites of Sources.Specialists, which is then asked too.
	Specialist string `json:"specialist,omitempty"`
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
	// Passages are those of the user's files and kept pages that are nearest to the query in meaning.
	Passages []library.Passage `json:"passages,omitempty"`
}

// candidates is how many hits an index of ours is asked for when some of them will be filtered out.
const candidates = 200

// Search asks every source at once, and takes their hits in turn, so the order never depends on which was
// quickest. A source that fails or is blocked says so in Attempts; the error is for a cancelled context.
func (r *Run) Search(ctx context.Context, q Query) (Found, error) {
	q.Text = cmp.Or(strings.TrimSpace(q.Text), strings.Join(q.Keywords, " "))
	var asks []func() Found
	if q.Site == "" {
		asks = r.librarySearches(ctx, q)
	}
	if r.searchesKept() && r.only == nil {
		asks = append(asks, func() Found { return r.searchKept(ctx, q) })
	}
	asks = append(asks, func() Found { return r.searchWeb(ctx, q) })
	found := together(asks)
	return found, ctx.Err()
}

func (s *Sources) searchWeb(ctx context.Context, q Query) Found {
	if s.replay != nil {
		return s.searchReplay(q)
	}
	found := together([]func() Found{
		func() Found { return s.askEngines(ctx, q) },
		func() Found { return s.askSpecialist(ctx, q) },
	})
	if s.config.Record != "" && len(found.Attempts) > 0 && !q.Private && ctx.Err() == nil {
		s.noteFailure(s.recordSearch(q, found))
	}
	return found
}

// askEngines asks every engine that the user named. The default engines stand in for each other, to spare them.
func (s *Sources) askEngines(ctx context.Context, q Query) Found {
	var asks []func() Found
	for _, engine := range s.engines {
		if !s.isOnOffer(engine) && (!q.Private || staysHere(engine)) {
			asks = append(asks, func() Found { return s.askForSites(ctx, engine, q) })
		}
	}
	if s.config.namesEngines() {
		return together(asks)
	}
	var found Found
	for _, ask := range asks {
		next := ask()
		if found = (Found{Hits: next.Hits, Attempts: append(found.Attempts, next.Attempts...)}); len(found.Hits) > 0 {
			break
		}
	}
	if len(found.Attempts) > 0 && found.Attempts[0].Outcome == run.SearchBlocked {
		found.Attempts[0].Detail += "; " + search.Alternatives
	}
	return found
}

// staysHere reports whether an engine answers without passing the query to another machine.
func staysHere(engine *search.Engine) bool {
	address, named := webAddress(engine.Address())
	return named && engine.Name() == "kiwix" && isLoopback(address)
}

// askForSites puts the query once for each of the user's sites, because engines take one at a time.
func (s *Sources) askForSites(ctx context.Context, engine *search.Engine, q Query) Found {
	sites := s.limits.only
	if named, err := parseSite(q.Site); err == nil {
		sites = []site{named}
	} else if len(sites) == 0 {
		sites = []site{{}}
	}
	var each []Found
	for _, site := range sites {
		hits, err := askEngine(ctx, engine, q, site.String())
		found := outcome(q, engine.Name(), s.withinSites(q, hits), err)
		if site.host != "" {
			found.Attempts[0].Query += " site:" + site.String()
		}
		each = append(each, found)
	}
	return merge(each)
}

func askEngine(ctx context.Context, engine *search.Engine, q Query, site string) ([]Hit, error) {
	isRepeat := false
	results, err := clock.Again(ctx, func() ([]search.Result, error) {
		if isRepeat {
			_ = engine.NewRun(ctx) // It would give the failure that it remembers. Search notices a cancelled context.
		}
		isRepeat = true
		return engine.Search(ctx, search.Query{Text: q.Text, Keywords: q.Keywords, Site: site, Language: q.Language})
	})
	return asHits(results), err
}

// librarySearches gives a search for the files and one for each server of archives.
func (r *Run) librarySearches(ctx context.Context, q Query) (asks []func() Found) {
	if saved, roots, hasFiles := r.shelf.indexed(); hasFiles {
		asks = append(asks, func() Found {
			found, err := r.find(ctx, saved.Find, library.Query{Text: q.Text, Within: roots, Limit: search.MaxResults})
			result := outcome(q, "library", asHits(found.Hits), err)
			result.Passages = found.Passages
			return result
		})
	}
	for _, server := range r.shelf.archives.searched() {
		if r.only == nil {
			asks = append(asks, func() Found { return server.search(ctx, q) })
		}
	}
	return asks
}

func (r *Run) searchKept(ctx context.Context, q Query) Found {
	limit := search.MaxResults
	if q.Site != "" || len(r.limits.only)+len(r.limits.never) > 0 {
		limit = candidates
	}
	var found library.Found
	saved, err := r.shelf.library()
	if err == nil {
		found, err = r.find(ctx, saved.FindKept, library.Query{Text: q.Text, Limit: limit})
	}
	result := outcome(q, "kept pages", r.withinSites(q, asHits(found.Hits)), err)
	result.Passages = slices.DeleteFunc(found.Passages, func(p library.Passage) bool {
		return !slices.ContainsFunc(result.Hits, func(hit Hit) bool { return hit.URL == p.URL })
	})
	return result
}

// withinSites keeps the best web pages that both the user's sites and the query's admit.
func (s *Sources) withinSites(q Query, hits []Hit) []Hit {
	named, err := parseSite(q.Site)
	hits = slices.DeleteFunc(hits, func(hit Hit) bool {
		address, isWeb := webAddress(hit.URL)
		return !isWeb || !s.limits.admit(address) || err == nil && !named.holds(address)
	})
	return hits[:min(len(hits), search.MaxResults)]
}

func asHits[T search.Result | library.Hit](results []T) []Hit {
	hits := make([]Hit, len(results))
	for i, result := range results {
		hits[i] = Hit(result)
	}
	return hits
}

// outcome describes how one source met a query.
func outcome(q Query, source string, hits []Hit, err error) Found {
	attempt := run.Search{Query: q.Text, Engine: source, Outcome: run.SearchAnswered, Results: len(hits)}
	switch {
	case errors.Is(err, search.ErrBlocked):
		attempt.Outcome, attempt.Detail = run.SearchBlocked, err.Error()
	case err != nil:
		attempt.Outcome, attempt.Detail = run.SearchFailed, err.Error()
	case len(hits) == 0:
		attempt.Outcome = run.SearchNoResults
	}
	return Found{Hits: hits, Attempts: []run.Search{attempt}}
}

func together(asks []func() Found) Found {
	each := make([]Found, len(asks))
	var asking sync.WaitGroup
	for i, ask := range asks {
		asking.Go(func() { each[i] = ask() })
	}
	asking.Wait()
	return merge(each)
}

// merge takes the first hit of each list, then the second of each, and so on. An address comes once.
func merge(each []Found) (all Found) {
	longest := 0
	for _, found := range each {
		all.Attempts = append(all.Attempts, found.Attempts...)
		all.Passages = append(all.Passages, found.Passages...)
		longest = max(longest, len(found.Hits))
	}
	seen := map[string]bool{}
	for place := range longest {
		for _, found := range each {
			if place < len(found.Hits) && !seen[found.Hits[place].URL] {
				seen[found.Hits[place].URL] = true
				all.Hits = append(all.Hits, found.Hits[place])
			}
		}
	}
	return all
}
