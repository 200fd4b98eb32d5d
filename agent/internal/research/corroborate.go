package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// leastEchoed is the share of a claim's own keywords that a passage needs in order to say the same.
	leastEchoed = 0.5
	// echoing is the score that such a passage needs.
	echoing = 2.0
	// otherPages is how many pages of other sites are read for one claim.
	otherPages = 3
)

// weighSources looks for an independent source that says the same as a claim, and at the first try for one that does not.
func (r *Run) weighSources(ctx context.Context, c claimOf) bool {
	claim := c.claim()
	if r.tries[c]++; claim == nil {
		return false
	}
	r.inferValue(claim)
	isBacked := evidence.Sources(claim.Grounds()) >= 2
	gained := !isBacked && r.back(ctx, claim)
	// An overview has too many sentences for a search each, and a live engine would block.
	if !isBacked && !gained && (c.task.Kind != checklist.Overview || r.tries[c] == 1 && claim == &c.task.finding.Claims[0]) {
		query := claim.Question + " " + claim.Value
		if r.tries[c] > 1 || !r.hasValue(*claim) {
			query = strings.Join(first(r.tellingWords(claim.Subject+" "+claim.Main().Text()), 12/r.tries[c]), " ")
		}
		r.gatherElsewhere(ctx, r.keywords(query), claim.Grounds())
		gained = r.back(ctx, claim)
	}
	if r.tries[c] == 1 && len(claim.Rivals) == 0 {
		gained = r.dispute(ctx, c.task, claim) || gained
	}
	return gained
}

// inferValue gives a claim without a short answer the one date or amount that its quote has, so that pages can be compared.
func (r *Run) inferValue(claim *evidence.Claim) {
	if claim.Value != "" || claim.Subject != "" {
		return
	}
	text := claim.Main().Text()
	switch check.WantedBy(claim.Question, r.Language).Type {
	case check.Date:
		if moments := check.Moments(text); len(moments) == 1 {
			claim.Value = text[moments[0].Start:moments[0].End]
		}
	case check.Amount:
		amounts := amountsInText(text)
		if len(amounts) > 0 && !slices.ContainsFunc(amounts, func(a amount) bool { return !a.Agrees(amounts[0].Quantity) }) {
			claim.Value = amounts[0].text
		}
	}
}

// hasValue reports whether a claim's short answer is a span of its quote, and not a verdict on it.
func (r *Run) hasValue(claim evidence.Claim) bool {
	return claim.Value != "" && claim.Value != r.Language.Labels.Yes && claim.Value != r.Language.Labels.No &&
		!check.Mentions(claim.Question, claim.Value, r.Language)
}

// gatherElsewhere reads the best results that are not on the sites of the quotes.
func (r *Run) gatherElsewhere(ctx context.Context, query string, quotes []evidence.Quote) {
	var addresses []string
	for _, hit := range r.search(ctx, query) {
		if !slices.ContainsFunc(quotes, func(quote evidence.Quote) bool { return quote.Doc().Site() == evidence.SiteOf(hit.URL) }) {
			addresses = append(addresses, hit.URL)
		}
	}
	r.read(ctx, first(addresses, otherPages))
}

// back cites an independent passage that says the same, if the pages at hand have one.
func (r *Run) back(ctx context.Context, claim *evidence.Claim) bool {
	statement := r.statementOf(*claim)
	for _, c := range first(r.echoes(ctx, *claim, true), 2) {
		r.log("check", clip(statement, 12), "does "+c.Doc.Site()+" say the same?")
		fields := prompts.Fields{Passages: []string{capped(c.InContext())}, Question: capped(clip(statement, sentenceTokens))}
		if odds, ok := r.odds(ctx, "supports", fields, labelYes, labelNo); ctx.Err() == nil && (!ok || odds[labelYes] >= veto) {
			claim.Backing = append(claim.Backing, r.quoteOf(c.Passage))
			return true
		}
		r.refuse("not_backed", clip(statement, 12), "the model is sure that the passage does not say the same")
	}
	return false
}

func (r *Run) statementOf(claim evidence.Claim) string {
	if r.hasValue(claim) {
		return claim.Question + ": " + claim.Value
	}
	if quote := claim.Main(); claim.Subject != "" {
		return r.under(claim.Subject, quote[len(quote)-1])
	}
	return claim.Main().Text()
}

// echoes ranks the passages of independent sources that have a claim's value, or else its words.
// They agree with the claim, or else all deny it.
func (r *Run) echoes(ctx context.Context, claim evidence.Claim, agreeing bool) []candidate {
	grounds, quote := claim.Grounds(), claim.Main()
	docs := slices.DeleteFunc(r.citable(), func(doc *evidence.Document) bool {
		return doc == quote.Doc() || agreeing && !evidence.IsIndependent(evidence.Quote{{Doc: doc}}, grounds) || r.missingFrom(claim.Question, doc) != ""
	})
	isAbout := isProse
	if claim.Subject != "" {
		isAbout = r.about(claim.Subject, nil)
	}
	by := ranking{question: claim.Question, docs: docs, most: shortlist / 3, repeats: true}
	says := func(p *evidence.Passage) bool { return r.givesValue(p, claim.Value) }
	if !r.hasValue(claim) {
		said := quote[len(quote)-1].Reading()
		by.question, says = r.statementOf(claim), func(p *evidence.Passage) bool { return r.restates(p, said, claim.Subject, agreeing) }
	}
	by.keep = func(p *evidence.Passage) bool {
		return says(p) && isAbout(p) && (!agreeing || evidence.IsIndependent(evidence.Quote{p}, grounds))
	}
	if len(docs) == 0 {
		return nil
	}
	return r.above(r.rank(ctx, by), echoing)
}

// givesValue reports whether a passage has the date, the amount in any unit, or the name.
func (r *Run) givesValue(p *evidence.Passage, value string) bool {
	if moments := check.Moments(value); len(moments) > 0 {
		return slices.ContainsFunc(check.Moments(p.Text), moments[0].Agrees)
	}
	if amounts := check.Quantities(value); len(amounts) > 0 && len(r.Language.Names("- "+value)) == 0 {
		return slices.ContainsFunc(check.Quantities(p.Text), func(q check.Quantity) bool { return slices.ContainsFunc(amounts, q.Agrees) })
	}
	terms := r.Language.Terms(value)
	return len(terms) > 0 && slices.Contains(p.Terms(), terms[len(terms)-1]) && check.Coverage(terms, p.Terms()) >= leastEchoed &&
		check.StanceOn(p.Text, value, r.Language) != check.Denies
}

// restates reports whether a passage has most of a sentence's words and none of its amounts wrong. With agreeing,
// it takes the same side on each of them; without, it denies one that the sentence affirms, or the other way round.
func (r *Run) restates(p *evidence.Passage, sentence, subject string, agreeing bool) bool {
	lang, named := r.Language, rank.Terms(subject)
	words := slices.DeleteFunc(lang.Keywords(sentence), func(word string) bool { return check.Coverage(rank.Terms(word), named) == 1 })
	terms := lang.Terms(strings.Join(words, " "))
	share := check.Coverage(terms, p.Terms())
	if share < leastEchoed/2 || len(terms) == 0 {
		return false
	}
	// A long sentence is borne out by a shorter one that lies within it.
	isWithin := share*float64(len(terms)) >= 4 && check.Coverage(lang.Terms(p.Text), slices.Concat(terms, named)) >= leastEchoed
	isOpposed := slices.ContainsFunc(words, func(word string) bool {
		ours, theirs := check.StanceOn(sentence, word, lang), check.StanceOn(p.Text, word, lang)
		return ours != check.Silent && theirs != check.Silent && ours != theirs
	})
	if !agreeing {
		return isOpposed && share >= 0.75
	}
	ours, theirs := check.Quantities(sentence), check.Quantities(p.Text)
	sharesAmount := slices.ContainsFunc(ours, func(q check.Quantity) bool { return slices.ContainsFunc(theirs, q.Agrees) })
	return (share >= leastEchoed || isWithin) && !isOpposed && (sharesAmount || len(ours) == 0 || len(theirs) == 0)
}
