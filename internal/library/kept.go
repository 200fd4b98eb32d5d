package library

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

// maxKeptBytes limits the kept pages together with their index entries.
const maxKeptBytes = 200 << 20

// ErrNotKept means that a page was never kept, or has been dropped.
var ErrNotKept = errors.New("the page is not among those kept from earlier runs")

// Keep saves a web page for offline runs, in place of an earlier copy. Past 200 MB in all, the pages that
// were read longest ago are dropped. The caller must not keep a page that is on a private
// address, or was read while signed in.
func (l *Library) Keep(ctx context.Context, p *page.Page) error {
	payload, err := json.Marshal(p)
	if err != nil {
		return fmt.Errorf("keep %s: %w", p.URL, err)
	}
	entry := new(index.Analyser).Analyse(index.Document{
		Key: weburl.WithoutFragment(p.URL), Stamp: time.Now().Format(time.RFC3339), Title: p.Title, Text: p.Text(), Payload: payload,
	})
	if int64(entry.Size()) > l.keptLimit {
		return fmt.Errorf("keep %s: it is larger than the limit for all kept pages", p.URL)
	}
	if err = l.kept.Put(ctx, []index.Entry{entry}); err == nil {
		err = l.kept.Trim(ctx, l.keptLimit)
	}
	if err != nil {
		return fmt.Errorf("keep %s: %w", p.URL, err)
	}
	return nil
}

// SearchKept is Search over the kept pages.
func (l *Library) SearchKept(ctx context.Context, query string, limit int) ([]Hit, error) {
	found, err := l.FindKept(ctx, Query{Text: query, Limit: limit})
	return found.Hits, err
}

// Kept gives a kept page and when it was read, or ErrNotKept.
func (l *Library) Kept(ctx context.Context, url string) (*page.Page, time.Time, error) {
	payload, stamp, err := l.kept.Payload(ctx, weburl.WithoutFragment(url))
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotKept
	}
	var kept page.Page
	var read time.Time
	if err == nil {
		read, err = time.Parse(time.RFC3339, stamp)
	}
	if err == nil {
		err = json.Unmarshal(payload, &kept)
	}
	if err != nil {
		return nil, time.Time{}, fmt.Errorf("open %s: %w", url, err)
	}
	return &kept, read, nil
}

// Forget erases the kept pages: no text or address of theirs stays in the library's files.
func (l *Library) Forget(ctx context.Context) error {
	if err := l.kept.Erase(ctx); err != nil {
		return fmt.Errorf("erase the kept pages: %w", err)
	}
	return nil
}
