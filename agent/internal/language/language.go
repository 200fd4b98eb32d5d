// Package language holds what code knows of a language: how to recognise it, its stop words, its words for numbers, and
// the labels of an answer. What a sentence means is left to the model. A new language is a file in packs.
package language

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Language is one pack. A pattern that a pack leaves out matches nothing.
type Language struct {
	Code, Name string
	// Stop lists the words that carry no subject matter, separated by spaces.
	Stop string
	// Borrowed lists those of them that are also found in English text, mostly inside names.
	Borrowed string
	// Letters are the language's letters beyond ASCII.
	Letters string
	// Typical matches other words that show the language, mostly by their endings.
	Typical Pattern
	// Openers show the language of a text that begins with one. They serve Detect alone.
	Openers struct {
		Ask, Command, Auxiliary, Preposition Pattern
		HowTo                                Pattern `yaml:"how_to"`
	}
	// Numbers are the words for one, two, three and so on. A "/" separates the forms of one.
	Numbers []string
	// CapitalNouns is set where a capital letter does not mark a name.
	CapitalNouns bool `yaml:"capital_nouns"`
	// Elided is a function word that is joined to the next by an apostrophe.
	Elided Pattern
	// Negation, Every, Versus and And are guards, which only withhold. A plan that drops what follows a Negation is refused.
	// No table that reads every file is made without an Every, and none of things that have no Versus between them.
	// No request with an And is answered without a plan.
	Negation, Every, Versus, And Pattern
	Labels                       Labels

	stop map[string]bool
}

// Labels are the words that code puts in an answer.
type Labels struct {
	NotFound                         string `yaml:"not_found"`
	Opinion, Recommendation, Yes, No string
	// Closest heads the passages under a gap, and ReadAs opens the question that was made of a follow-up.
	Closest string
	ReadAs  string `yaml:"read_as"`
	// Shortfall takes the number of members found and the number wanted. Part says that a list may lack some.
	Shortfall, Part string
	// Disagree opens a rival value. MoreSites and Newer take the value that has the lead, and AsOf a page's date.
	Disagree, Newer, Even string
	MoreSites             string `yaml:"more_sites"`
	AsOf                  string `yaml:"as_of"`
	// Unseen takes the address of an unread page, Skipped a number of rows, and Left a number of documents.
	Unseen, Skipped, Left string
	// File heads the first column of a table of documents, and Missing and Unreadable fill its cells.
	File, Missing, Unreadable string
	Years, Today, About       string
}

//go:embed packs/*.yaml
var packFiles embed.FS

// packs has English first, which wins a tie and lends its labels to the undetermined language.
var packs = sync.OnceValue(func() []*Language {
	files, _ := packFiles.ReadDir("packs") // The folder is embedded.
	var all []*Language
	for _, file := range files {
		text, _ := packFiles.ReadFile("packs/" + file.Name())
		pack := &Language{stop: map[string]bool{}}
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true) // A misspelt pattern would silently match nothing.
		if err := decoder.Decode(pack); err != nil {
			panic(fmt.Sprintf("language pack %s: %v", file.Name(), err))
		}
		if pack.Code == undetermined {
			pack.Labels = all[0].Labels
		}
		for word := range strings.FieldsSeq(pack.Stop) {
			pack.stop[word] = true
		}
		if pack.IsEnglish() {
			all = slices.Insert(all, 0, pack)
		} else {
			all = append(all, pack)
		}
	}
	return all
})

// IsEnglish reports whether the cross-encoder knows the language.
func (l *Language) IsEnglish() bool { return l.Code == "en" }

// HasPack is false for a language that code knows nothing of.
func (l *Language) HasPack() bool { return l.Code != undetermined }

// IsStop reports whether word carries no subject matter.
func (l *Language) IsStop(word string) bool {
	return l.stop[strings.ReplaceAll(strings.ToLower(word), "’", "'")]
}
