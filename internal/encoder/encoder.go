// Package encoder loads the model by which runs and the library search by meaning.
package encoder

import (
	"errors"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// floor is below the cosine of nearly every passage that answers a question, for [rank.SearchEmbedder].
const floor = 0.62

// ErrMissing means that the model is not in the cache.
var ErrMissing = errors.New("the encoder has not been fetched; run `localbrowse setup`")

// Load reads the model from the cache. It never uses the network.
func Load() (*library.Encoder, error) {
	dir, isCached := rank.SearchEmbedder.Cached()
	if !isCached {
		return nil, ErrMissing
	}
	embedder, err := rank.LoadEmbedder(dir)
	if err != nil {
		return nil, err
	}
	return &library.Encoder{Name: rank.SearchEmbedder.Name, Embed: embedder.Embed, Floor: floor}, nil
}
