package reader

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/page"
)

// piece is a sentence or a block of code in a reply.
type piece struct {
	text                  string
	isCode, isItem, isCut bool
	// isLead marks the sentence that gives the answer.
	isLead bool
	// gist is the model's short answer, if the piece is a lead that has one.
	gist string
}

// The layout of an answer is code's, so the model's marks of lists, headings and emphasis are dropped.
var (
	bullet = regexp.MustCompile(`^\s*(?:[-*•]|\d{1,2}[.)])\s+`)
	markup = regexp.MustCompile(bullet.String() + `|^#+\s+|\*\*`)
	// codeLine matches a line that is all code.
	codeLine = regexp.MustCompile("^\\s*`([^`]+)`\\.?\\s*$")
)

func piecesOf(reply string) (pieces []piece) {
	for i, part := range strings.Split(reply, "```") {
		if i%2 == 1 {
			if _, code, hasLines := strings.Cut(part, "\n"); hasLines {
				part = code // The first line names the language.
			}
			pieces = append(pieces, piece{text: strings.TrimSpace(part), isCode: true})
			continue
		}
		for line := range strings.Lines(part) {
			if code := codeLine.FindStringSubmatch(line); code != nil {
				pieces = append(pieces, piece{text: code[1], isCode: true})
				continue
			}
			prose := page.Page{Blocks: []page.Block{{Kind: page.Paragraph, Text: strings.TrimSpace(markup.ReplaceAllString(line, ""))}}}
			for j, sentence := range prose.Passages() {
				pieces = append(pieces, piece{text: sentence.Text, isItem: j == 0 && bullet.MatchString(line)})
			}
		}
	}
	// A "Yes." says nothing that could be checked by itself.
	if len(pieces) > 1 && !strings.Contains(pieces[0].text, " ") && len(pieces[0].text) <= len(unknown) && !pieces[1].isCode {
		pieces[1].text, pieces = language.Bare(pieces[0].text)+", "+pieces[1].text, pieces[1:]
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return language.Bare(p.text) == "" })
}

// SentencesIn gives the whole sentences of a reply, without its marks of layout.
func SentencesIn(reply string, isCut bool) (sentences []string) {
	for _, p := range statementsIn(reply, isCut) {
		if !p.isCode && !p.isCut && !strings.HasSuffix(p.text, ":") {
			sentences = append(sentences, strings.ReplaceAll(p.text, "`", ""))
		}
	}
	return sentences
}

// statementsIn gives the pieces of a reply that say something whole. A line that only introduces a list or code says
// nothing, and might be left with nothing under it.
func statementsIn(reply string, isCut bool) []piece {
	pieces := piecesOf(reply)
	if isCut && len(pieces) > 1 {
		pieces = pieces[:len(pieces)-1]
	} else if isCut && len(pieces) == 1 {
		pieces[0].isCut = true
	}
	var whole []piece
	for i, p := range pieces {
		opensList := i+1 < len(pieces) && pieces[i+1].isItem
		if p.isCode || !strings.HasSuffix(p.text, ":") || len(strings.Fields(p.text)) > LongestName && !opensList {
			whole = append(whole, p)
		}
	}
	return whole
}
