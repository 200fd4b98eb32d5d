package office

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Document is a word processor's document.
type Document struct {
	About
	Body *html.Node
}

// add appends an element to parent, which may be nil.
func add(parent *html.Node, tag atom.Atom, attributes ...html.Attribute) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String(), Attr: attributes}
	if parent != nil {
		parent.AppendChild(n)
	}
	return n
}

func addText(parent *html.Node, text string) {
	parent.AppendChild(&html.Node{Type: html.TextNode, Data: text})
}

func heading(level int) atom.Atom {
	return []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[min(max(level, 1), 6)-1]
}

func list(ordered bool) atom.Atom {
	if ordered {
		return atom.Ol
	}
	return atom.Ul
}

// addParagraph starts a paragraph in a style. Paragraphs of code that follow each other are one block.
func addParagraph(parent *html.Node, style string) *html.Node {
	switch strings.ToLower(style) {
	case "title":
		return add(parent, atom.H1)
	case "preformatted text", "html preformatted", "source code", "code":
		if last := parent.LastChild; last != nil && last.DataAtom == atom.Pre {
			addText(last, "\n")
			return last
		}
		return add(parent, atom.Pre)
	}
	return add(parent, atom.P)
}
