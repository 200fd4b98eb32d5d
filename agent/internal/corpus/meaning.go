package corpus

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/library"
)

const (
	// compared is how many windows, the best by words, are compared with a question by meaning. Where words match less than
	// weakShare and the library has pointed at no passage, it is comparedIfWeak.
	compared, comparedIfWeak = 48, 256
	weakShare                = 0.2
	// wordWeight is that of a window's share of the question's words, beside its cosine. Unlike ranks, shares count for little
	// when the question is in another language than the text.
	wordWeight = 0.25
	// relatedMargin over the encoder's floor sets an answer apart from the nearest of many unrelated windows.
	relatedMargin = 0.1
	// shortestShared is the length from which a sentence is not in a passage by chance.
	shortestShared = 20
)

// withMeaning takes windows in the order of their words, and gives the likeliest in that of words and meaning together.
// It gives them as they are without an encoder, or when the run is stopped meanwhile.
func (c *Corpus) withMeaning(ctx context.Context, question string, windows []evidence.Window) []evidence.Window {
	if c.Encoder == nil || len(windows) == 0 {
		return windows
	}
	count := compared
	if windows[0].Score < weakShare && !slices.ContainsFunc(windows, c.isPointedAt) {
		count = comparedIfWeak
	}
	var likely []evidence.Window
	texts := []string{question}
	for i, window := range windows {
		if i < count || c.isPointedAt(window) {
			likely, texts = append(likely, window), append(texts, window.Label()+"\n"+window.Body())
		}
	}
	vectors, err := c.vectors.of(ctx, c.Encoder, texts)
	if err != nil {
		return windows
	}
	for i := range likely {
		likely[i].Score = max(library.Similarity(vectors[0], vectors[i+1]), 0) + wordWeight*likely[i].Score
	}
	sortByScore(likely)
	return likely
}

// Nearest gives the passage that is nearest to a sentence in meaning, or nil when none is near or there is no encoder.
func (s *Store) Nearest(ctx context.Context, sentence string, passages []*evidence.Passage) (nearest *evidence.Passage) {
	if s.Encoder == nil {
		return nil
	}
	texts := []string{sentence}
	for _, p := range passages {
		texts = append(texts, p.Reading())
	}
	vectors, err := s.vectors.of(ctx, s.Encoder, texts)
	for i, most := 1, s.Encoder.Floor; err == nil && i < len(vectors); i++ {
		if similarity := library.Similarity(vectors[0], vectors[i]); similarity > most {
			nearest, most = passages[i-1], similarity
		}
	}
	return nearest
}

// isPointedAt reports whether a window shares a sentence with a passage that the library found by its meaning.
func (c *Corpus) isPointedAt(window evidence.Window) bool {
	return slices.ContainsFunc(c.near[window.Doc().URL], func(near string) bool {
		return slices.ContainsFunc(window.Quote, func(p *evidence.Passage) bool {
			return len(p.Text) >= shortestShared && strings.Contains(near, p.Text) || strings.Contains(p.Text, near)
		})
	})
}

func (c *Corpus) notePassages(passages []library.Passage) {
	for _, p := range passages {
		if !slices.Contains(c.near[p.URL], p.Text) {
			c.near[p.URL] = append(c.near[p.URL], p.Text)
		}
	}
}

// vectorCache has the vectors of a run's texts, so that each is encoded once.
type vectorCache struct {
	mu    sync.Mutex
	known map[string][]float32
}

func (v *vectorCache) of(ctx context.Context, encoder *library.Encoder, texts []string) ([][]float32, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	fresh := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return v.known[text] != nil })
	vectors, err := encoder.Embed(ctx, fresh)
	if err != nil {
		return nil, err
	}
	if v.known == nil {
		v.known = map[string][]float32{}
	}
	for i, text := range fresh {
		v.known[text] = vectors[i]
	}
	vectors = make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = v.known[text]
	}
	return vectors, nil
}
