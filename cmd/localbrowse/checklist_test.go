package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/localbrowse/localbrowse/checklist"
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
