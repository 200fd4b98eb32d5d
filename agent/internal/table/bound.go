package table

import (
	"regexp"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// bound is a condition on an amount, such as "under 2 kg".
type bound struct {
	limit check.Quantity
	// isUpper marks a limit from above. isInclusive admits the limit itself.
	isUpper, isInclusive bool
	// text is the bound in the words that gave it, and noun what it counts when it has no unit.
	text, noun string
}

// cueWords is the most words that the cue of a bound has.
const cueWords = 3

var wordPattern = regexp.MustCompile(`[$€£]?[\pL\pN](?:[\pL\pM\pN]|[.,'’][\pL\pN])*[%+#]*`)

// boundsIn finds the bounds in text. "Between 2 and 3 kg" gives two, with one text.
func (l *lexicon) boundsIn(text string) []bound {
	var bounds []bound
	quantities := check.Quantities(text)
	for i, quantity := range quantities {
		start, isRange := endsWith(text[:quantity.Start], l.Between)
		if isRange && i+1 < len(quantities) && l.And.Is(text[quantity.End:quantities[i+1].Start]) {
			upper := quantities[i+1]
			if quantity.Unit == (check.Unit{}) {
				quantity.Unit, quantity.IsYear = upper.Unit, upper.IsYear
			}
			noun, end := l.nounAfter(upper, text)
			bounds = append(bounds, bound{quantity, false, true, text[start:end], noun}, bound{upper, true, true, text[start:end], noun})
		} else if b, isBound := l.boundAt(quantity, text); isBound {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// boundAt gives the bound that a cue before or after one of text's quantities makes of it.
func (l *lexicon) boundAt(quantity check.Quantity, text string) (bound, bool) {
	noun, end := l.nounAfter(quantity, text)
	for _, cue := range []struct {
		language.Pattern
		isUpper, isInclusive, follows bool
	}{
		{l.AtMost, true, true, false}, {l.NoLess, false, true, false}, {l.Below, true, false, false},
		{l.Above, false, false, false}, {l.OrLess, true, true, true}, {l.OrMore, false, true, true},
	} {
		if !cue.follows {
			if start, found := endsWith(text[:quantity.Start], cue.Pattern); found {
				return bound{quantity, cue.isUpper, cue.isInclusive, text[start:end], noun}, true
			}
		} else if rest, found := cue.CutPrefix(text[end:]); found {
			whole := strings.TrimRight(strings.TrimSuffix(text, rest), " ")[quantity.Start:]
			return bound{quantity, cue.isUpper, cue.isInclusive, whole, noun}, true
		}
	}
	return bound{}, false
}

// endsWith gives where the longest match of a cue begins that ends text.
func endsWith(text string, cue language.Pattern) (start int, found bool) {
	words := wordPattern.FindAllStringIndex(text, -1)
	for _, at := range words[max(len(words)-cueWords, 0):] {
		if cue.Is(text[at[0]:]) {
			return at[0], true
		}
	}
	return 0, false
}

// nounAfter gives the word that a number without a unit counts, and where in text that word ends, or else the quantity.
func (l *lexicon) nounAfter(q check.Quantity, text string) (noun string, end int) {
	after := text[q.End:]
	at := wordPattern.FindStringIndex(after)
	if q.Dimension() != "" || at == nil || at[0] != 1 || l.lang.IsStop(after[at[0]:at[1]]) {
		return "", q.End
	}
	return after[at[0]:at[1]], q.End + at[1]
}

// fits reports whether an amount is of the sort that the bound limits.
func (b bound) fits(q check.Quantity) bool {
	return q.Dimension() == b.limit.Dimension() || b.noun != "" && q.IsYear
}

// admits compares an amount that fits, in the base unit.
func (b bound) admits(q check.Quantity) bool {
	if order := q.Compare(b.limit); order != 0 {
		return order < 0 == b.isUpper
	}
	return b.isInclusive
}
