package rank

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/localbrowse/localbrowse/internal/rank/internal/bert"
)

const sentenceConfigFile = "sentence_bert_config.json"

// An Embedder turns texts into vectors, whose dot product is higher the closer they are in meaning.
// It is safe for concurrent use.
type Embedder struct {
	encoder
	maxTokens int
}

// LoadEmbedder reads an XLM-R model whose vector is that of its first token, such as [SearchEmbedder]. The folder holds
// config.json, model.safetensors, sentencepiece.bpe.model and sentence_bert_config.json.
func LoadEmbedder(dir string) (*Embedder, error) {
	var e Embedder
	var err error
	if e.maxTokens, err = readMaxTokens(filepath.Join(dir, sentenceConfigFile)); err == nil {
		e.encoder, err = loadEncoder(dir, bert.Embedding, loadSentencePiece)
	}
	if err != nil {
		return nil, fmt.Errorf("load the embedder from %s: %w; download the model into that folder again", dir, err)
	}
	return &e, nil
}

func readMaxTokens(path string) (int, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var config struct {
		MaxTokens int `json:"max_seq_length"`
	}
	if err := json.Unmarshal(data, &config); err != nil {
		return 0, fmt.Errorf("%s: %w", sentenceConfigFile, err)
	}
	if config.MaxTokens < 3 {
		return 0, fmt.Errorf("%s: max_seq_length is missing or too small", sentenceConfigFile)
	}
	return min(config.MaxTokens, bert.MaxTokens), nil
}

// Width is the length of each vector.
func (e *Embedder) Width() int { return e.model.Width }

// Embed gives a vector of unit length for each text, which does not depend on the other texts. A text is cut to
// 256 tokens, or about 180 English words, or to fewer if the model was made for fewer.
// The work is spread over all cores, and stops soon after ctx ends.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return e.run(ctx, texts, e.encode)
}

func (e *Embedder) encode(text string) bert.Input { return e.tokenizer.single(text, e.maxTokens) }
