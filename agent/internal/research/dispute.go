package research

import (
	"context"
	"math"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// rivalGap is how far behind the claim's own passage another may score and still answer the same question.
	rivalGap = 2.5
	// rivalsToRead is how many such passages the model reads.
	rivalsToRead = 3
)

// dispute searches for contrary evidence, once for each item, and notes what other pages say instead of the claim.
func (r *Run) dispute(ctx context.Context, t *task, claim *evidence.Claim) bool {
	if t.Kind != checklist.Overview || t.Section == r.Language.Labels.General {
		r.readElsewhere(ctx, r.search(ctx, r.keywords(t.asked())+" "+r.Language.Notes.Doubts), claim.Grounds())
	}
	if r.hasValue(*claim) {
		claim.Rivals = r.rivalValues(ctx, *claim)
	} else if denials := r.echoes(ctx, *claim, false); len(denials) > 0 {
		fields := prompts.Fields{Passages: shown(denials[:1]), Question: capped(clip(r.statementOf(*claim), sentenceTokens))}
		if odds, ok := r.odds(ctx, "supports", fields, labelYes, labelNo); ok && odds[labelNo] > odds[labelYes] {
			claim.Rivals = []evidence.Rival{{Quotes: []evidence.Quote{r.quoteOf(denials[0].Passage)}}}
		}
	}
	for _, rival := range claim.Rivals {
		r.refuse("disputed", claim.Question, rival.Quotes[0].Doc().Site()+" says: "+clip(rival.Quotes[0].Text(), 20))
	}
	if len(claim.Rivals) == 0 {
		return false
	}
	// The answer opens with the value that more sites give, and shows a rival's quote only as that.
	claim.Quotes = slices.DeleteFunc(slices.Clone(claim.Quotes), func(quote evidence.Quote) bool {
		return slices.ContainsFunc(claim.Rivals[0].Quotes, func(rival evidence.Quote) bool { return slices.Equal(rival, quote) })
	})
	if rival := claim.Rivals[0]; rival.Value != "" && !claim.Dated && evidence.Sources(rival.Quotes) > evidence.Sources(claim.Grounds()) {
		claim.Rivals[0] = evidence.Rival{Value: claim.Value, Quotes: claim.Grounds()}
		claim.Value, claim.Quotes, claim.Support, claim.Backing = rival.Value, rival.Quotes[:1], nil, rival.Quotes[1:]
	}
	return true
}

// rivalValues gives the other values that the model copies from pages that answer the question about as well.
func (r *Run) rivalValues(ctx context.Context, claim evidence.Claim) []evidence.Rival {
	isAbout := r.aboutSubjectOf(claim)
	candidates := r.rank(ctx, ranking{question: claim.Question, most: shortlist / 2, keep: func(p *evidence.Passage) bool {
		return isProse(p) && p.Doc != claim.Main().Doc() && r.mayRival(p, claim) && isAbout(p)
	}})
	var rivals []evidence.Rival
	least := min(claim.Score, 2*convincing-1) - rivalGap
	for _, c := range first(r.onSubject(claim.Question, candidates), rivalsToRead) {
		if at := slices.IndexFunc(rivals, func(rival evidence.Rival) bool { return r.givesValue(c.Passage, rival.Value) }); at >= 0 {
			rivals[at].Quotes = append(rivals[at].Quotes, r.quoteOf(c.Passage))
			continue
		}
		if c.score < least && !isNearMiss(c.Text, claim.Value) {
			continue
		}
		r.log("check", claim.Question, "does "+c.Doc.Site()+" answer it otherwise?")
		reply, _ := r.write(ctx, "copy", prompts.Fields{Passages: shown([]candidate{c}), Question: claim.Question}, phraseTokens)
		if _, value := r.locate(reply.Text, claim.Question, []candidate{c}); value != "" && r.isSameSort(value, claim.Value) {
			rivals = append(rivals, evidence.Rival{Value: value, Quotes: []evidence.Quote{r.quoteOf(c.Passage)}})
		}
	}
	return rivals
}

// isNearMiss reports whether text has an amount so close to the value that it can hardly be of another property.
func isNearMiss(text, value string) bool {
	const near = 0.02
	amounts := amountsInText(value)
	return len(amounts) > 0 && amounts[0].Dimension() != "" && slices.ContainsFunc(check.Quantities(text), func(q check.Quantity) bool {
		return q.Dimension() == amounts[0].Dimension() && math.Abs(q.InBaseUnit()/amounts[0].InBaseUnit()-1) < near
	})
}

// aboutSubjectOf gives the test for passages that have every name of the claim's question, in or above them.
func (r *Run) aboutSubjectOf(claim evidence.Claim) func(*evidence.Passage) bool {
	quote := claim.Main()
	quoted := r.Language.Terms(quote[len(quote)-1].InContext())
	held := slices.DeleteFunc(r.Language.Terms(claim.Question), func(term string) bool { return !slices.Contains(quoted, term) })
	least := 1.0 // Another name is a rival only in a passage that fits the question as fully.
	if len(check.Quantities(claim.Value)) > 0 {
		least = leastEchoed
	}
	return func(p *evidence.Passage) bool { return check.Coverage(held, r.Language.Terms(p.InContext())) >= least }
}

// mayRival reports whether a passage lacks the claim's value, and has one of its sort.
func (r *Run) mayRival(p *evidence.Passage, claim evidence.Claim) bool {
	if r.givesValue(p, claim.Value) {
		return false
	}
	// A value under a label is of that property, which must be the one that was asked for.
	if fields := p.Fields(); len(fields) == 1 && check.Coverage(r.Language.Terms(fields[0].Label), rank.Terms(claim.Question+" "+claim.Main().Text())) == 0 {
		if measure := r.Language.MeasureIn(fields[0].Label); measure == nil || measure != r.Language.MeasureIn(claim.Question) {
			return false
		}
	}
	if len(check.Quantities(claim.Value)) > 0 {
		return r.isSameSort(p.Text, claim.Value)
	}
	// A page that has the name anywhere does not hold another to be the answer.
	return p.Doc.Share(r.Language.Terms(claim.Value)) < 1 && len(r.newNames(claim.Question, p)) > 0
}

// isSameSort reports whether text has a date, an amount of about the size, or a name, as value is.
func (r *Run) isSameSort(text, value string) bool {
	const widest = 3
	if len(check.Moments(value)) > 0 {
		return len(check.Moments(text)) > 0
	}
	amounts := check.Quantities(value)
	if len(amounts) == 0 {
		return len(r.Language.AllNames(value)) > 0 && len(r.Language.AllNames(text)) > 0
	}
	return slices.ContainsFunc(check.Quantities(text), func(q check.Quantity) bool {
		ratio := q.InBaseUnit() / amounts[0].InBaseUnit()
		return q.Dimension() == amounts[0].Dimension() && 1.0/widest < ratio && ratio < widest
	})
}
