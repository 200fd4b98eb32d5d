// Package rank orders passages by how well they answer a query. An [Index] shortlists them by their words, an [Embedder]
// by their meaning, and a [CrossEncoder] reads each one beside the query. The last two are small neural models that run
// in this process.
package rank

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/internal/rank/internal/bert"
)

// A CrossEncoder scores passages against a query. It is safe for concurrent use.
type CrossEncoder struct{ encoder }

// Load reads a folder as Hugging Face lays it out: config.json, model.safetensors, and the vocabulary. The model must
// have one output. It is an uncased BERT with vocab.txt or tokenizer.json, as [EnglishRanker] is.
func Load(dir string) (*CrossEncoder, error) {
	e, err := loadEncoder(dir, bert.Classifier, loadWordPiece)
	if err != nil {
		return nil, fmt.Errorf("load the ranker from %s: %w; download the model into that folder again", dir, err)
	}
	return &CrossEncoder{e}, nil
}

// Score gives the model's raw logit for each passage: about -11 for an unrelated one, up to about 11 for an answer.
// A score does not depend on the other passages. A query and passage are cut to 256 tokens together, the longer first.
// The work is spread over all cores, and stops soon after ctx ends.
func (c *CrossEncoder) Score(ctx context.Context, query string, passages []string) ([]float64, error) {
	logits, err := c.run(ctx, passages, func(passage string) bert.Input { return c.encode(query, passage) })
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(logits))
	for i, logit := range logits {
		scores[i] = float64(logit[0])
	}
	return scores, nil
}

func (c *CrossEncoder) encode(query, passage string) bert.Input {
	return c.tokenizer.pair(query, passage, bert.MaxTokens)
}
