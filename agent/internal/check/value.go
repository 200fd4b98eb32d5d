package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// ValueType is the sort of value that a question asks for.
type ValueType int

// The types of value.
const (
	AnyValue ValueType = iota
	Date
	Amount
	Person
	Place
)

// Wanted is what a question asks for.
type Wanted struct {
	Type ValueType
	// Units are those that the question names.
	Units    []Unit
	question string
	lang     *language.Language
}

// WantedBy reads the question words.
func WantedBy(question string, lang *language.Language) Wanted {
	wanted := Wanted{question: question, lang: lang}
	switch cues := lang.Cues; {
	case cues.Quantity.In(question):
		wanted.Type, wanted.Units = Amount, UnitsAsked(question)
	case cues.When.In(question):
		wanted.Type = Date
	case cues.Who.In(question):
		wanted.Type = Person
	case cues.Where.In(question):
		wanted.Type = Place
	}
	return wanted
}

// HeldBy reports whether text has a value of the type that the question does not give itself.
func (w Wanted) HeldBy(text string) bool {
	switch w.Type {
	case Date:
		return w.hasNewNumber(text, true) || w.lang.Month.In(text) || w.lang.Cues.Time.In(text)
	case Person:
		return strings.ContainsFunc(text, unicode.IsLetter)
	case Amount:
		isNumberWord := func(word string) bool {
			number, isNumber := w.lang.Number(word)
			return isNumber && number <= len(w.lang.Numbers)
		}
		return w.hasNewNumber(text, false) || slices.ContainsFunc(language.Words(text), isNumberWord) || w.lang.Cues.Large.In(text)
	}
	return true
}

func (w Wanted) hasNewNumber(text string, isDate bool) bool {
	given := Quantities(w.question)
	return slices.ContainsFunc(Quantities(text), func(q Quantity) bool {
		return (isDate && q.Unit == Unit{} || !isDate && !q.IsYear) && !slices.ContainsFunc(given, func(g Quantity) bool { return g.Number == q.Number })
	})
}

// MissingUnits counts the asked units in which text gives no amount.
func (w Wanted) MissingUnits(text string) int {
	quantities, missing := Quantities(text), 0
	for _, unit := range w.Units {
		if _, found := InUnit(quantities, unit); !found {
			missing++
		}
	}
	return missing
}

// InUnits gives the span of text from the first amount in an asked unit to the last, or "" when they stand far apart.
func (w Wanted) InUnits(text string) string {
	const longest = 48
	start, end := len(text), 0
	for _, unit := range w.Units {
		if quantity, found := InUnit(Quantities(text), unit); found {
			start, end = min(start, quantity.Start), max(end, quantity.End)
		}
	}
	if end == 0 || end-start > longest {
		return ""
	}
	return closeBrackets(text, start, end)
}

// closeBrackets gives a span of text without a bracket or quotation mark that is left open.
func closeBrackets(text string, start, end int) string {
	for _, pair := range [][2]string{{"(", ")"}, {"“", "”"}} {
		span := text[start:end]
		switch opened := strings.Count(span, pair[0]) - strings.Count(span, pair[1]); {
		case opened > 0 && strings.HasPrefix(text[end:], pair[1]):
			end += len(pair[1])
		case opened > 0:
			end = start + strings.LastIndex(span, pair[0])
		case opened < 0:
			end = start + strings.LastIndex(span, pair[1])
		}
	}
	if strings.Count(text[start:end], `"`)%2 == 1 {
		if strings.HasSuffix(text[:start], `"`) {
			start--
		} else if strings.HasPrefix(text[end:], `"`) {
			end++
		}
	}
	return strings.TrimSpace(text[start:end])
}
