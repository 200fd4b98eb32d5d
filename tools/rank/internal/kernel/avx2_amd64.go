package kernel

import (
	"math"

	"golang.org/x/sys/cpu"
)

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		tile, gelu, softmax, normalize = tileAVX2, geluAVX2, softmaxAVX2, normalizeAVX2
	}
}

//go:noescape
func tileAVX2(out, base, a, b Matrix, depth int)

//go:noescape
func geluWith(x []float32, constants *[9]float32)

//go:noescape
func softmaxWith(x []float32, constants *[9]float32)

//go:noescape
func normalizeAVX2(x, scale, shift []float32, epsilon float32)

var (
	geluConstants    = [9]float32{tail6, tail5, tail4, tail3, tail2, tail1, 1, tailEnd, 0.5}
	softmaxConstants = [9]float32{1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, minExponent, math.Log2E, math.Ln2}
)

func geluAVX2(x []float32)    { geluWith(x, &geluConstants) }
func softmaxAVX2(x []float32) { softmaxWith(x, &softmaxConstants) }
