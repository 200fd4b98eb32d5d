package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	maxPageBytes = 16 << 20
	// maxTotalBytes is for a page with all that it loads.
	maxTotalBytes    = 64 << 20
	maxDocumentBytes = 64 << 20
	maxRedirects     = 15
)

var (
	errPageTooLarge     = fmt.Errorf("the page is larger than %d MB", maxPageBytes>>20)
	errLoadsTooMuch     = fmt.Errorf("the page loads more than %d MB", maxTotalBytes>>20)
	errDocumentTooLarge = fmt.Errorf("the document is larger than %d MB", maxDocumentBytes>>20)
	errRedirects        = fmt.Errorf("the page redirects more than %d times", maxRedirects)
	errLeavesWeb        = errors.New("the page leads to an address that is not on the web")
	errBotCheck         = fmt.Errorf("%w: the page is a bot check", ErrBlocked)
)

// statusError is an HTTP status that brings no page.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the site answered %d %s", int(s), http.StatusText(int(s)))
}

func (s statusError) Is(target error) bool {
	refusals := []statusError{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests, http.StatusUnavailableForLegalReasons}
	return target == ErrBlocked && slices.Contains(refusals, s)
}

// downloaded is the cause of a visit's end when the address held a document, not a page.
type downloaded struct{ document *Page }

func (downloaded) Error() string { return "the address holds a document" }

// job is a page to read.
type job struct {
	address string
	raw     bool
	// files is set for a page of the library.
	files *folder
}

// visit is what the network has done for one job.
type visit struct {
	job
	frame string
	// fail ends the visit. The first cause counts.
	fail context.CancelCauseFunc
	// changed is signalled when the state changes.
	changed chan struct{}
	// onlyFetches is set once the page has been clicked.
	onlyFetches atomic.Bool

	mu    sync.Mutex
	state progress
	// pending holds the requests whose answers may change the page.
	pending map[string]bool
	// documents holds the bytes so far of each HTML document.
	documents  map[string]int
	totalBytes int
}

// progress is a visit at one moment.
type progress struct {
	URL    string
	Status int
	// navigations counts the documents that the tab has asked for, and navigating is set until the last one answers.
	navigations int
	navigating  bool
	// began and waiting count the requests whose answers may change the page.
	began, waiting int
	// arriving is the request for the page's own HTML, until its last byte.
	arriving string
}

func newVisit(j job, frame string, fail context.CancelCauseFunc) *visit {
	return &visit{job: j, frame: frame, fail: fail, changed: make(chan struct{}, 1), pending: map[string]bool{}, documents: map[string]int{}}
}

func (v *visit) head() progress {
	v.mu.Lock()
	defer v.mu.Unlock()
	now := v.state
	now.waiting = len(v.pending)
	return now
}

func (v *visit) update(change func()) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change()
	select {
	case v.changed <- struct{}{}:
	default:
	}
}

// until waits for a state of the visit, or for the end of ctx.
func (v *visit) until(ctx context.Context, reached func(progress) bool) {
	for !reached(v.head()) {
		select {
		case <-v.changed:
		case <-ctx.Done():
			return
		}
	}
}

// navigationBegan counts redirects of every kind: by header, by meta tag and by script.
func (v *visit) navigationBegan(address string) (allowed bool) {
	v.update(func() {
		v.state.URL, v.state.Status, v.state.navigating = address, http.StatusOK, v.files == nil
		v.state.navigations++
		clear(v.pending)
		allowed = v.state.navigations <= maxRedirects+1
	})
	if !allowed {
		v.fail(errRedirects)
	}
	return allowed
}

func (v *visit) responseBegan(status int) {
	v.update(func() { v.state.Status, v.state.navigating = status, false })
}

func (v *visit) navigationFailed() { v.responseBegan(0) }

func (v *visit) requestBegan(event networkEvent) {
	v.update(func() {
		switch event.Type {
		case "Document":
			v.documents[event.RequestID] = 0
			if event.FrameID == v.frame {
				v.state.arriving = event.RequestID
			}
		case "Script", "Stylesheet", "XHR", "Fetch":
			v.pending[event.RequestID] = true
			v.state.began++
		}
	})
}

func (v *visit) requestEnded(event networkEvent) {
	v.update(func() {
		delete(v.pending, event.RequestID)
		if v.state.arriving == event.RequestID {
			v.state.arriving = ""
		}
	})
}

// dataArrived counts bytes after decompression.
func (v *visit) dataArrived(event networkEvent) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if size, isDocument := v.documents[event.RequestID]; isDocument {
		v.documents[event.RequestID] = size + event.DataLength
	}
	v.totalBytes += event.DataLength
	switch {
	case v.documents[event.RequestID] > maxPageBytes:
		v.fail(errPageTooLarge)
	case v.totalBytes > maxTotalBytes:
		v.fail(errLoadsTooMuch)
	}
}
