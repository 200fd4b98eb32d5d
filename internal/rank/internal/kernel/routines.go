package kernel

// routines are the inner loops for one kind of processor. The plain ones say what each does.
type routines struct {
	name string

	byteTile    func(t *byteTile)
	byteColumns int // of a byteTile
	tile        func(out, base, a, b Matrix, depth int)
	doubleTile  func(out, base, a, b Matrix, depth int) // two tiles side by side; may be nil
	transpose   func(out, in Matrix)

	gelu      func(x []float32)
	softmax   func(x []float32)
	normalize func(x, standard, scale, shift []float32, epsilon float32)
	rotate    func(out, x []float32) (low, high float32)
	round     func(levels []byte, x []float32, low, factor float32)
}

var plain = routines{
	name: "plain Go", byteTile: plainByteTile, byteColumns: TileColumns, tile: plainTile, transpose: plainTranspose,
	gelu: plainGELU, softmax: plainSoftmax, normalize: plainNormalize, rotate: plainRotate, round: plainRound,
}

// supported lists what this processor can run, the fastest last. GODEBUG=cpu.avx512=off and the like shorten it.
var (
	supported = append([]routines{plain}, assembly()...)
	use       = supported[len(supported)-1]
)

// Name tells which instructions are in use.
func Name() string { return use.name }
