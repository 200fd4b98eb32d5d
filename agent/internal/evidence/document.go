// Package evidence holds what a run has read, and what it claims on the strength of it.
package evidence

import (
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/publicsuffix"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// Document is a page that has been cut into passages.
type Document struct {
	*page.Page
	// Subject is the title without the site's name.
	Subject  string
	Passages []*Passage
	// Private marks one of the user's own files.
	Private bool
	// Confidential marks a document whose words stay out of web queries: a file, or a page on a private address.
	Confidential bool
	terms        map[string]bool
	windows      []Window
	// sentences holds the terms of each long passage, joined.
	sentences map[string]bool
}

// Passage is a sentence, a row or a code block, and the document that it stands in.
type Passage struct {
	page.Passage
	Doc *Document
	// Index is the passage's place in Doc.Passages.
	Index int
	terms []string
}

var siteName = regexp.MustCompile(`^(.+) [-–—|·] [^-–—|·]+$`)

// NewDocument cuts a page into passages. A file that has only its name for a title is about its short first line.
func NewDocument(source *page.Page, private bool) *Document {
	doc := &Document{Page: source, Subject: siteName.ReplaceAllString(source.Title, "$1"), Private: private}
	if file, isFile := page.FilePath(source.URL); isFile && filepath.Base(file) == source.Title && len(source.Blocks) > 1 {
		if line := source.Blocks[0]; line.Kind == page.Paragraph && line.Text != "" && isTitle(line.Text) {
			doc.Subject = line.Text
		}
	}
	for _, passage := range source.Passages() {
		if passage.Text != doc.Subject || len(source.Blocks) == 1 {
			doc.Passages = append(doc.Passages, &Passage{Passage: passage, Doc: doc, Index: len(doc.Passages)})
		}
	}
	return doc
}

// isTitle reports whether a line is short, and neither a sentence nor a labelled value.
func isTitle(line string) bool {
	return len(line) <= longestLabel && !strings.ContainsAny(line[len(line)-1:], ".!") && !strings.Contains(line, ": ")
}

// Day is the page's own date, or else the first full date in its name or its opening lines, as YYYY-MM-DD, or "".
func (d *Document) Day() string {
	const openingBlocks, openingBytes = 3, 400
	if d.Date != "" {
		return d.Date
	}
	opening := d.Title
	for _, block := range d.Blocks[:min(len(d.Blocks), openingBlocks)] {
		opening += "\n" + Clip(block.Text, openingBytes)
	}
	for _, moment := range check.Moments(Clip(opening, openingBytes) + "\n" + path.Base(d.URL)) {
		if moment.HasDay {
			return moment.Format(time.DateOnly)
		}
	}
	return ""
}

// Share is how many of the terms the document has anywhere, from 0 to 1.
func (d *Document) Share(terms []string) float64 {
	if d.terms == nil {
		d.terms = map[string]bool{}
		for _, term := range rank.Terms(d.Title + " " + d.Text()) {
			d.terms[term] = true
		}
	}
	held := 0
	for _, term := range terms {
		if d.terms[term] {
			held++
		}
	}
	return float64(held) / float64(max(len(terms), 1))
}

// Site is the registered domain of a web page. A file is a site of its own.
func (d *Document) Site() string { return SiteOf(d.URL) }

// SiteOf is the registered domain of a web address, and any other address itself.
func SiteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(parsed.Scheme, "http") {
		return address
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(parsed.Hostname()); err == nil {
		return domain
	}
	return parsed.Hostname()
}

// Terms are the stems of the passage's own words, in order.
func (p *Passage) Terms() []string {
	if p.terms == nil {
		p.terms = rank.Terms(p.Text)
	}
	return p.terms
}

// Heading is the nearest heading above the passage that is not the page's title.
func (p *Passage) Heading() string {
	if last := len(p.Headings) - 1; last >= 0 && !strings.Contains(p.Doc.Title, p.Headings[last]) {
		return p.Headings[last]
	}
	return ""
}

// Previous is the sentence before in the same paragraph, or nil.
func (p *Passage) Previous() *Passage {
	if p.Index > 0 && p.Doc.Passages[p.Index-1].Block == p.Block {
		return p.Doc.Passages[p.Index-1]
	}
	return nil
}

// IsSentence reports whether the passage is a whole statement of prose, and short enough to stand in an answer.
func (p *Passage) IsSentence() bool {
	const fewestWords, mostWords = 4, 50
	words := len(strings.Fields(p.Text))
	// What stands above a list may turn its items around.
	isProse := p.Kind == page.Paragraph || p.Kind == page.ListItem && p.Lead == ""
	return isProse && strings.HasSuffix(p.Text, ".") && fewestWords <= words && words <= mostWords &&
		strings.IndexFunc(p.Text, unicode.IsLower) != 0
}

// Next is the sentence after in the same paragraph, or nil.
func (p *Passage) Next() *Passage {
	if next := p.Index + 1; next < len(p.Doc.Passages) && p.Doc.Passages[next].Block == p.Block {
		return p.Doc.Passages[next]
	}
	return nil
}

// Reading is the passage as it can be understood alone: a row under its headers, code after its lead-in.
func (p *Passage) Reading() string {
	if p.Kind == page.Row {
		return RowText(p.Lead, p.Text)
	}
	return strings.TrimSpace(p.Lead + " " + p.Text)
}

// RowText pairs each cell with its column's header.
func RowText(header, row string) string {
	names, cells := cellsOf(header), cellsOf(row)
	// A row ends with its last value.
	if header == "" || len(cells) > len(names) || len(cells) == 1 && len(names) > 1 {
		label, rest, hasValues := strings.Cut(row, cellSeparator)
		if !hasValues {
			return row
		}
		return strings.TrimSuffix(label, ":") + ": " + strings.ReplaceAll(rest, cellSeparator, "; ")
	}
	var pairs []string
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); cell != "" {
			pairs = append(pairs, strings.TrimPrefix(strings.TrimSpace(names[i])+": "+cell, ": "))
		}
	}
	return strings.Join(pairs, "; ")
}

// Holds reports whether phrase stands in terms, in order and unbroken.
func Holds(terms, phrase []string) bool { return IndexOf(terms, phrase) >= 0 }

// IndexOf gives where phrase first starts in terms, or -1. An empty phrase stands nowhere.
func IndexOf(terms, phrase []string) int {
	for i := range max(len(terms)-len(phrase)+1, 0) {
		if len(phrase) > 0 && slices.Equal(terms[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}
