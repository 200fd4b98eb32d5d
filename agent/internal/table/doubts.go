package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// Review finds the reasons that code can see for doubting a result.
type Review struct{ Wording }

// Doubts gives the ways in which the table itself could be read so that the result changes.
func (t Review) Doubts(q Query, r Result) (doubts []string) {
	for _, c := range q.columns() {
		if c.rival != nil {
			if other := t.run(q, c).Text(); other != r.Text() {
				doubts = append(doubts, fmt.Sprintf(t.words.Ambiguous, c.Name, c.ambiguous, evidence.Clip(cmp.Or(other, "–"), longestName)))
			}
		}
	}
	if q.IsLookUp() {
		return doubts
	}
	checks := []func(Query, Result) string{
		t.suspectTotal, t.raggedRow, t.mixedUnits, t.blankLabels, t.severalYears, t.otherOrder,
		t.loneRanking, t.nearMiss, t.noneLeft,
	}
	for _, doubt := range checks {
		if text := doubt(q, r); text != "" {
			doubts = append(doubts, text)
		}
	}
	return doubts
}

// loneRanking finds a highest or a lowest of the one row that a condition has left, where the condition was an aside.
func (t Review) loneRanking(q Query, r Result) string {
	if q.pick.is(highest, lowest) && len(r.selected) == 1 && len(q.where) > 0 && len(t.rows) > 1 {
		return t.words.Other
	}
	return ""
}

// noneLeft finds a count of nothing under several conditions, of which one may be amiss.
func (t Review) noneLeft(q Query, r Result) string {
	if q.operation == count && len(r.selected) == 0 && len(alternatives(q.where)) > 1 {
		return t.NoValue(q, r)
	}
	return ""
}

// nearMiss finds cells that begin with a condition's words and go on, which may have been meant too.
func (t Review) nearMiss(q Query, _ Result) string {
	for _, c := range q.where {
		if near, _ := t.nearMisses(c); len(near) > 0 {
			return fmt.Sprintf(t.words.Near, c.value, listed(near, 3))
		}
	}
	return ""
}

func (t Review) suspectTotal(q Query, r Result) string {
	for _, row := range t.suspects {
		if len(q.where) == 0 || slices.Contains(r.selected, row) {
			return fmt.Sprintf(t.words.Suspect, t.rowText(row))
		}
	}
	return ""
}

// raggedRow finds a separator within a cell, which moves the later cells. A workbook has no separators.
func (t Review) raggedRow(Query, Result) string {
	width := len(t.Columns)
	if t.source != nil {
		width--
	}
	for _, row := range t.rows {
		if t.records[row].Width() > width {
			if sheet := t.parts[t.partOf(row)].Sheet; sheet == nil || sheet.Separator != "" {
				return fmt.Sprintf(t.words.Ragged, t.rowText(row))
			}
		}
	}
	return ""
}

// mixedUnits allows a sum or an average for each currency, but no comparison between them.
func (t Review) mixedUnits(q Query, r Result) string {
	c := q.amounts()
	if c == nil || c.units == nil {
		return ""
	}
	groups := (&execution{Wording: t.Wording}).byCurrency(filter(r.selected, c.has), c)
	isByCurrency := (q.operation == sum || q.operation == average) && q.top == 1 &&
		!slices.ContainsFunc(groups, func(group Group) bool { return !isCurrency(group.Name) })
	if len(groups) < 2 || isByCurrency {
		return ""
	}
	return fmt.Sprintf(t.words.Mixed, c.Name)
}

// blankLabels finds what is left of merged cells in a CSV file: a first column that names each group only once.
func (t Review) blankLabels(q Query, _ Result) string {
	c := t.Columns[0]
	if !slices.Contains(q.columns(), c) || len(t.rows) == 0 || c.text(t.rows[0]) == "" {
		return ""
	}
	if blanks := len(filter(t.rows, func(row int) bool { return c.text(row) == "" })); 4*blanks >= len(t.rows) && c.kind != numbers {
		return fmt.Sprintf(t.words.Blanks, c.Name, blanks)
	}
	return ""
}

func (t Review) severalYears(q Query, r Result) string {
	for _, c := range q.where {
		isOtherYear := func(row int) bool {
			return unpack(c.column.values[row]).year != unpack(c.column.values[r.selected[0]]).year
		}
		if c.period.month > 0 && c.period.year == 0 && c.sign != "!=" && slices.ContainsFunc(r.selected, isOtherYear) {
			return fmt.Sprintf(t.words.Years, c.column.Name)
		}
	}
	return ""
}

// otherOrder finds a table that has its newest row first, where "last" and "next" can each mean two things.
func (t Review) otherOrder(q Query, _ Result) string {
	at := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.kind == dates })
	if at < 0 || !q.pick.is(firstRow, lastRow, next, previous) {
		return ""
	}
	c := t.Columns[at]
	rows := filter(t.rows, func(row int) bool { return c.has(row) && unpack(c.values[row]).year > 0 })
	if len(rows) > 1 && c.values[rows[0]] > c.values[rows[len(rows)-1]] {
		return fmt.Sprintf(t.words.Order, c.Name)
	}
	return ""
}

// Misfits gives the words of the question that the query fails to account for. They only ever withhold: a number, a date,
// a whole cell or a negation must be used.
func (t Review) Misfits(asked Question, q Query, r Result) (doubts []string) {
	used := t.termsUsed(q, r)
	words := slices.DeleteFunc(language.Words(asked.Text), func(word string) bool {
		return !slices.Contains(t.words.Months, word) && !isDigit(rune(word[0]))
	})
	for _, s := range asked.spans {
		isUsed := func(o option) bool {
			return slices.ContainsFunc(q.where, func(c condition) bool { return c.value == o.value })
		}
		if number, _ := t.lang.Number(s.text); s.isBinding && !slices.ContainsFunc(s.options, isUsed) && number != max(q.top, q.nth) {
			words = append(words, s.text)
		}
	}
	isNegated := func(c condition) bool {
		return c.sign != "=" || c.value == "" || c.number == 0 || t.lang.Negation.In(c.value)
	}
	if _, word, _, isThere := t.lang.Negation.Cut(asked.Text); isThere && !slices.ContainsFunc(q.where, isNegated) {
		return []string{fmt.Sprintf(t.words.Unused, word)}
	}
	for _, word := range words {
		if slices.ContainsFunc(rank.Terms(word), func(term string) bool { return !slices.Contains(used, term) }) {
			return []string{fmt.Sprintf(t.words.Unused, word)}
		}
	}
	if name := t.unusedAmounts(asked, q); name != "" {
		return []string{fmt.Sprintf(t.words.Unused, name)}
	}
	return nil
}

// unusedAmounts gives a column of amounts that the question names, where the query only counts rows or lists others.
// One that numbers the rows, or dates them, may well be what is counted.
func (t Review) unusedAmounts(asked Question, q Query) string {
	for i, c := range t.Columns {
		isCounting := q.operation == count || q.pick.is(commonest, rarest)
		if !isCounting || i == 0 || !c.isAmount() || slices.Contains(q.columns(), c) || totalWords()[strings.ToLower(c.Name)] {
			continue
		}
		name, _, _ := strings.Cut(c.Name, "(")
		if terms := t.lang.Terms(name); evidence.Holds(asked.terms, terms) && !t.isSerial(c) {
			return c.Name
		}
	}
	return ""
}

// IsIdle reports a query that lists a whole column, for a question that says more than its name.
func (t Review) IsIdle(asked Question, q Query, r Result) bool {
	return q.listsAll() && len(r.Values) > 1 && len(t.Unexplained(asked, q, r)) > 0
}

// termsUsed gives those of the query, of the table's title and columns, and of any cell that all its rows share.
func (t Review) termsUsed(q Query, r Result) []string {
	texts := []string{t.title(), strconv.Itoa(q.nth), strconv.Itoa(q.top), strings.Join(r.Values, " ")}
	for _, c := range q.where {
		texts = append(texts, c.value, c.impliedBy, t.describeValue(c))
	}
	for _, c := range t.Columns {
		texts = append(texts, c.Name)
		if len(r.selected) == 0 {
			continue
		}
		if shared := c.text(r.selected[0]); !slices.ContainsFunc(r.selected, func(row int) bool { return c.text(row) != shared }) {
			texts = append(texts, shared)
		}
	}
	return rank.Terms(strings.Join(append(texts, t.monthsIn(t.title())), " ; "))
}

// monthsIn spells out the months that a text names.
func (t Review) monthsIn(text string) (names string) {
	for _, word := range dateToken.FindAllString(text, -1) {
		if month := monthOf(word); month > 0 {
			names += " " + t.words.Months[month-1]
		}
	}
	return names
}

// Unexplained gives the keywords of a question that neither the query nor the table's names have.
func (t Review) Unexplained(asked Question, q Query, r Result) []string {
	used := t.termsUsed(q, r)
	return slices.DeleteFunc(t.lang.Keywords(asked.Text), func(word string) bool {
		return totalWords()[strings.ToLower(word)] || check.Coverage(rank.Terms(word), used) == 1
	})
}

// SignMatters gives the column of amounts if it has negative ones that would make a difference were they spending.
func (t Review) SignMatters(q Query, r Result) (name string, matters bool) {
	c := q.amounts()
	if c == nil || slices.ContainsFunc(q.where, func(w condition) bool { return w.column == c && w.number <= 0 }) {
		return "", false
	}
	rows, isOrdered := r.selected, q.by == c
	if slices.ContainsFunc(q.where, func(w condition) bool { return w.column == c }) {
		rows, isOrdered = t.rows, true
	}
	hasNegative := slices.ContainsFunc(rows, func(row int) bool { return c.values[row] < 0 })
	return c.Name, hasNegative && (isOrdered || slices.ContainsFunc(rows, func(row int) bool { return c.values[row] > 0 }))
}
