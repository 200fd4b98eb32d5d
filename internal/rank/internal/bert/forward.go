package bert

import (
	"context"
	"math"
	"slices"

	"github.com/localbrowse/localbrowse/internal/rank/internal/kernel"
)

// A workspace holds one batch on its way through the model. Its inputs lie end to end, a row for each token.
type workspace struct {
	*Model
	state, query, key, value, mixed kernel.Matrix
	input, inner                    *kernel.Quantized // of the linear layers
	standard                        []float32         // one row
	keyColumns, attention           kernel.Matrix     // of one input and one head
	zeros                           kernel.Matrix
	mask                            []float32 // MaxTokens zeros, then scores too low to get any attention
}

func newWorkspace(m *Model) *workspace {
	rows := func() kernel.Matrix { return kernel.NewMatrix(batchTokens, m.Width) }
	w := &workspace{
		Model: m, state: rows(), query: rows(), key: rows(), value: rows(), mixed: rows(),
		input: kernel.NewQuantized(batchTokens, m.Width), inner: kernel.NewQuantized(batchTokens, m.Width),
		standard:   make([]float32, m.Width),
		keyColumns: kernel.NewMatrix(m.headWidth(), MaxTokens),
		attention:  kernel.NewMatrix(MaxTokens, MaxTokens),
		zeros:      kernel.Matrix{Data: make([]float32, m.headWidth())},
		mask:       make([]float32, MaxTokens+kernel.TileColumns),
	}
	for i := MaxTokens; i < len(w.mask); i++ {
		w.mask[i] = -1e30
	}
	return w
}

// forward fills outputs, unless ctx ends first or the model's file cannot be read.
func (w *workspace) forward(ctx context.Context, inputs []Input, outputs [][]float32) {
	rows, ok := w.embed(inputs)
	if !ok {
		return
	}
	for i := range w.layers {
		layer, last := &w.layers[i], i == len(w.layers)-1
		if ctx.Err() != nil {
			return
		}
		w.normalize(layer.attentionNorm, rows)
		layer.key.apply(w.key, w.input, rows)
		layer.value.apply(w.value, w.input, rows)
		if last {
			rows = w.keepFirstTokens(inputs)
		}
		layer.query.apply(w.query, w.input, rows)
		w.attendAll(inputs, last)
		for row := range rows {
			w.inner.Set(row, w.mixed.Row(row))
		}
		layer.merge.Apply(w.state, w.state, w.inner, rows)
		w.normalize(layer.feedForwardNorm, rows)
		w.feedForward(layer, rows)
	}
	w.normalize(w.outputNorm, rows)
	if w.head == Classifier {
		w.classify(outputs)
	} else {
		w.unitVectors(outputs)
	}
}

func (l linear) apply(out kernel.Matrix, in *kernel.Quantized, rows int) {
	l.weights.Apply(out, kernel.Matrix{Data: l.bias}, in, rows)
}

func (w *workspace) embed(inputs []Input) (rows int, ok bool) {
	for _, input := range inputs {
		for position, token := range input.Tokens {
			segment := w.segments.Row(0)
			if position >= input.SecondStart {
				segment = w.segments.Row(min(1, w.Segments-1))
			}
			row, place := w.state.Row(rows), w.positions.Row(w.firstPosition()+position)
			if !w.words.read(row, token) {
				return 0, false
			}
			for i := range row {
				row[i] += segment[i] + place[i]
			}
			rows++
		}
	}
	// The last tile's spare rows are computed too, and would otherwise grow from batch to batch.
	clear(w.state.From(rows, 0).Data[:kernel.TileRows*w.Width])
	return rows, true
}

// keepFirstTokens drops all rows but each input's [CLS], the only one that a head reads.
func (w *workspace) keepFirstTokens(inputs []Input) (rows int) {
	first := 0
	for i, input := range inputs {
		copy(w.state.Row(i), w.state.Row(first))
		w.input.Move(i, first)
		first += len(input.Tokens)
	}
	return len(inputs)
}

// attendAll goes in order, because an input's last tile spills into the next one's rows of mixed.
func (w *workspace) attendAll(inputs []Input, firstTokensOnly bool) {
	queryRow, keyRow := 0, 0
	for _, input := range inputs {
		queries, keys := len(input.Tokens), len(input.Tokens)
		if firstTokensOnly {
			queries = 1
		}
		for column := 0; column < w.Width; column += w.headWidth() {
			w.attend(queryRow, queries, keyRow, keys, column)
		}
		queryRow, keyRow = queryRow+queries, keyRow+keys
	}
}

// attend computes one head, which starts at column, for one input.
func (w *workspace) attend(queryRow, queries, keyRow, keys, column int) {
	width, padded := w.headWidth(), kernel.RoundUp(keys, kernel.TileColumns)
	keyColumns := kernel.Matrix{Data: w.keyColumns.Data[:width*padded], Stride: padded}
	kernel.Transpose(keyColumns, w.key.From(keyRow, column), padded, width)
	attention := kernel.Matrix{Data: w.attention.Data, Stride: padded}
	mask := kernel.Matrix{Data: w.mask[MaxTokens-keys:]}
	kernel.Multiply(attention, mask, w.query.From(queryRow, column), keyColumns, queries, width, keys)
	for row := range queries {
		kernel.Softmax(attention.Row(row))
	}
	kernel.Multiply(w.mixed.From(queryRow, column), w.zeros, attention, w.value.From(keyRow, column), queries, keys, width)
}

func (w *workspace) feedForward(layer *layer, rows int) {
	inner := w.value // attention is done with it
	for i, expand := range layer.expand {
		expand.apply(inner, w.input, rows)
		for row := range rows {
			kernel.GELU(inner.Row(row))
			w.inner.Set(row, inner.Row(row))
		}
		layer.shrink[i].Apply(w.state, w.state, w.inner, rows)
	}
}

// normalize normalizes the state, and makes it the input of the linear layers.
func (w *workspace) normalize(n norm, rows int) {
	for row := range rows {
		kernel.Normalize(w.state.Row(row), w.standard, n.scale, n.shift, w.NormEpsilon)
		w.input.Set(row, w.standard)
	}
}

func (w *workspace) classify(outputs [][]float32) {
	c := &w.classifier
	kernel.Multiply(w.mixed, kernel.Matrix{Data: c.poolerBias}, w.state, c.pooler, len(outputs), w.Width, w.Width)
	for i := range outputs {
		logit := float64(c.bias[0])
		for j, v := range w.mixed.Row(i) {
			logit += math.Tanh(float64(v)) * float64(c.weights[j])
		}
		outputs[i] = []float32{float32(logit)}
	}
}

func (w *workspace) unitVectors(outputs [][]float32) {
	for i := range outputs {
		vector := slices.Clone(w.state.Row(i))
		var squares float64
		for _, v := range vector {
			squares += float64(v) * float64(v)
		}
		for j := range vector {
			vector[j] /= float32(math.Sqrt(squares))
		}
		outputs[i] = vector
	}
}
