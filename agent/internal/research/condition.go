package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
)

// test settles one condition for a candidate, with a search of its own when the pages at hand are silent.
func test(ctx context.Context, w *worker, name reader.Span, condition string) evidence.Verdict {
	verdict := testAtHand(ctx, w, name, condition)
	if verdict.Finding == run.Unknown && !name.Quote.Doc().Private {
		w.pages.Gather(ctx, name.Text+" "+condition, corpus.FewPages/2)
		verdict = testAtHand(ctx, w, name, condition)
	}
	verdict.Condition = condition
	return verdict
}

// testAtHand shows the same brief for all conditions, so that it is paid for once.
func testAtHand(ctx context.Context, w *worker, name reader.Span, condition string) evidence.Verdict {
	windows := []evidence.Window{{Quote: name.Quote}}
	if name.Quote[0].Kind != page.Row || name.Quote[0].Lead == "" {
		windows = fit(about(ctx, w, name.Text, name.Text+" "+strings.Join(w.Conditions, ", ")), w.budget.Bytes*2/3)
	}
	if len(windows) == 0 {
		return evidence.Verdict{Finding: run.Unknown}
	}
	brief := reader.NewBrief(condition, windows...)
	limits := slices.DeleteFunc(check.Amounts(condition, ""), func(limit check.Amount) bool { return limit.Dimension() == "" })
	if len(limits) > 0 {
		return testAmount(ctx, w, name.Text, brief, limits)
	}
	isTrue, isKnown := w.Judge(ctx, brief, name.Text)
	if !isKnown {
		return evidence.Verdict{Finding: run.Unknown}
	}
	return evidence.Verdict{Finding: verdictOf(isTrue), Quote: w.Closest(brief, name.Text+" "+condition)}
}

func verdictOf(isMet bool) run.Finding {
	if isMet {
		return run.Met
	}
	return run.Failed
}

// testAmount has the model say which way the limit runs, and point at the candidate's amount if there are several.
// Code converts and compares.
func testAmount(ctx context.Context, w *worker, name string, brief reader.Brief, limits []check.Amount) evidence.Verdict {
	condition := brief.Question
	amounts, quotes := amountsIn(brief, limits[0].Dimension())
	at := 0
	isOwn := len(brief.Quotes) == 1 && (brief.Quotes[0][0].Kind == page.Row || check.Spelling(name, brief.Quotes[0].Label()) != "")
	if len(amounts) > 1 || len(amounts) == 1 && !isOwn {
		brief.Question = name + ": " + strings.TrimSpace(strings.Replace(condition, limits[0].Text, "how much?", 1))
		span, _ := w.Extract(ctx, brief)
		pointed := check.Quantities(span.Text)
		at = slices.IndexFunc(amounts, func(a check.Amount) bool { return len(pointed) > 0 && a.Number == pointed[0].Number })
	}
	if len(amounts) == 0 || at < 0 {
		return evidence.Verdict{Finding: run.Unknown}
	}
	verdict := evidence.Verdict{Finding: run.Met, Value: amounts[at].Text, Quote: quotes[at]}
	for _, limit := range limits {
		switch admitted := w.picker.Admitted(ctx, condition, limit.Text); {
		case admitted == nil:
			return evidence.Verdict{Finding: run.Unknown}
		case !slices.Contains(admitted, amounts[at].Compare(limit.Quantity)):
			verdict.Finding = run.Failed
		}
	}
	return verdict
}

// amountsIn gives the brief's amounts of a dimension, and the quote of each.
func amountsIn(brief reader.Brief, dimension string) (amounts []check.Amount, quotes []evidence.Quote) {
	for _, p := range slices.Concat(brief.Quotes...) {
		fields := []evidence.Field{{Value: p.Text}}
		if p.Kind == page.Row {
			fields = p.Fields()
		}
		for _, field := range fields {
			for _, amount := range check.Amounts(field.Value, field.Label) {
				if amount.Dimension() == dimension {
					amounts, quotes = append(amounts, amount), append(quotes, evidence.Quote{p})
				}
			}
		}
	}
	return amounts, quotes
}
