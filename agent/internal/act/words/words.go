// Package words holds the vocabulary of acting: what tasks, labels, messages and addresses usually say.
package words

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/tools/rank"
)

type pattern = language.Pattern

type vocabulary struct {
	Families []string
	Grammar  map[string]Grammar
	Task     struct {
		Verb, Looks, Asks, Buys, Spends, Seeks, Courtesy, Joint, Manner, Points, Types, Searches, Composes pattern
		Negates, Forbids, Nothing, Fallback, Every, Lead, Ends, Least, Most, Key                           pattern
		Alters, Things, Judges, Excepts, Condition, Owns, Towards, Replaces, Creates, Calls, Ceases        pattern
		Empties, Focuses, Hovers, Presses, Uploads, Unfolds, Boxes, Reports                                pattern
		EndsWith                                                                                           pattern `yaml:"ends_with"`
	}
	Label struct {
		Pays, Sends, Deletes, Advances, Retreats, Strays, Searches, More, Shows, Next, Previous, Closes                              pattern
		Refuses, Cookies, Agrees, User, Password, Code, Repeats, Date, Email, Phone, Quantity                                        pattern
		RowMenu                                                                                                                      pattern `yaml:"row_menu"`
		OwnName                                                                                                                      pattern `yaml:"own_name"`
		Finishes, Boilerplate, Baskets, Basket, Sweeps, Keeps, Commits, Money, Recipient, Title, Edge, Filters, Selects, Least, Most pattern
		ChecksOut                                                                                                                    pattern `yaml:"checks_out"`
		Name                                                                                                                         pattern
		SignsIn                                                                                                                      pattern `yaml:"signs_in"`
		SignsOut                                                                                                                     pattern `yaml:"signs_out"`
		FirstName                                                                                                                    pattern `yaml:"first_name"`
		LastName                                                                                                                     pattern `yaml:"last_name"`
	}
	Page struct {
		Fails, Succeeds, Pending, Loading pattern
		SoldOut                           pattern `yaml:"sold_out"`
		DigitsOnly                        pattern `yaml:"digits_only"`
	}
	Address struct {
		Tracks, Suggests, Pages, Consents, Changes, Destroys pattern
		MayTrack                                             pattern `yaml:"may_track"`
		SignsIn                                              pattern `yaml:"signs_in"`
	}
}

// Grammar holds the function words of one language. A pattern that the language leaves out matches nothing.
type Grammar struct {
	// Ask opens a question. Which asks for a thing, Quantity for an amount, and Count for a number of things.
	Ask, Which, Quantity, Count pattern
	// Own marks a thing of the user's. Thing and Several are the pronouns for one thing and for more.
	Article, Own, Thing, Several pattern
	// Abbreviation is a word whose full stop ends no sentence.
	Abbreviation pattern
}

// GrammarOf gives the function words of a language.
func GrammarOf(lang *language.Language) Grammar { return all.Grammar[lang.Code] }

//go:embed words.yaml
var source string

var all = func() (v vocabulary) {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	decoder.KnownFields(true)
	if err := decoder.Decode(&v); err != nil {
		panic(err)
	}
	return v
}()

// The patterns for a task's words, a control's label, a page's messages, and the parts of an address.
var (
	Task    = all.Task
	Label   = all.Label
	Page    = all.Page
	Address = all.Address
)

// Word is a word of a text, at the offsets Start to End.
type Word struct {
	Text, Stem string
	Start, End int
}

// wordShape takes "sign in" and "e-mail" for one word each.
var wordShape = regexp.MustCompile(`(?i)\b(?:(?:log|sign)[ -]?(?:into|in|on|out|up)|check-in|check[ -]out|e-mail)\b|[\pL\pN\pM]+(?:[.,'’][\pL\pN]+)*|[×✕]`)

var spellings = map[string]string{"signin": "login", "signinto": "login", "loginto": "login", "logon": "login", "signon": "login", "signout": "logout"}

// Split gives the words of text.
func Split(text string) []Word {
	var split []Word
	for _, at := range wordShape.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		split = append(split, Word{word, stem(word), at[0], at[1]})
	}
	return split
}

var joiner = strings.NewReplacer(" ", "", "-", "")

func stem(word string) string {
	word = joiner.Replace(strings.ToLower(word))
	if usual, isVariant := spellings[word]; isVariant {
		word = usual
	}
	if terms := rank.Terms(word); len(terms) > 0 {
		return strings.Join(terms, "")
	}
	return word
}

// Stems gives the stems of text's words, in order.
func Stems(text string) []string {
	var stems []string
	for _, word := range Split(text) {
		stems = append(stems, word.Stem)
	}
	return stems
}

var kin = func() map[string][]string {
	kin := map[string][]string{}
	for _, family := range all.Families {
		for _, member := range Stems(family) {
			kin[member] = append(kin[member], Stems(family)...)
		}
	}
	return kin
}()

// Family gives a stem and those of its families.
func Family(stem string) []string { return append([]string{stem}, kin[stem]...) }

// Akin reports whether two stems are the same or of one family.
func Akin(a, b string) bool { return a == b || slices.Contains(kin[a], b) }

var humps = regexp.MustCompile(`(\p{Ll})(\p{Lu})|[^\pL\pN]+`)

// Spaced turns an identifier or an address into words.
func Spaced(identifier string) string {
	return strings.TrimSpace(humps.ReplaceAllString(identifier, "$1 $2"))
}

// Clip cuts text to at most the given number of characters.
func Clip(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return strings.TrimSpace(string(letters[:most-1])) + "…"
	}
	return text
}
