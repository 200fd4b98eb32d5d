package table

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// mostRows is how many rows of a result a model reads.
const mostRows = 8

// Excerpt gives a header and the few rows from which a reader could tell the result of a query that gives cells, among
// rows that would be the answer to questions like it.
func (t SecondWay) Excerpt(q Query, r Result) (lines []string) {
	if q.pick.ranksGroups() {
		head := t.words.Rows
		if q.by != nil {
			head = t.describeOperation(Query{operation: sum, column: q.by}, r)
		}
		for _, group := range slices.SortedFunc(slices.Values(r.ranking), func(a, b Group) int { return a.Rows[0] - b.Rows[0] }) {
			lines = append(lines, evidence.Clip(group.Name, longestName)+" | "+group.Value)
		}
		return append([]string{q.column.Name + " | " + head}, first(lines, mostRows)...)
	}
	columns := t.columnsAround(q)
	line := func(text func(*Column) string) string {
		texts := make([]string, len(columns))
		for i, c := range columns {
			texts[i] = evidence.Clip(text(c), longestName)
		}
		return strings.Join(texts, " | ")
	}
	lines = []string{line(func(c *Column) string { return c.Name })}
	for _, row := range t.rowsAround(r) {
		lines = append(lines, line(func(c *Column) string { return c.text(row) }))
	}
	return lines
}

// rowsAround gives those of a result, with those that it was ranked against or else the neighbours of what was selected.
func (t SecondWay) rowsAround(r Result) []int {
	rows := slices.Clone(first(r.Rows, mostRows))
	for _, group := range first(r.ranking, mostRows) {
		rows = append(rows, group.Rows[0])
	}
	if r.ranking == nil {
		at, _ := slices.BinarySearch(t.rows, r.selected[0])
		rows = append(rows, t.rows[max(at-1, 0):min(at+2, len(t.rows))]...)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// columnsAround gives those that a query uses, and the first of the others, in the table's order.
func (t SecondWay) columnsAround(q Query) []*Column {
	const mostColumns = 5
	used := q.columns()
	for _, c := range t.Columns {
		if len(used) < mostColumns && !slices.Contains(used, c) {
			used = append(used, c)
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return !slices.Contains(used, c) })
}

// IsAnswer reports whether a reader of the Excerpt says what a result does, and names no rival from it.
func (t SecondWay) IsAnswer(q Query, r Result, reply string) bool {
	if q.operation != cells {
		return reply == r.Value
	}
	said, own := rank.Terms(reply), rank.Terms(r.Value)
	isLacking := func(value string) bool {
		return !evidence.Holds(said, rank.Terms(value)) && !evidence.Holds(rank.Terms(value), said)
	}
	isRival := func(row int) bool {
		terms := rank.Terms(q.column.text(row))
		isGiven := slices.ContainsFunc(q.where, func(c condition) bool { return evidence.Holds(terms, c.terms) })
		return evidence.Holds(said, terms) && !evidence.Holds(own, terms) && !isGiven
	}
	return !r.IsEmpty() && !strings.Contains(reply, " | ") && !slices.ContainsFunc(first(r.Values, 3), isLacking) &&
		!slices.ContainsFunc(t.rowsAround(r), isRival)
}

// AsRead mends a query by a reader's reply, where the two agree on the hard part. The reply may be another cell of the
// result's one row. Or it is the other end of a column of places, whose "highest" can mean the first or the last.
func (t SecondWay) AsRead(q Query, r Result, reply string) (Query, bool) {
	if other := q; q.pick.is(highest, lowest) && t.holdsPlaces(q.by) {
		if other.pick = opposites[q.pick]; t.IsAnswer(other, t.Run(other), reply) {
			return other, true
		}
	}
	// A cell that the question itself gave is no answer, unless it gave a choice of them.
	isGiven := func(c *Column) bool {
		return slices.ContainsFunc(alternatives(q.where), func(either []condition) bool {
			return len(either) == 1 && either[0].column == c && either[0].sign == "=" && !q.pick.isRelative()
		})
	}
	for _, c := range t.Columns {
		if len(r.Rows) == 1 && !q.pick.ranksGroups() && !isGiven(c) && reply != "" && strings.EqualFold(c.text(r.Rows[0]), reply) {
			q.column = c
			return q, true
		}
	}
	return q, false
}
