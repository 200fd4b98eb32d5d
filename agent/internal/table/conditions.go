package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// spanFinder finds in a question what a table could be filtered by.
type spanFinder struct{ *Table }

// span is words of a question that the table could be filtered by, with each condition that they could mean.
type span struct {
	text    string
	options []option
	// isBinding marks words that can only be a condition: a number, a date, or a whole cell.
	isBinding bool
}

// option is a condition, and the text by which a form takes it.
type option struct {
	text string
	condition
}

// optionsOf gives a condition with each sign that its value allows.
func optionsOf(c condition) (options []option) {
	for _, c.sign = range []string{"=", "!=", ">", ">=", "<", "<="} {
		if !c.isComparison() || !c.isTextual() {
			options = append(options, option{strings.Map(plainMark, c.column.Name+" "+c.sign+" "+cmp.Or(c.value, "empty")), c})
		}
	}
	return options
}

// spansOf finds what a question could be filtered by. A word belongs to one span only.
func (t spanFinder) spansOf(q Question) []span {
	var names []string
	for _, c := range t.Columns {
		if terms := rank.Terms(c.Name); check.Coverage(terms, q.all) == 1 {
			names = append(names, terms...)
		}
	}
	dated, rest := t.dateSpans(q.Text)
	spans, taken := t.cellSpans(q, rest, names)
	spans = slices.Concat(dated, spans, t.numberSpans(rest, append(taken, names...)))
	for _, c := range t.Columns {
		isEmpty := func(row int) bool { return isBlank(c.text(row)) }
		if evidence.Holds(q.all, rank.Terms(c.Name)) && slices.ContainsFunc(t.rows, isEmpty) {
			spans = append(spans, span{text: c.Name, options: optionsOf(condition{column: c, number: noValue})})
		}
	}
	for i := 0; i < len(spans) && !t.lang.Negation.In(q.Text) && !t.mayMean(q, t.words.Except); i++ {
		spans[i].options = slices.DeleteFunc(spans[i].options, func(o option) bool { return o.sign == "!=" && o.value != "" })
	}
	return spans
}

// mayMean is a guard, which only withholds a choice that a small model would make too often. It reports whether the
// question has one of some words, or is in a language whose words are not known.
func (t *Table) mayMean(q Question, words string) bool {
	return allLabels()[t.lang.Code] == nil || slices.ContainsFunc(language.Words(strings.ToLower(q.Text)), func(word string) bool {
		return slices.Contains(strings.Fields(words), word)
	})
}

// dateSpans takes the longest runs of words that are a date, a month or a year. It gives the other words too.
func (t spanFinder) dateSpans(question string) (spans []span, rest []string) {
	const mostWords = 4
	words := wordsOf(question)
	for len(words) > 0 {
		s, length := span{}, min(mostWords, len(words))
		for ; length > 0 && s.options == nil; length-- {
			s = t.dateSpan(words[:length])
		}
		if s.options == nil {
			rest = append(rest, words[0])
		} else {
			spans = append(spans, s)
		}
		words = words[length+1:]
	}
	return spans, rest
}

// mayBeDate wants a month's name in full, unless it has a capital or a number beside it.
func (t spanFinder) mayBeDate(words []string) bool {
	isPart := func(word string) bool { return isDigit(rune(word[0])) || monthOf(word) > 0 }
	if word := words[0]; len(words) == 1 && monthOf(word) > 0 && !language.IsCapitalised(word) {
		return !t.lang.IsStop(word) && strings.EqualFold(t.words.Months[monthOf(word)-1], word)
	}
	isForeign := func(word string) bool { return !isPart(word) && len(word) > len("of") }
	return isPart(words[0]) && isPart(words[len(words)-1]) && !slices.ContainsFunc(words, isForeign)
}

// dateSpan has no options unless the words are a date. A month may also be the name of a file, and a year a number.
func (t spanFinder) dateSpan(words []string) span {
	s := span{text: strings.Join(words, " "), isBinding: true}
	if !t.mayBeDate(words) {
		return s
	}
	for _, c := range t.Columns {
		if c.kind != dates {
			continue
		}
		if period := t.period(c, s.text); period != (date{}) {
			s.options = append(s.options, optionsOf(condition{column: c, value: s.text, number: noValue, period: period})...)
		}
	}
	if monthOf(s.text) > 0 && s.options == nil {
		s.options = t.monthCells(s.text)
	}
	if s.options != nil && whole(s.text) > 0 {
		s.options = append(s.options, t.numberOptions(s.text)...)
	}
	return s
}

// monthCells gives the condition that a column of text has a month, however it is spelt there.
func (t spanFinder) monthCells(month string) (options []option) {
	for _, c := range t.Columns {
		for _, row := range first(t.rows, 10_000) {
			if c.kind != texts {
				break
			}
			words := dateToken.FindAllString(c.text(row), 4)
			if at := slices.IndexFunc(words, func(word string) bool { return monthOf(word) == monthOf(month) }); at >= 0 &&
				(c == t.source || strings.EqualFold(words[at], month)) {
				within := condition{column: c, value: month, number: noValue, terms: rank.Terms(words[at]), isWithin: true}
				options = append(options, optionsOf(within)...)
				break
			}
		}
	}
	return options
}

// cellSpans gives the cells that the words mention, the best first, and the terms that they take.
func (t spanFinder) cellSpans(q Question, words, names []string) (spans []span, taken []string) {
	type found struct {
		mention
		column *Column
	}
	var all []found
	for _, c := range t.Columns {
		for _, m := range q.mentions[c] {
			all = append(all, found{m, c})
		}
	}
	slices.SortStableFunc(all, func(a, b found) int { return b.weight() - a.weight() })
	free, places := rank.Terms(strings.Join(words, " ")), map[string]int{}
	for _, m := range all {
		c, key := t.cellCondition(m.column, m.mention, words), strings.Join(m.shared, " ")
		isNew := func(term string) bool {
			return slices.Contains(free, term) && !slices.Contains(taken, term) && !slices.Contains(names, term)
		}
		if at, isKnown := places[key]; isKnown {
			spans[at].options = append(spans[at].options, optionsOf(c)...)
		} else if slices.ContainsFunc(m.shared, isNew) && c.value != "" {
			places[key], taken = len(spans), append(taken, c.terms...)
			spans = append(spans, span{c.value, optionsOf(c), m.isWhole})
		}
	}
	return spans, taken
}

// cellCondition is on the whole cell, or else on the longest run of the question's words that the cell has.
func (t spanFinder) cellCondition(column *Column, m mention, words []string) condition {
	c := condition{column: column, value: m.text, number: noValue, terms: rank.Terms(m.text)}
	if m.isWhole || check.Coverage(c.terms, rank.Terms(strings.Join(words, " "))) == 1 {
		return c
	}
	cell := c.terms
	c.value, c.isWithin = "", true
	for from := range words {
		for to := from; to < len(words) && !t.lang.IsStop(words[from]); to++ {
			run := strings.Join(words[from:to+1], " ")
			terms := rank.Terms(run)
			if !evidence.Holds(cell, terms) {
				break
			} else if len(run) > len(c.value) && !t.lang.IsStop(words[to]) {
				c.value, c.terms = run, terms
			}
		}
	}
	// A model copies the spelling that it is shown.
	if found := regexp.MustCompile("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(c.value, ""))).FindString(m.text); found != "" {
		c.value = found
	}
	return c
}

var startsAsNumber = regexp.MustCompile(`^-?\d`)

// numberSpans takes a number with the unit after it, where a column can be compared with that.
func (t spanFinder) numberSpans(words, taken []string) (spans []span) {
	for i, word := range words {
		number, isNumber := t.lang.Number(word)
		isInDigits := startsAsNumber.MatchString(word)
		if !isInDigits && !isNumber || !slices.ContainsFunc(rank.Terms(word), func(term string) bool { return !slices.Contains(taken, term) }) {
			continue
		}
		s := span{text: word, isBinding: isInDigits || number > 1}
		if !isInDigits {
			word = strconv.Itoa(number)
		}
		if i+1 < len(words) && (factorOf(words[i+1], words[i+1]) != 0 || magnitudeOf(words[i+1]) > 1) {
			word += " " + words[i+1]
		}
		s.options = t.numberOptions(word)
		spans = append(spans, s)
	}
	return spans
}

// numberOptions compare a number with a column of years only if it may be one.
func (t spanFinder) numberOptions(value string) (options []option) {
	for _, c := range t.Columns {
		number := t.limit(c, value)
		if !c.isAmount() || !isValue(number) {
			continue
		}
		if !isYear(number) && t.holdsYears(c) {
			continue
		}
		options = append(options, optionsOf(condition{column: c, value: value, number: number})...)
	}
	return options
}

// limit reads a number in the unit of a column, and gives noValue if it has another.
func (t spanFinder) limit(c *Column, value string) float64 {
	if seconds, isShort := secondsOf(value); c.kind == durations && isValue(seconds) {
		if isShort && !c.isShort {
			return seconds / 60
		}
		return seconds
	}
	f, isFigure := figureOf(value)
	if !isFigure {
		return noValue
	}
	number, _ := f.value('.')
	if comma, _ := f.value(','); !isValue(number) || isValue(comma) && !t.lang.IsEnglish() {
		number = comma
	}
	return c.inOwnUnit(number, f.unit)
}

func (c *Column) inOwnUnit(number float64, unit string) float64 {
	switch {
	case c.kind == durations:
		return number * cmp.Or(factorOf(unit, "sec"), 60*60)
	case unit == "" || strings.EqualFold(unit, c.unit) || magnitudeOf(unit) > 1 && strings.Contains(strings.ToLower(c.Name), unit):
		return number
	case magnitudeOf(unit) > 1:
		return number * magnitudeOf(unit)
	case c.unit == "":
		return number
	}
	return number * cmp.Or(factorOf(unit, c.unit), noValue)
}

// period reads a date in digits as the column's own are read.
func (t spanFinder) period(c *Column, value string) date {
	dayFirst, monthFirst := datesOf(value)
	if year := whole(value); isYear(float64(year)) {
		return date{year: year}
	}
	for _, row := range t.rows {
		if dayFirst == monthFirst {
			break
		} else if a, b := datesOf(c.text(row)); a != b && b.packed() == c.values[row] {
			return cmp.Or(monthFirst, dayFirst)
		}
	}
	return cmp.Or(dayFirst, monthFirst)
}

// magnitudeOf gives what a word such as "million" multiplies by, and 1 for any other.
func magnitudeOf(word string) float64 { return check.Quantities("1 " + word)[0].Number }

// wordsOf keeps the minus of a number.
func wordsOf(question string) (words []string) {
	for field := range strings.FieldsSeq(question) {
		if word := language.Bare(field); word != "" && isDigit(rune(word[0])) && strings.HasPrefix(field, "-") {
			words = append(words, "-"+word)
		} else if word != "" {
			words = append(words, word)
		}
	}
	return words
}
