package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// SecondWay sets up another way to a result, and compares the two.
type SecondWay struct{ Wording }

// SecondForm is a query in the words of SQL, which a model knows without examples. It is a check on a Form, and is never
// run as SQL. Where is free, so that it shows a condition which the table could not offer.
type SecondForm struct {
	Select  string `json:"SELECT"`
	Where   string `json:"WHERE" maxLength:"200"`
	GroupBy string `json:"GROUP BY"`
}

var selections = map[operation]string{
	cells: "%[1]s", count: "COUNT(*)", distinct: "COUNT(DISTINCT %[1]s)",
	sum: "SUM(%[1]s)", average: "AVG(%[1]s)", difference: "MAX(%[1]s) - MIN(%[1]s)",
}

var groupings = map[pick]string{each: "%s", eachMonth: "MONTH(%s)", eachYear: "YEAR(%s)"}

// reworded gives the offers that have other words, in those.
func reworded[T ~string](all []offer[T], words map[T]string) (kept []offer[T]) {
	for _, o := range all {
		if o.text = words[o.word]; o.text != "" && o.column != nil {
			o.text = fmt.Sprintf(o.text, o.column.Name)
		}
		if o.text != "" {
			kept = append(kept, o)
		}
	}
	return kept
}

// Choices gives what each field of a SecondForm may hold. A query that groups or subtracts is checked for how it does so.
func (t SecondWay) Choices(q Query) map[string][]string {
	selected := reworded(offers(t.Table, operations), selections)
	if q.pick.groups() || q.operation == difference {
		selected = slices.DeleteFunc(selected, func(o offer[operation]) bool { return o.word == cells })
	}
	choices := map[string][]string{"SELECT": textsOf(selected), "GROUP BY": nil}
	if q.pick.groups() {
		choices["GROUP BY"] = textsOf(reworded(offers(t.Table, picks), groupings))
	}
	return choices
}

// Parse gives the query with what a second form says in its place. It reports false if that form lacks one of its
// conditions.
func (t SecondWay) Parse(q Query, form SecondForm) (Query, bool) {
	get, isOffered := taken(reworded(offers(t.Table, operations), selections), form.Select)
	if q.operation, q.column, q.where = get.word, get.column, slices.Clone(q.where); q.pick.groups() {
		group, _ := taken(reworded(offers(t.Table, picks), groupings), form.GroupBy)
		q.pick, q.by = group.word, group.column
	}
	if q.amounts() == nil {
		q.Sign = 0
	}
	for i, c := range q.where {
		// A whole cell, or the name of a file, is borne out by the question itself.
		isGiven := c.sign == "=" && c.isTextual() && c.value != "" && (!c.isWithin || c.column == t.source)
		if sign := c.signIn(form.Where); sign != "" {
			q.where[i].sign = sign
		} else if !isGiven {
			return q, false
		}
	}
	return q, isOffered && q.isSound()
}

// comparison matches an operator of SQL.
var comparison = regexp.MustCompile(`(?i)(<>|!=|>=|<=|[<>=]|\b(?:NOT (?:LIKE|IN)|IS NOT|LIKE|IN|IS|BETWEEN)\b)`)

// signIn gives the sign that a WHERE clause puts on a condition's value, or else on its column, or "".
func (c condition) signIn(where string) string {
	same := map[string]string{"<>": "!=", "NOT LIKE": "!=", "NOT IN": "!=", "IS NOT": "!=", "LIKE": "=", "IN": "=", "IS": "="}
	operators, sides := comparison.FindAllString(where, -1), comparison.Split(where, -1)
	var found []string
	for i, operator := range operators {
		sign := strings.ToUpper(operator)
		if other, isKnown := same[sign]; isKnown {
			sign = other
		}
		if c.isTextual() && evidence.Holds(rank.Terms(sides[i+1]), c.terms) && (sign == "=" || sign == "!=") {
			return sign
		} else if isNamed := evidence.Holds(rank.Terms(sides[i]), rank.Terms(c.column.Name)); isNamed && sign == "BETWEEN" {
			found = append(found, ">=", "<=")
		} else if isNamed {
			found = append(found, sign)
		}
	}
	return c.closest(found)
}

// closest prefers the condition's own sign. A period is also what lies between two dates.
func (c condition) closest(signs []string) string {
	has := func(mark string) bool {
		return slices.ContainsFunc(signs, func(sign string) bool { return sign[:1] == mark })
	}
	switch {
	case slices.Contains(signs, c.sign), c.sign == "=" && c.period != date{} && has("<") && has(">"):
		return c.sign
	case len(signs) == 0 || c.isTextual():
		return ""
	}
	return signs[max(0, slices.IndexFunc(signs, func(sign string) bool { return sign[0] == c.sign[0] }))]
}

var literal = regexp.MustCompile(`([^'"=<>]*?)\s*(?:=|(?i:LIKE))\s*['"]%?([^'"%]+)%?['"]`)

// Unmet gives the sentence that no row meets a condition, where a second form has one on words of the question that the
// query leaves unexplained.
func (t SecondWay) Unmet(form SecondForm, unexplained []string) string {
	open := rank.Terms(strings.Join(unexplained, " "))
	for _, match := range literal.FindAllStringSubmatch(form.Where, -1) {
		if !slices.ContainsFunc(t.lang.Terms(match[2]), func(term string) bool { return slices.Contains(open, term) }) {
			continue
		}
		c := condition{column: &Column{Name: t.words.Column}, sign: "=", value: match[2], number: noValue}
		for _, column := range t.Columns {
			if strings.HasSuffix(strings.ToLower(match[1]), strings.ToLower(column.Name)) {
				c.column = column
			}
		}
		return fmt.Sprintf(t.words.None, t.describeWhere([]condition{c}))
	}
	return ""
}

// Filters gives the sentence that a word went unused, where a query has no condition and a second form names a cell. The
// word may be another name for that cell. What is counted has a name too, so there a copy of the first row does not count.
func (t SecondWay) Filters(q Query, form SecondForm, unexplained []string) string {
	for _, match := range literal.FindAllStringSubmatch(form.Where, -1) {
		isCell := func(c *Column) bool {
			met := filter(t.rows, condition{column: c, sign: "=", value: match[2], number: noValue, terms: rank.Terms(match[2])}.test(nil))
			return c.kind == texts && len(met) > 0 && len(met) < len(t.rows) && (q.operation != count || met[0] != t.rows[0])
		}
		if len(q.where) == 0 && len(unexplained) > 0 && slices.ContainsFunc(t.Columns, isCell) {
			return t.Unsure([]string{fmt.Sprintf(t.words.Unused, strings.Join(unexplained, " "))})
		}
	}
	return ""
}

// CountsAll reports whether a query counts every row. Two forms agree on that whenever both have dropped a condition.
func (q Query) CountsAll() bool { return q.operation == count && len(q.where) == 0 && q.pick == every }

// ListsAmounts reports whether a look-up gave the amounts of several rows, where their sum may have been meant.
func (q Query) ListsAmounts(r Result) bool {
	return q.operation == cells && q.pick == every && q.column.isAmount() && len(r.Rows) > 1
}

// listsAll reports whether a query gives a whole column.
func (q Query) listsAll() bool { return q.operation == cells && q.pick == every && len(q.where) == 0 }

// Agrees reports whether two results say the same, though one may be a cell and the other the sum of just that cell.
func (r Result) Agrees(other Result) bool {
	a, isNumber := figureOf(r.Value)
	b, _ := figureOf(other.Value)
	one, _ := a.value('.')
	two, _ := b.value('.')
	return r.Text() == other.Text() || isNumber && one == two
}
