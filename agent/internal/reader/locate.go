package reader

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// locate finds the words in the passage that has most of the question too, or else in a title or a heading.
func (b Brief) locate(words string, lang *language.Language) (span Span, isFound bool) {
	asked, most := lang.Terms(b.Question), -1.0
	for _, p := range b.passages() {
		fit := check.Coverage(asked, rank.Terms(p.Reading()))
		spelt := check.Spelling(words, p.Text)
		if spelt != "" {
			fit++
		} else {
			spelt = check.Spelling(words, p.Heading()+"\n"+p.Doc.Subject)
		}
		if spelt != "" && fit > most {
			span, most = Span{spelt, evidence.Quote{p}}, fit
		}
	}
	return span, span.Quote != nil
}

// locatePart is for a reply that wraps its answer in the question's words: it looks for what stands between them.
func (b Brief) locatePart(reply string, lang *language.Language) (Span, bool) {
	asked, words := rank.Terms(b.Question), strings.Fields(reply)
	isNews := func(word string) bool { return check.Coverage(lang.Terms(word), asked) < 1 }
	first := slices.IndexFunc(words, isNews)
	if first < 0 {
		return Span{}, false
	}
	for !isNews(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	words = words[first:]
	for end := len(words); end > 0; end-- {
		// A number or a date stands without what the model went on to say. Half a name does not.
		_, isNumber := lang.Number(language.Bare(words[end-1]))
		part := strings.Join(words[:end], " ")
		endsAmount := slices.ContainsFunc(check.Quantities(part), func(q check.Quantity) bool { return q.End > len(part)-len(words[end-1]) })
		if end < len(words) && !isNumber && !endsAmount {
			continue
		}
		if span, isFound := b.locate(part, lang); isFound {
			return span, true
		}
	}
	return Span{}, false
}

// locateValue also finds the one amount of a short answer that goes on in the model's own words.
func (b Brief) locateValue(short string, lang *language.Language) (Span, bool) {
	span, isCopied := b.locate(short, lang)
	if amounts := check.Quantities(short); !isCopied && len(amounts) == 1 && amounts[0].Unit != (check.Unit{}) {
		return b.locate(short[amounts[0].Start:amounts[0].End], lang)
	}
	return span, isCopied
}
