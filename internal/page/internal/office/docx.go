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

// DOCX reads a Word document as it stands with its tracked changes accepted. Notes, footers and comments come at the end.
func DOCX(data []byte) (Document, error) {
	archive, err := Open(data, "a Word document")
	if err != nil {
		return Document{}, err
	}
	main := archive.mainPart("word/document.xml")
	content, err := archive.xml(main)
	if err != nil {
		return Document{}, err
	}
	part := func(name string) *etree.Element { return archive.optional(path.Join(path.Dir(main), name)) }
	styles := index(part("styles.xml"), "style", "styleId")
	w := &word{styles: styles, lists: newWordLists(part("numbering.xml"), styles), files: archive.relations(main), commented: map[string]string{}}
	document := Document{About: dublinCore(archive.optional("docProps/core.xml")), Header: add(nil, atom.Body), Body: add(nil, atom.Body)}
	for _, root := range []*etree.Element{content, part("footnotes.xml"), part("endnotes.xml")} {
		w.convert(root, document.Body)
	}
	for _, diagram := range w.files.byType["diagramData"] {
		slideText(archive.optional(diagram), document.Body)
	}
	for kind, to := range map[string]*html.Node{"header": document.Header, "footer": add(document.Body, atom.Div)} {
		for _, name := range w.files.byType[kind] {
			margin := add(nil, atom.Div)
			w.convert(archive.optional(name), margin)
			addOnce(to, margin)
		}
	}
	for _, comment := range part("comments.xml").SelectElements("comment") {
		w.convert(comment, addComment(document.Body, attr(comment, "author"), w.commented[attr(comment, "id")]))
	}
	if len(w.files.byType["aFChunk"]) > 0 {
		document.Unread = append(document.Unread, "text that was inserted in another format (open it in Word and save it again)")
	}
	if len(w.files.byType["chart"]) > 0 {
		document.Unread = append(document.Unread, "its charts")
	}
	return document, nil
}

func index(root *etree.Element, tag, key string) map[string]*etree.Element {
	found := map[string]*etree.Element{}
	for _, e := range root.SelectElements(tag) {
		found[attr(e, key)] = e
	}
	return found
}

// word holds the definitions that a document's text refers to, and how far the reading has come.
type word struct {
	styles map[string]*etree.Element // by id
	lists  wordLists
	files  relations
	// commented is the start of the text that each comment is on, by id. Comment is the one that has just begun.
	commented map[string]string
	comment   string
	style     string // of the paragraph being read
}

func (w *word) convert(from *etree.Element, to *html.Node) {
	for _, e := range from.ChildElements() {
		switch e.Tag {
		case "pPr", "rPr", "del", "moveFrom", "Fallback": // formatting, deleted text, and a second copy of a drawing
		case "p":
			outer := w.style
			w.style = attr(e, "val", "pPr", "pStyle")
			w.convert(e, w.paragraph(e, to))
			w.style = outer
		case "r":
			w.run(e, to)
		case "t":
			if addText(to, e.Text()); w.comment != "" && len(w.commented[w.comment]) < 200 {
				w.commented[w.comment] += e.Text()
			}
		case "commentRangeStart":
			w.comment = attr(e, "id")
		case "commentRangeEnd":
			w.comment = ""
		case "oMath":
			addText(to, equation(e))
		case "sym":
			addText(to, symbol(e))
		case "checkBox":
			addText(to, map[bool]string{true: "☒ ", false: "☐ "}[isOn(cmp.Or(child(e, "checked"), child(e, "default")))])
		case "tab", "ptab":
			addText(to, "\t")
		case "noBreakHyphen":
			addText(to, "-")
		case "br", "cr":
			add(to, atom.Br)
		case "hyperlink":
			w.convert(e, add(to, atom.A, html.Attribute{Key: "href", Val: w.files.byID[attr(e, "id")]}))
		case "tbl":
			w.table(e, to)
		default:
			w.convert(e, to)
		}
	}
}

// run leaves out hidden and struck text.
func (w *word) run(e *etree.Element, to *html.Node) {
	setting := func(tag string) *etree.Element {
		return cmp.Or(child(e, "rPr", tag), w.inStyle(attr(e, "val", "rPr", "rStyle"), "rPr", tag), w.inStyle(w.style, "rPr", tag))
	}
	if !isOn(setting("vanish")) && !isOn(setting("strike")) && !isOn(setting("dstrike")) {
		w.convert(e, shifted(to, shifts[attr(setting("vertAlign"), "val")]))
	}
}

var (
	shifts = map[string]int{"superscript": 1, "subscript": -1}
	// symbols has the characters of the symbol fonts that carry meaning, by font and code.
	symbols = map[string]string{
		"Symbol A3": "≤", "Symbol B3": "≥", "Symbol B1": "±", "Symbol B4": "×", "Symbol B8": "÷", "Symbol B9": "≠", "Symbol BB": "≈",
		"Symbol B0": "°", "Symbol 2D": "−", "Symbol 3C": "<", "Symbol 3E": ">", "Symbol AE": "→", "Symbol A5": "∞", "Symbol 6D": "μ",
		"Symbol 57": "Ω", "Symbol 44": "Δ", "Symbol 61": "α", "Symbol 62": "β", "Symbol 67": "γ", "Symbol 70": "π",
		"Wingdings FC": "✓", "Wingdings FB": "✗", "Wingdings FE": "☒", "Wingdings FD": "☒", "Wingdings 78": "☒", "Wingdings A8": "☐",
		"Wingdings 6F": "☐", "Wingdings E0": "→",
	}
)

// symbol shows that an unknown character stood there, so that its neighbours do not run together.
func symbol(e *etree.Element) string {
	code := strings.ToUpper(attr(e, "char"))
	return cmp.Or(symbols[attr(e, "font")+" "+code[max(0, len(code)-2):]], "\ufffd")
}

func isOn(property *etree.Element) bool {
	value := attr(property, "val")
	return property != nil && value != "0" && value != "false" && value != "off"
}

// inStyle is a setting of a style, or of those that it is based on.
func (w *word) inStyle(id string, path ...string) *etree.Element {
	const longestChain = 10 // styles can be based on each other in a circle
	style := w.styles[id]
	for i := 0; i < longestChain && id != "" && style != nil; i++ {
		if found := child(style, path...); found != nil {
			return found
		}
		style = w.styles[attr(style, "val", "basedOn")]
	}
	return nil
}

// property is a setting of the paragraph being read, from the paragraph itself or else from its styles.
func (w *word) property(paragraph *etree.Element, path ...string) string {
	path = append([]string{"pPr"}, path...)
	return attr(cmp.Or(child(paragraph, path...), w.inStyle(w.style, path...)), "val")
}

func (w *word) paragraph(e *etree.Element, to *html.Node) *html.Node {
	const bodyText = 9
	style := attr(w.styles[w.style], "val", "name")
	if child(e, "pPr", "rPr", "del") != nil || child(e, "pPr", "rPr", "moveFrom") != nil { // a deleted paragraph takes no number
		return add(to, atom.Span)
	}
	depth := number(w.property(e, "numPr", "ilvl"), 0)
	label, isItem := w.lists.next(w.property(e, "numPr", "numId"), depth)
	level := number(strings.TrimPrefix(strings.ToLower(style), "heading "), number(w.property(e, "outlineLvl"), bodyText)+1)
	var block *html.Node
	switch {
	case level <= bodyText && !isSentence(e):
		block = add(to, heading(level))
	case isItem:
		block = addItem(to, listFor(label), depth)
	default:
		return addParagraph(to, style)
	}
	setLabel(block, label)
	return block
}

// isSentence tells a clause from a heading. Contracts set both in the styles of headings, for their numbers.
func isSentence(paragraph *etree.Element) bool {
	const fewestWords = 6
	var text strings.Builder
	for _, t := range paragraph.FindElements(".//t") {
		text.WriteString(t.Text())
	}
	words := strings.Fields(text.String())
	return len(words) >= fewestWords && strings.ContainsAny(words[len(words)-1], ".;:") || len(words) > 4*fewestWords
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
func (w *word) table(e *etree.Element, to *html.Node) {
	table := add(to, atom.Table)
	type merge struct {
		cell *html.Node
		rows int
	}
	above := map[int]merge{} // by column
	for _, tr := range parts(e, "tr") {
		row, column := add(table, atom.Tr), number(attr(tr, "val", "trPr", "gridBefore"), 0)
		if column > 0 {
			add(row, atom.Td, html.Attribute{Key: "colspan", Val: strconv.Itoa(column)})
		}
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
