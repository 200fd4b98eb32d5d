// Package answer takes the Markdown of an answer apart into its claims, gaps and views.
package answer

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Answer is what an answer says, as plain text.
type Answer struct {
	Claims []Statement
	// Gaps say that something was not found.
	Gaps []Statement
	// Views are the labelled opinions and recommendations.
	Views []Statement
	// Marks are the citation numbers of the whole answer, those of labels included.
	Marks []int
	// Words counts the words of the whole answer, without its marks. Like all the rest, it leaves blockquotes out.
	Words int
}

// Form says where a statement stands.
type Form int

// The forms of statement.
const (
	Prose Form = iota
	Item
	Cell
	Code
)

// Statement is text up to its citation marks, or up to the end of its paragraph.
type Statement struct {
	Text string
	// Lead is the bold text with which Text begins, if any.
	Lead  string
	Marks []int
	// Borrowed is set when the marks stand on the line that introduces its list.
	Borrowed bool
	// Labels are the headings, label lines and table headers that it stands under, nearest first.
	Labels []string
	Form   Form
	// Continues is set when it follows another statement of the same paragraph.
	Continues bool
	// Numbered tells the numbered lists apart. It is 0 outside them.
	Numbered int
}

// Parse reads an answer.
func Parse(markdown string) Answer {
	r := reader{source: []byte(markdown)}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	r.blocks(parser.Parse(text.NewReader(r.source)), place{})
	return r.answer
}

type reader struct {
	source []byte
	answer Answer
	lists  int
}

// place is what a block inherits from the blocks around it.
type place struct {
	labels   []string
	marks    []int
	form     Form
	numbered int
}

// Labels nest: six levels of heading, then a bold line, then a line that ends in a colon.
const (
	boldLevel  = 7
	colonLevel = 8
)

// outline holds the label in force at each level.
type outline [colonLevel + 1]string

func (o *outline) set(level int, label string) {
	clear(o[level:])
	o[level] = label
}

func (o *outline) within(outer place) place {
	for _, label := range o {
		outer = outer.under(label)
	}
	return outer
}

func (p place) under(label string) place {
	if label != "" {
		p.labels = append([]string{label}, p.labels...)
	}
	return p
}

func (r *reader) blocks(parent ast.Node, outer place) {
	var labels outline
	var before line // the line that introduces the next block
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		here := labels.within(outer)
		switch node := node.(type) {
		case *ast.Heading:
			before = joined(r.lines(node))
			r.count(before)
			labels.set(node.Level, before.text())
		case *ast.Paragraph, *ast.TextBlock:
			before = r.paragraph(node, outer, &labels)
		case *ast.List:
			here.marks = slices.Concat(here.marks, before.marks())
			if before.level() == 0 && outer.form == Item {
				here = here.under(before.text())
			}
			r.list(node, here)
		case *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock:
			here = here.under(before.text())
			code := strings.TrimRight(string(node.Lines().Value(r.source)), "\n")
			r.answer.Words += len(strings.Fields(code))
			r.answer.Claims = append(r.answer.Claims,
				Statement{Text: code, Marks: slices.Concat(here.marks, before.marks()), Labels: here.labels, Form: Code})
		case *ast.Blockquote:
			// The closest passages under a gap, and how a follow-up was read, are shown and not asserted.
		case *east.Table:
			r.table(node, here)
		default:
			r.blocks(node, here)
		}
	}
}

// paragraph returns its last line.
func (r *reader) paragraph(node ast.Node, outer place, labels *outline) (last line) {
	lines := unwrapped(r.lines(node))
	for i, l := range lines {
		introduces := i == len(lines)-1 && takesMarks(node.NextSibling())
		if level := l.level(); level > 0 && (introduces || len(l.marks()) == 0) {
			// A cited item says something itself, besides introducing its command.
			if outer.form == Item && len(l.marks()) > 0 && level == colonLevel {
				r.state(l, labels.within(outer))
			} else {
				r.count(l)
			}
			labels.set(level, l.text())
		} else {
			r.state(l, labels.within(outer))
		}
		last = l
	}
	return last
}

func takesMarks(next ast.Node) bool {
	return next != nil && (next.Kind() == ast.KindList || next.Kind() == ast.KindFencedCodeBlock)
}

func (r *reader) list(list *ast.List, here place) {
	here.form = Item
	if list.IsOrdered() {
		r.lists++
		here.numbered = r.lists
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		r.blocks(item, here)
	}
}

func (r *reader) table(table *east.Table, here place) {
	here.form = Cell
	var headers []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var rowLabel string
		for column, cell := 0, row.FirstChild(); cell != nil; column, cell = column+1, cell.NextSibling() {
			content := joined(r.lines(cell))
			switch {
			case row.Kind() == east.KindTableHeader:
				r.count(content)
				headers = append(headers, content.text())
			case column == 0:
				r.count(content)
				rowLabel = content.text()
			default:
				r.state(content, here.under(headers[column]).under(rowLabel))
			}
		}
	}
}

func (r *reader) count(l line) {
	r.answer.Marks = append(r.answer.Marks, l.marks()...)
	for field := range strings.FieldsSeq(l.text()) {
		if hasWords(field) {
			r.answer.Words++
		}
	}
}

// state files each span of a line as a claim or a gap. A view takes the rest of its line.
func (r *reader) state(l line, here place) {
	r.count(l)
	spans := l.spans()
	for i, s := range spans {
		said := Statement{
			Text: s.text, Lead: l.leadOf(s), Marks: s.marks,
			Labels: here.labels, Form: here.form, Continues: i > 0, Numbered: here.numbered,
		}
		switch {
		case viewLabel.MatchString(s.text):
			said.Text, said.Marks = textOf(spans[i:]), marksOf(spans[i:])
			r.answer.Views = append(r.answer.Views, said)
			return
		case gapLabel.MatchString(s.text) || gapLabel.MatchString(strings.TrimPrefix(s.text, said.Lead)):
			r.gap(said)
		case hasWords(s.text):
			if len(said.Marks) == 0 {
				said.Marks, said.Borrowed = here.marks, true
			}
			r.answer.Claims = append(r.answer.Claims, said)
		}
	}
}

// gap takes one sentence for the gap, so that a guess cannot hide behind it.
func (r *reader) gap(said Statement) {
	first, rest := CutSentence(strings.TrimPrefix(said.Text, said.Lead))
	gap := said
	gap.Text = said.Lead + first
	r.answer.Gaps = append(r.answer.Gaps, gap)
	if rest != "" {
		said.Text, said.Lead = rest, ""
		r.answer.Claims = append(r.answer.Claims, said)
	}
}
