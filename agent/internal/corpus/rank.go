package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// shortlist is how many windows BM25 passes on to the cross-encoder.
	shortlist = 30
	// openings is for how many documents the first window is passed on too, since that is where a page says what it is about.
	openings = 8
)

// HasCrossEncoder reports whether scores are the cross-encoder's, which knows only English. Else they are BM25's.
func (s *Store) HasCrossEncoder() bool { return s.Ranker != nil && s.Language.IsEnglish() }

// Rank gives the documents' best windows for a question, the best first.
func (c *Corpus) Rank(ctx context.Context, question string, docs []*evidence.Document) []evidence.Window {
	return c.Order(ctx, question, WindowsOf(docs))
}

// WindowsOf gives every window of the documents.
func WindowsOf(docs []*evidence.Document) (windows []evidence.Window) {
	for _, doc := range docs {
		windows = append(windows, doc.Windows()...)
	}
	return windows
}

// Order gives the best of the windows for a question, the best first. Of windows with the same text it keeps one.
func (c *Corpus) Order(ctx context.Context, question string, windows []evidence.Window) []evidence.Window {
	var listed []evidence.Window
	seen := map[string]bool{}
	add := func(window evidence.Window) {
		if body := window.Body(); !seen[body] {
			listed, seen[body] = append(listed, window), true
		}
	}
	for _, window := range c.byWords(question, windows) {
		if len(listed) == shortlist {
			break
		}
		add(window)
	}
	if !c.HasCrossEncoder() {
		return listed
	}
	for _, window := range windows {
		if window.Quote[0].Index == 0 && len(listed) < shortlist+openings {
			add(window)
		}
	}
	c.rescore(ctx, question, listed)
	sortByScore(listed)
	return listed
}

// byWords gives a copy of the windows in BM25's order.
func (c *Corpus) byWords(query string, windows []evidence.Window) []evidence.Window {
	windows = slices.Clone(windows)
	texts := make([]string, len(windows))
	for i, window := range windows {
		texts[i] = window.Shown()
	}
	for i, score := range rank.NewIndex(texts).Scores(cmp.Or(strings.Join(c.Language.Keywords(query), " "), query)) {
		windows[i].Score = score
	}
	sortByScore(windows)
	return windows
}

func sortByScore(windows []evidence.Window) {
	slices.SortStableFunc(windows, func(a, b evidence.Window) int { return cmp.Compare(b.Score, a.Score) })
}

// rescore leaves the scores as they are when the run is stopped meanwhile.
func (c *Corpus) rescore(ctx context.Context, question string, windows []evidence.Window) {
	texts := make([]string, len(windows))
	var fresh []string
	for i, window := range windows {
		texts[i] = window.Label() + ". " + window.Text()
		if _, isKnown := c.scores[[2]string{question, texts[i]}]; !isKnown {
			fresh = append(fresh, texts[i])
		}
	}
	scores, err := c.Ranker.Score(ctx, question, fresh)
	if err != nil {
		return
	}
	for i, score := range scores {
		c.scores[[2]string{question, fresh[i]}] = score
	}
	for i := range windows {
		windows[i].Score = c.scores[[2]string{question, texts[i]}]
	}
}
