package ui

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

func TestTheHistoryIsSearchedAndARunDeleted(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	v := site.visit("/history")
	v.sees("main", "No runs yet")
	v.audits("history-empty")
	site.saved(run.Result{Objective: "Who designed the capital?", Status: run.Complete, Answer: "**Lúcio Costa** drew the plan of Brasília."})
	site.saved(run.Result{Objective: "How deep is the lake?", Status: run.Cancelled})
	site.saved(run.Result{Objective: "Is the Øresund far from Łódź, the old capital of cloth?", Status: run.Complete})
	damaged := site.saved(run.Result{Objective: "Cut short", Status: run.Complete})
	v.do(os.Truncate(dirs.Data("runs", path.Base(damaged), reports.ResultFile), 30))
	v.open("/history")
	v.audits("history")
	v.presses("Cannot be read")
	v.presses("Delete this run")
	v.sees("h1", "History")
	v.holds(`document.querySelectorAll(".row").length === 3`, "the damaged run is gone")
	for query, found := range map[string]string{"oresund lodz": "Øresund", `"the capital"`: "Who designed", "“old  capital” cloth": "Øresund"} {
		v.open("/history?q=" + url.QueryEscape(query))
		v.sees(".rows", found)
		v.holds(`document.querySelectorAll(".row").length === 1`, "one run is found")
	}
	v.open("/history")
	v.types("Search the history", "BRASILIA lucio")
	v.sees("#found", "1 run found")
	v.presses("Who designed the capital?")
	v.do(v.Locator("#delete summary").Click())
	v.presses("Delete this run")
	v.sees(".rows", "How deep")
	v.types("Search the history", "designed")
	v.sees("main", "Nothing has these words")
}

func TestAFolderIsAddedAskedAndRemoved(t *testing.T) {
	files := map[string]string{
		"Notes & papers/tunnel.txt": "Tom Bellin built the Orvel tunnel.", "Notes & papers/letters/1931.txt": "Ada Crewe built the Orvel tunnel, she says.",
		"Notes & papers/letters/wiki.zim": "not an archive",
	}
	for i := range 63 {
		files[fmt.Sprintf("Notes & papers/scans/%d.docx", i)] = "not a document"
	}
	home := testkit.Write(t, t.TempDir(), files)
	if err := os.Symlink(filepath.Join(home, "moved.txt"), filepath.Join(home, "Notes & papers", "shortcut.txt")); err != nil {
		t.Skip("no link can be made here:", err)
	}
	site := serve(t, withoutBrowser(agent.Options{}))
	v := site.visit("/library")
	v.sees("main", "Your library is empty")
	v.audits("library-empty")
	v.enters("The path of a folder", filepath.Join(home, "Nots"))
	v.sees("[role=alert]", "Nots")
	v.open("/folders?in=" + url.QueryEscape(home))
	v.audits("folders")
	v.presses("Notes & papers")
	v.sees("main", "holds 2 documents and 2 folders")
	v.presses("Add this folder")
	v.sees("#indexing", "2 files read, 64 unreadable. 0 Kiwix archives to search, 1 damaged.")
	if report := must(site.page.library.saved.Update(t.Context(), nil))(t); report.Read != 2 || len(report.Unreadable) != 64 {
		t.Errorf("an update counts %+v", report)
	}
	v.sees("#roots", "2 files, 64 unreadable, 1 damaged archive")
	v.sees("#unreadable", "wiki.zim")
	v.sees("#unreadable", "shortcut.txt")
	v.holds(`document.querySelectorAll("#unreadable li").length === 65`, "each is named")
	v.audits("library")

	v.open("/")
	v.types("Your question", "Who built the Orvel tunnel?")
	v.presses("Choose files")
	v.enters("Part of a name", "LETTERS")
	v.do(v.WaitForURL("**/choose?*q=LETTERS*"))
	v.do(v.GetByRole("checkbox").First().Check())
	v.audits("choose")
	v.presses("Use these")
	v.sees("#only", "letters")
	v.presses("Research")
	v.sees("#facts", "Not checked")
	v.sees(".answer", "Ada Crewe")
	v.holds(`!/Bellin/.test(document.body.innerText)`, "no other file was read")
	v.sees("#badges", "no model checked")
	v.audits("quotes-only")

	v.open("/library")
	v.holds(`document.querySelectorAll("#roots li").length === 1`, "the chosen folder is not listed by itself")
	v.presses("Remove Notes")
	v.sees("main", "Your library is empty")
	must(os.Stat(filepath.Join(home, "Notes & papers", "tunnel.txt")))(t)
}

func summaryWith(t *testing.T, age time.Duration, attempts ...regression.Attempt) string {
	summary := regression.Summary{Format: 1, Started: time.Now().Add(-age), Planned: len(attempts), Attempts: attempts}
	for _, attempt := range attempts {
		summary.Total.Attempts++
		summary.Total.Right += count([]bool{attempt.Right}, func(right bool) bool { return right })
		summary.Total.ReferenceMinutes += attempt.ReferenceMinutes
		summary.Total.MinutesEach += attempt.ReferenceMinutes / float64(len(attempts))
		summary.Total.Seconds += attempt.Seconds
	}
	return string(must(json.Marshal(summary))(t))
}

func TestSuitesStandSideBySide(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	v := site.visit("/suites")
	v.sees("main", "No suite has been run")
	v.audits("suites-empty")
	folder := testkit.Write(t, t.TempDir(), map[string]string{
		"before/summary.json": summaryWith(t, time.Hour,
			regression.Attempt{Task: "builder", Objective: "Who built the tunnel?", Model: "small", ReferenceMinutes: 4, Seconds: 50, Faults: []regression.Fault{{Rule: "fact", Detail: "no claim says “Crewe | Crew & buil*”"}}}),
		"after/runs/length/result.json": `{"format": 1, "status": "complete", "answer": "503 m"}`,
		"after/summary.json": summaryWith(t, 0,
			regression.Attempt{Task: "builder", Objective: "Who built the tunnel?", Model: "large", ReferenceMinutes: 1, Seconds: 20, Right: true},
			regression.Attempt{Task: "length", Objective: "How long is it?", Model: "large", ReferenceMinutes: 3, Seconds: 40, Right: true}),
	})
	v.enters("The folder of another suite", folder)
	v.sees("[role=alert]", "summary")
	v.enters("The folder of another suite", filepath.Join(folder, "after"))
	v.sees(".compared", "large")
	v.enters("The folder of another suite", filepath.Join(folder, "before"))
	v.sees(".compared", "Something is missing: no claim says “Crewe” or “Crew”, and “buil…”.")
	v.sees("#shared", "only the 1 task that all of them ran")
	v.sees(".series", "1 of 1")
	v.sees(".compared", "Not tried")
	v.holds(`[...document.querySelectorAll(".series rect:not(.track)")].map((bar) => parseFloat(bar.getAttribute("width"))).join() === "0,100,100,25,100,40"`, "the bars are to scale")
	v.audits("suites")
	v.follows(v.Locator(".compared a").Last()).sees(".answer", "503 m")
}
