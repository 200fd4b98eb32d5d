package browser

import (
	"context"
	"errors"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// Read gives the current tab as [Browser.Open] gives a page, with its frames, but opens nothing that is folded.
// An error status is no error.
func (s *Session) Read(ctx context.Context) (*Page, error) {
	return observe(ctx, s, func(ctx context.Context, tab sessionTab) (*Page, error) {
		if tab.document != nil && tab.document.URL == tab.url {
			return new(*tab.document), nil
		}
		frames := mostFrames
		return s.readFrame(ctx, tab.mainFrame(), &frames)
	})
}

var (
	// frameMark is what frames.js writes in place of a frame. A page's own text and attributes are escaped.
	frameMark = regexp.MustCompile(`<!--\d+-->`)
	frameBody = regexp.MustCompile(`(?s)</head>(?:<body[^>]*>)?(.*?)(?:</body>)?</html>$`)
)

func (s *Session) readFrame(ctx context.Context, frame frameWorld, framesLeft *int) (*Page, error) {
	type reading struct {
		numbered
		snapshot
		TextType string
		Status   int
	}
	read, w, err := inFrame[reading](ctx, s, frame, "read", s.reserveNumbers(), maxPageBytes)
	if err != nil {
		return nil, err
	}
	s.nextNumber = read.NextNumber
	read.URL = s.queryWithoutPasswords(read.URL)
	switch {
	case strings.HasPrefix(read.URL, errorPage):
		return nil, errors.New("the page could not be loaded")
	case read.TooLarge || len(read.HTML) > maxPageBytes:
		return nil, errPageTooLarge
	case read.TextType != "":
		return &Page{URL: read.URL, Status: read.Status, ContentType: read.TextType + "; charset=utf-8", Body: []byte(read.HTML)}, nil
	}
	whole := frameMark.ReplaceAllStringFunc(read.HTML, func(mark string) string {
		number, _ := strconv.Atoi(strings.Trim(mark, "<!->"))
		inner := intoChild(ctx, w, number, framesLeft, s.readFrame)
		if inner == nil {
			return ""
		}
		if inner.ContentType != renderedType {
			return "<pre>" + html.EscapeString(string(inner.Body)) + "</pre>"
		}
		if body := frameBody.FindSubmatch(inner.Body); body != nil {
			return fmt.Sprintf("<div>%s</div>", body[1])
		}
		return ""
	})
	return &Page{URL: read.URL, Status: read.Status, ContentType: renderedType, Body: []byte(whole)}, context.Cause(ctx)
}
