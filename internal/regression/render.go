package regression

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	htmltemplate "html/template"
	"io"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/natefinch/atomic"

	"github.com/localbrowse/localbrowse/reports"
)

//go:embed templates
var templates embed.FS

var (
	functions = template.FuncMap{
		"escape":  reports.Escape,
		"minutes": func(minutes float64) string { return fmt.Sprintf("%.1f", minutes) },
		"mean":    func(minutes float64) string { return fmt.Sprintf("%.2f", minutes) },
		"wall":    func(seconds float64) time.Duration { return time.Duration(seconds+0.5) * time.Second },
		"report":  func(a Attempt) string { return path.Join(runsFolder, a.Name(), reports.HTMLFile) },
		"asked":   func(a *Acting) int { return sumActing([]Attempt{{Acting: a}}).AskedSteps },
		"checks":  checksOf,
		"models":  modelsOf,
		"chart":   chartOf,
	}
	markdownPage = template.Must(template.New("summary.md.tmpl").Funcs(functions).ParseFS(templates, "templates/summary.md.tmpl"))
	htmlPage     = htmltemplate.Must(htmltemplate.New("summary.html.tmpl").Funcs(functions).ParseFS(templates, "templates/summary.html.tmpl"))
)

// save brings the totals up to date and writes the three summaries.
func (s Suite) save(summary *Summary) error {
	summary.total(s.Baseline)
	for _, file := range []struct {
		name   string
		render func(io.Writer) error
	}{
		{JSONFile, summary.WriteJSON},
		{markdownFile, func(out io.Writer) error { return markdownPage.Execute(out, summary) }},
		{HTMLFile, func(out io.Writer) error { return htmlPage.Execute(out, summary) }},
	} {
		var content bytes.Buffer
		if err := file.render(&content); err != nil {
			return err
		}
		if err := atomic.WriteFile(filepath.Join(s.Folder, file.name), &content); err != nil {
			return fmt.Errorf("cannot save the summary: %w", err)
		}
	}
	return nil
}

// WriteJSON writes the content of summary.json.
func (s Summary) WriteJSON(out io.Writer) error {
	if s.Attempts == nil {
		s.Attempts = []Attempt{}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

func checksOf(attempt Attempt) string {
	var fired []string
	for _, name := range slices.Sorted(maps.Keys(attempt.Checks)) {
		fired = append(fired, fmt.Sprintf("%s ×%d", name, attempt.Checks[name]))
	}
	return strings.Join(fired, ", ")
}

func modelsOf(attempts []Attempt) string {
	var models []string
	for _, attempt := range attempts {
		if attempt.Model != "" && !slices.Contains(models, attempt.Model) {
			models = append(models, attempt.Model)
		}
	}
	if len(models) == 0 {
		return "no model"
	}
	return strings.Join(models, ", ")
}
