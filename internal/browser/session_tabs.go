package browser

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

// sessionTab is the tab in which a session began, or one that such a tab has opened.
type sessionTab struct {
	id     int
	target cdp.Target
	// frame is the id of its main frame, and of itself.
	frame, url string
	dialog     *Dialog
	// isBlank holds for a new tab until its first page arrives.
	isBlank, hasCrashed bool
	// document is set when the tab shows one that has no text for scripts to read.
	document *Page
}

// scope is where the scripts of a frame's page, or of a worker, run.
type scope struct {
	target  cdp.Target
	context int
}

// tabState is what the browser's events have said of tabs, frames and workers.
type tabState struct {
	firstID string
	// tabs end with the current one.
	tabs      []*sessionTab
	tabsSoFar int
	// guarded gives the id of each target that has been prepared.
	guarded map[cdp.Target]string
	// frames gives each frame's own scope, and scopes has those of workers too.
	frames        map[string]scope
	scopes        map[scope]bool
	pagesReported int
	chooser       *fileChooser
	isReady       bool
}

func newTabState() tabState {
	return tabState{guarded: map[cdp.Target]string{}, frames: map[string]scope{}, scopes: map[scope]bool{}}
}

// current gives a copy of the current tab, which has no id if all are closed.
func (t *tabState) current() sessionTab {
	if len(t.tabs) == 0 {
		return sessionTab{}
	}
	return *t.tabs[len(t.tabs)-1]
}

func (t *tabState) makeCurrent(tab *sessionTab) {
	t.tabs = append(slices.DeleteFunc(t.tabs, func(other *sessionTab) bool { return other == tab }), tab)
}

func (t *tabState) tabWith(frame string) *sessionTab {
	for _, tab := range t.tabs {
		if tab.frame == frame {
			return tab
		}
	}
	return nil
}

type attachedEvent struct {
	SessionID  string
	TargetInfo targetInfo
}

type frameEvent struct {
	FrameID, URL, Disposition, Type string
	Frame                           struct{ ID, URL string }
}

// watchTabs has every new tab, frame and worker wait until it is guarded, and returns when the first tab is.
func (s *Session) watchTabs(ctx context.Context) error {
	on(s, "Target.attachedToTarget", s.attached)
	on(s, "Target.detachedFromTarget", func(from cdp.Target, e attachedEvent) { s.detached(from.Attached(e.SessionID)) })
	on(s, "Inspector.targetCrashed", func(from cdp.Target, _ struct{}) { s.inTab(from, func(tab *sessionTab) { tab.hasCrashed = true }) })
	on(s, "Page.javascriptDialogOpening", func(from cdp.Target, e struct{ Type, Message string }) {
		// A dialog can stop the other tabs of its site too, so its tab becomes the current one.
		s.inTab(from, func(tab *sessionTab) {
			tab.dialog = &Dialog{Kind: e.Type, Message: e.Message}
			s.makeCurrent(tab)
		})
	})
	on(s, "Page.javascriptDialogClosed", func(from cdp.Target, _ struct{}) { s.inTab(from, func(tab *sessionTab) { tab.dialog = nil }) })
	on(s, "Page.fileChooserOpened", func(from cdp.Target, chooser fileChooser) { chooser.target = from; s.chooser = &chooser })
	on(s, "Page.windowOpen", func(cdp.Target, struct{}) { s.expect(newTabKey, briefly) })
	s.watchNavigations()
	s.watchScopes()

	err := s.browser.Send(ctx, "Target.setAutoAttach", params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": []params{{"type": "page"}}})
	if err != nil {
		return err
	}
	if !s.until(ctx, func() bool { return s.isReady }) {
		return errNoTab
	}
	return nil
}

func (s *Session) inTab(target cdp.Target, change func(*sessionTab)) {
	if tab := s.tabWith(s.guarded[target]); tab != nil {
		change(tab)
	}
}

func (s *Session) watchNavigations() {
	on(s, "Page.frameRequestedNavigation", func(_ cdp.Target, e frameEvent) {
		if e.Disposition == "currentTab" {
			s.expect(e.FrameID, briefly)
		}
	})
	on(s, "Page.frameStartedLoading", func(_ cdp.Target, e frameEvent) { s.expect(e.FrameID, briefly) })
	on(s, "Page.frameStoppedLoading", func(_ cdp.Target, e frameEvent) {
		s.arrived(e.FrameID)
		s.arrived(parsedKey + e.FrameID)
	})
	on(s, "Page.domContentEventFired", func(from cdp.Target, _ struct{}) { s.arrived(parsedKey + s.guarded[from]) })
	on(s, "Page.frameDetached", func(_ cdp.Target, e frameEvent) { s.arrived(e.FrameID) })
	on(s, "Page.navigatedWithinDocument", func(_ cdp.Target, e frameEvent) {
		s.arrived(e.FrameID)
		if tab := s.tabWith(e.FrameID); tab != nil {
			s.effect.Navigated = s.effect.Navigated || strings.TrimSuffix(e.URL, "#") != strings.TrimSuffix(tab.url, "#")
			tab.url = e.URL
		}
	})
	on(s, "Page.frameNavigated", func(from cdp.Target, e frameEvent) {
		s.arrived(e.Frame.ID)
		if tab := s.tabWith(e.Frame.ID); tab != nil {
			s.effect.Navigated = s.effect.Navigated || tab.id == s.current().id
			tab.url, tab.isBlank, tab.hasCrashed = e.Frame.URL, false, false
			if e.Type != "BackForwardCacheRestore" {
				s.expect(parsedKey+tab.frame, forParsing)
			}
			s.pagesArrived++
			s.forgetRequestsOf(from)
		}
	})
}

func (s *Session) watchScopes() {
	type description struct {
		ID      int
		AuxData *struct {
			IsDefault bool
			FrameID   string
		}
	}
	on(s, "Runtime.executionContextCreated", func(from cdp.Target, e struct{ Context description }) {
		about, where := e.Context.AuxData, scope{from, e.Context.ID}
		if about == nil || about.FrameID == "" {
			s.scopes[where] = true
		} else if about.IsDefault {
			s.scopes[where], s.frames[about.FrameID] = true, where
		}
	})
	on(s, "Runtime.executionContextDestroyed", func(from cdp.Target, e struct{ ExecutionContextID int }) {
		s.forgetScopes(func(where scope) bool { return where == scope{from, e.ExecutionContextID} })
	})
	on(s, "Runtime.executionContextsCleared", func(from cdp.Target, _ struct{}) {
		s.forgetScopes(func(where scope) bool { return where.target == from })
	})
}

func (t *tabState) forgetScopes(isGone func(scope) bool) {
	maps.DeleteFunc(t.scopes, func(where scope, _ bool) bool { return isGone(where) })
	maps.DeleteFunc(t.frames, func(_ string, where scope) bool { return isGone(where) })
}

func (s *Session) attached(parent cdp.Target, e attachedEvent) {
	target, info := parent.Attached(e.SessionID), e.TargetInfo
	isTab := parent == s.browser
	isOurs := !isTab || info.TargetID == s.firstID || s.tabWith(info.OpenerID) != nil || info.OpenerID != "" && !s.isBorrowed()
	// Several tabs report the one service worker of their site.
	isKnown := info.Type == "service_worker" && slices.Contains(slices.Collect(maps.Values(s.guarded)), info.TargetID)
	if !isOurs || isKnown {
		go func() {
			target.Post("Runtime.runIfWaitingForDebugger", nil)
			parent.Post("Target.detachFromTarget", params{"sessionId": e.SessionID})
		}()
		return
	}
	s.guarded[target] = info.TargetID
	if isTab {
		s.addTab(target, info)
	}
	go s.guard(target, info)
}

func (s *Session) addTab(target cdp.Target, info targetInfo) {
	s.tabsSoFar++
	tab := &sessionTab{id: s.tabsSoFar, target: target, frame: info.TargetID, url: info.URL, isBlank: info.TargetID != s.firstID}
	if s.mode != acting {
		s.tabs = slices.Insert(s.tabs, 0, tab)
		return
	}
	s.tabs = append(s.tabs, tab)
	s.arrived(newTabKey)
	s.expect(tab.frame, briefly)
}

func (s *Session) detached(target cdp.Target) {
	s.arrived(s.guarded[target])
	s.arrived(parsedKey + s.guarded[target])
	s.forgetRequestsOf(target)
	s.forgetScopes(func(where scope) bool { return where.target == target })
	s.tabs = slices.DeleteFunc(s.tabs, func(tab *sessionTab) bool { return tab.target == target })
	delete(s.guarded, target)
}

// guard prepares a target before its first script or request, and then lets it start.
func (s *Session) guard(target cdp.Target, info targetInfo) {
	if s.isBorrowed() {
		target.Post("Fetch.enable", nil)
	}
	target.Post("Target.setAutoAttach", params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
	target.Post("Network.enable", params{"maxTotalBufferSize": 1, "maxResourceBufferSize": 1, "maxPostDataSize": 1})
	target.Post("Runtime.enable", nil)
	target.Post("Runtime.addBinding", params{"name": s.name})
	guard := fmt.Sprintf("(() => {%s; guardSockets(%q, %q)})()", pageScript("sockets"), s.name, s.key)
	if info.Type == "page" || info.Type == "iframe" {
		target.Post("Page.enable", nil)
		target.Post("Network.setBypassServiceWorker", params{"bypass": true})
		target.Post("Page.setInterceptFileChooserDialog", params{"enabled": true})
		target.Post("Emulation.setFocusEmulationEnabled", params{"enabled": true})
		source := fmt.Sprintf("%s; (() => {%s; watchTimers()})()", guard, pageScript("timers"))
		target.Post("Page.addScriptToEvaluateOnNewDocument", params{"source": source, "runImmediately": true})
	} else {
		target.Post("Runtime.evaluate", params{"expression": guard})
	}
	ctx, cancel := context.WithTimeout(context.Background(), launchTimeout)
	defer cancel()
	if target.Send(ctx, "Runtime.runIfWaitingForDebugger", nil) == nil {
		s.update(func() { s.isReady = true })
	}
}

func (s *Session) switchTo(ctx context.Context, id int) error {
	var tab *sessionTab
	s.update(func() {
		if at := slices.IndexFunc(s.tabs, func(tab *sessionTab) bool { return tab.id == id }); at >= 0 {
			tab = s.tabs[at]
			s.makeCurrent(tab)
		}
	})
	if tab == nil {
		return ErrGone
	}
	return tab.target.Send(ctx, "Page.bringToFront", nil)
}

// closeBlankTab closes a new tab whose first page will not come. The caller holds mu.
func (s *Session) closeBlankTab(frame string) {
	if tab := s.tabWith(frame); tab != nil && tab.isBlank {
		s.tabs = slices.DeleteFunc(s.tabs, func(other *sessionTab) bool { return other == tab })
		go s.browser.Post("Target.closeTarget", params{"targetId": frame})
	}
}

func (s *Session) copyTabs() (tabs []sessionTab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, tab := range s.tabs {
		tabs = append(tabs, *tab)
	}
	return tabs
}

// leaveTabs aborts what is held and dismisses dialogs, so that no page is left waiting.
func (s *Session) leaveTabs() {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	for _, held := range locked(s, func() []*outgoing { return slices.Clone(s.held) }) {
		_ = held.resolve(ctx, false)
	}
	for _, tab := range s.copyTabs() {
		if tab.dialog != nil {
			_ = tab.target.Send(ctx, "Page.handleJavaScriptDialog", params{"accept": false})
		}
	}
}

// closeOwnTabs leaves a running browser as it was found.
func (s *Session) closeOwnTabs() {
	ctx, cancel := context.WithTimeout(context.Background(), closeTimeout)
	defer cancel()
	for _, tab := range s.copyTabs() {
		if s.config.TargetMatch != "" && tab.frame == s.firstID {
			continue
		}
		// What a page sends as it closes would be paused, and then sent on with nobody to judge it.
		brief, stop := context.WithTimeout(ctx, briefly)
		_ = tab.target.Send(brief, "Emulation.setScriptExecutionDisabled", params{"value": true})
		stop()
		_ = s.browser.Send(ctx, "Target.closeTarget", params{"targetId": tab.frame})
	}
	if s.config.TargetMatch != "" {
		for _, where := range locked(s, func() []scope { return slices.Collect(maps.Keys(s.scopes)) }) {
			_ = s.tellVerdict(ctx, where, everyMessage, false)
		}
	}
}
