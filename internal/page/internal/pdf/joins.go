package pdf

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/page/internal/sentence"
)

var (
	finished  = regexp.MustCompile(`[.!?:。！？؟]["'”’)\]\p{No}]*$`)
	variable  = regexp.MustCompile(`[\d\s]+`)
	pageCount = regexp.MustCompile(`^\PL*(?:\pL+\.? )?\d+(?: ?(?:/|\pL+) ?\d+)?\PL*$`)
)

// joinPages moves the end of a sentence that runs over a page break to the page on which it began, and marks
// a table that runs over one.
func joinPages(pages []Page) {
	for i := 1; i < len(pages); i++ {
		before, after := body(pages, i-1), body(pages, i)
		if len(before) == 0 || len(after) == 0 {
			continue
		}
		last, next := &pages[i-1].Parts[before[len(before)-1]], &pages[i].Parts[after[0]]
		if last.Rows != nil && len(next.cells) == len(last.Rows[0]) {
			next.Text, next.Rows = "", [][]string{next.cells}
		}
		next.Continues = last.Rows != nil && next.Rows != nil && len(next.Rows[0]) == len(last.Rows[0])
		if end := restOfSentence(*last, *next); end != "" {
			if brokenWord.MatchString(tail(last.Text)) && startsLower(end) {
				last.Text = strings.TrimSuffix(last.Text, "-") + string(lineEndHyphen)
			}
			last.Text = finish(span{text: last.Text}, span{text: end})
			next.Text = strings.TrimSpace(strings.TrimPrefix(next.Text, end))
		}
	}
}

// tail is enough of a text for a pattern about its end, which would else be tried at every place.
func tail(text string) string { return text[max(0, len(text)-16):] }

// body lists the parts of a page, less its running heads, its number and its footnotes.
func body(pages []Page, at int) (places []int) {
	const margin = 3 // parts
	parts := pages[at].Parts
	for i, part := range parts {
		inMargin, isNumber := i < margin || i >= len(parts)-margin, part.cells == nil && pageCount.MatchString(part.Text)
		if isFurniture := inMargin && (isNumber || recurs(pages, at, part, margin)); !isFurniture && !part.Small {
			places = append(places, i)
		}
	}
	return places
}

func (p Part) words() string { return p.Text + strings.Join(slices.Concat(p.Rows...), " ") }

// recurs reports whether a part is also at the top or the foot of a page nearby, but for its numbers and spaces.
func recurs(pages []Page, at int, part Part, margin int) bool {
	const longest = 200
	if len(part.words()) > longest {
		return false
	}
	shape := variable.ReplaceAllString(part.words(), "")
	for near := max(0, at-2); near < min(len(pages), at+3); near++ {
		parts := pages[near].Parts
		for i, other := range parts {
			if near != at && (i < margin || i >= len(parts)-margin) && len(other.words()) <= longest && variable.ReplaceAllString(other.words(), "") == shape {
				return true
			}
		}
	}
	return false
}

// restOfSentence is the start of next, if that ends a sentence which last leaves open.
func restOfSentence(last, next Part) string {
	const shortestProse = 40
	if last.Text == "" || next.Text == "" || last.Large || next.Large || marker.MatchString(next.Text) || finished.MatchString(tail(last.Text)) {
		return ""
	}
	end := append(sentence.Split(next.Text), "")[0]
	first, _ := utf8.DecodeRuneInString(end)
	isProse := len(last.Text) >= shortestProse && finished.MatchString(tail(end)) && !labelled.MatchString(end) && !clauseStart.MatchString(end)
	if unicode.IsLower(first) || isProse && !labelled.MatchString(last.Text) && (!marker.MatchString(last.Text) || unicode.IsDigit(first)) {
		return end
	}
	return ""
}

// mendHyphens decides for each hyphen at a line's end whether it belongs to its word, as in "re-sign". The document's other
// words tell. Where they do not, the hyphen stays, unless the document is one that breaks its words.
func mendHyphens(pages []Page) {
	var texts []*string
	for _, page := range pages {
		for i := range page.Parts {
			texts = append(texts, &page.Parts[i].Text)
			for _, row := range page.Parts[i].Rows {
				for j := range row {
					texts = append(texts, &row[j])
				}
			}
		}
	}
	known, broken := vocabulary(texts)
	isCompound := func(halves []string) bool {
		return known[strings.Join(halves, "-")] || len(halves[0]) > 3 && len(halves[1]) > 3 && known[halves[0]] && known[halves[1]]
	}
	breaksWords := 0
	for _, halves := range broken {
		if known[strings.Join(halves, "")] {
			breaksWords++
		} else if known[strings.Join(halves, "-")] {
			breaksWords--
		}
	}
	for _, text := range texts {
		if !strings.ContainsRune(*text, openHyphen) {
			continue
		}
		*text = splitWord.ReplaceAllStringFunc(*text, func(word string) string {
			halves, joint := strings.SplitN(strings.ToLower(word), string(openHyphen), 2), "-"
			if !known[strings.Join(halves, "-")] && (known[strings.Join(halves, "")] || breaksWords > 0 && word == lowerRest(word) && !isCompound(halves)) {
				joint = ""
			}
			return strings.ReplaceAll(word, string(openHyphen), joint)
		})
	}
}

// lowerRest has all but the first letter in lower case. A hyphen after capitals, as in "EU-wide", is no break.
func lowerRest(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return word[:size] + strings.ToLower(word[size:])
}

var splitWord = regexp.MustCompile(`\pL*\x03[\pL\x03]*`)

// vocabulary gives the words and the hyphenated pairs that stand unbroken, and the halves of each broken word, in lower case.
func vocabulary(texts []*string) (known map[string]bool, broken [][]string) {
	known = map[string]bool{}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(strings.ToLower(*text), func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != openHyphen }) {
			pieces := strings.Split(word, "-")
			for i, piece := range pieces {
				if strings.ContainsRune(piece, openHyphen) {
					broken = append(broken, strings.SplitN(piece, string(openHyphen), 2))
				} else if known[piece] = true; i > 0 {
					known[pieces[i-1]+"-"+piece] = true
				}
			}
		}
	}
	return known, broken
}
