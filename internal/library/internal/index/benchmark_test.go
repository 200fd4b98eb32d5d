//go:build unix

package index

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"syscall"
	"testing"
)

func processorMilliseconds(b *testing.B) float64 {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

const numpyScan = `
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy
vectors = numpy.random.default_rng(1).standard_normal((int(sys.argv[1]), 384), dtype=numpy.float32)
def scan(i):
    began = time.process_time()
    numpy.argpartition(vectors @ vectors[i], -10)[-10:]
    return 1000 * (time.process_time() - began)
print(min(scan(i) for i in range(20)))`

// BenchmarkNearest gives the least processor time of a query, here and by numpy's scan of as many floats.
// PYTHON may name a Python that has numpy. The first query of a process reads the signs from the file.
func BenchmarkNearest(b *testing.B) {
	for _, passages := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(passages), func(b *testing.B) {
			x := synthetic(b, passages)
			debug.FreeOSMemory()
			var times []float64
			var memory runtime.MemStats
			var peak uint64
			for i := range 21 {
				began, asked := processorMilliseconds(b), i*4001
				if got := nearestTo(b, x, asked); got[0] != strconv.Itoa(asked) {
					b.Fatalf("%d found %v", asked, got)
				}
				times = append(times, processorMilliseconds(b)-began)
				runtime.ReadMemStats(&memory)
				peak = max(peak, memory.Sys-memory.HeapReleased)
			}
			b.ReportMetric(times[0], "first-ms")
			b.ReportMetric(slices.Min(times[1:]), "query-ms")
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			output, err := exec.Command(cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", numpyScan, strconv.Itoa(passages)).Output()
			must(b, err)
			theirs, err := strconv.ParseFloat(string(bytes.TrimSpace(output)), 64)
			must(b, err)
			b.ReportMetric(theirs, "numpy-ms")
		})
	}
}
