package words

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	// numberOrName takes the digits of a name such as CO2 along with its letters.
	numberOrName = regexp.MustCompile(`\pL[\pL\d]*|` + number)
	footnote     = regexp.MustCompile(`\[\d+\]`)
	spelled      = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
)

// NumbersMissing returns the numbers that claim states and source does not.
func NumbersMissing(claim, source string) []string {
	claim = footnote.ReplaceAllString(claim, " ")
	known := numbersOf(footnote.ReplaceAllString(source, " "))
	claim = spaced.ReplaceAllStringFunc(fold(claim), func(groups string) string {
		if known[strings.ReplaceAll(groups, " ", "")] {
			return ""
		}
		return groups
	})
	var missing []string
	for _, w := range numberOrName.FindAllString(claim, -1) {
		if isNumber(w) && !known[plainNumber(w)] && !slices.Contains(missing, w) {
			missing = append(missing, w)
		}
	}
	return missing
}

func numbersOf(text string) map[string]bool {
	known := map[string]bool{}
	for _, w := range Of(text) {
		if value := slices.Index(spelled, w); value >= 0 {
			w = strconv.Itoa(value)
		}
		known[w] = true
	}
	for _, w := range numberOrName.FindAllString(fold(text), -1) {
		known[plainNumber(w)] = true
	}
	for _, groups := range spaced.FindAllString(fold(text), -1) {
		known[strings.ReplaceAll(groups, " ", "")] = true
	}
	return known
}
