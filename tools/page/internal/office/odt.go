package office

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/tools/page/internal/refusal"
)

// ODT reads an OpenDocument text as it stands with its tracked changes accepted. Notes come at the end.
func ODT(data []byte) (Document, error) {
	archive, err := Open(data, "an OpenDocument text")
	if err != nil {
		return Document{}, err
	}
	if archive.optional("META-INF/manifest.xml").FindElement(".//encryption-data") != nil {
		return Document{}, refusal.ErrProtected
	}
	content, err := archive.xml("content.xml")
	if err != nil {
		return Document{}, err
	}
	o := openDocument{styles: map[string]*etree.Element{}, notes: add(nil, atom.Div)}
	for _, root := range []*etree.Element{archive.optional("styles.xml"), content} {
		for _, group := range append(root.SelectElements("styles"), root.SelectElements("automatic-styles")...) {
			for _, style := range group.ChildElements() {
				o.styles[attr(style, "name")] = style
			}
		}
	}
	body := add(nil, atom.Body)
	for _, e := range content.SelectElements("body") {
		o.convert(e, body, listing{})
	}
	body.AppendChild(o.notes)
	return Document{About: dublinCore(archive.optional("meta.xml")), Body: body}, nil
}

type openDocument struct {
	styles map[string]*etree.Element // by name
	notes  *html.Node
}

// listing is the list that an element is in. Inner lists take the style of the outermost.
type listing struct {
	style string
	depth int
}

func (o openDocument) convert(from *etree.Element, to *html.Node, in listing) {
	for _, token := range from.Child {
		switch token := token.(type) {
		case *etree.CharData:
			addText(to, token.Data)
		case *etree.Element:
			o.element(token, to, in)
		}
	}
}

func (o openDocument) element(e *etree.Element, to *html.Node, in listing) {
	style := o.styles[attr(e, "style-name")]
	if attr(style, "display", "text-properties") == "none" {
		return
	}
	switch e.Tag {
	case "tracked-changes", "annotation", "note-citation", "covered-table-cell", "table-of-content", "binary-data", "title", "desc":
		return
	case "s":
		count, _ := strconv.Atoi(attr(e, "c"))
		addText(to, strings.Repeat(" ", min(max(count, 1), 80)))
	case "tab":
		addText(to, "\t")
	case "line-break":
		add(to, atom.Br)
	case "note-body":
		to = o.notes
	case "h":
		level, _ := strconv.Atoi(attr(e, "outline-level"))
		to = add(to, heading(level))
	case "p":
		name := attr(e, "style-name")
		if style != nil && style.Parent().Tag == "automatic-styles" {
			name = attr(style, "parent-style-name")
		}
		to = addParagraph(to, strings.ReplaceAll(name, "_20_", " "))
	case "a":
		to = add(to, atom.A, html.Attribute{Key: "href", Val: attr(e, "href")})
	case "list":
		in = listing{style: cmp.Or(attr(e, "style-name"), in.style), depth: in.depth + 1}
		to = add(to, list(o.isNumbered(in)))
	case "list-item":
		to = add(to, atom.Li)
	case "table":
		to = add(to, atom.Table)
	case "table-row":
		to = add(to, atom.Tr)
	case "table-cell":
		to = add(to, atom.Td, html.Attribute{Key: "rowspan", Val: attr(e, "number-rows-spanned")},
			html.Attribute{Key: "colspan", Val: cmp.Or(attr(e, "number-columns-spanned"), attr(e, "number-columns-repeated"))})
	}
	o.convert(e, to, in)
}

func (o openDocument) isNumbered(in listing) bool {
	style := o.styles[in.style]
	return style != nil && index(style, "list-level-style-number", "level")[strconv.Itoa(in.depth)] != nil
}
