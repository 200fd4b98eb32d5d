package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/page"
)

const (
	// weakCoverage is the share of a query's words, by their rarity, below which the best document is a poor match.
	weakCoverage = 0.6
	// rankOffset is reciprocal rank fusion's k. It is small, so that the best of either ranking stay near the top,
	// whether or not they have vectors yet.
	rankOffset = 2
	// passagesPerHit bounds the passages that a search gives of one document.
	passagesPerHit = 4
	// snippetBytes is the length of the snippet of a document that only its meaning found.
	snippetBytes = 240
)

// Query is a search by words and meaning.
type Query struct {
	Text string
	// Within limits a search of files to those at or under these paths; nil means the whole library.
	Within []string
	// Only, if set, limits it further to the files, by their clean and absolute paths, for which it is true.
	Only func(path string) bool
	// Limit is the most documents to give.
	Limit int

	// Encoder, if set, finds by meaning too, among the passages that have vectors.
	Encoder *Encoder
	// Encode is about how many passages that lack vectors get them first, those of the likeliest documents.
	// EncodeIfWeak takes its place where the query's words match no document well. Progress may be nil.
	Encode, EncodeIfWeak int
	Progress             func(done, total int64)
}

// Found is what a query brought.
type Found struct {
	Hits []Hit
	// Passages are those of the hits that are nearest in meaning, the nearest first.
	Passages []Passage
	// Encoded is how many passages got vectors for the query.
	Encoded int
	// IsPartial is set when they were as many as the query allowed, so that others may still lack one.
	IsPartial bool
}

// Passage is a few sentences of the document at URL.
type Passage struct {
	URL  string `json:"url"`
	Text string `json:"text"`
}

// Find gives the best files for a query. Those that have a code which it names, such as E-417B, come first.
func (l *Library) Find(ctx context.Context, query Query) (found Found, err error) {
	files, err := l.filesIn(ctx, query)
	if err == nil {
		found, err = files.find(ctx, query)
	}
	if err != nil {
		return Found{}, fmt.Errorf("search the library: %w", err)
	}
	return found, nil
}

// FindKept is Find over the kept pages.
func (l *Library) FindKept(ctx context.Context, query Query) (Found, error) {
	found, err := l.keptPages().find(ctx, query)
	if err != nil {
		return Found{}, fmt.Errorf("search the kept pages: %w", err)
	}
	return found, nil
}

// collection is the documents of an index that some work may see.
type collection struct {
	index  *index.Index
	scopes []string
	// only is nil where the scopes say it all.
	only func(key string) bool
	url  func(key string) string
	read func(context.Context, index.Pending) (*page.Page, error)
}

func (l *Library) filesIn(ctx context.Context, query Query) (_ collection, err error) {
	var within []string
	if query.Within == nil {
		within, err = l.files.Roots(ctx)
	} else {
		within, err = absolute(query.Within)
	}
	return collection{l.files, outermost(within), query.Only, page.FileURL, l.readPending}, err
}

func (l *Library) keptPages() collection {
	read := func(ctx context.Context, doc index.Pending) (*page.Page, error) {
		kept, _, err := l.Kept(ctx, doc.Key)
		return kept, err
	}
	return collection{l.kept, []string{index.Everything}, nil, func(url string) string { return url }, read}
}

func (c collection) admit(key string) bool {
	return (slices.Contains(c.scopes, index.Everything) || underAny(c.scopes, key)) && (c.only == nil || c.only(key))
}

func (c collection) find(ctx context.Context, query Query) (found Found, err error) {
	matches, err := c.index.Search(ctx, index.Words{Text: query.Text, Scopes: c.scopes, Only: c.only, Limit: query.Limit})
	var near []index.Near
	if err == nil && query.Encoder != nil && query.Limit > 0 && index.HasWords(query.Text) {
		if found, err = c.encodeFor(ctx, query, matches); err == nil {
			near, err = c.nearest(ctx, query)
		}
	}
	matches = fuse(matches, near)
	matches = matches[:min(len(matches), max(query.Limit, 0))]
	found.Hits = make([]Hit, len(matches))
	for i, match := range matches {
		found.Hits[i] = Hit{URL: c.url(match.Key), Title: index.OneLine(match.Title), Snippet: match.Snippet}
	}
	for _, p := range near {
		if slices.ContainsFunc(matches, func(match index.Match) bool { return match.Key == p.Key }) {
			found.Passages = append(found.Passages, Passage{c.url(p.Key), p.Text})
		}
	}
	return found, err
}

// encodeFor gives vectors to as many passages as the query allows, and counts them.
func (c collection) encodeFor(ctx context.Context, query Query, matches []index.Match) (Found, error) {
	job := encoding{collection: c, encoder: *query.Encoder, progress: query.Progress, budget: query.EncodeIfWeak}
	var likely []string
	for _, match := range matches {
		if likely = append(likely, match.Key); match.Coverage >= weakCoverage {
			job.budget = query.Encode
		}
	}
	if job.budget <= 0 {
		return Found{}, nil
	}
	err := job.run(ctx, likely)
	return Found{Encoded: job.encoded, IsPartial: job.isSpent()}, err
}

func (c collection) nearest(ctx context.Context, query Query) ([]index.Near, error) {
	vectors, err := query.Encoder.Embed(ctx, []string{query.Text})
	if err != nil {
		return nil, err
	}
	return c.index.Nearest(ctx, index.Meaning{
		Encoder: query.Encoder.Name, Vector: vectors[0], Admit: c.admit, Floor: query.Encoder.Floor,
		Limit: min(query.Limit, 1000) * 2, PerDocument: passagesPerHit,
	})
}

// fuse orders the documents of both searches by their reciprocal ranks. Words win a tie.
func fuse(matches []index.Match, near []index.Near) []index.Match {
	if len(near) == 0 {
		return matches
	}
	scores := map[string]float64{}
	for place, match := range matches {
		if scores[match.Key] = 1 / float64(rankOffset+place+1); match.HasCode {
			scores[match.Key]++
		}
	}
	seen := map[string]bool{}
	for _, p := range near {
		if seen[p.Key] {
			continue
		}
		if seen[p.Key] = true; scores[p.Key] == 0 {
			snippet, rest := split(p.Text, snippetBytes)
			if rest != "" {
				snippet += " …"
			}
			matches = append(matches, index.Match{Key: p.Key, Title: p.Title, Snippet: index.OneLine(snippet)})
		}
		scores[p.Key] += 1 / float64(rankOffset+len(seen))
	}
	slices.SortStableFunc(matches, func(a, b index.Match) int { return cmp.Compare(scores[b.Key], scores[a.Key]) })
	return matches
}
