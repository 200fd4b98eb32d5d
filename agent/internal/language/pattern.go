package language

import (
	"regexp"
	"strings"
)

// Pattern is a regular expression that matches whole words, in any case. The zero Pattern matches nothing.
type Pattern struct{ anywhere, atStart *regexp.Regexp }

// Go's \b knows only ASCII.
const (
	wordStart = `(?:^|[^\pL\pN])`
	wordEnd   = `(?:$|[^\pL\pN])`
)

// UnmarshalText compiles alternatives that are separated by "|". White space around a "|" is layout.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	source := "(" + strings.ReplaceAll(strings.TrimSpace(string(text)), " | ", "|") + ")" + wordEnd
	if p.anywhere, err = compileLongest(wordStart + source); err == nil {
		p.atStart, err = compileLongest(`^[^\pL\pN]*` + source)
	}
	return err
}

func compileLongest(source string) (*regexp.Regexp, error) {
	compiled, err := regexp.Compile("(?i)" + source)
	if err == nil {
		compiled.Longest()
	}
	return compiled, err
}

// In reports whether the pattern occurs in text.
func (p Pattern) In(text string) bool { return p.anywhere != nil && p.anywhere.MatchString(text) }

// Starts reports whether text begins with the pattern.
func (p Pattern) Starts(text string) bool { return p.atStart != nil && p.atStart.MatchString(text) }

// Is reports whether the pattern is all of text, but for punctuation.
func (p Pattern) Is(text string) bool {
	rest, found := p.CutPrefix(text)
	return found && Bare(rest) == ""
}

// Cut splits text around the first match.
func (p Pattern) Cut(text string) (before, match, after string, found bool) {
	if p.anywhere != nil {
		if at := p.anywhere.FindStringSubmatchIndex(text); at != nil {
			return text[:at[2]], text[at[2]:at[3]], text[at[3]:], true
		}
	}
	return text, "", "", false
}

// CutPrefix gives what follows the pattern, if text begins with it, and else text.
func (p Pattern) CutPrefix(text string) (rest string, found bool) {
	if p.atStart != nil {
		if at := p.atStart.FindStringSubmatchIndex(text); at != nil {
			return strings.TrimSpace(text[at[3]:]), true
		}
	}
	return text, false
}

// Trim drops the pattern from the start of text, as often as it stands there.
func (p Pattern) Trim(text string) string {
	for found := true; found; {
		text, found = p.CutPrefix(text)
	}
	return text
}

// Split gives the pieces of text between the matches.
func (p Pattern) Split(text string) []string {
	var pieces []string
	for found := true; found; {
		var before string
		before, _, text, found = p.Cut(text)
		pieces = append(pieces, before)
	}
	return pieces
}

// Remove drops every match.
func (p Pattern) Remove(text string) string {
	return strings.Join(strings.Fields(strings.Join(p.Split(text), "")), " ")
}
