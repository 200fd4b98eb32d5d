package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/internal/ui/queue"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

func serveTunnel(t *testing.T) (*site, *scriptedModel) {
	model := newScriptedModel(t)
	return serve(t, Config{Options: agent.Options{Library: tunnelLibrary(t), ModelURL: model.url, Offline: true}}), model
}

func TestFromAQuestionToAReportAndAFollowUp(t *testing.T) {
	site, model := serveTunnel(t)
	model.On("suggest", func(c modeltest.Call) string {
		if strings.Contains(c.Passages[0], "503 m") {
			return modeltest.JSON("question", "How long is the Orvel tunnel?")
		}
		return modeltest.JSON("question", "Who owns the Orvel tunnel?")
	})
	second, deepening := model.hold(readsSecondItem), model.hold(readsSecondSource)
	v := site.visit("/")
	v.sees(".model", "scripted")
	v.audits("ask")
	v.types("Your question", twoQuestions)
	must(v.Reload())(t)
	v.do(v.Locator("#objective").Press("Enter"))

	v.sees("#item-1", "Ada Crewe built the Orvel tunnel")
	v.sees("#item-2", "Looking")
	v.sees("#watch .activity", "Asking the model When did")
	v.sees("#passage", "1931")
	v.sees("#watch .reading", "walks.txt")
	v.sees("#watch .left", "24:")
	v.presses("5 more minutes")
	v.sees("#watch .left", "29:")
	v.audits("watch")
	v.types("Ask a follow-up", "And how long is it?")
	second()
	v.sees("#first-answer", "First answer")
	v.sees(".answer", "1931")
	deepening()
	v.sees("#facts", "Complete")
	v.sees("#trust", "2 independent sources")
	v.holds(`document.activeElement.value === "And how long is it?"`, "updates left the focus and the typed text alone")
	v.sees("#suggested", "How long is the Orvel tunnel?")
	v.holds(`document.querySelectorAll("#suggested button").length === 1`, "only what the pages answer is suggested")
	v.do(v.SetViewportSize(1200, 400))
	v.do(v.Keyboard().Press("Enter"))
	v.sees(".answer", "503 m")
	v.sees(".answer blockquote", "Read as: how long is the Orvel tunnel?")
	v.sees("#facts", "Complete")
	v.holds(inView(".answer > h2")+" && "+inView(".answer > p"), "the new answer is in view")
	v.holds(`document.activeElement.id === "later" && document.activeElement.value === ""`, "the box is empty, and has the focus")
	v.audits("answer")

	marks := v.Locator(".answer .mark")
	v.do(marks.First().Focus())
	v.sees("#tip", "The hill had stopped every road. Ada Crewe built the Orvel tunnel. It took her six years.")
	v.do(v.Keyboard().Press("Escape"))
	v.holds(`document.getElementById("tip").hidden`, "Escape hides the quote")
	v.do(marks.Last().Hover())
	v.sees("#tip mark", "503 m long")
	source := v.follows(marks.Last())
	source.sees("mark#quote", "The Orvel tunnel is 503 m long.")
	source.holds(`scrollY > 0 && document.getElementById("quote").getBoundingClientRect().bottom < innerHeight`, "the file opens at the quote")
	source.audits("source")
	source.do(source.Close())

	for _, format := range []string{"Markdown", "HTML", "CSV", "PDF", "Word", "BibTeX"} {
		v.do(v.Locator("#save summary").Click())
		download := must(v.ExpectDownload(func() error { return v.control(format).Click() }))(t)
		content := must(os.ReadFile(must(download.Path())(t)))(t)
		wanted := []string{"Ada Crewe built the Orvel tunnel", "503 m"}
		switch format {
		case "PDF", "Word":
			content = []byte(must(page.Parse(t.Context(), content, "file:///"+download.SuggestedFilename(), ""))(t).Text())
		case "BibTeX":
			wanted = []string{"@", "tunnel.md"}
		}
		if !hasAll(string(content), wanted) {
			t.Errorf("%s holds:\n%s", download.SuggestedFilename(), content)
		}
	}

	v.presses("Sources")
	v.sees("#pages", "tunnel.md")
	v.audits("sources")
	v.presses("Inspect")
	v.sees("#cost", "The model")
	for _, summary := range must(v.Locator(".decision summary").All())(t) {
		v.do(summary.Click())
	}
	v.sees(".decision pre", "Who built the Orvel tunnel")
	v.sees(".decision .chosen", "Ada Crewe built")
	v.sees(".decision .chosen", "90%")
	v.audits("inspect")
}

func TestRunsQueueAndCanBeStoppedAndResumedFromAnyTab(t *testing.T) {
	site, model := serveTunnel(t)
	release := model.hold(readsSecondItem)
	first := site.visit("/")
	first.enters("Your question", twoQuestions)
	first.sees("#item-1", "Answered")

	second := site.visit("/")
	second.enters("Your question", "Who built the tunnel?")
	second.sees("main", "Next in the queue")
	second.audits("queued")
	second.presses("Take out of the queue")
	second.sees("main", "stopped before it began")
	second.open("/")
	second.enters("Your question", "How long is the Orvel tunnel?")
	second.sees("main", "Next in the queue")

	third := site.visit("/")
	third.sees("#jobs", "How long")
	third.audits("under-way")
	third.presses("Who built the Orvel")
	third.presses("Stop")
	second.sees(".answer", "503 m")
	if !strings.Contains(second.URL(), "/runs/") {
		t.Error("a run that has begun is at", second.URL())
	}
	first.sees("#facts", "Stopped")
	first.sees(".answer", "Ada Crewe")
	first.audits("stopped")
	first.enters("Ask a follow-up", "How long is it?")
	first.sees(".answer", "503 m")
	first.sees("#facts", "Not finished")
	release()
	first.presses("Resume")
	first.sees("#facts", "Complete")
	first.sees(".answer", "1931")
	first.sees(".answer", "503 m")
}

func TestARunThatRunsOutOfTimeGoesOnWithTheMinutesThatWereAdded(t *testing.T) {
	site, model := serveTunnel(t)
	ranOut := make(chan struct{})
	release := model.hold(readsSecondItem)
	question := must(site.page.check(t.Context(), askForm{Objective: twoQuestions, Minutes: "0.01", Scope: inLibrary}))(t)
	request := question.request
	site.page.queue.Add(queue.Order{Minutes: request.Minutes, Objective: twoQuestions, GoOn: site.page.goOn,
		Work: func(ctx context.Context, job *queue.Job, _ float64) (run.Result, error) {
			job.Extend(5)
			request.OnEvent = job.Observe
			defer close(ranOut)
			return withAgent(question.options, func(worker *agent.Agent) (run.Result, error) { return worker.Research(ctx, request) })
		}})
	<-ranOut
	release()
	v := site.visit(jobAddress(site.page.queue.States()[0]))
	v.sees("#facts", "Complete")
	v.sees(".answer", "1931")
}

func TestAPlanIsEditedBeforeItRunsAndIsAllThatSteers(t *testing.T) {
	const edited = "Who built the Orvel tunnel? Where was … born? How long is it?"
	model := newScriptedModel(t)
	library := append(tunnelLibrary(t), testkit.Write(t, t.TempDir(), map[string]string{"crewe.txt": "Ada Crewe was born in Leeds."}))
	v := serve(t, Config{Options: agent.Options{Library: library, ModelURL: model.url, Offline: true}}).visit("/")
	v.types("Your question", "Who built the Sarn bridge? When did the Sarn bridge open?")
	v.types("Up to", "7")
	v.do(v.GetByLabel("Stop at the first answer").Check())
	for _, goBack := range []func(){func() { must(v.GoBack())(t) }, func() { v.presses("Back") }} {
		v.presses("Edit the plan first")
		v.sees("#questions", "Run this plan")
		goBack()
		v.do(v.Locator("#ask").WaitFor())
		v.do(v.WaitForLoadState())
		v.holds(`/^Who built the Sarn.*,library,7,on$/.test([...new FormData(document.forms.ask).values()].join())`, "the form is as it was")
	}
	v.presses("Edit the plan first")
	row := func(number int) playwright.Locator {
		return v.GetByRole("textbox", playwright.PageGetByRoleOptions{Name: fmt.Sprint("Question ", number)})
	}
	v.do(row(1).Fill("Who built the Orvel tunnel?"))
	v.presses("Remove question 2")
	v.sees("h1", "Orvel")
	for i, question := range []string{"Where was {} born?", "How long is it?"} {
		v.presses("Add a question")
		v.do(row(i + 2).Fill(question))
	}
	v.audits("plan")
	model.Forget()
	v.presses("Run this plan")
	v.sees("#facts", "Complete")
	v.sees("h1", edited)
	v.sees("#item-3", "How long is the Orvel tunnel?")
	v.holds(`/Ada Crewe.*Leeds.*503 m/s.test(document.querySelector(".answer").innerText)`, "the edited plan ran")
	stored := must(os.ReadFile(filepath.Join(must(reports.List())(t)[0], reports.ResultFile)))(t)
	if said := string(stored) + strings.Join(model.Prompts(), "\n"); strings.Contains(said, "Sarn") {
		t.Error("the first question still steers the run:\n", said)
	}
	v.open("/history")
	v.sees(".rows strong", edited)
}

func TestFailuresSayWhatHappenedAndLoseNothing(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{Library: tunnelLibrary(t)}))
	v := site.visit("/")
	v.enters("Your question", "?!")
	v.sees("[role=alert]", "no words")
	v.audits("refused")
	v.presses("Change it")
	v.sees("#objective", "?!")

	v.open(site.saved(run.Result{
		Objective: "Who built the Orvel tunnel?", Status: run.Unavailable, Reason: "No search engine could be reached.",
		Checklist: []run.Item{{ID: 1, Question: "Who built the Orvel tunnel?", State: checklist.Open}},
	}))
	v.sees("#ending", "No search engine could be reached")
	v.audits("failed")
	v.do(v.Locator("#save summary").Click())
	v.presses("PDF")
	v.sees("h1", "No PDF")
	v.audits("problem")
	v.presses("Open the report for printing")
	v.sees("header", "Research report")

	v.open(site.saved(run.Result{Objective: "A run that was killed", Status: run.Running}))
	v.sees("#facts", "Interrupted")
	v.presses("Resume")
	v.sees("[role=alert]", "could not begin")
}

func TestDisagreementShowsAndTextFromPagesStaysText(t *testing.T) {
	const markup = `<img src=x onerror="document.title='taken'">`
	site := serve(t, withoutBrowser(agent.Options{}))
	v := site.visit(site.saved(run.Result{
		Objective: "Which tunnels are over 500 m long? " + markup, Status: run.Incomplete, Reason: "Some of what was asked is on none of the pages that were read.", Model: "scripted", Seconds: 95,
		Answer: "| Tunnel | Length | Opened | Builder | County |\n|---|---|---|---|---|\n| Orvel | 503 m [1] | 1931 | Ada Crewe | Harrowshire |\n\nSources disagree: **530 m** [2]\n\n" + markup,
		Checklist: []run.Item{
			{ID: 1, Question: "Which tunnels are over 500 m long?", State: checklist.Answered, Citations: []int{1, 2}, Sites: 1, Disputed: true},
			{ID: 2, Question: "Who owns them?", State: checklist.NotFound},
		},
		Citations: []run.Citation{
			{ID: 1, URL: "https://tunnels.test/orvel", Link: "https://tunnels.test/orvel#:~:text=503%20m", Title: "Tunnels", Quote: "The Orvel tunnel is 503 m long.", Date: "2024-03-01"},
			{ID: 2, URL: "javascript:alert(1)", Link: "javascript:alert(1)", Title: markup, Quote: "It runs for 530 m. " + markup, Before: strings.Repeat("x", 200)},
		},
		Claims:     []run.Claim{{Item: 1, Text: "503 m", Citations: []int{1}, Sites: 1, Disputed: true}},
		Candidates: []run.Candidate{{Item: 1, Name: "Orvel", Verdicts: []run.Verdict{{Condition: "over 500 m", Finding: run.Met, Value: "503 m", Citation: 1}}}},
		RuledOut:   []run.RuledOut{{Name: "Brack", Condition: "over 500 m"}},
	}))
	v.sees("#badges", "Sources disagree on 1 question")
	v.sees("#trust", "Sources disagree")
	v.sees("h1", markup)
	v.do(v.Locator(".answer .mark").Last().Hover())
	v.sees("#tip mark", markup)
	v.holds(`!document.querySelector("main img, #tip img, [href^=javascript]")`, "text from pages stays text")
	v.holds(`document.querySelector(".answer .mark").href === "https://tunnels.test/orvel#:~:text=503%20m"`, "a mark opens its page at the quote")
	v.do(v.Keyboard().Press("Escape"))
	v.audits("disputed")
}
