package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// suiteAgent ends every run with one status and finds nothing.
type suiteAgent struct {
	status  run.Status
	options agent.Options
	runs    int
}

func (a *suiteAgent) Close() error { return nil }

func (a *suiteAgent) Plan(context.Context, agent.Request) ([]checklist.Item, error) {
	return nil, errors.New("a suite never asks for a plan alone")
}

func (a *suiteAgent) Research(_ context.Context, request agent.Request) (run.Result, error) {
	a.runs++
	result := run.Result{Objective: request.Objective, Status: a.status, Reason: "the server is down", Answer: "Not found: it"}
	folder, err := reports.Create(request.Out, request.Objective, result.Started)
	if err != nil {
		return result, err
	}
	defer func() { _ = folder.Close() }()
	return result, folder.Save(result)
}

// want runs the command with the agent, and checks its exit code and that it prints the text.
func (a *suiteAgent) want(t *testing.T, code int, text string, args ...string) {
	t.Helper()
	root := &cobra.Command{Use: "localbrowse"}
	root.AddCommand(newRegressionCommand(func(options agent.Options) (researcher, error) {
		a.options = options
		return a, nil
	}))
	var out bytes.Buffer
	root.SetOut(&out)
	root.SetErr(&out)
	if got := execute(t.Context(), root, append([]string{"regression"}, args...)); got != code || !strings.Contains(out.String(), text) {
		t.Errorf("%q exits %d, want %d and %q:\n%s", args, got, code, text, &out)
	}
}

func TestRegressionRunsResumesRescoresAndCompares(t *testing.T) {
	t.Chdir(t.TempDir())
	questions := `{"id": "toll", "kind": "absent", "question": "what is the toll"}
{"id": "pier", "kind": "single", "question": "who built the pier", "answers": ["Lund"]}`
	if err := os.WriteFile("q.jsonl", []byte(questions), 0o600); err != nil {
		t.Fatal(err)
	}
	down := &suiteAgent{status: run.Unavailable}
	down.want(t, 8, "the same command with --out before", "--suite", "q.jsonl", "--out", "before")

	working := &suiteAgent{status: run.Incomplete}
	working.want(t, 0, "1/1  right  toll", "--suite", "q.jsonl", "--out", "before", "--only", "absent")
	working.want(t, 0, "2/2  WRONG  pier", "--suite", "q.jsonl", "--out", "before")
	working.want(t, 0, `"right": 1`, "--rescore", "--out", "before", "--json")
	if working.runs != 2 {
		t.Errorf("two tasks took %d runs", working.runs)
	}

	broken := &suiteAgent{status: run.Error}
	broken.want(t, 1, "toll is right in 0 of 1 runs", "--suite", "q.jsonl", "--out", "after", "--baseline", "before/summary.json")
}

func TestRegressionPassesOnTheRecordingAndStoresNoSecret(t *testing.T) {
	worker, out := &suiteAgent{status: run.Incomplete}, t.TempDir()
	worker.want(t, 0, "", "--out", out, "--sample", "1", "--record", "web",
		"--proxy", "http://me:hun@ter2@proxy.test", "--model-url", "http://hunter2@model.test", "--search", "searxng=http://s.test/?key=hunter2")
	if worker.options.Record != "web" || worker.runs != 1 {
		t.Errorf("%d runs with %+v", worker.runs, worker.options)
	}
	stored, err := os.ReadFile(filepath.Join(out, regression.JSONFile))
	if err != nil || bytes.Contains(stored, []byte("ter2")) || !bytes.Contains(stored, []byte("http://proxy.test")) {
		t.Errorf("%v\n%s", err, stored)
	}
	worker.want(t, 0, "", "--out", t.TempDir(), "--sample", "1", "--replay", "web")
	if worker.options.Replay != "web" {
		t.Errorf("the options are %+v", worker.options)
	}
}

func TestRegressionListsAndRefusesWithoutRunning(t *testing.T) {
	worker := &suiteAgent{}
	worker.want(t, 0, "venv  command  Using the official", "--list", "--only", "command")
	worker.want(t, 2, "--repeat takes", "--repeat", "0")
	worker.want(t, 2, "--sample takes", "--sample", "0")
	worker.want(t, 2, "its own schema", "--schema", "bridge.json")
	worker.want(t, 2, "needs --out", "--rescore")
	worker.want(t, 2, "record replay", "--record", "a", "--replay", "b")
	worker.want(t, 1, "--list shows them", "--only", "nothing")
	worker.want(t, 1, "or the path of a task file", "--suite", "cor")
	worker.want(t, 1, "--baseline: cannot read", "--baseline", "missing.json")
	if worker.runs != 0 {
		t.Errorf("%d runs", worker.runs)
	}
}

func TestRegressionListsTasksOnPagesAndRefusesWhatDoesNotFitThem(t *testing.T) {
	const pages = "../../internal/regression/testdata/miniwob"
	worker := &suiteAgent{}
	worker.want(t, 0, "basket  form  Put the blue", "--suite", "act", "--list", "--only", "basket")
	worker.want(t, 0, "unlock_seed9  unlock", "--suite", "miniwob", "--miniwob", pages, "--list", "--only", "unlock", "--seeds", "8,9")
	worker.want(t, 1, `no task "click-button"`, "--suite", "miniwob", "--miniwob", pages)
	worker.want(t, 2, "pip install", "--suite", "miniwob")
	worker.want(t, 2, "go with --suite miniwob", "--seeds", "1")
	worker.want(t, 2, "serves its own pages", "--suite", "act", "--record", "web")
}
