package page

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/itlightning/dateparse"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
)

// about is what a web page declares about itself.
type about struct {
	title, language, base string
	modified, published   string
	previous, next        string
}

func (a about) date() string { return cmp.Or(a.modified, a.published) }

var linkedDataDate = regexp.MustCompile(`"(dateModified|datePublished)"\s*:\s*"([^"]+)"`)

func describe(document *html.Node) about {
	var a about
	for n := range document.Descendants() {
		if n.Namespace != "" {
			continue
		}
		switch n.DataAtom {
		case atom.Html:
			a.language = strings.TrimSpace(cmp.Or(dom.Attr(n, "lang"), dom.Attr(n, "xml:lang")))
		case atom.Title:
			a.title = cmp.Or(a.title, collapse(dom.Text(n)))
		case atom.Base:
			a.base = cmp.Or(a.base, dom.Attr(n, "href"))
		case atom.A, atom.Link:
			a.notePager(n)
		case atom.Meta:
			name := cmp.Or(dom.Attr(n, "property"), dom.Attr(n, "name"), dom.Attr(n, "itemprop"), dom.Attr(n, "http-equiv"))
			a.declare(name, dom.Attr(n, "content"))
		case atom.Time:
			a.declare(dom.Attr(n, "itemprop"), dom.Attr(n, "datetime"))
		case atom.Script:
			if n.FirstChild != nil && dom.Attr(n, "type") == "application/ld+json" {
				for _, found := range linkedDataDate.FindAllStringSubmatch(n.FirstChild.Data, 2) {
					a.declare(found[1], found[2])
				}
			}
		}
	}
	return a
}

var (
	nextLabel     = regexp.MustCompile(`(?i)^\PL*(?:next|next page|older|weiter|nächste(?: seite)?|siguiente|suivante?|successiva|seguinte|próxima|volgende)\PL*$|^\s*[›»→]\s*$`)
	previousLabel = regexp.MustCompile(`(?i)^\PL*(?:prev|previous|previous page|newer|vorherige(?: seite)?|anterior|précédente?|precedente|vorige)\PL*$|^\s*[‹«←]\s*$`)
)

// notePager keeps the first link that leads on in a series, and the first that leads back.
func (a *about) notePager(link *html.Node) {
	href := strings.TrimSpace(dom.Attr(link, "href"))
	if href == "" || strings.HasPrefix(href, "#") {
		return
	}
	for _, label := range append(strings.Fields(dom.Attr(link, "rel")), dom.Attr(link, "aria-label"), dom.Text(link)) {
		if len(label) > 80 {
			continue
		}
		if a.next == "" && nextLabel.MatchString(label) {
			a.next = href
		} else if a.previous == "" && previousLabel.MatchString(label) {
			a.previous = href
		}
	}
}

func (a *about) declare(name, value string) {
	switch strings.ToLower(name) {
	case "content-language", "dc.language":
		a.language = cmp.Or(a.language, strings.TrimSpace(value))
	case "article:modified_time", "og:updated_time", "datemodified", "last-modified", "lastmodified", "dcterms.modified":
		a.modified = cmp.Or(a.modified, day(value))
	case "article:published_time", "datepublished", "date", "dc.date", "dcterms.date", "citation_publication_date":
		a.published = cmp.Or(a.published, day(value))
	}
}

// day rewrites a date as YYYY-MM-DD. It is "" for what is not a date.
func day(date string) string {
	when, err := dateparse.ParseStrict(strings.TrimSpace(date))
	if err != nil || when.Year() < 1000 {
		return ""
	}
	return when.Format(time.DateOnly)
}
