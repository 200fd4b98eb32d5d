package page

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	headSize   = 1 << 10  // where a text declares its encoding
	sampleSize = 64 << 10 // what an undeclared encoding is recognised from
)

var metaCharset = regexp.MustCompile(`(?i)<meta\s[^>]*charset`)

// UTF8 decodes text as a browser would: by its byte-order mark, the content type (which may be empty) or a
// meta element, and otherwise in the encoding that its bytes are recognised as.
func UTF8(data []byte, contentType string) ([]byte, error) {
	found, _, isCertain := charset.DetermineEncoding(data, contentType)
	if !isCertain && !metaCharset.Match(data[:min(len(data), headSize)]) {
		accent := max(0, bytes.IndexFunc(data, func(r rune) bool { return r >= utf8.RuneSelf }))
		rest := data[accent-accent%headSize:]
		found = recognise(rest[:min(len(rest), sampleSize)])
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(found.NewDecoder()), data)
	return text, err
}

// recognise asks chardet only about bytes that are not UTF-8, since it takes UTF-8 with few accents for Latin-1. Its ties
// come in any order, and it gives 10 to an encoding that is merely possible: both go to Windows-1252, the web's default.
func recognise(sample []byte) encoding.Encoding {
	_, _, err := encoding.UTF8Validator.Transform(make([]byte, len(sample)), sample, len(sample) < sampleSize)
	if !errors.Is(err, encoding.ErrInvalidUTF8) {
		return unicode.UTF8
	}
	guesses, _ := chardet.NewTextDetector().DetectAll(sample) // fails only by having no guess
	slices.SortFunc(guesses, func(a, b chardet.Result) int {
		return cmp.Or(b.Confidence-a.Confidence, cmp.Compare(a.Charset, b.Charset))
	})
	best, confidence := encoding.Encoding(charmap.Windows1252), 10
	for _, guess := range guesses {
		found, name := charset.Lookup(guess.Charset)
		if found != nil && (guess.Confidence > confidence || guess.Confidence == confidence && name == "windows-1252") {
			best, confidence = found, guess.Confidence
		}
	}
	return best
}
