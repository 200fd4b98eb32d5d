package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

const (
	// mostPagesOfTable bounds the walk through a paged list.
	mostPagesOfTable = 100
	// mostWorking is how many operands are spelt out beside a result. The citations have them all.
	mostWorking = 12
)

// fromRecords counts, adds or ranks the rows of a table that the question is about. It reports false without one.
func (r *Run) fromRecords(ctx context.Context, t *task, question string) (evidence.Finding, bool) {
	operation := cmp.Or(t.Operation, r.operationIn(question))
	if operation == "" {
		return evidence.Finding{}, false
	}
	table, isFound := r.tableFor(t, question, operation)
	if !isFound {
		return evidence.Finding{}, false
	}
	table, unread := r.withOtherPages(ctx, table)
	q, isUnderstood := r.queryOver(table, question, operation)
	if !isUnderstood {
		return evidence.Finding{}, false
	}
	r.log("check", question, fmt.Sprintf("%s over %d records, in code", q.operation, len(table.Records)))
	rows, amounts, unusable := r.selected(table, q)
	if len(rows) == 0 && q.operation != checklist.Count {
		return evidence.Finding{}, false
	}
	finding := evidence.Finding{State: r.stateByCode(), Claims: []evidence.Claim{r.reckon(table, q, rows, amounts)}}
	if unread != "" {
		finding.State, finding.Gaps = checklist.Partial, append(finding.Gaps, fmt.Sprintf(r.Language.Notes.Unseen, unread))
	}
	if unusable > 0 {
		finding.State, finding.Gaps = checklist.Partial, append(finding.Gaps, fmt.Sprintf(r.Language.Notes.Skipped, unusable))
	}
	return finding, true
}

// tableFor gives the longest table that explains the question. A page found by searching the web is more likely to
// state an answer than to hold all the records, so its tables count only when the question points to records.
func (r *Run) tableFor(t *task, question string, operation checklist.Operation) (best evidence.Table, isFound bool) {
	pointsToRecords := t.Kind == checklist.Derived || r.Language.Records.In(question)
	for _, doc := range r.citable() {
		isGiven := doc.Private || doc == r.tried[r.Start]
		for _, table := range doc.Tables() {
			isEligible := pointsToRecords && (isGiven || table.Columns != nil || t.isRetry()) || table.Columns != nil && (isGiven || t.isRetry())
			if !isEligible || len(table.Records) < 2 || len(table.Records) <= len(best.Records) {
				continue
			}
			if _, isUnderstood := r.queryOver(table, question, operation); isUnderstood || doc.Next != "" && doc == r.tried[r.Start] && table.Columns != nil {
				best, isFound = table, true
			}
		}
	}
	return best, isFound
}

// withOtherPages adds the records of a table's earlier and later pages. It names a page that it could not read.
func (r *Run) withOtherPages(ctx context.Context, table evidence.Table) (whole evidence.Table, unread string) {
	opening := table.Records[0]
	seen := []*evidence.Document{opening.Doc}
	for _, isBack := range []bool{true, false} {
		for doc := opening.Doc; ; {
			address := doc.Next
			if isBack {
				address = doc.Previous
			}
			if address == "" {
				break
			}
			var docs []*evidence.Document
			if len(seen) < mostPagesOfTable && r.Sources.Allowed(address) {
				docs = r.read(ctx, []string{address})
			}
			if len(docs) == 0 {
				unread = address
				break
			}
			more := continuation(docs[0], table.Columns, opening)
			if doc = docs[0]; more == nil || slices.Contains(seen, doc) {
				break
			}
			if seen = append(seen, doc); isBack {
				table.Records = slices.Concat(more, table.Records)
			} else {
				table.Records = slices.Concat(table.Records, more)
			}
		}
	}
	return table, unread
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

// reckon computes the result, and cites every record that went into it.
func (r *Run) reckon(table evidence.Table, q query, rows []*evidence.Passage, amounts []amount) evidence.Claim {
	claim := evidence.Claim{Support: byPage(rows)}
	switch q.operation {
	case checklist.Count:
		claim.Value = strconv.Itoa(len(rows))
		if len(rows) == 0 {
			claim.Support = byPage(table.Records)
		} else if len(rows) <= mostWorking {
			var names []string
			for _, row := range rows {
				names = append(names, clip(nameOfRecord(row), longestName))
			}
			claim.Working = strings.Join(names, "; ")
		}
	case checklist.Sum:
		if claim.Value = r.inUnitOf(amounts[0], total(amounts)); len(rows) <= mostWorking {
			claim.Working = joined(amounts, " + ")
		}
	default:
		bySize := func(a, b amount) int { return cmp.Compare(a.InBaseUnit(), b.InBaseUnit()) }
		extreme := slices.MaxFunc(amounts, bySize)
		if q.operation == checklist.Smallest {
			extreme = slices.MinFunc(amounts, bySize)
		}
		var names []string
		for i, a := range amounts {
			if bySize(a, extreme) == 0 {
				names = append(names, cmp.Or(q.answerIn(rows[i]), nameOfRecord(rows[i])))
			}
		}
		claim.Value, claim.Working = strings.Join(first(names, mostWorking), ", "), table.Columns[q.column]+": "+extreme.text
	}
	return claim
}

// nameOfRecord is its first cell that has letters, as far as that names and does not describe.
func nameOfRecord(record *evidence.Passage) string {
	cells := record.Cells()
	at := slices.IndexFunc(cells, func(cell string) bool { return strings.ToLower(cell) != strings.ToUpper(cell) })
	if len(cells) > 1 {
		return cells[max(at, 0)]
	}
	return strings.TrimSpace(nameEnd.Split(cells[0], 2)[0])
}

// byPage gives one quote for the records of each page.
func byPage(records []*evidence.Passage) []evidence.Quote {
	var quotes []evidence.Quote
	for _, record := range records {
		if len(quotes) == 0 || quotes[len(quotes)-1].Doc() != record.Doc {
			quotes = append(quotes, nil)
		}
		quotes[len(quotes)-1] = append(quotes[len(quotes)-1], record.Whole())
	}
	return quotes
}
