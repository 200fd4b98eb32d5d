package research

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// query is a question, understood as an operation on a table.
type query struct {
	operation checklist.Operation
	// column holds the amounts, and asked the names that the question wants. Each may be noColumn.
	column, asked int
	// terms must all stand in a record.
	terms  []string
	bounds []columnBound
}

type columnBound struct {
	check.Bound
	column int
}

const noColumn = -1

// operationIn gives what a question would compute over records, or "".
func (r *Run) operationIn(question string) checklist.Operation {
	lang := r.Language
	for _, bound := range check.Bounds(question, lang) {
		question = strings.Replace(question, bound.Text, "", 1)
	}
	switch measure := lang.MeasureIn(question); {
	case lang.Count.In(question):
		return checklist.Count
	case measure != nil && measure.Less.In(question), lang.Smallest.In(question):
		return checklist.Smallest
	case measure != nil && measure.More.In(question), lang.Largest.In(question):
		return checklist.Largest
	case lang.Total.In(question):
		return checklist.Sum
	}
	return ""
}

// queryOver reports false unless the table accounts for every word of the question: a word that is passed over may
// be a condition, and the result would then be wrong.
func (r *Run) queryOver(table evidence.Table, question string, operation checklist.Operation) (query, bool) {
	lang, q := r.Language, query{operation: operation, column: noColumn, asked: noColumn}
	bounds := check.Bounds(question, lang)
	rest := question
	for _, bound := range bounds {
		lead, _, _ := strings.Cut(question, bound.Text)
		column := r.columnFor(table, lastWords(lead, 3)+" "+bound.Text, func(a amount) bool { return bound.Fits(a.Quantity) || a.Dimension() == "" })
		if column == noColumn {
			return q, false
		}
		q.bounds, rest = append(q.bounds, columnBound{bound, column}), strings.Replace(rest, bound.Text, "", 1)
	}
	if operation == checklist.Count {
		// "How many units", where a column has units, is their sum.
		_, _, counted, _ := lang.Count.Cut(rest)
		if q.column = r.columnNamed(table, strings.Join(first(lang.Keywords(counted), 1), ""), true); q.column != noColumn && len(bounds) == 0 {
			q.operation = checklist.Sum
		}
	} else if q.column = r.columnFor(table, rest, nil); q.column == noColumn {
		return q, false
	}
	if _, _, sought, isWhich := lang.Cues.Which.Cut(rest); isWhich {
		q.asked = r.columnNamed(table, strings.Join(first(lang.Keywords(sought), 1), ""), false)
	}
	q.terms = r.filterTerms(table, rest)
	if q.operation == checklist.Sum && slices.ContainsFunc(table.Records, r.isTotal) && len(bounds) == 0 && len(q.terms) == 0 {
		return q, false // The table states its own total.
	}
	return q, r.accountsFor(table, rest, q)
}

func lastWords(text string, count int) string {
	words := strings.Fields(text)
	return strings.Join(words[max(len(words)-count, 0):], " ")
}

// plainKeywords gives the words of a question that are left for a table to explain.
func (r *Run) plainKeywords(question string) []string {
	lang := r.Language
	for _, cue := range []language.Pattern{lang.Records, lang.Count} {
		question = strings.Join(cue.Split(question), " ")
	}
	return slices.DeleteFunc(lang.Keywords(question), func(word string) bool {
		return lang.Total.Is(word) || lang.Largest.Is(word) || lang.Smallest.Is(word) || lang.MeasureIn(word) != nil || lang.MeasureIn("most "+word) != nil
	})
}

// filterTerms are the question's terms that stand in some of the records, and not above them.
func (r *Run) filterTerms(table evidence.Table, question string) []string {
	above := termsAbove(table)
	return slices.DeleteFunc(rank.Terms(strings.Join(r.plainKeywords(question), " ")), func(term string) bool {
		return slices.Contains(above, term) || !slices.ContainsFunc(table.Records, func(p *evidence.Passage) bool { return slices.Contains(p.Whole().Terms(), term) })
	})
}

func termsAbove(table evidence.Table) []string {
	opening := table.Records[0]
	return rank.Terms(strings.ReplaceAll(opening.Doc.Subject+" "+strings.Join(opening.Headings, " ")+" "+opening.Lead, "_", " "))
}

// accountsFor lets verbs pass, and in the user's own table the noun for its rows, which it need not have.
func (r *Run) accountsFor(table evidence.Table, question string, q query) bool {
	known, keywords := slices.Concat(termsAbove(table), q.terms), r.plainKeywords(question)
	doc := table.Records[0].Doc
	isGiven := table.Columns != nil && (doc.Private || doc == r.tried[r.Start])
	accounted := len(q.bounds)
	if q.column != noColumn {
		accounted++
	}
	for i, word := range keywords {
		switch {
		case check.Coverage(rank.Terms(word), known) == 1:
			accounted++
		case language.IsCapitalised(word) || len(check.Quantities(word)) > 0:
			return false
		case r.Language.Neutral.Is(word), i == 0 && isGiven:
		default:
			return false
		}
	}
	return accounted > 0 && !r.Language.Negation.In(question)
}

// columnFor gives the column of amounts that text names, or whose measure it names, or else the only one that fits.
func (r *Run) columnFor(table evidence.Table, text string, fits func(amount) bool) int {
	measure, best, most := r.Language.MeasureIn(text), noColumn, 0.0
	var fitting []int
	for column, header := range table.Columns {
		sample, isNumeric := sampleOf(table, column)
		if !isNumeric || fits != nil && !fits(sample) {
			continue
		}
		worth := 0.0
		if terms := r.Language.Terms(strings.ReplaceAll(header, "_", " ")); len(terms) > 0 {
			worth = 2 * check.Coverage(terms, rank.Terms(text))
		}
		if measure != nil && measure.Noun.In(header) {
			worth++
		} else if measure != nil && slices.Contains(measure.Dimensions, sample.Dimension()) {
			worth += 0.5
		}
		if worth > most {
			best, most = column, worth
		}
		if sample.Dimension() != "" {
			fitting = append(fitting, column)
		}
	}
	if best == noColumn && fits != nil && len(fitting) == 1 {
		return fitting[0]
	}
	return best
}

// columnNamed gives the first column whose header has the word, among those of amounts or among the others.
func (r *Run) columnNamed(table evidence.Table, word string, ofAmounts bool) int {
	for column, header := range table.Columns {
		if _, isNumeric := sampleOf(table, column); isNumeric == ofAmounts && check.Mentions(header, word, r.Language) {
			return column
		}
	}
	return noColumn
}

// sampleOf gives an amount of a column, and reports whether most of its first cells are amounts.
func sampleOf(table evidence.Table, column int) (sample amount, isNumeric bool) {
	records, held := first(table.Records, shortlist), 0
	for _, record := range slices.Backward(records) {
		if found, isThere := cellAmount(table, record, column); isThere {
			sample, held = found, held+1
		}
	}
	return sample, 2*held >= len(records)
}

// cellAmount gives the amount that a cell begins with. One after words is part of a name.
func cellAmount(table evidence.Table, record *evidence.Passage, column int) (amount, bool) {
	cells := record.Cells()
	if len(cells) != len(table.Columns) {
		return amount{}, false
	}
	amounts := amountsIn(evidence.Field{Label: table.Columns[column], Value: cells[column]})
	if len(amounts) == 0 || language.Bare(cells[column][:amounts[0].Start]) != "" {
		return amount{}, false
	}
	return amounts[0], true
}

func (r *Run) isTotal(record *evidence.Passage) bool {
	return r.Language.Total.In(nameOfRecord(record)) && len(r.Language.Keywords(nameOfRecord(record))) <= 2
}

// selected gives the records that the query admits with their amounts, and counts those that it could not judge.
func (r *Run) selected(table evidence.Table, q query) (rows []*evidence.Passage, amounts []amount, unusable int) {
	for _, record := range table.Records {
		if r.isTotal(record) || check.Coverage(q.terms, record.Whole().Terms()) < 1 {
			continue
		}
		isAdmitted, isUsable := true, true
		for _, bound := range q.bounds {
			found, isThere := cellAmount(table, record, bound.column)
			if found.Unit == (check.Unit{}) {
				found.Unit = bound.Limit.Unit
			}
			isThere = isThere && (bound.Fits(found.Quantity) || bound.Limit.Unit == check.Unit{})
			isUsable, isAdmitted = isUsable && isThere, isAdmitted && (!isThere || bound.Admits(found.Quantity))
		}
		var found amount
		if q.operation != checklist.Count {
			var isThere bool
			found, isThere = cellAmount(table, record, q.column)
			isUsable = isUsable && isThere && (len(amounts) == 0 || found.Unit.Dimension == amounts[0].Unit.Dimension)
		}
		if isAdmitted && isUsable {
			rows, amounts = append(rows, record), append(amounts, found)
		} else if isAdmitted {
			unusable++
		}
	}
	return rows, amounts, unusable
}

// answerIn gives the record's cell that the question asks for, or "".
func (q query) answerIn(record *evidence.Passage) string {
	if q.asked == noColumn {
		return ""
	}
	return record.Cells()[q.asked]
}
