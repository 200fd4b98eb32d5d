package office

import (
	"cmp"
	"maps"
	"path"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/formula"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// ODT reads an OpenDocument text or presentation as it stands with its tracked changes accepted. Notes, footers and comments come at the end.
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
	o := openDocument{
		archive: archive, styles: map[string]*etree.Element{}, counters: map[string]*counter{}, notes: add(nil, atom.Div), comments: add(nil, atom.Div),
	}
	document := Document{About: dublinCore(archive.optional("meta.xml")), Header: add(nil, atom.Body), Body: add(nil, atom.Body)}
	shared, footers := archive.optional("styles.xml"), add(nil, atom.Div)
	o.learnStyles(shared)
	for _, e := range shared.FindElements("master-styles/master-page/*") {
		kind, _, _ := strings.Cut(e.Tag, "-")
		if to := map[string]*html.Node{"header": document.Header, "footer": footers}[kind]; to != nil && attr(e, "display") != "false" {
			margin := add(nil, atom.Div)
			o.convert(e, margin, listing{})
			addOnce(to, margin)
		}
	}
	o.learnStyles(content)
	for _, e := range content.SelectElements("body") {
		o.convert(e, document.Body, listing{})
	}
	for _, end := range []*html.Node{o.notes, footers, o.comments} {
		document.Body.AppendChild(end)
	}
	return document, nil
}

type openDocument struct {
	archive         *Archive
	styles          map[string]*etree.Element // by name
	counters        map[string]*counter       // by the name of a list's style
	notes, comments *html.Node
}

// outline is the name under which the style and the count of headings are kept.
const outline = " outline"

func (o openDocument) learnStyles(root *etree.Element) {
	for _, group := range append(root.SelectElements("styles"), root.SelectElements("automatic-styles")...) {
		for _, style := range group.ChildElements() {
			if o.styles[attr(style, "name")] = style; style.Tag == "outline-style" {
				o.styles[outline] = style
			}
		}
	}
}

// textSetting is a setting of an element's text, from the nearest style that has it.
func (o openDocument) textSetting(e *etree.Element, name string) string {
	const longestChain = 10
	for ; e != nil && (e.Tag == "span" || e.Tag == "a" || e.Tag == "p" || e.Tag == "h"); e = e.Parent() {
		style := attr(e, "style-name")
		for i := 0; i < longestChain && style != ""; i++ {
			if value := attr(o.styles[style], name, "text-properties"); value != "" {
				return value
			}
			style = attr(o.styles[style], "parent-style-name")
		}
	}
	return ""
}

// text leaves out what is struck.
func (o openDocument) text(text string, from *etree.Element, to *html.Node) {
	if line := o.textSetting(from, "text-line-through-style"); line != "" && line != "none" {
		return
	}
	position, _, _ := strings.Cut(o.textSetting(from, "text-position"), " ")
	percent, _ := strconv.ParseFloat(strings.TrimSuffix(position, "%"), 64)
	addText(shifted(to, int(percent)+map[string]int{"super": 1, "sub": -1}[position]), text)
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
			o.text(token.Data, from, to)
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
	case "tracked-changes", "creator", "creator-initials", "date-string", "number", "page-number", "note-citation", "covered-table-cell", "table-of-content", "binary-data", "title", "desc":
		return
	case "date":
		if e.Space == "dc" { // when a comment was made
			return
		}
	case "annotation":
		author := ""
		if creator := child(e, "creator"); creator != nil {
			author = creator.Text()
		}
		to = addComment(o.comments, author, "")
	case "object":
		root := child(e, "math")
		if folder := attr(e, "href"); folder != "" {
			root = o.archive.optional(path.Join(folder, "content.xml"))
		}
		if root != nil && root.Tag == "math" {
			addText(to, formula.MathML(mathML(root)))
			return
		}
	case "frame":
		if attr(e, "class") == "title" { // of a slide
			to = add(to, atom.H1)
		}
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
		if to = add(to, heading(level)); in.depth == 0 && attr(e, "is-list-header") != "true" {
			setLabel(to, o.label(listing{outline, max(level, 1)}, e))
		}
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
		if in.depth == 1 && attr(e, "continue-numbering") != "true" && attr(e, "continue-list") == "" {
			delete(o.counters, in.style)
		}
		to = add(to, atom.Ul)
	case "list-item":
		if to = add(to, atom.Li); child(e, "p") != nil || child(e, "h") != nil { // else it only holds a deeper list
			label := o.label(in, e)
			to.Parent.DataAtom = listFor(label)
			setLabel(to, label)
		}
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

// label counts an item or a heading, and gives its number as it is shown, or "".
func (o openDocument) label(in listing, item *etree.Element) string {
	style := o.styles[in.style]
	if style == nil || in.depth < 1 || in.depth > deepestList {
		return ""
	}
	levels := index(style, "list-level-style-number", "level")
	maps.Copy(levels, index(style, "outline-level-style", "level"))
	level, count := levels[strconv.Itoa(in.depth)], cmp.Or(o.counters[in.style], &counter{})
	if o.counters[in.style] = count; attr(item, "start-value") != "" {
		count.begun[in.depth-1] = false
	}
	count.next(in.depth-1, number(cmp.Or(attr(item, "start-value"), attr(level, "start-value")), 1))
	if attr(level, "num-format") == "" {
		return ""
	}
	var numbers []string
	for depth := max(1, in.depth+1-number(attr(level, "display-levels"), 1)); depth <= in.depth; depth++ {
		numbers = append(numbers, numeral(max(count.values[depth-1], 1), attr(levels[strconv.Itoa(depth)], "num-format")))
	}
	return strings.TrimSpace(attr(level, "num-prefix") + strings.Join(numbers, ".") + attr(level, "num-suffix"))
}
