package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// amount is a quantity and the words in which its page gives it.
type amount struct {
	check.Quantity
	text string
}

// amountsIn gives a field's amounts. A bare number takes the unit that its label names.
func amountsIn(field evidence.Field) []amount {
	var amounts []amount
	unit, unitName := check.UnitIn(field.Label)
	for _, q := range check.Quantities(field.Value) {
		found := amount{q, strings.TrimSpace(field.Value[q.Start:q.End])}
		if before := strings.TrimSpace(field.Value[:q.Start]); before == "-" || before == "−" {
			found.Number, found.text = -q.Number, before+found.text
		}
		if q.Unit == (check.Unit{}) && unitName != "" {
			found.Unit, found.IsYear, found.text = unit, false, found.text+" "+unitName
		}
		amounts = append(amounts, found)
	}
	return amounts
}

// compareAmount settles a condition with a number, in code.
func (r *Run) compareAmount(ctx context.Context, m *member, condition string, bounds []check.Bound) evidence.Verdict {
	found, passage := r.amountOf(ctx, m, condition, bounds[0])
	if passage == nil && !m.named.Doc.Private {
		r.gather(ctx, m.name+" "+r.propertyIn(condition, bounds[0]), fewPages/2)
		found, passage = r.amountOf(ctx, m, condition, bounds[0])
	}
	if passage == nil {
		return evidence.Verdict{Finding: run.Unknown}
	}
	verdict := evidence.Verdict{Finding: run.Met, Value: found.text, Quote: evidence.Quote{passage}}
	if slices.ContainsFunc(bounds, func(bound check.Bound) bool { return !bound.Admits(found.Quantity) }) {
		verdict.Finding = run.Failed
	}
	return verdict
}

// propertyIn gives the words that say what a bound limits: the condition's own, or those of its unit's measure.
func (r *Run) propertyIn(condition string, bound check.Bound) string {
	if words := r.keywords(strings.Replace(condition, bound.Text, bound.Noun, 1)); words != "" {
		return words
	}
	for _, measure := range r.Language.Measures {
		if slices.Contains(measure.Dimensions, bound.Limit.Dimension()) {
			return r.keywords(fmt.Sprintf(measure.Ask, ""))
		}
	}
	return ""
}

// amountOf finds the member's own amount of the sort that the bound limits. The passage is nil when no page has one.
func (r *Run) amountOf(ctx context.Context, m *member, condition string, bound check.Bound) (amount, *evidence.Passage) {
	property, isAbout := r.propertyIn(condition, bound), r.about(m.name, m.rivals)
	if found, isThere := r.fitting(m.named, property, bound); isThere && len(m.named.Fields()) > 1 {
		return found, m.named
	}
	var passages []*evidence.Passage
	var amounts []amount
	var texts []string
	for _, doc := range r.citable() {
		for _, p := range doc.Passages {
			if len(passages) < shortlist && isAbout(p) {
				if found, isThere := r.fitting(p, property, bound); isThere {
					passages, amounts, texts = append(passages, p), append(amounts, found), append(texts, r.under(m.name, p))
				}
			}
		}
	}
	if len(passages) == 0 {
		return amount{}, nil
	}
	scores := r.score(ctx, m.name+" "+property, texts)
	best := slices.Index(scores, slices.Max(scores))
	return amounts[best], passages[best]
}

// clausesOf cuts a sentence with several amounts, so that each stands with its own words.
func (r *Run) clausesOf(sentence string) []string {
	if len(amountsInText(sentence)) < 2 {
		return []string{sentence}
	}
	return strings.Split(strings.Join(r.Language.And.Split(sentence), ", "), ", ")
}

// fitting gives the passage's amount for the bound. Of several, it takes the one whose label or lead names the property.
func (r *Run) fitting(p *evidence.Passage, property string, bound check.Bound) (found amount, isThere bool) {
	fields := p.Fields()
	if len(fields) == 0 {
		for _, clause := range r.clausesOf(p.Text) {
			fields = append(fields, evidence.Field{Value: clause})
		}
	}
	measure := r.Language.MeasureIn(property)
	for _, field := range fields {
		words := field.Label + " " + field.Value
		isNamed := check.Coverage(r.Language.Terms(property), rank.Terms(words)) > 0 || measure != nil && measure.Noun.In(words)
		for _, a := range amountsIn(field) {
			switch {
			case !bound.Fits(a.Quantity):
			case isNamed:
				return a, true
			case !isThere && bound.Limit.Dimension() != "":
				found, isThere = a, true
			}
		}
	}
	return found, isThere
}
