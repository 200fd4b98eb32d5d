package plan

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// purpose is what a request wants, as an index in prompts.Purposes.
type purpose int

const (
	forSummary purpose = iota
	forAnswer
	forInstructions
	forList
	forComparison
	forTimeline
	forProsCons
	forChanges
	forConflicts
	forMentions
	forCalculation
)

// purposeOf costs one call for each request, however often it is asked. A small model tells described options apart
// far better than it names a kind.
func (p Planner) purposeOf(ctx context.Context, request string) purpose {
	const byFar = 2 // A report on a question's subject would seem to answer it.
	odds, _ := p.Model.Letters(ctx, "purpose", prompts.Fields{Question: request, Options: prompts.Purposes})
	if likeliest := purpose(llm.Likeliest(odds)); odds[likeliest] > byFar*odds[forAnswer] {
		return likeliest
	}
	return forAnswer
}

// needsList reports whether code must count the things that a question asks for, or compare their amounts.
func (p Planner) needsList(ctx context.Context, question string) bool {
	isCount := func(word string) bool {
		number, isNumber := p.Language.Number(word)
		return isNumber && 1 < number && number <= checklist.MostMembers
	}
	return p.picksByLimit(ctx, question) || slices.ContainsFunc(language.Words(question), isCount) && p.purposeOf(ctx, question) == forList
}

// picksByLimit reports whether a question asks which things are within a limit. Code must then compare their amounts,
// since a small model that reads them names any. Of other questions it gives that next to no odds.
func (p Planner) picksByLimit(ctx context.Context, question string) bool {
	if !slices.ContainsFunc(check.Amounts(question, ""), func(limit check.Amount) bool { return limit.Dimension() != "" && !limit.IsYear }) {
		return false
	}
	odds, _ := p.Model.Letters(ctx, "asks_for", prompts.Fields{Question: question, Options: prompts.UsesOfAmounts})
	return odds[0] >= reader.Faint
}

// WantsAnswer reports whether a request asks for no more than a fact or an explanation.
func (p Planner) WantsAnswer(ctx context.Context, request string) bool {
	return p.purposeOf(ctx, request) == forAnswer
}
