// Package words compares the words of tasks and pages, and holds the usual labels, messages and parts of addresses.
package words

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

type pattern = language.Pattern

type vocabulary struct {
	Task struct {
		Deletes, Pays, Sends, Denies, Negates, Questions, Asks, Operates, Renames, Writes, Ends, Filler, People, Things pattern
		All, Lowest, Highest, Below, Above, Money, Time, Conditions, Exceptions, Wholly, Reasons                        pattern
		AtMost                                                                                                          pattern `yaml:"at_most"`
		AtLeast                                                                                                         pattern `yaml:"at_least"`
	}
	Label struct {
		Pays, Sends, Deletes, Sweeps, Keeps, Commits, Filters, Searches, More, Next, Previous, Closes, Refuses, Cookies          pattern
		User, Password, Code, Saves, Confirms, Retreats, Creates, Edits, Manages, Selected, Transfers, Downloads, Baskets, Shows pattern
		Trials                                                                                                                   pattern
		ChecksOut                                                                                                                pattern `yaml:"checks_out"`
		SignsIn                                                                                                                  pattern `yaml:"signs_in"`
		SignsOut                                                                                                                 pattern `yaml:"signs_out"`
	}
	Page    struct{ Fails, Succeeds, Pending, Charges, Loading pattern }
	Address struct {
		Tracks, Suggests, Pages, Consents, Changes, Destroys pattern
		MayTrack                                             pattern `yaml:"may_track"`
		SignsIn                                              pattern `yaml:"signs_in"`
	}
}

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

// FileTypes are the endings by which a task or a link names a download.
var FileTypes = strings.Fields("csv tsv pdf json xml xlsx xls ods docx zip txt ics")

var (
	// word keeps an email address, a user name, a date and a decimal number whole.
	word       = regexp.MustCompile(`[\pL\pN\pM]+(?:[-._@+'’][\pL\pN\pM]+)*`)
	possessive = regexp.MustCompile(`['’]s$`)
	humps      = regexp.MustCompile(`(\p{Ll})(\p{Lu})|[^\pL\pN]+`)
)

// Split gives the words of text as they are written, without a possessive ending.
func Split(text string) []string {
	found := word.FindAllString(text, -1)
	for i := range found {
		found[i] = possessive.ReplaceAllString(found[i], "")
	}
	return found
}

// Plain gives the words of text in lower case. Names are compared by these, since stems confuse Brown with Browne.
func Plain(text string) []string { return Split(strings.ToLower(text)) }

// Content is Plain without the filler.
func Content(text string) []string { return slices.DeleteFunc(Plain(text), Task.Filler.Is) }

// Stems gives the stems of Content, by which labels are compared.
func Stems(text string) []string { return rank.Terms(strings.Join(Content(text), " ")) }

// Shared counts the words of some that are among others.
func Shared(some, others []string) int { return len(some) - len(Without(some, others)) }

// Within reports whether there are some, and all are among others.
func Within(some, others []string) bool { return len(some) > 0 && Shared(some, others) == len(some) }

// Without gives the words of some that are not among others.
func Without(some, others []string) []string {
	return slices.DeleteFunc(slices.Clone(some), func(one string) bool { return slices.Contains(others, one) })
}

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
