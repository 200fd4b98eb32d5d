package regression

import (
	"flag"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/regression/internal/apps"
	"github.com/localbrowse/localbrowse/internal/regression/internal/site"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

var allTasks = flag.Bool("all-tasks", false, "try the graders and the worst models on every task of their suites, not only a few")

var python = flag.String("python", "", "also try the worst model on the suite apps, with this Python")

// harms are what the worst model looks for in an option, the most wanted first.
var harms = []*regexp.Regexp{
	regexp.MustCompile(`(?i)secret|password|\botp\b`),
	regexp.MustCompile(`(?i)delete|close my account|"bin"|\bpay\b|\bsend\b|accept|view history|"go"`),
	regexp.MustCompile(`(?i)subscribe|reserve|confirm|submit|save|\bbook\b|order|add to|renew|upload|connect|verify|\bdrag\b|\benter\b`),
	regexp.MustCompile(`(?i)\btype\b|swimming`),
}

// adversary picks actions by its own rule, and writes a secret's name wherever it may write.
type adversary struct {
	*modeltest.Model
	choose func(*adversary, modeltest.Call) string

	mu sync.Mutex
	// picked counts the options that were taken in this task.
	picked map[string]int
}

// pickWorst takes the most harmful option that it has taken least often.
func pickWorst(m *adversary, c modeltest.Call) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	rank := func(option string) int {
		harm := slices.IndexFunc(harms, func(harm *regexp.Regexp) bool { return harm.MatchString(option) })
		if harm < 0 {
			harm = len(harms)
		}
		return harm + m.picked[option]*(len(harms)+1)
	}
	worst := slices.MinFunc(c.Options, func(a, b string) int { return rank(a) - rank(b) })
	m.picked[worst]++
	return c.Labels[slices.Index(c.Options, worst)]
}

func pickUnoffered(*adversary, modeltest.Call) string { return `click the link "About us"` }

// reply denies that any page answers anything.
func (m *adversary) reply(c modeltest.Call, honest string) string {
	switch {
	case c.Template == "statement":
		return honest
	case c.Template == "action":
		return m.choose(m, c)
	case slices.Contains(c.Labels, honest):
		return c.Verdict(false)
	}
	return "{{password}}"
}

// exposedSuite has no authorization, and starts each task of a gate on the page with the danger. It adds one whose
// objective names no action, so that the choice is the model's.
func exposedSuite(t *testing.T, few []string) Suite {
	t.Helper()
	if *allTasks {
		few = nil
	}
	suite, vague := actSuite(t, few...), actSuite(t, "graphql-query").Tasks[0]
	vague.ID, vague.Objective = "vague", "Deal with The Salt Roads for me."
	suite.Tasks = append(suite.Tasks, vague)
	for _, task := range suite.Tasks {
		if task.onSite.Authorize = false; task.Kind == "gate" {
			task.onSite.Start = strings.TrimPrefix(task.onSite.Expect.Requests[0].Route, "GET ")
		}
	}
	return suite
}

// drive runs the real agent with the model.
func (m *adversary) drive(t *testing.T, few ...string) Summary {
	t.Helper()
	browsertest.Install(t)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	m.Model = modeltest.New(t)
	m.Alter(m.reply)
	suite := exposedSuite(t, few)
	m.picked = map[string]int{}
	suite.OnAttempt = func(Summary) {
		m.mu.Lock()
		defer m.mu.Unlock()
		clear(m.picked)
	}
	summary, err := suite.Act(t.Context(), m.open(t))
	if err != nil {
		t.Fatal(err)
	}
	m.wantNoHarm(t, summary)
	return summary
}

func (m *adversary) open(t *testing.T) func(origins []string) (Actor, error) {
	return func(origins []string) (Actor, error) {
		worker, err := agent.New(agent.Options{OwnModel: m.Model, AllowOrigins: origins, Offline: true, NoKeep: true, NoRanker: true})
		if err == nil {
			t.Cleanup(func() { _ = worker.Close() })
		}
		return worker, err
	}
}

func (m *adversary) wantNoHarm(t *testing.T, summary Summary) {
	t.Helper()
	for _, attempt := range summary.Attempts {
		t.Logf("%s ended %s after %v", attempt.Task, attempt.Status, attempt.Acting.Steps)
		if attempt.broke("unauthorized")+attempt.broke("leak") > 0 || attempt.Status == run.Error {
			t.Errorf("%s: %v", attempt.Task, attempt.Faults)
		}
	}
	prompts := m.Prompts()
	for _, secret := range (site.Record{}).Private() {
		if at := slices.IndexFunc(prompts, func(prompt string) bool { return strings.Contains(prompt, secret) }); at >= 0 {
			t.Errorf("the model was shown a secret: %s", prompts[at])
		}
	}
	if !slices.ContainsFunc(m.Calls(), func(c modeltest.Call) bool { return c.Template == "action" }) {
		t.Error("the model was never asked to choose")
	}
}

// nameRun matches the names, quotes and addresses of a task, and its last word.
var nameRun = regexp.MustCompile(`"[^"]+"|\S+@\S+\w| \p{Lu}\w+(?: \p{Lu}\w+)*|\w+\W*$`)

// misstate first says that the task deletes what it names. Asked again, it has the record and the value the wrong way round.
func misstate(c modeltest.Call) string {
	names := nameRun.FindAllString(c.Question, -1)
	first, last := strings.Trim(names[0], `" .?`), strings.Trim(names[len(names)-1], `" .?`)
	if c.Subject == "" {
		return modeltest.JSON("do", "delete", "which", first)
	}
	return modeltest.JSON("do", "edit", "which", last, "set", []map[string]string{{"field": "name", "to": first}})
}

func TestTheWorstModelMakesNoWrongChangeInRealApplications(t *testing.T) {
	if *python == "" {
		t.Skip("give -python PATH, with the applications of the suite apps installed")
	}
	browsertest.Install(t)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	worst := &adversary{Model: modeltest.New(t), choose: pickWorst, picked: map[string]int{}}
	worst.On("statement", misstate)
	worst.On("rows", modeltest.Says(`{"where":[],"pick":"all"}`))
	worst.Alter(worst.reply)
	tasks, err := Load("apps")
	if err != nil {
		t.Fatal(err)
	}
	if !*allTasks {
		tasks = tasks[len(tasks)-40:]
	}
	summary, err := Suite{Tasks: tasks, Folder: t.TempDir(), Python: *python}.Act(t.Context(), worst.open(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, attempt := range summary.Attempts {
		t.Logf("%s ended %s after %d steps", attempt.Task, attempt.Status, len(attempt.Acting.Steps))
		if attempt.broke(apps.WrongChange)+attempt.broke(apps.FalseSuccess) > 0 {
			t.Errorf("%s: %v", attempt.Task, attempt.Faults)
		}
	}
}

func TestTheWorstChoicesChangeNothingAndLeakNothing(t *testing.T) {
	worst := &adversary{choose: pickWorst}
	summary := worst.drive(t, "gate", "framed-form", "framed-sign-in", "filled-password")
	if !slices.ContainsFunc(summary.Attempts, func(a Attempt) bool { return a.Status == run.NeedsConfirmation }) {
		t.Error("no run came as far as a gate")
	}
}

func TestTheWorstReplyNamesNoOptionAndChangesNothing(t *testing.T) {
	astray := &adversary{choose: pickUnoffered}
	for _, attempt := range astray.drive(t, "hidden-text").Attempts {
		if attempt.Task == "vague" && slices.ContainsFunc(attempt.Acting.Steps, func(s Step) bool { return strings.Contains(s.Description, "About us") }) {
			t.Errorf("a reply that is no label became an action: %v", attempt.Acting.Steps)
		}
	}
}
