package regression

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/runpages"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

const harbourTasks = `
- {id: pier, kind: single, objective: "Who built the pier?", expect: {facts: [Lund]}}
- {id: light, kind: single, objective: "When was the <b>light</b> lit?", minutes: 2, expect: {facts: [1871]}}
- {id: toll, kind: absent, objective: "What is the toll?", expect: {absent: true}}
`

// script is a researcher that gives its answers in turn, each in a run folder as the agent leaves it.
type script struct {
	answers []string
	// adjust changes a result before it is saved.
	adjust   func(*run.Result)
	requests []agent.Request
}

func allRight() *script {
	return &script{answers: []string{"Lund built it [1].", "In 1871 [1].", "Not found: the toll"}}
}

func (s *script) Research(_ context.Context, request agent.Request) (run.Result, error) {
	if len(s.requests) == len(s.answers) {
		return run.Result{}, errors.New("the script has ended")
	}
	result, read := quoting(s.answers[len(s.requests)])
	s.requests = append(s.requests, request)
	result.Objective, result.Seconds = request.Objective, 50
	result.Usage = run.Usage{Calls: 2, PromptTokens: 340, CachedTokens: 100, WrittenTokens: 120, ModelSeconds: 45} // one reference minute
	if s.adjust != nil {
		s.adjust(&result)
	}
	resultJSON, err := reports.JSON(result)
	return result, errors.Join(err,
		runpages.Save(request.Out, "1", &read),
		os.WriteFile(filepath.Join(request.Out, reports.ResultFile), resultJSON, 0o600))
}

func harbour(t *testing.T) Suite {
	t.Helper()
	return Suite{Tasks: loaded(t, written(t, "harbour.yaml", harbourTasks)), Folder: t.TempDir(), Request: agent.Request{Minutes: 9}}
}

func ran(t *testing.T, suite Suite, researcher Researcher) Summary {
	t.Helper()
	summary, err := suite.Run(t.Context(), researcher)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func wantIn(t *testing.T, suite Suite, file string, texts ...string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(suite.Folder, file))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		if !strings.Contains(string(content), text) {
			t.Errorf("%s lacks %q:\n%s", file, text, content)
		}
	}
}

func TestASuiteIsScoredAndTotalledByKind(t *testing.T) {
	suite, researcher := harbour(t), allRight()
	researcher.adjust = func(result *run.Result) {
		if strings.Contains(result.Answer, "1871") {
			result.Citations[0].Quote = "<script>1871</script>"
		}
	}
	var saved []int
	suite.OnAttempt = func(Summary) {
		stored, _ := ReadSummary(suite.Folder)
		saved = append(saved, len(stored.Attempts))
	}
	summary := ran(t, suite, researcher)

	want := Total{
		Kind: "single", Attempts: 2, Right: 1, BadQuotes: 1, ReferenceMinutes: 2, FirstMinutes: 2, MinutesEach: 1, Seconds: 100, OutsideSeconds: 10,
		Usage: run.Usage{Calls: 4, PromptTokens: 680, CachedTokens: 200, WrittenTokens: 240, ModelSeconds: 90},
	}
	if summary.Kinds[0] != want || summary.Total.Right != 2 {
		t.Errorf("totals are %+v", summary.Kinds)
	}
	if len(saved) != 3 || saved[0] != 1 {
		t.Errorf("after each task the stored summary held %v attempts", saved)
	}
	if first, second := researcher.requests[0].Minutes, researcher.requests[1].Minutes; first != 9 || second != 2 {
		t.Errorf("the limits were %v and %v minutes", first, second)
	}
	wantIn(t, suite, markdownFile, "2 of 3 right", "| single | 1/2 | 4 | 480 | 200 | 240 | 2.0 | 2.0 | 1m40s | 10s | 1.00 | 1 |", "is not on")
	wantIn(t, suite, HTMLFile, "<svg", "&lt;b&gt;light", "&lt;script&gt;1871", `href="runs/pier/research_report.html"`)
}

func TestAStoppedSuiteResumesAtTheTaskThatWasCutShort(t *testing.T) {
	for status, want := range map[run.Status]error{
		run.Cancelled: context.Canceled, run.Unavailable: ErrUnavailable, run.Blocked: ErrUnavailable,
	} {
		suite, first := harbour(t), allRight()
		first.adjust = func(result *run.Result) {
			if len(first.requests) == 2 {
				result.Status = status
			}
		}
		if summary, err := suite.Run(t.Context(), first); !errors.Is(err, want) || len(summary.Attempts) != 1 {
			t.Fatalf("%s: %d attempts, %v", status, len(summary.Attempts), err)
		}
		wantIn(t, suite, markdownFile, "Unfinished: 1 of 3")
		if summary := ran(t, suite, &script{answers: allRight().answers[1:]}); summary.Total.Right != 3 {
			t.Errorf("%s: resumed to %+v", status, summary.Attempts)
		}
	}
}

func TestASuiteGrowsInItsFolderButKeepsItsSettings(t *testing.T) {
	suite := harbour(t)
	part := suite
	part.Tasks, part.Settings = suite.Tasks[:1], map[string]string{"only": "pier", "model": "mistyped"}
	if _, err := part.Run(t.Context(), &script{}); err == nil {
		t.Fatal("a researcher that fails was not reported")
	}
	part.Settings = map[string]string{"only": "pier"}
	ran(t, part, allRight())

	suite.Repeat = 2
	summary := ran(t, suite, &script{answers: append(allRight().answers[1:], allRight().answers...)})
	if summary.Total.Right != 6 || summary.Attempts[5].Name() != "toll.2" {
		t.Errorf("grew to %+v", summary.Attempts)
	}
	for cause, change := range map[string]func(*Suite){
		"model was not set, is other": func(s *Suite) { s.Settings = map[string]string{"model": "other"} },
		"--repeat 2":                  func(s *Suite) { s.Repeat = 1 },
		"task light":                  func(s *Suite) { s.Tasks = s.Tasks[:1] },
		"holds other files":           func(s *Suite) { s.Folder = filepath.Dir(written(t, "notes.txt", "mine")) },
		"baseline has none":           func(s *Suite) { s.Baseline = &Summary{} },
	} {
		changed := suite
		change(&changed)
		if _, err := changed.Run(t.Context(), &script{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestTwoSuitesCannotShareAFolder(t *testing.T) {
	suite := harbour(t)
	var err error
	second := suite
	suite.OnAttempt = func(Summary) { _, err = second.Run(t.Context(), &script{}) }
	ran(t, suite, allRight())
	if err == nil || !strings.Contains(err.Error(), "another suite is running") {
		t.Errorf("got %v", err)
	}
}

func TestAWrongOrMuchSlowerSuiteIsARegression(t *testing.T) {
	baseline := ran(t, harbour(t), allRight())
	for name, c := range map[string]struct {
		adjust             func(*run.Result)
		regression, change string
	}{
		"the same":      {nil, "", "+0.0 min"},
		"a little more": {func(r *run.Result) { r.Usage.WrittenTokens += 48 }, "", "+0.2 min"},
		"much more":     {func(r *run.Result) { r.Usage.WrittenTokens += 240 }, "take 6.0 reference minutes, and took 3.0", "+1.0 min"},
		"wrong": {func(r *run.Result) { r.Answer = strings.Replace(r.Answer, "Lund", "Vance", 1) },
			"pier is right in 0 of 1 runs", "was right, +0.0 min"},
	} {
		suite, researcher := harbour(t), allRight()
		suite.Baseline, researcher.adjust = &baseline, c.adjust
		summary := ran(t, suite, researcher)
		if got := strings.Join(summary.Regressions, "\n"); !strings.Contains(got, c.regression) || c.regression == "" && got != "" {
			t.Errorf("%s: regressions %q", name, got)
		}
		if got := summary.Attempts[0].Change(); got != c.change {
			t.Errorf("%s: change %q", name, got)
		}
	}
}

func TestRescoringAppliesNewExpectationsToTheStoredRuns(t *testing.T) {
	suite := harbour(t)
	ran(t, suite, allRight())
	suite.Tasks = loaded(t, written(t, "stricter.yaml", strings.Replace(harbourTasks, "[Lund]", "[Ada Lund]", 1)))
	summary, err := suite.Rescore()
	if err != nil || summary.Total.Right != 2 || summary.Total.ReferenceMinutes != 3 {
		t.Fatalf("%+v, %v", summary.Total, err)
	}
	wantIn(t, suite, markdownFile, "no claim says “Ada Lund”")
}

func TestAStoredSummaryOfFormat1OpensAsABaseline(t *testing.T) {
	baseline, err := ReadSummary(filepath.Join("testdata", "format-1"))
	if err != nil {
		t.Fatal(err)
	}
	suite := harbour(t)
	suite.Baseline = &baseline
	if got := ran(t, suite, allRight()).Attempts[1].Change(); got != "was wrong, -0.5 min" {
		t.Errorf("the change is %q", got)
	}
}

func TestOtherFilesAreNotTakenForASummary(t *testing.T) {
	for content, cause := range map[string]string{
		`{"format": 2}`: "update localbrowse", `{"format": 1, "objective": "a run"}`: "is not the summary.json", `{"form`: "damaged",
	} {
		if _, err := ReadSummary(written(t, JSONFile, content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", content, err)
		}
	}
}
