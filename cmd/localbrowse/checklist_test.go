package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

func checklistIn(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "plan.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPrintedPlanRunsAsAChecklistHoweverItWasSaved(t *testing.T) {
	const objective = "Which is older: the oak or the élm?"
	var asYAML, asJSON notedRun
	asYAML.execute(t, "--plan", objective)
	asJSON.execute(t, "--plan", "--json", objective)
	if asYAML.request.Objective != "" {
		t.Error("--plan began a run")
	}
	fromPowerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(asYAML.stdout.String(), "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	want := []checklist.Item{{ID: 1, Kind: checklist.Either, Question: objective, Subjects: []string{"oak: red", "élm"}}}
	for _, text := range []string{asYAML.stdout.String(), asJSON.stdout.String(), fromPowerShell} {
		var noted notedRun
		noted.execute(t, "--checklist", checklistIn(t, text))
		if noted.request.Objective != objective || !reflect.DeepEqual(noted.request.Checklist, want) {
			t.Errorf("from %q the agent got %+v\n%s", text, noted.request, &noted.stderr)
		}
	}
}

func TestAChecklistOfTheFirstReleaseAsksTheSame(t *testing.T) {
	newClub(t)
	path := checklistIn(t, `format: 1
objective: The club
items:
  - {id: 1, kind: fact, question: When was it founded, topic: Heronmere Sailing Club}
  - {id: 2, kind: overview, question: The lake, topic: the lake, section: Wildlife}
  - {id: 3, kind: steps, question: How do I bake flapjacks, preparation: true}
  - {id: 4, kind: list, question: Which boats, members: boats, count: 1, each: ["The price of {}"], distributive: true}
`)
	scripted := modeltest.New(t)
	scripted.On("names", modeltest.Says(modeltest.JSON("names", []string{"Dabchick"})))
	// The exit code says only whether this simple reader found all four.
	output, _ := exec.Command("localbrowse", "--checklist", path, "--model-url", scripted.Serve(), "--quick", "--json").Output()
	result := decoded[run.Result](t, output)
	var questions []string
	for _, item := range result.Checklist {
		questions = append(questions, item.Question)
	}
	want := []string{
		"When was it founded (Heronmere Sailing Club)", "The lake (Wildlife)",
		"How do I bake flapjacks (what is needed beforehand)", "Which boats",
	}
	if !slices.Equal(questions, want) {
		t.Fatalf("it asked %q", questions)
	}
	for _, part := range []string{"**1962**", "grebes nest", "**Dabchick**", "£6"} {
		if !strings.Contains(result.Answer, part) {
			t.Errorf("the answer lacks %q:\n%s", part, result.Answer)
		}
	}
}

func TestABadChecklistIsRefusedWithItsCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                              "has no items",
		"items:\n  - questoin: Who?":    "line 2: field questoin not found",
		"items: [":                      "line 1",
		"format: 2\nsteps: []":          "newer localbrowse",
		strings.Repeat("# no\n", 1<<18): "larger than 1 MB",
	} {
		var noted notedRun
		if code := noted.execute(t, "--checklist", checklistIn(t, text)); code != 1 || !strings.Contains(noted.stderr.String(), cause) {
			t.Errorf("want %q, got exit %d and %s", cause, code, &noted.stderr)
		}
	}
}
