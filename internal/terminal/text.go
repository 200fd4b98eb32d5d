package terminal

import (
	"strings"
	"unicode"
)

// Clean drops every character that could command a terminal or reorder its text. Tabs and line feeds stay.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		isOverride := r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
		if isOverride || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// Line is Clean for text that must stay on one line.
func Line(text string) string { return strings.Join(strings.Fields(Clean(text)), " ") }
