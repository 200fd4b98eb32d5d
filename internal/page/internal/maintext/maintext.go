// Package maintext finds the main text of a web page, in time linear in its size.
//
// Libraries made for news articles drop the tables, code and short lists that manuals and encyclopedias
// consist of. This package only takes away what is hidden or marked as clutter, and then narrows the page
// to the element that holds its prose.
package maintext

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
	"github.com/localbrowse/localbrowse/internal/page/internal/formula"
)

// Visible empties the elements that a reader cannot see, struck text and footnote marks, and puts each formula on one line.
func Visible(n *html.Node) {
	for child := range n.ChildNodes() {
		if child.Type != html.ElementNode {
			continue
		}
		text, isFormula := formula.In(child)
		switch {
		case isFormula && (child.DataAtom == atom.Script || !unseen(child)):
			standFor(child, text)
		case unseen(child) || isMark(child) || isStruck(child):
			dom.Empty(child)
		default:
			markScript(child)
			Visible(child)
		}
	}
}

// standFor gives an element text that the page does not hold as such. Empty elements around it say so.
func standFor(n *html.Node, text string) {
	dom.Empty(n)
	n.DataAtom, n.Data, n.Attr = atom.Span, "span", nil
	n.AppendChild(&html.Node{Type: html.ElementNode, DataAtom: atom.Span, Data: "span"})
	n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	n.AppendChild(&html.Node{Type: html.ElementNode, DataAtom: atom.Span, Data: "span"})
}

// Find empties what is not main text, and returns the element that holds the rest.
func Find(document *html.Node) *html.Node {
	Visible(document)
	dropQuestion(document)
	all := measure(document)
	// A page with little prose has less of it than its own footer, so its word on where the content is comes first.
	if declared := all.landmark(); declared != nil && (5*declared.prose > all.prose || 5*declared.text > all.text) {
		all = declared
	}
	all.dropClutter(certain, func(b *box) bool { return all.prose-b.prose < shortestProse && 2*b.text > all.text })
	prose, text := all.prose, all.text
	all.dropClutter(likely, func(b *box) bool { return 2*b.prose > prose || prose == 0 && 2*b.text > text })
	main := all.narrow()
	main.dropLinkBoxes()
	return main.node
}

// landmark is the first box that calls itself the main content, or nil.
func (b *box) landmark() *box {
	if b.node.DataAtom == atom.Main || dom.Attr(b.node, "role") == "main" {
		return b
	}
	for _, child := range b.children {
		if found := child.landmark(); found != nil {
			return found
		}
	}
	return nil
}

// dropClutter empties the boxes with the given doubt, but for those to keep.
func (b *box) dropClutter(level doubt, keep func(*box) bool) {
	var dropped amounts
	for _, child := range b.children {
		dropped.add(child.amounts)
		if child.doubt == level && !keep(child) {
			child.empty()
		} else {
			child.dropClutter(level, keep)
		}
		dropped.subtract(child.amounts)
	}
	b.subtract(dropped)
}

// narrow steps inwards for as long as one child holds most of the prose and no sibling continues it.
func (b *box) narrow() *box {
	var best *box
	for _, child := range b.children {
		if best == nil || child.prose > best.prose {
			best = child
		}
	}
	if best == nil || best.prose == 0 || 100*best.prose < 65*b.prose || !best.isContainer() {
		return b
	}
	if best.node.DataAtom != atom.Main && best.node.DataAtom != atom.Body && b.continues(best) {
		return b
	}
	return best.narrow()
}

// continues reports whether the text in one of b's children goes on outside that child.
func (b *box) continues(best *box) bool {
	if b.ownProse > 0 {
		return true
	}
	class := dom.Attr(best.node, "class")
	for _, sibling := range b.children {
		if sibling == best || sibling.text == 0 {
			continue
		}
		twin := sibling.node.DataAtom == best.node.DataAtom && dom.Attr(sibling.node, "class") == class
		switch tag := sibling.node.DataAtom; {
		case sibling.data > 0, twin && class == answerClass:
		case twin && tag != atom.Article && (sibling.prose > 0 || sibling.headings > 0):
		case tag == atom.P && sibling.prose > 0:
		case (tag == atom.Ul || tag == atom.Ol || tag == atom.Dl) && 2*sibling.links < sibling.text:
		case sibling.items >= 3 && sibling.headings > 0 && 5*sibling.links < sibling.text:
		default:
			continue
		}
		return true
	}
	return false
}

// dropLinkBoxes empties the page's own table of contents, and boxes of teasers and buttons. A page that is
// mostly links, such as an index, keeps them.
func (b *box) dropLinkBoxes() {
	if 2*b.links > b.text {
		return
	}
	for _, child := range b.children {
		switch {
		case child.items >= 3 && 10*child.jumps > 9*child.text:
			child.empty()
		case child.node.DataAtom == atom.Div && child.data == 0 && child.items == 0 && child.prose == 0 && 10*child.links > 7*child.text &&
			!strings.HasSuffix(dom.Text(child.node), ":"): // A label may link to its definition.
			child.empty()
		case child.isContainer():
			child.dropLinkBoxes()
		}
	}
}
