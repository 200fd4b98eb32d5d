package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// leastEchoed is the share of a claim's own keywords that a passage needs in order to say the same.
	leastEchoed = 0.5
	// inOtherWords is the probability of yes that a passage with fewer of them needs.
	inOtherWords = 0.75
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
		r.searchElsewhere(ctx, *claim, r.tries[c] > 1)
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
			claim.Value = moments[0].Text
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

// searchElsewhere looks for a claim on other sites. One site can fill a page of results, so the second try asks only
// the other site that has most on the subject.
func (r *Run) searchElsewhere(ctx context.Context, claim evidence.Claim, isAgain bool) {
	const words = 10
	query, site := claim.Question+" "+claim.Value, ""
	if !r.hasValue(claim) && len(claim.Conditions) == 0 {
		query = claim.Subject + " " + strings.Join(first(r.tellingWords(claim.Main().Text()), words), " ")
	}
	if isAgain {
		pages := map[string]int{}
		for _, doc := range r.citable() {
			isOnSubject := doc.Share(r.Language.Terms(cmp.Or(claim.Subject, claim.Question))) == 1
			if !doc.Private && isOnSubject && evidence.IsIndependent(evidence.Quote{{Doc: doc}}, claim.Grounds()) {
				if pages[doc.Site()]++; pages[doc.Site()] > pages[site] {
					site = doc.Site()
				}
			}
		}
	}
	r.readElsewhere(ctx, r.searchOn(ctx, site, r.keywords(claim.Subject+" "+query)), claim.Grounds())
}

// readElsewhere reads the best results that are not on the sites of the quotes.
func (r *Run) readElsewhere(ctx context.Context, hits []sources.Hit, quotes []evidence.Quote) {
	var addresses []string
	for _, hit := range hits {
		if !slices.ContainsFunc(quotes, func(quote evidence.Quote) bool { return quote.Doc().Site() == evidence.SiteOf(hit.URL) }) {
			addresses = append(addresses, hit.URL)
		}
	}
	r.read(ctx, first(addresses, otherPages))
}

// back cites an independent passage that says the same, if the pages at hand have one.
func (r *Run) back(ctx context.Context, claim *evidence.Claim) bool {
	if len(claim.Conditions) > 0 {
		return r.backConditions(claim)
	}
	statement := r.statementOf(*claim)
	for _, c := range first(r.echoes(ctx, *claim, true), 2) {
		pair := [2]*evidence.Passage{claim.Main()[0], c.Passage}
		if r.unbacking[pair] {
			continue
		}
		r.log("check", clip(statement, 12), "does "+c.Doc.Site()+" say the same?")
		fields := prompts.Fields{Passages: []string{capped(r.placed(c.Passage, claim.Subject))}, Question: capped(clip(statement, sentenceTokens))}
		odds, ok := r.odds(ctx, "supports", fields, labelYes, labelNo)
		isClose := r.hasValue(*claim) || r.isClose(c.Passage, r.gistOf(*claim))
		if ctx.Err() == nil && (isClose && (!ok || odds[labelYes] >= veto) || odds[labelYes] >= inOtherWords) {
			claim.Backing = append(claim.Backing, r.quoteOf(c.Passage))
			return true
		}
		r.unbacking[pair] = true
		r.refuse("not_backed", clip(statement, 12), "the model does not find that the passage says the same")
	}
	return false
}

// backConditions cites an independent page that affirms all of a member's conditions.
func (r *Run) backConditions(claim *evidence.Claim) bool {
	for _, doc := range r.citable() {
		var backing []evidence.Quote
		for _, condition := range claim.Conditions {
			stance, p := r.statedIn([]*evidence.Document{doc}, claim.Subject, condition, claim.Conditions)
			if stance == check.Affirms && evidence.IsIndependent(evidence.Quote{p}, claim.Grounds()) {
				backing = append(backing, evidence.Quote{p})
			}
		}
		if len(backing) == len(claim.Conditions) {
			claim.Backing = backing
			return true
		}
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
	if len(docs) == 0 {
		return nil
	}
	isAbout := isProse
	if claim.Subject != "" && len(claim.Quotes) > 0 {
		isAbout = r.about(claim.Subject, nil)
	}
	by := ranking{question: claim.Question, docs: docs, most: shortlist / 2, repeats: true, subject: claim.Subject}
	says := func(p *evidence.Passage) bool { return r.givesValue(p, claim.Value) }
	if !r.hasValue(claim) {
		said := r.gistOf(claim)
		by.question, says = r.statementOf(claim), func(p *evidence.Passage) bool { return r.restates(p, said, agreeing) }
		// The ranker scores a whole sentence as a question badly, so shared words count too.
		by.bonus = func(p *evidence.Passage) float64 {
			if r.isClose(p, said) {
				return closeCall + 4*r.shareOf(p, said)
			}
			return 0
		}
	}
	by.keep = func(p *evidence.Passage) bool {
		return says(p) && isAbout(p) && (!agreeing || evidence.IsIndependent(evidence.Quote{p}, grounds))
	}
	return r.above(r.rank(ctx, by), echoing)
}

// givesValue reports whether a passage has the date, the amount in any unit, or the name.
func (r *Run) givesValue(p *evidence.Passage, value string) bool {
	if moments := check.Moments(value); len(moments) > 0 {
		return slices.ContainsFunc(check.Moments(p.Text), moments[0].Agrees)
	}
	if amounts := check.Quantities(value); len(amounts) > 0 && len(r.Language.AllNames(value)) == 0 {
		return slices.ContainsFunc(check.Quantities(p.Text), func(q check.Quantity) bool { return slices.ContainsFunc(amounts, q.Agrees) })
	}
	terms := r.Language.Terms(value)
	return len(terms) > 0 && slices.Contains(p.Terms(), terms[len(terms)-1]) && check.Coverage(terms, p.Terms()) >= leastEchoed &&
		check.StanceOn(p.Text, value, r.Language) != check.Denies
}

// gist is the last sentence of a claim's quote, and its keywords but for the subject.
type gist struct {
	claim    evidence.Claim
	sentence string
	words    []string
}

func (r *Run) gistOf(claim evidence.Claim) gist {
	quote := claim.Main()
	sentence := quote[len(quote)-1].Reading()
	isSubject := func(word string) bool { return check.Mentions(claim.Subject, word, r.Language) }
	return gist{claim, sentence, slices.DeleteFunc(strings.Fields(r.keywords(sentence)), isSubject)}
}

// shareOf is how much of a claim's sentence a passage has, or how much of the passage lies within a long sentence.
func (r *Run) shareOf(p *evidence.Passage, said gist) float64 {
	const telling = 4
	terms := r.Language.Terms(strings.Join(said.words, " "))
	share := check.Coverage(terms, p.Terms())
	if share*float64(len(terms)) >= telling {
		return max(share, check.Coverage(r.Language.Terms(p.Text), rank.Terms(said.sentence+" "+said.claim.Subject)))
	}
	return share
}

// isClose reports whether a passage has much of a claim's sentence, or three of its keywords in a row.
func (r *Run) isClose(p *evidence.Passage, said gist) bool {
	const phrase = 3
	theirs := rank.Terms(strings.Join(r.Language.Keywords(p.Text), " "))
	for i := range len(said.words) - phrase + 1 {
		ours := rank.Terms(strings.Join(said.words[i:i+phrase], " "))
		if evidence.Holds(theirs, ours) && check.Coverage(ours, rank.Terms(said.claim.Question)) < 0.5 {
			return true
		}
	}
	return r.shareOf(p, said) >= leastEchoed
}

// restates reports whether a passage has some of a claim's words, takes the same side on each, and has none of its
// amounts wrong. Without agreeing, it must have most of them, and take the other side on one.
func (r *Run) restates(p *evidence.Passage, said gist, agreeing bool) bool {
	words := slices.DeleteFunc(slices.Clone(said.words), func(word string) bool { return check.Coverage(rank.Terms(word), p.Terms()) < 1 })
	if len(words) < 2 {
		return false
	}
	isOpposed := slices.ContainsFunc(words, func(word string) bool {
		ours, theirs := check.StanceOn(said.sentence, word, r.Language), check.StanceOn(p.Text, word, r.Language)
		return ours != check.Silent && theirs != check.Silent && ours != theirs
	})
	if !agreeing {
		return isOpposed && r.shareOf(p, said) >= 0.75
	}
	ours, theirs := check.Quantities(said.sentence), check.Quantities(p.Text)
	sharesAmount := slices.ContainsFunc(ours, func(q check.Quantity) bool { return slices.ContainsFunc(theirs, q.Agrees) })
	return !isOpposed && (sharesAmount || len(ours) == 0 || len(theirs) == 0)
}
