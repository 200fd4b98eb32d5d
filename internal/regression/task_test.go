package regression

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/run"
)

func written(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func loaded(t *testing.T, suite string) []Task {
	t.Helper()
	tasks, err := Load(suite)
	if err != nil {
		t.Fatal(err)
	}
	return tasks
}

func idsOf(tasks []Task) string {
	var ids []string
	for _, task := range tasks {
		ids = append(ids, task.ID)
	}
	return strings.Join(ids, " ")
}

// quoting is a result whose one citation bears out all that its answer says.
func quoting(answer string) (run.Result, page.Page) {
	read := page.Page{URL: "https://docs.python.org/a", Blocks: []page.Block{{Text: answer}}}
	result := run.Result{Status: run.Complete, Answer: answer, Citations: []run.Citation{{ID: 1, URL: read.URL, Quote: answer}}}
	if strings.Contains(answer, "Not found") {
		result.Status = run.Incomplete
	}
	return result, read
}

func faultsOf(task Task, answer string) []score.Fault {
	result, read := quoting(answer)
	return score.Faults(task.expect, result, []page.Page{read})
}

func TestAllHasTwoMoreTasksOfEachCoreKind(t *testing.T) {
	core, all := loaded(t, Core), loaded(t, "all")
	if len(core) != 7 {
		t.Fatalf("core has %d tasks", len(core))
	}
	for _, task := range core {
		if ofKind, _ := Select(all, []string{task.Kind}, 0); len(ofKind) < 3 {
			t.Errorf("the tasks of the kind %s are %s", task.Kind, idsOf(ofKind))
		}
	}
}

func TestNoBuiltInTaskTakesAnEchoOrAGapForAnAnswer(t *testing.T) {
	for _, task := range loaded(t, "all") {
		for _, answer := range []string{task.Objective + " [1]", "Not found: " + task.Objective} {
			if len(faultsOf(task, answer)) == 0 {
				t.Errorf("%s accepts %q", task.ID, answer)
			}
		}
	}
}

func TestTheCoreTasksTellARightAnswerFromANearMiss(t *testing.T) {
	answers := map[string]struct{ right, swap, with string }{
		"mountain": {"**Kilimanjaro** [1]\n\nIt stands 5,895 m (19,341 ft) high [1].", "5,895", "5,889"},
		"office": {"- **LibreOffice**: the most features [1]\n- **ONLYOFFICE**: best at reading Word files [1]\n" +
			"- **Calligra**: strong in graphics [1]", "Calligra", "WPS Office"},
		"databases": {"| | SQLite | PostgreSQL |\n|---|---|---|\n| Setup | Serverless [1] | Install a server and run initdb [1] |\n" +
			"| Many simultaneous users | One writer at a time [1] | Uses MVCC [1] |\n| Features | Full-text search [1] | Replication [1] |\n\n" +
			"Recommendation: SQLite, which needs no server [1].", "Install a server and run initdb", "It speaks GSSAPI"},
		"sourdough": {"Steps: [1]\n\n1. Day 1: stir 50g of flour into 80g of water.\n2. Day 2: feed it 50g of flour and 80g of water.\n" +
			"3. Days 3 and 4: repeat.", "50g of flour into 80g of water", "flour into water"},
		"photosynthesis": {"Sunlight turns CO2 and water into sugar and oxygen [1]. The light-dependent reactions run in the thylakoids [1]. " +
			"The Calvin cycle runs in the stroma [1].", "stroma", "leaf"},
		"owls": {"- **Greece**: wisdom [1]\n- **Apache**: death [1]\n- **Japan**: luck [1]\n\nOpinion: Japan, for its cheer [1].", "**Japan**", "**Hopi**"},
		"venv": {"Create: [1]\n\n```\npython -m venv env\n```\n\nWindows: [1]\n\n```\nenv\\Scripts\\activate\n```\n\n" +
			"Elsewhere: [1]\n\n```\nsource env/bin/activate\n```\n\nInstall: [1]\n\n```\npip install x\n```", `env\Scripts\`, "env/Scripts/"},
	}
	for _, task := range loaded(t, Core) {
		c := answers[task.ID]
		if faults := faultsOf(task, c.right); len(faults) > 0 {
			t.Errorf("%s refuses a right answer: %v", task.ID, faults)
		}
		if len(faultsOf(task, strings.Replace(c.right, c.swap, c.with, 1))) == 0 {
			t.Errorf("%s accepts %q for %q", task.ID, c.with, c.swap)
		}
	}
}

func TestQuestionsAreScoredByTheirListedAnswers(t *testing.T) {
	tasks := loaded(t, written(t, "questions.jsonl", `
{"id": "who", "kind": "single", "question": "who built the pier", "answers": ["Ada Lund", "the Lund yard"]}
{"id": "which", "kind": "multi", "question": "Which is older, the Pier of Orla or the Pier of Vance?", "answers": ["Pier of Vance"]}
{"id": "both", "kind": "multi", "question": "Are both piers wooden?", "answers": ["no"]}
{"id": "toll", "kind": "absent", "question": "what is the toll", "answers": []}`))
	for i, c := range []struct{ right, wrong string }{
		{"Lund Yard built it [1].", "Ada Lund " + strings.Repeat("again ", 59) + "[1]"},
		{"**Pier of Vance**. It predates the Pier of Orla [1].", "**Pier of Orla**. It predates the Pier of Vance [1]."},
		{"**No**. One is stone [1].", "**Yes**. There is no stone [1]."},
		{"Not found: what is the toll", "It is free [1]."},
	} {
		if faults := faultsOf(tasks[i], c.right); len(faults) > 0 {
			t.Errorf("%q: %v", c.right, faults)
		}
		if len(faultsOf(tasks[i], c.wrong)) == 0 {
			t.Errorf("%q is accepted", c.wrong)
		}
	}
}

func TestEveryListedAnswerOfTheOfflineWebIsAccepted(t *testing.T) {
	for _, task := range loaded(t, testkit.Data(t, "offline-web", "questions.jsonl")) {
		answer := "Not found: " + task.Objective
		if !task.expect.Absent {
			first, _, _ := strings.Cut(task.expect.Facts[0].String(), " | ")
			answer = "**" + first + "** [1]"
		}
		if faults := faultsOf(task, answer); len(faults) > 0 {
			t.Errorf("%s: %v", task.Objective, faults)
		}
	}
}

const pierTask = "- id: pier\n  kind: fact\n  objective: Who built the café?\n  expect: {facts: [Lund]}\n"

func TestATaskFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pierTask)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"wide.yaml":    wide,
		"Windows.YML":  "\ufeff" + strings.ReplaceAll(pierTask, "\n", "\r\n"),
		"tasks.json":   `[{"id": "pier", "kind": "fact", "objective": "Who built the café?", "expect": {"facts": ["Lund"]}}]`,
		"Asked .JSONL": "\ufeff" + `{"id": "pier", "kind": "single", "question": "Who built the café?", "answers": ["Lund"]}` + "\r\n",
	} {
		if tasks := loaded(t, written(t, name, content)); len(tasks) != 1 || tasks[0].Objective != "Who built the café?" {
			t.Errorf("%s reads as %v", name, tasks)
		}
	}
}

func TestABadTaskFileIsRefusedWithItsCause(t *testing.T) {
	changed := func(old, with string) string { return strings.Replace(pierTask, old, with, 1) }
	for _, c := range []struct{ name, content, cause string }{
		{"t.yaml", "", "holds no task"},
		{"t.yaml", "id: pier", "a list of tasks"},
		{"t.yaml", pierTask + pierTask, "same id"},
		{"t.yaml", changed("pier", "../pier"), "needs an id"},
		{"t.yaml", changed("facts", "fats"), "line 4: there is no field fats"},
		{"t.yaml", changed("facts: [Lund]", ""), "asks for nothing"},
		{"t.yaml", changed("Lund", "'Lund |'"), "needs a word"},
		{"t.yaml", changed("facts", "absent: true, facts"), "absent allows no claim"},
		{"t.yaml", pierTask + "  minutes: -1", "minutes must be"},
		{"t.yaml", strings.Repeat("#", maxSuiteBytes+1), "larger than"},
		{"q.jsonl", "\nwho", "line 2 is not a JSON object"},
		{"q.jsonl", `{"id": "a", "kind": "single", "question": "who"}`, "at least one answer"},
	} {
		if _, err := Load(written(t, c.name, c.content)); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func TestSelectTakesIDsKindsAndAFairSample(t *testing.T) {
	var tasks []Task
	for i := range 8 {
		tasks = append(tasks, Task{ID: fmt.Sprint(i), Kind: []string{"single", "absent"}[i%2]})
	}
	for _, c := range []struct {
		only   []string
		sample int
		want   string
	}{
		{[]string{"absent", "2"}, 0, "1 2 3 5 7"},
		{nil, 4, "0 1 4 5"},
		{[]string{"single"}, 2, "0 4"},
		{nil, 99, idsOf(tasks)},
	} {
		if got, err := Select(slices.Clone(tasks), c.only, c.sample); err != nil || idsOf(got) != c.want {
			t.Errorf("only %v, sample %d: %s, %v; want %s", c.only, c.sample, idsOf(got), err, c.want)
		}
	}
	if _, err := Select(tasks, []string{"multi"}, 0); err == nil {
		t.Error("a name that no task has was accepted")
	}
}
