package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/tools/page"
)

const cellSeparator = " | "

// Table is records of one shape: the rows under a header, or the items of a list, which has no Columns.
type Table struct {
	Columns []string
	// Records has the first passage of each.
	Records []*Passage
}

// Tables gives the document's tables that have a header, and its lists.
func (d *Document) Tables() []Table {
	var tables []Table
	type key struct {
		kind   page.Kind
		group  int
		header string
	}
	places := map[key]int{}
	for _, p := range d.Passages {
		block := d.Blocks[p.Block]
		isRecord := block.Kind == page.Row && block.Header != "" || block.Kind == page.ListItem && block.Level <= 1 && p.Previous() == nil
		if !isRecord {
			continue
		}
		at := key{block.Kind, block.Group, block.Header}
		if block.Header != "" {
			at.group = 0 // A table that a page break has cut repeats its header.
		}
		if place, isKnown := places[at]; !isKnown || !slices.Equal(tables[place].Records[0].Headings, p.Headings) {
			places[at], tables = len(tables), append(tables, Table{})
			if block.Header != "" {
				tables[places[at]].Columns = strings.Split(block.Header, cellSeparator)
			}
		}
		tables[places[at]].Records = append(tables[places[at]].Records, p)
	}
	return tables
}

// Cells gives a row's cells. Any other passage is one cell: its whole block.
func (p *Passage) Cells() []string {
	if p.Kind != page.Row {
		return []string{p.Doc.Blocks[p.Block].Text}
	}
	cells := strings.Split(" "+p.Text+" ", " |")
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
