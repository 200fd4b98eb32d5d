package office

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// DOCX reads a Word document as it stands with its tracked changes accepted. Notes come at the end.
func DOCX(data []byte) (Document, error) {
	archive, err := Open(data, "a Word document")
	if err != nil {
		return Document{}, err
	}
	main := "word/document.xml"
	for _, relation := range archive.optional("_rels/.rels").ChildElements() {
		if strings.HasSuffix(attr(relation, "Type"), "/officeDocument") {
			main = strings.TrimPrefix(path.Clean(attr(relation, "Target")), "/")
		}
	}
	content, err := archive.xml(main)
	if err != nil {
		return Document{}, err
	}
	part := func(name string) *etree.Element { return archive.optional(path.Join(path.Dir(main), name)) }
	numbering := part("numbering.xml")
	w := word{
		styles:    index(part("styles.xml"), "style", "styleId"),
		lists:     index(numbering, "num", "numId"),
		patterns:  index(numbering, "abstractNum", "abstractNumId"),
		relations: index(part("_rels/"+path.Base(main)+".rels"), "Relationship", "Id"),
	}
	body := add(nil, atom.Body)
	for _, root := range []*etree.Element{content, part("footnotes.xml"), part("endnotes.xml")} {
		w.convert(root, body)
	}
	return Document{About: dublinCore(archive.optional("docProps/core.xml")), Body: body}, nil
}

func index(root *etree.Element, tag, key string) map[string]*etree.Element {
	found := map[string]*etree.Element{}
	for _, e := range root.SelectElements(tag) {
		found[attr(e, key)] = e
	}
	return found
}

// word holds the definitions that a document's text refers to, by id.
type word struct{ styles, lists, patterns, relations map[string]*etree.Element }

func (w word) convert(from *etree.Element, to *html.Node) {
	for _, e := range from.ChildElements() {
		switch e.Tag {
		case "pPr", "rPr", "del", "moveFrom", "Fallback": // formatting, deleted text, and a second copy of a drawing
		case "p":
			w.convert(e, w.paragraph(e, to))
		case "r":
			if properties := e.SelectElement("rPr"); properties == nil || !isOn(properties.SelectElement("vanish")) {
				w.convert(e, to)
			}
		case "t":
			addText(to, e.Text())
		case "tab":
			addText(to, "\t")
		case "noBreakHyphen":
			addText(to, "-")
		case "br", "cr":
			add(to, atom.Br)
		case "hyperlink":
			w.convert(e, add(to, atom.A, html.Attribute{Key: "href", Val: attr(w.relations[attr(e, "id")], "Target")}))
		case "tbl":
			w.table(e, to)
		default:
			w.convert(e, to)
		}
	}
}

func isOn(property *etree.Element) bool {
	value := attr(property, "val")
	return property != nil && value != "0" && value != "false" && value != "off"
}

// property is a setting of a paragraph, from the paragraph itself or else from its styles.
func (w word) property(paragraph *etree.Element, path ...string) string {
	const longestChain = 10 // styles can be based on each other in a circle
	path = append([]string{"pPr"}, path...)
	value, style := attr(paragraph, "val", path...), w.styles[attr(paragraph, "val", "pPr", "pStyle")]
	for range longestChain {
		value, style = cmp.Or(value, attr(style, "val", path...)), w.styles[attr(style, "val", "basedOn")]
	}
	return value
}

func (w word) paragraph(e *etree.Element, to *html.Node) *html.Node {
	const bodyText = 9
	style := attr(w.styles[attr(e, "val", "pPr", "pStyle")], "val", "name")
	if level, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(style), "heading ")); err == nil {
		return add(to, heading(level))
	}
	if level, err := strconv.Atoi(w.property(e, "outlineLvl")); err == nil && level < bodyText {
		return add(to, heading(level+1))
	}
	depth, _ := strconv.Atoi(w.property(e, "numPr", "ilvl"))
	if marker := w.marker(w.property(e, "numPr", "numId"), depth); marker != "" && marker != "none" {
		return addItem(to, list(marker != "bullet"), depth)
	}
	return addParagraph(to, style)
}

// marker is how the items at one depth of a list are marked, such as "bullet" or "decimal".
func (w word) marker(listID string, depth int) string {
	pattern := w.patterns[attr(w.lists[listID], "val", "abstractNumId")]
	if pattern == nil {
		return ""
	}
	return attr(index(pattern, "lvl", "ilvl")[strconv.Itoa(depth)], "val", "numFmt")
}

// addItem goes on with the list that ends parent, since Word has items but no element for a list.
func addItem(parent *html.Node, kind atom.Atom, depth int) *html.Node {
	last := parent.LastChild
	if inList := last != nil && (last.DataAtom == atom.Ul || last.DataAtom == atom.Ol); inList && depth > 0 {
		return addItem(last.LastChild, kind, depth-1)
	}
	if last == nil || last.DataAtom != kind {
		last = add(parent, kind)
	}
	return add(last, atom.Li)
}

// table converts a table, in which a merged cell is written once for each of its rows.
func (w word) table(e *etree.Element, to *html.Node) {
	table := add(to, atom.Table)
	type merge struct {
		cell *html.Node
		rows int
	}
	above := map[int]merge{} // by column
	for _, tr := range parts(e, "tr") {
		row, column := add(table, atom.Tr), 0
		for _, tc := range parts(tr, "tc") {
			width, _ := strconv.Atoi(attr(tc, "val", "tcPr", "gridSpan"))
			if m, ok := above[column]; ok && continuesMerge(tc) {
				above[column] = merge{m.cell, m.rows + 1}
				m.cell.Attr[0].Val = strconv.Itoa(m.rows + 1)
			} else {
				cell := add(row, atom.Td, html.Attribute{Key: "rowspan"}, html.Attribute{Key: "colspan", Val: strconv.Itoa(width)})
				above[column] = merge{cell, 1}
				w.convert(tc, cell)
			}
			column += max(1, width)
		}
	}
}

func continuesMerge(cell *etree.Element) bool {
	properties := cell.SelectElement("tcPr")
	return properties != nil && properties.SelectElement("vMerge") != nil && attr(properties, "val", "vMerge") != "restart"
}

// parts lists the rows of a table or the cells of a row, which content controls may wrap.
func parts(e *etree.Element, tag string) []*etree.Element {
	var found []*etree.Element
	for _, child := range e.ChildElements() {
		if child.Tag == tag {
			found = append(found, child)
		} else {
			found = append(found, parts(child, tag)...)
		}
	}
	return found
}
