package index

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/oneline"
	"github.com/localbrowse/localbrowse/internal/stem"
)

const snippetBytes, snippetLead = 240, 60

type occurrence struct{ at, term int }

// snippet is the first stretch of text that holds the most of the query, on one line.
func snippet(text string, terms []queryWord) string {
	found := occurrences(text, terms)
	start, best := 0, 0.0
	for i, first := range found {
		var seen [maxQueryTerms]bool
		for _, next := range found[i:] {
			if next.at-first.at > snippetBytes-2*snippetLead {
				break
			}
			seen[next.term] = true
		}
		score := 0.0
		for t, term := range terms {
			if seen[t] {
				score += term.rarity
			}
		}
		if score > best {
			start, best = leadIn(text, first.at), score
		}
	}
	shown := clip(text[start:], snippetBytes)
	if start+len(shown) < len(text) {
		shown += " …"
	}
	if start > 0 {
		shown = "… " + shown
	}
	return OneLine(shown)
}

func occurrences(text string, asked []queryWord) (found []occurrence) {
	var analyser Analyser
	language := stem.Detect(text)
	for at, word := range words(text) {
		if !slices.ContainsFunc(asked, func(w queryWord) bool { return couldBe(word, w.terms[0]) }) {
			continue
		}
		terms := analyser.terms(word, language)
		isSame := func(w queryWord) bool {
			return slices.ContainsFunc(terms, func(term string) bool { return slices.Contains(w.terms, term) })
		}
		if term := slices.IndexFunc(asked, isSame); term >= 0 {
			found = append(found, occurrence{at, term})
		}
	}
	return found
}

// couldBe spares most words the stemmers, which leave the first two letters of a word alone but for a y or an accent.
func couldBe(word, term string) bool {
	for i := range min(2, len(word), len(term)) {
		if word[i] >= utf8.RuneSelf {
			return true
		}
		if letter := word[i] | 0x20; letter != term[i] && letter != 'y' {
			return false
		}
	}
	return true
}

// leadIn is the start of a word a little before at.
func leadIn(text string, at int) int {
	if at <= snippetLead {
		return 0
	}
	if space := strings.IndexAny(text[at-snippetLead:at], " \n"); space >= 0 {
		return at - snippetLead + space + 1
	}
	return at
}

// OneLine is text as valid UTF-8 on one line.
func OneLine(text string) string {
	return oneline.Of(strings.ToValidUTF8(text, "\uFFFD"))
}
