package kernel

import (
	"encoding/binary"
	"math"
)

// group is how many products of bytes a processor sums in one step.
const group = 4

// Weights are a linear layer's matrix in 8 bits, packed so that a tile reads its part in one straight run.
type Weights struct {
	levels      []byte    // signed; for each TileColumns outputs, for each group of inputs, each output's group
	steps, sums []float32 // for each output, what one level stands for, and what all its levels do
	inputs      int
}

// Pack rotates and rounds a matrix that has one row for each output.
func Pack(m Matrix, outputs, inputs int) Weights {
	mustDivide(outputs, WidthStep)
	mustDivide(inputs, WidthStep)
	w := Weights{make([]byte, inputs*outputs), make([]float32, outputs), make([]float32, outputs), inputs}
	row, levels := make([]float32, inputs), make([]byte, inputs)
	for output := range outputs {
		low, high := use.rotate(row, m.From(output, 0).Data[:inputs])
		// AVX2 adds each two products in 16 bits, which is exact only if two weights together stay within one's range.
		step := max(max(-low, high, largestPair(row))/127, leastStep)
		use.round(levels, row, -128*step, 1/step)
		sum := place(w.levels[output/TileColumns*TileColumns*inputs+output%TileColumns*group:], levels)
		w.steps[output], w.sums[output] = step/rotated, step/rotated*float32(sum)
	}
	return w
}

// largestPair is the greatest size of a sum of two neighbours.
func largestPair(x []float32) float32 {
	var largest uint32 // the bits of positive floats order as they do, and compare faster
	for i := 1; i < len(x); i += 2 {
		largest = max(largest, math.Float32bits(x[i-1]+x[i])<<1)
	}
	return math.Float32frombits(largest >> 1)
}

// place spreads one output's levels over its column as signed bytes, and gives their sum.
func place(column, levels []byte) (sum int) {
	const eachByte = 0x01010101
	for i := 0; i < len(levels); i += group {
		four := binary.LittleEndian.Uint32(levels[i:]) ^ signBit*eachByte
		binary.LittleEndian.PutUint32(column[i*TileColumns:], four^0x80*eachByte)
		two := four&0x00FF00FF + four>>8&0x00FF00FF
		sum += int(two&0xFFFF + two>>16)
	}
	return sum - 128*len(levels)
}

// A byteTile is the work on TileRows rows and a few columns of Apply's result. Each slice starts at the tile's part.
type byteTile struct {
	out, base   Matrix
	levels      []byte
	ranges      []rowRange
	weights     []byte
	steps, sums []float32
	depth       int
	ahead       int // how far past weights to prefetch: each tile asks for a share of the next columns
}

// Apply sets the first rows of out to base + in·w. Out may be base. Rows are rounded up to whole tiles.
func (w Weights) Apply(out, base Matrix, in *Quantized, rows int) {
	if rows = RoundUp(rows, TileRows); rows > len(in.ranges) || len(in.scratch) != w.inputs {
		panic("kernel: the input does not fit the weights")
	}
	out.mustHold(rows, len(w.steps))
	base.mustHold(rows, len(w.steps))
	t := &byteTile{depth: w.inputs}
	for column := 0; column < len(w.steps); column += use.byteColumns {
		t.weights, t.steps, t.sums = w.levels[column*w.inputs:], w.steps[column:], w.sums[column:]
		t.ahead = use.byteColumns * w.inputs
		for row := 0; row < rows; row += TileRows {
			t.out, t.base = out.From(row, column), base.From(row, column)
			t.levels, t.ranges = in.levels[row*w.inputs:], in.ranges[row:]
			use.byteTile(t)
			t.ahead += use.byteColumns * w.inputs / prefetchShares
		}
	}
}

// prefetchShares is the number of tiles that together prefetch the next columns' weights.
const prefetchShares = 16

// plainByteTile takes two rows at a time, as the halves of 64-bit numbers.
func plainByteTile(t *byteTile) {
	level := func(b byte) int64 { return int64(b^signBit) - signBit }
	for row := 0; row < TileRows; row += 2 {
		var sums [TileColumns]int64
		for k := 0; k < t.depth; k += group {
			a, b := (*[group]byte)(t.levels[row*t.depth+k:]), (*[group]byte)(t.levels[(row+1)*t.depth+k:])
			x0, x1 := level(a[0])+level(b[0])<<32, level(a[1])+level(b[1])<<32
			x2, x3 := level(a[2])+level(b[2])<<32, level(a[3])+level(b[3])<<32
			w := (*[group * TileColumns]byte)(t.weights[k*TileColumns:])
			for c := range sums {
				sums[c] += x0*int64(int8(w[4*c])) + x1*int64(int8(w[4*c+1])) + x2*int64(int8(w[4*c+2])) + x3*int64(int8(w[4*c+3]))
			}
		}
		for c, both := range sums {
			for i, sum := range [2]int32{int32(both), int32((both - int64(int32(both))) >> 32)} {
				r := t.ranges[row+i]
				t.out.From(row+i, c).Data[0] = float32(sum)*t.steps[c]*r.step + t.base.From(row+i, c).Data[0] + r.zero*t.sums[c]
			}
		}
	}
}
