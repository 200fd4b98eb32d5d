package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	textlanguage "golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// Wording says what was done with a table, in the language of the question.
type Wording struct{ *Table }

// format writes a number as its column does, with the marks of the question's language.
func (t Wording) format(value float64, c *Column, unit string) string {
	if c.kind == durations {
		return clock(value, c.isShort)
	}
	const mostPlaces = 4
	places := mostPlaces
	if size := math.Abs(value); size > 0 && size < 0.01 {
		places -= int(math.Log10(size))
	}
	if math.Abs(value) < 1e-12 {
		value, places = 0, c.places
	}
	printer := message.NewPrinter(textlanguage.Make(t.lang.Code))
	digits := printer.Sprint(number.Decimal(math.Abs(value), number.MinFractionDigits(c.places), number.MaxFractionDigits(places)))
	sign := ""
	if value < 0 {
		sign = "-"
	}
	switch {
	case unit == "" || unit == "%":
		return sign + digits + unit
	case c.isPrefix && !endsInLetter(unit):
		return sign + unit + digits
	}
	return sign + digits + " " + unit
}

func clock(seconds float64, isShort bool) string {
	sign, hundredths := "", int64(math.Round(math.Abs(seconds)*100))
	if seconds < 0 {
		sign = "-"
	}
	text := fmt.Sprintf("%s%d:%02d", sign, hundredths/360000, hundredths/6000%60)
	if !isShort || hundredths%6000 != 0 {
		text += fmt.Sprintf(":%02d", hundredths/100%60)
	}
	if hundredths%100 != 0 {
		text += fmt.Sprintf(".%02d", hundredths%100)
	}
	return text
}

// Describe says what was done: "Sum of Amount where Category is Groceries: 4 of 31 rows".
func (t Wording) Describe(q Query, r Result) string {
	used := len(r.selected)
	if q.operation == count || q.pick.isRelative() {
		used = len(r.Rows)
	}
	worded := func(count int) string { return t.format(float64(count), &Column{}, "") }
	return t.Word(q, r) + ": " + fmt.Sprintf(t.words.Of, worded(used), worded(len(t.rows)))
}

// Word gives a query in words. The result may be empty.
func (t Wording) Word(q Query, r Result) string {
	parts := []string{t.describeOperation(q, r), t.describePick(q, r), t.describeWhere(q.where)}
	if q.Sign != 0 {
		joiner, side := t.words.And, " > 0"
		if len(q.where) == 0 {
			joiner = t.words.Where
		}
		if q.Sign < 0 {
			side = " < 0 " + t.words.Unsigned
		}
		parts = append(parts, joiner, q.amounts().Name+side)
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func (t Wording) describeOperation(q Query, r Result) string {
	switch w := t.words; {
	case q.operation == cells:
		return q.column.Name
	case q.operation == count:
		return w.Count
	case q.column == nil:
		return fmt.Sprintf(w.Difference, w.Count)
	case r.isRange:
		return fmt.Sprintf(w.Range, q.column.Name)
	default:
		forms := map[operation]string{distinct: w.Distinct, sum: w.Sum, average: w.Average, difference: w.Difference}
		return fmt.Sprintf(forms[q.operation], q.column.Name)
	}
}

func (t Wording) groupName(q Query) string {
	return cmp.Or(map[pick]string{eachMonth: t.words.Month, eachYear: t.words.Year}[q.pick], q.by.Name)
}

func (t Wording) describePick(q Query, r Result) string {
	w := t.words
	text := map[pick]string{
		firstRow: w.First, lastRow: w.Last, next: w.Next, previous: w.Previous, commonest: w.Commonest, rarest: w.Rarest,
	}[q.pick]
	switch {
	case q.pick.groups():
		return fmt.Sprintf(w.Each, t.groupName(q))
	case q.pick.compares():
		return fmt.Sprintf(map[pick]string{same: w.Same, above: w.Above, below: w.Below}[q.pick], q.by.Name)
	case q.by != nil:
		name := q.by.Name
		if q.pick.is(highestTotal, lowestTotal) {
			name = fmt.Sprintf(w.Sum, name)
		}
		text = fmt.Sprintf(map[int]string{-1: w.Highest, 1: w.Lowest}[q.direction()], name)
	}
	if q.top > 1 {
		text += ", " + fmt.Sprintf(w.Top, q.top)
	} else if q.nth > 1 {
		text += ", " + fmt.Sprintf(w.Place, q.nth)
	}
	if at := min(q.nth, len(r.ranking)) - 1; q.top == 1 && at >= 0 && r.ranking[at].Value != "" {
		text += ", " + r.ranking[at].Value
	}
	if strings.Contains(text, ", ") && len(q.where) > 0 {
		text += ","
	}
	return text
}

func (t Wording) describeWhere(where []condition) string {
	var all []string
	for _, either := range alternatives(where) {
		var values []string
		for _, c := range either {
			values = append(values, t.describeValue(c))
		}
		all = append(all, either[0].column.Name+" "+t.describeSign(either[0])+" "+strings.Join(values, " "+t.words.Or+" "))
	}
	if all == nil {
		return ""
	}
	return t.words.Where + " " + strings.Join(all, " "+t.words.And+" ")
}

func (t Wording) describeSign(c condition) string {
	switch w := t.words; {
	case c.isWithin:
		return map[string]string{"=": w.Has, "!=": w.Lacks}[c.sign]
	case c.sign == "=" && c.period != date{} && c.period.day == 0:
		return w.During
	case c.period != date{} && (c.sign == ">" || c.sign == "<"):
		return map[string]string{">": w.After, "<": w.Before}[c.sign]
	default:
		return cmp.Or(map[string]string{"=": w.Is, "!=": w.Not, ">=": "≥", "<=": "≤"}[c.sign], c.sign)
	}
}

func (t Wording) describeValue(c condition) string {
	if c.period != (date{}) {
		return c.period.worded(t.words)
	}
	return cmp.Or(evidence.Clip(c.value, longestName), t.words.Empty)
}

// NoValue says why a result is empty.
func (t Wording) NoValue(q Query, r Result) string {
	if len(r.selected) == 0 {
		return fmt.Sprintf(t.words.None, t.describeWhere(q.where))
	}
	return fmt.Sprintf(t.words.Nothing, t.Describe(q, r))
}

// Omitted words the gap of a result that is too long to show.
func (t Wording) Omitted(r Result) string { return fmt.Sprintf(t.words.More, r.Omitted) }

// Notes say what a reader could not tell from the result: its files, its hidden rows, and the rows that were left out.
func (t Wording) Notes(q Query, r Result) (notes []string) {
	if t.source != nil {
		notes = append(notes, fmt.Sprintf(t.words.From, listed(slices.Compact(slices.Clone(t.names)), mostShown)))
	}
	if hidden := filter(r.selected, func(row int) bool { return t.records[row].IsHidden() }); len(hidden) > 0 {
		notes = append(notes, fmt.Sprintf(t.words.Hidden, len(hidden)))
	}
	var left []string
	for _, row := range slices.Concat(t.totals, t.notes) {
		left = append(left, `"`+t.rowText(row)+`"`)
	}
	if len(left) > 0 && !q.IsLookUp() {
		notes = append(notes, fmt.Sprintf(t.words.Left, listed(left, 3)))
	}
	for _, c := range q.where {
		if _, near := t.nearMisses(c); len(near) > 0 && !q.IsLookUp() {
			notes = append(notes, fmt.Sprintf(t.words.Near, c.value, listed(near, 3)))
		}
	}
	return notes
}

// nearMisses gives the values that have a condition's words, and do not meet it since they have more: those that
// begin with them, and the others.
func (t Wording) nearMisses(c condition) (longer, others []string) {
	if !c.isTextual() || c.isWithin || c.value == "" {
		return nil, nil
	}
	var names []string
	is := c.matcher()
	c.isWithin = true
	has := c.matcher()
	for _, row := range t.rows {
		if text := c.column.text(row); len(names) < mostShown && has(text) && !is(text) && !slices.Contains(names, text) {
			if names = append(names, text); evidence.IndexOf(rank.Terms(text), c.terms) == 0 {
				longer = append(longer, text)
			} else {
				others = append(others, text)
			}
		}
	}
	return longer, others
}

func (t Wording) rowText(row int) string {
	return evidence.Clip(strings.Join(slices.DeleteFunc(t.records[row].Texts(), isBlank), ", "), longestName)
}

func listed(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s (+%d)", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Unsure words reasons for doubt as one sentence.
func (t Wording) Unsure(doubts []string) string {
	return fmt.Sprintf(t.words.Unsure, strings.TrimSuffix(strings.Join(doubts, "; "), "."))
}

// Disagreement is the doubt that a second way has not borne the result out.
func (t Wording) Disagreement() string { return t.words.Other }
