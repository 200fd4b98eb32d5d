// Package bert runs a BERT model to score a pair of texts, or a BERT or XLM-R model to embed one.
package bert

import (
	"sync"

	"github.com/localbrowse/localbrowse/internal/rank/internal/kernel"
)

// A Head is what a model makes of its last layer.
type Head int

const (
	Classifier Head = iota // one logit, from the first token
	Embedding              // the first token, at unit length
)

const xlmr = "xlm-roberta"

var modelTypes = map[Head][]string{Classifier: {"bert"}, Embedding: {"bert", xlmr}}

// A Model is safe for concurrent use.
type Model struct {
	Config
	words               *wordTable
	positions, segments kernel.Matrix
	layers              []layer
	outputNorm          norm
	classifier          classifier
	workspaces          sync.Pool
}

// A layer begins with the normalization that ends the one before it in the model's file, because each is fused with what
// follows. The linear layers take the standardized state, with the norm's scale and shift folded into their weights.
// So the norm's own result only goes into the residual sum, and its shift carries that sum's bias too.
type layer struct {
	attentionNorm     norm
	query, key, value linear
	merge             kernel.Weights
	feedForwardNorm   norm
	// The feed-forward network is cut into square slices, so that its inner values stay in the processor's cache.
	expand []linear
	shrink []kernel.Weights
}

type linear struct {
	weights kernel.Weights
	bias    []float32
}

type norm struct{ scale, shift []float32 }

// A classifier stays in floats: it is little work, and its errors would go straight into the score.
type classifier struct {
	pooler                    kernel.Matrix // a column for each output
	poolerBias, weights, bias []float32
}
