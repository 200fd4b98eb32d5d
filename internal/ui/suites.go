package ui

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/reports"
)

// mostCompared is how many suites fit side by side, each with a colour of its own.
const mostCompared = 4

// suite is a regression summary and the folder that it is in.
type suite struct {
	regression.Summary
	Path   string
	Chosen bool
	// Shared adds up the tasks that every compared suite has run.
	Shared regression.Total
}

func (s suite) Name() string { return filepath.Base(s.Path) }

func (s suite) Model() string {
	if at := slices.IndexFunc(s.Attempts, func(a regression.Attempt) bool { return a.Model != "" }); at >= 0 {
		return s.Attempts[at].Model
	}
	return "no model"
}

type suitesView struct {
	frame
	Known, Compared []suite
	Charts          []chart
	Tasks           []taskRow
	// Shared counts the Tasks that every compared suite has run.
	Shared int
}

// showSuites compares the suites that the address names, or else the newest two.
func (s *Server) showSuites(w http.ResponseWriter, r *http.Request) error {
	page := &suitesView{frame: frame{Title: "Benchmarks", Section: "suites"}, Known: suitesIn(dirs.Data("regression"), ".")}
	for _, typed := range slices.DeleteFunc(r.Form["suite"], func(typed string) bool { return typed == "" }) {
		if err := page.choose(typed); err != nil {
			page.Problem = err.Error()
		}
	}
	slices.SortStableFunc(page.Known, func(a, b suite) int { return b.Started.Compare(a.Started) })
	for i := range page.Known {
		known := &page.Known[i]
		if known.Chosen = known.Chosen || !r.Form.Has("suite") && i < 2; known.Chosen && len(page.Compared) == mostCompared {
			known.Chosen, page.Problem = false, fmt.Sprintf("%d suites fit side by side, so the newest %[1]d are shown", mostCompared)
		}
		if known.Chosen {
			page.Compared = slices.Insert(page.Compared, 0, *known)
		}
	}
	page.Tasks = tasksOf(page.Compared)
	page.Shared = count(page.Tasks, taskRow.isShared)
	for column := range page.Compared {
		page.Compared[column].Shared = sharedTotal(page.Tasks, column)
	}
	page.Charts = chartsOf(page.Compared)
	return s.render(w, "suites", page)
}

func (v *suitesView) choose(typed string) error {
	path, err := existingPath(typed)
	if err != nil {
		return err
	}
	if filepath.Base(path) == regression.JSONFile {
		path = filepath.Dir(path)
	}
	if at := slices.IndexFunc(v.Known, func(known suite) bool { return known.Path == path }); at >= 0 {
		v.Known[at].Chosen = true
		return nil
	}
	summary, err := regression.ReadSummary(path)
	if err == nil {
		v.Known = append(v.Known, suite{Summary: summary, Path: path, Chosen: true})
	}
	return err
}

// showAttempt shows the report of one task of a suite.
func showAttempt(w http.ResponseWriter, r *http.Request) error {
	folder, name := r.Form.Get("suite"), r.Form.Get("task")
	summary, err := regression.ReadSummary(folder)
	if err != nil || !filepath.IsLocal(name) || !slices.ContainsFunc(summary.Attempts, func(a regression.Attempt) bool { return a.Name() == name }) {
		return missing("This suite has no such task.")
	}
	result, err := reports.Load(filepath.Join(folder, "runs", name))
	if err != nil {
		return missing(err.Error())
	}
	return showPrintable(w, r, &openRun{Result: result})
}

// suitesIn finds the suites that lie directly in some folders.
func suitesIn(parents ...string) (found []suite) {
	for _, parent := range parents {
		entries, _ := os.ReadDir(parent) // A folder that is not there holds no suites.
		for _, entry := range entries {
			path, err := filepath.Abs(filepath.Join(parent, entry.Name()))
			if err != nil || !entry.IsDir() || slices.ContainsFunc(found, func(known suite) bool { return known.Path == path }) {
				continue
			}
			if summary, err := regression.ReadSummary(path); err == nil {
				found = append(found, suite{Summary: summary, Path: path})
			}
		}
	}
	return found
}
