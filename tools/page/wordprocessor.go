package page

import (
	"cmp"
	"context"

	"github.com/localbrowse/localbrowse/tools/page/internal/office"
)

func readDOCX(_ context.Context, in source) (*Page, error) { return readConverted(in, office.DOCX) }
func readODT(_ context.Context, in source) (*Page, error)  { return readConverted(in, office.ODT) }

func readConverted(in source, convert func([]byte) (office.Document, error)) (*Page, error) {
	document, err := convert(in.data)
	if err != nil {
		return nil, err
	}
	w := flow{base: baseURL(in.url, "")}
	w.read(document.Body)
	guessHeaders(w.blocks)
	title := cmp.Or(collapse(document.Title), firstHeading(w.blocks))
	return &Page{Title: title, Language: collapse(document.Language), Date: day(document.Date), Blocks: w.blocks}, nil
}
