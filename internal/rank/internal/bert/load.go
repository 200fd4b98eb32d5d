package bert

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/localbrowse/localbrowse/internal/rank/internal/kernel"
)

// Load reads model.safetensors in dir, and rounds its layers' weights to 8 bits.
func Load(dir string, c Config) (*Model, error) {
	m, err := readModel(filepath.Join(dir, "model.safetensors"), c)
	if err != nil {
		return nil, fmt.Errorf("model.safetensors: %w", err)
	}
	return m, nil
}

func readModel(path string, c Config) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	tensors, err := openTensors(file, info.Size())
	if err != nil {
		return nil, err
	}
	l := loader{tensorFile: tensors, Config: c}
	m := l.model(file)
	return m, l.err
}

type loader struct {
	*tensorFile
	Config
	unpacked []float32 // reused for each matrix that is packed
}

func (l *loader) model(file *os.File) *Model {
	prefix := "" // An embedder is saved without a head.
	if l.head == Classifier {
		prefix = "bert."
	}
	m := &Model{Config: l.Config}
	m.words = l.words(file, prefix+"embeddings.word_embeddings.weight")
	m.positions = l.table(prefix+"embeddings.position_embeddings", l.Positions)
	m.segments = l.table(prefix+"embeddings.token_type_embeddings", l.Segments)
	if l.head == Classifier {
		m.classifier = l.classifier()
	}
	before := l.norm(prefix + "embeddings")
	for i := 0; i < l.Layers && l.err == nil; i++ {
		name := fmt.Sprintf("%sencoder.layer.%d.", prefix, i)
		m.layers = append(m.layers, l.layer(name, before))
		before = l.norm(name + "output")
	}
	m.outputNorm = before
	return m
}

func (l *loader) words(file *os.File, name string) (table *wordTable) {
	start, end, err := l.locate(name, l.Vocabulary, l.Width)
	if err == nil {
		table, err = mapWords(file, l.start+start, l.start+end, valueBytes[l.tensors[name].Type])
	}
	if err != nil {
		l.err = fmt.Errorf("tensor %s %w", name, err)
	}
	return table
}

func (l *loader) classifier() classifier {
	const pooler, output = "bert.pooler.dense", "classifier"
	c := classifier{
		poolerBias: l.read(nil, pooler+".bias", l.Width),
		weights:    l.read(nil, output+".weight", 1, l.Width),
		bias:       l.read(nil, output+".bias", 1),
	}
	if rows := l.matrix(pooler, l.Width, l.Width); l.err == nil {
		c.pooler = kernel.NewMatrix(l.Width, l.Width)
		kernel.Transpose(c.pooler, rows, l.Width, l.Width)
	}
	return c
}

func (l *loader) layer(prefix string, before norm) layer {
	attentionScale := float32(1 / math.Sqrt(float64(l.headWidth())))
	query := l.afterNorm(prefix+"attention.self.query", l.Width, before, attentionScale)
	key := l.afterNorm(prefix+"attention.self.key", l.Width, before, 1)
	value := l.afterNorm(prefix+"attention.self.value", l.Width, before, 1)
	merge, attentionNorm := l.residual(prefix+"attention.output.dense", l.Width, before)
	middle := l.norm(prefix + "attention.output")
	expand := l.afterNorm(prefix+"intermediate.dense", l.InnerWidth, middle, 1)
	shrink, feedForwardNorm := l.residual(prefix+"output.dense", l.InnerWidth, middle)
	if l.err != nil {
		return layer{}
	}
	return layer{attentionNorm, query[0], key[0], value[0], merge[0], feedForwardNorm, expand, shrink}
}

// afterNorm reads a linear layer in square slices. It folds in the norm before it, and a scale for its outputs.
func (l *loader) afterNorm(name string, outputs int, n norm, scale float32) (squares []linear) {
	weights, bias := l.matrix(name, outputs, l.Width), l.read(nil, name+".bias", outputs)
	if l.err != nil {
		return nil
	}
	for output := range bias {
		row, sum := weights.Row(output), bias[output]
		scales, shifts := n.scale[:len(row)], n.shift[:len(row)]
		for i, weight := range row {
			sum += weight * shifts[i]
			row[i] = weight * scales[i] * scale
		}
		bias[output] = sum * scale
	}
	for at := 0; at < outputs; at += l.Width {
		squares = append(squares, linear{kernel.Pack(weights.From(at, 0), l.Width, l.Width), bias[at:]})
	}
	return squares
}

// residual reads, in square slices, a linear layer whose outputs are added to a norm's. That norm takes its bias.
func (l *loader) residual(name string, inputs int, n norm) (squares []kernel.Weights, biased norm) {
	weights, bias := l.matrix(name, l.Width, inputs), l.read(nil, name+".bias", l.Width)
	if l.err != nil {
		return nil, n
	}
	for at := 0; at < inputs; at += l.Width {
		squares = append(squares, kernel.Pack(weights.From(0, at), l.Width, l.Width))
	}
	for i := range bias {
		bias[i] += n.shift[i]
	}
	return squares, norm{n.scale, bias}
}

// matrix gives weights that last until its next call.
func (l *loader) matrix(name string, rows, columns int) kernel.Matrix {
	l.unpacked = l.read(l.unpacked, name+".weight", rows, columns)
	return kernel.Matrix{Data: l.unpacked, Stride: columns}
}

func (l *loader) table(name string, rows int) kernel.Matrix {
	return kernel.Matrix{Data: l.read(nil, name+".weight", rows, l.Width), Stride: l.Width}
}

func (l *loader) norm(owner string) norm {
	return norm{l.read(nil, owner+".LayerNorm.weight", l.Width), l.read(nil, owner+".LayerNorm.bias", l.Width)}
}
