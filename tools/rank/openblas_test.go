//go:build unix

package rank

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/tools/rank/internal/bert"
)

// BenchmarkBesideOpenBLAS scores one typical call here and then in testdata/openblas.py, on as many cores:
//
//	PYTHON=venv/bin/python go test ./tools/rank -run '^$' -bench OpenBLAS -benchtime 10x
//
// Ratios above one mean that we are faster. The products ratio sets all our work against OpenBLAS's matrix products
// alone. On a busy machine add -cpu 1 and read the CPU figures, because OpenBLAS's threads spin while they wait.
func BenchmarkBesideOpenBLAS(b *testing.B) {
	c, dir := realModel(b)
	query, passages := typicalCall()
	inputs, tokens := encodeAll(c, query, passages)
	scores := score(b, c, query, passages...)
	cpuBefore := cpuSeconds(b)
	for b.Loop() {
		score(b, c, query, passages...)
	}
	wall, cpu := b.Elapsed().Seconds(), cpuSeconds(b)-cpuBefore
	theirs := runOpenBLAS(b, dir, inputs, b.N)
	if !slices.EqualFunc(scores, theirs.Scores, func(x, y float64) bool { return math.Abs(x-y) < 0.05 }) {
		b.Fatalf("the two do not compute the same:\n%.2f\n%.2f", scores, theirs.Scores)
	}
	b.Log(theirs.Library)
	read := float64(tokens * b.N)
	b.ReportMetric(read/wall, "tokens/s")
	b.ReportMetric(read/cpu, "tokens/cpu-s")
	b.ReportMetric(read/theirs.Wall, "openblas-tokens/s")
	b.ReportMetric(read/theirs.CPU, "openblas-tokens/cpu-s")
	b.ReportMetric(theirs.Wall/wall, "wall-ratio")
	b.ReportMetric(theirs.CPU/cpu, "cpu-ratio")
	b.ReportMetric(theirs.Products/wall, "products-ratio")
}

func encodeAll(c *CrossEncoder, query string, passages []string) (inputs []bert.Input, tokens int) {
	for _, passage := range passages {
		input := c.encode(query, passage)
		inputs, tokens = append(inputs, input), tokens+len(input.Tokens)
	}
	return inputs, tokens
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

type openBLASRun struct {
	Scores              []float64
	Wall, CPU, Products float64 // seconds
	Library             string
}

// runOpenBLAS sums the cost of several rounds, after one to warm up.
func runOpenBLAS(b *testing.B, dir string, inputs []bert.Input, rounds int) openBLASRun {
	line, err := json.Marshal(inputs)
	check(b, err)
	python := exec.CommandContext(b.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "testdata/openblas.py", dir)
	// OpenBLAS is left to pick its best kernel.
	python.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
	python.Env = append(python.Env, fmt.Sprint("OPENBLAS_NUM_THREADS=", runtime.GOMAXPROCS(0)))
	python.Stdin = strings.NewReader(strings.Repeat(string(line)+"\n", 1+rounds))
	python.Stderr = os.Stderr
	output, err := python.Output()
	if err != nil {
		b.Skipf("skipped: PYTHON must name a Python with numpy, safetensors and threadpoolctl: %v", err)
	}
	replies := json.NewDecoder(bytes.NewReader(output))
	var total openBLASRun
	check(b, replies.Decode(&total))
	total.Wall, total.CPU, total.Products = 0, 0, 0
	for range rounds {
		var round openBLASRun
		check(b, replies.Decode(&round))
		total.Wall, total.CPU, total.Products = total.Wall+round.Wall, total.CPU+round.CPU, total.Products+round.Products
	}
	return total
}
