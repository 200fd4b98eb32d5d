package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/stem"
)

const (
	// shortlist is how many windows words and meaning pass on to the cross-encoder.
	shortlist = 30
	// openings is for how many documents the first window is passed on too, since that is where a page says what it is about.
	openings = 8
	// leaders is how many of the shortlist's best windows must be in English for the cross-encoder to order it.
	leaders = 3
)

// HasCrossEncoder reports whether the latest ranking's scores are the cross-encoder's, which knows only English.
// Else they are those of words and meaning, and positive for a window that either found.
func (c *Corpus) HasCrossEncoder() bool {
	return c.Ranker != nil && c.Language.IsEnglish() && !c.isForeign
}

// IsRelated reports whether its score in the latest ranking shows a window to be on the question's subject.
func (c *Corpus) IsRelated(window evidence.Window) bool {
	if c.HasCrossEncoder() {
		return window.Score > 0
	}
	return c.Encoder != nil && window.Score >= c.Encoder.Floor+relatedMargin
}

// LogOdds scores the best of some windows on the cross-encoder's scale. It reports false where only words could, and where
// meaning does not speak for a window, since its scores are lower across languages.
func (c *Corpus) LogOdds(ctx context.Context, question string, windows []evidence.Window) (float64, bool) {
	// At evenMargin over the encoder's floor, the best window is as likely to hold the answer as not.
	const evenMargin, evenScore, slope = 0.18, 2, 36
	ranked := c.Order(ctx, question, windows)
	switch {
	case len(ranked) == 0:
	case c.HasCrossEncoder():
		return ranked[0].Score, true
	case c.Encoder != nil:
		lead := ranked[0].Score - c.Encoder.Floor - evenMargin
		return evenScore + slope*lead, lead > 0
	}
	return 0, false
}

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
	for _, window := range codesFirst(question, c.withMeaning(ctx, question, c.byWords(question, windows))) {
		if len(listed) == shortlist {
			break
		}
		add(window)
	}
	c.isForeign = slices.ContainsFunc(listed[:min(len(listed), leaders)], isForeign)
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

func isForeign(window evidence.Window) bool { return stem.Detect(window.Text()) != stem.English }

// byWords gives a copy of the windows in BM25's order, scored by their shares of the query.
func (c *Corpus) byWords(query string, windows []evidence.Window) []evidence.Window {
	windows = slices.Clone(windows)
	texts := make([]string, len(windows))
	for i, window := range windows {
		texts[i] = window.Shown()
	}
	for i, score := range rank.NewIndex(texts).Shares(cmp.Or(strings.Join(c.Language.Keywords(query), " "), query)) {
		windows[i].Score = score
	}
	sortByScore(windows)
	return windows
}

// codesFirst moves up the windows that have all of the question's codes. To an encoder, one code is much like the next.
func codesFirst(question string, windows []evidence.Window) []evidence.Window {
	codes := check.Codes(question)
	if len(codes) == 0 {
		return windows
	}
	var having, others []evidence.Window
	for _, window := range windows {
		terms := rank.Terms(window.Shown())
		if slices.ContainsFunc(codes, func(code string) bool { return !evidence.Holds(terms, rank.Terms(code)) }) {
			others = append(others, window)
		} else {
			having = append(having, window)
		}
	}
	return append(having, others...)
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
