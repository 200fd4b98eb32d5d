package page

import (
	"regexp"
	"strings"
	"unicode"
)

// Text is the page's main text, one block a line.
func (p *Page) Text() string {
	lines := make([]string, len(p.Blocks))
	for i, block := range p.Blocks {
		lines[i] = block.Text
	}
	return strings.Join(lines, "\n") + p.unlistedText()
}

// Contains reports whether each line of a quote is an unbroken span of the page, but for white space and
// footnote marks. No page contains an empty quote.
func (p *Page) Contains(quote string) bool {
	var text strings.Builder
	text.WriteString(p.Title + "\x00" + p.Text())
	header := ""
	for _, block := range p.Blocks {
		if block.Header != "" && block.Header != header {
			header = block.Header
			text.WriteString("\x00" + header)
		}
	}
	all := withoutSpace(text.String())
	for line := range strings.Lines(quote) {
		if line = withoutSpace(line); strings.Contains(all, line) {
			continue
		}
		if line = footnoteMark.ReplaceAllString(line, ""); line == "" || !strings.Contains(all, line) {
			return false
		}
	}
	return withoutSpace(quote) != ""
}

var footnoteMark = regexp.MustCompile(`\[(\d{1,3}|[a-z]|note\d{1,3}|citationneeded)\]`)

func withoutSpace(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}
