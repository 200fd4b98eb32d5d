package evidence

import (
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
)

// Sizes are in bytes, which follow tokens across scripts better than characters do.
const (
	windowBytes = 450
	// longestShown cuts a passage that is no sentence, such as a long listing, where the model sees it.
	longestShown = 900
	longestLabel = 120
)

// Window is a few passages in a row under one heading: what is ranked, and what the model reads.
type Window struct {
	Quote
	// Score is the ranker's.
	Score float64
}

// Windows cuts the document, between blocks where it can. Code stays with the sentence that introduces it.
func (d *Document) Windows() []Window {
	if d.windows != nil {
		return d.windows
	}
	start, size := 0, 0
	for i, p := range d.Passages {
		if i > start && d.endsWindow(i, size) {
			d.windows, start, size = append(d.windows, Window{Quote: d.Passages[start:i:i]}), i, 0
		}
		size += len(p.Text) + 1
	}
	if start < len(d.Passages) {
		d.windows = append(d.windows, Window{Quote: d.Passages[start:]})
	}
	return d.windows
}

// endsWindow reports whether a window of this size ends before the passage at an index.
func (d *Document) endsWindow(at, size int) bool {
	p, previous := d.Passages[at], d.Passages[at-1]
	switch {
	case p.Block == previous.Block:
		return size+len(p.Text) > windowBytes
	case d.Blocks[p.Block-1].Kind == page.Heading:
		return true
	case p.Kind == page.Code:
		return size > 2*windowBytes
	}
	return size+len(d.Blocks[p.Block].Text) > windowBytes && (size > windowBytes/3 || size+len(p.Text) > windowBytes)
}

// Label says where the quote stands: its page's subject, its heading, and the date of one of the user's files.
func (q Quote) Label() string {
	label := q.Doc().Subject
	if heading := q[0].Heading(); heading != "" {
		label += " > " + heading
	}
	label = Clip(label, longestLabel)
	if day := q.Doc().Day(); q.Doc().Private && day != "" {
		label += " (" + day + ")"
	}
	return label
}

// Body lays the quote out for the model, a block a line.
func (q Quote) Body() string {
	var text strings.Builder
	if q[0].Kind != page.Row && q[0].Lead != "" {
		text.WriteString(Clip(q[0].Lead, longestLabel) + "\n")
	}
	for i, p := range q {
		opensBlock := i == 0 || p.Block != q[i-1].Block
		switch {
		case i > 0 && opensBlock:
			text.WriteString("\n")
		case i > 0:
			text.WriteString(" ")
		}
		switch shown := Clip(p.Text, longestShown); {
		case p.Kind == page.Code:
			text.WriteString("```\n" + shown + "\n```")
		case p.Kind == page.Row:
			text.WriteString(Clip(p.Reading(), longestShown))
		case p.Kind == page.ListItem && opensBlock && p.Doc.Blocks[p.Block].Number > 0:
			text.WriteString(strconv.Itoa(p.Doc.Blocks[p.Block].Number) + ". " + shown)
		case p.Kind == page.ListItem && opensBlock:
			text.WriteString("- " + shown)
		default:
			text.WriteString(shown)
		}
	}
	return text.String()
}

// Shown is the quote under its label.
func (q Quote) Shown() string { return "# " + q.Label() + "\n" + q.Body() }

// Clip cuts text to at most so many bytes, after a word where there is one.
func Clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	text = strings.ToValidUTF8(text[:most], "")
	if at := strings.LastIndexAny(text, " \n"); at > most/2 {
		text = text[:at]
	}
	return text + "…"
}
