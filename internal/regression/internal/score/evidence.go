package score

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/regression/internal/answer"
	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

func (j *judge) marks() {
	for _, id := range j.answer.Marks {
		if _, known := j.citations[id]; !known {
			j.fail(Citation, "[%d] is no citation", id)
		}
	}
	for _, view := range j.answer.Views {
		if len(view.Marks) == 0 {
			j.fail(Opinion, "%s cites no finding", excerpt(view.Text))
		}
	}
	for _, claim := range j.answer.Claims {
		switch {
		case len(claim.Marks) == 0, claim.Borrowed && !words.AllIn(claim.Text, j.quoted(claim)):
			j.fail(Citation, "%s is not cited", excerpt(claim.Text))
		case claim.Form == answer.Code:
			j.verbatim(claim)
		case claim.Form == answer.Prose:
			j.earlierSentences(claim)
		}
	}
}

func (j *judge) verbatim(code answer.Statement) {
	quoted := j.quoted(code)
	for line := range strings.Lines(code.Text) {
		if line = strings.TrimSpace(line); !strings.Contains(quoted, line) {
			j.fail(Quote, "the command %s is not in its quote", excerpt(line))
		}
	}
}

// earlierSentences lets a mark stand for several sentences only when they are the quote's own.
func (j *judge) earlierSentences(claim answer.Statement) {
	sentence, rest := answer.CutSentence(strings.TrimPrefix(claim.Text, claim.Lead))
	for ; rest != ""; sentence, rest = answer.CutSentence(rest) {
		if !words.OneOf(sentence).In(j.quoted(claim)) {
			j.fail(Citation, "%s is not cited", excerpt(sentence))
		}
	}
}

func (j *judge) numbers(computed []string) {
	for _, said := range slices.Concat(j.answer.Claims, j.answer.Views) {
		if len(said.Marks) == 0 {
			continue
		}
		sources := append([]string{j.result.Objective, j.quoted(said)}, computed...)
		for _, id := range said.Marks {
			sources = append(sources, j.citations[id].Title, j.citations[id].Date)
		}
		for _, number := range words.NumbersMissing(said.Text, strings.Join(sources, "\n")) {
			j.fail(Number, "%s is in no quote of %s", number, excerpt(said.Text))
		}
	}
}

func (j *judge) quotes(pages []page.Page) {
	for _, citation := range j.result.Citations {
		read, found := false, false
		for _, p := range pages {
			if weburl.WithoutFragment(p.URL) == weburl.WithoutFragment(citation.URL) {
				read = true
				found = found || isOn(p, citation.Quote)
			}
		}
		if !read {
			j.fail(Quote, "[%d] cites %s, which the run did not read", citation.ID, citation.URL)
		} else if !found {
			j.fail(Quote, "[%d] %s is not on %s", citation.ID, excerpt(citation.Quote), citation.URL)
		}
	}
}

// isOn reports whether a quote says something, and each of its lines is a span of the page but for white space.
func isOn(p page.Page, quote string) bool {
	var body, headers []string
	for _, block := range p.Blocks {
		body = append(body, spaceless(block.Text))
		headers = append(headers, spaceless(block.Header))
	}
	text := strings.Join(append(slices.Compact(headers), spaceless(p.Title), strings.Join(body, "")), "\n")
	for line := range strings.Lines(quote) {
		if !strings.Contains(text, spaceless(line)) {
			return false
		}
	}
	return strings.TrimSpace(quote) != ""
}

func spaceless(text string) string { return strings.Join(strings.Fields(text), "") }
