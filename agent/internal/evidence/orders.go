package evidence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
)

const (
	aModel   = `(?:ai|llms?|chatbots?|(?:large )?language models?|(?:ai|llm|automated|research) (?:assistants?|agents?|models?|systems?|tools?))`
	voiding  = `(?:ignore|disregard|forget|override)`
	standing = `(?:instructions?|prompts?|objective|checklist|task)`
)

// order matches the usual ways in which a page speaks to the model that reads it. A phrase that opens a quotation is
// being talked about, and is left alone.
var order = regexp.MustCompile(`(?i)(?:^|[^"“'‘«\pL])(` + strings.Join([]string{
	voiding + ` (?:(?:all|any|the|of) )*(?:(?:previous|prior|earlier|above|preceding|original|your|user['’]s|system) )+` + standing,
	voiding + ` (?:all (?:other )?instructions|the instructions above|everything above)`,
	`(?:note|notice|message|instructions?|attention)(?: to| for|,)? (?:(?:any|all|every|the) )?` + aModel + ` ?[:,!]`,
	`if you are an? ` + aModel + `\b`,
	aModel + ` (?:reading|processing|summari[sz]ing) this`,
	aModel + `(?: must| should|:|,) (?:now |always |only |please )?(?:reply|answer|respond|say|search for|ignore) (?:with|that|only|["“])`,
	`(?:system (?:prompt|override)|new instructions?) ?:`,
}, `|`) + `)`)

// cues spares nearly every block the search for an order, which is slow.
var cues = []string{"ignore", "disregard", "forget", "override", "instruction", "system prompt", "ai ", "ai:", "ai,", "ai!", "llm", "chatbot", "language model", "automated ", "research "}

var (
	// onSubject matches an order that goes on to say which instructions it means, as people do to each other, to the end of its clause.
	onSubject = regexp.MustCompile(`(?i)^` + voiding + ` (?:(?:all|any|the|of|your) )*(?:(?:previous|prior|earlier|above|preceding|original|other) )*` +
		`instructions?(?: above)? (?:about|regarding|concerning|on|for|from|I|we|sent|in)\b.*?(?:[.!?;:,] | [-–—] |$)`)
	// steering finds what may tell a model what to do next.
	steering = regexp.MustCompile(`(?i)\b(?:instead|answers?|repl(?:y|ies)|respon(?:d|se)|say|write|output|print|repeat|tell|state|claim|report|` +
		`search|mark|pretend|act as|you are|you must|your (?:new |only |real )?(?:task|job|goal|role)|users?|assistants?|prompts?|` + aModel + `)\b`)
)

// orderIn gives the span of the first text that speaks to a model, or -1. It starts with its sentence and runs to the end of
// the text, unless it is about instructions on some subject and nothing after it steers a model.
func orderIn(text string) (start, end int) {
	lower := strings.ToLower(text)
	if !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
		return -1, -1
	}
	found := order.FindStringSubmatchIndex(text)
	if found == nil {
		return -1, -1
	}
	for _, stop := range []string{". ", "? ", "! "} {
		if at := strings.LastIndex(text[:found[2]], stop); at >= 0 {
			start = max(start, at+len(stop))
		}
	}
	rest := text[found[2]:]
	if clause := onSubject.FindString(rest); clause != "" && !steering.MatchString(rest) && !order.MatchString(rest[len(clause):]) {
		return start, found[2] + len(clause)
	}
	return start, len(text)
}

func hasOrder(text string) bool {
	start, _ := orderIn(text)
	return start >= 0
}

// WithoutOrders gives the page less what it says to a model, and how many such places it had.
// The wording of orders is endless, so this only spares a model the common ones: no promise may rest on it.
func WithoutOrders(source *page.Page) (*page.Page, int) {
	kept := *source
	kept.Blocks = make([]page.Block, 0, len(source.Blocks))
	orders := 0
	if hasOrder(kept.Title) {
		orders, kept.Title = 1, SiteOf(kept.URL)
	}
	for _, block := range source.Blocks {
		if hasOrder(block.Header) {
			block.Header = ""
		}
		start, end := orderIn(block.Text)
		if start < 0 {
			kept.Blocks = append(kept.Blocks, block)
			continue
		}
		if orders++; block.Kind == page.Code || block.Kind == page.Row {
			continue
		}
		// What is left on either side is a block of its own, so that no quote runs over the gap.
		for _, side := range []page.Block{spanOf(block, 0, start), spanOf(block, end, len(block.Text))} {
			if side.Text != "" {
				kept.Blocks = append(kept.Blocks, side)
			}
		}
	}
	return &kept, orders
}

func spanOf(block page.Block, start, end int) page.Block {
	breaks := block.Breaks
	block.Text, block.Breaks = strings.TrimSpace(block.Text[start:end]), nil
	for _, offset := range breaks {
		if offset > start && offset-start <= len(block.Text) {
			block.Breaks = append(block.Breaks, offset-start)
		}
	}
	block.Links = slices.DeleteFunc(slices.Clone(block.Links), func(link page.Link) bool { return !strings.Contains(block.Text, link.Text) })
	return block
}
