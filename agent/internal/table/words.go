package table

import (
	_ "embed"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// vocabulary is what it takes to read a question about a table, in one language.
type vocabulary struct {
	// Count, Total, Largest and Smallest ask for that of a table's rows. Records names the table itself.
	Count, Total, Largest, Smallest, Records language.Pattern
	// Neutral is a verb that sets no condition on the rows.
	Neutral                  language.Pattern
	Which, Negation, Article language.Pattern
	// Below, Above, AtMost and NoLess stand before the amount of a bound. OrLess and OrMore follow it.
	Below, Above language.Pattern
	AtMost       language.Pattern `yaml:"at_most"`
	NoLess       language.Pattern `yaml:"no_less"`
	OrLess       language.Pattern `yaml:"or_less"`
	OrMore       language.Pattern `yaml:"or_more"`
	// Between and And frame a range.
	Between, And language.Pattern
	Measures     []measure
}

// measure is a property that has an amount.
type measure struct {
	// Noun names it. More and Less ask for the greater and the smaller amount.
	Noun, More, Less language.Pattern
	// Dimensions are those of its units. It has none when it is a plain number.
	Dimensions []string
}

//go:embed words.yaml
var source string

// vocabularies are keyed by the language's code.
var vocabularies = func() (all map[string]vocabulary) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	decoder.KnownFields(true) // A misspelt key would silently match nothing.
	if err := decoder.Decode(&all); err != nil {
		panic(err)
	}
	return all
}()

// lexicon is a language with its words for tables.
type lexicon struct {
	vocabulary
	lang *language.Language
}

func lexiconOf(lang *language.Language) *lexicon { return &lexicon{vocabularies[lang.Code], lang} }

// measureIn gives the first measure that text names or compares by, or nil.
func (v *vocabulary) measureIn(text string) *measure {
	for i, m := range v.Measures {
		if m.Noun.In(text) || m.More.In(text) || m.Less.In(text) {
			return &v.Measures[i]
		}
	}
	return nil
}
