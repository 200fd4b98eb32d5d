package browser

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

// hand does one action in a tab.
type hand struct {
	*Session
	Action
	tab  sessionTab
	page playwright.Page
	// world is that of the action's control, or else of the tab.
	world *frameWorld
}

var verbs = map[Verb]func(hand, context.Context) error{
	Click: hand.click, Type: hand.typeText, Choose: hand.choose, Press: hand.press, Hover: hand.hover, Drag: hand.drag,
	Scroll: hand.scroll, Back: hand.back, Upload: hand.upload, Wait: hand.wait,
}

// Act does one thing, once, and waits until the page settles, a request is held or a dialog opens.
func (s *Session) Act(ctx context.Context, a Action) (Effect, error) {
	do := verbs[a.Verb]
	switch {
	case a.Verb == Answer:
		return s.inBrowser(ctx, func(ctx context.Context) error { return s.answer(ctx, a) })
	case a.Verb == Switch:
		return s.inBrowser(ctx, func(ctx context.Context) error { return s.switchTo(ctx, a.Target) })
	case a.Verb == Wait && locked(s, s.isStalled):
		return s.inBrowser(ctx, func(context.Context) error { return nil })
	case do == nil:
		return Effect{}, fmt.Errorf("%w: there is no verb %q", errUnsuited, a.Verb)
	case locked(s, func() bool { return s.isStalled() && s.isHolding() }):
		return Effect{}, fmt.Errorf("%w: the page has sent a request by itself, which Wait collects", ErrCovered)
	}
	return s.step(ctx, acting, func(ctx context.Context, tab sessionTab) (err error) {
		h := hand{Session: s, Action: a, tab: tab}
		if h.page, err = s.pageOf(ctx, tab); err != nil {
			return err
		}
		if h.world, err = h.prepare(ctx); err != nil {
			return err
		}
		s.touched = h.world
		// The page may have filled one in since it was looked at.
		passwords, _ := inWorld[[]string](ctx, h.world, "passwords")
		s.notePasswords(passwords)
		return do(h, ctx)
	})
}

// inBrowser does what needs no answer from the page, and lets it settle.
func (s *Session) inBrowser(ctx context.Context, do func(context.Context) error) (Effect, error) {
	if err := s.explain(ctx, nil); err != nil {
		return Effect{}, err
	}
	before := s.begin(acting)
	work, cancel := context.WithTimeoutCause(ctx, forPage, errSilent)
	defer cancel()
	if err := do(work); err != nil {
		s.update(func() { s.mode = idle })
		return Effect{}, s.explain(ctx, err)
	}
	return s.end(ctx, before)
}

func (s *Session) answer(ctx context.Context, a Action) error {
	tab := locked(s, s.current)
	if tab.dialog == nil {
		return fmt.Errorf("%w: no dialog is open", ErrGone)
	}
	if a.SecretFor != "" {
		return fmt.Errorf("%w: a secret is typed only into a field", errUnsuited)
	}
	if err := tab.target.Send(ctx, "Page.handleJavaScriptDialog", params{"accept": a.Accept, "promptText": a.Text}); err != nil {
		return err
	}
	s.until(ctx, func() bool { return s.current().dialog != tab.dialog })
	return nil
}

// prepare tells the page's watchers that an action begins, and gives the world in which it does.
func (h hand) prepare(ctx context.Context) (*frameWorld, error) {
	if h.Verb == Wait {
		_, top, err := inFrame[struct{}](ctx, h.Session, h.tab.mainFrame(), "awaitChange", 0)
		return top, err
	}
	_, top, err := inFrame[struct{}](ctx, h.Session, h.tab.mainFrame(), "begin")
	if err != nil || h.Control == 0 && (h.Verb == Press || h.Verb == Scroll || h.Verb == Back) {
		return top, err
	}
	w, err := h.ownerOf(h.Control)
	if err == nil && w.parent != nil {
		_, err = inWorld[struct{}](ctx, w, "begin")
	}
	return w, err
}

func (h hand) ownerOf(control int) (*frameWorld, error) {
	if w := h.owners[control]; w != nil && w.top().frame == h.tab.frame {
		return w, nil
	}
	return nil, ErrGone
}

// input sends one event of the keyboard or the mouse. The page's handlers may keep it from returning.
func input(ctx context.Context, send func() error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	_, err := await(ctx, func() (struct{}, error) { return struct{}{}, send() })
	return err
}

// fault is how the scripts say why they did nothing.
type fault string

func (f fault) err() error {
	return map[fault]error{"gone": ErrGone, "covered": ErrCovered, "unsuited": errUnsuited, "origin": ErrWrongOrigin}[f]
}

// onControl calls a script's function that takes the action's control, and gives a fault.
func (h hand) onControl(ctx context.Context, function string, values ...any) error {
	f, err := inWorld[fault](ctx, h.world, function, append([]any{h.Control}, values...)...)
	if err != nil {
		return err
	}
	return f.err()
}

// aim is what aim.js gives: a point, or why there is none.
type aim struct {
	X                float64 `json:"x"`
	Y                float64 `json:"y"`
	Scrolled         bool    `json:"scrolled"`
	Downloads        bool    `json:"downloads"`
	Fault            fault   `json:"fault"`
	UnderSuggestions bool    `json:"underSuggestions"`
}

// locate gives the point of the tab at which a control is on top.
func (h hand) locate(ctx context.Context, control int) (at aim, err error) {
	owner, err := h.ownerOf(control)
	if err != nil {
		return at, err
	}
	anywhere := h.Verb == Drag || h.Verb == Scroll || h.Verb == Hover
	for _, centre := range []bool{false, true} {
		at, err = inWorld[aim](ctx, owner, "aim", control, anywhere, centre)
		for w := owner; w.parent != nil && err == nil && at.Fault == ""; w = w.parent {
			at, err = inWorld[aim](ctx, w.parent, "aimThrough", w.number, at)
		}
		if err != nil || at.Fault != "covered" || owner.parent == nil {
			break
		}
	}
	if err != nil {
		return at, err
	}
	return at, at.Fault.err()
}

// uncover locates a control after closing what the last action left open over it, as a person would without a thought:
// a menu under the pointer, or a field's suggestions.
func (h hand) uncover(ctx context.Context, control int) (aim, error) {
	at, err := h.locate(ctx, control)
	if !errors.Is(err, ErrCovered) {
		return at, err
	}
	err = input(ctx, func() error { return h.page.Mouse().Move(0, 0) })
	if err == nil && at.UnderSuggestions {
		err = h.key(ctx, "Tab")
	}
	if err == nil {
		_, err = inWorld[struct{}](ctx, h.world, "calm", forCalm.Milliseconds())
	}
	if err != nil {
		return at, err
	}
	return h.locate(ctx, control)
}

// reach moves the pointer onto a control, and follows it if the pointer's arrival or an animation moves it.
func (h hand) reach(ctx context.Context, control int) (aim, error) {
	const tries = 5
	at, err := h.uncover(ctx, control)
	for try := 0; err == nil && try < tries; try++ {
		before := at
		if err = input(ctx, func() error { return h.page.Mouse().Move(before.X, before.Y) }); err != nil {
			break
		}
		if at, err = h.locate(ctx, control); math.Hypot(at.X-before.X, at.Y-before.Y) < 2 {
			break
		}
	}
	return at, err
}

func (h hand) hover(ctx context.Context) error {
	_, err := h.reach(ctx, h.Control)
	return err
}

func (h hand) click(ctx context.Context) error {
	at, err := h.reach(ctx, h.Control)
	if err != nil {
		return err
	}
	if at.Downloads {
		h.update(func() { h.expect(downloadKey, forCalm) })
	}
	return input(ctx, func() error { return h.page.Mouse().Click(at.X, at.Y) })
}

func (h hand) drag(ctx context.Context) error {
	const steps, firstPull = 5, 6
	if _, err := h.locate(ctx, h.Target); err != nil {
		return err
	}
	from, err := h.reach(ctx, h.Control)
	if err != nil {
		return err
	}
	// What is dragged may come to lie over its goal, so a goal that is in view is located first.
	to, err := h.locate(ctx, h.Target)
	if err == nil && to.Scrolled {
		from, err = h.reach(ctx, h.Control)
	}
	if err != nil {
		return err
	}
	mouse := h.page.Mouse()
	glide := func(x, y float64) error {
		return input(ctx, func() error { return mouse.Move(x, y, playwright.MouseMoveOptions{Steps: new(steps)}) })
	}
	err = errors.Join(input(ctx, func() error { return mouse.Down() }), glide(from.X+firstPull, from.Y+firstPull))
	if err == nil && to.Scrolled {
		to, err = h.locate(ctx, h.Target)
	}
	if err == nil {
		// Sortable lists make room once the pointer is past the middle of an item.
		err = errors.Join(glide(to.X, to.Y), glide(to.X+math.Copysign(2, to.X-from.X), to.Y+math.Copysign(2, to.Y-from.Y)))
	}
	return errors.Join(err, input(ctx, func() error { return mouse.Up() }))
}

func (h hand) choose(ctx context.Context) error {
	if _, err := h.uncover(ctx, h.Control); err != nil {
		return err
	}
	err := h.onControl(ctx, "choose", h.Text)
	if errors.Is(err, errUnsuited) && ctx.Err() == nil {
		return fmt.Errorf("%w: the control is no list with the option %q", err, h.Text)
	}
	return err
}

func (h hand) scroll(ctx context.Context) error { return h.onControl(ctx, "scrollToEnd") }

func (h hand) back(ctx context.Context) error {
	past, err := cdp.Ask[history](ctx, h.tab.target, "Page.getNavigationHistory", nil)
	if err != nil {
		return err
	}
	entry, exists := past.previous()
	if !exists {
		return fmt.Errorf("%w: there is no page to go back to", errUnsuited)
	}
	h.update(func() { h.expect(h.tab.frame, briefly) })
	return h.tab.target.Send(ctx, "Page.navigateToHistoryEntry", params{"entryId": entry})
}

// wait ends as soon as there is something to tell.
func (h hand) wait(ctx context.Context) error {
	waiting, cancel := context.WithTimeout(ctx, forChange+time.Second)
	defer cancel()
	go func() {
		defer cancel()
		h.until(waiting, func() bool { return h.isHolding() || h.effect.Navigated || len(h.effect.Downloads) > 0 })
	}()
	_, _ = inWorld[struct{}](waiting, h.world, "awaitChange", forChange.Milliseconds())
	return nil
}
