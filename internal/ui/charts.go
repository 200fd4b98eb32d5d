package ui

import (
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/internal/regression"
)

// chart is one measure, with a bar for each suite.
type chart struct {
	Title, Note string
	Bars        []bar
}

// bar has a Width in per cent of the longest that it could be.
type bar struct {
	Label, Value string
	Width        float64
}

func chartsOf(suites []suite) []chart {
	charts := []chart{
		{Title: "Right answers", Note: "More is better"},
		{Title: "Model minutes a task", Note: "For a 7B model without a GPU"},
		{Title: "Time a task", Note: "As measured"},
	}
	var mostMinutes, mostSeconds float64
	for _, s := range suites {
		mostMinutes, mostSeconds = max(mostMinutes, s.Shared.MinutesEach), max(mostSeconds, secondsEach(s.Shared))
	}
	for _, s := range suites {
		total := s.Shared
		for i, b := range []bar{
			{s.Name(), fmt.Sprintf("%d of %d", total.Right, total.Attempts), share(float64(total.Right), float64(total.Attempts))},
			{s.Name(), fmt.Sprintf("%.1f", total.MinutesEach), share(total.MinutesEach, mostMinutes)},
			{s.Name(), span(secondsEach(total)), share(secondsEach(total), mostSeconds)},
		} {
			charts[i].Bars = append(charts[i].Bars, b)
		}
	}
	return charts
}

func secondsEach(total regression.Total) float64 {
	return total.Seconds / float64(max(1, total.Attempts))
}

// taskRow is one task, with a cell for each suite. The cell of a suite that did not try it is nil.
type taskRow struct {
	Name, Objective string
	Cells           []*taskCell
}

func (r taskRow) isShared() bool { return !slices.Contains(r.Cells, nil) }

// sharedTotal adds up one suite's attempts at the tasks that all have run.
func sharedTotal(rows []taskRow, column int) (total regression.Total) {
	for _, row := range rows {
		if cell := row.Cells[column]; row.isShared() {
			if total.Attempts++; cell.Right {
				total.Right++
			}
			total.BadQuotes += count(cell.Faults, func(fault regression.Fault) bool { return fault.Rule == "quote" })
			total.Usage, total.Seconds = total.Usage.Plus(cell.Usage), total.Seconds+cell.Seconds
			total.ReferenceMinutes += cell.ReferenceMinutes
		}
	}
	total.MinutesEach = total.ReferenceMinutes / float64(max(1, total.Attempts))
	return total
}

type taskCell struct {
	regression.Attempt
	Cost bar
	// Suite is the folder of the suite.
	Suite string
}

// tasksOf lists the shared tasks first. It draws model minutes, or the measured time when no suite used a model.
func tasksOf(suites []suite) (rows []taskRow) {
	cost, label := func(a regression.Attempt) float64 { return a.Seconds }, span
	if slices.ContainsFunc(suites, func(s suite) bool { return s.Total.ReferenceMinutes > 0 }) {
		cost = func(a regression.Attempt) float64 { return a.ReferenceMinutes }
		label = func(minutes float64) string { return fmt.Sprintf("%.1f model min", minutes) }
	}
	most := 0.0
	for _, s := range suites {
		for _, attempt := range s.Attempts {
			most = max(most, cost(attempt))
		}
	}
	rowOf := map[string]int{}
	for column, s := range suites {
		for _, attempt := range s.Attempts {
			if _, known := rowOf[attempt.Name()]; !known {
				rowOf[attempt.Name()] = len(rows)
				rows = append(rows, taskRow{attempt.Name(), attempt.Objective, make([]*taskCell, len(suites))})
			}
			rows[rowOf[attempt.Name()]].Cells[column] = &taskCell{attempt, bar{Value: label(cost(attempt)), Width: share(cost(attempt), most)}, s.Path}
		}
	}
	slices.SortStableFunc(rows, func(a, b taskRow) int { return trueFirst(a.isShared(), b.isShared()) })
	return rows
}

// share is in per cent, from 0 to 100.
func share(part, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return min(max(100*part/whole, 0), 100)
}
