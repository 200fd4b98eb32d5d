package library

import (
	"strings"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/page"
)

// Sizes are in bytes, which follow tokens across scripts better than characters do.
const (
	passageBytes = 600
	labelBytes   = 120
)

// passage is what gets one vector: a few sentences under one heading. Its label says where they stand.
type passage struct{ label, text string }

// passagesOf ends a passage with its paragraph where it can, so that an edit changes few others.
func passagesOf(doc *page.Page) (passages []passage) {
	block := 0
	for _, sentence := range doc.Passages() {
		label := doc.Title
		if last := len(sentence.Headings) - 1; last >= 0 && !strings.Contains(label, sentence.Headings[last]) {
			label += " > " + sentence.Headings[last]
		}
		label, _ = split(label, labelBytes)
		for rest := sentence.Text; rest != ""; {
			var text string
			text, rest = split(rest, passageBytes)
			room := passageBytes - len(text)
			if sentence.Block != block {
				room = min(room, passageBytes/2)
			}
			if last := len(passages) - 1; last >= 0 && passages[last].label == label && len(passages[last].text) < room {
				passages[last].text += " " + text
			} else {
				passages = append(passages, passage{label, text})
			}
			block = sentence.Block
		}
	}
	return passages
}

// split parts text after at most so many bytes, at a space where one is near.
func split(text string, most int) (head, rest string) {
	if len(text) <= most {
		return text, ""
	}
	if at := strings.LastIndexAny(text[:most], " \n"); at > most/2 {
		return text[:at], text[at+1:]
	}
	at := most
	for at > most-utf8.UTFMax && !utf8.RuneStart(text[at]) {
		at--
	}
	return text[:at], text[at:]
}
