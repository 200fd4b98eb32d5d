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

func TestThisProcessorsTileAgreesWithPlainGo(t *testing.T) {
	for _, depth := range []int{1, 2, 7, 32, 384} {
		a, b := randomMatrix(TileRows, depth+3), randomMatrix(depth, 21)
		for _, base := range []Matrix{randomMatrix(TileRows, 17), {Data: randomNumbers(TileColumns, 1)}} {
			got, want := randomMatrix(TileRows+1, 19), randomMatrix(TileRows+1, 19) // with a margin that must not change
			tile(got, base, a, b, depth)
			plainTile(want, base, a, b, depth)
			wantClose(t, "tile", got.Data, want.Data, 1e-4)
		}
	}
}

func TestThisProcessorsRowFunctionsAgreeWithPlainGo(t *testing.T) {
	scale, shift := randomNumbers(400, 1), randomNumbers(401, 1)
	for name, pair := range map[string][2]func([]float32){
		"GELU":    {GELU, plainGELU},
		"Softmax": {Softmax, plainSoftmax},
		"Normalize": {
			func(x []float32) { Normalize(x, scale, shift, 0.01) },
			func(x []float32) { plainNormalize(x, scale, shift, 0.01) },
		},
	} {
		for _, length := range []int{16, 48, 384} {
			for _, spread := range []float64{0, 1, 50} {
				got, want := randomNumbers(length+8, spread), randomNumbers(length+8, spread)
				pair[0](got[:length])
				pair[1](want[:length])
				wantClose(t, name, got, want, 1e-5)
			}
		}
	}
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

func TestPackedWeightsGiveTheProduct(t *testing.T) {
	const rows, inputs, outputs = 13, 48, 32
	weights, in := randomMatrix(outputs, inputs), randomMatrix(rows+TileRows, inputs)
	clear(in.Row(3))
	got, want := randomMatrix(rows+TileRows, outputs), randomMatrix(rows+TileRows, outputs)
	for row := range rows {
		for output := range outputs {
			for i, weight := range weights.Row(output) {
				want.Row(row)[output] += weight * in.Row(row)[i]
			}
		}
	}
	Pack(weights, outputs, inputs).Apply(got, got, in, rows)
	wantClose(t, "product", got.Data, want.Data[:rows*outputs], 1e-4)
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
