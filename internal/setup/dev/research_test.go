package main

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// TestARealModelResearchesTheSample runs under `make test-model`.
func TestARealModelResearchesTheSample(t *testing.T) {
	server, name := os.Getenv("LOCALBROWSE_TEST_MODEL_URL"), os.Getenv("LOCALBROWSE_TEST_MODEL")
	if server == "" {
		t.Skip("skipped: LOCALBROWSE_TEST_MODEL_URL does not name a real Ollama")
	}
	t.Chdir(filepath.Join("..", "..", ".."))
	program := filepath.Join(t.TempDir(), "localbrowse.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./cmd/localbrowse").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("OBJECTIVE", "")
	sample, err := objectiveArguments()
	must(t, err)
	for client, suffix := range map[string]string{"native": "", "openai": "/v1"} {
		t.Run(client, func(t *testing.T) {
			t.Setenv("XDG_DATA_HOME", t.TempDir())
			flags := []string{"--json", "--minutes", "4", "--model-url", server + suffix, "--model", name}
			process := exec.CommandContext(t.Context(), program, append(flags, sample...)...)
			process.Stderr = t.Output()
			output, _ := process.Output() // The exit code is held against the status below.
			var result run.Result
			must(t, json.Unmarshal(output, &result))
			finished := []run.Status{run.Complete, run.Unverified, run.Incomplete}
			if code := process.ProcessState.ExitCode(); !slices.Contains(finished, result.Status) || code != result.Status.ExitCode() {
				t.Errorf("the run ended %s with exit code %d: %s", result.Status, code, result.Reason)
			}
			if result.Model != name || result.Usage.Calls == 0 {
				t.Errorf("model %q was asked %d times", result.Model, result.Usage.Calls)
			}
			wantTrueCitations(t, result)
		})
	}
}

func wantTrueCitations(t *testing.T, result run.Result) {
	t.Log(result.Answer)
	if len(result.Citations) == 0 || !strings.Contains(result.Answer, "[1]") {
		t.Fatal("the answer cites nothing")
	}
	report := visibleText(t, filepath.Join(result.Folder, reports.HTMLFile))
	for _, citation := range result.Citations {
		address, err := url.Parse(citation.URL)
		must(t, err)
		source := visibleText(t, filepath.Join("examples", "library", filepath.Base(address.Path)))
		for _, span := range strings.FieldsFunc(citation.Quote, func(r rune) bool { return r == '\n' || r == '|' }) {
			if !strings.Contains(source, packed(span)) || !strings.Contains(report, packed(span)) {
				t.Errorf("%q is not in both %s and the report", span, citation.URL)
			}
		}
		if packed(citation.Quote) == "" {
			t.Errorf("citation %d has no quote", citation.ID)
		}
	}
}

// visibleText does without the product's own readers, whose work it checks.
func visibleText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	document, err := goquery.NewDocumentFromReader(strings.NewReader(string(text)))
	must(t, err)
	return packed(document.Text())
}

// packed leaves out white space and Markdown's marks.
func packed(text string) string {
	return strings.NewReplacer("*", "", "`", "").Replace(strings.Join(strings.Fields(text), ""))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
