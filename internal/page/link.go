package page

import (
	"net/url"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/weburl"
)

const (
	longestTerm = 300 // bytes; a longer quote is given by its two ends
	endWords    = 8   // words that stand for one end of a quote
)

// LinkTo is the address that opens the page at a quote from the given block: the block's place in a
// document, or else a text fragment. If the block does not hold the quote, the link is to the whole block.
func (p *Page) LinkTo(block int, quote string) string {
	address := weburl.WithoutFragment(p.URL)
	if block < 0 || block >= len(p.Blocks) {
		return address
	}
	if place := p.Blocks[block].Place; place != "" {
		return address + "#" + place
	}
	runs := p.Blocks[block].runs(quote)
	if len(runs) == 0 {
		return address
	}
	return address + "#:~:text=" + directive(runs, (&Page{Blocks: p.Blocks[:block]}).Text())
}

// directive words the runs of a quote so that a browser, which takes the first match, passes over earlier text.
func directive(runs []string, earlier string) string {
	earlier = strings.ToLower(earlier)
	isNew := func(term string) bool { return !strings.Contains(earlier, strings.ToLower(term)) }
	if len(runs) == 1 && len(runs[0]) <= longestTerm {
		return escapeTerm(runs[0])
	}
	from := max(0, slices.IndexFunc(runs, isNew))
	first, last := strings.Fields(runs[from]), strings.Fields(runs[len(runs)-1])
	count := min(endWords, len(first))
	for count < len(first) && !isNew(strings.Join(first[:count], " ")) {
		count = min(2*count, len(first))
	}
	if from == len(runs)-1 {
		last = first[count:]
	}
	start := escapeTerm(strings.Join(first[:count], " "))
	if len(last) == 0 {
		return start
	}
	return start + "," + escapeTerm(strings.Join(last[max(0, len(last)-endWords):], " "))
}

// runs widens a quote to whole words and cuts it where a text fragment cannot cross.
func (b Block) runs(quote string) []string {
	start, end := b.locate(quote)
	start = strings.LastIndexAny(b.Text[:start], " \t\n") + 1
	if space := strings.IndexAny(b.Text[end:], " \t\n"); space >= 0 {
		end += space
	} else {
		end = len(b.Text)
	}
	var runs []string
	for _, at := range append(slices.Clip(b.Breaks), end) {
		if at <= start || at > end {
			continue
		}
		// Code shows a run of spaces as it is, so a term with its white space collapsed would not match.
		for run := range strings.FieldsFuncSeq(strings.ReplaceAll(b.Text[start:at], "  ", "\n"), b.endsRun) {
			if run = strings.TrimSpace(run); run != "" {
				runs = append(runs, run)
			}
		}
		start = at
	}
	return runs
}

func (b Block) endsRun(r rune) bool { return r == '\n' || r == '\t' || r == '|' && b.Kind == Row }

// locate finds a quote in the block. Of a quote that starts with a lead or a header, it finds the later lines.
func (b Block) locate(quote string) (start, end int) {
	for quote = strings.TrimSpace(quote); quote != ""; _, quote, _ = strings.Cut(quote, "\n") {
		if at := strings.Index(b.Text, quote); at >= 0 {
			return at, at + len(quote)
		}
	}
	return 0, len(b.Text)
}

var termEscapes = strings.NewReplacer("+", "%20", "-", "%2D")

func escapeTerm(term string) string { return termEscapes.Replace(url.QueryEscape(term)) }
