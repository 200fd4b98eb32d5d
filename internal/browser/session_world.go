package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
	"github.com/localbrowse/localbrowse/internal/oneline"
)

var actingScripts = sync.OnceValue(func() string {
	return "globalThis.acting ??= (() => {" +
		pageScript("tree", "reader", "sight", "snapshot", "survey", "known", "roles", "names", "layers", "calm", "controls", "aim", "fields", "frames") +
		`; return {look, passwords, hearListeners, elementOf, read, patches, begin, calm, awaitChange, aim, aimThrough,
			fieldKind, focus, selectContent, setReadOnly, setValue, typeSecret, choose, scrollToEnd}})()`
})

// frameWorld is where our scripts run in one document: they share its elements, but the page cannot redefine what they call.
type frameWorld struct {
	frame  string
	target cdp.Target
	// parent is the world around a frame, in which the frame's element has this number.
	parent *frameWorld
	number int
	// object holds the scripts' functions.
	object string
}

// mainFrame is a tab's world before it is entered.
func (t sessionTab) mainFrame() frameWorld { return frameWorld{frame: t.frame, target: t.target} }

func runScript[Value any](ctx context.Context, target cdp.Target, method string, p params) (scriptResult[Value], error) {
	reply, err := cdp.Ask[scriptResult[Value]](ctx, target, method, p)
	if _, refused := errors.AsType[*cdp.Error](err); refused || errors.Is(err, cdp.ErrDetached) {
		err = fmt.Errorf("%w: its page has been replaced", ErrGone)
	}
	if reply.ExceptionDetails != nil {
		err = fmt.Errorf("the page could not be read: %.300s", oneline.Of(reply.ExceptionDetails.Exception.Description))
	}
	return reply, err
}

func (w *frameWorld) call(function string, values []any) params {
	arguments := make([]params, len(values))
	for i, value := range values {
		arguments[i] = params{"value": value}
	}
	return params{"objectId": w.object, "arguments": arguments, "awaitPromise": true, "functionDeclaration": "function (...values) { return this." + function + "(...values) }"}
}

// inWorld calls one of the scripts' functions. It fails with [ErrGone] once the document has been replaced.
func inWorld[Value any](ctx context.Context, w *frameWorld, function string, values ...any) (Value, error) {
	p := w.call(function, values)
	p["returnByValue"] = true
	reply, err := runScript[Value](ctx, w.target, "Runtime.callFunctionOn", p)
	return reply.Result.Value, err
}

// inFrame calls a function in whichever document a frame shows now.
func inFrame[Value any](ctx context.Context, s *Session, frame frameWorld, function string, values ...any) (Value, *frameWorld, error) {
	var none Value
	if frame.frame == "" {
		return none, nil, errTabGone
	}
	if w := s.worlds[frame.frame]; w != nil {
		if value, err := inWorld[Value](ctx, w, function, values...); !errors.Is(err, ErrGone) {
			return value, w, err
		}
	}
	w, err := s.enter(ctx, frame)
	if err != nil {
		return none, nil, err
	}
	value, err := inWorld[Value](ctx, w, function, values...)
	return value, w, err
}

func (s *Session) enter(ctx context.Context, w frameWorld) (*frameWorld, error) {
	// A frame from another site is a target of its own.
	s.update(func() {
		for target, id := range s.guarded {
			if id == w.frame {
				w.target = target
			}
		}
	})
	created, err := cdp.Ask[struct{ ExecutionContextID int }](ctx, w.target, "Page.createIsolatedWorld", params{"frameId": w.frame, "worldName": s.name})
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w: %w", ErrGone, err)
	}
	if err != nil {
		return nil, err
	}
	scripts, err := runScript[struct{}](ctx, w.target, "Runtime.evaluate", params{"expression": actingScripts(), "contextId": created.ExecutionContextID})
	if err != nil {
		return nil, err
	}
	w.object = scripts.Result.ObjectID
	s.worlds[w.frame] = &w
	return &w, nil
}

// element gives the id by which DevTools knows a numbered element.
func (w *frameWorld) element(ctx context.Context, number int) (string, error) {
	reply, err := runScript[struct{}](ctx, w.target, "Runtime.callFunctionOn", w.call("elementOf", []any{number}))
	if err == nil && reply.Result.ObjectID == "" {
		err = ErrGone
	}
	return reply.Result.ObjectID, err
}

// child is the world of the frame whose element has a number, before it is entered.
func (w *frameWorld) child(ctx context.Context, number int) (frameWorld, error) {
	element, err := w.element(ctx, number)
	if err != nil {
		return frameWorld{}, err
	}
	described, err := cdp.Ask[struct{ Node struct{ FrameID string } }](ctx, w.target, "DOM.describeNode", params{"objectId": element})
	return frameWorld{frame: described.Node.FrameID, target: w.target, parent: w, number: number}, err
}

func (w *frameWorld) top() *frameWorld {
	for w.parent != nil {
		w = w.parent
	}
	return w
}
