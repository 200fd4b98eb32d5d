package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

// How long a session waits for what it expects.
const (
	forSocketReply = 300 * time.Millisecond
	// briefly is for what the browser has announced and should begin at once.
	briefly = time.Second
	// forCalm is for a page that keeps changing, or keeps asking for more.
	forCalm = 2 * time.Second
	// forChange is what the verb Wait allows.
	forChange = 3 * time.Second
	forData   = 5 * time.Second
	// forParsing is for the rest of a page that has begun to arrive.
	forParsing = 15 * time.Second
	// forPage is also for the reply to a request that may change something, and for a page's answer to our scripts.
	forPage     = 30 * time.Second
	forDownload = 5 * time.Minute
)

// The keys of what is expected before it has an id.
const (
	// parsedKey goes before the id of a tab.
	parsedKey      = "parsed "
	newTabKey      = "new tab"
	downloadKey    = "download"
	redirectKey    = "redirect"
	socketReplyKey = "socket reply"
)

var (
	errStalled = fmt.Errorf("%w while a dialog is open or the page waits for a request that is held", errUnsuited)
	errSilent  = fmt.Errorf("the page did not load or answer within %v", forPage)
)

// mode is what the session is doing.
type mode int

const (
	idle mode = iota
	loading
	acting
)

// expectation is something that an action set off, and that may yet change the page.
type expectation struct {
	deadline time.Time
	// from and askedAt are set for a request of a page's scripts.
	from    cdp.Target
	askedAt time.Time
}

// expect never shortens a wait. It ignores what begins between actions.
func (t *traffic) expect(key string, patience time.Duration) {
	e, deadline := t.expected[key], time.Now().Add(patience)
	if t.mode != idle && key != "" && deadline.After(e.deadline) {
		e.deadline = deadline
		t.expected[key] = e
		t.activity++
	}
}

func (t *traffic) expectData(from cdp.Target, key string) {
	t.expected[key] = expectation{from: from, askedAt: time.Now()}
	t.expect(key, forData)
}

func (t *traffic) arrived(key string) { delete(t.expected, key) }

// forgetRequestsOf is for a page or a worker that has gone. Its requests may have ended without a word.
func (t *traffic) forgetRequestsOf(target cdp.Target) {
	soon := time.Now().Add(briefly)
	for _, o := range t.sent {
		if t.expected[o.networkID].from == target && t.expected[o.id].deadline.After(soon) {
			t.expected[o.id] = expectation{deadline: soon}
		}
	}
	maps.DeleteFunc(t.expected, func(_ string, e expectation) bool { return e.from == target })
}

// awaitDeadline waits until a time that is read under the lock, and that events may move.
func (s *Session) awaitDeadline(ctx context.Context, deadline func() time.Time) {
	for known := locked(s, deadline); time.Now().Before(known) && ctx.Err() == nil && !isDone(s.process.ended); known = locked(s, deadline) {
		waiting, cancel := context.WithDeadline(ctx, known)
		s.until(waiting, func() bool { return !deadline().Equal(known) })
		cancel()
	}
}

// awaitReplies waits for the status of each request that may have changed something. That needs nothing of the page.
func (s *Session) awaitReplies(ctx context.Context) {
	sent := locked(s, func() []*outgoing { return slices.Clone(s.sent) })
	for _, o := range sent {
		if !o.Idle && o.Method != http.MethodGet && o.Kind != "ping" {
			s.awaitDeadline(ctx, func() time.Time { return s.expected[o.id].deadline })
		}
	}
}

// isStalled says whether the current tab can run no script of ours. DevTools waits while a tab is between pages.
func (s *Session) isStalled() bool {
	tab := s.current()
	return tab.dialog != nil || s.queued > 0 && len(s.held) > 0 || slices.ContainsFunc(s.held, func(o *outgoing) bool { return o.Kind == "document" && (!o.Main || o.frame == tab.frame) })
}

// responsive gives a context for work in the current tab, which ends when the tab cannot be expected to answer.
func (s *Session) responsive(ctx context.Context) (context.Context, func()) {
	ctx, stop := context.WithTimeoutCause(ctx, forPage, errSilent)
	ctx, cancel := context.WithCancelCause(ctx)
	hadCrashed := locked(s, func() bool { return s.current().hasCrashed })
	if locked(s, s.isStalled) {
		cancel(errStalled)
	}
	go func() {
		isLost := func() bool { return s.current().hasCrashed && !hadCrashed }
		s.until(ctx, func() bool { return s.isStalled() || isLost() || len(s.held) > 0 })
		// A page can do nothing else while it waits for a synchronous request.
		grace, stop := context.WithTimeout(ctx, forData)
		defer stop()
		s.until(grace, func() bool { return s.isStalled() || isLost() })
		if locked(s, isLost) || isDone(s.process.ended) {
			cancel(errTabGone)
		}
		cancel(errStalled)
	}()
	return ctx, func() { cancel(nil); stop() }
}

// begin starts an action, and gives the number of tabs so far.
func (s *Session) begin(as mode) (tabs int) {
	s.update(func() {
		s.mode, s.refusal, s.chooser, tabs = as, nil, nil, s.tabsSoFar
		s.pagesArrived = 0
		clear(s.expected)
		clear(s.timesAsked)
	})
	return tabs
}

// end lets the page settle, and gives what has happened since the last Effect.
func (s *Session) end(ctx context.Context, tabsBefore int) (effect Effect, err error) {
	s.settle(ctx, s.touched)
	s.awaitReplies(ctx)
	s.update(func() {
		effect, err = s.effect, s.failure
		effect.OpenedTab = s.current().id > tabsBefore
		for _, o := range s.sent {
			effect.Sent = append(effect.Sent, o.Request)
		}
		for _, o := range s.held {
			effect.Held, o.isShown = append(effect.Held, o.Request), true
		}
		s.mode, s.effect, s.sent, s.failure = idle, Effect{}, nil, nil
	})
	s.hidePasswords(effect)
	return effect, s.explain(ctx, err)
}

// step does something in the current tab, and lets the page settle.
func (s *Session) step(ctx context.Context, as mode, do func(context.Context, sessionTab) error) (Effect, error) {
	tab := locked(s, s.current)
	if err := s.explain(ctx, nil); err != nil {
		return Effect{}, err
	}
	if tab.id == 0 {
		return Effect{}, errTabGone
	}
	if locked(s, s.isStalled) {
		return Effect{}, errStalled
	}
	before := s.begin(as)
	s.touched = nil
	work, stop := s.responsive(ctx)
	err := do(work, tab)
	stop()
	hasLeft := locked(s, func() bool { return s.current().id != tab.id })
	if errors.Is(err, errStalled) || hasLeft && !errors.Is(err, ErrGone) {
		// The action itself opened the dialog, sent the request or closed the tab.
		err = nil
	}
	if err != nil {
		s.update(func() { s.mode = idle })
		return Effect{}, s.explain(ctx, err)
	}
	return s.end(ctx, before)
}

// settle waits until nothing is expected and the page is calm, or until a request is held or a dialog opens.
func (s *Session) settle(ctx context.Context, touched *frameWorld) {
	ctx, cancel := context.WithTimeout(ctx, forDownload)
	defer cancel()
	// A page has forCalm from its arrival to ask for what it needs. What it asks for later is its polling.
	deadline, pages := time.Now().Add(forCalm), 0
	for round := 0; ctx.Err() == nil; round++ {
		s.awaitExpected(ctx, deadline)
		if arrived := locked(s, func() int { return s.pagesArrived }); round == 0 || arrived > pages && arrived <= maxRedirects {
			deadline, pages = time.Now().Add(forCalm), arrived
		}
		activity := locked(s, func() int { return s.activity })
		if locked(s, s.isStalled) || isDone(s.process.ended) {
			return
		}
		if locked(s, s.isHolding) {
			// The others of the same action are a moment behind.
			_ = s.calm(ctx, nil, 0)
			s.until(ctx, func() bool { return s.judging == 0 })
			return
		}
		isLast := time.Now().After(deadline)
		err := s.calm(ctx, touched, time.Until(deadline))
		if isLast || locked(s, func() bool { return err == nil && s.activity == activity && s.judging == 0 }) {
			return
		}
	}
}

func (s *Session) isHolding() bool {
	return slices.ContainsFunc(s.held, func(o *outgoing) bool { return !o.isShown })
}

// awaitExpected waits for what is expected, each thing until its own deadline.
// Data that was asked for after the cutoff is left out.
func (s *Session) awaitExpected(ctx context.Context, cutoff time.Time) {
	s.awaitDeadline(ctx, func() (latest time.Time) {
		if s.isStalled() || s.isHolding() {
			return latest
		}
		for _, e := range s.expected {
			if isPolling := e.askedAt.After(cutoff); !isPolling && e.deadline.After(latest) {
				latest = e.deadline
			}
		}
		return latest
	})
}

// calm waits for the scripts and animations of the current tab, and of the frame that was acted in.
func (s *Session) calm(ctx context.Context, touched *frameWorld, limit time.Duration) error {
	ctx, stop := s.responsive(ctx)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, max(limit, 0)+forCalm)
	defer cancel()
	if touched != nil && touched.parent != nil {
		_, _ = inWorld[struct{}](ctx, touched, "calm", limit.Milliseconds())
	}
	_, _, err := inFrame[struct{}](ctx, s, locked(s, s.current).mainFrame(), "calm", limit.Milliseconds())
	return err
}
