package research

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/agent/internal/table"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// formTokens is room for a form with several conditions.
const formTokens = 120

// tableQuestion is one question on one table.
type tableQuestion struct {
	w *worker
	*table.Table
	words  table.Wording
	review table.Review
	second table.SecondWay
	asked  table.Question
	method table.Method
	// query is the candidate that is taken, as far as the question is settled.
	query  table.Query
	result table.Result
	// unread names the pages and files that may hold more of the table.
	unread []string
}

// fromOwnTable is fromTable for the kinds of item that a planner may take a question on the user's table for.
func fromOwnTable(ctx context.Context, w *worker) (evidence.Finding, bool) {
	if !w.config.HasFiles || w.Kind != checklist.List && w.Kind != checklist.Either && w.Kind != checklist.Comparison {
		return evidence.Finding{}, false
	}
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	finding, _ := fromTable(ctx, w)
	return finding, finding.State == checklist.Answered && w.Count+len(w.Each) == 0
}

// fromTable answers by a query on the table that the ranking points at. It reports false if the pages are better read.
func fromTable(ctx context.Context, w *worker) (evidence.Finding, bool) {
	question := cmp.Or(w.objective, w.inContext())
	pointed, isAlone := pointedTable(ctx, w, question)
	// Once a spreadsheet has been queried in vain, a look-up in it is left to reading too.
	mayRead := !isAlone || w.isRetry
	if pointed.Doc == nil || !isAlone && !needsQuery(ctx, w, question) {
		return evidence.Finding{}, false
	}
	parts, unread := wholeTable(ctx, w, pointed, question)
	q := tableQuestion{w: w, unread: unread, Table: table.Load(parts, w.Language)}
	q.words = table.Wording{Table: q.Table}
	q.asked, q.review, q.second = q.Ask(question), table.Review{Wording: q.words}, table.SecondWay{Wording: q.words}
	candidates, isQuery := q.fill(ctx, mayRead)
	contenders := candidates.Contenders()
	isLookUp := len(contenders) == 1 && contenders[0].IsLookUp() && !contenders[0].ListsAmounts(contenders[0].Result)
	switch {
	case !isQuery, mayRead && (len(contenders) == 0 || isLookUp):
		return evidence.Finding{}, false
	case len(contenders) == 0:
		return q.notFound(), true
	}
	finding := q.find(ctx, contenders)
	// A page that a search brought is more likely to state an answer than to hold all the records.
	return finding, finding.State == checklist.Answered || w.pages.IsGiven(pointed.Doc) && (isAlone || finding.State != checklist.NotFound)
}

// needsQuery is a cheap question, which spares a look-up in a page the cost of a form.
func needsQuery(ctx context.Context, w *worker, question string) bool {
	if w.Kind == checklist.Derived && len(w.Operands) == 0 {
		return true
	}
	odds, _ := w.Model.Choose(ctx, "table_need", prompts.Fields{Question: question}, "A", "B")
	return odds["B"] >= reader.Likely
}

// fill has the model fill in the form, from which code works out the candidates. It reports false if the model
// takes the question for no query.
func (q *tableQuestion) fill(ctx context.Context, mayRead bool) (_ table.Candidates, isQuery bool) {
	choices := q.Choices(q.asked)
	if len(q.w.Operands) == 0 {
		table.Narrow(choices, q.w.Operation)
	}
	form, _ := llm.FillFrom[table.Form](ctx, q.w.Model, "table_form", q.fields(q.Outline(q.asked)), formTokens, choices)
	own, isKnown := q.Parse(q.asked, form)
	if form.IsNoQuery() && !mayRead {
		own, isKnown = q.Blank(q.asked)
	}
	if isKnown {
		q.method = q.askMethod(ctx)
	}
	if isQuery = !form.IsNoQuery() || q.method.IsSpecial(); !isKnown || !isQuery {
		return nil, isQuery
	}
	return q.review.Candidates(q.asked, own, q.method), true
}

func (q *tableQuestion) fields(lines []string) prompts.Fields {
	return prompts.Fields{Question: q.asked.Text, Passages: lines}
}

func (q *tableQuestion) notFound(notes ...string) evidence.Finding {
	q.w.refuse("table", q.asked.Text, cmp.Or(strings.Join(notes, " "), "the model's form is no query that can be run"))
	return evidence.Finding{State: checklist.NotFound, Tabular: &evidence.Tabular{Notes: notes}}
}

// find takes one of the contenders, and has it borne out in a second way.
func (q *tableQuestion) find(ctx context.Context, contenders table.Candidates) evidence.Finding {
	q.query, q.result = contenders[0].Query, contenders[0].Result
	isChosen := len(contenders) > 1 && q.choose(ctx, contenders)
	isSettled := q.settleSign(ctx) && (isChosen || len(contenders) == 1 || q.method.IsSpecial())
	if q.result.IsEmpty() {
		return q.notFound(q.words.NoValue(q.query, q.result))
	}
	doubts := q.review.Misfits(q.asked, q.query, q.result)
	if len(doubts) == 0 {
		isBorneOut, unmet := q.isBorneOut(ctx)
		if unmet != "" {
			return q.notFound(unmet)
		}
		if !isSettled || !isBorneOut || q.review.IsIdle(q.asked, q.query, q.result) {
			doubts = []string{q.words.Disagreement()}
		}
	}
	q.w.log("check", q.words.Describe(q.query, q.result), "computed in code")
	doubts = append(doubts, q.review.Doubts(q.query, q.result)...)
	finding := q.finding()
	if len(doubts) > 0 {
		q.w.refuse("table", q.result.Text(), strings.Join(doubts, "; "))
		finding.State, finding.Tabular.Notes = checklist.Unchecked, append([]string{q.words.Unsure(doubts)}, finding.Tabular.Notes...)
	}
	if len(finding.Gaps) > 0 {
		finding.State = checklist.Partial
	}
	return finding
}

func (q *tableQuestion) finding() evidence.Finding {
	const mostRowsShown = 3
	working := q.words.Describe(q.query, q.result)
	finding := evidence.Finding{State: checklist.Answered, Tabular: &evidence.Tabular{Notes: q.words.Notes(q.query, q.result)}}
	for _, group := range q.result.Groups {
		finding.Tabular.Heads, finding.Tabular.Caption = q.result.Heads, working
		finding.Claims = append(finding.Claims, evidence.Claim{Subject: group.Name, Value: group.Value, Support: q.Quotes(group.Rows)})
		finding.Claims[len(finding.Claims)-1].Computed = q.Computed(group.Value, group.Rows, len(q.result.Groups))
	}
	if finding.Claims == nil {
		claim := evidence.Claim{Value: q.result.Value, Working: working, Support: q.Quotes(q.result.Rows)}
		if len(q.result.Rows) <= mostRowsShown {
			for _, quote := range claim.Support {
				claim.Statements = append(claim.Statements, evidence.Statement{Quotes: []evidence.Quote{quote}})
			}
		}
		if len(claim.Support) == 0 {
			claim.Support = q.Quotes(q.Rows())
		}
		claim.Computed = q.Computed(q.result.Value, q.result.Rows, 1)
		finding.Claims = []evidence.Claim{claim}
	}
	if q.result.Unusable > 0 {
		finding.Gaps = append(finding.Gaps, fmt.Sprintf(q.w.Language.Labels.Skipped, q.result.Unusable))
	}
	if q.result.Omitted > 0 {
		finding.Gaps = append(finding.Gaps, q.words.Omitted(q.result))
	}
	if len(q.unread) > 0 {
		finding.Gaps = append(finding.Gaps, fmt.Sprintf(q.w.Language.Labels.Unseen, strings.Join(first(q.unread, 3), ", ")))
	}
	return finding
}

func isUnsureOfTable(part answer.Part) bool {
	return part.Finding.State == checklist.Unchecked && part.Finding.Tabular != nil
}
