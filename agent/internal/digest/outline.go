package digest

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
)

const (
	// largestShare of the points under one heading is the most that stays one part.
	largestShare = 0.35
	// longestHeading is in bytes.
	longestHeading = 90
)

var headingNumber = regexp.MustCompile(`^(?:\d{1,3}\.)+(?:\d{1,3})? +`)

func headingOf(text string) string {
	return evidence.Clip(strings.TrimSuffix(headingNumber.ReplaceAllString(text, ""), "."), longestHeading)
}

// outline gives the sections of one document, and else a part for each.
func (m *material) outline(points []*point) (parts []*part) {
	docs := runsOf(points, docOf)
	if m.isSearched {
		return m.searchedOutline(docs)
	} else if len(docs) == 1 {
		return sections(points)
	}
	titles := map[string]int{}
	for _, doc := range docs {
		titles[doc[0].Doc.Subject]++
	}
	for _, doc := range docs {
		heading := doc[0].Doc.Subject
		if titles[heading] > 1 {
			heading = m.nameOf(doc[0].Doc)
		}
		parts = append(parts, newPart(headingOf(heading), doc))
	}
	return parts
}

// searchedOutline follows the long page whose title is the theme. Without one it has a part for each of the best pages.
// What the others say joins the part that it is nearest to.
func (m *material) searchedOutline(docs [][]*point) (parts []*part) {
	const mostPages, leastShare = 5, 0.35
	slices.SortStableFunc(docs, m.byWorth)
	var own [][]*point
	for _, subject := range m.subjects() {
		own = append(own, first(where(docs, func(doc []*point) bool { return m.isTitled(doc[0], subject) }), 1)...)
	}
	if len(own) > 1 {
		for _, doc := range own {
			parts = append(parts, &part{headingOf(doc[0].Doc.Subject), doc, 1})
		}
		return parts
	}
	var strays []*point
	for i, doc := range docs {
		heading := headingOf(doc[0].Doc.Subject)
		isNew := !slices.ContainsFunc(parts, func(known *part) bool { return known.heading == heading })
		switch {
		case i == 0 && (m.isMain(doc) && !slices.ContainsFunc(docs[1:], m.isOnOneSubject) || len(docs) == 1):
			parts = sections(doc)
			join(parts, slices.Concat(docs[1:]...))
			return parts
		case isNew && i < mostPages && m.worth(doc) >= leastShare*m.worth(docs[0]):
			parts = append(parts, &part{heading, doc, m.worth(doc)})
		default:
			strays = append(strays, doc...)
		}
	}
	join(parts, strays)
	return parts
}

// shareOut divides a share among parts, in their own proportions.
func shareOut(parts []*part, share float64) []*part {
	total := math.SmallestNonzeroFloat64
	for _, part := range parts {
		total += part.share
	}
	for _, part := range parts {
		part.share = part.share / total * share
	}
	return parts
}

// join drops a point that is near to no part.
func join(parts []*part, strays []*point) {
	const leastSimilarity, secondary = 0.2, 0.6
	partOf := map[*point]*part{}
	var placed []*point
	for _, part := range parts {
		for _, p := range part.points {
			partOf[p], placed = part, append(placed, p)
		}
	}
	x := newIndex(placed)
	for _, p := range strays {
		if near := x.nearest(p, func(other *point) bool { return !other.isIntroduction }); near.similarity >= leastSimilarity {
			p.merit, p.isIntroduction = p.merit*secondary, false
			partOf[near.b].points = append(slices.Clip(partOf[near.b].points), p)
		}
	}
}

// sections cuts one document into its introduction and what stands under its outermost headings. The introduction has
// a large share, since it sums up the rest.
func sections(doc []*point) []*part {
	const introductionShare = 0.5
	opening := where(doc, func(p *point) bool { return p.isIntroduction })
	body := doc[len(opening):]
	if len(body) == 0 {
		opening, body = nil, doc
	}
	parts := shareOut(cut(body, "", 0, len(body)), 1)
	if len(opening) == 0 {
		return parts
	}
	start := max(slices.IndexFunc(opening, func(p *point) bool { return p.salience > 0 }), 0) // Front matter has no weight.
	return append([]*part{{"", opening[start:], introductionShare}}, parts...)
}

// weightiest cuts a document's sections into so many runs of equal weight, and keeps the weightiest of each. A sentence
// from each of many is no summary.
func weightiest(parts []*part, most int) (best []*part) {
	const fewest = 8
	if most = max(most, fewest); len(parts) <= most {
		return parts
	}
	middles, total := map[*part]float64{}, math.SmallestNonzeroFloat64
	for _, part := range parts {
		middles[part], total = total+part.share/2, total+part.share
	}
	for _, run := range runsOf(parts, func(one *part) int { return int(middles[one] / total * float64(most)) }) {
		best = append(best, slices.MaxFunc(run, func(a, b *part) int { return cmp.Compare(a.share, b.share) }))
	}
	return best
}

// cut divides a section that has much of all points, at its headings of this depth or else into stretches.
func cut(points []*point, heading string, depth, all int) (parts []*part) {
	const mostSubsections, fewestUnderHeading = 12, 5
	headingAt := func(p *point) string {
		if len(p.headings) <= depth {
			return heading
		}
		return p.headings[depth]
	}
	under := runsOf(points, headingAt)
	isGlossary := len(under) > mostSubsections && len(points) < fewestUnderHeading*len(under)
	switch {
	case float64(len(points)) <= largestShare*float64(all):
		return []*part{newPart(heading, points)}
	case !slices.ContainsFunc(points, func(p *point) bool { return len(p.headings) > depth }), isGlossary:
		for _, stretch := range stretches(points, all) {
			parts = append(parts, newPart(heading, stretch))
		}
		return parts
	}
	for _, section := range under {
		parts = append(parts, cut(section, headingAt(section[0]), depth+1, all)...)
	}
	return parts
}

// stretches cuts text without headings into pieces of about equal length, so that its end is heard like its start.
// Each ends at the paragraph after which the words change most.
func stretches(points []*point, all int) (pieces [][]*point) {
	const shortest, inAll = 16, 8
	size := max(shortest, all/inAll)
	for len(points) > size*3/2 {
		end, least := size, math.Inf(1)
		for at := size * 2 / 3; at < size*4/3; at++ {
			before, cohesion := centroid(points[at-shortest/2:at]), 0.0
			for _, p := range first(points[at:], shortest/2) {
				cohesion += before.dot(p.vector)
			}
			if points[at].Previous() == nil && cohesion < least {
				end, least = at, cohesion
			}
		}
		pieces, points = append(pieces, points[:end:end]), points[end:]
	}
	return append(pieces, points)
}
