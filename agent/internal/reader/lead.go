package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// withLead gives the first piece the role of opening, unless it is an entry of a list.
func (v verifier) withLead(pieces []piece, opening piece) []piece {
	if len(pieces) > 0 && opening.isLead && !pieces[0].isItem {
		pieces[0].isLead, pieces[0].gist = true, opening.gist
		pieces[0] = v.trimmed(pieces[0])
	}
	return pieces
}

// trimmed drops the closing clauses in which a lead leaves its quotes, as far as what is left still has its gist.
// A small model answers from the text, and then runs on from memory.
func (v verifier) trimmed(lead piece) piece {
	const leastGist = 0.6
	lang, asked := v.reader.Language, rank.Terms(v.brief.Question)
	gist := slices.DeleteFunc(lang.Terms(lead.gist), func(term string) bool { return slices.Contains(asked, term) })
	if lead.isCode || len(gist) == 0 || isYesOrNo(lead.gist, v.reader.Language) || len(v.brief.Later) > 0 {
		return lead
	}
	for short := lead; check.Coverage(gist, rank.Terms(short.text)) >= leastGist; {
		if !short.isCut && v.isFaithful(short.text) {
			return short
		}
		end := max(strings.LastIndex(short.text, ", "), strings.LastIndex(short.text, "; "))
		if end < 0 || strings.Count(short.text[:end], "(") != strings.Count(short.text[:end], ")") {
			break
		}
		short.text, short.isCut = short.text[:end]+".", false
	}
	return lead
}

// isFaithful reports whether a sentence passes those checks of its words that need no model.
func (v verifier) isFaithful(sentence string) bool {
	quotes := v.attribute(sentence, nil)
	return len(quotes) > 0 && !v.strays(sentence, quotes, faithfulShare) && !isPatchwork(sentence, quotes) &&
		check.Unfounded(sentence, sourceOf(quotes), v.brief.Question, v.reader.Language) == ""
}

// lacksGist reports whether a lead takes a word of a short answer from elsewhere than its quotes. Another word of a
// sentence may be the model's own, but this one is the answer. Numbers have their own check.
func (v verifier) lacksGist(lead piece, quotes []evidence.Quote) bool {
	lang := v.reader.Language
	if isYesOrNo(lead.gist, lang) || len(strings.Fields(lead.gist)) > longestValue || v.isTranslation(quotes) || !lang.HasPack() {
		return false
	}
	known, said := rank.Terms(v.brief.Question+" "+sourceOf(quotes)), rank.Terms(lead.text)
	return slices.ContainsFunc(lang.Keywords(lead.gist), func(word string) bool {
		_, isNumber := lang.Number(word)
		terms := rank.Terms(word)
		return !isNumber && !strings.ContainsAny(word, "0123456789") && check.Coverage(terms, said) == 1 && check.Coverage(terms, known) < 1
	})
}

// echoes reports whether a sentence says the question again, in words that its quotes lack. An amendment is excepted,
// since it is seldom in the words of what it changes, and so is a language whose stop words are unknown.
func (v verifier) echoes(ctx context.Context, written piece, quotes []evidence.Quote) bool {
	const leastAffirmed = 0.5
	lang := v.reader.Language
	if !lang.HasPack() || len(v.brief.Later) > 0 || v.isTranslation(quotes) {
		return false
	}
	_, claim := cutYesOrNo(written.text, lang)
	share := check.Coverage(lang.Terms(claim), rank.Terms(sourceOf(quotes)))
	if !isYesOrNo(written.gist, v.reader.Language) || share >= faithfulShare {
		return share < askedShare
	}
	// A small model says yes or no to silence too. A text may rule a thing out without naming it, but not affirm it so.
	odds, _ := v.reader.Model.Choose(ctx, "judge", v.reader.fields(v.brief), yes, no, unknown)
	if isYes(written.gist, v.reader.Language) {
		return share < leastAffirmed || odds[yes] < Sure
	}
	return odds[no] < Sure && !lang.Negation.In(sourceOf(quotes))
}
