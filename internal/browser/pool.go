package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/network"
)

// pagesPerTab bounds what the driver and Chromium pile up for one tab.
const pagesPerTab = 50

var errNoTab = errors.New("the browser opened no tab")

// pool is a set of tabs that share cookies, a cache and a way out. Opening a tab costs more than reading a page.
type pool struct {
	chromium playwright.Browser
	// gate is nil for tabs that reach nothing.
	gate    *network.Gate
	timeout time.Duration

	once       sync.Once
	profile    playwright.BrowserContext
	profileErr error

	mu   sync.Mutex
	idle []*tab
}

func (p *pool) read(ctx context.Context, j job) (*Page, error) {
	t, err := p.take(ctx)
	if err != nil {
		return nil, err
	}
	page, err := t.read(ctx, j, p.timeout)
	// A tab is not trusted after a failure, since the page may have hung it. The library's are never shared.
	if _, orderly := errors.AsType[statusError](err); (err == nil || orderly) && j.files == nil && t.pages < pagesPerTab {
		p.keep(t)
	} else {
		go t.close()
	}
	return page, err
}

func (p *pool) keep(t *tab) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, t)
}

func (p *pool) takeIdle() *tab {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	t := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return t
}

// take gives a tab that is ready for a page.
func (p *pool) take(ctx context.Context) (*tab, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, launchTimeout, errNoTab)
	defer cancel()
	for t := p.takeIdle(); t != nil; t = p.takeIdle() {
		if t.isReady(ctx) {
			return t, nil
		}
		go t.close()
	}
	return await(ctx, func() (*tab, error) {
		t, err := p.open()
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNoTab, err)
		}
		if ctx.Err() != nil {
			t.close()
		}
		return t, nil
	})
}

func (p *pool) open() (*tab, error) {
	p.once.Do(func() { p.profile, p.profileErr = p.newProfile() })
	if p.profileErr != nil {
		return nil, p.profileErr
	}
	return openTab(p.profile, p.gate)
}

func (p *pool) newProfile() (playwright.BrowserContext, error) {
	options := playwright.BrowserNewContextOptions{
		AcceptDownloads: new(false),
		ServiceWorkers:  playwright.ServiceWorkerPolicyBlock,
		ReducedMotion:   playwright.ReducedMotionReduce,
		Proxy:           proxyAt(deadEnd),
	}
	if p.gate != nil {
		// Tabs give the password themselves: Playwright would turn off the cache, and offer it to any site that asks.
		options.Proxy = proxyAt("http://" + gateURL(p.gate).Host)
	}
	profile, err := p.chromium.NewContext(options)
	if err != nil {
		return nil, err
	}
	return profile, profile.AddInitScript(playwright.Script{Content: new(watchScript)})
}

func gateURL(gate *network.Gate) *url.URL {
	address, _ := url.Parse(gate.URL())
	return address
}
