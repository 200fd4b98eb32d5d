package kernel

import "golang.org/x/sys/cpu"

// signBit is set, because these processors multiply signed bytes by signed ones.
const signBit = 0x80

// Every arm64 processor that Go supports has NEON.
func assembly() (sets []routines) {
	r := routines{
		name: "NEON", byteTile: byteTileNEON, byteColumns: TileColumns, tile: tileNEON, transpose: plainTranspose,
		gelu: geluNEON, softmax: softmaxNEON, normalize: normalizeNEON, rotate: rotateNEON, round: roundNEON,
	}
	sets = append(sets, r)
	if cpu.ARM64.HasASIMDDP {
		r.name, r.byteTile = "NEON with dot product", byteTileDot
		sets = append(sets, r)
	}
	return sets
}

func byteTileNEON(t *byteTile)
func byteTileDot(t *byteTile)
func tileNEON(out, base, a, b Matrix, depth int)

func geluNEON(x []float32)
func softmaxNEON(x []float32)
func normalizeNEON(x, standard, scale, shift []float32, epsilon float32)
func rotateNEON(out, x []float32) (low, high float32)
func roundNEON(levels []byte, x []float32, low, factor float32)
