package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	explanationQuotes = 3
	// mostRepeated is the share of a further quote's keywords that the quotes before it may have.
	mostRepeated = 0.6
)

// explain gives a paragraph of quotes. It always guesses, since such a question seldom has the words of its answer.
func (r *Run) explain(ctx context.Context, t *task) evidence.Finding {
	question := r.Language.Command.Trim(t.asked())
	r.gatherFor(ctx, t, question)
	if finding, isFound := r.partOfGuide(ctx, t); isFound {
		return finding
	}
	guess := r.guess(ctx, question)
	r.gather(ctx, r.keywords(question+" "+guess), fewPages)
	// What the guess adds to the question is the only sign of what an answer would say.
	recalled := slices.DeleteFunc(r.Language.Terms(guess), func(term string) bool { return slices.Contains(rank.Terms(question), term) })
	candidates := r.onSubject(question, r.rank(ctx, ranking{
		question: question, guess: guess,
		keep: func(p *evidence.Passage) bool { return isProse(p) && !r.isQuoted(p) },
		bonus: func(p *evidence.Passage) float64 {
			bonus := r.substance(p)
			if len(recalled) > 0 {
				bonus += 6*check.Coverage(recalled, p.Terms()) - 1
			}
			return bonus
		},
	}))
	index, state := r.choose(ctx, question, shown(candidates))
	if state == checklist.NotFound {
		return evidence.Finding{State: state}
	}
	chosen := r.complete(candidates[index], r.above(candidates, candidates[index].score-closeCall), guess)
	return evidence.Finding{State: state, Claims: r.asParagraph(question, chosen)}
}

// complete adds to the lead the passages that say most of what is still unsaid, by the guess's account.
func (r *Run) complete(lead candidate, candidates []candidate, guess string) []*evidence.Passage {
	chosen, said := []*evidence.Passage{lead.Passage}, slices.Clone(lead.Terms())
	for len(chosen) < explanationQuotes {
		unsaid := slices.DeleteFunc(r.Language.Terms(guess), func(term string) bool { return slices.Contains(said, term) })
		var further []candidate
		for _, c := range candidates {
			repeated := check.Coverage(r.Language.Terms(c.Text), said)
			if isAside := !c.Opens && (len(unsaid) == 0 || check.Coverage(unsaid, c.Terms()) < 1.0/3); isAside || repeated > mostRepeated {
				continue
			}
			c.score -= 3 * repeated
			if len(unsaid) > 0 {
				c.score += 3 * check.Coverage(unsaid, c.Terms())
			}
			if c.Doc == lead.Doc {
				c.score++
			}
			further = append(further, c)
		}
		if len(further) == 0 {
			break
		}
		sortByScore(further)
		chosen, said = append(chosen, further[0].Passage), append(said, further[0].Terms()...)
	}
	return chosen
}

// asParagraph keeps the passages of one page in that page's order, with a claim for each.
func (r *Run) asParagraph(question string, chosen []*evidence.Passage) []evidence.Claim {
	var passages []*evidence.Passage
	for _, p := range chosen {
		passages = append(passages, r.quoteOf(p)...)
	}
	docOrder := func(p *evidence.Passage) int {
		return slices.IndexFunc(chosen, func(other *evidence.Passage) bool { return other.Doc == p.Doc })
	}
	slices.SortStableFunc(passages, func(a, b *evidence.Passage) int {
		if a.Doc != b.Doc {
			return docOrder(a) - docOrder(b)
		}
		return a.Index - b.Index
	})
	var claims []evidence.Claim
	for _, p := range slices.Compact(passages) {
		if last := len(claims) - 1; last >= 0 && r.leansOnPrevious(p) && slices.Contains(claims[last].Quotes[0], p.Previous()) {
			claims[last].Quotes[0] = append(claims[last].Quotes[0], p)
		} else {
			claims = append(claims, evidence.Claim{Question: question, Score: convincing, Quotes: []evidence.Quote{{p}}})
		}
	}
	return claims
}
