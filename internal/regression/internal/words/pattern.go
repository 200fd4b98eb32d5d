package words

import (
	"fmt"
	"slices"
	"strings"
)

const (
	anyNumber = "#"
	anyEnding = "*"
)

// Pattern is what a text must hold. "stroma & Calvin cycle | dark reaction*" asks for both sides of
// "&", and on each side for one of the phrases between "|". "*" is any ending and "#" any number.
type Pattern struct {
	source string
	parts  [][]phrase
}

type phrase []string

// Parse reads a pattern.
func Parse(source string) (Pattern, error) {
	pattern := Pattern{source: strings.Join(strings.Fields(source), " ")}
	for part := range strings.SplitSeq(source, "&") {
		var choices []phrase
		for choice := range strings.SplitSeq(part, "|") {
			parsed := parsePhrase(choice)
			if len(parsed) == 0 {
				return Pattern{}, fmt.Errorf("the pattern %q needs a word other than an article on each side of | and &", source)
			}
			choices = append(choices, parsed)
		}
		pattern.parts = append(pattern.parts, choices)
	}
	return pattern, nil
}

func parsePhrase(source string) phrase {
	var parsed phrase
	for field := range strings.FieldsSeq(source) {
		found := Of(field)
		switch {
		case field == anyNumber:
			found = []string{anyNumber}
		case len(found) > 0 && strings.HasSuffix(field, anyEnding):
			found[len(found)-1] += anyEnding
		}
		parsed = append(parsed, found...)
	}
	return parsed
}

// OneOf matches any of the phrases, in which no character is special.
func OneOf(phrases ...string) Pattern {
	var choices []phrase
	for _, text := range phrases {
		if found := Of(text); len(found) > 0 {
			choices = append(choices, found)
		}
	}
	return Pattern{source: strings.Join(phrases, " | "), parts: [][]phrase{choices}}
}

// UnmarshalText parses a pattern of a task file.
func (p *Pattern) UnmarshalText(source []byte) (err error) {
	*p, err = Parse(string(source))
	return err
}

func (p Pattern) String() string { return p.source }

// IsZero reports that no pattern was given. Such a pattern is in every text.
func (p Pattern) IsZero() bool { return len(p.parts) == 0 }

// In reports whether text holds the pattern.
func (p Pattern) In(text string) bool { return p.Index(text) >= 0 }

// Index counts the words of text before the pattern, or is -1 when text does not hold it.
func (p Pattern) Index(text string) int {
	found := Of(text)
	first := len(found)
	for _, choices := range p.parts {
		at := indexOfAny(choices, found)
		if at < 0 {
			return -1
		}
		first = min(first, at)
	}
	return first
}

func indexOfAny(choices []phrase, text []string) int {
	for at := range text {
		for _, choice := range choices {
			if end := at + len(choice); end <= len(text) && slices.EqualFunc(choice, text[at:end], fits) {
				return at
			}
		}
	}
	return -1
}

func fits(wanted, w string) bool {
	if stem, open := strings.CutSuffix(wanted, anyEnding); open {
		return strings.HasPrefix(w, stem)
	}
	return wanted == w || wanted == anyNumber && isNumber(w)
}
