package agent

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

const whoBuilt = "Who built the Orvel tunnel?"

// asked puts a follow-up through a new agent, as the command does.
func asked(ctx context.Context, t *testing.T, folder string, request Request) (run.Result, error) {
	t.Helper()
	options, err := OptionsOf(folder)
	if err != nil {
		t.Fatal(err)
	}
	return opened(t, options).Ask(ctx, folder, request)
}

func opened(t testing.TB, options Options) *Agent {
	t.Helper()
	a, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	})
	return a
}

func TestFollowUpsAreAnsweredFromThePagesAlreadyReadAndJoinTheReport(t *testing.T) {
	first := researched(t.Context(), t, tunnelLibrary(t, modeltest.New(t)), Request{Objective: whoBuilt})
	var items []int
	result, err := asked(t.Context(), t, first.Folder, Request{Objective: "and how long is it?", OnEvent: func(event run.Event) {
		if step, isStep := event.(run.Step); isStep && step.Item != 0 {
			items = append(items, step.Item)
		}
	}})
	if err != nil || result.Status != run.Complete || !slices.Equal(slices.Compact(items), []int{2}) {
		t.Fatalf("got %v, steps for the items %v, and %+v", err, items, result)
	}
	if result, err = asked(t.Context(), t, first.Folder, Request{Objective: "who built it?"}); err != nil {
		t.Fatal(err)
	}
	length, again := result.FollowUps[0], result.FollowUps[1]
	const ending = "503 m long. [2]\n\n> Read as: how long is the Orvel tunnel?"
	if !strings.HasSuffix(length.Answer, ending) || result.Citations[1].Quote != "The Orvel tunnel is 503 m long." {
		t.Errorf("the first follow-up: %+v, citing %+v", length, result.Citations)
	}
	isSame := again.Answer == first.Answer+"\n\n> Read as: who built the Orvel tunnel?"
	if !isSame || len(result.Citations) != 2 || !slices.Equal(result.Checklist[2].Citations, []int{1}) {
		t.Errorf("a quote that was cited before must keep its number: %+v", result)
	}
	if len(result.Searches) != len(first.Searches) || result.Usage.Calls != first.Usage.Calls+length.Usage.Calls+again.Usage.Calls || length.Usage.Calls == 0 {
		t.Errorf("searches %+v, usage %+v", result.Searches, result.Usage)
	}
	report, err := os.ReadFile(filepath.Join(first.Folder, reports.MarkdownFile))
	if err != nil || !strings.Contains(string(report), "## and how long is it?") || !strings.HasPrefix(result.Answer, first.Answer) {
		t.Errorf("%v:\n%s", err, report)
	}
}

func TestAFollowUpSearchesWhenThePagesAlreadyReadDoNotAnswerIt(t *testing.T) {
	options := tunnelLibrary(t, modeltest.New(t))
	first := researched(t.Context(), t, options, Request{Objective: whoBuilt, Quick: true})
	if err := os.WriteFile(filepath.Join(options.Library[0], "viaduct.md"), []byte("# Brenn Viaduct\n\nAda Crewe built the Brenn Viaduct."), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := asked(t.Context(), t, first.Folder, Request{Objective: "What about the Brenn Viaduct?"})
	if err != nil || result.Status != run.Complete || result.FollowUps[0].Searches == 0 || !strings.HasSuffix(result.Citations[1].URL, "viaduct.md") {
		t.Errorf("got %v, %+v", err, result)
	}
}

func TestWhatNoPassageAnswersStaysNotFoundAndShowsTheClosest(t *testing.T) {
	first := researched(t.Context(), t, tunnelLibrary(t, modeltest.New(t)), Request{Objective: "How wide is the Orvel tunnel?"})
	result, err := asked(t.Context(), t, first.Folder, Request{Objective: "Who painted it?"})
	if err != nil || first.Status != run.Incomplete || result.Status != run.Incomplete {
		t.Fatalf("got %v, %s and %s:\n%s", err, first.Status, result.Status, result.Answer)
	}
	for _, answer := range []string{first.Answer, result.FollowUps[0].Answer} {
		gap, closest, _ := strings.Cut(answer, "\n\n> ")
		if !strings.HasPrefix(gap, "Not found: ") || !strings.Contains(closest, "\n> Ada Crewe") {
			t.Errorf("got:\n%s", answer)
		}
	}
}

func TestAFollowUpSeesAFileAsItIsNow(t *testing.T) {
	options := tunnelLibrary(t, modeltest.New(t))
	a := opened(t, options)
	first, err := a.Research(t.Context(), Request{Objective: "How long is the Orvel tunnel?", Quick: true})
	if err != nil || !strings.Contains(first.Answer, "503 m") {
		t.Fatalf("got %v, %+v", err, first)
	}
	for i, follower := range []*Agent{a, opened(t, options)} {
		length := []string{"640 m", "1200 m"}[i]
		testkit.Write(t, options.Library[0], map[string]string{"tunnel.md": "# Orvel tunnel\n\nThe Orvel tunnel is " + length + " long."})
		result, err := follower.Ask(t.Context(), first.Folder, Request{Objective: "How long is it?"})
		if err != nil || !strings.HasPrefix(result.FollowUps[i].Answer, "**"+length+"**") ||
			!strings.HasPrefix(result.Answer, first.Answer) {
			t.Errorf("want %s after the first answer, got %v:\n%s", length, err, result.Answer)
		}
	}
}

func TestTheModelIsShownTheWholeConversationSoThatItIsStillTheMountain(t *testing.T) {
	scripted := modeltest.New(t)
	options := tunnelLibrary(t, scripted)
	testkit.Write(t, options.Library[0], map[string]string{
		"orla.md": "# Mount Orla\n\nMount Orla is 5895 m high.\n\nMount Orla is in the country of Tessick.\n\n" +
			"Mount Orla was mapped in 1889.",
		"tessick.md": "# Tessick\n\nTessick was mapped in 1702.",
	})
	result := researched(t.Context(), t, options, Request{Objective: "How high is Mount Orla?", Quick: true})
	for _, question := range []string{"Which country is it in?", "When was it mapped?"} {
		scripted.Forget()
		var err error
		if result, err = asked(t.Context(), t, result.Folder, Request{Objective: question}); err != nil || result.Status != run.Complete {
			t.Fatalf("got %v, %+v", err, result)
		}
	}
	want := []prompts.Turn{
		{Question: "How high is Mount Orla?", Answer: "5895 m"}, {Question: "Which country is Mount Orla in?", Answer: "Tessick"},
	}
	if shown := scripted.Calls()[0]; !slices.Equal(shown.Turns, want) || shown.Question != "When was it mapped?" {
		t.Errorf("the model was shown:\n%s", shown.Prompt)
	}
	last := result.FollowUps[1].Answer
	if !strings.HasPrefix(last, "**1889**") || !strings.HasSuffix(last, "> Read as: When was Mount Orla mapped?") {
		t.Errorf("got:\n%s", last)
	}
}

func TestAStoppedRunAndAStoppedFollowUpAreEachResumed(t *testing.T) {
	server := modeltest.New(t)
	ctx := stopsAt(t, server, reading("When did"))
	folder := researched(ctx, t, tunnelLibrary(t, server), Request{Objective: whoBuilt + " When did it open?", Quick: true}).Folder
	ctx = stopsAt(t, server, reading("How long"))
	if result, err := asked(ctx, t, folder, Request{Objective: "How long is it?"}); err != nil || result.Status != run.Cancelled {
		t.Fatalf("got %v, %+v", err, result)
	}
	var result run.Result
	for range 3 {
		var err error
		if result, err = Resume(t.Context(), folder, Request{}); err != nil || result.Status != run.Complete || len(result.FollowUps) != 1 {
			t.Fatalf("got %v, %+v", err, result)
		}
	}
	for i, want := range []string{"Ada Crewe", "1931", "503 m"} {
		item := result.Checklist[i]
		if !slices.Equal(item.Values, []string{want}) || !strings.Contains(result.Citations[item.Citations[0]-1].Quote, want) {
			t.Errorf("item %d is %+v, citing %+v", i+1, item, result.Citations)
		}
	}
}

func TestABadFollowUpLeavesTheRunAsItWas(t *testing.T) {
	folder := researched(t.Context(), t, tunnelLibrary(t, modeltest.New(t)), Request{Objective: whoBuilt, Quick: true}).Folder
	before := filesIn(t, folder)
	for cause, question := range map[string]string{"has no words": " ? ", "limit is 4000": strings.Repeat("why ", 1001), "limit is 40": strings.Repeat("Who built it? ", 41)} {
		if _, err := asked(t.Context(), t, folder, Request{Objective: question}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
	if !reflect.DeepEqual(before, filesIn(t, folder)) {
		t.Error("the run's files have changed")
	}
}

func filesIn(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		files[entry.Name()] = string(text)
	}
	return files
}

func TestOnlyCitationMarksAreRenumbered(t *testing.T) {
	earlier := run.Result{Answer: "Old. [1]", Citations: []run.Citation{{ID: 1, URL: "a", Quote: "Old."}}}
	later := run.Result{Objective: "a [1]?", Answer: "See \\[1\\] and `x[1]` [1]\n\n```\ny[1]\n```", Citations: []run.Citation{{ID: 1, URL: "b", Quote: "New."}}}
	want := "Old. [1]\n\n## a \\[1\\]?\n\nSee \\[1\\] and `x[1]` [2]\n\n```\ny[1]\n```"
	if got := withFollowUp(earlier, later).Answer; got != want {
		t.Errorf("got %q", got)
	}
}
