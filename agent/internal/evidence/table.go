package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const cellSeparator = " | "

// Table is records of one shape in a document: the rows under a header, or the items of a list.
type Table struct {
	Doc *Document
	// Name is that of its sheet or of the heading above it. Columns are nil for a list, and for a sheet without a header.
	Name    string
	Columns []string
	// Records of a page are numbered by their blocks.
	Records []page.Record
	// Sheet is nil unless the document is a spreadsheet.
	Sheet *page.Table
	group int
}

// Tabular is what a query on a table adds to a finding.
type Tabular struct {
	// Heads, if set, stand over the claims' subjects and values, which are then a table. Caption says what it shows.
	Heads   [2]string
	Caption string
	// Notes are sentences on how the table was read, and on what is unsure.
	Notes []string
}

// Tables gives the tables of the document's spreadsheets, then its other tables that have a header, and its lists.
func (d *Document) Tables() (tables []Table) {
	for i, sheet := range d.Page.Tables {
		records := slices.AppendSeq(make([]page.Record, 0, strings.Count(sheet.Rows, "\n")), sheet.Records())
		tables = append(tables, Table{d, sheet.Sheet, sheet.Columns, records, &d.Page.Tables[i], sheet.Group})
	}
	sheets, places := tables, map[int]int{}
	for _, p := range d.Passages {
		block := d.Blocks[p.Block]
		isRow := block.Kind == page.Row && block.Header != "" && block.Text != block.Header
		isItem := block.Kind == page.ListItem && block.Level <= 1 && p.Previous() == nil
		if !isRow && !isItem || slices.ContainsFunc(sheets, func(t Table) bool { return t.group == block.Group }) {
			continue
		}
		if _, isKnown := places[block.Group]; !isKnown {
			places[block.Group], tables = len(tables), append(tables, Table{Doc: d, Name: p.Heading(), group: block.Group})
			if isRow {
				tables[len(tables)-1].Columns = cellsOf(block.Header)
			}
		}
		table := &tables[places[block.Group]]
		table.Records = append(table.Records, page.NewRecord(p.Block, p.Cells()))
	}
	return tables
}

// Holds reports whether a passage is one of the table's.
func (t Table) Holds(p *Passage) bool {
	return p.Doc == t.Doc && (p.Kind == page.Row || p.Kind == page.ListItem) && p.Doc.Blocks[p.Block].Group == t.group
}

// StrayRows names the pages of a document on which rows as wide as the table's follow it without a header, as they do where
// something has cut it in two.
func (t Table) StrayRows() (places []string) {
	if t.Sheet != nil || t.Columns == nil {
		return nil
	}
	blocks := t.Doc.Blocks[t.Records[len(t.Records)-1].Number()+1:]
	for i, block := range blocks {
		if block.Kind != page.Row {
			continue
		}
		isHeader := i+1 < len(blocks) && blocks[i+1].Header == block.Text
		if isHeader || block.Header != "" || block.PlaceName == "" || len(cellsOf(block.Text)) != len(t.Columns) {
			break
		}
		places = append(places, block.PlaceName)
	}
	return slices.Compact(places)
}

// IsList reports whether the records are the items of a list.
func (t Table) IsList() bool { return t.Sheet == nil && t.Columns == nil }

// Passage gives a record as a passage. A row of a spreadsheet that is none yet is added to the document.
func (t Table) Passage(record page.Record) *Passage {
	d, at := t.Doc, record.Number()
	if t.Sheet != nil {
		block := t.Sheet.Block(record)
		// The place of an attachment's row also names its message.
		isSame := func(b page.Block) bool {
			return b.Group == block.Group && strings.HasSuffix(b.PlaceName, block.PlaceName)
		}
		if at = slices.IndexFunc(d.Blocks, isSame); at < 0 {
			at, d.Blocks = len(d.Blocks), append(slices.Clip(d.Blocks), block)
		}
	}
	if i := slices.IndexFunc(d.Passages, func(p *Passage) bool { return p.Block == at }); i >= 0 {
		return d.Passages[i].Whole()
	}
	row := page.Passage{Block: at, Kind: page.Row, Text: d.Blocks[at].Text, Lead: d.Blocks[at].Header}
	if t.Name != "" {
		row.Headings = []string{t.Name}
	}
	d.Passages, d.windows = append(d.Passages, &Passage{Passage: row, Doc: d, Index: len(d.Passages)}), nil
	return d.Passages[len(d.Passages)-1]
}

// IsShown reports whether a question may be answered from a sheet: a hidden one must be named in it.
func IsShown(sheet *page.Table, question string) bool {
	return sheet == nil || !sheet.Hidden || Holds(rank.Terms(question), rank.Terms(sheet.Sheet))
}

// Surface makes passages of the rows that are none, and that have the rarest of a question's keywords, so that ranking
// reaches the end of a long sheet.
func (d *Document) Surface(question string, keywords []string) {
	const mostRows = 20
	keywords = strings.Fields(strings.ToLower(strings.Join(keywords, " ")))
	for i, sheet := range d.Page.Tables {
		if !IsShown(&sheet, question) {
			continue
		}
		found, counts := make([][]page.Record, len(keywords)), make([]int, len(keywords))
		for row := range sheet.UnlistedRecords() {
			lower := strings.ToLower(string(row[strings.IndexByte(string(row), '\t')+1:]))
			for k, word := range keywords {
				if sheet.Hidden && k == 0 || strings.Contains(lower, word) {
					if counts[k]++; counts[k] <= mostRows {
						found[k] = append(found[k], row)
					}
				}
			}
		}
		table := Table{Doc: d, Name: sheet.Sheet, Sheet: &d.Page.Tables[i]}
		for k, rows := range found {
			for r := 0; r < len(rows) && (counts[k] <= mostRows || sheet.Hidden); r++ {
				if at, _ := orderIn(string(rows[r])); at < 0 {
					table.Passage(rows[r])
				}
			}
		}
	}
}

// Cells gives a row's cells. Any other passage is one cell: its whole block.
func (p *Passage) Cells() []string {
	if p.Kind != page.Row {
		return []string{p.Doc.Blocks[p.Block].Text}
	}
	return cellsOf(p.Text)
}

func cellsOf(row string) []string {
	cells := strings.Split(" "+row+" ", " |")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// Field is a cell with its column's header, or a value with its label.
type Field struct{ Label, Value string }

// longestFieldLabel is in words.
const longestFieldLabel = 6

// labelledAmount is a line such as "Net weight 4 kg", which is no sentence.
var labelledAmount = regexp.MustCompile(`^(\pL+(?: \pL+)?) ([$€£]?\d.{0,30}[^.!?])$`)

// Fields gives the labelled values in a passage.
func (p *Passage) Fields() []Field {
	if p.Kind == page.Row {
		names, cells := strings.Split(p.Lead, cellSeparator), p.Cells()
		var fields []Field
		for i, cell := range cells {
			if p.Lead != "" && len(names) == len(cells) {
				fields = append(fields, Field{strings.TrimSpace(names[i]), cell})
			} else if i > 0 {
				fields = append(fields, Field{cells[0], cell})
			}
		}
		return slices.DeleteFunc(fields, func(field Field) bool { return field.Value == "" })
	}
	if label, value, found := strings.Cut(p.Reading(), ": "); found && len(strings.Fields(label)) <= longestFieldLabel {
		return []Field{{label, strings.TrimSpace(value)}}
	}
	if match := labelledAmount.FindStringSubmatch(p.Text); match != nil {
		return []Field{{match[1], match[2]}}
	}
	return nil
}

// Whole gives the passage's whole block as one passage.
func (p *Passage) Whole() *Passage {
	if p.Next() == nil && p.Previous() == nil {
		return p
	}
	whole := Section{p.Doc, p.Block, p.Block + 1}.Quote()[0]
	whole.Headings, whole.Lead = p.Headings, p.Lead
	return whole
}
