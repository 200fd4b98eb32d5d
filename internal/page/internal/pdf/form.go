package pdf

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// field is a place on a form, and what was entered there.
type field struct {
	Box
	name, value string
	// isChoice marks a box to tick.
	isChoice bool
}

// farthestLabel is how many line heights may lie between a label and the field to its right.
const farthestLabel = 25

// filledIn writes each value beside its printed label. Those that have none are given as lines, under the field's own name.
func filledIn(glyphs []Glyph, fields []field) (filled []Glyph, loose []string) {
	if len(fields) == 0 {
		return glyphs, nil
	}
	glyphs = slices.DeleteFunc(glyphs, func(g Glyph) bool { // the line to write on
		return (g.Char == '_' || g.Char == '.' || g.Char == '…') && slices.ContainsFunc(fields, func(f field) bool { return f.holds(g) })
	})
	before, after := map[int]string{}, map[int]string{} // by glyph
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(a.Left, b.Left) })
	for _, f := range fields {
		left, right := f.neighbours(glyphs)
		label := left
		if _, isTaken := after[left]; left < 0 || isTaken {
			label = f.labelAbove(glyphs)
		}
		_, isTaken := after[label]
		switch {
		case f.isChoice && right >= 0:
			before[right] = f.value + " "
		case label < 0 || isTaken:
			if f.value != "" && f.value != "☐" {
				loose = append(loose, strings.TrimPrefix(f.name+": "+f.value, ": "))
			}
		case f.value == "":
			after[label] = ""
		case strings.ContainsRune(":?,$£€", glyphs[label].Char), right >= 0 && !unicode.IsUpper(glyphs[right].Char):
			after[label] = " " + f.value
		default:
			after[label] = ": " + f.value
		}
		if !f.isChoice && label == left && left >= 0 && right >= 0 && !unicode.IsUpper(glyphs[right].Char) { // a blank in a sentence
			glyphs[right].Left = glyphs[left].Right
			after[left] += " "
		}
	}
	for i, g := range glyphs {
		filled = append(append(append(filled, beside(g, before[i])...), g), beside(g, after[i])...)
	}
	return filled, loose
}

// beside gives text the place of a glyph.
func beside(g Glyph, text string) (glyphs []Glyph) {
	for _, g.Char = range text {
		glyphs = append(glyphs, g)
	}
	return glyphs
}

// neighbours are the nearest glyph to the left of a field, and one that follows it closely, or -1.
func (f field) neighbours(glyphs []Glyph) (left, right int) {
	left, right = -1, -1
	for i, g := range glyphs {
		switch {
		case g.height() == 0, g.middle() < f.Top, g.middle() > f.Bottom:
		case g.centre() < f.Left && f.Left-g.Right < farthestLabel*g.height() && (left < 0 || g.Right > glyphs[left].Right):
			left = i
		case g.centre() > f.Right && g.Left-f.Right < 1.5*g.height() && (right < 0 || g.Left < glyphs[right].Left):
			right = i
		}
	}
	return left, right
}

// labelAbove is the last glyph of the text that stands right above a field, or -1.
func (f field) labelAbove(glyphs []Glyph) int {
	label := -1
	for i, g := range glyphs {
		isAbove := g.height() > 0 && g.middle() < f.Top+g.height()/2 && f.Top-g.Bottom < g.height() && g.overlap(f.Box) > 0
		goesOn := label >= 0 && g.Baseline == glyphs[label].Baseline && g.Left > glyphs[label].Left && g.Left-glyphs[label].Right < g.height()
		if goesOn || isAbove && (label < 0 || g.Baseline > glyphs[label].Baseline) {
			label = i
		}
	}
	return label
}
