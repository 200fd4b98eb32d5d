package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomNumbers(count int, spread float64) []float32 {
	random := rand.New(rand.NewPCG(uint64(count), 1))
	x := make([]float32, count)
	for i := range x {
		x[i] = float32(random.NormFloat64() * spread)
	}
	return x
}

func randomMatrix(rows, stride int) Matrix { return Matrix{randomNumbers(rows*stride, 1), stride} }

func wantClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("%s: number %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

// onEach runs a test with each set of routines that this processor supports.
func onEach(t *testing.T, test func(t *testing.T)) {
	defer func(best routines) { use = best }(use)
	for _, use = range supported {
		t.Run(use.name, test)
	}
}

// product is base + a·b by the definition, written over the corner of out.
func product(out, base, a, b Matrix, rows, depth, columns int) {
	for row := range rows {
		for column := range columns {
			sum := float64(base.From(row, column).Data[0])
			for k := range depth {
				sum += float64(a.From(row, k).Data[0]) * float64(b.From(k, column).Data[0])
			}
			out.From(row, column).Data[0] = float32(sum)
		}
	}
}

func TestMultiplyGivesTheProduct(t *testing.T) {
	onEach(t, func(t *testing.T) {
		const rows, columns = 2 * TileRows, 3 * TileColumns
		for _, depth := range []int{1, 2, 7, 32, 384} {
			a, b := randomMatrix(rows, depth+3), randomMatrix(depth, columns+5)
			for _, base := range []Matrix{randomMatrix(rows, columns+1), {Data: randomNumbers(columns, 1)}} {
				got, want := randomMatrix(rows+1, columns+3), randomMatrix(rows+1, columns+3) // with a margin that must not change
				Multiply(got, base, a, b, rows, depth, columns)
				product(want, base, a, b, rows, depth, columns)
				wantClose(t, "product", got.Data, want.Data, 1e-4)
			}
		}
	})
}

func TestTransposeSwapsRowsAndColumns(t *testing.T) {
	onEach(t, func(t *testing.T) {
		in, got, want := randomMatrix(48, 35), randomMatrix(33, 50), randomMatrix(33, 50)
		Transpose(got, in, 48, 32)
		for row := range 48 {
			for column := range 32 {
				want.Row(column)[row] = in.Row(row)[column]
			}
		}
		wantClose(t, "transpose", got.Data, want.Data, 0)
	})
}

func TestRowFunctionsAgreeWithPlainGo(t *testing.T) {
	scale, shift := randomNumbers(400, 1), randomNumbers(401, 1)
	for name, apply := range map[string]func(r routines, x, second []float32){
		"GELU":      func(r routines, x, _ []float32) { r.gelu(x) },
		"Softmax":   func(r routines, x, _ []float32) { r.softmax(x) },
		"Normalize": func(r routines, x, standard []float32) { r.normalize(x, standard, scale, shift, 0.01) },
	} {
		for _, r := range supported[1:] {
			for _, length := range []int{16, 48, 384} {
				for _, spread := range []float64{0, 1, 50} {
					got, want := randomNumbers(2*length+16, spread), randomNumbers(2*length+16, spread)
					apply(r, got[:length], got[length+8:][:length])
					apply(plain, want[:length], want[length+8:][:length])
					wantClose(t, name+" in "+r.name, got, want, 1e-5)
				}
			}
		}
	}
}

func TestRotationAgreesWithPlainGo(t *testing.T) {
	onEach(t, func(t *testing.T) {
		for _, length := range []int{WidthStep, 3 * WidthStep} {
			for peak := range length { // the range must be found wherever it is
				x, got, want := randomNumbers(length, 1), make([]float32, length+8), make([]float32, length+8)
				x[peak] = 100
				low, high := use.rotate(got[:length], x)
				wantLow, wantHigh := plainRotate(want[:length], x)
				wantClose(t, "rotation", append(got, low, high), append(want, wantLow, wantHigh), 0)
			}
		}
	})
}

func TestGELUFollowsItsDefinition(t *testing.T) {
	got := randomNumbers(4096, 4)
	var want []float32
	for _, x := range got {
		want = append(want, x*float32(1+math.Erf(float64(x)/math.Sqrt2))/2)
	}
	plainGELU(got)
	wantClose(t, "GELU", got, want, 2e-6)
}

func TestSoftmaxFollowsItsDefinition(t *testing.T) {
	got := append(randomNumbers(63, 3), -1e30)
	want := slices.Clone(got)
	var sum float64
	for _, x := range got {
		sum += math.Exp(float64(x))
	}
	for i, x := range got {
		want[i] = float32(math.Exp(float64(x)) / sum)
	}
	plainSoftmax(got)
	wantClose(t, "Softmax", got, want, 1e-6)
}

func TestEightBitsGiveNearlyTheProduct(t *testing.T) {
	onEach(t, func(t *testing.T) {
		const rows, inputs, outputs = 2 * TileRows, 3 * WidthStep, WidthStep
		weights, in := randomMatrix(outputs, inputs), randomMatrix(rows, inputs)
		clear(weights.Row(5))
		clear(in.Row(3))
		columns, packed, quantized := NewMatrix(inputs, outputs), Pack(weights, outputs, inputs), NewQuantized(rows, inputs)
		Transpose(columns, weights, outputs, inputs)
		for row := range rows {
			quantized.Set(row, in.Row(row))
		}
		got, want := randomMatrix(rows+1, outputs+3), randomMatrix(rows+1, outputs+3)
		for _, base := range []Matrix{got, {Data: randomNumbers(outputs, 5)}} {
			product(want, base, in, columns, rows, inputs, outputs)
			packed.Apply(got, base, quantized, rows)
			wantClose(t, "product", got.Data, want.Data, 1) // of products that spread 20 either way
		}
	})
}

// The largest inputs meet weights that are all as large as can be, which is where sums in 16 bits would overflow.
func TestSumsOfBytesAreExact(t *testing.T) {
	const width = WidthStep
	weights := randomMatrix(width, width)
	for output, sign := range []float32{1, -1} {
		clear(weights.Row(output))
		for i := range width / rotated {
			weights.Row(output)[i] = sign // a rotation spreads these evenly
		}
	}
	packed, in := Pack(weights, width, width), NewQuantized(TileRows, width)
	for row := range TileRows {
		in.Set(row, randomNumbers(width+row, 1))
	}
	for row, level := range []byte{0x00, 0x7F, 0x80, 0xFF} {
		copy(in.row(row), slices.Repeat([]byte{level}, width))
	}
	var want []float32
	onEach(t, func(t *testing.T) {
		got := NewMatrix(TileRows, width)
		packed.Apply(got, got, in, TileRows)
		if want == nil {
			want = got.Data // from plain Go
		}
		wantClose(t, "product", got.Data, want, 1e-4)
	})
}

func TestAMatrixTooSmallForItsTilesNeverReachesAssembly(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Multiply did not panic")
		}
	}()
	roomy := NewMatrix(16, 16)
	Multiply(randomMatrix(TileRows-1, 16), roomy, roomy, roomy, TileRows-1, 16, 16)
}
