package maintext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// shortestProse is the number of bytes from which a paragraph is taken for prose, not for a label.
const shortestProse = 50

// amounts says what an element holds. Text is counted in bytes, without white space.
type amounts struct {
	text     int
	links    int // the text in links
	jumps    int // the text in links to places on the same page
	prose    int // the text outside links, in long paragraphs, table cells and code
	data     int // the text outside links, in table cells and code
	headings int
	items    int
}

func (a *amounts) add(b amounts)      { a.addTimes(1, b) }
func (a *amounts) subtract(b amounts) { a.addTimes(-1, b) }

func (a *amounts) addTimes(n int, b amounts) {
	a.text += n * b.text
	a.links += n * b.links
	a.jumps += n * b.jumps
	a.prose += n * b.prose
	a.data += n * b.data
	a.headings += n * b.headings
	a.items += n * b.items
}

// box is a block element, or an inline one that may be clutter, with what it holds.
type box struct {
	node     *html.Node
	doubt    doubt
	children []*box
	ownProse int // the prose that is in no child
	amounts
}

func measure(document *html.Node) *box {
	root := &box{node: document}
	root.fill(setting{})
	return root
}

// setting is what a node's ancestors make of its text.
type setting struct{ link, jump, code, cell bool }

func (b *box) fill(in setting) {
	b.gather(b.node, in)
	plain := b.text - b.links
	switch {
	case dom.HeadingLevel(b.node) > 0:
		b.headings = 1
	case in.code || in.cell:
		b.prose, b.data = plain, plain
	case plain >= shortestProse:
		b.prose = plain
	}
	if b.node.DataAtom == atom.Li {
		b.items = 1
	}
	b.ownProse = b.prose
	for _, child := range b.children {
		b.add(child.amounts)
	}
}

// gather counts the text under n that is b's own, and makes boxes of the rest.
func (b *box) gather(n *html.Node, outer setting) {
	for child := range n.ChildNodes() {
		if child.Type == html.TextNode {
			size := ink(child.Data)
			if b.text += size; outer.link {
				b.links += size
			}
			if outer.jump {
				b.jumps += size
			}
		}
		if child.FirstChild == nil {
			continue
		}
		in := outer
		switch child.DataAtom {
		case atom.A:
			href := dom.Attr(child, "href")
			in.link, in.jump = href != "", strings.HasPrefix(href, "#")
		case atom.Pre:
			in.code = true
		case atom.Table:
			in.cell = dom.IsDataTable(child)
		}
		level := none
		if !outer.code && !outer.cell && n.DataAtom != atom.Code {
			level = doubtOf(child)
		}
		if level == none && !dom.IsBlock(child) {
			b.gather(child, in)
			continue
		}
		inner := &box{node: child, doubt: level}
		inner.fill(in)
		b.children = append(b.children, inner)
	}
}

func ink(text string) int {
	size := 0
	for i := range len(text) {
		if text[i] > ' ' {
			size++
		}
	}
	return size
}

func (b *box) empty() {
	dom.Empty(b.node)
	b.children, b.amounts = nil, amounts{}
}

// isContainer reports whether the box groups pieces of text, and is not one itself.
func (b *box) isContainer() bool {
	switch b.node.DataAtom {
	case atom.P, atom.Pre, atom.Ul, atom.Ol, atom.Dl, atom.Blockquote, atom.Details:
		return false
	case atom.Table:
		return !dom.IsDataTable(b.node)
	}
	return true
}
