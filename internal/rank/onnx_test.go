//go:build unix

package rank

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/rank/internal/bert"
	"github.com/localbrowse/localbrowse/internal/rank/internal/kernel"
)

// BenchmarkBesideONNXRuntime embeds the same passages here and in testdata/onnx_runtime.py, in turns, on as many cores:
//
//	PYTHON=venv/bin/python go test ./internal/rank -run '^$' -bench ONNX -benchtime 5x
//
// Figures are medians, and ratios above one mean that we are faster. ONNX Runtime gets its best batch size in each turn,
// and its tokens for free, but runs the last layer for all tokens, where we need only the first. The model is a BERT
// whose layers have the shape of [SearchEmbedder]'s, and which is published for ONNX in 8 bits too.
// On a busy machine add -cpu 1, which goes by CPU time and not by the clock.
func BenchmarkBesideONNXRuntime(b *testing.B) {
	peer := startONNX(b)
	loaded, err := loadEncoder(peer.Dir, bert.Embedding, loadWordPiece)
	check(b, err)
	e := &Embedder{loaded, bert.MaxTokens}
	texts, count := typicalPassages(), 0
	var tokens [][]int32
	for _, text := range texts {
		tokens = append(tokens, e.encode(text).Tokens)
		count += len(tokens[len(tokens)-1])
	}
	vectors := embed(b, e, texts...)
	for _, run := range peer.embed(b, tokens) {
		if !slices.EqualFunc(vectors, run.Vectors, func(x, y []float32) bool { return dot(x, y) > 0.95 }) {
			b.Fatalf("ONNX Runtime in %s does not compute the same", run.Precision)
		}
	}
	figures := map[string][]float64{}
	for b.Loop() {
		began, cpuBefore := time.Now(), cpuSeconds(b)
		embed(b, e, texts...)
		ours := float64(count) / cost{time.Since(began).Seconds(), cpuSeconds(b) - cpuBefore}.seconds()
		figures["tokens/s"] = append(figures["tokens/s"], ours)
		best := map[string]float64{}
		for _, run := range peer.embed(b, tokens) {
			best[run.Precision] = max(best[run.Precision], float64(count)/run.seconds())
		}
		for name, theirs := range best {
			figures[name+"-tokens/s"] = append(figures[name+"-tokens/s"], theirs)
			figures[name+"-ratio"] = append(figures[name+"-ratio"], ours/theirs)
		}
	}
	b.Logf("%d tokens in %d passages, with %s, beside ONNX Runtime %s", count, len(texts), kernel.Name(), peer.Version)
	b.ReportMetric(0, "ns/op")
	for unit, values := range figures {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
	}
}

type cost struct{ Wall, CPU float64 }

func (c cost) seconds() float64 {
	if runtime.GOMAXPROCS(0) == 1 {
		return c.CPU
	}
	return c.Wall
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

type onnxPeer struct {
	Dir, Version string
	requests     *json.Encoder
	replies      *json.Decoder
}

type onnxRun struct {
	cost
	Precision string
	Vectors   [][]float32
}

func startONNX(b *testing.B) *onnxPeer {
	python := exec.CommandContext(b.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "testdata/onnx_runtime.py", fmt.Sprint(runtime.GOMAXPROCS(0)))
	python.Stderr = os.Stderr
	in, err := python.StdinPipe()
	check(b, err)
	out, err := python.StdoutPipe()
	check(b, err)
	peer := &onnxPeer{requests: json.NewEncoder(in), replies: json.NewDecoder(out)}
	if err = python.Start(); err == nil {
		b.Cleanup(func() { _ = python.Wait() })
		err = peer.replies.Decode(peer)
	}
	if err != nil {
		b.Skipf("skipped: PYTHON must name a Python with numpy, onnxruntime and huggingface_hub: %v", err)
	}
	return peer
}

func (p *onnxPeer) embed(b *testing.B, tokens [][]int32) (runs []onnxRun) {
	check(b, p.requests.Encode(tokens))
	check(b, p.replies.Decode(&runs))
	return runs
}
