package agent

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/run"
)

// askTable gives the result of a question on some files, by a model that has a fixed reply for each template. In a
// choice, that may be the first words of an option.
func askTable(t *testing.T, question string, files, replies map[string]string) (run.Result, *modeltest.Model) {
	t.Helper()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	dir, scripted := t.TempDir(), modeltest.New(t)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for template, reply := range replies {
		scripted.On(template, func(c modeltest.Call) string {
			if at := slices.IndexFunc(c.Options, func(option string) bool { return strings.HasPrefix(option, reply+" ") }); at >= 0 {
				return c.Labels[at]
			}
			return reply
		})
	}
	options := Options{Library: []string{dir}, ModelURL: scripted.Serve(), NoRanker: true, Offline: true}
	return researched(t.Context(), t, options, Request{Objective: question, Quick: true}), scripted
}

func TestAQueryIsCompleteOnlyWhenASecondWayAgrees(t *testing.T) {
	files := map[string]string{"fees.csv": "Boat,State,Fee\nTern,paid,4\nSkua,open,-9\nTern,paid,20\nAuk,paid,21"}
	const sum, highest = `{"get":"sum Fee","where":[]}`, `{"get":"Boat","where":[],"pick":"highest Fee"}`
	for _, c := range []struct {
		question, form string
		replies        map[string]string
		status         run.Status
		answer         string
	}{
		{"What is the total fee?", sum, map[string]string{"table_second": `{"SELECT":"SUM(Fee)"}`},
			run.Complete, "**36** (Sum of Fee: 4 of 4 rows). [1]"},
		{"What is the total fee?", sum, map[string]string{"table_second": `{"SELECT":"AVG(Fee)"}`},
			run.Unverified, "Unsure: a second reading"},
		{"What is the mean fee?", sum, map[string]string{"table_sign": "C", "table_second": `{"SELECT":"AVG(Fee)"}`}, run.Unverified, "Unsure"},
		{"What is the fee of the Tern?", `{"get":"Fee","where":["Boat = Tern"]}`, map[string]string{"table_which": "Sum", "table_second": "{}"},
			run.Unverified, "**24** (Sum of Fee where Boat is Tern: 2 of 4 rows)."},
		{"Which boat is last?", `{"get":"Boat"}`, map[string]string{"short": `{"answer":"Auk"}`}, run.Complete, "**Auk** (Boat in the last row"},
		{"How many calls are there?", `{"get":"count"}`, map[string]string{"table_second": `{"SELECT":"COUNT(*)"}`}, run.Complete, "**4**"},
		{"How many capsized twice?", `{"get":"count"}`, map[string]string{"table_second": `{"SELECT":"COUNT(*)"}`}, run.Unverified, "Unsure"},
		{"What is the total fee in 2031?", sum, map[string]string{"table_sign": "C"}, run.Unverified, `Unsure: the question has "2031"`},
		{"What is the waived fee?", sum, map[string]string{"table_sign": "C", "table_second": `{"SELECT":"SUM(Fee)","WHERE":"State = 'waived'"}`},
			run.Incomplete, "No row was found where State is waived."},
		{"What is the unsettled fee?", sum, map[string]string{"table_sign": "C", "table_second": `{"SELECT":"SUM(Fee)","WHERE":"State = 'open'"}`},
			run.Incomplete, `the question has "unsettled"`},
		{"What fee did I spend?", sum, map[string]string{"table_sign": "A", "table_second": `{"SELECT":"SUM(Fee)"}`},
			run.Complete, "**9** (Sum of Fee where Fee < 0 (without its sign): 1 of 4 rows)."},
		{"What is the fee by state?", `{"get":"sum Fee","pick":"each State"}`, map[string]string{"table_second": `{"SELECT":"SUM(Fee)","GROUP BY":"State"}`},
			run.Complete, "| State | Sum of Fee |\n| --- | ---: |\n| paid | 45 [1] |\n| open | -9 [2] |"},
		{"Which boat is after the Skua?", `{"get":"Boat","where":["Boat = Skua"],"pick":"next"}`, map[string]string{"short": `{"answer":"Tern"}`},
			run.Complete, "**Tern** (Boat after the row where Boat is Skua: 1 of 4 rows)."},
		{"Which boat is after the Skua?", `{"get":"Boat","where":["Boat = Skua"],"pick":"next"}`, map[string]string{"short": `{"answer":"Auk"}`},
			run.Unverified, "Unsure: a second reading"},
		// The model names the same letter in both orders, so it has not told a single fee from a boat's total.
		{"Which boat has the top fee?", highest, map[string]string{"table_sign": "C", "table_which": "A", "short": `{"answer":"Auk"}`},
			run.Unverified, "Unsure: a second reading"},
	} {
		replies := map[string]string{"table_form": c.form}
		for template, reply := range c.replies {
			replies[template] = reply
		}
		if result, _ := askTable(t, c.question, files, replies); result.Status != c.status || !strings.Contains(result.Answer, c.answer) {
			t.Errorf("%s: %s, %s\nwant %s, %s", c.question, result.Status, result.Answer, c.status, c.answer)
		}
	}
}

func TestTheModelsWordForTheMethodMendsAFormAndBearsItOut(t *testing.T) {
	files := map[string]string{"fees.csv": "Boat,Port,Fee\nTern,Pell,14\nSkua,Pell Quay,9\nAuk,Pell,21"}
	const gap = `{"get":"difference Fee","where":["Boat = Tern","Boat = Auk"]}`
	for _, c := range []struct {
		question, form, method, end string
		status                      run.Status
		answer                      string
	}{
		{"What is the gap in fee from Tern to Auk?", gap, "Subtract", "", run.Complete, "**7** (Difference in Fee"},
		{"Which boat pays the least fee?", `{"get":"Boat","pick":"lowest Fee"}`, "Find the row with", "A", run.Complete, "**Skua**"},
		{"Which boat pays the least fee?", `{"get":"Boat","pick":"highest Fee"}`, "Find the row with", "A", run.Unverified, "Unsure"},
		{"Which boat pays the lowest fee?", `{"get":"none"}`, "Find the row with", "A", run.Complete, "**Skua**"},
		{"How many call at Pell?", `{"get":"count","where":["Port = Pell"]}`, "Say", "", run.Unverified, "Not counted as Pell: Pell Quay"},
	} {
		result, _ := askTable(t, c.question, files, map[string]string{
			"table_form": c.form, "table_method": c.method, "asks_for": c.end, "table_which": "A", "short": "{}",
			"table_second": `{"SELECT":"COUNT(*)"}`,
		})
		if result.Status != c.status || !strings.Contains(result.Answer, c.answer) {
			t.Errorf("%s: %s, %s\nwant %s, %s", c.question, result.Status, result.Answer, c.status, c.answer)
		}
	}
}

func TestTheHighestOfPlacesIsLeftToTheReader(t *testing.T) {
	replies := map[string]string{"table_form": `{"get":"Boat","pick":"highest Place"}`, "short": `{"answer":"Tern"}`}
	for places, want := range map[string]string{"Tern,1\nSkua,2\nAuk,3": "**Tern** (Boat with the lowest Place", "Skua,4\nTern,1\nAuk,9": "Unsure"} {
		result, _ := askTable(t, "Which boat has the best place?", map[string]string{"race.csv": "Boat,Place\n" + places}, replies)
		if !strings.Contains(result.Answer, want) {
			t.Errorf("%s: %s\nwant %s", result.Status, result.Answer, want)
		}
	}
}

var sumOfFees = map[string]string{"table_form": `{"get":"sum Fee"}`, "table_second": `{"SELECT":"SUM(Fee)"}`}

func TestEveryFileOfATableCountsAndOneThatIsDamagedIsNamed(t *testing.T) {
	files := map[string]string{"crew.csv": "Hand,Fee\nAda,1000\nTom,2000"}
	for i := range 30 {
		files[fmt.Sprintf("week %d.csv", i)] = fmt.Sprintf("Boat,Fee\nTern,%d\nAuk,100", i)
	}
	if result, _ := askTable(t, "What is the boats' total fee?", files, sumOfFees); !strings.HasPrefix(result.Answer, "**3,435**") {
		t.Errorf("%s: %s", result.Status, result.Answer)
	}
	files["week 30.csv"] = "Boat,Fee\n\"Tern,4\nAuk,5\n"
	if result, _ := askTable(t, "What is the boats' total fee?", files, sumOfFees); result.Status != run.Incomplete || !strings.Contains(result.Answer, "since week 30.csv") {
		t.Errorf("%s: %s", result.Status, result.Answer)
	}
}

func TestProseBesideATableCostsNoQuestionOnTheTable(t *testing.T) {
	page := "# Orvel tunnel\n\nAda Crewe built the Orvel tunnel.\n\n## Tolls\n\n| Vehicle | Toll |\n|---|---|\n| Car | 4 |\n| Van | 6 |"
	result, scripted := askTable(t, "Who built the Orvel tunnel?", map[string]string{"tunnel.md": page}, nil)
	isOnTable := func(c modeltest.Call) bool { return strings.HasPrefix(c.Template, "table_") }
	if result.Status != run.Complete || slices.ContainsFunc(scripted.Calls(), isOnTable) {
		t.Errorf("%s after %q", result.Status, scripted.Prompts())
	}
}

func TestWithoutAModelALateRowOfALongSheetIsAPassage(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	file := filepath.Join(t.TempDir(), "fees.csv")
	if err := os.WriteFile(file, []byte("Boat,Fee\n"+strings.Repeat("Tern,4\n", 2100)+"Puffin,77\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	options := Options{Library: []string{file}, NoModel: true, NoRanker: true, Offline: true}
	result := researched(t.Context(), t, options, Request{Objective: "What is the fee of the Puffin?"})
	if result.Status != run.Unverified || !strings.Contains(result.Answer, "Boat: Puffin; Fee: 77") || strings.Contains(result.Answer, "**") {
		t.Errorf("%s: %s", result.Status, result.Answer)
	}
}

func TestATableIsFollowedOverItsPages(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pager := map[string]string{"/1": `<a href="/2">Next</a>`, "/2": `<a href="/1">Previous</a> <a href="/3">Next</a>`, "/3": `<a href="/2">Previous</a>`}
		w.Header().Set("Content-Type", "text/html")
		_, _ = fmt.Fprintf(w, "<title>Fees</title><table><tr><th>Boat<th>Fee<tr><td>Tern<td>%s<tr><td>Auk<td>10</table><nav>%s</nav>", r.URL.Path[1:], pager[r.URL.Path])
	}))
	defer site.Close()
	scripted := modeltest.New(t)
	for template, reply := range sumOfFees {
		scripted.On(template, modeltest.Says(reply))
	}
	options := Options{Start: site.URL + "/2", ModelURL: scripted.Serve(), NoRanker: true, Offline: true}
	item := checklist.Item{ID: 1, Kind: checklist.Derived, Operation: checklist.Sum, Question: "What is the total fee?"}
	result := researched(t.Context(), t, options, Request{Objective: item.Question, Quick: true, Checklist: []checklist.Item{item}})
	if !strings.HasPrefix(result.Answer, "**36** (Sum of Fee: 6 of 6 rows). [1][2][3]") {
		t.Errorf("%s: %s", result.Status, result.Answer)
	}
}
