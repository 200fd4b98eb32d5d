package digest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// reworded is the cosine from which a sentence is taken for a new version of another.
const reworded = 0.45

// changes sets the sentences of two versions side by side. Code alone says what differs.
type changes struct {
	*material
	older, newer *evidence.Document
	// was has the earlier version of each sentence that changed.
	was            map[*point]*point
	changed        *part
	added, removed []*part
	// counts are those of the sentences that are changed, new, gone and the same.
	counts [4]int
}

// newChanges compares the oldest document with the newest: by their dates, else as the request names them.
func newChanges(_ context.Context, m *material) form {
	docs := runsOf(m.points, docOf)
	if len(docs) < 2 || m.isSearched {
		return nil
	}
	isDated := !slices.ContainsFunc(docs, func(doc []*point) bool { return m.dayOf(doc[0]) == "" })
	slices.SortStableFunc(docs, func(a, b []*point) int {
		if isDated && m.dayOf(a[0]) != m.dayOf(b[0]) {
			return cmp.Compare(m.dayOf(a[0]), m.dayOf(b[0]))
		}
		return m.placeOf(a[0].Doc.URL) - m.placeOf(b[0].Doc.URL)
	})
	before, after := docs[0], docs[len(docs)-1]
	c := &changes{material: m, older: before[0].Doc, newer: after[0].Doc, was: map[*point]*point{}}
	gone, fresh := notIn(before, after), notIn(after, before)
	c.counts[3] = len(after) - len(fresh)
	gone, fresh = c.match(gone, fresh)
	c.counts[0], c.counts[1], c.counts[2] = len(c.was), len(fresh), len(gone)
	if m.isGuessed && len(m.names) > len(docs) && c.counts[0]+c.counts[3] == 0 {
		return nil // They are no versions of each other, and the user did not name them.
	}
	c.added, c.removed = c.only(fresh, c.older, 1), c.only(gone, c.newer, 0.4)
	return c
}

// notIn gives the points whose words, in their order, no other has.
func notIn(points, others []*point) []*point {
	key := func(p *point) string { return strings.Join(strings.Fields(p.text), " ") }
	known := map[string]bool{}
	for _, p := range others {
		known[key(p)] = true
	}
	return where(points, func(p *point) bool { return !known[key(p)] })
}

// match pairs the most similar sentences first, and gives those that are left on each side.
func (c *changes) match(gone, fresh []*point) (stillGone, stillFresh []*point) {
	x, isTaken := newIndex(gone), map[*point]bool{}
	isFree := func(p *point) bool { return !isTaken[p] }
	var pairs []pair
	for _, p := range fresh {
		pairs = append(pairs, x.nearest(p, isFree))
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, two := range pairs {
		if two = x.nearest(two.a, isFree); two.similarity < reworded {
			continue
		}
		p := two.a
		c.was[p], isTaken[p], isTaken[two.b] = two.b, true, true
		if p.salience = novelty(p, c.older); isAtOdds(two) {
			p.salience += two.similarity * two.similarity
		}
		p.context, p.wording = nil, &evidence.Statement{
			Text: fmt.Sprintf(c.labels.Was, p.text, two.b.text), Quotes: []evidence.Quote{p.quote, two.b.quote},
		}
	}
	c.changed = newPart(c.labels.Changed, where(fresh, func(p *point) bool { return isTaken[p] && p.relevance >= leastRelevance }))
	return where(gone, isFree), where(fresh, isFree)
}

// only gives the parts for what one version alone has. A sentence weighs more for words that the other never uses.
func (c *changes) only(points []*point, other *evidence.Document, share float64) []*part {
	if points = where(points, func(p *point) bool { return p.relevance >= leastRelevance }); len(points) == 0 {
		return nil
	}
	isOwn := map[*point]bool{}
	for _, p := range points {
		isOwn[p] = true
		p.salience *= novelty(p, other)
		if p.isIntroduction = false; p.context != nil && !isOwn[p.context] {
			p.context = nil
		}
	}
	return shareOut(sections(points), 3*share*newPart("", points).share)
}

// novelty grows with the share of a point's keywords that another document never uses.
func novelty(p *point, other *evidence.Document) float64 {
	const familiar = 0.25
	return familiar + 1 - other.Share(p.lang.Terms(p.text))
}

func (c *changes) parts() []*part { return slices.Concat([]*part{c.changed}, c.added, c.removed) }

// room has every difference, up to the longest report.
func (c *changes) room() length {
	if c.Length > 0 {
		return c.length(nil)
	}
	return length{words: mostWords}
}

// tasks have the model weigh the differences only if some must be left out.
func (c *changes) tasks() []task {
	if len(choose(c.parts(), c.room())) == c.counts[0]+c.counts[1]+c.counts[2] {
		return nil
	}
	return c.readings(c.parts()[1:], c.room(), false)
}

func (c *changes) layOut() evidence.Finding {
	chosen := choose(c.parts(), c.room())
	older, newer := c.nameOf(c.older), c.nameOf(c.newer)
	report := &evidence.Report{Preface: fmt.Sprintf(c.labels.Counts, older, newer, c.counts[0], c.counts[1], c.counts[2], c.counts[3])}
	if len(chosen) < c.counts[0]+c.counts[1]+c.counts[2] {
		report.Notes = []string{fmt.Sprintf(c.labels.Shown, len(chosen))}
	}
	claims := chosen.items(c.changed.heading, chosen.picks(c.changed.points), c.difference)
	for i, parts := range [][]*part{c.added, c.removed} {
		heading := fmt.Sprintf(c.labels.Only, []string{newer, older}[i])
		for _, part := range parts {
			claims = append(claims, chosen.items(heading, chosen.picks(part.points), func(p *point) string { return p.heading() })...)
		}
	}
	return evidence.Finding{Claims: claims, Report: report}
}

// difference gives the few words in which a sentence changed, as in "30 → 60", or else its heading.
func (c *changes) difference(p *point) string {
	const mostWords = 6
	before, after := language.Words(c.was[p].text), language.Words(p.text)
	for len(before) > 1 && len(after) > 1 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for len(before) > 1 && len(after) > 1 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	if max(len(before), len(after)) > mostWords || slices.Equal(before, after) {
		return p.heading()
	}
	return strings.Join(before, " ") + " → " + strings.Join(after, " ")
}
