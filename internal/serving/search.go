package serving

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
)

const (
	defaultHits, mostHits = 10, 50
	longestQuery          = 4000
	// mostEncoded is how many passages get vectors for a query whose words match little.
	mostEncoded = 768
)

// Search looks in the files that this server's runs may read, after bringing their index up to date. When ctx ends first,
// the indexing goes on, so that a later call finds it done.
func (h *Host) Search(ctx context.Context, call Search, progress func(done, total int64)) (hits []library.Hit, indexed library.Report, err error) {
	roots := h.most.Options.Library
	switch {
	case strings.TrimSpace(call.Query) == "" || utf8.RuneCountInString(call.Query) > longestQuery:
		return nil, indexed, fmt.Errorf("query: give some words to look for, in at most %d characters", longestQuery)
	case call.Limit < 0 || call.Limit > mostHits:
		return nil, indexed, fmt.Errorf("limit must be from 1 to %d, not %d", mostHits, call.Limit)
	case len(roots) == 0 && !h.most.Options.Offline:
		return nil, indexed, errors.New("this server has no library. The user can start it with --library PATH, or with --offline for the saved library")
	}
	within, err := h.most.library(call.Library)
	if err != nil {
		return nil, indexed, err
	}
	var found struct {
		hits    []library.Hit
		indexed library.Report
		err     error
	}
	done := make(chan struct{})
	if err := h.inBackground(func(ctx context.Context) {
		defer close(done)
		found.hits, found.indexed, found.err = h.indexAndSearch(ctx, call, within, progress)
	}); err != nil {
		return nil, indexed, err
	}
	select {
	case <-done:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, indexed, err
	}
	return found.hits, found.indexed, found.err
}

// inBackground starts work that Close cancels and waits for.
func (h *Host) inBackground(work func(context.Context)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lifetime.Err() != nil {
		return errShuttingDown
	}
	h.working.Go(func() { work(h.lifetime) })
	return nil
}

func (h *Host) indexAndSearch(ctx context.Context, call Search, within []string, progress func(done, total int64)) (hits []library.Hit, indexed library.Report, err error) {
	if err := h.indexing.Acquire(ctx, 1); err != nil {
		return nil, indexed, err
	}
	defer h.indexing.Release(1)
	saved, err := library.Open()
	if err != nil {
		return nil, indexed, err
	}
	if roots := h.most.Options.Library; len(roots) == 0 {
		indexed, err = saved.Update(ctx, progress)
	} else {
		indexed, err = saved.Add(ctx, roots, progress)
	}
	var found library.Found
	if err == nil {
		query := library.Query{Text: call.Query, Within: within, Limit: cmp.Or(call.Limit, defaultHits), EncodeIfWeak: mostEncoded}
		if !h.most.Options.NoRanker {
			query.Encoder, _ = encoder.Load() // Without it, words alone search.
		}
		found, err = saved.Find(ctx, query)
	}
	return found.Hits, indexed, errors.Join(err, saved.Close())
}
