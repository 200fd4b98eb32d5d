package maintext

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// doubt is how strongly an element's markup says that it is not main text.
type doubt int

const (
	none doubt = iota
	// likely clutter is kept when most of the page's prose is in it: wrappers have classes like "with-sidebar".
	likely
	// certain clutter is kept only when the page has nothing else.
	certain
)

// clutterWords are the words by which classes and ids name what surrounds an article.
var clutterWords = func() map[string]doubt {
	words := map[string]doubt{}
	for word := range strings.FieldsSeq(`
		nav navbar navigation navheader navfooter menu submenu mainmenu breadcrumb breadcrumbs pagination pager toc
		sidebar footer masthead toolbar skip tagline
		share sharing sharedaddy social newsletter subscribe subscription signup login
		ad ads advert advertisement advertising sponsor sponsored promo banner popup modal overlay
		related recommended recommendations trending popular teaser
		byline author bio timestamp dateline tags meta caption credit credits copyright disclaimer gallery slideshow
		noprint nocontent hidden`) {
		words[word] = likely
	}
	for word := range strings.FieldsSeq(`
		comment comments commentlist disqus cookie cookies consent gdpr
		navbox reflist references catlinks printfooter editsection hatnote ambox sistersitebox refbegin`) {
		words[word] = certain
	}
	return words
}()

func doubtOf(n *html.Node) doubt {
	switch n.DataAtom {
	case atom.Html, atom.Body, atom.Main, atom.Pre, atom.Code, atom.Tr, atom.Td, atom.Th, atom.Dt, atom.Caption:
		return none
	case atom.Nav:
		return certain
	case atom.Footer, atom.Button, atom.Form, atom.Figcaption, atom.Label:
		return likely
	}
	isNote := n.DataAtom == atom.Aside && n.Parent.DataAtom == atom.Section && dom.Attr(n.Parent, "class") == ""
	if isNote || dom.HasClass(n, "admonition", "topic", "note", "footnote", "footnote-list", "infobox") {
		return none
	}
	if isTooltipText(n) {
		return certain
	}
	if opensTooltip(n) {
		return none
	}
	switch dom.Attr(n, "role") {
	case "tooltip", "navigation", "search", "menu", "menubar", "dialog", "alertdialog", "doc-bibliography", "doc-toc":
		return certain
	case "banner", "contentinfo", "complementary", "toolbar":
		return likely
	case "main":
		return none
	}
	found := doubtOfNames(dom.Attr(n, "class"))
	if !namedAfterHeading(n) {
		found = max(found, doubtOfNames(dom.Attr(n, "id")))
	}
	if n.DataAtom == atom.Aside {
		found = max(found, likely)
	}
	return found
}

func isTooltipText(n *html.Node) bool {
	return dom.HasClass(n, "tooltip-content", "tooltip-text", "tooltiptext")
}

// opensTooltip reports whether the element is the visible term that a tooltip explains. Pages give it the tooltip's role.
func opensTooltip(n *html.Node) bool {
	for child := range n.ChildNodes() {
		if isTooltipText(child) {
			return true
		}
	}
	return false
}

// namedAfterHeading reports whether the element's id is likely to be made of its subject, as in
// <section id="cookie-objects">, and so says nothing about its part in the layout.
func namedAfterHeading(n *html.Node) bool {
	if !dom.IsBlock(n) || dom.HeadingLevel(n) > 0 || n.DataAtom == atom.P || n.DataAtom == atom.Li {
		return true
	}
	if n.DataAtom == atom.Section {
		return dom.Attr(n, "class") == "" || dom.Attr(n, "id") != "comments"
	}
	class := dom.Attr(n, "class")
	return strings.HasPrefix(class, "sect") || strings.HasPrefix(class, "refsect") ||
		dom.HasClass(n, "chapter", "refentry", "table", "example", "appendix")
}

func doubtOfNames(names string) doubt {
	found := none
	for name := range strings.FieldsSeq(names) {
		if prefix, _, ok := strings.Cut(name, "-"); ok && describesContent(prefix) {
			continue
		}
		start := 0
		for i := 0; i <= len(name); i++ {
			isLetter := i < len(name) && unicode.IsLetter(rune(name[i]))
			if isLetter && (i == 0 || !unicode.IsUpper(rune(name[i])) || !unicode.IsLower(rune(name[i-1]))) {
				continue
			}
			found = max(found, clutterWords[strings.ToLower(name[start:i])])
			if start = i; !isLetter {
				start++
			}
		}
	}
	return found
}

// describesContent knows the classes that tell what an element holds, such as "tag-cookies" or "has-comments".
func describesContent(prefix string) bool {
	switch prefix {
	case "tag", "category", "has", "with", "no", "infobox", "language", "hljs", "overflow":
		return true
	}
	return false
}

// isMark reports whether an inline element is a footnote mark or a heading's link to itself.
func isMark(n *html.Node) bool {
	if n.DataAtom != atom.Sup && n.DataAtom != atom.A {
		return false
	}
	if dom.HasClass(n, "headerlink", "footnote-reference", "footnote-ref") || dom.Attr(n, "role") == "doc-noteref" {
		return true
	}
	if n.DataAtom == atom.Sup {
		inner := n.FirstChild
		return dom.HasClass(n, "reference", "noprint", "footnote") ||
			inner != nil && (inner.DataAtom == atom.A && strings.HasPrefix(dom.Attr(inner, "href"), "#") ||
				inner.Type == html.TextNode && strings.HasPrefix(inner.Data, "["))
	}
	inner := n.FirstChild
	if inner == nil || inner != n.LastChild || !strings.HasPrefix(dom.Attr(n, "href"), "#") {
		return false
	}
	return inner.DataAtom == atom.Sup || inner.Data == "¶" || inner.Data == "#" || inner.Data == "§"
}
