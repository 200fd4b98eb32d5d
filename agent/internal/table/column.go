package table

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	noColumn = -1
	// sampleSize is how many of a column's cells show whether it holds amounts.
	sampleSize = 30
	// leadWords is how many words before a bound may name its column.
	leadWords = 3
)

// boundedColumn gives the column that a bound of the question limits.
func (s sheet) boundedColumn(question string, b bound) int {
	lead, _, _ := strings.Cut(question, b.text)
	words := strings.Fields(lead)
	lead = strings.Join(words[max(len(words)-leadWords, 0):], " ")
	return s.columnFor(lead+" "+b.text, func(a check.Amount) bool { return b.fits(a.Quantity) || a.Dimension() == "" })
}

// columnFor gives the column of amounts that text names, or whose measure it names, or else the only one that fits.
func (s sheet) columnFor(text string, fits func(check.Amount) bool) int {
	best, most := noColumn, 0.0
	var fitting []int
	for column, header := range s.Columns {
		sample, isNumeric := s.sampleOf(column)
		if !isNumeric || fits != nil && !fits(sample) {
			continue
		}
		if score := s.words.columnScore(text, header, sample); score > most {
			best, most = column, score
		}
		if sample.Dimension() != "" {
			fitting = append(fitting, column)
		}
	}
	if best == noColumn && fits != nil && len(fitting) == 1 {
		return fitting[0]
	}
	return best
}

// columnScore says how clearly text means a column: by its header's words, by its measure, or by its unit.
func (l *lexicon) columnScore(text, header string, sample check.Amount) (score float64) {
	if terms := l.lang.Terms(strings.ReplaceAll(header, "_", " ")); len(terms) > 0 {
		score = 2 * check.Coverage(terms, rank.Terms(text))
	}
	switch measure := l.measureIn(text); {
	case measure == nil:
	case measure.Noun.In(header):
		score++
	case slices.Contains(measure.Dimensions, sample.Dimension()):
		score += 0.5
	}
	return score
}

// columnNamed gives the first column whose header has text's first keyword, among those of amounts or among the others.
func (s sheet) columnNamed(text string, ofAmounts bool) int {
	keywords := s.words.lang.Keywords(text)
	if len(keywords) == 0 {
		return noColumn
	}
	name := rank.Terms(s.words.Article.Trim(keywords[0]))
	for column, header := range s.Columns {
		if _, isNumeric := s.sampleOf(column); isNumeric == ofAmounts && evidence.Holds(rank.Terms(header), name) {
			return column
		}
	}
	return noColumn
}

// sampleOf gives an amount of a column, and reports whether most of its first cells are amounts.
func (s sheet) sampleOf(column int) (sample check.Amount, isNumeric bool) {
	records, held := first(s.Records, sampleSize), 0
	for _, record := range slices.Backward(records) {
		if found, isThere := s.cellAmount(record, column); isThere {
			sample, held = found, held+1
		}
	}
	return sample, 2*held >= len(records)
}

// cellAmount gives the amount that a cell begins with. One after words is part of a name.
func (s sheet) cellAmount(record *evidence.Passage, column int) (check.Amount, bool) {
	cells := record.Cells()
	if len(cells) != len(s.Columns) {
		return check.Amount{}, false
	}
	amounts := check.Amounts(cells[column], s.Columns[column])
	if len(amounts) == 0 || language.Bare(cells[column][:amounts[0].Start]) != "" {
		return check.Amount{}, false
	}
	return amounts[0], true
}

func first[T any](items []T, count int) []T { return items[:min(count, len(items))] }
