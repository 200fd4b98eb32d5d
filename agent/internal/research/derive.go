package research

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
)

// derive computes a value from a table that accounts for the question, or else from operands that are read one by one.
func derive(ctx context.Context, w *worker) evidence.Finding {
	if len(w.Operands) == 0 || w.config.HasFiles || w.pages.Start != "" {
		w.pages.Gather(ctx, w.Question, corpus.ManyPages)
		if finding, isComputed := fromTable(ctx, w); isComputed {
			return finding
		}
	}
	if len(w.Operands) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	return compute(ctx, w)
}

// compute has the model point at each operand. Code does the arithmetic, and shows it.
func compute(ctx context.Context, w *worker) evidence.Finding {
	var operands []reader.Span
	claim := evidence.Claim{}
	for _, question := range w.Operands {
		span, isFound := extract(ctx, w, inquiry{question: question, bytes: w.budget.Bytes * 2 / 3})
		if !isFound {
			return evidence.Finding{State: checklist.NotFound}
		}
		operands = append(operands, span)
		quotes := []evidence.Quote{span.Quote}
		if !slices.ContainsFunc(claim.Support, func(q evidence.Quote) bool { return q[0] == span.Quote[0] }) {
			claim.Support = append(claim.Support, span.Quote)
			claim.Statements = append(claim.Statements, evidence.Statement{Text: span.Quote.Text(), Quotes: quotes})
		}
	}
	switch w.Operation {
	case checklist.Interval:
		claim.Value, claim.Working = interval(operands, w.config.Today, w.Unit, w.Language.Labels)
	case checklist.Largest, checklist.Smallest:
		claim.Value, claim.Working = extreme(operands, w.Subjects, w.Operation)
	default:
		claim.Value, claim.Working = arithmetic(operands, w.Item, w.Language.Code)
	}
	if claim.Value == "" {
		w.refuse("operand", w.Question, "the quotes give no values of one kind to compute with")
		return evidence.Finding{State: checklist.NotFound}
	}
	// The operation is the planner's guess, which may give years where a price was asked for.
	if w.Kind == checklist.Derived && !w.Addresses(ctx, reader.Brief{Question: w.Question}, claim.Value) {
		w.refuse("operand", claim.Value, "it is not the kind of value that was asked for")
		return evidence.Finding{State: checklist.NotFound}
	}
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
}

// amountsOf gives one amount for each operand, all of one dimension, or nil. Where a quote repeats its amount in a
// wanted unit, it gives that.
func amountsOf(operands []reader.Span, wanted []check.Unit) (amounts []check.Amount) {
	for _, operand := range operands {
		pointed, inQuote := check.Amounts(operand.Text, ""), check.Amounts(operand.Quote.Text(), "")
		at := slices.IndexFunc(inQuote, func(a check.Amount) bool { return len(pointed) > 0 && a.Number == pointed[0].Number })
		if at < 0 || len(amounts) > 0 && inQuote[at].Unit.Dimension != amounts[0].Unit.Dimension {
			return nil
		}
		isRepeat := func(a check.Amount) bool { return slices.Contains(wanted, a.Unit) && a.Agrees(inQuote[at].Quantity) }
		if same := slices.IndexFunc(inQuote, isRepeat); same >= 0 {
			at = same
		}
		amounts, wanted = append(amounts, inQuote[at]), []check.Unit{inQuote[at].Unit}
	}
	return amounts
}

func arithmetic(operands []reader.Span, item checklist.Item, languageCode string) (value, working string) {
	amounts := amountsOf(operands, check.UnitsAsked(item.Question))
	if amounts == nil {
		return "", ""
	}
	sign, joiner := 1.0, " + "
	if item.Operation == checklist.Difference {
		sign, joiner = -1, " − "
	}
	total, texts := amounts[0].InBaseUnit(), []string{amounts[0].Text}
	for _, amount := range amounts[1:] {
		total, texts = total+sign*amount.InBaseUnit(), append(texts, amount.Text)
	}
	return amounts[0].Worded(total, languageCode), strings.Join(texts, joiner)
}

// momentsOf gives one date for each operand, as exactly as its quote gives it, or nil.
func momentsOf(operands []reader.Span) (moments []check.Moment) {
	for _, operand := range operands {
		pointed, inQuote := check.Moments(operand.Text), check.Moments(operand.Quote.Text())
		at := slices.IndexFunc(inQuote, func(m check.Moment) bool { return len(pointed) > 0 && m.Agrees(pointed[0]) })
		if at < 0 {
			return nil
		}
		moments = append(moments, inQuote[at])
	}
	return moments
}

// extreme names the subject whose date or amount wins. A tie names none.
func extreme(operands []reader.Span, subjects []string, wins checklist.Operation) (value, working string) {
	var order func(a, b int) int
	if moments := momentsOf(operands); moments != nil {
		order = func(a, b int) int {
			if moments[a].Agrees(moments[b]) {
				return 0
			}
			return moments[a].Compare(moments[b].Time)
		}
	} else if amounts := amountsOf(operands, nil); amounts != nil {
		order = func(a, b int) int { return amounts[a].Compare(amounts[b].Quantity) }
	} else {
		return "", ""
	}
	places := make([]int, len(operands))
	for i := range places {
		places[i] = i
	}
	if slices.SortFunc(places, order); wins == checklist.Largest {
		slices.Reverse(places)
	}
	if order(places[0], places[1]) == 0 {
		return "", ""
	}
	return subjects[places[0]], operands[places[0]].Text
}

// interval counts from the earlier date to the later, or to today. Where only years are known, so is only a number of years.
func interval(operands []reader.Span, now time.Time, unit string, labels language.Labels) (value, working string) {
	ends := momentsOf(operands)
	if ends == nil {
		return "", ""
	} else if len(ends) == 1 {
		today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
		ends = append(ends, check.Moment{Time: today, HasDay: true, Text: labels.Today})
	}
	slices.SortStableFunc(ends, func(a, b check.Moment) int { return a.Compare(b.Time) })
	from, to := ends[0], ends[1]
	working = from.Text + " → " + to.Text
	if !from.HasDay || !to.HasDay {
		return fmt.Sprint(labels.About, " ", to.Year()-from.Year(), " ", labels.Years), working
	}
	if count, isKnown := map[string]int{"days": from.DaysTo(to), "weeks": from.DaysTo(to) / 7, "months": from.MonthsTo(to)}[unit]; isKnown {
		return fmt.Sprint(count, " ", unit), working
	}
	return fmt.Sprint(from.MonthsTo(to)/12, " ", labels.Years), working
}
