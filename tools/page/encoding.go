package page

import (
	"bytes"
	"io"

	"golang.org/x/net/html/charset"
)

// UTF8 decodes text in whatever encoding it was saved. The content type may be empty.
func UTF8(data []byte, contentType string) ([]byte, error) {
	text, err := charset.NewReader(bytes.NewReader(data), contentType)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(text)
}
