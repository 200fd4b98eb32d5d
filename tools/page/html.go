package page

import (
	"bytes"
	"cmp"
	"context"
	"net/url"

	"golang.org/x/net/html"

	"github.com/localbrowse/localbrowse/tools/page/internal/maintext"
	"github.com/localbrowse/localbrowse/tools/page/internal/refusal"
)

func readHTML(_ context.Context, in source) (*Page, error) {
	text, err := UTF8(in.data, in.contentType)
	if err != nil {
		return nil, err
	}
	document, err := parseHTML(text)
	if err != nil {
		return nil, err
	}
	about := describe(document)
	w := flow{base: baseURL(in.url, about.base)}
	w.read(maintext.Find(document))
	return &Page{Title: cmp.Or(about.title, firstHeading(w.blocks)), Language: about.language, Date: about.date(), Blocks: w.blocks}, nil
}

// readWhole reads all the visible text of a document, which has no menus to leave out.
func (w *flow) readWhole(markup []byte) error {
	document, err := parseHTML(markup)
	if err != nil {
		return err
	}
	maintext.Visible(document)
	w.read(document)
	return nil
}

// parseHTML fails only on elements nested more than 512 deep: the parser mends everything else.
func parseHTML(text []byte) (*html.Node, error) {
	document, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		return nil, refusal.TooDeep(512)
	}
	return document, nil
}

// baseURL is what a page's links are relative to, or nil.
func baseURL(address, declared string) *url.URL {
	base, err := url.Parse(address)
	if err != nil {
		return nil
	}
	if moved, err := base.Parse(declared); err == nil {
		return moved
	}
	return base
}

func firstHeading(blocks []Block) string {
	if len(blocks) > 0 && blocks[0].Kind == Heading {
		return blocks[0].Text
	}
	return ""
}
