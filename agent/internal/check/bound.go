package check

import (
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// Bound is a condition on an amount, such as "under 2 kg".
type Bound struct {
	Limit Quantity
	// IsUpper marks a limit from above. Inclusive admits the limit itself.
	IsUpper, Inclusive bool
	// Text is the bound in the words that gave it, and Noun what it counts when it has no unit.
	Text, Noun string
}

// cueWords is the most words that the cue of a bound has.
const cueWords = 3

// Bounds finds the bounds in text. "Between 2 and 3 kg" gives two, with one Text.
func Bounds(text string, lang *language.Language) []Bound {
	var bounds []Bound
	quantities := Quantities(text)
	for i, quantity := range quantities {
		before, after := text[:quantity.Start], text[quantity.End:]
		if start, isRange := endsWith(before, lang.Cues.Between); isRange && i+1 < len(quantities) && lang.And.Is(text[quantity.End:quantities[i+1].Start]) {
			upper := quantities[i+1]
			if quantity.Unit == (Unit{}) {
				quantity.Unit, quantity.IsYear = upper.Unit, upper.IsYear
			}
			noun, length := nounAfter(upper, text[upper.End:], lang)
			whole := text[start : upper.End+length]
			bounds = append(bounds, Bound{quantity, false, true, whole, noun}, Bound{upper, true, true, whole, noun})
			continue
		}
		noun, length := nounAfter(quantity, after, lang)
		for _, cue := range []struct {
			language.Pattern
			isUpper, inclusive, follows bool
		}{
			{lang.AtMost, true, true, false}, {lang.NoLess, false, true, false}, {lang.Below, true, false, false},
			{lang.Above, false, false, false}, {lang.OrLess, true, true, true}, {lang.OrMore, false, true, true},
		} {
			start, found := endsWith(before, cue.Pattern)
			end := quantity.End + length
			if cue.follows {
				var rest string
				rest, found = cue.CutPrefix(text[end:])
				start, end = quantity.Start, len(strings.TrimRight(strings.TrimSuffix(text, rest), " "))
			}
			if found {
				bounds = append(bounds, Bound{quantity, cue.isUpper, cue.inclusive, text[start:end], noun})
				break
			}
		}
	}
	return bounds
}

// endsWith gives where the longest match of a cue begins that ends text.
func endsWith(text string, cue language.Pattern) (start int, found bool) {
	words := wordsOf(text)
	for _, w := range words[max(len(words)-cueWords, 0):] {
		if cue.Is(text[w.start:]) {
			return w.start, true
		}
	}
	return 0, false
}

// nounAfter gives the word that a number without a unit counts, and the length of text up to its end.
func nounAfter(q Quantity, text string, lang *language.Language) (noun string, length int) {
	words := wordsOf(text)
	if q.Dimension() != "" || len(words) == 0 || words[0].start != 1 || lang.IsStop(words[0].text) {
		return "", 0
	}
	return words[0].text, words[0].end
}

// Fits reports whether an amount is of the sort that the bound limits.
func (b Bound) Fits(q Quantity) bool {
	return q.Dimension() == b.Limit.Dimension() || b.Noun != "" && q.IsYear
}

// Admits compares an amount that fits, in the base unit.
func (b Bound) Admits(q Quantity) bool {
	const tie = 1e-9 // Converting units must not tip a tie.
	excess := q.InBaseUnit() - b.Limit.InBaseUnit()
	if max(excess, -excess) <= tie*b.Limit.InBaseUnit() {
		return b.Inclusive
	}
	return excess < 0 == b.IsUpper
}
