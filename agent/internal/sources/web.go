package sources

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/tools/search"
)

var errClosed = errors.New("the sources were closed")

// wayOut is the gate and the browser behind it. Each starts when it is first needed.
type wayOut struct {
	rules    network.Config
	settings browser.Config

	mu      sync.Mutex
	gate    *network.Gate
	browser *browser.Browser
	closed  bool
	warming sync.WaitGroup
}

func (w *wayOut) open() (*network.Gate, *browser.Browser, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil, nil, errClosed
	}
	if w.gate == nil {
		gate, err := network.Start(w.rules)
		if err != nil {
			return nil, nil, err
		}
		w.settings.Gate = gate
		w.gate, w.browser = gate, browser.New(w.settings)
	}
	return w.gate, w.browser, nil
}

// warm starts the browser in the background. A failure comes again with the first page.
func (w *wayOut) warm(ctx context.Context) {
	if _, chromium, err := w.open(); err == nil {
		w.warming.Go(func() { _ = chromium.Warm(ctx) })
	}
}

func (w *wayOut) do(request *http.Request) (*http.Response, error) {
	gate, _, err := w.open()
	if err != nil {
		return nil, err
	}
	return gate.Client().Do(request)
}

func (w *wayOut) openResults(ctx context.Context, address string) (search.Reply, error) {
	_, chromium, err := w.open()
	if err != nil {
		return search.Reply{}, err
	}
	results, err := chromium.OpenRaw(ctx, address)
	if errors.Is(err, browser.ErrBlocked) {
		err = blockedEngine{err}
	}
	if err != nil {
		return search.Reply{}, err
	}
	return search.Reply{Status: results.Status, Body: results.Body}, nil
}

// blockedEngine is the browser's report of a block, in a form that the engines know.
type blockedEngine struct{ error }

func (blockedEngine) Unwrap() error { return search.ErrBlocked }

func (w *wayOut) close() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.gate != nil && !w.closed {
		err = errors.Join(w.browser.Close(), w.gate.Close())
	}
	w.closed = true
	w.warming.Wait()
	return err
}
