package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/page"
)

const (
	// longestValue is in words. A longer answer is no help above its quote.
	longestValue = 10
	// leastCopied is the share of a short answer's words that its passage must have.
	leastCopied = 0.6
	// shortestStatement is in words. Less without a full stop is a caption or a link.
	shortestStatement = 8
	// closeCall is how far behind the favourite a passage may score and still be shown to the model.
	closeCall = 5.0
)

func (r *Run) findFact(ctx context.Context, t *task) evidence.Finding {
	r.gatherFor(ctx, t, t.asked())
	if finding, isDerived := r.fromRecords(ctx, t, t.asked()); isDerived {
		return finding
	}
	claim, state := r.answerFact(ctx, t, t.asked())
	if state == checklist.NotFound {
		return evidence.Finding{State: state}
	}
	return evidence.Finding{State: state, Claims: []evidence.Claim{claim}}
}

// answerFact finds the answer to one short question.
func (r *Run) answerFact(ctx context.Context, t *task, question string) (evidence.Claim, checklist.State) {
	guess := r.gatherFor(ctx, t, question)
	candidates := r.rankFacts(ctx, ranking{question: question})
	if guess == "" && len(r.above(candidates, plausible)) > 0 && candidates[0].score < convincing && r.judges() {
		guess = r.guess(ctx, question)
	}
	if guess != "" {
		candidates = r.withGuessed(ctx, question, guess, candidates)
	}
	if bridged := r.bridge(ctx, question, candidates); bridged != nil {
		candidates = bridged
	} else {
		candidates = r.onSubject(question, candidates)
	}
	isLatest := r.Language.Latest.In(question)
	if isLatest {
		candidates = r.newestFirst(candidates)
	}
	claim, state := r.readFact(ctx, question, candidates)
	claim.Dated = isLatest
	return claim, state
}

// newestFirst keeps the candidates that come close to the best, and of those the newest page's, if any is dated.
func (r *Run) newestFirst(candidates []candidate) []candidate {
	if len(candidates) == 0 {
		return nil
	}
	near := r.above(candidates, candidates[0].score-closeCall)
	newest := slices.MaxFunc(near, func(a, b candidate) int { return strings.Compare(a.Doc.Date, b.Doc.Date) }).Doc.Date
	return slices.DeleteFunc(near, func(c candidate) bool { return c.Doc.Date != newest })
}

// rankFacts ranks the passages that hold a value of the type that the question asks for.
func (r *Run) rankFacts(ctx context.Context, by ranking) []candidate {
	wanted, keep := check.WantedBy(by.question, r.Language), by.keep
	if keep == nil {
		keep = isProse
	}
	by.keep = func(p *evidence.Passage) bool { return keep(p) && wanted.HeldBy(p.Text) }
	bonus, singlesOut := by.bonus, r.Language.Superlative.In(by.question)
	by.bonus = func(p *evidence.Passage) (score float64) {
		if bonus != nil {
			score = bonus(p)
		} else if p.Kind != page.Row && p.Lead == "" && len(p.Fields()) == 0 && len(strings.Fields(p.Text)) < shortestStatement && !r.Language.EndsSentence(p.Text) {
			score -= closeCall
		} else if p.Opens && r.breadth(p.Doc.Name(), by.question) >= 0.5 {
			score++
		}
		// The ranker takes any winner for the first winner.
		if singlesOut && !r.Language.Superlative.In(p.InContext()) && !r.Language.Ranking.In(p.InContext()) {
			score -= closeCall + 1
		}
		return score - 3*float64(wanted.MissingUnits(p.Reading()))
	}
	return r.rank(ctx, by)
}

// withGuessed adds the passages that a guess finds. Only the question may vouch for them, but it need say less for
// one that has a name or an amount which the model remembers by itself.
func (r *Run) withGuessed(ctx context.Context, question, guess string, candidates []candidate) []candidate {
	const recalled = 3
	candidates = slices.Concat(candidates, first(r.rankFacts(ctx, ranking{question: question, guess: guess}), 5))
	candidates = r.rankFacts(ctx, ranking{question: question, most: len(candidates), also: func(*evidence.Passage) bool { return true }, keep: func(p *evidence.Passage) bool {
		return slices.ContainsFunc(candidates, func(c candidate) bool { return c.Passage == p })
	}})
	for i, c := range candidates {
		isRecalled := func(name string) bool {
			return r.couldBeMember(name, question) && strings.Contains(name, " ") && check.Mentions(c.Text, name, r.Language)
		}
		hasAmount := func(q check.Quantity) bool {
			isSame := func(other check.Quantity) bool { return other.Number == q.Number }
			return q.Number > 100 && slices.ContainsFunc(check.Quantities(c.Text), isSame) && !slices.ContainsFunc(check.Quantities(question), isSame)
		}
		if slices.ContainsFunc(r.Language.Names("- "+guess), isRecalled) || slices.ContainsFunc(check.Quantities(guess), hasAmount) {
			candidates[i].score += recalled
		}
	}
	sortByScore(candidates)
	return candidates
}

// onSubject drops passages that score too low, and those of pages that lack a name or a year of the question.
func (r *Run) onSubject(question string, candidates []candidate) []candidate {
	kept := slices.DeleteFunc(r.above(candidates, plausible), func(c candidate) bool { return r.missingFrom(question, c.Doc) != "" })
	switch {
	case len(candidates) == 0 || len(kept) > 0:
	case candidates[0].score < plausible:
		r.refuse("low_score", question, fmt.Sprintf("the best passage scores only %.1f", candidates[0].score))
	default:
		r.refuse("other_subject", question, "the best page never mentions "+r.missingFrom(question, candidates[0].Doc))
	}
	return kept
}

// missingFrom gives a name or year of the question that the documents all lack.
func (r *Run) missingFrom(question string, docs ...*evidence.Document) string {
	var named []string
	question = r.withYear(question)
	if !r.Language.CapitalNouns {
		named = r.Language.Names(question)
	}
	for _, quantity := range check.Quantities(question) {
		if quantity.IsYear {
			named = append(named, question[quantity.Start:quantity.End])
		}
	}
	for _, name := range named {
		terms := r.Language.Terms(name)
		if len(terms) > 0 && !slices.ContainsFunc(docs, func(doc *evidence.Document) bool { return doc.Share(terms) >= 0.5 }) {
			return name
		}
	}
	return ""
}

// readFact has the model copy the answer out of the best candidates. Its words count only where a passage has them.
func (r *Run) readFact(ctx context.Context, question string, candidates []candidate) (evidence.Claim, checklist.State) {
	if len(candidates) == 0 {
		return evidence.Claim{}, checklist.NotFound
	}
	candidates = r.above(first(candidates, r.Settings.Passages), candidates[0].score-closeCall)
	favourite, wanted := candidates[0], check.WantedBy(question, r.Language)
	claim := r.claimOn(question, favourite)
	if r.hasModel() {
		r.log("choose", question, fmt.Sprintf("the answer from %d passages", len(candidates)))
	}
	reply, ok := r.write(ctx, "copy", prompts.Fields{Passages: shown(candidates), Question: question}, phraseTokens)
	if !ok {
		return claim, checklist.Unchecked
	}
	pointed, value := r.locate(reply.Text, question, candidates)
	if value == "" || !wanted.HeldBy(value) {
		return r.withoutValue(ctx, question, reply.Text, candidates)
	}
	claim.Focus = value
	if inUnits := wanted.InUnits(candidates[pointed].Text); inUnits != "" {
		claim.Value = inUnits
	} else if len(strings.Fields(value)) <= longestValue && !reply.Cut {
		claim.Value = value
	}
	if pointed > 0 {
		claim = r.weigh(ctx, question, claim, candidates, pointed)
	} else if claim.Value == "" {
		claim = r.withRunnerUp(claim, candidates)
	}
	r.completeName(&claim)
	if len(claim.Quotes) == 1 && wanted.MissingUnits(claim.Quotes[0].Text()) > 0 {
		r.refuse("unit", question, "no quote gives the amount in every unit asked for")
		return claim, checklist.Partial
	}
	return claim, checklist.Answered
}

// withRunnerUp shows a second quote where no short answer vouches for the first, and another comes close.
func (r *Run) withRunnerUp(claim evidence.Claim, candidates []candidate) evidence.Claim {
	for _, c := range r.above(candidates, claim.Score-closeCall/2) {
		if !slices.Contains(claim.Quotes[0], c.Passage) && len(claim.Quotes) == 1 {
			claim.Quotes = append(claim.Quotes, evidence.Quote{c.Passage})
		}
	}
	return claim
}

// completeName gives a surname as its page first gave it, and cites that place too.
func (r *Run) completeName(claim *evidence.Claim) {
	if !language.IsCapitalised(claim.Value) || strings.Contains(claim.Value, " ") || r.Language.CapitalNouns || claim.Question == "" {
		return
	}
	quote := claim.Quotes[0]
	if !slices.Contains(r.Language.Names("- "+quote.Text()), claim.Value) {
		return
	}
	var fuller []string
	var source *evidence.Passage
	for _, p := range quote.Doc().Passages[:max(quote[0].Index, 0)] {
		for _, name := range r.Language.Names("- " + p.Text) {
			if strings.HasSuffix(name, " "+claim.Value) && !slices.Contains(fuller, name) {
				fuller, source = append(fuller, name), p
			}
		}
	}
	// Where the page also has the word alone before any fuller name, or several such names, it is no surname of one.
	if len(fuller) == 1 && !slices.ContainsFunc(quote.Doc().Passages[:source.Index], func(p *evidence.Passage) bool { return strings.Contains(p.Text, claim.Value) }) &&
		!r.Language.NameJoiner.In(fuller[0]) {
		claim.Value, claim.Support = fuller[0], append(claim.Support, evidence.Quote{source})
	}
}

// locate gives the first candidate that the reply was copied from, and the copied span in the page's own spelling.
func (r *Run) locate(reply, question string, candidates []candidate) (index int, value string) {
	most := 0.0
	if strings.HasPrefix(strings.ToLower(reply), strings.ToLower(labelUnknown)) {
		return 0, ""
	}
	for i, c := range candidates {
		if span, share := check.Copied(reply, r.quoteOf(c.Passage).Text(), question, r.Language); share >= leastCopied && share > most {
			index, value, most = i, span, share
		}
	}
	return index, value
}

// withoutValue decides when the model copied nothing. A convincing passage then stands as a quote, if the model
// will point at it; any other is taken for no answer.
func (r *Run) withoutValue(ctx context.Context, question, reply string, candidates []candidate) (evidence.Claim, checklist.State) {
	r.refuse("not_copied", question, fmt.Sprintf("the model's reply, %q, is no answer from the passages", clip(reply, 12)))
	isUnknown := strings.Contains(strings.ToLower(reply), strings.ToLower(labelUnknown))
	// A passage that was reached through another has only the model's reading to vouch for it.
	direct := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.via != nil && c.score < 2*convincing })
	if len(direct) == 0 || !r.judges() || isUnknown && direct[0].score < convincing {
		return evidence.Claim{}, checklist.NotFound
	}
	index, state := r.choose(ctx, question, shown(direct))
	return r.withRunnerUp(r.claimOn(question, direct[index]), direct), state
}

// claimOn is the claim that a candidate answers the question.
func (r *Run) claimOn(question string, c candidate) evidence.Claim {
	claim := evidence.Claim{Question: question, Score: c.score, Quotes: []evidence.Quote{r.quoteOf(c.Passage)}}
	if c.via != nil {
		claim.Support = []evidence.Quote{{c.via}}
	}
	return claim
}

// weigh settles it when the model copied from another passage than the ranker's favourite.
// Unless the model is sure, the reader gets both.
func (r *Run) weigh(ctx context.Context, question string, claim evidence.Claim, candidates []candidate, pointed int) evidence.Claim {
	quote := r.quoteOf(candidates[pointed].Passage)
	odds, ok := r.letterOdds(ctx, "choose", question, shown(candidates))
	switch {
	case ok && odds[pointed] >= r.Settings.Overrule:
		claim.Quotes = []evidence.Quote{quote}
	case ok && odds[pointed] >= odds[0]/2:
		claim.Quotes = []evidence.Quote{quote, claim.Quotes[0]}
	default:
		claim.Value, claim.Quotes = "", append(claim.Quotes, quote)
	}
	return claim
}
