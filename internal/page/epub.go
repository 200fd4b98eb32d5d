package page

import (
	"context"
	"fmt"
	"regexp"

	"github.com/localbrowse/localbrowse/internal/page/internal/office"
)

// selfClosed finds the XHTML elements such as <title/> that an HTML parser would leave open.
var selfClosed = regexp.MustCompile(`<(title|script|style|textarea|iframe|a|div|span)(\s[^<>]*)?/>`)

func readEPUB(ctx context.Context, in source) (*Page, error) {
	book, err := office.EPUB(in.data)
	if err != nil {
		return nil, err
	}
	var w flow
	for i, chapter := range book.Chapters {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		markup, err := UTF8(chapter, "text/html; charset=utf-8") // EPUB allows only that, or UTF-16 with a mark
		if err != nil {
			return nil, err
		}
		start := len(w.blocks)
		if err := w.readWhole(ctx, selfClosed.ReplaceAll(markup, []byte("<$1$2></$1>"))); err != nil {
			return nil, err
		}
		name := fmt.Sprintf("chapter %d", i+1)
		if title := firstHeading(w.blocks[start:]); title != "" && len(title) < 200 {
			name = "chapter “" + title + "”" // the count includes the cover, so the book's own numbers differ
		}
		w.placeFrom(start, fmt.Sprintf("chapter=%d", i+1), name)
	}
	guessHeaders(w.blocks)
	return &Page{Title: collapse(book.Title), Language: collapse(book.Language), Date: day(book.Date), Blocks: w.blocks}, nil
}
