package page

import (
	"context"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/localbrowse/localbrowse/internal/page/internal/dom"
	"github.com/localbrowse/localbrowse/internal/page/internal/maintext"
)

// quotedHeading stands over what a reply quotes, which must not pass for what it says.
const quotedHeading = "Quoted from an earlier message"

func (m *mailbox) plainBody(in source, parameters map[string]string) error {
	text, err := plainUTF8(in)
	if err != nil {
		return err
	}
	var run strings.Builder
	inQuote := false
	for line := range strings.Lines(string(text)) {
		if isQuoted := strings.HasPrefix(line, ">"); isQuoted != inQuote && strings.TrimSpace(line) != "" {
			m.readPlain(run.String())
			run.Reset()
			if inQuote = isQuoted; inQuote {
				m.add(Block{Kind: Heading, Level: min(m.subject.Level+1, 6), Text: quotedHeading})
			} else {
				m.add(m.subject)
			}
		}
		line = strings.TrimLeft(line, "> ")
		if start, goesOn := strings.CutSuffix(line, " \n"); goesOn && strings.EqualFold(parameters["format"], "flowed") && start != "--" {
			if line = start; !strings.EqualFold(parameters["delsp"], "yes") {
				line += " "
			}
		}
		run.WriteString(line)
	}
	m.readPlain(run.String())
	return nil
}

func (m *mailbox) htmlBody(ctx context.Context, in source) error {
	markup, err := UTF8(in.data, in.contentType)
	if err != nil {
		return err
	}
	document, err := parseHTML(ctx, markup)
	if err != nil {
		return err
	}
	maintext.Visible(document)
	m.headQuotes(document)
	start := len(m.blocks)
	m.read(document)
	for i := start; i < len(m.blocks); i++ {
		if block := &m.blocks[i]; block.Kind == Heading && block.Text == m.subject.Text {
			block.Level = m.subject.Level
		} else if block.Kind == Heading {
			block.Level = min(block.Level+m.subject.Level, 6)
		}
	}
	guessHeaders(m.blocks[start:])
	return nil
}

// headQuotes puts a heading over each quoted message, and the subject again after it.
func (m *mailbox) headQuotes(n *html.Node) {
	heading := func(text string) *html.Node {
		h := &html.Node{Type: html.ElementNode, DataAtom: atom.H1, Data: "h1"}
		h.AppendChild(&html.Node{Type: html.TextNode, Data: text})
		return h
	}
	for child := range n.ChildNodes() {
		if child.DataAtom == atom.Blockquote && (dom.Attr(child, "type") == "cite" || dom.HasClass(child, "gmail_quote")) {
			child.InsertBefore(heading(quotedHeading), child.FirstChild)
			child.AppendChild(heading(m.subject.Text))
		} else {
			m.headQuotes(child)
		}
	}
}
