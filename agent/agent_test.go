package agent

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// stopsAt gives a context that is cancelled during the first call for which isTime holds. That call gets no reply.
func stopsAt(t *testing.T, scripted *modeltest.Model, isTime func(modeltest.Call) bool) context.Context {
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(stop)
	scripted.Forget()
	scripted.Before(func(c modeltest.Call) {
		if ctx.Err() == nil && isTime(c) {
			stop()
			<-c.Abandoned
		}
	})
	return ctx
}

func reading(cue string) func(modeltest.Call) bool {
	return func(c modeltest.Call) bool { return c.Reads(cue) }
}

const threeThings = "Who built the Orvel tunnel? When did the Orvel tunnel open? How long is the Orvel tunnel?"

// tunnelLibrary gives options for a run over two files, ranked by their words.
func tunnelLibrary(t testing.TB, scripted *modeltest.Model) Options {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	dir := t.TempDir()
	for name, text := range map[string]string{
		"tunnel.md": "# Orvel tunnel\n\nAda Crewe built the Orvel tunnel.\n\nThe Orvel tunnel opened in 1931.\n\nThe Orvel tunnel is 503 m long.",
		"walks.txt": "Since it was opened in 1931, walkers have liked the Orvel tunnel.",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Options{Library: []string{dir}, ModelURL: scripted.Serve(), NoRanker: true, Offline: true}
}

func researched(ctx context.Context, t testing.TB, options Options, request Request) run.Result {
	t.Helper()
	a, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := a.Research(ctx, request)
	if err != nil {
		t.Fatal(err)
	}
	if err := a.Close(); err != nil {
		t.Error(err)
	}
	return result
}

func TestTheFirstAnswerIsSavedBeforeItIsDeepened(t *testing.T) {
	options := tunnelLibrary(t, modeltest.New(t))
	quick := researched(t.Context(), t, options, Request{Objective: threeThings, Quick: true})
	var saved []run.Result
	deep := researched(t.Context(), t, options, Request{Objective: threeThings, OnEvent: func(event run.Event) {
		if event, isSaved := event.(run.Saved); isSaved {
			saved = append(saved, event.Result)
		}
	}})
	firstFull := saved[slices.IndexFunc(saved, func(r run.Result) bool { return r.FirstAnswer != nil })]
	if quick.Status != run.Complete || quick.Deepening != "" || firstFull.Answer != quick.Answer || firstFull.Status != run.Running {
		t.Errorf("quick, %s:\n%s\nfirst, %s:\n%s", quick.Status, quick.Answer, firstFull.Status, firstFull.Answer)
	}
	if deep.Status != run.Complete || deep.Deepening == "" || deep.Checklist[1].Sites != 2 || deep.FirstAnswer.Usage.Calls != quick.Usage.Calls || deep.Usage.Calls <= quick.Usage.Calls {
		t.Errorf("deepened: %+v", deep)
	}
	if stored, err := reports.Load(deep.Folder); err != nil || stored.Answer != deep.Answer || stored.Status != run.Complete {
		t.Errorf("stored: %+v, %v", stored, err)
	}
}

func TestARunStoppedAtAnyCallResumesToTheSameResultAndPaysOnce(t *testing.T) {
	server := modeltest.New(t)
	options := tunnelLibrary(t, server)
	whole := researched(t.Context(), t, options, Request{Objective: threeThings})
	secondItem := slices.IndexFunc(server.Calls(), reading("When did")) + 1
	for stopAt := 1; stopAt <= whole.Usage.Calls; stopAt++ {
		ctx := stopsAt(t, server, func(c modeltest.Call) bool { return c.Number == stopAt })
		stopped, want := researched(ctx, t, options, Request{Objective: threeThings}), run.Cancelled
		if stopAt > whole.FirstAnswer.Usage.Calls {
			want = run.Complete
		}
		if stopped.Status != want || stopAt >= secondItem && !strings.Contains(stopped.Answer, "Ada Crewe") {
			t.Errorf("stopped at call %d: %s\n%s", stopAt, stopped.Status, stopped.Answer)
		}
		resumed, err := Resume(t.Context(), stopped.Folder, Request{})
		if err != nil || resumed.Answer != whole.Answer || resumed.Status != run.Complete || len(server.Calls()) != whole.Usage.Calls+1 {
			t.Errorf("resumed from call %d, with %d in all: %v, %s\n%s", stopAt, len(server.Calls()), err, resumed.Status, resumed.Answer)
		}
	}
}

func TestWhenTheTimeRunsOutWhatWasFoundIsKept(t *testing.T) {
	server := modeltest.New(t)
	server.Before(func(c modeltest.Call) {
		if c.Reads("When did") {
			<-c.Abandoned
		}
	})
	result := researched(t.Context(), t, tunnelLibrary(t, server), Request{Objective: threeThings, Minutes: 0.1})
	if result.Status != run.BudgetExceeded || result.Budget != "minutes" || result.Checklist[0].State != checklist.Answered || result.Checklist[2].State != checklist.Open {
		t.Errorf("got %+v", result)
	}
}

func TestTheUsersChecklistTakesThePlaceOfThePlan(t *testing.T) {
	options := tunnelLibrary(t, modeltest.New(t))
	a, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	items, err := a.Plan(t.Context(), Request{Objective: threeThings, OnEvent: func(event run.Event) {
		if step, isStep := event.(run.Step); isStep && (step.Action == "search" || step.Action == "read") {
			t.Errorf("a plan took the step %+v", step)
		}
	}})
	if err != nil || len(items) != 3 || a.Close() != nil {
		t.Fatalf("planned %+v, %v", items, err)
	}
	edited := []checklist.Item{items[2], {Question: "Who built the Orvel tunnel?"}}
	result := researched(t.Context(), t, options, Request{Objective: threeThings, Checklist: edited, Quick: true})
	if len(result.Checklist) != 2 || result.Checklist[1].ID != 2 || !strings.Contains(result.Answer, "503 m") || !strings.Contains(result.Answer, "Ada Crewe") || strings.Contains(result.Answer, "1931") {
		t.Errorf("got %+v", result)
	}
}

func TestABadRequestIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	a, err := New(tunnelLibrary(t, modeltest.New(t)))
	if err != nil {
		t.Fatal(err)
	}
	one := func(item checklist.Item) Request {
		return Request{Objective: "Why?", Checklist: []checklist.Item{item}}
	}
	for cause, request := range map[string]Request{
		"has no words":          {Objective: " ?! "},
		"limit is 4000":         {Objective: strings.Repeat("why ", 1001)},
		"limit is 40":           {Objective: strings.Repeat("Who built it? ", 41)},
		"minutes must be":       {Objective: "Why?", Minutes: -1},
		"needs a question":      one(checklist.Item{Kind: checklist.Fact}),
		`no kind "poem"`:        one(checklist.Item{Kind: "poem", Question: "Why"}),
		"no item above it":      one(checklist.Item{ID: 1, Question: "Why {}", After: 1}),
		"at least two subjects": one(checklist.Item{Kind: checklist.Either, Question: "Which"}),
		"needs an operation":    one(checklist.Item{Kind: checklist.Derived, Question: "Why", Operation: checklist.Difference, Operands: []string{"a"}}),
	} {
		request.Out = filepath.Join(t.TempDir(), "run")
		_, err := a.Research(t.Context(), request)
		if _, missing := os.Stat(request.Out); err == nil || !strings.Contains(err.Error(), cause) || missing == nil {
			t.Errorf("want %q and no folder, got %v", cause, err)
		}
	}
}

func TestNoPasswordIsStoredWithARun(t *testing.T) {
	options := tunnelLibrary(t, modeltest.New(t))
	options.Proxy = "http://user:hunter2@proxy.test:3128"
	result := researched(t.Context(), t, options, Request{Objective: threeThings, Trace: true})
	files, _ := filepath.Glob(filepath.Join(result.Folder, "*.*"))
	for _, file := range files {
		if text, err := os.ReadFile(file); err != nil || strings.Contains(string(text), "hunter2") {
			t.Errorf("%s has the password, or is unreadable: %v", file, err)
		}
	}
	if len(files) < 5 {
		t.Errorf("the folder holds only %q", files)
	}
}
