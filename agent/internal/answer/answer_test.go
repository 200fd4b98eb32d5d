package answer

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

func TestAClosestPassageIsShownOnce(t *testing.T) {
	const address, text = "http://a.test/mill.md", "The mill grinds rye."
	store, _ := corpustest.NewStore("Who owns the mill?", corpustest.Pages{address: text})
	pages := corpus.New(store, func(string, string, string) {})
	quote := evidence.Quote(pages.Read(t.Context(), address)[0].Passages)
	var result run.Result
	Write(&result, []Part{{Finding: evidence.Finding{State: checklist.NotFound, Closest: []evidence.Quote{quote, quote}}}}, pages.Language)
	if strings.Count(result.Answer, text) != 1 {
		t.Errorf("got:\n%s", result.Answer)
	}
}
