package page

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// line gathers the text of one block, collapsing white space as it comes.
type line struct {
	text   []byte
	spaced bool // a space is due before the next character
	breaks []int
	links  []Link
}

func (l *line) write(text string) {
	for _, r := range text {
		switch {
		case r > ' ' && r < unicode.MaxASCII: // most text: spare it the tests below
		case unicode.IsSpace(r):
			l.spaced = true
			continue
		case unicode.IsControl(r), r == '\u00ad', r == '\u200b', r == '\ufeff':
			continue
		}
		if l.spaced && len(l.text) > 0 {
			l.text = append(l.text, ' ')
		}
		l.text, l.spaced = utf8.AppendRune(l.text, r), false
	}
}

// interrupt notes that the page has something here that the text has not.
func (l *line) interrupt() {
	if at := len(l.text); at > 0 && (len(l.breaks) == 0 || l.breaks[len(l.breaks)-1] != at) {
		l.breaks = append(l.breaks, at)
	}
}

// isTitle reports whether the line so far has words and no mark at their end, so that a paragraph would run on from it.
func (l *line) isTitle() bool {
	last, _ := utf8.DecodeLastRune(l.text)
	return unicode.IsLetter(last)
}

// take returns what was gathered, and starts afresh.
func (l *line) take(kind Kind) Block {
	if n := len(l.breaks); n > 0 && l.breaks[n-1] == len(l.text) {
		l.breaks = l.breaks[:n-1]
	}
	block := Block{Kind: kind, Text: string(l.text), Links: l.links}
	if len(l.breaks) > 0 {
		block.Breaks = l.breaks
	}
	*l = line{text: l.text[:0]}
	return block
}

// collapse gives a text the form that a block's text has.
func collapse(text string) string {
	var l line
	l.write(text)
	return string(l.text)
}

// joinCells makes a row. Empty cells stay, so that values line up with their header, except at the end.
func joinCells(cells []Block) Block {
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	row := Block{Kind: Row}
	var text strings.Builder
	for i, cell := range cells {
		if i > 0 {
			if text.Len() > 0 {
				text.WriteByte(' ')
			}
			text.WriteByte('|')
			if cell.Text != "" {
				text.WriteByte(' ')
			}
		}
		for _, at := range cell.Breaks {
			row.Breaks = append(row.Breaks, text.Len()+at)
		}
		text.WriteString(cell.Text)
		row.Links = append(row.Links, cell.Links...)
	}
	row.Text = text.String()
	return row
}

// rowOf makes a row of cells that are plain text.
func rowOf(texts []string) Block {
	cells := make([]Block, len(texts))
	for i, text := range texts {
		cells[i].Text = collapse(text)
	}
	return joinCells(cells)
}
