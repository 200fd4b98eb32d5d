package kernel

// Weights are a linear layer's matrix, packed so that a tile reads its part in one straight run.
type Weights struct {
	panels          []float32 // for each TileColumns outputs, a matrix of inputs × TileColumns
	inputs, outputs int
}

// Pack copies a matrix that has one row for each output. Outputs must be a multiple of TileColumns.
func Pack(m Matrix, outputs, inputs int) Weights {
	w := Weights{make([]float32, inputs*outputs), inputs, outputs}
	for output := range outputs {
		column := w.panels[output/TileColumns*TileColumns*inputs+output%TileColumns:]
		for input, weight := range m.From(output, 0).Data[:inputs] {
			column[input*TileColumns] = weight
		}
	}
	return w
}

// Apply sets the first rows of out to base + in·w. Out may be base.
func (w Weights) Apply(out, base, in Matrix, rows int) {
	for column := 0; column < w.outputs; column += TileColumns {
		panel := Matrix{w.panels[column*w.inputs:], TileColumns}
		Multiply(out.From(0, column), base.From(0, column), in, panel, rows, w.inputs, TileColumns)
	}
}
