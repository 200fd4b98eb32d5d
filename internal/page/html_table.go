package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// Spans repeat text, so these bounds keep a table's cost in step with its size.
const (
	widestSpan    = 64  // columns
	longestRepeat = 200 // bytes
	tallestHeader = 6   // rows
)

// grid places the cells of a table's rows in their columns.
type grid struct {
	above []gridCell // by column
}

type gridCell struct {
	Block
	rowsLeft int  // how many more rows the cell covers
	repeated bool // the cell began in a column to the left
}

func (w *flow) table(table *html.Node) {
	w.flush()
	for child := range table.ChildNodes() {
		if child.DataAtom == atom.Caption {
			w.add(w.flatten(child, Paragraph))
		}
	}
	var (
		columns grid
		labels  []string
		header  string
		inBody  bool
		group   = w.newGroup()
		rows    = dom.Rows(table)
	)
	for i, tr := range rows {
		cells := dom.Cells(tr)
		if len(cells) == 1 && (!inBody && labels == nil || holdsTable(cells[0])) {
			w.read(cells[0]) // a title, or a table of its own
			continue
		}
		placed := columns.place(cells, w.cell)
		if header == "" && len(placed) == len(cells) && hasSeveralLabels(cells) {
			for pair := range slices.Chunk(values(placed), 2) {
				row := joinCells(pair)
				row.Group, inBody = group, true
				w.add(row)
			}
			continue
		}
		row := joinCells(values(placed))
		if !inBody && i < min(len(rows)-1, tallestHeader) && isHeaderRow(tr, cells) {
			labels = addLabels(labels, placed)
			header = rowOf(labels).Text
		} else if row.Text != "" {
			row.Header, inBody = header, true
		}
		row.Group = group
		w.add(row)
	}
}

// cell reads one that shows only an icon, such as a tick, as the icon's text alternative.
func (w *flow) cell(n *html.Node) Block {
	const longestLabel = 40
	read := w.flatten(n, Row)
	if read.Text != "" {
		return read
	}
	for icon := range n.Descendants() {
		label := cmp.Or(dom.Attr(icon, "alt"), dom.Attr(icon, "aria-label"))
		if isPicture := icon.DataAtom == atom.Img || dom.Attr(icon, "role") == "img"; isPicture && label != "" && len(label) <= longestLabel {
			return w.flatten(&html.Node{Type: html.ElementNode, DataAtom: atom.Td, FirstChild: &html.Node{Type: html.TextNode, Data: label}}, Row)
		}
	}
	return read
}

// place returns a whole row: its own cells, and those that reach into it from above.
func (g *grid) place(cells []*html.Node, read func(*html.Node) Block) []gridCell {
	var row []gridCell
	fillFromAbove := func() {
		for at := len(row); at < min(len(g.above), widestSpan) && g.above[at].rowsLeft > 0; at++ {
			cell := gridCell{rowsLeft: g.above[at].rowsLeft - 1, repeated: g.above[at].repeated}
			if len(g.above[at].Text) <= longestRepeat {
				cell.Text, cell.Breaks = g.above[at].Text, g.above[at].Breaks
			}
			row = append(row, cell)
		}
	}
	for _, cell := range cells {
		fillFromAbove()
		placed := gridCell{Block: read(cell), rowsLeft: span(cell, "rowspan") - 1}
		row = append(row, placed)
		placed.repeated = true
		for range min(span(cell, "colspan")-1, widestSpan-len(row)) {
			row = append(row, placed)
		}
	}
	fillFromAbove()
	g.above = row
	return row
}

func span(cell *html.Node, attribute string) int {
	value := dom.Attr(cell, attribute)
	if value == "" {
		return 1
	}
	count, _ := strconv.Atoi(strings.TrimSpace(value))
	return max(1, count)
}

// values has a cell that spans columns in the first of them only.
func values(row []gridCell) []Block {
	cells := make([]Block, len(row))
	for i, cell := range row {
		if !cell.repeated {
			cells[i] = cell.Block
		}
	}
	return cells
}

// addLabels joins a header row to those above it, so that "Area" over "km²" labels its column "Area km²".
func addLabels(labels []string, row []gridCell) []string {
	for i, cell := range row {
		if i == len(labels) {
			labels = append(labels, "")
		}
		tooLong := len(labels[i]) > longestRepeat || cell.repeated && len(cell.Text) > longestRepeat
		if !tooLong && !strings.HasSuffix(labels[i], cell.Text) {
			labels[i] += " " + cell.Text
		}
	}
	return labels
}

func isHeaderRow(tr *html.Node, cells []*html.Node) bool {
	isValue := func(cell *html.Node) bool { return cell.DataAtom == atom.Td && cell.FirstChild != nil }
	isLabel := func(cell *html.Node) bool { return cell.DataAtom == atom.Th && dom.Attr(cell, "scope") != "row" }
	return tr.Parent.DataAtom == atom.Thead || slices.ContainsFunc(cells, isLabel) && !slices.ContainsFunc(cells, isValue)
}

// hasSeveralLabels reports whether a row is labels and their values in turn, as in a record's table of properties.
func hasSeveralLabels(cells []*html.Node) bool {
	for i, cell := range cells {
		if (cell.DataAtom == atom.Th) != (i%2 == 0) {
			return false
		}
	}
	return len(cells) > 2 && len(cells)%2 == 0
}

func holdsTable(cell *html.Node) bool {
	for d := range cell.Descendants() {
		if d.DataAtom == atom.Table {
			return true
		}
	}
	return false
}
