package table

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
	bound
	column int
}

// operationIn gives what a question would compute over records, or "".
func (l *lexicon) operationIn(question string) checklist.Operation {
	for _, b := range l.boundsIn(question) {
		question = strings.Replace(question, b.text, "", 1)
	}
	switch measure := l.measureIn(question); {
	case l.Count.In(question):
		return checklist.Count
	case measure != nil && measure.Less.In(question), l.Smallest.In(question):
		return checklist.Smallest
	case measure != nil && measure.More.In(question), l.Largest.In(question):
		return checklist.Largest
	case l.Total.In(question):
		return checklist.Sum
	}
	return ""
}

// parse reports false unless the table accounts for every word of the question: a word that is passed over may be a
// condition, and the result would then be wrong.
func (s sheet) parse(question string, operation checklist.Operation) (query, bool) {
	q, rest := query{operation: operation, column: noColumn, asked: noColumn}, question
	for _, b := range s.words.boundsIn(question) {
		column := s.boundedColumn(question, b)
		if column == noColumn {
			return q, false
		}
		q.bounds, rest = append(q.bounds, columnBound{b, column}), strings.Replace(rest, b.text, "", 1)
	}
	if operation == checklist.Count {
		// "How many units", where a column has units, is their sum.
		_, _, counted, _ := s.words.Count.Cut(rest)
		if q.column = s.columnNamed(counted, true); q.column != noColumn && len(q.bounds) == 0 {
			q.operation = checklist.Sum
		}
	} else if q.column = s.columnFor(rest, nil); q.column == noColumn {
		return q, false
	}
	if _, _, sought, isWhich := s.words.Which.Cut(rest); isWhich {
		q.asked = s.columnNamed(sought, false)
	}
	q.terms = s.filterTerms(rest)
	if q.operation == checklist.Sum && slices.ContainsFunc(s.Records, s.words.isTotal) && len(q.bounds) == 0 && len(q.terms) == 0 {
		return q, false // The table states its own total.
	}
	return q, s.accountsFor(rest, q)
}

// plainKeywords gives the words of a question that are left for a table to explain.
func (l *lexicon) plainKeywords(question string) []string {
	for _, cue := range []language.Pattern{l.Records, l.Count} {
		question = strings.Join(cue.Split(question), " ")
	}
	return slices.DeleteFunc(l.lang.Keywords(question), func(word string) bool {
		return l.Total.Is(word) || l.Largest.Is(word) || l.Smallest.Is(word) || l.measureIn(word) != nil || l.measureIn("most "+word) != nil
	})
}

// filterTerms are the question's terms that stand in some of the records, and not above them.
func (s sheet) filterTerms(question string) []string {
	above := s.termsAbove()
	return slices.DeleteFunc(rank.Terms(strings.Join(s.words.plainKeywords(question), " ")), func(term string) bool {
		hasTerm := func(record *evidence.Passage) bool { return slices.Contains(record.Whole().Terms(), term) }
		return slices.Contains(above, term) || !slices.ContainsFunc(s.Records, hasTerm)
	})
}

func (s sheet) termsAbove() []string {
	opening := s.Records[0]
	return rank.Terms(strings.ReplaceAll(opening.Doc.Subject+" "+strings.Join(opening.Headings, " ")+" "+opening.Lead, "_", " "))
}

// accountsFor lets verbs pass, and in the user's own table the noun for its rows, which it need not have.
func (s sheet) accountsFor(question string, q query) bool {
	known, accounted := slices.Concat(s.termsAbove(), q.terms), len(q.bounds)
	if q.column != noColumn {
		accounted++
	}
	for i, word := range s.words.plainKeywords(question) {
		switch {
		case check.Coverage(rank.Terms(word), known) == 1:
			accounted++
		case language.IsCapitalised(word) || len(check.Quantities(word)) > 0:
			return false
		case s.words.Neutral.Is(word), i == 0 && s.isGiven && s.Columns != nil:
		default:
			return false
		}
	}
	return accounted > 0 && !s.words.Negation.In(question)
}
