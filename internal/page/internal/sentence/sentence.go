// Package sentence splits a paragraph into sentences.
package sentence

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// Longest is the size in bytes past which a sentence is cut into pieces.
const Longest = 600

// noteMarks end a sentence where a page has them as plain text.
var noteMarks = regexp.MustCompile(`^(\.(?:\[[^\]]{1,20}\])+ )\p{Lu}`)

// Split returns the sentences of a text. Each is a span of it, and together they hold all but its white space.
func Split(text string) []string {
	var all []string
	start := 0
	for found := sentences.FromString(text); found.Next(); {
		end := found.End()
		if end <= start {
			continue
		}
		if at := strings.LastIndex(text[start:end], ".["); at >= 0 && noteMarks.MatchString(text[start+at:]) {
			end = max(end, start+at+len(noteMarks.FindStringSubmatch(text[start+at:])[1]))
		}
		if end < len(text) && goesOn(text[start:end], text[end:]) {
			continue
		}
		all = appendPieces(all, strings.TrimSpace(text[start:end]))
		start = end
	}
	return all
}

// Abbreviations that never end a sentence, and those that do not when a number follows.
var (
	beforeAnything = set(`mr mrs ms dr prof st mt ft gen col lt sgt capt maj adm gov sen rep rev hon pres fr messrs
		vs v cf viz e.g i.e approx ca incl esp lit z.b bzw ggf vgl d.h sr sra dra mme mlle`)
	beforeNumber = set(`no nos nr vol vols p pp fig figs eq ch chap sec art op ed c b d r fl est pop al ver
		jan feb mar apr jun jul aug sep sept oct nov dec`)
	// openers start sentences and are not names, so an initial before one of them did end its sentence.
	openers = set(`the a an it its he she they we you i this that these those there his her their in on at as
		after before but however when while if for by since although`)
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// goesOn reports whether a boundary that Unicode's rules found is in the middle of a sentence.
func goesOn(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	last, _ := utf8.DecodeLastRuneInString(before)
	if last < utf8.RuneSelf && !unicode.IsSpace(last) {
		return true // inside a word, as in "os.Exit" or "search?q"
	}
	before = strings.TrimSpace(before)
	if unicode.IsLower(next) && !strings.HasSuffix(before, ".") {
		return true // "Yahoo! bought", or a quoted question
	}
	stem, dotted := strings.CutSuffix(before, ".")
	if !dotted {
		return false
	}
	word := strings.TrimLeft(stem[strings.LastIndexByte(stem, ' ')+1:], `(["'“‘`)
	switch lower := strings.ToLower(word); {
	case beforeAnything[lower] && word != "V" && word != "ms" && word != "ft", beforeNumber[lower] && unicode.IsDigit(next):
		return true
	case isGermanDate(stem, after):
		return true
	case isInitials(word):
		following, _, _ := strings.Cut(after[:min(len(after), 16)], " ")
		return !openers[strings.ToLower(strings.TrimSuffix(following, ","))]
	}
	return word == stem && strings.Trim(word, "0123456789.") == "" // the number of a step or a section
}

// The parts of a date such as "am 7. Januar". A month that could begin an English sentence needs a sign or an article
// before its day. Languages that write their months in lower case need no rule.
var (
	day         = regexp.MustCompile(`(?:^|[\s\p{Zs}(–])(?:0?[1-9]|[12]\d|3[01])$`)
	markedDay   = regexp.MustCompile(`(?i)(?:\b(?:am|vom|zum|bis|dem|den|der) |[(*†] ?)\d\d?$`)
	germanMonth = regexp.MustCompile(`^(?:Januar|Jänner|Februar|März|Juni|Juli|Oktober|Dezember)(?:\PL|$)`)
	sharedMonth = regexp.MustCompile(`^(?:April|Mai|August|September|November)(?:\PL|$)`)
)

// isGermanDate reports whether the stop between two texts is that of a day's ordinal.
func isGermanDate(before, after string) bool {
	return (germanMonth.MatchString(after) || sharedMonth.MatchString(after) && markedDay.MatchString(before)) && day.MatchString(before)
}

// isInitials knows "J", "U.S" and "Ph.D", each without its last stop.
func isInitials(word string) bool {
	for part := range strings.SplitSeq(word, ".") {
		first, _ := utf8.DecodeRuneInString(part)
		if letters := utf8.RuneCountInString(part); !unicode.IsUpper(first) || letters > 2 || letters == 2 && part == word {
			return false
		}
	}
	return true
}

func appendPieces(all []string, text string) []string {
	for len(text) > Longest {
		cut := cutPoint(text)
		all = append(all, strings.TrimSpace(text[:cut]))
		text = strings.TrimSpace(text[cut:])
	}
	if text == "" {
		return all
	}
	return append(all, text)
}

// cutPoint is the end of the last clause, or else word or character, that fits in a piece.
func cutPoint(text string) int {
	for _, mark := range []string{"; ", ": ", ", ", "，", " "} {
		if at := strings.LastIndex(text[:Longest], mark); at > Longest/3 {
			return at + len(mark)
		}
	}
	cut := Longest
	for cut > Longest-utf8.UTFMax && !utf8.RuneStart(text[cut]) {
		cut--
	}
	return cut
}
