package kernel

import "golang.org/x/sys/cpu"

// signBit is clear, because these processors multiply unsigned bytes by signed ones.
const signBit = 0

func assembly() (sets []routines) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	r := routines{
		name: "AVX2", byteTile: byteTileAVX2, byteColumns: TileColumns, tile: tileAVX2, transpose: transposeAVX2,
		gelu: geluAVX2, softmax: softmaxAVX2, normalize: normalizeAVX2, rotate: rotateAVX2, round: roundAVX2,
	}
	sets = append(sets, r)
	if cpu.X86.HasAVXVNNI {
		r.name, r.byteTile = "AVX-VNNI", byteTileAVXVNNI
		sets = append(sets, r)
	}
	if cpu.X86.HasAVX512 && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VNNI {
		r.name, r.byteTile, r.byteColumns, r.doubleTile = "AVX-512 VNNI", byteTileAVX512, 4*TileColumns, doubleTileAVX512
		r.gelu, r.softmax, r.normalize, r.rotate, r.round = geluAVX512, softmaxAVX512, normalizeAVX512, rotateAVX512, roundAVX512
		sets = append(sets, r)
	}
	return sets
}

func byteTileAVX2(t *byteTile)
func byteTileAVXVNNI(t *byteTile)
func byteTileAVX512(t *byteTile)

func tileAVX2(out, base, a, b Matrix, depth int)
func doubleTileAVX512(out, base, a, b Matrix, depth int)
func transposeAVX2(out, in Matrix)

func geluAVX2(x []float32)
func softmaxAVX2(x []float32)
func normalizeAVX2(x, standard, scale, shift []float32, epsilon float32)
func rotateAVX2(out, x []float32) (low, high float32)
func roundAVX2(levels []byte, x []float32, low, factor float32)

func geluAVX512(x []float32)
func softmaxAVX512(x []float32)
func normalizeAVX512(x, standard, scale, shift []float32, epsilon float32)
func rotateAVX512(out, x []float32) (low, high float32)
func roundAVX512(levels []byte, x []float32, low, factor float32)
