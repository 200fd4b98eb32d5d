package research

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
)

// mostBlocks bounds a procedure that is copied whole.
const mostBlocks = 60

// instructions copies one page's own steps, or its command. What no page lays out so is left to explain.
func instructions(ctx context.Context, w *worker) evidence.Finding {
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	if w.Kind == checklist.Command {
		return newCommand(ctx, w)
	}
	for _, steps := range first(procedures(ctx, w), w.budget.Briefs) {
		brief := reader.NewBrief(w.Question, first(steps.Windows(), 2)...)
		odds, isJudged := w.HasSteps(ctx, brief)
		if !isJudged {
			return copied(steps, checklist.Unchecked)
		} else if odds >= reader.Likely {
			finding := copied(steps, checklist.Answered)
			finding.Read = brief.Quotes
			return finding
		}
	}
	if !w.Model.Available() {
		return explain(ctx, w)
	}
	finding := newCommand(ctx, w)
	if finding.State == checklist.Answered { // The best of a few commands may still be one step of many, or for one system.
		shown := finding.Grounds()[0][0]
		if odds, _ := w.HasSteps(ctx, reader.Brief{Question: w.Question, Quotes: []evidence.Quote{{shown}}}); odds < reader.Likely {
			return evidence.Finding{State: checklist.NotFound}
		}
	}
	return finding
}

// newCommand gives a command from any page at hand, but not the one that answered the item before.
func newCommand(ctx context.Context, w *worker) evidence.Finding {
	earlier := ""
	if len(w.earlier) > 0 {
		earlier = codeIn(w.earlier[0])
	}
	return command(ctx, w, w.pages.Docs(), earlier)
}

// procedures gives the sets of steps that score nearly as well as the best passage, or stand on its page, the best first.
func procedures(ctx context.Context, w *worker) (found []evidence.Section) {
	ranked := w.pages.Rank(ctx, w.Question, w.pages.Docs())
	var openings []evidence.Window
	byOpening := map[*evidence.Passage]evidence.Section{}
	for _, doc := range w.pages.Docs() {
		for _, steps := range doc.Procedures() {
			if opening := steps.Passages(); steps.End-steps.Start <= mostBlocks {
				openings, byOpening[opening[0]] = append(openings, evidence.Window{Quote: first(opening, 6)}), steps
			}
		}
	}
	for _, opening := range w.pages.Order(ctx, w.Question, openings) {
		if w.resembles(w.Question, opening) && (!w.pages.HasCrossEncoder() || opening.Score >= ranked[0].Score-farBelow/2) {
			found = append(found, byOpening[opening.Quote[0]])
		}
	}
	return found
}

func copied(steps evidence.Section, state checklist.State) evidence.Finding {
	var claim evidence.Claim
	if needs, isThere := amountsBefore(steps); isThere {
		claim.Statements = append(claim.Statements, evidence.Statement{Quotes: []evidence.Quote{needs.Quote()}})
	}
	claim.Statements = append(claim.Statements, evidence.Statement{Quotes: []evidence.Quote{steps.Quote()}})
	return evidence.Finding{State: state, Claims: []evidence.Claim{claim}}
}

// amountsBefore gives the nearest list above the steps in which most lines begin with an amount, as ingredients do.
func amountsBefore(steps evidence.Section) (evidence.Section, bool) {
	for _, list := range slices.Backward(steps.Doc.Lists()) {
		amounts := 0
		for _, block := range steps.Doc.Blocks[list.Start:list.End] {
			if strings.IndexFunc(block.Text, unicode.IsNumber) == 0 {
				amounts++
			}
		}
		if list.End <= steps.Start && !steps.Doc.Blocks[list.Start].Ordered && 2*amounts >= list.End-list.Start {
			return list, true
		}
	}
	return evidence.Section{}, false
}

// withProcedures copies whole the steps that a written answer retells or refers to, since a retelling leaves some out.
func withProcedures(statements []evidence.Statement) []evidence.Statement {
	for _, statement := range statements {
		for _, quote := range statement.Quotes {
			if steps, isThere := procedureOf(quote); isThere && statement.Text != "" {
				isRetold := func(other evidence.Statement) bool { return steps.Holds(other.Quotes[0][0]) }
				kept := slices.Concat(statements[:1], slices.DeleteFunc(slices.Clone(statements[1:]), isRetold))
				return append(kept, evidence.Statement{Quotes: []evidence.Quote{headed(steps).Quote()}})
			}
		}
	}
	return statements
}

func procedureOf(quote evidence.Quote) (evidence.Section, bool) {
	const longest = 15
	referred, isReferred := corpus.Referred(quote)
	for _, steps := range quote.Doc().Procedures() {
		isPointedAt := isReferred && referred.Start <= steps.Start && steps.End <= referred.End && quote.Doc().Private
		isRetold := quote[0].Kind == page.ListItem && steps.Holds(quote[0]) && len(quote) > 1
		if (isPointedAt || isRetold) && steps.End-steps.Start <= longest {
			return steps, true
		}
	}
	return evidence.Section{}, false
}

func headed(steps evidence.Section) evidence.Section {
	if steps.Start > 0 && steps.Doc.Blocks[steps.Start-1].Kind == page.Heading {
		steps.Start--
	}
	return steps
}
