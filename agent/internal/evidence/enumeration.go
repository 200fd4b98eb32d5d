package evidence

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
)

// Enumeration is a line that ends in a colon, and the entries that it introduces.
type Enumeration struct {
	Opening *Passage
	Entries Section
}

// Enumerations gives those of two or more entries: lists, and clauses that have a line each.
func (d *Document) Enumerations() (found []Enumeration) {
	lists := d.Lists()
	for _, p := range d.Passages {
		if p.Kind != page.Paragraph || !strings.HasSuffix(p.Text, ":") || !strings.HasSuffix(d.Blocks[p.Block].Text, p.Text) {
			continue
		}
		entries := d.clausesFrom(p.Block + 1)
		if at := slices.IndexFunc(lists, func(list Section) bool { return list.Start == p.Block+1 }); at >= 0 {
			entries = lists[at].withTrailingCode()
		}
		if entries.End-entries.Start >= 2 {
			found = append(found, Enumeration{p, entries})
		}
	}
	return found
}

// clausesFrom gives the lines from a block on that are the clauses of one sentence, the first ending in a semicolon.
// Other short lines may as well be a paragraph that was wrapped.
func (d *Document) clausesFrom(start int) Section {
	const mostClauses = 20
	if start < len(d.Blocks) && strings.HasSuffix(d.Blocks[start].Text, ";") {
		for end := start; end < min(len(d.Blocks), start+mostClauses) && d.Blocks[end].Kind == page.Paragraph; end++ {
			if strings.HasSuffix(d.Blocks[end].Text, ".") {
				return Section{d, start, end + 1}
			}
		}
	}
	return Section{d, start, start}
}
