package kernel

import "math"

// The routines in use. A processor's own file replaces those that it has in assembly.
var (
	tile      = plainTile
	gelu      = plainGELU
	softmax   = plainSoftmax
	normalize = plainNormalize
)

// GELU replaces each x by x·Φ(x). Like the functions below, it needs a positive multiple of TileColumns numbers.
func GELU(x []float32) { gelu(wholeTiles(x)) }

// Softmax turns scores into shares that sum to one.
func Softmax(x []float32) { softmax(wholeTiles(x)) }

// Normalize gives x a mean of zero and a variance of one, and then scales and shifts each number.
func Normalize(x, scale, shift []float32, epsilon float32) {
	normalize(wholeTiles(x), scale[:len(x)], shift[:len(x)], epsilon)
}

func wholeTiles(x []float32) []float32 {
	if len(x) == 0 || len(x)%TileColumns != 0 {
		panic("kernel: a row is not a whole number of tiles")
	}
	return x
}

// plainTile sets one tile of out to base + a·b, with eight sums at a time so that they stay in registers.
func plainTile(out, base, a, b Matrix, depth int) {
	for row := range TileRows {
		left := a.From(row, 0).Data[:depth]
		for column := 0; column < TileColumns; column += 8 {
			s := (*[8]float32)(base.From(row, column).Data)
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for k, x := range left {
				y := (*[8]float32)(b.Data[k*b.Stride+column:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			*(*[8]float32)(out.From(row, column).Data) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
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

func plainNormalize(x, scale, shift []float32, epsilon float32) {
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
		x[i] = (v-mean)*factor*scale[i] + shift[i]
	}
}
