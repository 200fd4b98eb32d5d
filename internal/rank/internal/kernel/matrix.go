// Package kernel is the arithmetic of a transformer: in plain Go, and in assembly where the processor allows.
// Each row of a result depends on that row of the input alone, bit for bit, so batching never changes a score.
package kernel

// Products are computed in tiles of this shape, which fills the vector registers of amd64.
// Matrices need room for their rows and columns rounded up to it.
const (
	TileRows    = 6
	TileColumns = 16
)

// RoundUp gives the least multiple of step that is at least n.
func RoundUp(n, step int) int { return (n + step - 1) / step * step }

// A Matrix is a view of numbers whose rows start Stride apart. With a Stride of zero, every row is the same.
type Matrix struct {
	Data   []float32
	Stride int
}

// NewMatrix allocates a matrix with spare rows, so that a tile or its transpose may start at any of its rows.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{make([]float32, (rows+TileColumns)*columns), columns}
}

// From is the view that starts at the given row and column.
func (m Matrix) From(row, column int) Matrix { return Matrix{m.Data[row*m.Stride+column:], m.Stride} }

// Row is one whole row.
func (m Matrix) Row(row int) []float32 { return m.Data[row*m.Stride:][:m.Stride] }

// mustHold is the bounds check that assembly lacks.
func (m Matrix) mustHold(rows, columns int) { _ = m.Data[(rows-1)*m.Stride+columns-1] }

// Multiply sets out to base + a·b, where a is rows × depth and b is depth × columns. Out may be base.
// Rows and columns are rounded up to whole tiles.
func Multiply(out, base, a, b Matrix, rows, depth, columns int) {
	rows, columns = RoundUp(rows, TileRows), RoundUp(columns, TileColumns)
	out.mustHold(rows, columns)
	base.mustHold(rows, columns)
	a.mustHold(rows, depth)
	b.mustHold(depth, columns)
	for column := 0; column < columns; {
		tile, width := use.tile, TileColumns
		if use.doubleTile != nil && columns-column > TileColumns {
			tile, width = use.doubleTile, 2*TileColumns
		}
		for row := 0; row < rows; row += TileRows {
			tile(out.From(row, column), base.From(row, column), a.From(row, 0), b.From(0, column), depth)
		}
		column += width
	}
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

// block is the side of the squares that Transpose takes.
const block = 8

// Transpose copies the rows of in to the columns of out. Both counts must be multiples of TileColumns.
func Transpose(out, in Matrix, rows, columns int) {
	mustDivide(rows, TileColumns)
	mustDivide(columns, TileColumns)
	in.mustHold(rows, columns)
	out.mustHold(columns, rows)
	for row := 0; row < rows; row += block {
		for column := 0; column < columns; column += block {
			use.transpose(out.From(column, row), in.From(row, column))
		}
	}
}

func plainTranspose(out, in Matrix) {
	for row := range block {
		for column, v := range (*[block]float32)(in.From(row, 0).Data) {
			out.Data[column*out.Stride+row] = v
		}
	}
}
