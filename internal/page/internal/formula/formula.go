// Package formula writes on one line what is set in two dimensions: raised and lowered text, fractions and roots.
package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	figures = regexp.MustCompile(`^[-+−–()]*\d[-+−–()\d]*$|^[-+−]$`)
	raise   = strings.NewReplacer(strings.Fields("0 ⁰ 1 ¹ 2 ² 3 ³ 4 ⁴ 5 ⁵ 6 ⁶ 7 ⁷ 8 ⁸ 9 ⁹ + ⁺ - ⁻ − ⁻ – ⁻ ( ⁽ ) ⁾")...)
	lower   = strings.NewReplacer(strings.Fields("0 ₀ 1 ₁ 2 ₂ 3 ₃ 4 ₄ 5 ₅ 6 ₆ 7 ₇ 8 ₈ 9 ₉ + ₊ - ₋ − ₋ – ₋ ( ₍ ) ₎")...)
	// ending is what is raised only by custom, as in 1st, 2e and Mme.
	ending = regexp.MustCompile(`^(?i:st|nd|rd|th|[eoa]|ers?|res?|[eè]mes?|[oa]s|de|ste|me|lle|tm|sm)\.?$`)
	// single is one number or one symbol, with its scripts, or one pair of brackets.
	single = regexp.MustCompile(`^(?:(?:\d+(?:[.,]\d+)?|\S)[\p{No}\p{Mn}⁺⁻]*|\([^()]*\))$`)
)

// longestScript is in characters. Longer text is small print.
const longestScript = 24

// Raised is text as an exponent or a mark: "⁵", or "^(n+1)" where there are no such characters.
func Raised(text string) string {
	if ending.MatchString(text) {
		return text
	}
	return Power(text)
}

// Power is Raised inside a formula, where nothing is a word's ending.
func Power(text string) string { return script(text, raise, "^") }

// Lowered is text as an index: "₂", or "_(max)".
func Lowered(text string) string { return script(text, lower, "_") }

func script(text string, small *strings.Replacer, sign string) string {
	switch {
	case figures.MatchString(text):
		return small.Replace(text)
	case utf8.RuneCountInString(text) > longestScript && strings.Contains(text, " "),
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '∞' }):
		return text
	}
	return sign + grouped(text)
}

// Fraction is set apart from its neighbours, so that one and a half does not read as 11/2.
func Fraction(above, below string) string { return "(" + grouped(above) + "/" + grouped(below) + ")" }

// Root is a square root when degree is empty.
func Root(degree, of string) string {
	if degree != "" {
		return " " + Power(degree) + "√" + grouped(of)
	}
	return "√(" + of + ")"
}

func grouped(text string) string {
	if single.MatchString(text) {
		return text
	}
	return "(" + text + ")"
}
