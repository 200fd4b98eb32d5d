package page

import (
	"regexp"
	"slices"
	"strings"
)

var (
	number = regexp.MustCompile(`^[-+−(]?(?:\p{Sc}|[A-Z]{3} )? ?[-−(]?\.?\d[\d.,:/'’ -]*(?:[eE][-+]?\d+)?(?:[%\p{Sc}]|CR|DR| [A-Z]{3})?\)?$`)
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

func filled(cells []string) int {
	count := 0
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}
