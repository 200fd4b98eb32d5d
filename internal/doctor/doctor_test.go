package doctor

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

func ignore(run.Event) {}

// pupil is a model that reads 10 tokens a second and writes 4, and picks as told.
type pupil struct {
	// pick gets the right label, and gives its own with the odds.
	pick            func(right string, labels []string) (string, float64)
	noCache, noOdds bool
	// cached is what the server says that it took from its cache, if it says.
	cached, timed int
}

func (p *pupil) Ask(_ context.Context, request model.Request) (model.Reply, error) {
	if request.Choices == nil {
		reply := model.Reply{PromptTokens: 200, WrittenTokens: request.MaxTokens, CachedTokens: p.cached, CacheReported: p.cached > 0}
		if p.timed++; p.timed <= 2 || p.noCache {
			reply.Seconds = 20
		}
		reply.Seconds += float64(request.MaxTokens-1) / 4
		return reply, nil
	}
	labels := request.Choices
	right := labels[len(labels)-1]
	for _, c := range prompts.ProbeCases() {
		for _, label := range labels {
			if strings.Contains(request.Messages[0].Content, label+". "+c.Answer) {
				right = label
			}
		}
	}
	label, odds := p.pick(right, labels)
	if p.noOdds {
		return model.Reply{Text: label, Odds: map[string]float64{label: 0.75}}, nil
	}
	return model.Reply{Text: label, Odds: map[string]float64{label: odds, "other": 1 - odds}}, nil
}

func alwaysRight(right string, _ []string) (string, float64) { return right, 0.9 }

// errsOn gives the wrong label, with the odds, wherever one of the given labels is right.
func errsOn(wrong string, odds float64, where ...string) func(string, []string) (string, float64) {
	return func(right string, _ []string) (string, float64) {
		if slices.Contains(where, right) {
			return wrong, odds
		}
		return right, 0.9
	}
}

func TestAModelThatPicksNoBetterThanChanceFailsTheProbe(t *testing.T) {
	for name, test := range map[string]struct {
		pick func(string, []string) (string, float64)
		want State
	}{
		"always right":             {alwaysRight, OK},
		"never says none":          {errsOn("A", 0.99, "None"), OK},
		"always the first passage": {errsOn("A", 0.99, "B", "C", "None"), Warning},
		"gives no label":           {errsOn("", 0, "A", "B", "C", "None"), Warning},
	} {
		found, err := probe(t.Context(), &pupil{pick: test.pick}, ignore)
		isPreferred := found.settings().Overrule < 1
		if got := found.picksFinding(model.Offer{}); err != nil || got.State != test.want || isPreferred != (test.want == OK) {
			t.Errorf("%s: %+v from %+v, %v", name, got, found, err)
		}
	}
}

func TestTheProbeTellsSpeedCacheAndLogProbabilities(t *testing.T) {
	for _, lacking := range []bool{false, true} {
		found, err := probe(t.Context(), &pupil{pick: alwaysRight, noCache: lacking, noOdds: lacking}, ignore)
		if speed := found.speedFinding().Detail; err != nil || speed != "reads 10.0 tokens a second, writes 4.1" {
			t.Errorf("%s, %v", speed, err)
		}
		for _, finding := range []Finding{found.cacheFinding(model.Offer{}), found.logprobsFinding()} {
			if lacking != (finding.State == Warning) || lacking != (finding.Fix != "") {
				t.Errorf("lacking %v: %+v", lacking, finding)
			}
		}
	}
}

func TestTheServersOwnCountOfCachedTokensBeatsTheClock(t *testing.T) {
	for _, server := range []pupil{{noCache: true, cached: 190}, {cached: 3}} {
		server.pick = alwaysRight
		if found, err := probe(t.Context(), &server, ignore); err != nil || found.cacheWorks != (server.cached > 100) {
			t.Errorf("with %d of 200 cached: %+v, %v", server.cached, found, err)
		}
	}
}

func TestEachFailureComesWithItsFix(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_DATA_HOME", file)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/tags" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = io.WriteString(w, `{"models":[]}`)
	}))
	defer server.Close()
	for _, test := range []struct {
		check Check
		state State
		fix   string
	}{
		{Folders, Failed, "XDG_DATA_HOME"},
		{Browser(file + ".missing"), Failed, "file.missing"},
		{Ranker(""), Warning, "localbrowse setup"},
		{Encoder, Warning, "localbrowse setup"},
		{Ranker(t.TempDir()), Failed, "--ranker"},
		{Program("no-such-program", "tests", "Install it."), Warning, "Install it."},
		{Search([]string{"searxng=" + server.URL}, "", ""), Failed, "Check the connection"},
		{Search([]string{"no-such-engine"}, "", ""), Failed, "--search"},
		{Model(model.Config{URL: server.URL, Memory: 8 << 30}), Failed, "ollama pull qwen3:4b-instruct"},
	} {
		if got := test.check(t.Context(), ignore)[0]; got.State != test.state || !strings.Contains(got.Fix, test.fix) {
			t.Errorf("%+v, want %v with %q", got, test.state, test.fix)
		}
	}
}

// TestARealOllamaIsProbed runs under `make test-model`.
func TestARealOllamaIsProbed(t *testing.T) {
	config := model.Config{URL: os.Getenv("LOCALBROWSE_TEST_MODEL_URL"), Name: os.Getenv("LOCALBROWSE_TEST_MODEL")}
	if config.URL == "" {
		t.Skip("skipped: LOCALBROWSE_TEST_MODEL_URL does not name a real Ollama")
	}
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	for _, finding := range Model(config)(t.Context(), ignore) {
		t.Log(finding)
		if finding.State == Failed || finding.Part == "Log-probabilities" && finding.State != OK {
			t.Fail()
		}
	}
	if client, err := model.Connect(t.Context(), config); err != nil || !client.Probed() {
		t.Errorf("no settings were saved: %v", err)
	}
}
