package office

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// Book is an EPUB book.
type Book struct {
	About
	// Chapters are the XHTML files of the book, in reading order.
	Chapters [][]byte
}

// EPUB reads a book.
func EPUB(data []byte) (Book, error) {
	archive, err := Open(data, "an EPUB book")
	if err != nil {
		return Book{}, err
	}
	container, err := archive.xml("META-INF/container.xml")
	if err != nil {
		return Book{}, err
	}
	contents := attr(container, "full-path", "rootfiles", "rootfile")
	root, err := archive.xml(contents)
	if err != nil {
		return Book{}, err
	}
	encrypted := map[string]bool{} // often only fonts
	for _, reference := range archive.optional("META-INF/encryption.xml").FindElements(".//CipherReference") {
		encrypted[resolve(".", attr(reference, "URI"))] = true
	}
	files := map[string]string{} // by id
	for _, item := range root.FindElements("manifest/item") {
		if strings.Contains(attr(item, "media-type"), "html") {
			files[attr(item, "id")] = resolve(path.Dir(contents), attr(item, "href"))
		}
	}
	book := Book{About: dublinCore(root)}
	for _, reference := range root.FindElements("spine/itemref") {
		name, isText := files[attr(reference, "idref")]
		if !isText {
			continue
		}
		if encrypted[name] {
			return Book{}, fmt.Errorf("locked by DRM, or %w", refusal.ErrProtected)
		}
		chapter, err := archive.read(name)
		if err != nil {
			return Book{}, err
		}
		book.Chapters = append(book.Chapters, chapter)
	}
	return book, nil
}

func resolve(folder, href string) string {
	if name, err := url.PathUnescape(href); err == nil {
		href = name
	}
	return path.Join(folder, href)
}
