package page

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/internal/page/internal/pdf"
)

// headingLike leaves large text that states something, such as "Total: 500", to be a passage.
var headingLike = regexp.MustCompile(`^[\d. ]*[^\d:]{1,100}[^\d:.]$`)

func readPDF(ctx context.Context, in source) (*Page, error) {
	document, err := pdf.Read(ctx, in.data)
	if err != nil {
		return nil, err
	}
	var w flow
	table := 0 // the group of the last
	for i, page := range document.Pages {
		start := len(w.blocks)
		for _, part := range page.Parts {
			switch text := collapse(part.Text); {
			case part.Rows != nil:
				if !part.Continues {
					table = w.newGroup()
				}
				w.addRows(part.Rows, table)
			case part.Large && headingLike.MatchString(text):
				w.add(Block{Kind: Heading, Level: 2, Text: text})
			default:
				w.readPlain(text)
			}
		}
		w.readPlain(page.Scanned)
		w.placeFrom(start, fmt.Sprintf("page=%d", i+1), fmt.Sprintf("page %d", i+1))
	}
	guessHeaders(w.blocks)
	title := cmp.Or(collapse(document.Title), firstHeading(w.blocks))
	return &Page{Title: title, Date: document.Date, Blocks: w.blocks, Unread: unreadPages(document.Pages)}, nil
}

func (w *flow) addRows(rows [][]string, group int) {
	for _, cells := range rows {
		row := rowOf(cells)
		row.Group = group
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
