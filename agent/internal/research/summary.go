package research

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/rank"
)

var fieldPattern = regexp.MustCompile(`\S+`)

// leastToSum is the number of statements from which an answer is long enough to need a summary.
const leastToSum = 4

// statements gives the claims that a summary may draw on: those in prose that no page disputes.
func (r *Run) statements() (grounds evidence.Finding) {
	for _, t := range r.tasks {
		claims := t.finding.Claims
		if t.Kind == checklist.Overview {
			claims = first(claims, 1)
		}
		for _, claim := range claims {
			if !t.IsView() && !claim.Verbatim && len(claim.Quotes) > 0 && len(claim.Rivals) == 0 {
				grounds.Claims = append(grounds.Claims, claim)
			}
		}
	}
	return grounds
}

func (r *Run) wantsSummary() bool { return r.hasModel() && len(r.statements().Claims) >= leastToSum }

// summarise has the model write the opening sentence. One that its quotes do not bear out is dropped.
func (r *Run) summarise(ctx context.Context) bool {
	r.isSummed = true
	grounds := r.statements()
	r.log("write", "summary", "")
	reply, ok := r.write(ctx, "summary", prompts.Fields{Passages: groundsText(grounds), Question: clip(r.Objective, passageWords)}, sentenceTokens+20)
	if claim, isSound := r.checked(reply.Text, grounds.Quotes(), r.Objective, check.ForFact); ok && !reply.Cut && isSound {
		r.summary = &claim
	}
	return r.summary != nil
}

// checked gives the first sentence of a reply with the quotes that it draws on, and reports whether they bear it out.
func (r *Run) checked(reply string, quotes []evidence.Quote, given string, leastSupport float64) (claim evidence.Claim, isSound bool) {
	claim.Reason = r.firstSentence(reply)
	unbacked := r.Language.Terms(claim.Reason)
	var texts []string
	for len(unbacked) > 0 && len(quotes) > 0 {
		share := func(quote evidence.Quote) float64 { return check.Coverage(unbacked, rank.Terms(quote.Text())) }
		best := slices.MaxFunc(quotes, func(a, b evidence.Quote) int { return cmp.Compare(share(a), share(b)) })
		if share(best) == 0 {
			break
		}
		claim.Support, texts = append(claim.Support, best), append(texts, best.Text())
		unbacked = slices.DeleteFunc(unbacked, func(term string) bool { return slices.Contains(rank.Terms(best.Text()), term) })
	}
	fault := check.Fault(claim.Reason, texts, given, leastSupport, r.Language)
	if fault != "" && claim.Reason != "" {
		r.refuse("written_"+fault, clip(claim.Reason, 20), "the quotes do not bear the model's sentence out")
	}
	return claim, fault == "" && check.Informs(claim.Reason, given, r.Language)
}

func (r *Run) firstSentence(text string) string {
	length := 0
	for _, field := range fieldPattern.FindAllStringIndex(text, -1) {
		if length = field[1]; r.Language.EndsSentence(text[field[0]:field[1]]) {
			break
		}
	}
	return text[:length]
}
