package page

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

var (
	number = regexp.MustCompile(`^[-+(]?\p{Sc}? ?\d[\d.,:/ -]*[%)\p{Sc}]?$`)
	year   = regexp.MustCompile(`^(19|20)\d\d([-/]\d\d)?$`)
)

// looksLikeHeader judges the first row of a table that does not say whether it has a header.
func looksLikeHeader(cells []string) bool {
	const longestLabel = 200
	return !slices.ContainsFunc(cells, func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return len(cell) > longestLabel || number.MatchString(cell) && !year.MatchString(cell)
	})
}

// guessHeaders gives a header to the tables that have none, where their first row looks like one.
func guessHeaders(blocks []Block) {
	headers := map[int]string{} // by group, for the tables that have begun
	for i, block := range blocks {
		if block.Kind != Row || block.Header != "" {
			continue
		}
		header, begun := headers[block.Group]
		if cells := strings.Split(block.Text, "|"); !begun && looksLikeHeader(cells) && !strings.Contains(cells[0], ":") {
			headers[block.Group] = block.Text
		} else {
			headers[block.Group], blocks[i].Header = header, header
		}
	}
}

// sheetRow is a row of a spreadsheet that has at least one value.
type sheetRow struct {
	cells            []string
	place, placeName string
}

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

// readSheet reads rows as one table. Rows at the top that are much narrower than the table are its title.
func (w *flow) readSheet(rows []sheetRow) {
	const sample = 50
	var widths []int
	margin := math.MaxInt // empty columns at the left
	for i, row := range rows {
		if i < sample {
			widths = append(widths, filled(row.cells))
		}
		margin = min(margin, slices.IndexFunc(row.cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }))
	}
	slices.Sort(widths)
	group, header, begun := w.newGroup(), "", false
	for _, row := range rows {
		block := rowOf(row.cells[margin:])
		switch count, usual := filled(row.cells), widths[len(widths)*3/4]; {
		case begun:
			block.Group, block.Header = group, header
		case 2*count <= usual || count == 1:
			block = Block{Kind: Paragraph, Text: collapse(strings.Join(row.cells, " "))}
		default:
			if block.Group, begun = group, true; looksLikeHeader(row.cells) {
				header = block.Text
			}
		}
		block.Place, block.PlaceName = row.place, row.placeName
		w.add(block)
	}
}
