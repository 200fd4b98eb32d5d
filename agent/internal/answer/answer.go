// Package answer words the findings of a run as Markdown, and numbers their citations.
// Nothing gets into the answer but quotes, spans of quotes, checked sentences and the objective's own words.
package answer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// Part is an item and what was found for it.
type Part struct {
	Item    checklist.Item
	Finding evidence.Finding
}

type writer struct {
	*language.Language
	citations []run.Citation
	// cited holds the IDs that the current part has used, and shown those whose quotes stand in the answer.
	cited, shown []int
}

// Write sets the result's answer, checklist, citations and candidates ruled out.
func Write(result *run.Result, parts []Part, lang *language.Language) {
	w := &writer{Language: lang}
	result.Checklist, result.RuledOut = nil, nil
	var sections []string
	for _, part := range parts {
		w.cited = nil
		if text := w.part(part, len(parts) > 1); text != "" {
			sections = append(sections, text)
		}
		result.Checklist = append(result.Checklist, run.Item{
			ID: part.Item.ID, Question: part.Item.Question, Kind: part.Item.Kind, State: part.Finding.State,
			Citations: w.cited, Sites: sites(part.Finding.Quotes()),
		})
	}
	for _, part := range parts {
		for _, rejection := range part.Finding.RuledOut {
			ruledOut := run.RuledOut{Name: rejection.Name, Condition: rejection.Condition}
			if rejection.Quote != nil {
				ruledOut.Citation = w.cite(rejection.Quote)
			}
			result.RuledOut = append(result.RuledOut, ruledOut)
		}
	}
	result.Answer, result.Citations = strings.Join(sections, "\n\n"), w.citations
}

func (w *writer) part(part Part, isHeaded bool) string {
	item, finding := part.Item, part.Finding
	switch {
	case finding.State == checklist.NotFound, len(finding.Claims) == 0 && finding.State != checklist.Open:
		return w.gap(item.Question)
	case len(finding.Claims) == 0:
		return ""
	case item.IsView():
		return w.view(item, finding.Claims[0])
	}
	var paragraphs []string
	if isHeaded {
		paragraphs = append(paragraphs, "### "+reports.Escape(w.heading(item)))
	}
	switch claim := finding.Claims[0]; {
	case claim.Verbatim:
		paragraphs = append(paragraphs, w.verbatim(claim))
	case item.Kind == checklist.Comparison:
		paragraphs = append(paragraphs, w.table(item, finding))
	case claim.Subject != "":
		paragraphs = append(paragraphs, w.list(finding))
	case item.Kind == checklist.Fact || item.Kind == checklist.YesNo || item.Kind == checklist.Either:
		paragraphs = append(paragraphs, w.statement(claim, item.Question, factWords))
	default:
		paragraphs = append(paragraphs, w.statement(claim, item.Question, paragraphWords))
	}
	for _, gap := range finding.Gaps {
		paragraphs = append(paragraphs, w.gap(gap))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (w *writer) heading(item checklist.Item) string {
	if item.Kind == checklist.Comparison {
		return strings.Join(item.Subjects, " / ")
	}
	return language.Capitalise(w.Command.Trim(item.Question))
}

func (w *writer) gap(what string) string {
	return w.Labels.NotFound + ": " + reports.Escape(what) + "."
}

// view puts the choice first.
func (w *writer) view(item checklist.Item, claim evidence.Claim) string {
	words := []string{w.Labels.Opinion + ":"}
	if item.Kind == checklist.Recommendation {
		words[0] = w.Labels.Recommendation + ":"
	}
	if claim.Subject != "" {
		words = append(words, bold(claim.Subject)+".")
	}
	if claim.Reason != "" {
		return strings.Join(append(words, reports.Escape(claim.Reason), w.marks(claim.Support...)), " ")
	}
	quote := claim.Quotes[0]
	return strings.Join(append(words, w.Labels.RestsOn+":", excerpt(quote, "", "", factWords, w.Language), w.marks(quote)), " ")
}

func bold(text string) string { return "**" + reports.Escape(language.Capitalise(text)) + "**" }

// marks cites the quotes, each once.
func (w *writer) marks(quotes ...evidence.Quote) string {
	var ids []int
	for _, quote := range quotes {
		ids = append(ids, w.cite(quote))
	}
	slices.Sort(ids)
	var marks strings.Builder
	for _, id := range slices.Compact(ids) {
		fmt.Fprintf(&marks, "[%d]", id)
	}
	return marks.String()
}

func sites(quotes []evidence.Quote) int {
	distinct := map[string]bool{}
	for _, quote := range quotes {
		distinct[quote.Doc().Site()] = true
	}
	return len(distinct)
}
