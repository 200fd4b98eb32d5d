// Package table types the columns of a table, and runs queries on it. It does no I/O and calls no model.
package table

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
)

// longestName is that of a column, in bytes.
const longestName = 60

// Table is one or more parts with the same columns.
type Table struct {
	Columns []*Column
	parts   []evidence.Table
	// names has that of each part, and source is the column that gives them if there are several.
	names  []string
	source *Column
	// records are those of all parts, and ends has the index after each part's last.
	records []page.Record
	ends    []int
	// rows index the records that are data. The others are totals or notes. A suspect row may be a total or not.
	rows, totals, notes, suspects []int

	lang  *language.Language
	words *labels
}

// AreAlike reports whether two parts have the same columns.
func AreAlike(a, b evidence.Table) bool {
	return a.Columns != nil && slices.EqualFunc(a.Columns, b.Columns, strings.EqualFold)
}

// Load joins parts and types their columns. It words what it says in a language.
func Load(parts []evidence.Table, lang *language.Language) *Table {
	t := &Table{lang: lang, words: labelsOf(lang.Code)}
	for _, part := range parts {
		if isCopy := func(other evidence.Table) bool { return isCopy(part, other) }; !slices.ContainsFunc(t.parts, isCopy) {
			if t.parts = append(t.parts, part); len(t.parts) == 1 {
				t.records = slices.Clip(part.Records)
			} else {
				t.records = append(t.records, part.Records...)
			}
			t.ends = append(t.ends, len(t.records))
		}
	}
	t.addColumns()
	t.typeColumns()
	t.applySideColumns()
	t.nameParts()
	t.sortRows()
	return t
}

// isCopy reports a file that was saved twice. Two short ones may be the same by chance, as a rent's months are.
func isCopy(a, b evidence.Table) bool {
	hasDate := func(cell string) bool { day, month := datesOf(cell); return cmp.Or(day, month).year > 0 }
	return a.Doc != b.Doc && (len(a.Records) > 3 || slices.ContainsFunc(a.Records[0].Texts(), hasDate)) &&
		slices.EqualFunc(a.Records, b.Records, func(x, y page.Record) bool { return slices.Equal(x.Texts(), y.Texts()) })
}

// addColumns gives each a name of its own. Cells beyond the header are a column if most rows have one.
func (t *Table) addColumns() {
	const mostColumns = 200
	header := t.parts[0].Columns
	widths := make([]int, min(len(t.records), 100))
	for i := range widths {
		widths[i] = t.records[i].Width()
	}
	width := slices.Max(widths)
	if header != nil {
		width = max(len(header), slices.Min(widths))
	}
	for i := range min(width, mostColumns) {
		name := ""
		if i < len(header) {
			name = strings.TrimSuffix(evidence.Clip(strings.Map(plainMark, header[i]), longestName), "…")
		}
		t.add(cmp.Or(strings.TrimRight(name, ": "), fmt.Sprint(t.words.Column, " ", i+1)), func(row int) (string, string) {
			return t.records[row].Cell(i)
		})
	}
}

// plainMark spares a model the escapes of JSON.
func plainMark(r rune) rune {
	if r == '"' || r == '\\' {
		return '\''
	}
	return r
}

func (t *Table) add(name string, cell func(int) (string, string)) *Column {
	c := &Column{Name: name, cell: cell}
	for n := 2; t.column(c.Name) != nil; n++ {
		c.Name = fmt.Sprint(name, " ", n)
	}
	t.Columns = append(t.Columns, c)
	return c
}

// column gives nil for a name that the table lacks.
func (t *Table) column(name string) *Column {
	if at := slices.IndexFunc(t.Columns, func(c *Column) bool { return strings.EqualFold(c.Name, name) }); at >= 0 {
		return t.Columns[at]
	}
	return nil
}

// typeColumns lets the decimal mark that other columns show settle one that shows none. Failing that, "1,234" has a
// separator of thousands, unless the file has semicolons so that its numbers can have commas.
func (t *Table) typeColumns() {
	lead := 0
	for _, c := range t.Columns {
		lead += c.read(len(t.records))
	}
	sheet := t.parts[0].Sheet
	hasSemicolons := sheet != nil && sheet.Separator == ";"
	for _, c := range t.Columns {
		if c.kind != numbers {
			continue
		}
		switch c.unit = cmp.Or(c.unit, c.namedUnit()); {
		case c.rival == nil:
		case lead != 0:
			c.prefer(lead)
		case hasSemicolons:
			c.values, c.rival = c.rival, c.values
		case strings.Contains(c.ambiguous, ",") && t.lang.IsEnglish():
			c.prefer(1)
		}
	}
}

// applySideColumns gives amounts the currency, or the sign, that a column of their own holds.
func (t *Table) applySideColumns() {
	sideOf := map[string]string{"dr": debit, "debit": debit, "cr": credit, "credit": credit}
	isSide := func(text string) bool { return sideOf[strings.ToLower(text)] != "" }
	for i, side := range t.Columns {
		if codes := t.allCells(side, isCurrency); codes != nil {
			for _, c := range t.amountsBeside(i) {
				c.unit, c.units = cmp.Or(codes...), codes
			}
		} else if sides := t.allCells(side, isSide); sides != nil {
			for row := range sides {
				sides[row] = cmp.Or(sideOf[strings.ToLower(sides[row])], credit)
			}
			for _, c := range first(t.amountsBeside(i), 1) {
				c.sign(sides)
			}
		}
	}
}

// allCells gives the texts of a column if all that it has pass a test, and else nil.
func (t *Table) allCells(c *Column, passes func(string) bool) (cells []string) {
	passed := map[string]bool{"": true}
	for row := 0; row < len(t.records) && c.kind == texts; row++ {
		text := c.text(row)
		if passed[text] = passed[text] || passes(text); !passed[text] {
			return nil
		}
		cells = append(cells, text)
	}
	if len(passed) == 1 {
		return nil
	}
	return cells
}

// amountsBeside gives the columns of bare numbers, those with cents first and then the nearest to an index.
func (t *Table) amountsBeside(at int) (amounts []*Column) {
	for distance := 1; distance < len(t.Columns); distance++ {
		for _, i := range []int{at - distance, at + distance} {
			if i >= 0 && i < len(t.Columns) && t.Columns[i].kind == numbers && t.Columns[i].unit == "" {
				amounts = append(amounts, t.Columns[i])
			}
		}
	}
	if len(amounts) == 0 {
		return nil
	}
	slices.SortStableFunc(amounts, func(a, b *Column) int { return b.places - a.places })
	nearest := amounts[0]
	return slices.DeleteFunc(amounts, func(c *Column) bool { return c != nearest && c.places == 0 })
}

// nameParts names each by what tells it from the others: its file, its sheet or heading, or the title above it.
func (t *Table) nameParts() {
	t.names = make([]string, len(t.parts))
	for _, name := range []func(evidence.Table) string{fileName, func(part evidence.Table) string { return part.Name }, titleOf} {
		differs := slices.ContainsFunc(t.parts, func(part evidence.Table) bool { return name(part) != name(t.parts[0]) })
		if differs && len(slices.Compact(slices.Clone(t.names))) < len(t.parts) {
			for p, part := range t.parts {
				t.names[p] = strings.TrimSpace(t.names[p] + " " + evidence.Clip(name(part), longestName))
			}
		}
	}
	if cmp.Or(t.names...) != "" && (t.parts[0].Doc.Private || t.parts[0].Doc == t.parts[len(t.parts)-1].Doc) {
		t.source = t.add(t.words.Source, func(row int) (string, string) { return t.names[t.partOf(row)], "" })
	}
}

func fileName(part evidence.Table) string {
	if file, isFile := page.FilePath(part.Doc.URL); isFile {
		return path.Base(strings.ReplaceAll(file, `\`, "/"))
	}
	return ""
}

func titleOf(part evidence.Table) string {
	if part.Sheet == nil {
		return ""
	}
	return part.Sheet.Title
}

func (t *Table) partOf(row int) int {
	at, _ := slices.BinarySearch(t.ends, row+1)
	return at
}

// Quotes cites rows, with a quote for each part. Of many rows it takes the first of each part.
func (t *Table) Quotes(rows []int) (quotes []evidence.Quote) {
	const mostRows, mostParts = 40, 24
	rows = slices.Sorted(slices.Values(rows))
	for len(rows) > 0 && len(quotes) < mostParts {
		part := t.partOf(rows[0])
		end, _ := slices.BinarySearch(rows, t.ends[part])
		var quote evidence.Quote
		for _, row := range first(rows[:end], max(mostRows/len(t.parts), 3)) {
			quote = append(quote, t.parts[part].Passage(t.records[row]))
		}
		quotes, rows = append(quotes, quote), rows[end:]
	}
	return quotes
}

// Rows gives all rows of data, for Quotes.
func (t *Table) Rows() []int { return t.rows }

func first[T any](values []T, count int) []T { return values[:min(len(values), count)] }

var noValue = math.NaN()

func isValue(number float64) bool { return !math.IsNaN(number) }
