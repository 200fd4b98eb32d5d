package browser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
	"github.com/localbrowse/localbrowse/internal/network"
)

// Errors of [Session.Act] after which the action has not been done, and the session can go on.
var (
	ErrGone        = errors.New("the control is no longer there")
	ErrCovered     = errors.New("the control is covered")
	ErrWrongOrigin = errors.New("the field belongs to another origin than the secret")
)

// errUnsuited marks an action that its control, or the page as it stands, does not take.
var errUnsuited = errors.New("that cannot be done")

// closeTimeout is how long each step of an orderly end may take.
const closeTimeout = 10 * time.Second

// SessionConfig says how to run a [Session].
type SessionConfig struct {
	// Gate is the way out. A browser at CDPURL does not use it.
	Gate *network.Gate
	// Path and Headed are as in [Config].
	Path   string
	Headed bool
	// Profile is a folder that keeps cookies and storage from one session to the next. One session uses it at a time.
	Profile string
	// CDPURL is the DevTools address of a running browser, in which the session opens a tab of its own.
	CDPURL string
	// TargetMatch takes over the first window of that browser with this text in its title or address. It stays open.
	TargetMatch string
	// Trace is the path of a Playwright trace to write. A session with one types no secrets.
	Trace string
	// Downloads is a folder, made when it is first needed. Without one, downloads are refused.
	Downloads string
	// State is from [Session.State]. A Profile and a running browser have their own.
	State []byte
	// Secrets are masked in pictures from the start, as those that are typed are from then on.
	Secrets []string
	// Judge is asked about every request of every tab, frame and worker, each step of a redirect, and every WebSocket
	// message. It is called concurrently. Without one, all but GET and HEAD are held.
	Judge func(Request) Verdict
}

// Session acts on pages, one action at a time, and holds what they send until it is released.
// Only Close may be called while another method runs.
type Session struct {
	config SessionConfig
	// ended is closed when Close begins.
	ended chan struct{}
	close func() error

	process *process
	profile playwright.BrowserContext
	browser cdp.Target
	relay   *relay
	lock    *flock.Flock
	// scratch holds unfinished downloads and traces.
	scratch string
	unclaim func()
	// name is that of the session's binding and world in each frame. key is unknown to pages.
	name, key string

	// These belong to the caller's goroutine.
	worlds map[string]*frameWorld
	// owners gives the world of each control that has been listed.
	owners     map[int]*frameWorld
	nextNumber int
	lastView   *View
	// touched is the frame of the action under way.
	touched *frameWorld
	secrets []string
	// passwords are those that pages have filled in.
	passwords []string
	pages     map[string]playwright.Page

	mu sync.Mutex
	// changed is closed and replaced whenever what mu guards changes.
	changed chan struct{}
	tabState
	traffic
}

// OpenSession starts a browser, or joins a running one. Its failures wrap [ErrUnavailable].
func OpenSession(ctx context.Context, config SessionConfig) (*Session, error) {
	if config.Judge == nil {
		config.Judge = holdChanges
	}
	s := &Session{
		config: config, ended: make(chan struct{}), changed: make(chan struct{}), name: "_" + randomName(), key: randomName(),
		worlds: map[string]*frameWorld{}, owners: map[int]*frameWorld{}, nextNumber: 1, secrets: slices.Clone(config.Secrets), pages: map[string]playwright.Page{},
		tabState: newTabState(), traffic: newTraffic(),
	}
	s.close = sync.OnceValue(s.stop)
	s.process = newProcess()
	go s.process.run(s.start)
	select {
	case <-s.process.started:
	case <-ctx.Done():
		// A start cannot be cut short. Should this program end first, the driver notices and tidies up.
		_ = within(stopTimeout, s.Close)
		return nil, ctx.Err()
	}
	if err := s.process.startErr; err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

func holdChanges(r Request) Verdict {
	if r.Method == http.MethodGet || r.Method == http.MethodHead {
		return Pass
	}
	return Hold
}

// isBorrowed says whether the browser is one that the session did not start.
func (s *Session) isBorrowed() bool { return s.config.CDPURL != "" }

// Go opens an address in the current tab. A page with an error status is no error: [View] has the status.
func (s *Session) Go(ctx context.Context, address string) (Effect, error) {
	if err := checkWebAddress(address); err != nil {
		return Effect{}, err
	}
	return s.step(ctx, loading, func(ctx context.Context, tab sessionTab) error {
		navigated, err := cdp.Ask[struct{ ErrorText string }](ctx, tab.target, "Page.navigate", params{"url": address})
		if refusal := locked(s, func() error { return s.refusal }); refusal != nil {
			return refusal
		}
		switch navigated.ErrorText {
		case "", "net::ERR_ABORTED", "net::ERR_HTTP_RESPONSE_CODE_FAILURE", "net::ERR_INVALID_AUTH_CREDENTIALS":
			return err
		}
		return explainNavigation(navigated.ErrorText)
	})
}

// Close aborts what is held, and ends all that the session started. Its error says what could not be saved.
func (s *Session) Close() error { return s.close() }

func (s *Session) stop() error {
	close(s.ended)
	s.process.end()
	<-s.process.started
	// Chromium sends paused requests on when DevTools leaves, so the way out closes first.
	if s.relay != nil {
		s.relay.close()
	}
	var err error
	if s.process.startErr == nil {
		s.leaveTabs()
		err = errors.Join(s.saveTrace(), s.saveProfile())
	}
	if s.isBorrowed() {
		s.closeOwnTabs()
	}
	s.process.stop()
	if s.lock != nil {
		_ = s.lock.Unlock()
	}
	if s.unclaim != nil {
		s.unclaim()
		_ = os.RemoveAll(s.scratch)
	}
	return err
}

// locked reads what the session's events change.
func locked[T any](s *Session, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

// update changes the session's state and wakes all who wait on it.
func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// until waits for a state, which is tested under the lock. It gives up when ctx or the session ends.
func (s *Session) until(ctx context.Context, reached func() bool) bool {
	for {
		s.mu.Lock()
		isReached, changed := reached(), s.changed
		s.mu.Unlock()
		if isReached {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		case <-s.process.ended:
			return false
		}
	}
}

// on has an event change the session's state.
func on[Event any](s *Session, name string, handle func(cdp.Target, Event)) {
	cdp.Listen(s.browser, name, func(from cdp.Target, event Event) { s.update(func() { handle(from, event) }) })
}

// explain names the real cause of an error, if that is the end of the browser or of ctx.
func (s *Session) explain(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case isDone(s.ended):
		return errClosed
	case isDone(s.process.ended), err != nil && s.process.hasCrashed(ctx):
		return fmt.Errorf("%w: %w", ErrUnavailable, errCrashed)
	}
	return err
}
