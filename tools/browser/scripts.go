package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/mxschmitt/playwright-go"
)

var (
	//go:embed scripts/watch.js
	watchScript string
	//go:embed scripts/tree.js
	treeScript string
	//go:embed scripts/rest.js
	restScript string
	//go:embed scripts/reader.js
	readerScript string
	//go:embed scripts/sight.js
	sightScript string
	//go:embed scripts/snapshot.js
	snapshotScript string
)

// moduleSyntax is how the scripts name each other for the type checker. In the page they share one scope.
var moduleSyntax = regexp.MustCompile(`(?m)^import .*$|^export `)

var readingScripts = moduleSyntax.ReplaceAllString(treeScript+restScript+readerScript+sightScript+snapshotScript, "")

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
	_, err = call[bool](ctx, w, "globalThis.reading = (() => {"+readingScripts+"; return {rest, actAsReader, seenPage, wholePage}})(), true")
	return w, err
}

// call evaluates an expression, and waits for it if it is a promise.
func call[Value any](ctx context.Context, w world, expression string) (Value, error) {
	type evaluation struct {
		Result           struct{ Value Value }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	reply, err := ask[evaluation](ctx, w.devtools, "Runtime.evaluate",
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
