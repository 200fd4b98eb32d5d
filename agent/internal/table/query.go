package table

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// operation is what a query gives. The values are those of a form.
type operation string

const (
	cells      operation = ""
	count      operation = "count"
	distinct   operation = "count distinct"
	sum        operation = "sum"
	average    operation = "average"
	difference operation = "difference"
)

// pick is how a query chooses among the rows that meet its conditions, or groups them.
type pick string

const (
	every        pick = ""
	firstRow     pick = "first"
	lastRow      pick = "last"
	next         pick = "next"
	previous     pick = "previous"
	highest      pick = "highest"
	lowest       pick = "lowest"
	highestTotal pick = "highest total"
	lowestTotal  pick = "lowest total"
	commonest    pick = "most often"
	rarest       pick = "least often"
	each         pick = "each"
	eachMonth    pick = "each month of"
	eachYear     pick = "each year of"
	// These compare the other rows with the one that the conditions name.
	same  pick = "same"
	above pick = "above"
	below pick = "below"
)

func (p pick) is(picks ...pick) bool { return slices.Contains(picks, p) }

func (p pick) groups() bool      { return p.is(each, eachMonth, eachYear) }
func (p pick) compares() bool    { return p.is(same, above, below) }
func (p pick) isRelative() bool  { return p.is(next, previous) || p.compares() }
func (p pick) ranksGroups() bool { return p.is(highestTotal, lowestTotal, commonest, rarest) }

// Query is a form whose every part has been found in the table.
type Query struct {
	operation
	// column is nil for a count, and for the difference of two counts.
	column *Column
	where  []condition
	pick   pick
	// by is the column that the pick goes by.
	by *Column
	// nth is the place that is wanted, from 1, and top how many places are.
	nth, top int
	// Sign is -1 to use only the negative values of the amounts, as if they were positive, and 1 to use only the positive.
	Sign int
}

// IsLookUp reports whether the query only copies cells from rows that it names.
func (q Query) IsLookUp() bool {
	return q.operation == cells && q.pick == every && !slices.ContainsFunc(q.where, func(c condition) bool { return c.sign != "=" })
}

// IsReadable reports whether a result can be had by reading a few rows too: it is a cell, or cells that were looked up.
func (q Query) IsReadable(r Result) bool {
	return q.operation == cells && !q.ListsAmounts(r) && !q.pick.compares() && (q.pick != every || q.IsLookUp() || len(r.Values) == 1)
}

// amounts is the column of numbers that the query computes with, or nil.
func (q Query) amounts() *Column {
	columns := []*Column{q.by}
	if q.operation != cells && q.operation != distinct {
		columns = []*Column{q.column, q.by}
	}
	for _, c := range q.where {
		if c.isComparison() {
			columns = append(columns, c.column)
		}
	}
	if at := slices.IndexFunc(columns, func(c *Column) bool { return c != nil && c.kind == numbers }); at >= 0 {
		return columns[at]
	}
	return nil
}

// condition is a test of one column.
type condition struct {
	column *Column
	sign   string
	// value is in the question's words, or a cell's. It is compared as a number or a period if it is one, and else by its terms.
	value  string
	number float64
	period date
	terms  []string
	// isWithin marks terms that may be a part of a cell, since no cell is just those.
	isWithin bool
	// impliedBy is the word of the question that stands for the value, where it is not the value itself.
	impliedBy string
}

func (c condition) isComparison() bool { return c.sign != "=" && c.sign != "!=" }

func (c condition) isTextual() bool { return c.period == date{} && !isValue(c.number) }

// test gives the condition as a function of a row, under one reading of the columns' values.
func (c condition) test(values []float64) func(row int) bool {
	if c.isTextual() {
		matches := c.matcher()
		return func(row int) bool { return matches(c.column.text(row)) == (c.sign == "=") }
	}
	return func(row int) bool {
		value, limit := values[row], c.number
		if !isValue(value) {
			return c.sign == "!="
		} else if c.period != (date{}) {
			value, limit = unpack(value).within(c.period).packed(), c.period.packed()
		}
		order := cmp.Compare(value, limit)
		if math.Abs(value-limit) < 1e-9 {
			order = 0
		}
		return c.sign == "!=" && order != 0 || c.sign != "!=" && strings.Contains(c.sign, [...]string{"<", "=", ">"}[order+1])
	}
}

// matcher takes a cell that lists several things as each of them.
func (c condition) matcher() func(text string) bool {
	return remembering(func(text string) bool {
		switch {
		case c.value == "":
			return isBlank(text)
		case len(c.terms) == 0 || !mayHave(text, c.terms[0]):
			return strings.EqualFold(text, c.value)
		case c.isWithin:
			return evidence.Holds(rank.Terms(text), c.terms)
		}
		isSame := func(part string) bool { return slices.Equal(rank.Terms(part), c.terms) }
		return isSame(text) || slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' }), isSame)
	})
}

// mayHave spares most cells the stemming: a stem keeps the first two letters of its word.
func mayHave(text, term string) bool {
	if len(term) < 2 || term[0] >= 0x80 || term[1] >= 0x80 || isDigit(rune(term[0])) {
		return true
	}
	for i := range len(text) {
		if text[i] >= 0x80 || text[i]|0x20 == term[0] && i+1 < len(text) && text[i+1]|0x20 == term[1] {
			return true
		}
	}
	return false
}

// remembering keeps the answers for as many texts as a column of categories has.
func remembering[T any](compute func(string) T) func(string) T {
	const most = 10_000
	known := map[string]T{}
	return func(text string) T {
		answer, isKnown := known[text]
		if !isKnown {
			if answer = compute(text); len(known) < most {
				known[text] = answer
			}
		}
		return answer
	}
}

// columns gives those that the query uses, each once.
func (q Query) columns() (used []*Column) {
	all := []*Column{q.column, q.by}
	for _, c := range q.where {
		all = append(all, c.column)
	}
	for _, c := range all {
		if c != nil && !slices.Contains(used, c) {
			used = append(used, c)
		}
	}
	return used
}
