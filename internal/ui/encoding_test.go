package ui

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/library"
)

func TestAnAddedFolderGetsItsVectorsWhileThePageStaysUsable(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	released := make(chan struct{})
	var encoded atomic.Int64
	held := library.Encoder{Name: "held", Embed: func(ctx context.Context, texts []string) ([][]float32, error) {
		select {
		case <-released:
			encoded.Add(int64(len(texts)))
			return slices.Repeat([][]float32{{1, 0, 0, 0, 0, 0, 0, 0}}, len(texts)), nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}}
	site.page.encoding.load = func() (*library.Encoder, error) { return &held, nil }
	const underWay = "Indexing by meaning: 0%. You can ask questions now."

	v := site.visit("/library")
	v.enters("The path of a folder", tunnelLibrary(t)[0])
	v.sees("#indexing", "2 files read")
	v.sees("#indexing", underWay)
	if _, body := site.send("/library", url.Values{"remove": {t.TempDir()}}); strings.Contains(body, "try again") {
		t.Error("a change to the library has to wait for the vectors")
	}
	v.open("/")
	v.types("Your question", "Who built the Orvel tunnel?")
	v.presses("Research")
	v.sees(".answer", "Ada Crewe")

	v.open("/library")
	v.sees("#indexing", underWay)
	close(released)
	v.do(v.Locator("#indexing progress").WaitFor(playwright.LocatorWaitForOptions{State: playwright.WaitForSelectorStateDetached}))
	before := encoded.Load()
	if err := site.page.library.saved.Encode(t.Context(), held, nil, nil); err != nil || before == 0 || encoded.Load() != before {
		t.Errorf("the page encoded %d passages and left %d: %v", before, encoded.Load()-before, err)
	}
}
