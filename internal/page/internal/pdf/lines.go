package pdf

import (
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Box is a rectangle on a page, in points. Top is less than Bottom.
type Box struct{ Left, Right, Top, Bottom float64 }

func (b Box) height() float64 { return b.Bottom - b.Top }
func (b Box) middle() float64 { return (b.Top + b.Bottom) / 2 }
func (b Box) centre() float64 { return (b.Left + b.Right) / 2 }

// holds reports whether the middle of a glyph is in the box.
func (b Box) holds(g Glyph) bool {
	return g.centre() > b.Left && g.centre() < b.Right && g.middle() > b.Top && g.middle() < b.Bottom
}

// boxOf takes PDF's coordinates, which rise towards the top of the page.
func boxOf(left, right, top, bottom float32) Box {
	return Box{float64(min(left, right)), float64(max(left, right)), -float64(max(top, bottom)), -float64(min(top, bottom))}
}

// overlap is the width that two boxes share, or less than zero by the gap between them.
func (b Box) overlap(other Box) float64 { return min(b.Right, other.Right) - max(b.Left, other.Left) }

func (b *Box) include(other Box) {
	*b = Box{min(b.Left, other.Left), max(b.Right, other.Right), min(b.Top, other.Top), max(b.Bottom, other.Bottom)}
}

// Glyph is a character, in a box as high as its font. White space needs no box.
type Glyph struct {
	Char rune
	Box
	Baseline float64
}

const (
	// PDFium gives this for a hyphen that ends a line.
	lineEndHyphen = '\x02'
	// openHyphen stands for such a hyphen inside a paragraph, until mendHyphens has judged it.
	openHyphen = '\x03'
)

var inCapitals = regexp.MustCompile(`\p{Lu}{2}$`)

// brokenWord finds a line that ends inside a word or a range, where PDFium has not marked it.
var brokenWord = regexp.MustCompile(`[\pL\d]-$`)

// span is text with no wide gap in it: a line of a column, or a table cell.
type span struct {
	text string
	size float64 // the height of most of its glyphs
	Box
}

// spans cuts glyphs at line ends and at gaps wider than a few spaces.
func spans(glyphs []Glyph) []span {
	var (
		all     []span
		text    strings.Builder
		current span
		heights []float64
	)
	end := func() {
		if len(heights) > 0 {
			current.text, current.size = strings.TrimSpace(text.String()), median(heights)
			all = append(all, current)
		}
		text.Reset()
		heights = heights[:0]
	}
	var last Glyph
	for _, glyph := range glyphs {
		if unicode.IsSpace(glyph.Char) {
			text.WriteByte(' ')
			continue
		}
		size := max(glyph.height(), last.height())
		if math.Abs(glyph.middle()-last.middle()) > 0.6*size || -glyph.overlap(current.Box) > widestSpace(last.Char)*size {
			end()
		}
		if len(heights) == 0 {
			current.Box = glyph.Box
		} else if glyph.Left-current.Right > size/2 && !strings.HasSuffix(text.String(), " ") {
			text.WriteByte(' ')
		}
		current.include(glyph.Box)
		heights, last = append(heights, glyph.height()), glyph
		if glyph.Char >= '\ufb00' && glyph.Char <= '\ufefc' { // ligatures and joined forms of letters
			text.WriteString(norm.NFKC.String(string(glyph.Char)))
		} else {
			text.WriteRune(glyph.Char)
		}
	}
	end()
	return all
}

// widestSpace is the gap, in line heights, up to which text runs on. Justified text stretches most after a stop.
func widestSpace(after rune) float64 {
	if strings.ContainsRune(".,;?!", after) {
		return 2
	}
	return 0.85
}

// joinLines joins the lines of a paragraph, and marks the words that were split between them.
// A hyphen that ends the last line is left for a later join.
func joinLines(lines []span) string {
	var text strings.Builder
	for i, line := range lines {
		start, split := strings.CutSuffix(line.text, string(lineEndHyphen))
		text.WriteString(strings.ReplaceAll(start, string(lineEndHyphen), "-"))
		switch more := i+1 < len(lines); {
		case split && !more:
			text.WriteByte(lineEndHyphen)
		case split && !startsLower(lines[i+1].text) && !inCapitals.MatchString(tail(start)):
			text.WriteByte('-')
		case split:
			text.WriteByte(openHyphen)
		case more && (!strings.HasSuffix(start, "-") || !brokenWord.MatchString(tail(start))):
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// finish is the text of lines that nothing more will be joined to.
func finish(lines ...span) string {
	return strings.ReplaceAll(joinLines(lines), string(lineEndHyphen), "-")
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}

// line is the spans that stand side by side.
type line struct {
	cells []span
	Box
}

func lineOf(s span) line { return line{cells: []span{s}, Box: s.Box} }

// whole is the line as running text.
func (l line) whole() span {
	return span{text: joinLines(l.cells), size: l.cells[len(l.cells)-1].size, Box: l.Box}
}

// wrap adds a further line of text to the last cell.
func (l *line) wrap(s span) {
	cell := &l.cells[len(l.cells)-1]
	cell.text = joinLines([]span{*cell, s})
	cell.include(s.Box)
	l.include(s.Box)
}

// tallestCell is how many lines a table cell may have. Taller text is a column of the page.
const tallestCell = 6

// lines puts spans side by side. A table is drawn cell by cell, so a cell's later lines come before the next cell.
func lines(all []span) []line {
	var found []line
	for _, s := range all {
		last := len(found) - 1
		switch row := rowBeside(found, s); {
		case row >= 0:
			for _, below := range found[row+1:] {
				found[row].wrap(below.cells[0])
			}
			found = found[:row+1]
			found[row].cells = append(found[row].cells, s)
			found[row].include(s.Box)
		case last >= 0 && wrapsLastCell(found[last], s):
			found[last].wrap(s)
		default:
			found = append(found, lineOf(s))
		}
	}
	return found
}

// rowBeside is the index of the recent line to the right of which s stands, or -1.
func rowBeside(found []line, s span) int {
	for i := len(found) - 1; i >= max(0, len(found)-tallestCell) && found[i].Right <= s.Left; i-- {
		if s.middle() > found[i].Top && s.middle() < found[i].Bottom+0.2*s.size {
			return i
		}
		if len(found[i].cells) > 1 {
			break
		}
	}
	return -1
}

func wrapsLastCell(row line, s span) bool {
	n := len(row.cells)
	cell := row.cells[n-1]
	return n > 1 && s.Left > row.cells[n-2].Right && cell.overlap(s.Box) > 0 &&
		s.middle() > cell.Bottom && s.Top-cell.Bottom < 0.5*s.size && cell.height() < 2*tallestCell*s.size
}
