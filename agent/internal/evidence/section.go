package evidence

import (
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/internal/page"
)

// Section is the blocks of a document from Start up to End.
type Section struct {
	Doc        *Document
	Start, End int
}

// numberedStep matches "3. Mix" and "Step 3: Mix".
var numberedStep = regexp.MustCompile(`^(?:\pL+ )?(\d{1,2})\s?(?:[.:)–—-](?:\s|$)|$)`)

// Under gives the section that a heading opens, without the heading.
func (d *Document) Under(heading int) Section {
	opener, end := d.Blocks[heading], heading+1
	closes := func(block page.Block) bool {
		return block.Kind == page.Heading && (!block.InItem || opener.InItem) && block.Level <= opener.Level
	}
	for end < len(d.Blocks) && !closes(d.Blocks[end]) {
		end++
	}
	return Section{d, heading + 1, end}
}

// Outline gives the sections that have text, down to the deepest level at which there are at most so many.
func (d *Document) Outline(most int) (sections []Section) {
	const deepest = 6
	for level := 1; level <= deepest; level++ {
		var deeper []Section
		for i, block := range d.Blocks {
			if block.Kind == page.Heading && block.Level <= level && len(d.Under(i).Passages()) > 0 {
				deeper = append(deeper, d.Under(i))
			}
		}
		if len(deeper) > most {
			break
		}
		sections = deeper
	}
	return sections
}

// Heading gives that of a section of the Outline.
func (s Section) Heading() string { return s.Doc.Blocks[s.Start-1].Text }

// Section gives the blocks between the headings around the passage.
func (p *Passage) Section() Section {
	section := Section{p.Doc, p.Block, p.Block + 1}
	for section.Start > 0 && p.Doc.Blocks[section.Start-1].Kind != page.Heading {
		section.Start--
	}
	for section.End < len(p.Doc.Blocks) && p.Doc.Blocks[section.End].Kind != page.Heading {
		section.End++
	}
	return section
}

// Holds reports whether the passage stands in the section.
func (s Section) Holds(p *Passage) bool {
	return p.Doc == s.Doc && s.Start <= p.Block && p.Block < s.End
}

// Passages gives those in the section.
func (s Section) Passages() []*Passage {
	at := func(block int) int {
		index, _ := slices.BinarySearchFunc(s.Doc.Passages, block, func(p *Passage, block int) int { return p.Block - block })
		return index
	}
	return s.Doc.Passages[at(s.Start):at(s.End)]
}

// Quote gives the section whole, its headings included.
func (s Section) Quote() Quote {
	var quote Quote
	for i := s.Start; i < s.End; i++ {
		block := s.Doc.Blocks[i]
		quote = append(quote, &Passage{Passage: page.Passage{Block: i, Kind: block.Kind, Text: block.Text}, Doc: s.Doc, Index: -1})
	}
	return quote
}

// Lists gives every list, from its first item to the end of its last.
func (d *Document) Lists() []Section {
	var lists []Section
	lastItem := map[int]int{}
	for i, block := range d.Blocks {
		if block.Kind == page.ListItem {
			lastItem[block.Group] = i
		}
	}
	for i := 0; i < len(d.Blocks); i++ {
		if d.Blocks[i].Kind == page.ListItem {
			list := Section{d, i, lastItem[d.Blocks[i].Group] + 1}
			for list.End < len(d.Blocks) && d.Blocks[list.End].InItem {
				list.End++
			}
			lists, i = append(lists, list), list.End-1
		}
	}
	return lists
}

// Procedures gives what is laid out as steps: each numbered list, and each run of numbered parts.
func (d *Document) Procedures() []Section {
	var found []Section
	add := func(section Section) {
		overlaps := func(other Section) bool { return other.Start < section.End && section.Start < other.End }
		if len(section.Passages()) >= 2 && !slices.ContainsFunc(found, overlaps) {
			found = append(found, section)
		}
	}
	for _, list := range d.Lists() {
		if d.Blocks[list.Start].Ordered && list.End-list.Start >= 2 {
			add(list.withTrailingCode())
		}
	}
	for i, block := range d.Blocks {
		if match := numberedStep.FindStringSubmatch(block.Text); match != nil && match[1] == "1" && block.Kind != page.Row {
			add(d.numberedRun(i))
		}
	}
	return found
}

// withTrailingCode takes in the command that the last step introduces.
func (s Section) withTrailingCode() Section {
	for s.End < len(s.Doc.Blocks) && s.Doc.Blocks[s.End].Kind == page.Code {
		s.End++
	}
	return s
}

// numberedRun spans from a block numbered 1 to the end of the last one like it. It is empty when there is no other.
func (d *Document) numberedRun(first int) Section {
	opener, last := d.Blocks[first], first
	for i := first + 1; i < len(d.Blocks); i++ {
		block := d.Blocks[i]
		match := numberedStep.FindStringSubmatch(block.Text)
		isSibling := block.Kind == opener.Kind && block.Level == opener.Level
		if isSibling && match != nil && match[1] != "1" {
			last = i
		} else if isSibling && match != nil || block.Kind == page.Heading && (opener.Kind != page.Heading || block.Level <= opener.Level) {
			break
		}
	}
	switch {
	case last == first:
		return Section{d, first, first}
	case opener.Kind == page.Heading:
		return Section{d, first, d.Under(last).End}
	}
	return Section{d, first, last + 1}.withTrailingCode()
}

// Windows gives those that begin in the section.
func (s Section) Windows() []Window {
	return slices.DeleteFunc(slices.Clone(s.Doc.Windows()), func(window Window) bool { return !s.Holds(window.Quote[0]) })
}
