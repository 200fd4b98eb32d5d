package ui

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
)

// blocksAround is how many blocks of a long document are shown on each side of the quote.
const blocksAround = 400

// passage is a document's text around a quote.
type passage struct {
	// Blocks is empty when the quote is not in the text that was kept.
	Blocks              []markedBlock
	CutBefore, CutAfter bool
}

// markedBlock is a block whose text is Before, Marked and After.
type markedBlock struct {
	Kind                  page.Kind
	Before, Marked, After string
	// IsTarget is set for the one block that the page opens at.
	IsTarget bool
	// Place is set where a new page of the document begins.
	Place string
}

func passageOf(kept *page.Page, citation run.Citation) passage {
	if kept == nil {
		return passage{}
	}
	lines := strings.FieldsFunc(citation.Quote, func(r rune) bool { return r == '\n' })
	target := blockOf(kept.Blocks, lines, citation)
	if target < 0 {
		return passage{}
	}
	from, to := max(0, target-blocksAround), min(len(kept.Blocks), target+blocksAround)
	text, place := passage{CutBefore: from > 0, CutAfter: to < len(kept.Blocks)}, ""
	for i := from; i < to; i++ {
		block := kept.Blocks[i]
		marked := markedBlock{Kind: block.Kind, Before: block.Text, IsTarget: i == target}
		if start, end := spanOf(block.Text, lines); start < end && max(i-target, target-i) < 2*len(lines)-1 {
			marked.Before, marked.Marked, marked.After = block.Text[:start], block.Text[start:end], block.Text[end:]
		}
		if block.Kind != page.Row && block.PlaceName != place {
			marked.Place, place = block.PlaceName, block.PlaceName
		}
		text.Blocks = append(text.Blocks, marked)
	}
	return text
}

// blockOf finds the block with the latest line of a quote that any block has: earlier lines may be a title or a
// header. Among twins, it takes the one at the citation's place and beside its neighbouring sentence.
func blockOf(blocks []page.Block, lines []string, citation run.Citation) int {
	for _, line := range slices.Backward(lines) {
		best, bestFit := -1, -1
		for i, block := range blocks {
			if strings.TrimSpace(line) == "" || !strings.Contains(block.Text, line) {
				continue
			}
			nearby := (&page.Page{Blocks: blocks[max(0, i-1):min(len(blocks), i+2)]}).Text()
			signs := []bool{block.PlaceName == citation.Place, strings.Contains(nearby, citation.Before), strings.Contains(nearby, citation.After)}
			if fit := count(signs, func(holds bool) bool { return holds }); fit > bestFit {
				best, bestFit = i, fit
			}
		}
		if best >= 0 {
			return best
		}
	}
	return -1
}

// spanOf runs from the first to the last of the lines that a text has.
func spanOf(text string, lines []string) (start, end int) {
	start = len(text)
	for _, line := range lines {
		if at := strings.Index(text, line); at >= 0 {
			start, end = min(start, at), max(end, at+len(line))
		}
	}
	return start, end
}
