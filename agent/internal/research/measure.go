package research

import (
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
)

// measure is what an A-or-B question compares its subjects by.
type measure struct{ byYear, wantsLargest bool }

// measureOf gives nil when the question compares nothing that code can.
func (r *Run) measureOf(question string, subjects []string) *measure {
	switch cues, property := r.Language.Cues, r.without(question, subjects); {
	case cues.Later.In(property):
		return &measure{byYear: true, wantsLargest: true}
	case cues.Earlier.In(property):
		return &measure{byYear: true}
	case cues.More.In(property):
		return &measure{wantsLargest: true}
	case cues.Less.In(property):
		return &measure{}
	}
	return nil
}

// values are the years or the amounts in text.
func (m measure) values(text string) []check.Quantity {
	return slices.DeleteFunc(check.Quantities(text), func(q check.Quantity) bool { return q.IsYear != m.byYear })
}

// winner compares the first value of each passage. It reports false for a tie, or for amounts of different things.
func (m measure) winner(grounds []candidate) (int, bool) {
	dimension := ""
	for _, quantity := range m.values(grounds[0].Text) {
		if dimension == "" {
			dimension = quantity.Unit.Dimension
		}
	}
	var amounts []float64
	for _, c := range grounds {
		values := m.values(c.Text)
		at := slices.IndexFunc(values, func(q check.Quantity) bool { return q.Unit.Dimension == dimension })
		if at < 0 {
			return 0, false
		}
		amounts = append(amounts, values[at].InBaseUnit())
	}
	best := slices.Min(amounts)
	if m.wantsLargest {
		best = slices.Max(amounts)
	}
	winner := slices.Index(amounts, best)
	return winner, !slices.Contains(amounts[winner+1:], best)
}
