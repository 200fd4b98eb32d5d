package browser

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

//go:embed scripts/*.js
var scriptFiles embed.FS

// moduleSyntax is how the scripts name each other for the type checker. In the page they share one scope.
var moduleSyntax = regexp.MustCompile(`(?m)^import .*$|^export `)

var (
	watchScript    = pageScript("watch")
	readingScripts = pageScript("tree", "rest", "reader", "more", "sight", "snapshot")
)

// pageScript joins some of the scripts into one scope.
func pageScript(names ...string) string {
	var source strings.Builder
	for _, name := range names {
		text, _ := scriptFiles.ReadFile("scripts/" + name + ".js")
		source.Write(text)
	}
	return moduleSyntax.ReplaceAllString(source.String(), "")
}

var errInterrupted = errors.New("the page kept replacing itself")

// snapshot is what snapshot.js returns.
type snapshot struct {
	URL, HTML          string
	TooLarge, BotCheck bool
}

// world is where our scripts run: it shares the page's elements, but the page cannot redefine what they call.
type world struct {
	devtools
	id int
}

func (t *tab) enterWorld(ctx context.Context) (world, error) {
	created, err := ask[struct{ ExecutionContextID int }](ctx, t.devtools, "Page.createIsolatedWorld", params{"frameId": t.frame})
	if err != nil {
		return world{}, err
	}
	w := world{t.devtools, created.ExecutionContextID}
	_, err = call[bool](ctx, w, "globalThis.reading = (() => {"+readingScripts+"; return {rest, actAsReader, hasMore, clickMore, gatherMore, seenPage, wholePage}})(), true")
	return w, err
}

// scriptResult is the reply to Runtime.evaluate and Runtime.callFunctionOn.
type scriptResult[Value any] struct {
	Result struct {
		Value    Value
		ObjectID string
	}
	ExceptionDetails *struct{ Exception struct{ Description string } }
}

// call evaluates an expression, and waits for it if it is a promise.
func call[Value any](ctx context.Context, w world, expression string) (Value, error) {
	reply, err := ask[scriptResult[Value]](ctx, w.devtools, "Runtime.evaluate",
		params{"expression": expression, "contextId": w.id, "awaitPromise": true, "returnByValue": true})
	if _, fromBrowser := errors.AsType[*playwright.Error](err); fromBrowser && !errors.Is(err, playwright.ErrTargetClosed) {
		err = fmt.Errorf("%w: %w", errInterrupted, err)
	}
	if reply.ExceptionDetails != nil {
		firstLine, _, _ := strings.Cut(reply.ExceptionDetails.Exception.Description, "\n")
		err = fmt.Errorf("the page could not be read: %s", firstLine)
	}
	return reply.Result.Value, err
}
