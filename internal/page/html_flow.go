package page

import (
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
	"github.com/localbrowse/localbrowse/internal/page/internal/formula"
)

// flow turns HTML elements into blocks.
type flow struct {
	base   *url.URL // nil leaves links out
	blocks []Block
	line   line
	groups int   // how many lists and tables there have been
	list   Block // the list being read, as a pattern for its items; Level is 0 outside lists
	inItem bool  // the line is the text of a list item
	flat   bool  // inside a heading or a cell, where nothing starts a new block
}

func (w *flow) read(n *html.Node) {
	w.children(n)
	w.flush()
}

func (w *flow) children(n *html.Node) {
	for child := range n.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			w.line.write(child.Data)
		case html.ElementNode:
			w.element(child)
		}
	}
}

func (w *flow) element(n *html.Node) {
	switch tag := n.DataAtom; {
	case tag == atom.Br:
		w.lineBreak(n)
	case tag == atom.Sup && n.FirstChild != nil:
		w.script(n, formula.Raised)
	case tag == atom.Sub && n.FirstChild != nil:
		w.script(n, formula.Lowered)
	case !dom.IsBlock(n):
		w.inline(n)
	case w.flat:
		w.joined(n)
	case dom.HeadingLevel(n) > 0:
		w.heading(n, dom.HeadingLevel(n))
	case tag == atom.Pre:
		w.code(n)
	case tag == atom.Ul, tag == atom.Ol:
		w.items(n)
	case tag == atom.Li:
		w.item(n)
	case tag == atom.Dl:
		w.definitions(n)
	case tag == atom.Table && dom.IsDataTable(n):
		w.table(n)
	case w.inItem && (tag != atom.P || !w.line.isTitle()):
		w.joined(n)
	default:
		w.flush()
		w.read(n)
	}
}

// flush ends the paragraph or list item being read.
func (w *flow) flush() {
	block := w.line.take(Paragraph)
	if block.Text == "" {
		return
	}
	if w.inItem {
		block.Kind, block.Level, block.Group, block.Ordered = ListItem, w.list.Level, w.list.Group, w.list.Ordered
		block.Number = w.list.Number
	}
	w.blocks, w.inItem = append(w.blocks, block), false
}

func (w *flow) newGroup() int {
	w.groups++
	return w.groups
}

func (w *flow) gap() {
	w.line.interrupt()
	w.line.write(" ")
}

// joined adds a block element's text to the line.
func (w *flow) joined(n *html.Node) {
	w.gap()
	w.children(n)
	w.gap()
}

// lineBreak takes two breaks in a row for the end of a paragraph.
func (w *flow) lineBreak(n *html.Node) {
	before := n.PrevSibling
	if before != nil && before.Type == html.TextNode && strings.TrimSpace(before.Data) == "" {
		before = before.PrevSibling
	}
	if !w.flat && !w.inItem && before != nil && before.DataAtom == atom.Br {
		w.flush()
	}
	w.gap()
}

func (w *flow) inline(n *html.Node) {
	if n.FirstChild == nil { // an image, or something left out
		w.line.interrupt()
		return
	}
	start, blocks := len(w.line.text), len(w.blocks)
	w.children(n)
	if n.DataAtom != atom.A || w.base == nil || len(w.blocks) != blocks || len(w.line.text) <= start {
		return
	}
	if target := w.target(dom.Attr(n, "href")); target != "" {
		w.line.links = append(w.line.links, Link{Text: strings.TrimSpace(string(w.line.text[start:])), URL: target})
	}
}

// script adds raised or lowered text.
func (w *flow) script(n *html.Node, write func(string) string) {
	inner := flow{flat: true}
	inner.line.write("^") // so that a space at the start is kept
	inner.children(n)
	text, isSpaced := strings.CutPrefix(string(inner.line.text[1:]), " ")
	written := write(text)
	if w.line.spaced = w.line.spaced || isSpaced; strings.IndexAny(written, "^_") == 0 { // a browser takes ⁵ for 5, but finds no ^
		w.line.interrupt()
		defer w.line.interrupt()
	}
	w.line.write(written)
	w.line.spaced = w.line.spaced || inner.line.spaced
}

// target is the absolute address of a link to another page. Only a file may link to a file.
func (w *flow) target(href string) string {
	if href = strings.TrimSpace(href); href == "" || href[0] == '#' {
		return ""
	}
	to, err := w.base.Parse(href)
	if err != nil || to.Scheme != "http" && to.Scheme != "https" && (to.Scheme != "file" || w.base.Scheme != "file") {
		return ""
	}
	return to.String()
}

// flatten reads all of an element as one block, which it does not add to the page.
func (w *flow) flatten(n *html.Node, kind Kind) Block {
	w.flush()
	w.flat = true
	w.children(n)
	w.flat = false
	return w.line.take(kind)
}

func (w *flow) add(block Block) {
	if block.Text != "" {
		w.blocks = append(w.blocks, block)
	}
}

func (w *flow) heading(n *html.Node, level int) {
	block := w.flatten(n, Heading)
	block.Level = level
	w.add(block)
}

func (w *flow) code(n *html.Node) {
	w.flush()
	var text strings.Builder
	writeCode(&text, n)
	w.add(codeBlock(text.String()))
}

func writeCode(text *strings.Builder, n *html.Node) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
		writeCode(text, child)
		if child.DataAtom == atom.Br || dom.IsBlock(child) && !strings.HasSuffix(text.String(), "\n") {
			text.WriteByte('\n')
		}
	}
}

// codeBlock keeps every character of code, but for control codes and the blank lines around it.
func codeBlock(text string) Block {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	indent := len(text) - len(strings.TrimLeftFunc(text, unicode.IsSpace))
	return Block{Kind: Code, Text: text[strings.LastIndexByte(text[:indent], '\n')+1:]}
}

func (w *flow) items(n *html.Node) {
	w.flush()
	outer := w.list
	if outer.Level == 0 {
		w.list.Group = w.newGroup()
	}
	w.list.Level++
	w.list.Ordered = n.DataAtom == atom.Ol
	w.read(n)
	w.list = outer
}

func (w *flow) item(n *html.Node) {
	w.flush()
	isItem, start := w.list.Level > 0 && !isPanel(n), len(w.blocks)
	w.inItem = isItem
	w.list.Number, _ = strconv.Atoi(dom.Attr(n, "value")) // most items have none
	w.read(n)
	w.inItem = false
	for i := start; isItem && i < len(w.blocks); i++ {
		w.blocks[i].InItem = w.blocks[i].Kind != ListItem
	}
}

// isPanel reports whether a list item is there to lay out a part of the page, as in an accordion.
func isPanel(item *html.Node) bool {
	boxes := 0
	for child := range item.ChildNodes() {
		if child.DataAtom == atom.Div && child.FirstChild != nil {
			boxes++
		}
	}
	return boxes > 4
}

// definitions reads a term with a short value as a row, and any other term as the heading of what follows.
func (w *flow) definitions(list *html.Node) {
	w.flush()
	group := w.newGroup()
	for n := nextElement(list.FirstChild); n != nil; n = nextElement(n.NextSibling) {
		switch value := nextElement(n.NextSibling); {
		case n.DataAtom != atom.Dt:
			w.element(n)
		case value != nil && value.DataAtom == atom.Dd && isShortValue(value):
			row := joinCells([]Block{w.flatten(n, Row), w.flatten(value, Row)})
			row.Group = group
			w.add(row)
			n = value
		case value != nil && value.DataAtom == atom.Dt:
			w.add(w.flatten(n, Paragraph)) // as a heading it would be replaced at once, and lost
		default:
			w.heading(n, 6)
		}
	}
}

func nextElement(n *html.Node) *html.Node {
	for n != nil && n.Type != html.ElementNode {
		n = n.NextSibling
	}
	return n
}

func isShortValue(n *html.Node) bool {
	size := 0
	for d := range n.Descendants() {
		if d.Type == html.TextNode {
			size += len(strings.TrimSpace(d.Data))
		}
		if size > 160 || dom.IsBlock(d) && d.DataAtom != atom.P {
			return false
		}
	}
	return true
}

// placeFrom says where in a document the blocks from start on are.
func (w *flow) placeFrom(start int, place, name string) {
	for i := start; i < len(w.blocks); i++ {
		w.blocks[i].Place, w.blocks[i].PlaceName = place, name
	}
}
