package digest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// mentions lists the documents that speak of the theme, each with its best sentences on it.
type mentions struct {
	*material
	// found has the points of each such document. doubted has the best point of each that has not the theme's own words.
	found   [][]*point
	doubted []*point
}

func newMentions(ctx context.Context, m *material) form {
	mostShown := 5
	if m.Theme == "" {
		return nil
	} else if m.IsQuick {
		mostShown = 2
	}
	n := &mentions{material: m}
	theme, closeness := m.Pages.Language.Terms(m.Theme), m.closeness(ctx, m.Theme, nil)
	for _, doc := range runsOf(m.points, docOf) {
		shares := map[*point]float64{}
		for _, p := range doc {
			shares[p] = check.Coverage(theme, rank.Terms(p.heading()+" "+p.text))
			p.relevance = shares[p] + closeness[p.Passage]
		}
		ranked := sorted(doc, func(a, b *point) int { return cmp.Compare(b.relevance, a.relevance) })
		if literal := where(ranked, func(p *point) bool { return shares[p] == 1 }); len(literal) > 0 {
			n.found = append(n.found, sorted(distinct(literal, mostShown), byOrder))
		} else if ranked[0].relevance > 0 {
			n.doubted = append(n.doubted, ranked[0])
		}
	}
	n.doubted = sorted(n.doubted, func(a, b *point) int { return cmp.Compare(b.relevance, a.relevance) })
	return n
}

// distinct gives the first points that do not repeat an earlier one, up to so many.
func distinct(points []*point, most int) (kept []*point) {
	for _, p := range points {
		if len(kept) < most && !p.repeats(kept) {
			kept = append(kept, p)
		}
	}
	return kept
}

func (n *mentions) tasks() (tasks []task) {
	const inFirstAnswer, inAll = 5, 20
	for i, p := range n.doubted {
		tasks = append(tasks, task{func(ctx context.Context) bool {
			n.Log("choose", n.nameOf(p.Doc), "whether it speaks of "+n.Theme)
			window := windowOf(p.Passage)
			odds, isKnown := n.model.speaksOf(ctx, evidence.Clip(window.Body(), longestSentence), n.Theme)
			if p.isRead = isKnown; odds >= sure {
				n.found = append(n.found, where(n.points, func(other *point) bool { return slices.Contains(window.Quote, other.Passage) }))
			}
			return odds >= sure
		}, pairCost, urgencyOf(i, inFirstAnswer, inAll)})
	}
	return tasks
}

func (n *mentions) layOut() evidence.Finding {
	finding := evidence.Finding{Report: &evidence.Report{Preface: fmt.Sprintf(n.labels.Files, len(n.found), len(n.docs))}}
	for _, points := range n.found {
		claim := evidence.Claim{Label: n.nameOf(points[0].Doc), IsItem: true}
		for _, p := range points {
			text := evidence.Clip(p.text, longestSentence)
			claim.Statements = append(claim.Statements, evidence.Statement{Text: text, Quotes: []evidence.Quote{p.quote}})
		}
		finding.Claims = append(finding.Claims, claim)
	}
	return finding
}
