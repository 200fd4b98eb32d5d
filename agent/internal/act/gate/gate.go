// Package gate decides which of a page's requests may leave the browser. It looks at what an action sets off, and no
// model has a say in it.
package gate

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// lateEffect is how long after a click a new kind of request still counts as its doing.
const lateEffect = 5 * time.Second

// Rules are what the user allows.
type Rules struct {
	// MayVisit says whether the browser may go to an address.
	MayVisit func(address string) bool
	Secrets  *secret.Vault
}

// Intent is what code knows about the action that is under way.
type Intent struct {
	Verb    browser.Verb
	Control browser.Control
	// Typed is the text that was typed last into the control's form.
	Typed string
	// SignsIn marks the submitting of a form that holds a sign-in and nothing else.
	SignsIn, RefusesCookies bool
	// Risky marks a label that says pay, send or delete.
	Risky bool
	// Reveals marks an action that is meant only to show something, or to get a dialog out of the way.
	Reveals bool
}

// Gate judges the requests of one session. It is safe for concurrent use.
type Gate struct {
	mu     sync.Mutex
	rules  Rules
	intent Intent
	began  time.Time
	// hasNavigated is set once the action has led to another page.
	hasNavigated bool
	// isAllowed is set once the action's change has been let go.
	isAllowed bool
	// idle holds the shapes of what pages send by themselves.
	idle []shape
	// changes are the requests of this action that were held.
	changes []browser.Request
}

// Use sets the rules, for a new task or a follow-up.
func (g *Gate) Use(rules Rules) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.rules, g.intent, g.isAllowed = rules, Intent{}, false
}

// Begin announces an action.
func (g *Gate) Begin(intent Intent) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.intent, g.began, g.changes, g.hasNavigated, g.isAllowed = intent, time.Now(), nil, false, false
}

// Allow lets the page load what it needs after the current action's change. A further change is held like the first.
func (g *Gate) Allow() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.isAllowed, g.began = true, time.Now()
}

// Judge says what becomes of a request.
func (g *Gate) Judge(request browser.Request) browser.Verdict {
	g.mu.Lock()
	rules := g.rules
	g.mu.Unlock()
	isSafe := request.Method == http.MethodGet || request.Method == http.MethodHead || request.Kind == "preflight"
	if leaks(request, rules.Secrets) || (request.Kind == "document" || !isSafe && request.Method != "WEBSOCKET") && !rules.MayVisit(request.URL) {
		return browser.Drop
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	isOwn := g.isOwn(request)
	g.hasNavigated = g.hasNavigated || request.Main && isSafe && !g.intent.Risky
	switch {
	case request.Redirected, request.Kind == "preflight", isSafe && (!isOwn || !g.intent.endangers(request)):
		return browser.Pass
	case !isSafe && !g.intent.Risky && isQuery(request), isOwn && g.intent.passes(request, rules.Secrets):
		return browser.Pass
	case isTracking(request, g.intent), isOwn && g.intent.RefusesCookies, slices.ContainsFunc(g.idle, shapeOf(request).repeats):
		return browser.Drop
	case isQuery(request):
		return browser.Pass
	case !isOwn, g.intent.onlyLooks(request):
		g.idle = append(g.idle, shapeOf(request))
		return browser.Drop
	}
	return g.change(request, isSafe)
}

// isOwn reports whether a request is the doing of the current action. What a new page sends as it loads is not.
func (g *Gate) isOwn(request browser.Request) bool {
	if request.Idle && (!g.intent.commits() || time.Since(g.began) > lateEffect) {
		return false
	}
	return request.Kind == "document" || !g.hasNavigated
}

// change holds a request, so that it can be reviewed and allowed. The same one again is dropped.
func (g *Gate) change(request browser.Request, isSafe bool) browser.Verdict {
	switch {
	case isSafe && g.isAllowed:
		return browser.Pass
	case !isSafe && slices.ContainsFunc(g.changes, func(r browser.Request) bool {
		return r.Method == request.Method && r.URL == request.URL && r.Body == request.Body
	}):
		return browser.Drop
	}
	g.changes = append(g.changes, request)
	return browser.Hold
}

// commits reports whether the action is of a kind that pages answer with a change.
func (i Intent) commits() bool {
	return slices.Contains([]browser.Verb{browser.Click, browser.Press, browser.Answer, browser.Drag, browser.Upload, browser.Choose}, i.Verb) &&
		(i.Control.Role != browser.Link || i.Risky) && !i.RefusesCookies && !i.SignsIn
}

// onlyLooks reports whether an action that moves about a page has set off a report about that, which can be dropped.
// After a link, a tab or typing, that is a request whose body has no fields.
func (i Intent) onlyLooks(request browser.Request) bool {
	if request.Kind == "document" || request.Method == http.MethodGet || i.Risky {
		return false
	}
	isOpaque := request.Method == http.MethodPost && request.Body != "" && len(fieldsOf(request.Body)) == 0 && !carries(request, i.Typed)
	isMove := i.Reveals || i.Verb == browser.Type || i.Control.Role == browser.Link || i.Control.Role == browser.PageTab || i.Control.Folded
	return slices.Contains([]browser.Verb{browser.Scroll, browser.Hover, browser.Back, browser.Switch}, i.Verb) || isMove && isOpaque
}
