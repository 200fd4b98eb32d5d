package page

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/tools/page/internal/sentence"
)

// Passages splits the page into sentences, rows and code blocks, in reading order.
// Headings and header rows are not passages: they come with the passages below them.
func (p *Page) Passages() []Passage {
	var (
		passages []Passage
		above    outline
		previous []string           // the sentences of the block before
		listLead = map[int]string{} // by group
		headed   = map[int]bool{}   // the tables that have a header, by group
	)
	for _, block := range p.Blocks {
		if block.Header != "" {
			headed[block.Group] = true
		}
	}
	for i, block := range p.Blocks {
		var texts, sentences []string
		lead := ""
		switch block.Kind {
		case Heading:
			above.enter(block)
		case Row:
			// A first row of two cells may well be a label and its value, so it counts as both header and row.
			if lead = block.Header; lead != "" || !headed[block.Group] || strings.Count(block.Text, "|") == 1 {
				texts = []string{block.Text}
			}
		case Code:
			if texts = []string{block.Text}; len(previous) > 0 {
				lead = previous[len(previous)-1]
			}
		case ListItem:
			if _, started := listLead[block.Group]; !started {
				listLead[block.Group] = leadIn(previous)
			}
			lead = listLead[block.Group]
			fallthrough
		default:
			sentences = sentence.Split(block.Text)
			texts = sentences
		}
		for _, text := range texts {
			passages = append(passages, Passage{Block: i, Kind: block.Kind, Text: text, Lead: lead, Headings: above.texts})
		}
		previous = sentences
	}
	return passages
}

// leadIn is the sentence by which a paragraph introduces the list after it, if it does.
func leadIn(sentences []string) string {
	if len(sentences) == 0 {
		return ""
	}
	if last := sentences[len(sentences)-1]; len(sentences) == 1 || strings.HasSuffix(last, ":") {
		return last
	}
	return ""
}

// outline is the headings above a place in a page.
type outline struct {
	levels []int
	texts  []string
}

func (o *outline) enter(heading Block) {
	kept, _ := slices.BinarySearch(o.levels, heading.Level)
	o.levels = append(o.levels[:kept], heading.Level)
	o.texts = slices.Clip(append(o.texts[:kept:kept], heading.Text)) // a copy: passages hold the old one
}
