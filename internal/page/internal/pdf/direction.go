package pdf

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// These match the classes of a line's characters, as class gives them.
var (
	leftToRight = regexp.MustCompile(`L(?:[^R]*[LN])?|t?N+(?:sN+)*t?`)
	rightToLeft = regexp.MustCompile(`R(?:[^L]*R)?`)
)

// class is R or L for a letter by its direction, N for a digit, s for what parts digits and t for what ends them.
func class(char rune) byte {
	properties, _ := bidi.LookupRune(char)
	switch properties.Class() {
	case bidi.R, bidi.AL:
		return 'R'
	case bidi.L:
		return 'L'
	case bidi.EN, bidi.AN:
		return 'N'
	case bidi.CS, bidi.ES:
		return 's'
	case bidi.ET:
		return 't'
	}
	return ' '
}

// directions counts the letters that run each way.
func directions(glyphs []Glyph) (leftwards, rightwards int) {
	for _, g := range glyphs {
		switch class(g.Char) {
		case 'R':
			leftwards++
		case 'L':
			rightwards++
		}
	}
	return leftwards, rightwards
}

// inReadingOrder orders right-to-left text by where it stands, since files draw it in either order. A page that is mostly
// such text is mirrored, so that its lines, cells and columns too run as the rest of the layout expects.
func inReadingOrder(glyphs []Glyph) []Glyph {
	leftwards, rightwards := directions(glyphs)
	if leftwards == 0 {
		return glyphs
	}
	isMirrored := leftwards > rightwards
	var ordered []Glyph
	for len(glyphs) > 0 {
		line := glyphs[:lineLength(glyphs)]
		glyphs = glyphs[len(line):]
		if count, _ := directions(line); count == 0 && !isMirrored {
			ordered = append(ordered, line...)
			continue
		}
		pieces := piecesOf(line)
		if isMirrored {
			slices.Reverse(pieces)
		}
		for _, piece := range pieces {
			box := piece[0].Box
			for _, g := range piece {
				if g.Char != ' ' {
					box.include(g.Box)
				}
			}
			if isMirrored {
				box.Left, box.Right = -box.Right, -box.Left
			}
			reorder(piece, isMirrored)
			for _, g := range piece {
				ordered = append(ordered, Glyph{g.Char, box, g.Baseline})
			}
			ordered = append(ordered, Glyph{Char: ' '})
		}
	}
	return ordered
}

// lineLength is how many glyphs stand on the line of the first.
func lineLength(glyphs []Glyph) int {
	var first Glyph
	for i, g := range glyphs {
		if first.height() == 0 {
			first = g
		} else if g.height() > 0 && math.Abs(g.middle()-first.middle()) > 0.6*max(g.height(), first.height()) {
			return i
		}
	}
	return len(glyphs)
}

// piecesOf gives a line from left to right, with a space between its words, and cut at the wide gaps.
func piecesOf(line []Glyph) (pieces [][]Glyph) {
	type inWord struct {
		Glyph
		word int
	}
	var placed []inWord
	word, size := 0, 0.0
	for _, g := range line {
		if size = max(size, g.height()); unicode.IsSpace(g.Char) {
			word++
		} else {
			placed = append(placed, inWord{g, word})
		}
	}
	slices.SortStableFunc(placed, func(a, b inWord) int { return cmp.Compare(a.centre(), b.centre()) })
	edge := math.Inf(-1)
	for i, g := range placed {
		last := len(pieces) - 1
		switch gap := g.Left - edge; {
		case last < 0 || gap > widestSpace(0)*size:
			pieces, last = append(pieces, nil), last+1
		case gap > 0.22*size, gap > 0.1*size && g.word != placed[i-1].word: // joined letters may have boxes that do not touch
			pieces[last] = append(pieces[last], Glyph{Char: ' '})
		}
		pieces[last], edge = append(pieces[last], g.Glyph), max(edge, g.Right)
	}
	return pieces
}

// reorder turns a piece of a line from the order in which it stands to that in which it is read.
func reorder(piece []Glyph, isRightToLeftPage bool) {
	leftwards, rightwards := directions(piece)
	if leftwards > rightwards || 2*leftwards > rightwards && isRightToLeftPage {
		turn(piece)
		return
	}
	for _, at := range rightToLeft.FindAllIndex(classes(piece), -1) {
		turn(piece[at[0]:at[1]])
	}
}

// turn reverses right-to-left text, but not the numbers and Latin words in it.
func turn(text []Glyph) {
	for _, at := range leftToRight.FindAllIndex(classes(text), -1) {
		slices.Reverse(text[at[0]:at[1]])
	}
	slices.Reverse(text)
	// Files differ in whether a bracket is stored as it looks or as it is meant.
	isBracket := func(g Glyph) bool { return g.Char == '(' || g.Char == ')' }
	if first := slices.IndexFunc(text, isBracket); first >= 0 && text[first].Char == ')' &&
		(first == 0 || text[first-1].Char == ' ') {
		for i, g := range text {
			if isBracket(g) {
				text[i].Char = '(' + ')' - g.Char
			}
		}
	}
}

func classes(glyphs []Glyph) []byte {
	found := make([]byte, len(glyphs))
	for i, g := range glyphs {
		found[i] = class(g.Char)
	}
	return found
}
