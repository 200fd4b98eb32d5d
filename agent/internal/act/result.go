package act

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/page"
)

// Fill sets what the run has done and found in a result: all but its status, and what the run was started with.
func (r *Run) Fill(result *run.Result) {
	result.Task, result.Language, result.Usage, result.Acting = true, r.planner.Language.Code, r.usage, r.acting
	result.Actions = slices.Clone(r.acting.Actions)
	found := r.found
	switch {
	case len(r.items) == 0:
		found = r.report(result.Status)
	case len(found.Checklist) == 0:
		parts := make([]answer.Part, len(r.items))
		for i, item := range r.items {
			parts[i] = answer.Part{Item: item, Finding: evidence.Finding{State: checklist.Open}}
			if result.Status == run.Incomplete {
				parts[i].Finding.State = checklist.NotFound
			}
		}
		answer.Write(&found, parts, r.planner.Language)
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
	if finding.State != checklist.Open && r.proof.text != "" {
		finding.Claims = []evidence.Claim{{Statements: saying(r.proof)}}
	}
	answer.Write(&found, []answer.Part{{Item: item, Finding: finding}}, r.planner.Language)
	var paragraphs []string
	if lead != "" {
		paragraphs = append(paragraphs, fmt.Sprintf("**%s:** %s", lead, reports.Escape(r.Task)))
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

// saying quotes one line of a page.
func saying(line message) []evidence.Statement {
	doc := evidence.NewDocument(&page.Page{URL: line.url, Title: line.title, Blocks: []page.Block{{Kind: page.Row, Text: line.text}}}, false)
	return []evidence.Statement{{Quotes: []evidence.Quote{doc.Passages}}}
}
