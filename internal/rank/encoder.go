package rank

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/localbrowse/localbrowse/internal/rank/internal/bert"
)

// An encoder is a transformer with its tokenizer.
type encoder struct {
	tokenizer tokenizer
	model     *bert.Model
}

// loadEncoder reads the weights and the vocabulary side by side, since every run waits for them.
func loadEncoder(dir string, head bert.Head, loadTokenizer func(dir string, size int) (tokenizer, error)) (e encoder, err error) {
	config, err := bert.ReadConfig(dir, head)
	if err != nil {
		return e, err
	}
	var vocabulary errgroup.Group
	vocabulary.Go(func() (err error) {
		e.tokenizer, err = loadTokenizer(dir, config.Vocabulary)
		return err
	})
	e.model, err = bert.Load(dir, config)
	if vocabularyErr := vocabulary.Wait(); err == nil {
		err = vocabularyErr
	}
	return e, err
}

// run gives the model's output for each text.
func (e encoder) run(ctx context.Context, texts []string, encode func(string) bert.Input) ([][]float32, error) {
	inputs := make([]bert.Input, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		inputs[i] = encode(text)
	}
	return e.model.Run(ctx, inputs)
}
