package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/agent/internal/table"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// clearOdds is enough to prefer one query to the next best.
const clearOdds = (reader.Likely + reader.Sure) / 2

// take makes another query the question's.
func (q *tableQuestion) take(query table.Query) { q.query, q.result = query, q.Run(query) }

// choose has the model pick among queries in words, and takes its favourite. It reports false if the model is torn. It asks
// in both orders, since a small model favours a letter.
func (q *tableQuestion) choose(ctx context.Context, among table.Candidates) bool {
	const longestValue = 30
	options, odds := make([]string, len(among)), make([]float64, len(among))
	for i, c := range among {
		options[i] = q.words.Word(c.Query, table.Result{}) + ": " + evidence.Clip(cmp.Or(c.Text(), "–"), longestValue)
	}
	for range 2 {
		given, _ := q.w.Model.Letters(ctx, "table_which", prompts.Fields{Question: q.asked.Text, Options: slices.Clone(options)})
		for i, chance := range given {
			odds[i] += chance
		}
		slices.Reverse(options)
		slices.Reverse(odds)
	}
	for i, c := range among {
		odds[i] *= c.Weight()
	}
	order := slices.Sorted(slices.Values(odds))
	best, next := order[len(order)-1], order[len(order)-2]
	favourite := among[slices.Index(odds, best)]
	isClear := best > clearOdds*(best+next)
	if own := slices.IndexFunc(among, table.Candidate.IsOwn); !isClear && own >= 0 && odds[own] >= next {
		favourite = among[own]
	}
	q.query, q.result = favourite.Query, favourite.Result
	return isClear
}

// settleSign asks whether only spending or only income is meant, where a column has both and the question has words to
// say so. It reports false if the model is torn.
func (q *tableQuestion) settleSign(ctx context.Context) bool {
	name, matters := q.review.SignMatters(q.query, q.result)
	if !matters || len(q.review.Unexplained(q.asked, q.query, q.result)) == 0 {
		return true
	}
	odds, _ := q.w.Model.Choose(ctx, "table_sign", prompts.Fields{Question: q.asked.Text, Subject: name}, "A", "B", "C")
	for label, sign := range map[string]int{"A": -1, "B": 1} {
		if odds[label] > reader.Likely {
			q.query.Sign = sign
			q.take(q.query)
		}
	}
	return q.query.Sign != 0 || odds["C"] >= reader.Likely
}

// askMethod gives LookUp, which rules out no query, unless the model is clear about another.
func (q *tableQuestion) askMethod(ctx context.Context) table.Method {
	odds, _ := q.w.Model.Letters(ctx, "table_method", prompts.Fields{Question: q.asked.Text, Options: prompts.TableMethods})
	if likeliest := llm.Likeliest(odds); odds[likeliest] >= clearOdds {
		return table.Method(likeliest)
	}
	return table.LookUp
}

// isBorneOut tries the cheapest second way that suits the query. unmet is as isRestated gives it.
func (q *tableQuestion) isBorneOut(ctx context.Context) (isBorneOut bool, unmet string) {
	switch {
	case !q.query.Fits(q.method):
		return false, ""
	case q.review.IsSpeltOut(q.asked, q.query, q.result, q.method) && (q.method != table.Extreme || q.wantsThisEnd(ctx)):
		return true, ""
	case q.query.IsReadable(q.result):
		return q.isRead(ctx), ""
	}
	return q.isRestated(ctx)
}

func (q *tableQuestion) wantsThisEnd(ctx context.Context) bool {
	odds, ok := q.w.Model.Letters(ctx, "asks_for", prompts.Fields{Question: q.asked.Text, Options: prompts.Extremes["amount"]})
	return ok && q.query.TakesLargest() == (llm.Likeliest(odds) == 1)
}

// isRead reports whether a reader of a few rows gives the query's cells.
func (q *tableQuestion) isRead(ctx context.Context) bool {
	type reply struct {
		Answer string `json:"answer"`
	}
	rows := strings.Join(q.second.Excerpt(q.query, q.result), "\n")
	read, _ := llm.Fill[reply](ctx, q.w.Model, "short", q.fields([]string{rows}), formTokens/2)
	if q.second.IsAnswer(q.query, q.result, read.Answer) {
		return true
	}
	if other, isThere := q.second.AsRead(q.query, q.result, read.Answer); isThere {
		q.take(other)
		return true
	}
	return false
}

// isRestated reports whether a form in other words gives the computed value too. That the model chose the query is no
// second way: it is then wrong as often as right. It gives a sentence if that form has a condition which no row meets.
func (q *tableQuestion) isRestated(ctx context.Context) (isBorneOut bool, unmet string) {
	unexplained := q.review.Unexplained(q.asked, q.query, q.result)
	outline := q.fields(q.Outline(q.asked))
	form, _ := llm.FillFrom[table.SecondForm](ctx, q.w.Model, "table_second", outline, formTokens, q.second.Choices(q.query))
	if unmet = cmp.Or(q.second.Unmet(form, unexplained), q.second.Filters(q.query, form, unexplained)); unmet != "" {
		return false, unmet
	}
	if q.query.CountsAll() && len(unexplained) > 1 { // One word may be the name of what is counted.
		return false, ""
	}
	second, isSound := q.second.Parse(q.query, form)
	return isSound && q.Run(second).Agrees(q.result), ""
}
