package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

const (
	// mostFrames is how many of a page's frames are looked into.
	mostFrames = 50
	// frameRole marks the place of a frame among the controls that controls.js lists.
	frameRole Role = "frame"
)

// numbered is in the reply of each script that gives numbers to elements.
type numbered struct{ NextNumber int }

// listing is what controls.js says of one frame.
type listing struct {
	numbered
	URL, Title, Origin  string
	Status              int
	BotCheck, CanScroll bool
	Controls            []Control
	Passwords           []string
	Lines               []struct {
		Text  string
		Frame int
	}
}

// Look gives the current tab as it stands. While a page waits for a request that is held, it gives the last View.
func (s *Session) Look(ctx context.Context) (*View, error) {
	view, err := observe(ctx, s, s.lookAt)
	tab := locked(s, s.current)
	switch {
	case errors.Is(err, errStalled) && tab.dialog == nil && s.lastView != nil:
		view = new(*s.lastView)
	case errors.Is(err, errStalled):
		view = &View{Dialog: tab.dialog}
	case err != nil:
		return nil, err
	}
	if err := s.addTabs(ctx, view, tab); err != nil {
		return nil, s.explain(ctx, err)
	}
	view.URL = s.queryWithoutPasswords(view.URL)
	if view.Dialog == nil {
		s.lastView = new(*view)
	}
	return view, nil
}

// observe reads from the current tab, and starts again when the page is replaced meanwhile.
func observe[Result any](ctx context.Context, s *Session, read func(context.Context, sessionTab) (Result, error)) (result Result, err error) {
	if err := s.explain(ctx, nil); err != nil {
		return result, err
	}
	work, stop := s.responsive(ctx)
	defer stop()
	for range maxRedirects {
		tab := locked(s, s.current)
		if tab.id == 0 || tab.hasCrashed {
			return result, s.explain(ctx, errTabGone)
		}
		if result, err = read(work, tab); !errors.Is(err, ErrGone) {
			return result, s.explain(ctx, err)
		}
	}
	return result, s.explain(ctx, errInterrupted)
}

func (s *Session) lookAt(ctx context.Context, tab sessionTab) (*View, error) {
	frames := mostFrames
	view, err := s.lookInto(ctx, tab.mainFrame(), &frames)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(view.Controls, func(c Control) bool { return c.Role == Draggable }) {
		view.Controls = slices.DeleteFunc(view.Controls, func(c Control) bool { return c.Role == DropZone })
	}
	if strings.HasPrefix(view.URL, errorPage) {
		view.URL = ""
	}
	return view, nil
}

// lookInto lists a frame with the frames inside it, as long as framesLeft lasts.
func (s *Session) lookInto(ctx context.Context, frame frameWorld, framesLeft *int) (*View, error) {
	_, w, err := inFrame[struct{}](ctx, s, frame, "hearListeners")
	if err != nil {
		return nil, err
	}
	if own := locked(s, func() scope { return s.frames[w.frame] }); own.context != 0 {
		tell := "(() => {" + pageScript("listeners") + "; tellListeners(getEventListeners)})()"
		_ = own.target.Send(ctx, "Runtime.evaluate", params{"expression": tell, "contextId": own.context, "includeCommandLineAPI": true, "silent": true})
	}
	found, err := inWorld[listing](ctx, w, "look", s.reserveNumbers())
	if err != nil {
		return nil, err
	}
	s.nextNumber = found.NextNumber
	s.notePasswords(found.Passwords)
	view := &View{URL: found.URL, Title: found.Title, Status: found.Status, BotCheck: found.BotCheck, CanScroll: found.CanScroll}
	if strings.HasPrefix(found.URL, errorPage) {
		found.Controls = nil // Its button would send a form again.
	}
	linesOf := map[int][]string{}
	for _, control := range found.Controls {
		if control.Role != frameRole {
			control.Origin, s.owners[control.ID] = found.Origin, w
			view.Controls = append(view.Controls, control)
			continue
		}
		inner := intoChild(ctx, w, control.ID, framesLeft, s.lookInto)
		if inner == nil || strings.HasPrefix(inner.URL, errorPage) {
			continue
		}
		linesOf[control.ID] = inner.Lines
		for _, c := range inner.Controls {
			c.Modal, c.Covered, c.Group = c.Modal || control.Modal, c.Covered || control.Covered, cmp.Or(c.Group, control.Group)
			view.Controls = append(view.Controls, c)
		}
	}
	for _, line := range found.Lines {
		if line.Text != "" {
			view.Lines = append(view.Lines, line.Text)
		}
		view.Lines = append(view.Lines, linesOf[line.Frame]...)
	}
	return view, context.Cause(ctx)
}

// reserveNumbers gives the first number that a script may use. Should its reply be lost, none is given twice.
func (s *Session) reserveNumbers() int {
	const moreThanAPageHas = 1 << 16
	s.nextNumber += moreThanAPageHas
	return s.nextNumber - moreThanAPageHas
}

// intoChild reads a frame. One that fails, hangs or is past the limit gives nothing, and costs only itself.
func intoChild[Result any](ctx context.Context, parent *frameWorld, number int, framesLeft *int, read func(context.Context, frameWorld, *int) (*Result, error)) *Result {
	if *framesLeft--; *framesLeft < 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, forData)
	defer cancel()
	frame, err := parent.child(ctx, number)
	if err != nil {
		return nil
	}
	result, err := read(ctx, frame, framesLeft)
	if err != nil {
		return nil
	}
	return result
}

type history struct {
	CurrentIndex int
	Entries      []struct {
		ID  int
		URL string
	}
}

// previous is the id of the entry to go back to, unless that is the blank page with which a tab begins.
func (h history) previous() (id int, exists bool) {
	if h.CurrentIndex < 1 || h.Entries[h.CurrentIndex-1].URL == "about:blank" {
		return 0, false
	}
	return h.Entries[h.CurrentIndex-1].ID, true
}

// addTabs adds what the browser knows without asking the page.
func (s *Session) addTabs(ctx context.Context, view *View, current sessionTab) error {
	ctx, cancel := context.WithTimeoutCause(ctx, forPage, errSilent)
	defer cancel()
	// A tab that is between pages has no history to give.
	past, _ := cdp.Ask[history](ctx, current.target, "Page.getNavigationHistory", nil)
	_, view.CanGoBack = past.previous()
	found, err := cdp.Ask[struct{ TargetInfos []targetInfo }](ctx, s.browser, "Target.getTargets", nil)
	view.Tabs = nil
	for _, tab := range s.copyTabs() {
		at := slices.IndexFunc(found.TargetInfos, func(info targetInfo) bool { return info.TargetID == tab.frame })
		switch {
		case at < 0:
		case tab.id != current.id:
			view.Tabs = append(view.Tabs, Tab{ID: tab.id, URL: s.queryWithoutPasswords(found.TargetInfos[at].URL), Title: s.withoutPasswords(found.TargetInfos[at].Title)})
		case view.URL == "":
			view.URL, view.Title = found.TargetInfos[at].URL, found.TargetInfos[at].Title
		}
	}
	return err
}
