package office

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// Document is a word processor's document, or a presentation, which has Slides in place of a Body.
type Document struct {
	About
	// Header is what stands at the top of the pages. It may be nil.
	Header, Body *html.Node
	Slides       []*html.Node
	// Unread names the parts that were left out.
	Unread []string
}

// shifted is where text goes that is raised (above 0) or lowered. Runs of it that follow each other are one.
func shifted(parent *html.Node, shift int) *html.Node {
	tag := atom.Sup
	if shift < 0 {
		tag = atom.Sub
	}
	switch last := parent.LastChild; {
	case shift == 0:
		return parent
	case last != nil && last.DataAtom == tag:
		return last
	}
	return add(parent, tag)
}

// addComment starts a remark in the margin, under a heading that tells it from the document's own text.
func addComment(parent *html.Node, author, subject string) *html.Node {
	const longestSubject = 80
	title := "Comment"
	if author != "" {
		title += " by " + author
	}
	if subject = strings.TrimSpace(subject); subject != "" {
		title += " on “" + strings.ToValidUTF8(subject[:min(len(subject), longestSubject)], "") + "”"
	}
	addText(add(parent, atom.H1), title)
	return add(parent, atom.Div)
}

// addOnce adds a header or a footer, unless it is a page number or parent has the same already.
func addOnce(parent, margin *html.Node) {
	text := dom.Text(margin)
	if strings.Trim(text, "0123456789-–/ ") != "" && !strings.Contains(dom.Text(parent), text) {
		parent.AppendChild(margin)
	}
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
