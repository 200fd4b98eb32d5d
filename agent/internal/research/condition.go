package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
)

// sureOfParaphrase is the probability of yes that admits a member on a sentence without the condition's words.
// Small models give up to 0.8 to a sentence that only mentions the member.
const sureOfParaphrase = 0.92

// examine adds a quote for each condition to the member, or says which one it fails.
func (r *Run) examine(ctx context.Context, m *member, conditions []string) *evidence.Rejection {
	for _, condition := range conditions {
		stance, passage := r.stated(m, condition)
		if stance == check.Silent {
			r.gather(ctx, m.name+" "+condition, fewPages/2)
			stance, passage = r.stated(m, condition)
		}
		least := 0.5
		if stance == check.Silent {
			passage, least = r.nearest(ctx, m.name, condition), sureOfParaphrase
		}
		if stance == check.Denies {
			r.refuse("condition", m.name, "a page says that it is not "+condition)
			return &evidence.Rejection{Name: m.name, Condition: condition, Quote: evidence.Quote{passage}}
		}
		yes, isAsked := r.confirms(ctx, m.name, condition, passage)
		if isAsked && yes < least || !isAsked && stance == check.Silent {
			r.refuse("condition", m.name, "no page shows that it is "+condition)
			return &evidence.Rejection{Name: m.name, Condition: condition}
		}
		if !isAsked {
			m.state = checklist.Unchecked
		}
		m.proof = append(m.proof, evidence.Quote{passage})
	}
	return nil
}

// stated finds a sentence about the member that has the condition's own words. A denial outweighs any praise.
func (r *Run) stated(m *member, condition string) (check.Stance, *evidence.Passage) {
	isAbout, wanted := r.about(m.name, nil), r.Language.Terms(condition)
	var affirming []*evidence.Passage
	for _, doc := range r.citable() {
		for _, p := range doc.Passages {
			if check.Coverage(wanted, p.Terms()) < 1 || !isAbout(p) || !r.hasAsSubject(p, m.name) {
				continue
			}
			if check.StanceOn(p.Text, condition, r.Language) == check.Denies {
				return check.Denies, p
			}
			affirming = append(affirming, p)
		}
	}
	if len(affirming) == 0 {
		return check.Silent, nil
	}
	// A quote that is cited already costs the reader nothing, and one that names the member needs no heading.
	for _, quote := range slices.Concat(m.proof, []evidence.Quote{{m.named}}) {
		if slices.Contains(affirming, quote[0]) {
			return check.Affirms, quote[0]
		}
	}
	naming := slices.IndexFunc(affirming, func(p *evidence.Passage) bool { return check.Mentions(p.Text, m.name, r.Language) })
	return check.Affirms, affirming[max(naming, 0)]
}

// hasAsSubject reports whether no other name stands before the member's, or in its place.
func (r *Run) hasAsSubject(p *evidence.Passage, name string) bool {
	text, _, _, _ := r.Language.Cues.Rival.Cut(p.Text)
	names := r.Language.Names(text)
	if r.Language.CapitalNouns || len(names) == 0 || check.Mentions(clip(text, longestName), name, r.Language) {
		return true
	}
	return check.Mentions(names[0], name, r.Language) || r.Language.Thing.Starts(text)
}

// nearest gives the passage about the member that comes closest to the condition, or nil.
func (r *Run) nearest(ctx context.Context, name, condition string) *evidence.Passage {
	isAbout := r.about(name, nil)
	best := r.above(r.rank(ctx, ranking{question: name + " " + condition, most: shortlist / 3, keep: func(p *evidence.Passage) bool {
		return isAbout(p) && r.hasAsSubject(p, name)
	}}), plausible)
	if len(best) == 0 {
		return nil
	}
	return best[0].Passage
}

// confirms asks the model about one condition, for one member, on one passage.
func (r *Run) confirms(ctx context.Context, name, condition string, p *evidence.Passage) (yes float64, isAsked bool) {
	if p == nil || !r.hasModel() {
		return 0, false
	}
	r.log("check", name, "is it "+condition+"?")
	text := p.Reading()
	if !check.Mentions(text, name, r.Language) {
		text = name + ": " + text
	}
	odds, ok := r.odds(ctx, "condition", prompts.Fields{Passages: []string{capped(text)}, Subject: name, Question: condition}, labelYes, labelNo)
	return odds[labelYes], ok
}
