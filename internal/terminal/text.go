package terminal

import (
	"io"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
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

// longestLine keeps prose readable in a wide window.
const longestLine = 100

// wrap breaks text at spaces to fit a terminal, and indents every line but the first.
// A long word, such as an address, stays whole so that it can be copied.
func (s screen) wrap(text, indent string) string {
	if !s.isTerminal() {
		return text
	}
	width, _ := s.size()
	room := min(width-1, longestLine) - ansi.StringWidth(indent)
	var wrapped strings.Builder
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			wrapped.WriteString("\n" + indent)
		}
		used := 0
		for j, word := range strings.Split(line, " ") {
			length := ansi.StringWidth(word)
			if j > 0 && used > 0 && used+1+length > room {
				wrapped.WriteString("\n" + indent)
				used = 0
			} else if j > 0 {
				wrapped.WriteByte(' ')
				used++
			}
			wrapped.WriteString(word)
			used += length
		}
	}
	return wrapped.String()
}

// Fit cuts a line to the terminal's width, but never within its first columns. Elsewhere the line stays whole.
func Fit(out io.Writer, line string, keptColumns int) string {
	s := screenOf(out)
	if !s.isTerminal() {
		return line
	}
	width, _ := s.size()
	return ansi.Truncate(line, max(width-1, keptColumns+1), "…")
}
