package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const (
	// A page that never comes to rest is read as it stands: soon if it has an article's worth of text, later if not.
	patienceWithText = time.Second
	patienceWithout  = 5 * time.Second

	renderedType = "text/html; charset=utf-8"
	// errorPage is the start of the address of what Chromium shows in place of a page.
	errorPage = "chrome-error:"
)

// read does one job, and leaves the tab clearing itself for the next.
func (t *tab) read(ctx context.Context, j job, timeout time.Duration) (*Page, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the page did not load or answer within %v", timeout))
	defer cancel()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	v := newVisit(j, t.frame, fail)
	t.pages++
	t.visit.Store(v)
	page, err := t.load(ctx, v, timeout)
	t.visit.Store(nil)
	if ctx.Err() != nil {
		page, err = nil, context.Cause(ctx)
	}
	if result, isDocument := errors.AsType[downloaded](err); isDocument {
		page, err = result.document, nil
	}
	t.clear()
	return page, err
}

func (t *tab) load(ctx context.Context, v *visit, timeout time.Duration) (*Page, error) {
	navigated, err := ask[struct{ ErrorText string }](ctx, t.devtools, "Page.navigate", params{"url": v.address})
	if err != nil {
		return nil, err
	}
	if navigated.ErrorText != "" {
		if status := v.head().Status; status >= http.StatusBadRequest {
			return v.withoutBody(status)
		}
		if strings.HasSuffix(navigated.ErrorText, "ERR_ABORTED") {
			// A crash aborts the navigation a moment before it is reported.
			select {
			case <-ctx.Done():
			case <-time.After(time.Second):
			}
		}
		return nil, explainNavigation(navigated.ErrorText)
	}
	// A page that moves on by itself takes our scripts with it, so start again on each document.
	for interruptions := 0; ctx.Err() == nil; {
		v.until(ctx, func(now progress) bool { return !now.navigating })
		before := v.head()
		// Half of the time goes to a slow line, before HTML that never ends is read as it stands.
		arriving, stop := context.WithTimeout(ctx, timeout/2)
		v.until(arriving, func(now progress) bool { return now.arriving == "" })
		stop()
		page, err := t.readDocument(ctx, v, min(patienceWithout, timeout/4))
		switch {
		case v.head().navigations != before.navigations:
		case errors.Is(err, errInterrupted) && interruptions < maxRedirects:
			interruptions++
		default:
			return page, err
		}
	}
	return nil, context.Cause(ctx)
}

// withoutBody is the outcome of an error status with an empty body, which Chromium takes for a failure.
func (v *visit) withoutBody(status int) (*Page, error) {
	if !v.raw {
		return nil, statusError(status)
	}
	return &Page{URL: v.head().URL, Status: status, ContentType: renderedType}, nil
}

func explainNavigation(code string) error {
	code = strings.TrimPrefix(code, "net::")
	if strings.HasPrefix(code, "ERR_CERT_") {
		return fmt.Errorf("the site's certificate is not trusted (%s)", code)
	}
	return fmt.Errorf("the page could not be loaded (%s)", code)
}

// readDocument reads what the tab shows now.
func (t *tab) readDocument(ctx context.Context, v *visit, patience time.Duration) (*Page, error) {
	world, err := t.enterWorld(ctx)
	if err != nil {
		return nil, err
	}
	if err := settle(ctx, world, v, patience); err != nil {
		return nil, err
	}
	function := "wholePage"
	if !v.raw {
		function = "seenPage"
		acted, err := call[bool](ctx, world, "reading.actAsReader()")
		if acted {
			err = settle(ctx, world, v, min(patience, patienceWithText))
		}
		if err == nil {
			err = t.openMore(ctx, world, v, patience)
		}
		if err != nil {
			return nil, err
		}
	}
	read, err := call[snapshot](ctx, world, fmt.Sprintf("reading.%s(%d)", function, maxPageBytes))
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(read.URL, errorPage):
		return nil, fmt.Errorf("the page leads to %s, which could not be loaded", v.head().URL)
	case !isWebAddress(read.URL):
		return nil, errLeavesWeb
	case read.TooLarge:
		return nil, errPageTooLarge
	case read.BotCheck:
		return nil, errBotCheck
	case !v.raw && v.head().Status >= http.StatusBadRequest:
		return nil, statusError(v.head().Status)
	}
	return &Page{URL: read.URL, Status: v.head().Status, ContentType: renderedType, Body: []byte(read.HTML)}, nil
}

// settle waits while the page is loading, changing, or waiting for an answer that could change it.
func settle(ctx context.Context, w world, v *visit, patience time.Duration) error {
	start := time.Now()
	for {
		before := v.head()
		left := patience - time.Since(start)
		hasText, err := call[bool](ctx, w, fmt.Sprintf("reading.rest(%d, %d)", left.Milliseconds(), (patienceWithText-time.Since(start)).Milliseconds()))
		if err != nil {
			return err
		}
		deadline := start.Add(patience)
		if hasText {
			deadline = start.Add(min(patience, patienceWithText))
		}
		now := v.head()
		atRest := now.waiting == 0 && now.began == before.began
		if atRest || now.navigations != before.navigations || time.Now().After(deadline) {
			return nil
		}
		waiting, stop := context.WithDeadline(ctx, deadline)
		v.until(waiting, func(now progress) bool { return now.waiting == 0 })
		stop()
	}
}
