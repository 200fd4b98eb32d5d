package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Rows lists a table's own rows, without those of tables inside it.
func Rows(table *html.Node) []*html.Node {
	var rows []*html.Node
	for child := range table.ChildNodes() {
		switch child.DataAtom {
		case atom.Tr:
			rows = append(rows, child)
		case atom.Thead, atom.Tbody, atom.Tfoot:
			rows = append(rows, Rows(child)...)
		}
	}
	return rows
}

// Cells lists the cells of a row.
func Cells(row *html.Node) []*html.Node {
	var cells []*html.Node
	for child := range row.ChildNodes() {
		if child.DataAtom == atom.Td || child.DataAtom == atom.Th {
			cells = append(cells, child)
		}
	}
	return cells
}

// IsDataTable tells a table of values from one that lays out a page.
func IsDataTable(table *html.Node) bool {
	if role := Attr(table, "role"); role == "presentation" || role == "none" {
		return false
	}
	var cells []*html.Node
	width := 0
	for _, row := range Rows(table) {
		inRow := Cells(row)
		cells, width = append(cells, inRow...), max(width, len(inRow))
	}
	if width < 2 {
		return false
	}
	for _, cell := range cells {
		if cell.DataAtom == atom.Th {
			return true
		}
	}
	for _, cell := range cells {
		if paragraphs := 0; holdsLayout(cell, &paragraphs) {
			return false
		}
	}
	return true
}

// holdsLayout reports whether n holds more than a value: a table, a heading, code, or many paragraphs.
func holdsLayout(n *html.Node, paragraphs *int) bool {
	for child := range n.ChildNodes() {
		if child.DataAtom == atom.P || child.DataAtom == atom.Br {
			*paragraphs++
		}
		if *paragraphs > 5 || child.DataAtom == atom.Table || child.DataAtom == atom.Pre || HeadingLevel(child) > 0 ||
			holdsLayout(child, paragraphs) {
			return true
		}
	}
	return false
}
