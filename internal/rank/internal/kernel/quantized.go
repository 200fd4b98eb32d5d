package kernel

// WidthStep divides the width of every Quantized and Weights.
const WidthStep = rotated * TileColumns

// rotated is how many numbers a rotation mixes.
const rotated = 8

// Quantized is a matrix in 8 bits, with a range for each row. A few of a transformer's values are far larger than the
// rest, and would take up that range. So each row is first rotated, which spreads them out. Weights are rotated too,
// which leaves the products the same.
type Quantized struct {
	levels  []byte
	ranges  []rowRange
	scratch []float32 // one row
}

// A rowRange says that a level stands for zero + level·step.
type rowRange struct{ zero, step float32 }

// NewQuantized allocates a matrix with spare rows for its last tile.
func NewQuantized(rows, width int) *Quantized {
	mustDivide(width, WidthStep)
	rows = RoundUp(rows, TileRows)
	return &Quantized{make([]byte, rows*width), make([]rowRange, rows), make([]float32, width)}
}

// Set stores x as the given row.
func (q *Quantized) Set(row int, x []float32) {
	low, high := use.rotate(q.scratch, x[:len(q.scratch)])
	step := max((high-low)/255, leastStep)
	use.round(q.row(row), q.scratch, low, 1/step)
	q.ranges[row] = rowRange{low + signBit*step, step}
}

// leastStep serves a row whose numbers are all the same.
const leastStep = 1e-12

// Move copies one row over another.
func (q *Quantized) Move(to, from int) {
	copy(q.row(to), q.row(from))
	q.ranges[to] = q.ranges[from]
}

func (q *Quantized) row(row int) []byte { return q.levels[row*len(q.scratch):][:len(q.scratch)] }

// plainRotate applies a Hadamard matrix to each eight numbers that lie an eighth of x apart, and gives the results' range.
func plainRotate(out, x []float32) (low, high float32) {
	copy(out, x)
	for half := len(x) / rotated; half < len(x); half *= 2 {
		for start := 0; start < len(x); start += 2 * half {
			a, b := out[start:][:half], out[start+half:][:half]
			for i := range a {
				a[i], b[i] = a[i]+b[i], a[i]-b[i]
			}
		}
	}
	low, high = out[0], out[0]
	for _, v := range out[:len(x)] {
		low, high = min(low, v), max(high, v)
	}
	return low, high
}

// plainRound stores each (x - low)·factor, which must be from 0 to 255, less signBit.
func plainRound(levels []byte, x []float32, low, factor float32) {
	for i, v := range x {
		levels[i] = byte(int32((v-low)*factor+0.5)) ^ signBit
	}
}
