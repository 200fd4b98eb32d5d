package page

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/internal/page/internal/office"
)

func readDOCX(_ context.Context, in source) (*Page, error) { return readConverted(in, office.DOCX) }
func readODT(_ context.Context, in source) (*Page, error)  { return readConverted(in, office.ODT) }
func readPPTX(_ context.Context, in source) (*Page, error) { return readConverted(in, office.PPTX) }
func readRTF(_ context.Context, in source) (*Page, error)  { return readConverted(in, office.RTF) }

func readConverted(in source, convert func([]byte) (office.Document, error)) (*Page, error) {
	document, err := convert(in.data)
	if err != nil {
		return nil, err
	}
	w := flow{base: baseURL(in.url, "")}
	if document.Body != nil {
		w.read(document.Body)
	}
	for i, slide := range document.Slides {
		start := len(w.blocks)
		w.read(slide)
		if i > 0 && len(w.blocks) > start && w.blocks[start].Kind != Heading { // or it would stand under the title of the last
			w.blocks = slices.Insert(w.blocks, start, Block{Kind: Heading, Level: 1, Text: fmt.Sprintf("Slide %d", i+1)})
		}
		w.placeFrom(start, fmt.Sprintf("slide=%d", i+1), fmt.Sprintf("slide %d", i+1))
		keepBareTitle(w.blocks[start:])
	}
	title := cmp.Or(collapse(document.Title), firstHeading(w.blocks))
	if document.Header != nil {
		w.readHeader(document)
	}
	guessHeaders(w.blocks)
	return &Page{Title: title, Language: collapse(document.Language), Date: day(document.Date), Blocks: w.blocks, Unread: document.Unread}, nil
}

// keepBareTitle makes a passage of a title that is all the text of its slide.
func keepBareTitle(slide []Block) {
	if len(slide) == 1 && slide[0].Place != "slide=1" {
		slide[0].Kind, slide[0].Level = Paragraph, 0
	}
}

// readHeader puts a letterhead in the opening of a document, after the line that says what the document is.
func (w *flow) readHeader(document office.Document) {
	body, at := w.blocks, 0
	if len(body) > 0 && (body[0].Kind == Heading || body[0].Kind == Paragraph) {
		at = 1
	}
	w.blocks = nil
	w.read(document.Header)
	for i := range w.blocks {
		if w.blocks[i].Kind == Heading {
			w.blocks[i].Kind, w.blocks[i].Level = Paragraph, 0
		}
	}
	w.placeFrom(0, "", "header")
	w.blocks = slices.Insert(body, at, w.blocks...)
}
