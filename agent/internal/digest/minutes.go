package digest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// The labels that the prompt offers.
const decision, action, remark = "Decision", "Task", "Other"

// sortedAtOnce is how many points one task sorts.
const sortedAtOnce = 8

// minutes sums up the records of meetings: decisions and actions first, and the latest first.
type minutes struct {
	*material
	entries []*point
	kinds   map[*point]string
	// replaced has the later decision that overturns a point.
	replaced map[*point]*point
}

func areMinutes(ctx context.Context, m *material) bool {
	const openingBytes = 250
	points := m.relevant()
	if m.isSearched || len(points) == 0 || !points[0].Doc.Private || !m.model.isCritical(ctx) {
		return false
	}
	opening := m.nameOf(points[0].Doc) + "\n" + evidence.Clip(points[0].Doc.Text(), openingBytes)
	odds, ok := m.Model.Letters(ctx, "genre", prompts.Fields{Passages: []string{opening}, Options: prompts.Genres})
	return ok && odds[len(odds)-1] >= likely
}

func newMinutes(m *material) form {
	latestFirst := func(a, b *point) int { return cmp.Compare(m.dayOf(b), m.dayOf(a)) }
	return &minutes{m, sorted(m.relevant(), latestFirst), map[*point]string{}, map[*point]*point{}}
}

// tasks take the latest meeting first, so that an earlier point finds the decisions that came after it.
func (n *minutes) tasks() (tasks []task) {
	const inFirstAnswer = 3
	for points := range slices.Chunk(where(n.entries, func(p *point) bool { return p.weight() > 0 }), sortedAtOnce) {
		tasks = append(tasks, task{func(ctx context.Context) bool {
			n.Log("choose", points[0].quote.Label(), "which sentences are decisions or actions")
			for _, p := range points {
				n.kinds[p], _ = n.model.sort(ctx, "minute", p, decision, action, remark)
			}
			for _, p := range points {
				n.checkReplaced(ctx, p)
			}
			return true
		}, times(len(points), sortingCost), urgencyOf(len(tasks), inFirstAnswer, len(n.entries))})
	}
	return tasks
}

// checkReplaced puts a decision beside the later points that are most like it, in their words or by their heading.
// One that changes a decision is a decision, however it was sorted.
func (n *minutes) checkReplaced(ctx context.Context, p *point) {
	const leastSimilarity, alike, mostTried = 0.15, 0.1, 2
	if n.kinds[p] != decision || n.dayOf(p) == "" {
		return
	}
	var rivals []pair
	for _, later := range n.entries {
		two := pair{p, later, p.vector.dot(later.vector)}
		if p.heading() != "" && p.heading() == later.heading() {
			two.similarity += alike
		}
		if n.kinds[later] == decision {
			two.similarity += alike
		}
		if n.dayOf(later) > n.dayOf(p) && two.similarity >= leastSimilarity {
			rivals = append(rivals, two)
		}
	}
	slices.SortStableFunc(rivals, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, two := range first(rivals, mostTried) {
		if n.model.compare(ctx, "replaces", two, "Changed", "Same", "Unrelated") >= likely {
			n.replaced[p], n.kinds[two.b] = two.b, decision
			return
		}
	}
}

func (n *minutes) layOut() evidence.Finding {
	const precedence = 3
	var parts []*part
	for _, kind := range []string{decision, action, remark} {
		heading := map[string]string{decision: n.labels.Decisions, action: n.labels.Actions, remark: n.labels.Discussed}[kind]
		parts = append(parts, newPart(heading, where(n.entries, func(p *point) bool { return cmp.Or(n.kinds[p], remark) == kind })))
	}
	parts[0].share *= precedence * precedence
	parts[1].share *= precedence
	chosen := choose(parts, n.length(n.entries))
	var claims []evidence.Claim
	for _, part := range parts {
		claims = append(claims, chosen.items(part.heading, chosen.picks(part.points), n.label)...)
	}
	return evidence.Finding{Claims: claims}
}

// label says what an entry is about, when that was, and whether it still holds.
func (n *minutes) label(p *point) string {
	var parts []string
	if n.kinds[p] != action {
		parts = append(parts, p.heading())
	}
	if n.entries[0].Doc != n.entries[len(n.entries)-1].Doc {
		parts = append(parts, cmp.Or(n.dayOf(p), n.nameOf(p.Doc)))
	}
	if later := n.replaced[p]; later != nil {
		parts = append(parts, fmt.Sprintf(n.labels.Replaced, n.dayOf(later)))
	}
	return strings.Join(where(parts, func(part string) bool { return part != "" }), ", ")
}
