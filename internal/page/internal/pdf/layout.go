package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// Part is a paragraph or a table.
type Part struct {
	Text string
	// Large and Small mark text that is set larger or smaller than most of its page.
	Large, Small bool
	// Rows are the cells of a table, which has no Text.
	Rows [][]string
	// Continues marks a table that goes on from the page before.
	Continues bool
	// cells are those of a Text of one line, which may be the last row of such a table.
	cells []string
}

var (
	marker      = regexp.MustCompile(`^(?:[•◦▪‣●○■*–\x{f000}-\x{f0ff}-]|\d{1,3}[.)])(?:\s|$)`)
	clauseLabel = regexp.MustCompile(`^(?:\d{1,3}(?:\.\d{1,2})+\.?|\(\w{1,4}\))$`)
	clauseStart = regexp.MustCompile(`^(?:\d{1,3}(?:\.\d{1,2})+\.?|\(\w{1,4}\)) \p{Lu}\p{Ll}*(?: |$)`)
	pageNumber  = regexp.MustCompile(`^\d{1,4}$`)
	labelled    = regexp.MustCompile(`^\p{Lu}[\p{L} ]{0,30}:\s`)
)

// longestRow tells a lone row of a table from two columns of prose, in bytes.
const longestRow = 150

// Layout finds the paragraphs and tables of a page, in reading order.
func Layout(glyphs []Glyph) []Part {
	rest := untangleColumns(lines(spans(inReadingOrder(glyphs))))
	for i, l := range rest {
		if len(l.cells) == 2 && strings.Count(l.cells[1].text, " ") > 2 && clauseLabel.MatchString(l.cells[0].text) { // no row of a table
			rest[i] = lineOf(l.whole())
		}
	}
	if last := len(rest) - 1; last > 0 && pageNumber.MatchString(rest[last].whole().text) &&
		rest[last].Top-rest[last-1].Bottom > rest[last].height() {
		rest = rest[:last]
	}
	var sizes []float64
	for _, glyph := range glyphs {
		if glyph.height() > 0 {
			sizes = append(sizes, glyph.height())
		}
	}
	usual := median(sizes)
	var parts []Part
	var prose []span
	lone := map[string][]string{}
	for len(rest) > 0 {
		if rows := tableLength(rest); rows > 1 {
			parts = append(append(parts, paragraphs(prose, usual)...), Part{Rows: cells(rest[:rows])})
			prose, rest = nil, rest[rows:]
		} else {
			if l := rest[0]; tableLength(rest[:1]) == 1 && len(l.whole().text) <= longestRow {
				lone[finish(rest[0].whole())] = cells(rest[:1])[0]
			}
			prose, rest = append(prose, rest[0].whole()), rest[1:]
		}
	}
	parts = append(parts, paragraphs(prose, usual)...)
	for i := range parts {
		parts[i].cells = lone[parts[i].Text]
	}
	return parts
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func paragraphs(prose []span, usualSize float64) []Part {
	var parts []Part
	start := 0
	for i := range prose {
		if i+1 == len(prose) || !goesOn(prose, i) {
			size := prose[start].size
			parts = append(parts, Part{Text: finish(prose[start : i+1]...), Large: size > 1.15*usualSize, Small: size < 0.87*usualSize})
			start = i + 1
		}
	}
	return parts
}

// goesOn reports whether the paragraph of line i goes on in the next line.
func goesOn(prose []span, i int) bool {
	this, next := prose[i], prose[i+1]
	gap := next.Top - this.Bottom
	switch {
	case marker.MatchString(next.text), clauseStart.MatchString(next.text) && finished.MatchString(tail(this.text)), math.Abs(this.size-next.size) > 0.15*this.size:
		return false
	case startsLower(next.text) && gap < 1.5*this.size: // in the next column too
		return true
	case gap > 1.5*this.size, gap < -this.size, labelled.MatchString(next.text), len(this.text) < 25:
		return false
	}
	margin, spacing := this.Right, gap
	for j := max(0, i-4); j < min(len(prose), i+5); j++ {
		if prose[j].overlap(this.Box) > 0 && math.Abs(prose[j].size-this.size) < 0.1*this.size {
			margin = max(margin, prose[j].Right)
		}
		if j > 0 && prose[j].Top > prose[j-1].middle() {
			spacing = min(spacing, prose[j].Top-prose[j-1].Bottom)
		}
	}
	word, _, _ := strings.Cut(next.text, " ")
	wordWidth := (next.Right - next.Left) * float64(len(word)+3) / float64(len(next.text)+1)
	return gap < spacing+0.4*this.size && this.Right+wordWidth > margin
}

// untangleColumns mends pages that draw a line of the left column, then one of the right, and so on.
func untangleColumns(all []line) []line {
	var ordered []line
	for len(all) > 0 {
		var left, right []line
		n, running := 0, 0
		for ; n < len(all); n++ {
			cells := all[n].cells
			if len(cells) == 2 && (n == 0 || cells[0].Right < right[0].Left && cells[1].Left > left[0].Right) {
				right = append(right, lineOf(cells[1]))
			} else if n == 0 || all[n].Right >= right[0].Left || len(cells) > 1 {
				break
			}
			left = append(left, lineOf(cells[0]))
			if len(cells) == 2 && len(cells[0].text) > 25 && len(cells[1].text) > 25 && (startsLower(cells[0].text) || startsLower(cells[1].text)) {
				running++
			}
		}
		if n = max(n, 1); running >= 2 && 3*running > len(right) {
			ordered = append(append(ordered, left...), right...)
		} else {
			ordered = append(ordered, all[:n]...)
		}
		all = all[n:]
	}
	return ordered
}
