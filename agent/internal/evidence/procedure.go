package evidence

import (
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/tools/page"
)

// Section is the blocks of a document from Start up to End.
type Section struct {
	Doc        *Document
	Start, End int
}

var (
	// numberedStep matches "3. Mix" and "Step 3: Mix".
	numberedStep  = regexp.MustCompile(`^(?:\pL+ )?(\d{1,2})\s?(?:[.:)–—-](?:\s|$)|$)`)
	leadingAmount = regexp.MustCompile(`^\pN`)
)

// Under gives the section that a heading opens, without the heading.
func (d *Document) Under(heading int) Section {
	end := heading + 1
	for end < len(d.Blocks) && (d.Blocks[end].Kind != page.Heading || d.Blocks[end].InItem && !d.Blocks[heading].InItem || d.Blocks[end].Level > d.Blocks[heading].Level) {
		end++
	}
	return Section{d, heading + 1, end}
}

// Passages gives those in the section.
func (s Section) Passages() []*Passage {
	at := func(block int) int {
		index, _ := slices.BinarySearchFunc(s.Doc.Passages, block, func(p *Passage, block int) int { return p.Block - block })
		return index
	}
	return s.Doc.Passages[at(s.Start):at(s.End)]
}

// WithoutLastHeadings drops the headings that a cut has left with nothing under them.
func (s Section) WithoutLastHeadings() Section {
	for s.End > s.Start && s.Doc.Blocks[s.End-1].Kind == page.Heading {
		s.End--
	}
	return s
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

// Procedures gives each set of instructions: a section headed as such, a numbered list, or a run of numbered parts.
func (d *Document) Procedures(lang *language.Language) []Section {
	var found []Section
	add := func(section Section) {
		overlaps := func(other Section) bool { return other.Start < section.End && section.Start < other.End }
		if len(section.Passages()) >= 2 && !slices.ContainsFunc(found, overlaps) {
			found = append(found, section)
		}
	}
	for i, block := range d.Blocks {
		if block.Kind == page.Heading && lang.Cues.Step.Is(block.Text) {
			add(d.Under(i))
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

// ToEndOfFirstList cuts the section where a list has ended and another is introduced.
func (s Section) ToEndOfFirstList() Section {
	isInList := false
	for i := s.Start; i+1 < s.End; i++ {
		if isInList = isInList || s.Doc.Blocks[i].Kind == page.ListItem; isInList && s.Doc.Blocks[i].Kind == page.Paragraph && s.Doc.Blocks[i+1].Kind == page.ListItem {
			s.End = i
		}
	}
	return s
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

// Materials gives what the nearest part before block says must be at hand: a section headed so, or a list of amounts.
func (d *Document) Materials(lang *language.Language, before int) (Section, bool) {
	for i := before - 1; i >= 0; i-- {
		if d.Blocks[i].Kind != page.Heading || !lang.Cues.Needs.In(d.Blocks[i].Text) {
			continue
		}
		section := d.Under(i)
		section.End = min(section.End, before)
		section = section.WithoutLastHeadings()
		return section, section.End > section.Start
	}
	for _, list := range slices.Backward(d.Lists()) {
		amounts := 0
		for _, block := range d.Blocks[list.Start:list.End] {
			if leadingAmount.MatchString(block.Text) {
				amounts++
			}
		}
		isIntroduced := list.Start > 0 && lang.Cues.Needs.In(d.Blocks[list.Start-1].Text)
		if list.End <= before && !d.Blocks[list.Start].Ordered && (isIntroduced || 2*amounts >= list.End-list.Start) {
			return list, true
		}
	}
	return Section{}, false
}
