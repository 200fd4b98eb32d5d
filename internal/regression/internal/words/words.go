// Package words compares text as a reader would: without case, accents, punctuation or articles.
package words

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A number is in groups of three digits, or plain; either may have decimals.
const number = `\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|\d{1,3}(?:\.\d{3})+(?:,\d+)?\b|\d+(?:[.,]\d+)?`

var (
	word    = regexp.MustCompile(number + `|\pL+`)
	grouped = regexp.MustCompile(`^([1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+))([.,]\d+)?$`)
	// spaced finds the groups of a number such as "5 895".
	spaced = regexp.MustCompile(`\b\d{1,3}(?: \d{3})+\b`)
)

// Of returns the words of text, with every number in one spelling.
func Of(text string) []string {
	var found []string
	for _, w := range word.FindAllString(fold(text), -1) {
		if !isArticle(w) {
			found = append(found, plainNumber(w))
		}
	}
	return found
}

// AllIn reports whether source has every word of text.
func AllIn(text, source string) bool {
	known := Of(source)
	return !slices.ContainsFunc(Of(text), func(w string) bool { return !slices.Contains(known, w) })
}

func isArticle(w string) bool { return w == "a" || w == "an" || w == "the" }

func isNumber(w string) bool { return w != "" && w[0] >= '0' && w[0] <= '9' }

func fold(text string) string {
	var folded strings.Builder
	for _, r := range text {
		if unicode.Is(unicode.No, r) && r >= '¼' && (r <= '¾' || r >= '⅐') {
			folded.WriteByte(' ') // or "1½" would read as eleven halves
		}
		folded.WriteRune(r)
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(folded.String()))
}

// plainNumber drops the separators of thousands and spells the decimal mark as a point.
func plainNumber(w string) string {
	if parts := grouped.FindStringSubmatch(w); parts != nil {
		w = strings.NewReplacer(",", "", ".", "").Replace(parts[1]) + parts[2]
	}
	return strings.ReplaceAll(w, ",", ".")
}
