package sources

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/sources/recording"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// titleWeight is how many times a recorded page's title counts in a search.
const titleWeight = 6

// searchKey names a query in a recording.
func searchKey(q Query) string {
	return "localbrowse:search?" + url.Values{"q": {q.Text}, "site": {q.Site}, "language": {q.Language}}.Encode()
}

// recordSearch never replaces hits with a later failure to get them.
func (s *Sources) recordSearch(q Query, found Found) error {
	folder := recording.Folder(s.config.Record)
	if _, err := folder.Search(searchKey(q)); err == nil && len(found.Hits) == 0 {
		return nil
	}
	answer, err := json.Marshal(found)
	if err == nil {
		err = folder.SaveSearch(searchKey(q), answer)
	}
	if err != nil {
		return fmt.Errorf("record a search in %s: %w", folder, err)
	}
	return nil
}

func (s *Sources) recordPage(asked string, loaded *browser.Page, parsed *page.Page) error {
	document := recording.Document{URL: parsed.URL, ContentType: loaded.ContentType, Body: loaded.Body}
	if err := recording.Folder(s.config.Record).SavePage(asked, document, parsed.Title, parsed.Text()); err != nil {
		return fmt.Errorf("record a page in %s: %w", s.config.Record, err)
	}
	return nil
}

func startRecording(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("--record: %w; name a folder that you can write", err)
	}
	return nil
}

// replay is a recording that stands in for the web.
type replay struct {
	folder recording.Folder
	// pages is built for the first query that was not recorded.
	pages func() ([]Hit, *rank.Index)
}

func openReplay(path string) (*replay, error) {
	folder := recording.Folder(path)
	if err := folder.Check(); err != nil {
		return nil, fmt.Errorf("--replay %s: %w; name a folder that --record filled", path, err)
	}
	return &replay{folder, sync.OnceValues(func() ([]Hit, *rank.Index) {
		var hits []Hit
		var texts []string
		for text := range folder.Texts() {
			hits = append(hits, Hit{URL: text.URL, Title: text.Title})
			texts = append(texts, strings.Repeat(text.Title+"\n", titleWeight)+text.Body)
		}
		return hits, rank.NewIndex(texts)
	})}, nil
}

// searchReplay repeats a recorded search, and answers any other from the recorded pages.
func (s *Sources) searchReplay(q Query) Found {
	if q.Private {
		return Found{}
	}
	var found Found
	answer, err := s.replay.folder.Search(searchKey(q))
	if errors.Is(err, recording.ErrNotRecorded) {
		return outcome(q, "recorded pages", s.withinSites(q, s.replay.search(q.Text)), nil)
	}
	if err == nil {
		err = json.Unmarshal(answer, &found)
	}
	if err != nil {
		return outcome(q, "recording", nil, err)
	}
	found.Hits = slices.DeleteFunc(found.Hits, func(hit Hit) bool { return !s.admits(hit.URL) })
	return found
}

func (r *replay) search(text string) (hits []Hit) {
	pages, index := r.pages()
	scores := index.Scores(text)
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order {
		hits = append(hits, pages[i])
	}
	return hits
}

// read parses the recorded bytes again, so that a replay shows what this version makes of them.
func (r *replay) read(ctx context.Context, address string) (*page.Page, error) {
	document, err := r.folder.Page(address)
	if err != nil {
		return nil, err
	}
	return page.Parse(ctx, document.Body, document.URL, document.ContentType)
}
