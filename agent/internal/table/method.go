package table

import "slices"

// Method is the gist of a query, as an index in prompts.TableMethods. A small model that fills in a form wrongly can
// still tell the Special ones from a plain look-up, count or sum.
type Method int

// The methods, in the order in which they are offered.
const (
	LookUp Method = iota
	Count
	Sum
	Average
	Difference
	Extreme
	End
	Neighbour
	Same
)

// IsSpecial reports whether a model's word for the method can be gone by.
func (m Method) IsSpecial() bool { return m >= Difference }

// Fits reports whether the query works in that way. Any query fits a method that is not special.
func (q Query) Fits(m Method) bool {
	switch m {
	case Difference:
		return q.operation == difference
	case Extreme:
		return q.pick.is(highest, lowest) || q.pick.ranksGroups()
	case End: // The first may be the earliest.
		return q.pick.is(firstRow, lastRow, highest, lowest)
	case Neighbour: // "Before" and "after" also compare.
		return q.pick.is(next, previous, lastRow) || q.hasComparison()
	case Same:
		return q.pick == same
	}
	return true
}

func (q Query) hasComparison() bool {
	return q.pick.is(above, below) || slices.ContainsFunc(q.where, condition.isComparison)
}

// IsSpeltOut reports whether the question names all that a query of a special method computes with, so that the model's
// word for the method is a second way to its result.
func (t Review) IsSpeltOut(asked Question, q Query, r Result, m Method) bool {
	if !m.IsSpecial() || !q.Fits(m) {
		return false
	}
	v := newVariants(t, asked, q)
	switch m {
	case Difference:
		return !r.isRange && len(r.Rows) == 2 && len(alternatives(q.where)) == 1 && q.column != nil && v.isNamed(q.column)
	case Extreme:
		return v.namesColumns(r) && q.by.isAmount() && !t.holdsYears(q.by) && !t.holdsPlaces(q.by) && t.isUnique(q.column, r)
	default:
		return m == Same && v.namesColumns(r)
	}
}

// namesColumns reports whether the question names what its query gives and goes by, and little else.
func (v variants) namesColumns(r Result) bool {
	const otherWords = 2 // For the method, and for what the rows are.
	q := v.own
	return q.operation == cells && (q.column == v.nameColumn() || v.isNamed(q.column)) && q.by != nil && v.isNamed(q.by) &&
		len(v.Unexplained(v.asked, q, r)) <= otherWords
}

// isUnique reports whether a result's cells are in no other row, and so name its own.
func (t Review) isUnique(c *Column, r Result) bool {
	return len(r.Values) == 1 && len(filter(t.rows, func(row int) bool { return c.text(row) == r.Value })) == len(r.Rows)
}

// Blank gives the query to start from where a form has none: the rows' names, under the conditions that must be used.
func (t *Table) Blank(asked Question) (Query, bool) {
	where, _ := t.chosen(asked, nil)
	return Query{column: t.nameColumn(), where: where, nth: 1, top: 1}, t.nameColumn() != nil
}

// TakesLargest reports whether a ranking query takes the top of its ranking.
func (q Query) TakesLargest() bool { return q.direction() < 0 }
