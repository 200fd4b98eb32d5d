package page

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/tools/page/internal/pdf"
)

// headingLike leaves large text that states something, such as "Total: 500", to be a passage.
var headingLike = regexp.MustCompile(`^[\d. ]*[^\d:]{1,100}[^\d:.]$`)

func readPDF(ctx context.Context, in source) (*Page, error) {
	document, err := pdf.Read(ctx, in.data)
	if err != nil {
		return nil, err
	}
	var w flow
	columns := 0 // of the table that the last page ended with
	for i, page := range document.Pages {
		start := len(w.blocks)
		for j, part := range page.Parts {
			switch text := collapse(part.Text); {
			case part.Rows != nil:
				w.readPDFTable(part.Rows, j == 0 && len(part.Rows[0]) == columns)
			case part.Large && headingLike.MatchString(text):
				w.add(Block{Kind: Heading, Level: 2, Text: text})
			default:
				w.readPlain(text)
			}
			if columns = 0; part.Rows != nil {
				columns = len(part.Rows[0])
			}
		}
		w.readPlain(page.Scanned)
		w.placeFrom(start, fmt.Sprintf("page=%d", i+1), fmt.Sprintf("page %d", i+1))
	}
	guessHeaders(w.blocks)
	title := cmp.Or(collapse(document.Title), firstHeading(w.blocks))
	return &Page{Title: title, Date: document.Date, Blocks: w.blocks, Unread: unreadPages(document.Pages)}, nil
}

// readPDFTable adds a table. One that goes on from the page before shares its group, and so its header.
func (w *flow) readPDFTable(rows [][]string, continued bool) {
	if !continued {
		w.newGroup()
	}
	for _, cells := range rows {
		row := rowOf(cells)
		row.Group = w.groups
		w.add(row)
	}
}

// unreadPages names each run of pages that have the same problem.
func unreadPages(pages []pdf.Page) []string {
	var unread []string
	for first := 0; first < len(pages); {
		problem := pages[first].Problem
		count := slices.IndexFunc(pages[first:], func(p pdf.Page) bool { return p.Problem != problem })
		if count < 0 {
			count = len(pages) - first
		}
		switch {
		case problem == "":
		case count == 1:
			unread = append(unread, fmt.Sprintf("page %d (%s)", first+1, problem))
		default:
			unread = append(unread, fmt.Sprintf("pages %d to %d (%s)", first+1, first+count, problem))
		}
		first += count
	}
	return unread
}
