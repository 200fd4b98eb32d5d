package digest

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// The indexes in [prompts.Sides].
const advantage, drawback, neither = 0, 1, 2

// arguments has the sentences that the model has sorted into for and against.
type arguments struct {
	*material
	candidates []*point
	sides      map[*point]int
}

func newArguments(ctx context.Context, m *material) form {
	if !m.isCovered(ctx) {
		return nil
	}
	a := &arguments{m, m.relevant(), map[*point]int{}}
	for _, side := range []string{m.labels.Advantages, m.labels.Drawbacks} {
		m.favour(ctx, side+" "+m.Theme)
		a.favourList(ctx, side)
	}
	return a
}

// favourList has the model begin with the list whose opening is closest to the name of a side. Its entries seldom
// have that name, and are the arguments that the page's writer chose.
func (a *arguments) favourList(ctx context.Context, side string) {
	const listed = 6
	var openings []evidence.Window
	lists := map[*evidence.Passage]evidence.Section{}
	for _, doc := range runsOf(a.candidates, docOf) {
		for _, list := range doc[0].Doc.Enumerations() {
			openings, lists[list.Opening] = append(openings, evidence.Window{Quote: evidence.Quote{list.Opening}}), list.Entries
		}
	}
	for _, best := range first(a.Pages.Order(ctx, side, openings), 1) {
		for _, p := range a.candidates {
			if lists[best.Quote[0]].Holds(p.Passage) && p.Previous() == nil {
				p.merit = listed
			}
		}
	}
}

func (a *arguments) tasks() (tasks []task) {
	const inFirstAnswer, inAll, most = 2, 8, 24
	for i := range min(most, len(a.candidates)/sortedAtOnce+1) {
		tasks = append(tasks, task{a.sortSome, times(sortedAtOnce, sortingCost), urgencyOf(i, inFirstAnswer, inAll)})
	}
	return tasks
}

// sortSome takes the weightiest unread points. An argument in a list makes the list's other items worth reading next.
func (a *arguments) sortSome(ctx context.Context) (hasFound bool) {
	const sameList = 2.5
	a.Log("choose", a.Theme, "which sentences speak for it, and which against")
	for range sortedAtOnce {
		next := batch(a.candidates, 0)
		if len(next) == 0 {
			break
		}
		p := next[0]
		side, odds := a.sideOf(ctx, p)
		if side == neither {
			continue
		}
		a.sides[p], p.merit, hasFound = side, p.merit*odds*odds, true
		for _, other := range a.candidates {
			isSibling := other.Kind == page.ListItem && other.Doc == p.Doc && p.Doc.Blocks[other.Block].Group == p.Doc.Blocks[p.Block].Group
			if isSibling && !other.isRead && other.Previous() == nil {
				other.merit *= sameList
			}
		}
	}
	return hasFound
}

// sideOf asks with the sides in both orders, since in doubt a small model takes the second. A side stands if it wins
// in both, or is all but certain in second place while the other is not.
func (a *arguments) sideOf(ctx context.Context, p *point) (side int, odds float64) {
	const inBoth, certain = 0.75, 0.97
	if !a.model.isCritical(ctx) {
		return neither, 0
	}
	options := prompts.Sides(a.Theme)
	usual, ok := a.Model.Letters(ctx, "side", prompts.Fields{Claim: inContext(p), Options: options})
	if p.isRead = p.isRead || ok; !ok || usual[neither] >= likely {
		return neither, 0
	}
	turned, ok := a.Model.Letters(ctx, "side", prompts.Fields{Claim: inContext(p), Options: []string{options[1], options[0], options[2]}})
	first, second := [2]float64{usual[0], turned[0]}, [2]float64{turned[1], usual[1]}
	for side := range neither {
		if ok && (min(first[side], second[side]) >= inBoth || second[side] >= certain && second[1-side] < sure) {
			return side, (first[side] + 3*second[side]) / 4
		}
	}
	return neither, 0
}

func (a *arguments) layOut() (finding evidence.Finding) {
	side := func(heading string, index int) *part {
		return &part{heading, where(a.candidates, func(p *point) bool { side, isSorted := a.sides[p]; return isSorted && side == index }), 1}
	}
	room := a.length(a.candidates)
	if a.Length == 0 { // A long list of arguments buries the strong ones.
		room.words = max(room.words*2/3, fewestWords)
	}
	parts := []*part{side(a.labels.For, advantage), side(a.labels.Against, drawback)}
	chosen := choose(parts, room)
	for _, part := range parts {
		picks := chosen.picks(part.points)
		if len(picks) == 0 {
			finding.Gaps = append(finding.Gaps, part.heading)
		}
		finding.Claims = slices.Concat(finding.Claims, chosen.items(part.heading, picks, unlabelled))
	}
	return finding
}
