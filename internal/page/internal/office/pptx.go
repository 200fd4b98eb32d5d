package office

import (
	"fmt"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// PPTX reads a presentation, each slide with its notes.
func PPTX(data []byte) (Document, error) {
	archive, err := Open(data, "a PowerPoint presentation")
	if err != nil {
		return Document{}, err
	}
	main := archive.mainPart("ppt/presentation.xml")
	content, err := archive.xml(main)
	if err != nil {
		return Document{}, err
	}
	document, files := Document{About: dublinCore(archive.optional("docProps/core.xml"))}, archive.relations(main)
	document.Title = "" // which is mostly that of the template
	for i, id := range content.FindElements("sldIdLst/sldId") {
		name := files.byID[relationID(id)]
		root, err := archive.xml(name)
		body := add(nil, atom.Body)
		if document.Slides = append(document.Slides, body); err != nil {
			document.Unread = append(document.Unread, fmt.Sprintf("slide %d (%v)", i+1, err))
			continue
		}
		related := archive.relations(name)
		slideText(root, body)
		for _, diagram := range related.byType["diagramData"] {
			slideText(archive.optional(diagram), body)
		}
		for _, notes := range related.byType["notesSlide"] {
			slideText(archive.optional(notes), body)
		}
		if len(related.byType["chart"]) > 0 {
			document.Unread = append(document.Unread, fmt.Sprintf("slide %d (a chart)", i+1))
		}
	}
	return document, nil
}

// relationID is the id that names a file, where an element has another id of its own.
func relationID(e *etree.Element) string {
	for _, a := range e.Attr {
		if a.Key == "id" && a.Space != "" {
			return a.Value
		}
	}
	return ""
}

func slideText(from *etree.Element, to *html.Node) {
	for _, e := range from.ChildElements() {
		switch role := attr(e, "type", "nvSpPr", "nvPr", "ph"); {
		case e.Tag == "Fallback", role == "sldNum", attr(e, "hidden", "nvSpPr", "cNvPr") == "1":
		case role == "title", role == "ctrTitle":
			title := add(nil, atom.H1)
			to.InsertBefore(title, to.FirstChild)
			slideText(e, title)
		case e.Tag == "p":
			slideText(e, slideParagraph(e, to))
		case e.Tag == "r", e.Tag == "fld":
			strike, shift := attr(e, "strike", "rPr"), attr(e, "baseline", "rPr")
			if text := child(e, "t"); text != nil && (strike == "" || strike == "noStrike") {
				addText(shifted(to, number(strings.TrimSuffix(shift, "%"), 0)), text.Text())
			}
		case e.Tag == "oMath":
			addText(to, equation(e))
		case e.Tag == "br":
			add(to, atom.Br)
		case e.Tag == "tbl":
			slideText(e, add(to, atom.Table))
		case e.Tag == "tr":
			slideText(e, add(to, atom.Tr))
		case e.Tag == "tc":
			if attr(e, "hMerge")+attr(e, "vMerge") == "" {
				slideText(e, add(to, atom.Td, html.Attribute{Key: "rowspan", Val: attr(e, "rowSpan")}, html.Attribute{Key: "colspan", Val: attr(e, "gridSpan")}))
			}
		default:
			slideText(e, to)
		}
	}
}

func slideParagraph(e *etree.Element, to *html.Node) *html.Node {
	depth, isNumbered := number(attr(e, "lvl", "pPr"), 0), child(e, "pPr", "buAutoNum") != nil
	if isNumbered || depth > 0 || child(e, "pPr", "buChar") != nil {
		return addItem(to, list(isNumbered), depth)
	}
	return add(to, atom.P)
}
