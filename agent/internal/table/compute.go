package table

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

const (
	// mostWorking is how many operands are spelt out beside a result. The citations have them all.
	mostWorking = 12
	// longestName is in words.
	longestName = 5
)

// selected gives the records that the query admits with their amounts, and counts those that it could not judge.
func (s sheet) selected(q query) (rows []*evidence.Passage, amounts []check.Amount, unusable int) {
	for _, record := range s.Records {
		if s.words.isTotal(record) || check.Coverage(q.terms, record.Whole().Terms()) < 1 {
			continue
		}
		isAdmitted, isUsable := s.meets(record, q.bounds)
		var found check.Amount
		if q.operation != checklist.Count {
			var isThere bool
			found, isThere = s.cellAmount(record, q.column)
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

// meets reports whether no bound refuses a record, and whether the record has an amount for each.
func (s sheet) meets(record *evidence.Passage, bounds []columnBound) (isAdmitted, isUsable bool) {
	isAdmitted, isUsable = true, true
	for _, b := range bounds {
		found, isThere := s.cellAmount(record, b.column)
		if found.Unit == (check.Unit{}) {
			found.Unit = b.limit.Unit
		}
		isThere = isThere && (b.fits(found.Quantity) || b.limit.Unit == check.Unit{})
		isUsable, isAdmitted = isUsable && isThere, isAdmitted && (!isThere || b.admits(found.Quantity))
	}
	return isAdmitted, isUsable
}

func (l *lexicon) isTotal(record *evidence.Passage) bool {
	name := nameOf(record)
	return l.Total.In(name) && len(l.lang.Keywords(name)) <= 2
}

// compute gives the value, and cites every record that went into it. A count of none cites the whole table.
func (s sheet) compute(q query, rows []*evidence.Passage, amounts []check.Amount) Result {
	result := Result{Rows: byPage(rows)}
	switch q.operation {
	case checklist.Count:
		if result.Value, result.Working = count(rows); len(rows) == 0 {
			result.Rows = byPage(s.Records)
		}
	case checklist.Sum:
		result.Value, result.Working = sum(amounts, s.words.lang.Code)
	default:
		result.Value, result.Working = s.extreme(q, rows, amounts)
	}
	return result
}

func count(rows []*evidence.Passage) (value, working string) {
	var names []string
	if len(rows) <= mostWorking {
		for _, row := range rows {
			names = append(names, clip(nameOf(row), longestName))
		}
	}
	return strconv.Itoa(len(rows)), strings.Join(names, "; ")
}

// sum adds in the unit of the first amount.
func sum(amounts []check.Amount, languageCode string) (value, working string) {
	total, texts := 0.0, make([]string, len(amounts))
	for i, a := range amounts {
		total, texts[i] = total+a.InBaseUnit(), a.Text
	}
	if len(amounts) <= mostWorking {
		working = strings.Join(texts, " + ")
	}
	return amounts[0].Worded(total, languageCode), working
}

// extreme names the rows that share the largest or the smallest amount.
func (s sheet) extreme(q query, rows []*evidence.Passage, amounts []check.Amount) (value, working string) {
	bySize := func(a, b check.Amount) int { return cmp.Compare(a.InBaseUnit(), b.InBaseUnit()) }
	best := slices.MaxFunc(amounts, bySize)
	if q.operation == checklist.Smallest {
		best = slices.MinFunc(amounts, bySize)
	}
	var names []string
	for i, a := range amounts {
		if bySize(a, best) == 0 {
			names = append(names, cmp.Or(q.answerIn(rows[i]), nameOf(rows[i])))
		}
	}
	return strings.Join(first(names, mostWorking), ", "), s.Columns[q.column] + ": " + best.Text
}

// answerIn gives the record's cell that the question asks for, or "".
func (q query) answerIn(record *evidence.Passage) string {
	if q.asked == noColumn {
		return ""
	}
	return record.Cells()[q.asked]
}

var nameEnd = regexp.MustCompile(`:|\s[-–—(\[]|,`)

// nameOf is its first cell that has letters, as far as that names and does not describe.
func nameOf(record *evidence.Passage) string {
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

// clip keeps the first words of text.
func clip(text string, words int) string {
	if fields := strings.Fields(text); len(fields) > words {
		return strings.Join(fields[:words], " ") + " …"
	}
	return text
}
