package kernel

import "math"

// GELU replaces each x by x·Φ(x). Like the functions below, it needs a positive multiple of TileColumns numbers.
func GELU(x []float32) { use.gelu(wholeTiles(x)) }

// Softmax turns scores into shares that sum to one.
func Softmax(x []float32) { use.softmax(wholeTiles(x)) }

// Normalize sets standard to x at a mean of zero and a variance of one, and x to standard·scale + shift.
func Normalize(x, standard, scale, shift []float32, epsilon float32) {
	use.normalize(wholeTiles(x), standard[:len(x)], scale[:len(x)], shift[:len(x)], epsilon)
}

func wholeTiles(x []float32) []float32 {
	mustDivide(len(x), TileColumns)
	return x
}

func mustDivide(length, step int) {
	if length <= 0 || length%step != 0 {
		panic("kernel: a row is not a whole number of tiles")
	}
}

// Abramowitz and Stegun's formula 7.1.28, rescaled: 1 - Φ(t) is (1 + c1·t + ... + c6·t⁶)⁻¹⁶ / 2, within 2e-7.
const (
	tail1 = 0.0705230784 / math.Sqrt2
	tail2 = 0.0422820123 / 2
	tail3 = 0.0092705272 / (2 * math.Sqrt2)
	tail4 = 0.0001520143 / 4
	tail5 = 0.0002765672 / (4 * math.Sqrt2)
	tail6 = 0.0000430638 / 8
)

// Past these bounds results are as good as zero. Stopping there avoids subnormal numbers, which are slow.
const (
	tailEnd     = 6
	minExponent = -40
)

// What the assembly needs for plainGELU and exp. Each starts with a polynomial's coefficients, the highest first.
//
//nolint:unused // The linter does not read assembly.
var (
	geluConstants    = [9]float32{tail6, tail5, tail4, tail3, tail2, tail1, 1, tailEnd, 0.5}
	softmaxConstants = [9]float32{1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, minExponent, math.Log2E, math.Ln2}
)

func plainGELU(x []float32) {
	for i, v := range x {
		t := min(max(v, -v), tailEnd)
		p := 1 + t*(tail1+t*(tail2+t*(tail3+t*(tail4+t*(tail5+t*tail6)))))
		p *= p
		p *= p
		p *= p
		x[i] = max(v, 0) - 0.5*t/(p*p)
	}
}

func plainSoftmax(x []float32) {
	top := x[0]
	for _, v := range x {
		top = max(top, v)
	}
	var sum float32
	for i, v := range x {
		x[i] = exp(max(v-top, minExponent))
		sum += x[i]
	}
	share := 1 / sum
	for i := range x {
		x[i] *= share
	}
}

// exp is eˣ for x from minExponent to zero, as 2ⁿ·eʳ with a Taylor series for the small r.
func exp(x float32) float32 {
	n := int32(x*math.Log2E - 0.5)
	r := x - float32(n)*math.Ln2
	series := 1 + r*(1+r*(1./2+r*(1./6+r*(1./24+r*(1./120+r*(1./720))))))
	return math.Float32frombits(math.Float32bits(series) + uint32(n)<<23)
}

func plainNormalize(x, standard, scale, shift []float32, epsilon float32) {
	var sum, squares float32
	for _, v := range x {
		sum += v
	}
	mean := sum / float32(len(x))
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	factor := float32(1 / math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, v := range x {
		standard[i] = (v - mean) * factor
		x[i] = standard[i]*scale[i] + shift[i]
	}
}
