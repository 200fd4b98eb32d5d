// Package browser reads pages in Chromium, as a person would see them. All of its traffic passes a [network.Gate].
package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

var (
	// ErrUnavailable marks a browser that is missing, does not start, or was closed.
	ErrUnavailable = errors.New("the browser is unavailable")
	// ErrBlocked marks a bot check, or a site's refusal to show a page.
	ErrBlocked = errors.New("blocked")

	errClosed  = fmt.Errorf("%w: it was closed", ErrUnavailable)
	errCrashed = errors.New("the browser crashed")
)

const (
	defaultTabs    = 4
	defaultTimeout = 20 * time.Second
)

// Config says how to run the browser.
type Config struct {
	// Gate is the way out. Without one, only [Browser.OpenFile] works.
	Gate *network.Gate
	// Path is the program to run. The default is the user's Chrome, Chromium or Edge, else the one that [Install] fetched.
	Path string
	// Headed shows the browser's window.
	Headed bool
	// Tabs is how many pages load at once; more wait their turn. The default is 4.
	Tabs int
	// Timeout is the most time that one page gets, once it has a tab. The default is 20 seconds.
	Timeout time.Duration
}

// Page is what an address held.
type Page struct {
	// URL is the address after all redirects.
	URL    string
	Status int
	// ContentType is "text/html; charset=utf-8" for a rendered page, and the server's own for any other document.
	ContentType string
	// Body is the HTML of a rendered page, or the bytes of any other document.
	Body []byte
}

// Browser starts Chromium when it is first needed, and again after a crash. It is safe for concurrent use.
type Browser struct {
	config Config
	turns  chan struct{}
	closed chan struct{}

	mu      sync.Mutex
	current *process
	// stopping counts the processes that are being cleared away.
	stopping sync.WaitGroup
}

// New starts nothing.
func New(config Config) *Browser {
	config.Tabs = cmp.Or(max(config.Tabs, 0), defaultTabs)
	config.Timeout = cmp.Or(max(config.Timeout, 0), defaultTimeout)
	return &Browser{config: config, turns: make(chan struct{}, config.Tabs), closed: make(chan struct{})}
}

// Warm starts the browser and a tab ahead of the first page, and returns when they are ready.
func (b *Browser) Warm(ctx context.Context) error {
	p, err := b.running(ctx)
	if err != nil || b.config.Gate == nil {
		return err
	}
	t, err := p.web.take(ctx)
	if err == nil {
		p.web.keep(t)
	}
	return err
}

// Open reads a web page after its scripts have run, without the text that a reader could not see. A PDF or another
// document comes back as its bytes. An error status is an error; a bot check or a refusal wraps [ErrBlocked].
func (b *Browser) Open(ctx context.Context, address string) (*Page, error) {
	return b.openWeb(ctx, job{address: address})
}

// OpenRaw gives a page's whole HTML and its status, whatever they are. It is for pages of search results.
func (b *Browser) OpenRaw(ctx context.Context, address string) (*Page, error) {
	return b.openWeb(ctx, job{address: address, raw: true})
}

// OpenFile reads the HTML file at path as [Browser.Open] reads a web page. The page can load the files under the
// folder root and nothing else, not even the web.
func (b *Browser) OpenFile(ctx context.Context, root, path string) (*Page, error) {
	files, address, err := openFolder(root, path)
	if err != nil {
		return nil, err
	}
	defer files.close()
	page, err := b.open(ctx, job{address: address, files: files})
	if err == nil {
		page.URL = files.fileURL(page.URL)
	}
	return page, err
}

func (b *Browser) openWeb(ctx context.Context, j job) (*Page, error) {
	if err := checkWebAddress(j.address); err != nil {
		return nil, err
	}
	if b.config.Gate == nil {
		return nil, errors.New("the browser has no way to the web: set Config.Gate")
	}
	return b.open(ctx, j)
}

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && weburl.IsWeb(parsed)
}

func checkWebAddress(address string) error {
	if !isWebAddress(address) {
		return fmt.Errorf("%q is not a web address: it must start with http:// or https://", address)
	}
	return nil
}

// open tries once more after a crash, which may have been another page's doing.
func (b *Browser) open(ctx context.Context, j job) (*Page, error) {
	select {
	case b.turns <- struct{}{}:
		defer func() { <-b.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	page, err := b.attempt(ctx, j)
	if errors.Is(err, errCrashed) && ctx.Err() == nil {
		page, err = b.attempt(ctx, j)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && isDone(b.closed):
		return nil, errClosed
	}
	return page, err
}

func (b *Browser) attempt(ctx context.Context, j job) (*Page, error) {
	p, err := b.running(ctx)
	if err != nil {
		return nil, err
	}
	tabs := p.web
	if j.files != nil {
		tabs = p.library
	}
	page, err := tabs.read(ctx, j)
	if err != nil && p.hasCrashed(ctx) {
		return nil, errCrashed
	}
	return page, err
}

// running gives a live process. All who ask during a start share that start.
func (b *Browser) running(ctx context.Context) (*process, error) {
	b.mu.Lock()
	if isDone(b.closed) {
		b.mu.Unlock()
		return nil, errClosed
	}
	if b.current == nil || isDone(b.current.ended) {
		b.retire()
		b.current = startProcess(b.config)
	}
	p := b.current
	b.mu.Unlock()
	select {
	case <-p.started:
		return p, p.startErr
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// retire stops the current process in the background. The caller holds mu.
func (b *Browser) retire() {
	if b.current != nil {
		b.stopping.Go(b.current.stop)
		b.current = nil
	}
}

// Close ends the browser and its driver, and removes their temporary files. Pages that are loading fail.
func (b *Browser) Close() error {
	b.mu.Lock()
	if !isDone(b.closed) {
		close(b.closed)
	}
	starting := b.current != nil && !isDone(b.current.started)
	b.retire()
	b.mu.Unlock()
	if starting {
		// A start cannot be cut short. Should this program end first, the driver notices and tidies up.
		_ = within(stopTimeout+stopTimeout/2, func() error { b.stopping.Wait(); return nil })
		return nil
	}
	b.stopping.Wait()
	return nil
}
