package sources

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/clock"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/tools/search"
)

// Specialists lists the sites that a query may name as its Specialist. There are none when the user named any source.
func (s *Sources) Specialists() (sites []string) {
	for _, engine := range s.engines {
		for _, site := range engine.Sites() {
			if s.isOnOffer(engine) && s.limits.admit(&url.URL{Host: site}) {
				sites = append(sites, site)
			}
		}
	}
	return sites
}

// isOnOffer reports whether an engine is asked only by a query that names one of its sites.
func (s *Sources) isOnOffer(engine *search.Engine) bool {
	return !s.config.namesSources() && len(engine.Sites()) > 0
}

func (s *Sources) askSpecialist(ctx context.Context, q Query) Found {
	if q.Private || q.Site != "" || !slices.Contains(s.Specialists(), q.Specialist) {
		return Found{}
	}
	engine := s.engines[slices.IndexFunc(s.engines, func(e *search.Engine) bool { return slices.Contains(e.Sites(), q.Specialist) })]
	hits, err := askEngine(ctx, engine, q, q.Specialist)
	return outcome(q, engine.Name(), s.withinSites(q, hits), err)
}

// Rereaders gives the value of Config.Search with which ReadAgain reads all that a run with these engines took from an API.
func Rereaders(engines []string) []string {
	return slices.DeleteFunc(slices.Concat(engines, search.Specialists()), func(spec string) bool { return !search.IsSpecialised(spec) })
}

// open loads a result of a specialised engine from its API, since the site's own page may be a bot check, and any other
// address in the browser.
func (s *Sources) open(ctx context.Context, chromium *browser.Browser, address string) (*browser.Page, error) {
	at := slices.IndexFunc(s.engines, func(engine *search.Engine) bool { return engine.Holds(address) })
	if at < 0 {
		return chromium.Open(ctx, address)
	}
	// The engine would repeat a failure that the machine's sleep caused.
	if clock.Read(ctx).Sleeps > 0 {
		_ = s.engines[at].NewRun(ctx) // Read notices a cancelled context.
	}
	body, err := s.engines[at].Read(ctx, address)
	if errors.Is(err, search.ErrBlocked) {
		return nil, fmt.Errorf("%w: %w", ErrBlocked, err)
	} else if err != nil {
		return nil, err
	}
	return &browser.Page{URL: address, ContentType: "text/html; charset=utf-8", Body: body}, nil
}

// engineNotices are what the user has to know of the engines that they named.
func (s *Sources) engineNotices() (notices []string) {
	if slices.ContainsFunc(s.config.Search, search.IsRetired) {
		notices = append(notices, fmt.Sprintf("Going on without one engine, because %v.", search.ErrRetired))
	}
	for _, engine := range s.engines {
		if notice := engine.Notice(); notice != "" && !s.isOnOffer(engine) {
			notices = append(notices, notice)
		}
	}
	return notices
}
