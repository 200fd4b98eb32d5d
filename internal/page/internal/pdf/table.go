package pdf

import "slices"

// widestTable bounds the work of matching cells to columns.
const widestTable = 64

// tableLength is how many of the lines, from the first on, are rows of one table.
func tableLength(all []line) int {
	for i, row := range all {
		n := len(row.cells)
		isItem := n == 2 && len(row.cells[0].text) <= 4 && marker.MatchString(row.cells[0].text)
		if n < 2 || n > widestTable || isItem || i > 0 && !linesUp(all[i-1], row) {
			return i
		}
	}
	return len(all)
}

// linesUp reports whether two rows are close, and most gaps of the one with fewer cells meet gaps of the other.
func linesUp(above, below line) bool {
	if below.Top-above.Bottom > 3*below.cells[0].size || below.Bottom < above.Top { // A running head may be drawn last.
		return false
	}
	few, many := gaps(above), gaps(below)
	if len(few) > len(many) {
		few, many = many, few
	}
	shared := 0
	for _, gap := range few {
		if slices.ContainsFunc(many, func(other Box) bool { return gap.overlap(other) > 0 }) {
			shared++
		}
	}
	return 2*shared > len(few) || 2*shared == len(few) && shared > 0 && len(many) > 3
}

func gaps(row line) []Box {
	var found []Box
	for i, cell := range row.cells[1:] {
		found = append(found, Box{Left: row.cells[i].Right, Right: cell.Left})
	}
	return found
}

// cells gives each row a place for every column, so that a row with empty cells still lines up with its header.
func cells(rows []line) [][]string {
	columns := slices.MaxFunc(rows, func(a, b line) int { return len(a.cells) - len(b.cells) }).cells
	table := make([][]string, len(rows))
	for r, row := range rows {
		table[r] = make([]string, len(columns))
		free := 0
		for i, cell := range row.cells {
			best := free
			for c := free; c <= len(columns)-(len(row.cells)-i); c++ {
				if cell.overlap(columns[c].Box) > cell.overlap(columns[best].Box) {
					best = c
				}
			}
			table[r][best], free = finish(cell), best+1
		}
	}
	return table
}
