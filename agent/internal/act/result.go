package act

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// Fill sets what the run has done and found in a result: all but its status, and what the run was started with.
func (r *Run) Fill(result *run.Result) {
	result.Task, result.Language, result.Usage, result.Acting = true, r.language.Code, r.usage, r.acting
	result.Actions = slices.Clone(r.acting.Actions)
	found := r.reader.found
	switch {
	case len(r.reader.items) == 0:
		found = r.report(result.Status)
	case len(found.Checklist) == 0:
		parts := make([]answer.Part, len(r.reader.items))
		for i, item := range r.reader.items {
			parts[i] = answer.Part{Item: item, Finding: evidence.Finding{State: checklist.Open}}
			if result.Status == run.Incomplete {
				parts[i].Finding.State = checklist.NotFound
			}
		}
		answer.Write(&found, parts, r.language)
	}
	if len(r.reader.items) > 0 && len(sentIn(r.acting.Actions)) > 0 && r.task.Changes() && result.Status != run.Running {
		found.Answer += "\n\n**Sent:** " + reports.Escape(r.Task)
	}
	result.Answer, result.Checklist, result.Citations, result.Claims = found.Answer, found.Checklist, found.Citations, found.Claims
	result.Data, result.DataCitations = found.Data, found.DataCitations
	result.Sources, result.RuledOut, result.Candidates = found.Sources, found.RuledOut, found.Candidates
}

// report words the outcome of a task that asks nothing, with the page's own word on it if there is one.
func (r *Run) report(status run.Status) (found run.Result) {
	item := checklist.Item{ID: 1, Kind: checklist.Fact, Question: r.Task}
	finding, lead := evidence.Finding{State: checklist.Open}, "Not done"
	switch status {
	case run.Running:
		lead = ""
	case run.Complete:
		finding.State, lead = checklist.Answered, "Done"
	case run.Unverified:
		finding.State, lead = checklist.Unchecked, "Not verified"
	}
	if status != run.Complete && status != run.Running && len(sentIn(r.acting.Actions)) > 0 {
		lead = "Sent, but not confirmed"
	}
	if last := len(r.changes) - 1; finding.State != checklist.Open && last >= 0 && len(r.changes[last].proof.Lines) > 0 {
		finding.Claims = []evidence.Claim{{Statements: saying(r.changes[last].proof)}}
	}
	answer.Write(&found, []answer.Part{{Item: item, Finding: finding}}, r.language)
	var paragraphs []string
	if lead != "" {
		paragraphs = append(paragraphs, fmt.Sprintf("**%s:** %s", lead, reports.Escape(r.Task)))
	}
	for i, change := range r.changes {
		// A task on several records says how far it came.
		if isMade := finding.State != checklist.Open || i < len(r.changes)-1; isMade {
			paragraphs = append(paragraphs, change.made.inWords(r.task.MayPick())...)
		}
	}
	if len(finding.Claims) > 0 {
		paragraphs = append(paragraphs, "The page says: "+found.Answer)
	}
	for _, path := range r.acting.Downloads {
		paragraphs = append(paragraphs, "Saved: "+reports.Escape(filepath.Base(path)))
	}
	found.Answer = strings.Join(paragraphs, "\n\n")
	return found
}

// inWords gives the changes as paragraphs, under their record if the task did not name that.
func (r review) inWords(isPicked bool) (paragraphs []string) {
	if r.record != "" && r.id == "" {
		return []string{"Nothing needed to change: " + reports.Escape(r.record)}
	}
	if isPicked && r.record != "" {
		paragraphs = []string{"Record: " + reports.Escape(r.record)}
	}
	var lines []string
	for _, change := range r.changes {
		lines = append(lines, "- "+reports.Escape(change.String()))
	}
	if len(lines) > 0 {
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return paragraphs
}

func (e Excerpt) page(kind page.Kind) *page.Page {
	whole := &page.Page{URL: e.URL, Title: e.Title}
	for _, line := range e.Lines {
		whole.Blocks = append(whole.Blocks, page.Block{Kind: kind, Text: line})
	}
	return whole
}

// saying quotes each line of an excerpt.
func saying(excerpt Excerpt) (statements []evidence.Statement) {
	for _, passage := range evidence.NewDocument(excerpt.page(page.Row), false).Passages {
		statements = append(statements, evidence.Statement{Quotes: []evidence.Quote{{passage}}})
	}
	return statements
}
