package page

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/emersion/go-message"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// readMHTML reads the first HTML part of a saved page. Later ones are its frames.
func readMHTML(ctx context.Context, in source) (*Page, error) {
	const format = "a saved web page"
	part, err := message.Read(bytes.NewReader(unixLines(in.data)))
	if err != nil && !message.IsUnknownCharset(err) {
		return nil, refusal.Damaged(format, err)
	}
	for parts := part.MultipartReader(); !isHTML(part); {
		if parts == nil {
			return nil, refusal.Damaged(format, errors.New("it holds no HTML"))
		}
		if part, err = parts.NextPart(); err != nil && !message.IsUnknownCharset(err) {
			return nil, refusal.Damaged(format, err)
		}
		if inner := part.MultipartReader(); inner != nil {
			parts = inner
		}
	}
	contentType := contentTypeOf(part, err)
	markup, err := io.ReadAll(io.LimitReader(part.Body, maxText+1))
	if err != nil {
		return nil, refusal.Damaged(format, err)
	}
	if len(markup) > maxText {
		return nil, refusal.TooLarge("its page is", maxText)
	}
	return readHTML(ctx, source{data: markup, url: cmp.Or(webAddress(part), in.url), contentType: contentType})
}

func isHTML(part *message.Entity) bool {
	mediaType, _, _ := part.Header.ContentType()
	return mediaType == "text/html" || mediaType == "application/xhtml+xml"
}

// webAddress is where on the web a part was saved from, which its links are relative to.
func webAddress(part *message.Entity) string {
	if from := baseURL(part.Header.Get("Content-Location"), ""); from != nil && (from.Scheme == "http" || from.Scheme == "https") {
		return from.String()
	}
	return ""
}
