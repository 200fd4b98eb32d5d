// Package answer words the findings of a run as Markdown, and numbers their citations.
// Nothing gets into the answer but quotes, spans of quotes, verified sentences and the checklist's own words.
package answer

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// Part is an item and what was found for it.
type Part struct {
	Item    checklist.Item
	Finding evidence.Finding
	// Kept, if set, stands in place of the finding.
	Kept *Kept
}

type writer struct {
	language.Labels
	citer
	// copied holds the texts that the answer already shows as their pages lay them out.
	copied map[string]bool
}

// Write sets the result's answer, checklist, citations, claims and candidates.
// It gives the values that the claims have for a schema, by their paths.
func Write(result *run.Result, parts []Part, lang *language.Language) map[string]schema.Value {
	w := &writer{Labels: lang.Labels, copied: map[string]bool{}}
	result.Checklist, result.Claims, result.RuledOut, result.Candidates = nil, nil, nil, nil
	values := map[string]schema.Value{}
	var sections []string
	for _, part := range parts {
		if w.cited = nil; part.Kept != nil {
			sections = append(sections, part.Kept.addTo(result, values, &w.citer))
			continue
		}
		if text := w.part(part, len(parts) > 1); text != "" {
			sections = append(sections, text)
		}
		result.Checklist = append(result.Checklist, w.item(part))
		result.Claims = append(result.Claims, w.claims(part)...)
		w.addCandidates(result, part)
		for _, claim := range part.Finding.Claims {
			if claim.Datum != nil {
				values[claim.Path] = schema.Value{JSON: claim.Datum, Citations: w.citeAll(claim.Grounds())}
			}
		}
	}
	result.Answer, result.Citations = strings.Join(sections, "\n\n"), w.citations
	return values
}

func (w *writer) item(part Part) run.Item {
	finding := part.Finding
	item := run.Item{
		ID: part.Item.ID, Question: part.Item.Question, Kind: part.Item.Kind, State: finding.State,
		Values: finding.Values(), Sites: evidence.Sources(finding.Grounds()),
		Disputed: slices.ContainsFunc(finding.Claims, func(claim evidence.Claim) bool { return len(claim.Rivals) > 0 }),
	}
	if item.Kind == "" {
		item.Kind = checklist.Fact
	}
	if finding.State != checklist.NotFound {
		item.Citations = w.cited
	}
	return item
}

func (w *writer) part(part Part, isHeaded bool) string {
	item, finding := part.Item, part.Finding
	isEmpty := len(finding.Claims)+len(finding.Files) == 0
	switch {
	case isEmpty && finding.State == checklist.Open:
		return ""
	case isEmpty, finding.State == checklist.NotFound:
		return w.gap(item.Question) + notes(finding) + w.closest(finding.Closest) + reportNotes(finding)
	case item.IsView() && finding.State != checklist.Unchecked:
		return w.view(item, finding.Claims[0])
	}
	var paragraphs []string
	if isHeaded {
		paragraphs = append(paragraphs, "### "+reports.Escape(language.Capitalise(item.Question)))
	}
	paragraphs = append(paragraphs, w.body(item, finding)+notes(finding))
	if finding.MayLackMembers {
		paragraphs = append(paragraphs, w.Part+". "+w.marks(finding.Claims[0].Grounds()[0]))
	}
	for _, claim := range finding.Claims {
		if len(claim.Rivals) > 0 {
			paragraphs = append(paragraphs, w.disagreement(claim))
		}
	}
	for _, gap := range finding.Gaps {
		paragraphs = append(paragraphs, w.gap(gap))
	}
	return strings.Join(paragraphs, "\n\n") + reportNotes(finding)
}

func (w *writer) body(item checklist.Item, finding evidence.Finding) string {
	switch {
	case finding.Report != nil:
		return w.report(finding)
	case len(finding.Files) > 0:
		return w.documents(item, finding)
	case finding.Tabular != nil && finding.Tabular.Caption != "":
		return w.groups(finding)
	case finding.Claims[0].Subject != "" && item.Kind == checklist.Comparison && item.Field == "":
		return w.table(item, finding)
	case finding.Claims[0].Subject != "":
		return w.list(finding)
	}
	var pieces []string
	for i, claim := range finding.Claims {
		if claim.Aspect != "" {
			pieces = append(pieces, "#### "+reports.Escape(claim.Aspect))
		}
		// Without a short answer, the opening sentence is that.
		pieces = append(pieces, w.claim(claim, i == 0 && claim.Value == "" && finding.State == checklist.Answered))
	}
	return strings.Join(pieces, "\n\n")
}

func (w *writer) gap(what string) string {
	return w.NotFound + ": " + reports.Escape(strings.TrimRight(what, "?.？。؟")) + "."
}

// closestBytes is how much of such a passage the answer shows. Its citation has all of it.
const closestBytes = 280

func (w *writer) closest(quotes []evidence.Quote) (text string) {
	if len(quotes) > 0 {
		text = "\n\n> " + w.Closest + ":"
	}
	for _, quote := range quotes {
		if line := "\n>\n> " + reports.Escape(evidence.Clip(quote.Text(), closestBytes)) + " "; !strings.Contains(text, line) {
			text += line + w.marks(quote)
		}
	}
	return text
}

// view puts the choice first.
func (w *writer) view(item checklist.Item, claim evidence.Claim) string {
	label := w.Opinion
	if item.Kind == checklist.Recommendation {
		label = w.Recommendation
	}
	return label + ": " + w.claim(claim, false)
}
