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

// NewMatrix allocates a matrix with spare rows, so that a tile may start at any of its rows.
func NewMatrix(rows, columns int) Matrix {
	return Matrix{make([]float32, (rows+TileRows)*columns), columns}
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
	for column := 0; column < columns; column += TileColumns {
		for row := 0; row < rows; row += TileRows {
			tile(out.From(row, column), base.From(row, column), a.From(row, 0), b.From(0, column), depth)
		}
	}
}
