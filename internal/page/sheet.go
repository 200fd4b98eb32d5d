package page

import (
	"iter"
	"net/url"
	"strconv"
	"strings"
)

// Table is a table of a CSV file or a workbook, with all its rows. Only the first of a long one are blocks of the page,
// and none of a hidden one.
type Table struct {
	// Sheet is the name of its sheet in a workbook, and Separator that of a CSV file's cells.
	Sheet     string `json:"sheet,omitempty"`
	Separator string `json:"separator,omitempty"`
	Hidden    bool   `json:"hidden,omitempty"`
	// Title is the text between the table and the one above it.
	Title string `json:"title,omitempty"`
	// Columns has a name for each, which may be empty. Group is that of the table's blocks.
	Columns []string `json:"columns"`
	Group   int      `json:"group"`
	// Rows has a Record on each line. Those from the offset Unlisted are not blocks.
	Rows     string `json:"rows"`
	Unlisted int    `json:"unlisted"`
}

// Record is a row, packed so that millions fit in memory: its number, then each cell after a tab.
type Record string

const (
	// hiddenMark follows the number of a hidden row, and storedMark a cell's text where a stored value comes next.
	hiddenMark = "h"
	storedMark = "\r"
)

// NewRecord packs cells of plain text.
func NewRecord(number int, cells []string) Record {
	packed := strconv.Itoa(number)
	for _, cell := range cells {
		packed += "\t" + collapse(cell)
	}
	return Record(packed)
}

func (r Record) head() string {
	head, _, _ := strings.Cut(string(r), "\t")
	return head
}

// Number is the row's, counted from 1 as a spreadsheet does.
func (r Record) Number() int {
	number, _ := strconv.Atoi(strings.TrimSuffix(r.head(), hiddenMark))
	return number
}

// IsHidden reports whether the row is hidden, or left out by a filter.
func (r Record) IsHidden() bool { return strings.HasSuffix(r.head(), hiddenMark) }

// Cell gives the text that a column shows, counted from 0. In a workbook, stored is the value behind it unless that is
// text: a number with a decimal point, a date as YYYY-MM-DD, or a time as h:mm:ss.
func (r Record) Cell(column int) (text, stored string) {
	rest := string(r)
	for range column + 1 {
		at := strings.IndexByte(rest, '\t')
		if at < 0 {
			return "", ""
		}
		rest = rest[at+1:]
	}
	rest, _, _ = strings.Cut(rest, "\t")
	text, stored, _ = strings.Cut(rest, storedMark)
	return text, stored
}

// Width is the number of its cells, empty ones included.
func (r Record) Width() int { return strings.Count(string(r), "\t") }

// Texts gives the text of each cell.
func (r Record) Texts() []string {
	texts := strings.Split(string(r), "\t")[1:]
	for i := range texts {
		texts[i], _, _ = strings.Cut(texts[i], storedMark)
	}
	return texts
}

// Records gives the table's rows, in order.
func (t Table) Records() iter.Seq[Record] { return recordsIn(t.Rows) }

// UnlistedRecords gives those that are not blocks of the page.
func (t Table) UnlistedRecords() iter.Seq[Record] {
	return recordsIn(t.Rows[min(max(t.Unlisted, 0), len(t.Rows)):])
}

func recordsIn(rows string) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		for line := range strings.Lines(rows) {
			if !yield(Record(strings.TrimSuffix(line, "\n"))) {
				return
			}
		}
	}
}

// Block gives one of its rows as a block.
func (t Table) Block(row Record) Block {
	block := t.placed(rowOf(row.Texts()), row)
	block.Group, block.Header = t.Group, rowOf(t.Columns).Text
	return block
}

func (t Table) placed(block Block, row Record) Block {
	number := strconv.Itoa(row.Number())
	if block.Place, block.PlaceName = "row="+number, "row "+number; t.Sheet != "" {
		block.Place, block.PlaceName = url.PathEscape(t.Sheet)+"!A"+number, "sheet "+t.Sheet+", row "+number
	}
	return block
}

// unlistedText has the rows that are not blocks, each after a line break and as its block would read.
func (p *Page) unlistedText() string {
	var text strings.Builder
	for _, table := range p.Tables {
		if table.Hidden {
			text.WriteString("\n" + rowOf(table.Columns).Text)
		}
		text.Grow(max(len(table.Rows)-table.Unlisted, 0))
		for row := range table.UnlistedRecords() {
			for i, cell := range row.Texts() {
				if i == 0 {
					text.WriteByte('\n')
				} else {
					text.WriteString(" | ")
				}
				text.WriteString(cell)
			}
		}
	}
	return text.String()
}
