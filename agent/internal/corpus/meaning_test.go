package corpus_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/run"
)

func topics() *library.Encoder {
	return &library.Encoder{Name: "topics", Embed: testkit.NewTopics("boiler chaudière kessel", "fault").Embed, Floor: 0.5}
}

// backwards is a cross-encoder that likes the last passage best.
type backwards struct{}

func (backwards) Score(_ context.Context, _ string, passages []string) (scores []float64, _ error) {
	for i := range passages {
		scores = append(scores, float64(i))
	}
	return scores, nil
}

func TestWhatOrdersTheWindows(t *testing.T) {
	for name, c := range map[string]struct {
		question, best, other string
		isCrossEncoded        bool
	}{
		"a French question": {"Quand la chaudière est-elle révisée ?", "The boiler is serviced in May.", "LA is a city.", false},
		"German text":       {"When is the boiler due?", "Der Kessel wird im Mai von der Firma gewartet.", "Rent is due.", false},
		"a code":            {"Was ist der Kessel-Fehler E-417B?", "E-417B: low pressure.", "Boiler E-471B: no flame.", false},
		"all in English":    {"When is the boiler due?", "Rent is paid.", "The boiler is due in May.", true},
	} {
		t.Run(name, func(t *testing.T) {
			store, _ := corpustest.NewStore(c.question, corpustest.Pages{"http://a.test/": c.other, "http://b.test/": c.best})
			store.Encoder, store.Ranker = topics(), backwards{}
			pages := corpus.New(store, func(string, string, string) {})
			ranked := pages.Rank(t.Context(), c.question, pages.Read(t.Context(), "http://a.test/", "http://b.test/"))
			if ranked[0].Text() != c.best || pages.HasCrossEncoder() != c.isCrossEncoded {
				t.Errorf("%q is first, and HasCrossEncoder is %v", ranked[0].Text(), pages.HasCrossEncoder())
			}
		})
	}
}

func TestAPassageDeepInALongFileIsFoundByItsMeaning(t *testing.T) {
	const question, answer = "Quand la chaudière est-elle révisée ?", "The boiler is serviced in May."
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	var manual strings.Builder
	for i := range 400 {
		fmt.Fprintf(&manual, "## Part %d\n\nPlain words, number %d.\n\n", i, i)
	}
	file := filepath.Join(t.TempDir(), "manual.md")
	must(0, os.WriteFile(file, []byte(manual.String()+"## Heating\n\n"+answer), 0o600))(t)
	all := must(sources.New(sources.Config{Library: []string{file}, Offline: true}))(t)
	defer func() { must(0, all.Close())(t) }()
	must(all.Prepare(t.Context(), nil))(t)

	store, _ := corpustest.NewStore(question, nil)
	found := all.ForRun(func(run.Event) {})
	store.Sources, store.Encoder, found.Encoder = found, topics(), topics()
	pages := corpus.New(store, func(string, string, string) {})
	ranked := pages.Rank(t.Context(), question, pages.Gather(t.Context(), question, corpus.FewPages))
	if len(ranked) < 2 || ranked[0].Text() != answer || !pages.IsRelated(ranked[0]) || pages.IsRelated(ranked[1]) {
		t.Fatalf("got %v", ranked)
	}
	if odds, isScored := pages.LogOdds(t.Context(), question, ranked); !isScored || odds <= 2 {
		t.Errorf("the answer has log-odds of %v", odds)
	}
	if odds, isScored := pages.LogOdds(t.Context(), question, ranked[1:]); isScored {
		t.Errorf("the rest have log-odds of %v", odds)
	}
}
