package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/network"
)

// clearTimeout is how long a page that has been read may take to leave its tab.
const clearTimeout = 2 * time.Second

var errTabGone = errors.New("the page crashed or closed its tab")

// tab reads one page at a time. Playwright dismisses its dialogs.
type tab struct {
	devtools
	page  playwright.Page
	frame string
	gate  *network.Gate
	pages int
	gone  atomic.Bool
	// visit is nil between pages.
	visit atomic.Pointer[visit]
	// cleared, if set, says whether the last page has left.
	cleared chan bool
}

func openTab(profile playwright.BrowserContext, gate *network.Gate) (*tab, error) {
	page, err := profile.NewPage()
	if err != nil {
		return nil, err
	}
	t := &tab{page: page, gate: gate}
	if t.session, err = profile.NewCDPSession(page); err == nil {
		err = t.watch()
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// watch passes what happens in the tab to its current visit.
func (t *tab) watch() error {
	ctx := context.Background()
	target, err := ask[struct{ TargetInfo struct{ TargetID string } }](ctx, t.devtools, "Target.getTargetInfo", nil)
	if err != nil {
		return err
	}
	t.frame = target.TargetInfo.TargetID

	lose := func(playwright.Page) {
		t.gone.Store(true)
		if v := t.visit.Load(); v != nil {
			v.fail(errTabGone)
		}
	}
	t.page.OnCrash(lose)
	t.page.OnClose(lose)
	t.page.OnPopup(func(popup playwright.Page) { go func() { _ = popup.Close() }() })

	listen(t.devtools, "Fetch.requestPaused", func(r pausedRequest) { go t.route(t.visit.Load(), r) })
	listen(t.devtools, "Fetch.authRequired", func(c authChallenge) { go t.answerChallenge(c) })
	for name, handle := range map[string]func(*visit, networkEvent){
		"Network.requestWillBeSent": (*visit).requestBegan,
		"Network.dataReceived":      (*visit).dataArrived,
		"Network.loadingFinished":   (*visit).requestEnded,
		"Network.loadingFailed":     (*visit).requestEnded,
	} {
		listen(t.devtools, name, func(event networkEvent) {
			if v := t.visit.Load(); v != nil {
				handle(v, event)
			}
		})
	}
	return errors.Join(
		t.send(ctx, "Network.enable", params{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1}),
		t.send(ctx, "Fetch.enable", params{"patterns": t.patterns(), "handleAuthRequests": true}),
	)
}

// clear empties the tab in the background, so that the page's scripts stop.
func (t *tab) clear() {
	cleared := make(chan bool, 1)
	t.cleared = cleared
	go func() {
		_, err := t.page.Goto("about:blank", playwright.PageGotoOptions{
			WaitUntil: playwright.WaitUntilStateCommit,
			Timeout:   new(float64(clearTimeout.Milliseconds())),
		})
		cleared <- err == nil
		if err != nil {
			t.close()
		}
	}()
}

func (t *tab) isReady(ctx context.Context) bool {
	if cleared := t.cleared; cleared != nil {
		t.cleared = nil
		if ok, _ := await(ctx, func() (bool, error) { return <-cleared, nil }); !ok {
			return false
		}
	}
	return !t.gone.Load()
}

func (t *tab) close() { _ = t.page.Close() }
