package search

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
)

// maxBooks keeps a search of a public server with thousands of books from asking each of them.
const maxBooks = 32

type kiwixServer struct {
	engine *Engine
	root   string
	books  []*kiwixBook
}

type kiwixBook struct {
	// name comes from the archive's file name, and is not the catalogue's <name>.
	name string
	// languages are ISO 639-3 codes, separated by commas.
	languages  string
	titlesOnly bool
}

type kiwixCatalogue struct {
	XMLName xml.Name `xml:"feed"`
	Entries []struct {
		Language string `xml:"language"`
		Links    []struct {
			Type string `xml:"type,attr"`
			Href string `xml:"href,attr"`
		} `xml:"link"`
	} `xml:"entry"`
}

// booksFor lists the books to search, those in the language first.
func (k *kiwixServer) booksFor(ctx context.Context, code string) ([]*kiwixBook, error) {
	if len(k.books) == 0 {
		if err := k.readCatalogue(ctx); err != nil {
			return nil, fmt.Errorf("%w: check that kiwix-serve runs at %s", err, k.root)
		}
	}
	base, _ := language.Make(code).Base()
	var same, others []*kiwixBook
	for _, book := range k.books {
		if slices.Contains(strings.Split(book.languages, ","), base.ISO3()) {
			same = append(same, book)
		} else {
			others = append(others, book)
		}
	}
	return append(same, others...)[:min(len(k.books), maxBooks)], nil
}

func (k *kiwixServer) readCatalogue(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := k.engine.get(ctx, k.root+"/catalog/v2/entries?count=-1", nil)
	if err != nil {
		return err
	}
	catalogue, err := decodeXML[kiwixCatalogue](body)
	if err != nil {
		return err
	}
	for _, entry := range catalogue.Entries {
		for _, link := range entry.Links {
			if link.Type == "text/html" {
				k.books = append(k.books, &kiwixBook{name: unescapePath(path.Base(link.Href)), languages: entry.Language})
			}
		}
	}
	if len(k.books) == 0 {
		return errors.New("its catalogue lists no book")
	}
	// The catalogue is ordered by the archives' random identifiers.
	slices.SortFunc(k.books, func(a, b *kiwixBook) int { return strings.Compare(a.name, b.name) })
	return nil
}

type kiwixFeed struct {
	XMLName xml.Name `xml:"rss"`
	Items   []struct {
		Title       string `xml:"title"`
		Link        string `xml:"link"`
		Description struct {
			Markup string `xml:",innerxml"`
		} `xml:"description"`
	} `xml:"channel>item"`
}

func (k *kiwixServer) searchText(ctx context.Context, book, text string) ([]Result, error) {
	address := withQuery(k.root+"/search", url.Values{
		"books.name": {book}, "pattern": {text}, "format": {"xml"}, "pageLength": {strconv.Itoa(MaxResults)},
	})
	return k.engine.askAPI(ctx, address, nil, func(body []byte) ([]Result, error) {
		feed, err := decodeXML[kiwixFeed](body)
		var results []Result
		for _, item := range feed.Items {
			if article, inBook := k.articlePath(book, item.Link); inBook {
				results = append(results, Result{URL: k.rawURL(book, article), Title: item.Title, Snippet: textOf(item.Description.Markup)})
			}
		}
		return results, err
	})
}

type kiwixSuggestion struct{ Value, Kind, Path string }

func (k *kiwixServer) searchTitles(ctx context.Context, book, text string) ([]Result, error) {
	address := withQuery(k.root+"/suggest", url.Values{"content": {book}, "term": {text}, "count": {strconv.Itoa(MaxResults)}})
	return k.engine.askAPI(ctx, address, nil, func(body []byte) ([]Result, error) {
		suggestions, err := decodeJSON[[]kiwixSuggestion](body)
		var results []Result
		for _, s := range suggestions {
			if s.Kind == "path" {
				results = append(results, Result{URL: k.rawURL(book, html.UnescapeString(s.Path)), Title: html.UnescapeString(s.Value)})
			}
		}
		return results, err
	})
}

// articlePath reads a result's link: ROOT/content/BOOK/PATH from libkiwix 12 on, and ROOT/BOOK/PATH before.
func (k *kiwixServer) articlePath(book, link string) (string, bool) {
	root, err := url.Parse(k.root)
	if err != nil {
		return "", false
	}
	link = strings.TrimPrefix(unescapePath(link), root.Path)
	if article, found := strings.CutPrefix(link, "/content/"+book+"/"); found {
		return article, true
	}
	return strings.CutPrefix(link, "/"+book+"/")
}

func (k *kiwixServer) rawURL(book, article string) string {
	return k.root + escapePath("/raw/"+book+"/content/"+article)
}

func unescapePath(escaped string) string {
	if plain, err := url.PathUnescape(escaped); err == nil {
		return plain
	}
	return escaped
}

// decodeXML is lenient, because the server pastes snippets of HTML into its XML.
func decodeXML[T any](body []byte) (T, error) {
	var reply T
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	if decoder.Decode(&reply) != nil {
		return reply, errors.New("its reply is not the XML of kiwix-serve")
	}
	return reply, nil
}
