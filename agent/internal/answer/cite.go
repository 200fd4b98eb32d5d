package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
)

// citer numbers citations in the order of their first use.
type citer struct {
	citations []run.Citation
	ids       map[[2]string]int
	// cited holds the IDs that the current part has used.
	cited []int
}

// number gives the citation's number, which is new unless the same words of the same page have one.
func (c *citer) number(citation run.Citation) int {
	key := [2]string{citation.URL, citation.Quote}
	if c.ids == nil {
		c.ids = map[[2]string]int{}
	}
	if c.ids[key] == 0 {
		citation.ID = len(c.citations) + 1
		c.ids[key], c.citations = citation.ID, append(c.citations, citation)
	}
	if !slices.Contains(c.cited, c.ids[key]) {
		c.cited = append(c.cited, c.ids[key])
	}
	return c.ids[key]
}

// cite gives the quote's number, or 0 for none.
func (c *citer) cite(quote evidence.Quote) int {
	if quote == nil {
		return 0
	}
	return c.number(citationOf(quote))
}

// citeAll gives the quotes' distinct numbers, in rising order.
func (c *citer) citeAll(quotes []evidence.Quote) (ids []int) {
	for _, quote := range quotes {
		ids = append(ids, c.cite(quote))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// marks cites the quotes, each once.
func (c *citer) marks(quotes ...evidence.Quote) string {
	var marks strings.Builder
	for _, id := range c.citeAll(quotes) {
		fmt.Fprintf(&marks, "[%d]", id)
	}
	return marks.String()
}

func citationOf(quote evidence.Quote) run.Citation {
	doc, opening, closing := quote.Doc(), quote[0], quote[len(quote)-1]
	citation := run.Citation{URL: doc.URL, Title: doc.Title, Date: doc.Date, Place: doc.Blocks[opening.Block].PlaceName}
	var lines []string
	if opening.Lead != "" {
		lines = append(lines, opening.Lead)
	}
	for _, p := range quote {
		lines = append(lines, p.Text)
		citation.Code = citation.Code || p.Kind == page.Code
	}
	citation.Quote = strings.Join(lines, "\n")
	citation.Link = doc.LinkTo(opening.Block, opening.Text)
	if opening.Index >= 0 && opening.Previous() != nil {
		citation.Before = opening.Previous().Text
	}
	if closing.Index >= 0 && closing.Next() != nil {
		citation.After = closing.Next().Text
	}
	return citation
}
