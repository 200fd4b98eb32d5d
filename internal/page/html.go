package page

import (
	"bytes"
	"cmp"
	"context"
	"net/url"

	"golang.org/x/net/html"

	"github.com/localbrowse/localbrowse/internal/page/internal/maintext"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

func readHTML(ctx context.Context, in source) (*Page, error) {
	text, err := UTF8(in.data, in.contentType)
	if err != nil {
		return nil, err
	}
	document, err := parseHTML(ctx, text)
	if err != nil {
		return nil, err
	}
	about := describe(document)
	w := flow{base: baseURL(in.url, about.base)}
	w.read(maintext.Find(document))
	return &Page{
		Title: cmp.Or(about.title, firstHeading(w.blocks)), Language: about.language, Date: about.date(), Blocks: w.blocks,
		Previous: resolved(w.base, about.previous), Next: resolved(w.base, about.next),
	}, nil
}

// resolved makes a link absolute. It gives "" for none.
func resolved(base *url.URL, href string) string {
	if base == nil || href == "" {
		return ""
	}
	address, err := base.Parse(href)
	if err != nil {
		return ""
	}
	address.Fragment = ""
	return address.String()
}

// readWhole reads all the visible text of a document, which has no menus to leave out.
func (w *flow) readWhole(ctx context.Context, markup []byte) error {
	document, err := parseHTML(ctx, markup)
	if err != nil {
		return err
	}
	maintext.Visible(document)
	w.read(document)
	return nil
}

// parseHTML stops when the context ends, or at elements nested more than 512 deep. It mends all other faults.
func parseHTML(ctx context.Context, text []byte) (*html.Node, error) {
	rest := bytes.NewReader(text)
	document, err := html.Parse(readerFunc(func(into []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		return rest.Read(into)
	}))
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		return nil, refusal.TooDeep(512)
	}
	return document, nil
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(into []byte) (int, error) { return read(into) }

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
