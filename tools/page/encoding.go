package page

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 decodes text as a browser would: by its byte-order mark, the content type (which may be empty) or a
// meta element, and otherwise as UTF-8 or Windows-1252.
func UTF8(data []byte, contentType string) ([]byte, error) {
	encoding, _, _ := charset.DetermineEncoding(telling(data), contentType)
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return text, err
}

// telling brings a file's first accent into the one kilobyte that package charset looks at.
// The line end keeps charset from discarding an accent that ends the file.
func telling(data []byte) []byte {
	accent := max(0, slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf }))
	return slices.Concat(data[:min(accent, 1000)], data[accent:min(accent+1024, len(data))], []byte("\n"))
}
