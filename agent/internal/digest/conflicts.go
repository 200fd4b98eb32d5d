package digest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

// conflicts has pairs of sentences that speak of the same, of which the model says whether both can be true.
type conflicts struct {
	*material
	// suspects are the pairs to check, the likeliest first, and found those that conflict.
	suspects, found []pair
	checked         int
	// least are the odds that make a conflict.
	least float64
}

func newConflicts(_ context.Context, m *material) form {
	const leastSimilarity, mostSuspects = 0.2, 100
	isApart := func(a, b *point) bool { return a.Doc != b.Doc || len(m.docs) == 1 && a.Block != b.Block }
	return &conflicts{material: m, suspects: first(suspectsAmong(m.relevant(), leastSimilarity, isApart), mostSuspects), least: likely}
}

// disagreementsAmong is for a briefing. It doubts only amounts, in nearly the same words on different sites.
func disagreementsAmong(m *material, points []*point) *conflicts {
	const leastSimilarity, mostSuspects = 0.5, 6
	isApart := func(a, b *point) bool { return a.Doc.Site() != b.Doc.Site() }
	suspects := where(suspectsAmong(points, leastSimilarity, isApart), func(two pair) bool { return differInAmounts(two.a, two.b) })
	return &conflicts{material: m, suspects: first(suspects, mostSuspects), least: sure}
}

// suspectsAmong pairs each point with the nearest one that stands apart. Pairs that differ in an amount or a negation come first.
func suspectsAmong(points []*point, leastSimilarity float64, isApart func(a, b *point) bool) (suspects []pair) {
	const differing = 2
	x, seen := newIndex(points), map[[2]*point]bool{}
	for _, p := range points {
		two := x.nearest(p, func(other *point) bool { return isApart(p, other) })
		if two.similarity < leastSimilarity || slices.Equal(p.Terms(), two.b.Terms()) || seen[[2]*point{two.b, p}] {
			continue
		}
		if seen[[2]*point{p, two.b}] = true; two.b.order < p.order {
			two.a, two.b = two.b, two.a
		}
		if isAtOdds(two) {
			two.similarity *= differing
		}
		suspects = append(suspects, two)
	}
	slices.SortStableFunc(suspects, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	return suspects
}

// isAtOdds reports whether two sentences differ in an amount, or only one has a negation. It only orders what is checked or shown.
func isAtOdds(two pair) bool {
	return differInAmounts(two.a, two.b) || two.a.lang.Negation.In(two.a.text) != two.b.lang.Negation.In(two.b.text)
}

func (c *conflicts) tasks() []task {
	const inFirstAnswer = 3
	return c.checks(inFirstAnswer)
}

func (c *conflicts) checks(inFirstAnswer int) (tasks []task) {
	const checkedAtOnce, inAll = 3, 10
	for some := range slices.Chunk(c.suspects, checkedAtOnce) {
		tasks = append(tasks, task{func(ctx context.Context) bool {
			c.Log("check", evidence.Clip(some[0].a.text, longestHeading), "whether another document says otherwise")
			known := len(c.found)
			for _, two := range some {
				if c.model.compare(ctx, "conflict", two, "Conflict", "Agree", "Unrelated") >= c.least {
					c.found = append(c.found, two)
				}
				if two.a.isRead {
					c.checked++
				}
			}
			return len(c.found) > known
		}, times(len(some), pairCost), urgencyOf(len(tasks), inFirstAnswer, inAll)})
	}
	return tasks
}

// claims gives both sides of each conflict, each after the name of its document.
func (c *conflicts) claims(heading string) (claims []evidence.Claim) {
	for i, two := range c.found {
		if slices.ContainsFunc(c.found[:i], func(known pair) bool { return known.a.text == two.a.text && known.b.text == two.b.text }) {
			continue
		}
		claim := evidence.Claim{Aspect: heading, Label: cmp.Or(two.a.heading(), two.b.heading()), IsItem: true}
		for _, p := range []*point{two.a, two.b} {
			name := c.nameOf(p.Doc)
			if !p.Doc.Private && two.a.Doc.Site() != two.b.Doc.Site() {
				name = p.Doc.Site()
			}
			claim.Statements = append(claim.Statements, evidence.Statement{Text: name + ": “" + p.text + "”", Quotes: []evidence.Quote{p.quote}})
		}
		claims = append(claims, claim)
	}
	return claims
}

func (c *conflicts) layOut() evidence.Finding {
	claims := c.claims("")
	if c.Length > 0 && c.Unit == checklist.Bullets {
		claims = first(claims, c.Length)
	}
	return evidence.Finding{Claims: claims, Report: &evidence.Report{Notes: []string{fmt.Sprintf(c.labels.Pairs, c.checked)}}}
}
