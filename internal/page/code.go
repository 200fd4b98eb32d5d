package page

import (
	"context"
	"fmt"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/sentence"
)

// readCode cuts source code into blocks that are short enough to be read whole, at blank lines where it can.
func readCode(_ context.Context, in source) (*Page, error) {
	const shortest = sentence.Longest / 3
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	var w flow
	var code strings.Builder
	number, first := 0, 0
	flush := func() {
		w.addAtLine(first, codeBlock(code.String()))
		code.Reset()
	}
	for line := range strings.Lines(string(text)) {
		number++
		isBlank := strings.TrimSpace(line) == ""
		if code.Len()+len(line) > sentence.Longest || isBlank && code.Len() > shortest {
			flush()
		}
		switch {
		case len(line) > sentence.Longest:
			w.addAtLine(number, Block{Kind: Paragraph, Text: collapse(line)})
		case code.Len() > 0:
			code.WriteString(line)
		case !isBlank:
			first = number
			code.WriteString(line)
		}
	}
	flush()
	return &Page{Blocks: w.blocks}, nil
}

// readLines reads a file in which each line stands by itself, such as a log.
func readLines(_ context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	var w flow
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		w.addAtLine(number, Block{Kind: Paragraph, Text: collapse(line)})
	}
	return &Page{Blocks: w.blocks}, nil
}

func (w *flow) addAtLine(number int, block Block) {
	block.Place, block.PlaceName = fmt.Sprintf("line=%d", number), fmt.Sprintf("line %d", number)
	w.add(block)
}
