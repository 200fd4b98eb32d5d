package page

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/page/internal/sentence"
)

// Passages splits the page into sentences, rows and code blocks, in reading order.
// Headings and header rows are not passages: they come with the passages below them.
func (p *Page) Passages() []Passage {
	var (
		passages []Passage
		above    outline
		previous []string           // the sentences of the block before
		listLead = map[int]string{} // by group
		headers  = map[int]string{} // by group
	)
	for _, block := range p.Blocks {
		if block.Header != "" {
			headers[block.Group] = block.Header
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
			header := headers[block.Group]
			if lead = block.Header; lead != "" || header == "" || block.Text == header && strings.Count(header, "|") == 1 {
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
			lead, sentences = listLead[block.Group], sentence.Split(block.Text)
			texts = sentences
		default:
			lead, sentences = labelOf(p.Blocks[:i+1]), sentence.Split(block.Text)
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

// labelOf is the short line such as "Area:" that the last block is a value of. Several values may follow
// one label, if the later ones start in lower case.
func labelOf(blocks []Block) string {
	const longestLabel, mostValues = 50, 12
	for i := len(blocks) - 1; i > max(0, len(blocks)-1-mostValues) && blocks[i-1].Kind == Paragraph; i-- {
		if before := blocks[i-1].Text; len(before) <= longestLabel && strings.HasSuffix(before, ":") {
			return before
		}
		if first, _ := utf8.DecodeRuneInString(blocks[i].Text); !unicode.IsLower(first) {
			break
		}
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
