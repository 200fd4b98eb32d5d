package browser

import (
	"context"
	"net/http"
	"time"
)

const (
	mostMoreClicks = 30
	// forMoreClicks is the time after which no further click begins.
	forMoreClicks = 4 * time.Second
)

// openMore clicks what shows more of a page. From the first click on, the page can only fetch: it cannot send or leave.
func (t *tab) openMore(ctx context.Context, w world, v *visit, patience time.Duration) error {
	if hasMore, err := call[bool](ctx, w, "reading.hasMore()"); err != nil || !hasMore {
		return err
	}
	v.onlyFetches.Store(true)
	patterns := append(t.patterns(), params{"resourceType": "XHR"}, params{"resourceType": "Fetch"})
	if err := t.send(ctx, "Fetch.enable", params{"patterns": patterns, "handleAuthRequests": true}); err != nil {
		return err
	}
	if err := t.send(ctx, "Runtime.evaluate", params{"expression": "WebSocket.prototype.send = () => {}"}); err != nil {
		return err
	}
	deadline := time.Now().Add(min(forMoreClicks, patience))
	for range mostMoreClicks {
		clicked, err := call[bool](ctx, w, "reading.clickMore()")
		if clicked {
			err = settle(ctx, w, v, patienceWithText)
		}
		if err != nil {
			return err
		}
		if !clicked || time.Now().After(deadline) {
			break
		}
	}
	_, err := call[bool](ctx, w, "reading.gatherMore()")
	return err
}

func isFetch(r pausedRequest) bool {
	return r.ResourceType != "Document" && (r.Request.Method == http.MethodGet || r.Request.Method == http.MethodHead)
}
