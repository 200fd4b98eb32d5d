// Package table counts, adds and ranks the rows of a table. It does no I/O and calls no model.
package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// mostPages bounds the walk through a paged table.
const mostPages = 100

// Question is what is asked of a table.
type Question struct {
	Text     string
	Language *language.Language
	// Operation, if set, is taken in place of the one that Text shows, and marks a question that is known to be about records.
	Operation checklist.Operation
	// IsGiven reports whether the user named a document: one of their files, or the start page.
	IsGiven func(*evidence.Document) bool
	// IsRetry admits the tables of pages that a search brought.
	IsRetry bool
}

// Result is a computed value. Unusable counts the rows that could not be judged, and Unread is the address of a page of
// the table that could not be read.
type Result struct {
	Value, Working string
	// Rows has a quote for each page, of the rows that went into the value. Records counts all rows of the table.
	Rows              []evidence.Quote
	Records, Unusable int
	Unread            string
}

// Answer reports false unless a table of docs accounts for the question. read gives another page of a paged table, or nil.
func (q Question) Answer(docs []*evidence.Document, read func(address string) *evidence.Document) (Result, bool) {
	words := lexiconOf(q.Language)
	operation := cmp.Or(q.Operation, words.operationIn(q.Text))
	if operation == "" {
		return Result{}, false
	}
	chosen, isFound := q.choose(docs, words, operation)
	if !isFound {
		return Result{}, false
	}
	unread := chosen.addOtherPages(read)
	query, isUnderstood := chosen.parse(q.Text, operation)
	if !isUnderstood {
		return Result{}, false
	}
	rows, amounts, unusable := chosen.selected(query)
	if len(rows) == 0 && query.operation != checklist.Count {
		return Result{}, false
	}
	result := chosen.compute(query, rows, amounts)
	result.Records, result.Unusable, result.Unread = len(chosen.Records), unusable, unread
	return result, true
}

// sheet is a table, as it is read in the question's language.
type sheet struct {
	evidence.Table
	words *lexicon
	// isGiven marks a table of a document that the user named.
	isGiven bool
}

// choose gives the longest table that explains the question.
func (q Question) choose(docs []*evidence.Document, words *lexicon, operation checklist.Operation) (best sheet, isFound bool) {
	pointsToRecords := q.Operation != "" || words.Records.In(q.Text)
	for _, doc := range docs {
		isGiven := q.IsGiven != nil && q.IsGiven(doc)
		for _, table := range doc.Tables() {
			s := sheet{table, words, isGiven}
			if !s.isEligible(pointsToRecords, q.IsRetry) || len(s.Records) <= len(best.Records) {
				continue
			}
			if _, isUnderstood := s.parse(q.Text, operation); isUnderstood || s.continuesStartPage() {
				best, isFound = s, true
			}
		}
	}
	return best, isFound
}

// isEligible wants two of three signs, since a page found by searching the web is more likely to state an answer than
// to hold all the records: a question that points to records, a header, and a document that is admitted.
func (s sheet) isEligible(pointsToRecords, isRetry bool) bool {
	hasHeader, isAdmitted := s.Columns != nil, s.isGiven || isRetry
	return len(s.Records) >= 2 && (pointsToRecords && (hasHeader || isAdmitted) || hasHeader && isAdmitted)
}

// continuesStartPage reports whether the start page's table goes on, so that a later page may explain the question.
func (s sheet) continuesStartPage() bool {
	doc := s.Records[0].Doc
	return s.isGiven && !doc.Private && doc.Next != "" && s.Columns != nil
}

// addOtherPages adds the records of the table's earlier and later pages. It names a page that it could not read.
func (s *sheet) addOtherPages(read func(address string) *evidence.Document) (unread string) {
	opening := s.Records[0]
	seen := []string{opening.Doc.URL}
	for _, isBack := range []bool{true, false} {
		for doc := opening.Doc; ; {
			address := doc.Next
			if isBack {
				address = doc.Previous
			}
			if address == "" {
				break
			}
			if doc = nil; read != nil && len(seen) < mostPages {
				doc = read(address)
			}
			if doc == nil {
				unread = address
				break
			}
			more := continuation(doc, s.Columns, opening)
			if more == nil || slices.Contains(seen, doc.URL) {
				break
			}
			if seen = append(seen, doc.URL); isBack {
				s.Records = slices.Concat(more, s.Records)
			} else {
				s.Records = slices.Concat(s.Records, more)
			}
		}
	}
	return unread
}

// continuation gives a page's records under the same header, or a list under the same heading but for its numbers.
func continuation(doc *evidence.Document, columns []string, opening *evidence.Passage) []*evidence.Passage {
	place := func(p *evidence.Passage) string {
		return strings.Map(func(r rune) rune {
			if '0' <= r && r <= '9' {
				return -1
			}
			return r
		}, strings.Join(p.Headings, " "))
	}
	for _, table := range doc.Tables() {
		if slices.Equal(table.Columns, columns) && (columns != nil || place(table.Records[0]) == place(opening)) {
			return table.Records
		}
	}
	return nil
}
