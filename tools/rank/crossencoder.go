// Package rank orders passages by how well they answer a query. An [Index] shortlists them by their words, and a
// [CrossEncoder], a small neural model that runs in this process, reads each one beside the query.
package rank

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/tools/rank/internal/bert"
	"github.com/localbrowse/localbrowse/tools/rank/internal/wordpiece"
)

// A CrossEncoder scores passages against a query. It is safe for concurrent use.
type CrossEncoder struct {
	vocabulary *wordpiece.Vocabulary
	model      *bert.Model
}

// Load reads a folder as Hugging Face lays it out: config.json, model.safetensors, and vocab.txt or tokenizer.json.
// The model must be an uncased BERT with one output, as [ModelName] is.
func Load(dir string) (*CrossEncoder, error) {
	c, err := load(dir)
	if err != nil {
		return nil, fmt.Errorf("load the ranker from %s: %w; download %s into that folder again", dir, err, ModelName)
	}
	return c, nil
}

func load(dir string) (*CrossEncoder, error) {
	model, err := bert.Load(dir)
	if err != nil {
		return nil, err
	}
	vocabulary, err := wordpiece.Load(dir, model.VocabularySize())
	if err != nil {
		return nil, err
	}
	return &CrossEncoder{vocabulary, model}, nil
}

// Score gives the model's raw logit for each passage: about -11 for an unrelated one, up to about 11 for an answer.
// A score does not depend on the other passages. A query and passage are cut to 256 tokens together, the longer first.
// The work is spread over all cores, and stops soon after ctx ends.
func (c *CrossEncoder) Score(ctx context.Context, query string, passages []string) ([]float64, error) {
	inputs := make([]bert.Input, len(passages))
	for i, passage := range passages {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		inputs[i] = c.encode(query, passage)
	}
	return c.model.Logits(ctx, inputs)
}

func (c *CrossEncoder) encode(query, passage string) bert.Input {
	tokens, secondStart := c.vocabulary.Pair(query, passage, bert.MaxTokens)
	return bert.Input{Tokens: tokens, SecondStart: secondStart}
}
