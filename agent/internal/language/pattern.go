package language

import (
	"regexp"
	"strings"
	"sync"
)

// Pattern is a regular expression that matches whole words, in any case. The zero Pattern matches nothing.
// It is compiled at its first use, since a run needs little of any pack but one.
type Pattern struct{ anywhere, atStart func() *regexp.Regexp }

// Go's \b knows only ASCII.
const (
	wordStart  = `(?:^|[^\pL\pN])`
	wordEnd    = `(?:$|[^\pL\pN])`
	apostrophe = `['’]`
)

// UnmarshalText reads alternatives that are separated by " | ". One that ends in an apostrophe, as the French
// article does, may run into the next word.
func (p *Pattern) UnmarshalText(text []byte) error {
	var whole, elided []string
	for alternative := range strings.SplitSeq(strings.TrimSpace(string(text)), " | ") {
		if strings.HasSuffix(alternative, apostrophe) {
			elided = append(elided, alternative)
		} else {
			whole = append(whole, alternative)
		}
	}
	var branches []string
	if len(whole) > 0 {
		branches = append(branches, "("+strings.Join(whole, "|")+")"+wordEnd)
	}
	if len(elided) > 0 {
		branches = append(branches, "("+strings.Join(elided, "|")+")")
	}
	source := "(?:" + strings.Join(branches, "|") + ")"
	p.anywhere, p.atStart = longest(wordStart+source), longest(`^[^\pL\pN]*`+source)
	return nil
}

func longest(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		compiled := regexp.MustCompile("(?i)" + source) // The packs are embedded, and a test compiles them all.
		compiled.Longest()
		return compiled
	})
}

// find gives the bounds of the first match, without the marks around it.
func find(expression func() *regexp.Regexp, text string) (start, end int, found bool) {
	if expression == nil {
		return 0, 0, false
	}
	// The first group that took part is the outer one of its branch.
	at := expression().FindStringSubmatchIndex(text)
	for i := 2; i < len(at); i += 2 {
		if at[i] >= 0 {
			return at[i], at[i+1], true
		}
	}
	return 0, 0, false
}

// In reports whether the pattern occurs in text.
func (p Pattern) In(text string) bool { return p.anywhere != nil && p.anywhere().MatchString(text) }

// Starts reports whether text begins with the pattern.
func (p Pattern) Starts(text string) bool { return p.atStart != nil && p.atStart().MatchString(text) }

// Is reports whether the pattern is all of text, but for punctuation.
func (p Pattern) Is(text string) bool {
	rest, found := p.CutPrefix(text)
	return found && Bare(rest) == ""
}

// Cut splits text around the first match.
func (p Pattern) Cut(text string) (before, match, after string, found bool) {
	if start, end, found := find(p.anywhere, text); found {
		return text[:start], text[start:end], text[end:], true
	}
	return text, "", "", false
}

// CutPrefix gives what follows the pattern, if text begins with it, and else text.
func (p Pattern) CutPrefix(text string) (rest string, found bool) {
	if _, end, found := find(p.atStart, text); found {
		return strings.TrimSpace(text[end:]), true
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
