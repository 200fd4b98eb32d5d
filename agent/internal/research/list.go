package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

// mostCompared bounds the candidates of a list whose conditions have numbers.
const mostCompared = 200

// member is a name put forward for a list, with the passage that does so.
type member struct {
	name  string
	named *evidence.Passage
	// rivals are the names that stand beside it on its page.
	rivals []string
	// proof holds a quote for each condition.
	proof []evidence.Quote
	// amounts are those that met a condition.
	amounts []string
	state   checklist.State
}

// fillList finds members until there are enough that meet every condition, and asks each the follow-on questions.
func (r *Run) fillList(ctx context.Context, t *task) evidence.Finding {
	if t.Count == 0 && len(t.Conditions) == 0 {
		return r.enumerate(ctx, t)
	}
	var finding evidence.Finding
	var members []member
	var met []string
	for candidate := range r.proposals(ctx, t) {
		if slices.ContainsFunc(met, func(name string) bool { return r.isSameName(name, candidate.name) }) {
			continue
		}
		met = append(met, candidate.name)
		examined := r.examine(ctx, &candidate, t.Conditions)
		if finding.Candidates = append(finding.Candidates, examined); examined.Obstacle() == nil {
			members = append(members, candidate)
		}
		if t.Count > 0 && len(members) == t.Count || len(met) >= r.mostCandidates(t) || ctx.Err() != nil {
			break
		}
	}
	var states []checklist.State
	for _, m := range members {
		states = append(states, m.state, r.describe(ctx, t, m, members, &finding))
	}
	if len(members) < t.Count {
		states = append(states, checklist.NotFound)
		finding.Gaps = append(finding.Gaps, t.Members+": "+fmt.Sprintf(r.Language.Labels.Shortfall, len(members), t.Count))
	}
	if t.Count == 0 && len(members) > 0 {
		finding.Extent = r.extentOf(members, len(met) < r.mostCandidates(t) && ctx.Err() == nil)
	}
	if len(finding.Candidates) == 0 && !r.hasModel() {
		return r.quotesInstead(ctx, t, finding)
	}
	finding.State = weakest(states)
	return finding
}

// mostCandidates is higher where code alone judges them.
func (r *Run) mostCandidates(t *task) int {
	switch {
	case r.hasBounds(t):
		return mostCompared
	case t.Count == 0:
		return mostEntries / 2
	}
	return 3*t.Count + 2
}

func (r *Run) hasBounds(t *task) bool {
	return slices.ContainsFunc(t.Conditions, func(condition string) bool { return len(check.Bounds(condition, r.Language)) > 0 })
}

// extentOf doubts a list without a count, unless all candidates were examined and came from the user's own sources.
func (r *Run) extentOf(members []member, allExamined bool) *evidence.Claim {
	if doc := members[0].named.Doc; allExamined && (doc.Private || r.Start != "") {
		return nil
	}
	return &evidence.Claim{Reason: r.Language.Notes.Part, Support: []evidence.Quote{{members[0].named}}}
}

// quotesInstead gives the passages that a model would have read the members from.
func (r *Run) quotesInstead(ctx context.Context, t *task, finding evidence.Finding) evidence.Finding {
	candidates := r.onSubject(t.asked(), r.rank(ctx, ranking{question: t.asked(), bonus: r.substance}))
	if finding.State = checklist.NotFound; len(candidates) > 0 {
		finding.State, finding.Gaps = checklist.Unchecked, nil
		finding.Claims = r.asParagraph(t.asked(), r.complete(candidates[0], candidates, ""))
	}
	return finding
}

// describe adds a member's claims to the finding: the quotes that admit it, and the answer to each follow-on question.
func (r *Run) describe(ctx context.Context, t *task, m member, all []member, finding *evidence.Finding) checklist.State {
	questions := t.Each
	admitted := evidence.Claim{Subject: m.name, Question: r.listQuestion(t), Score: convincing, Support: []evidence.Quote{{m.named}}}
	if len(m.proof) > 0 {
		admitted.Support, admitted.Conditions = m.proof, t.Conditions
	}
	if r.hasBounds(t) {
		admitted.Question, admitted.Working = "", strings.Join(m.amounts, ", ")
	}
	if t.Distributive {
		admitted.Quotes, admitted.Support, questions = []evidence.Quote{r.quoteOf(m.named)}, m.proof, questions[1:]
	}
	finding.Claims = append(finding.Claims, admitted)
	var rivals []string
	for _, other := range all {
		rivals = append(rivals, other.name)
	}
	state := checklist.Answered
	for _, each := range questions {
		question := strings.Replace(each, checklist.Slot, m.name, 1)
		claim, found := r.findAbout(ctx, inquiry{
			subject: m.name, rivals: rivals, question: question, said: finding.Claims, searches: true, home: m.named.Doc,
		})
		if state = weakest([]checklist.State{state, found}); found == checklist.NotFound {
			finding.Gaps = append(finding.Gaps, question)
		} else {
			finding.Claims = append(finding.Claims, claim)
		}
	}
	return state
}
