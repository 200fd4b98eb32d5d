package regression

import "math"

// The chart's measures, in the units of its view box.
const (
	chartRowHeight  = 24
	chartBarsLeft   = 210
	chartBarsWidth  = 620
	chartValueWidth = 48
	chartLabelSize  = 28
)

// chart is a bar of reference minutes for each attempt. A suite that used no model shows wall time.
type chart struct {
	Title        string
	Left, Height int
	HasBaseline  bool
	Bars         []bar
}

type bar struct {
	Label string
	Right bool
	Top   int
	Value float64
	Width float64
	// Before is where the baseline's mark stands, or 0.
	Before float64
	// End is where the value is written: at the bar's end, or after a mark that would cross it.
	End float64
}

func chartOf(summary Summary) chart {
	c := chart{Title: "Reference minutes", Left: chartBarsLeft, Height: len(summary.Attempts) * chartRowHeight}
	measure := func(t Total) float64 { return t.MinutesEach }
	if summary.Total.ReferenceMinutes == 0 {
		c.Title, measure = "Seconds of wall time", func(t Total) float64 { return t.Seconds / float64(t.Attempts) }
	}
	largest := 0.1
	for i, attempt := range summary.Attempts {
		b := bar{Label: shortened(attempt.Name()), Right: attempt.Right, Top: i * chartRowHeight}
		b.Value = measure(Total{Attempts: 1, MinutesEach: attempt.ReferenceMinutes, Seconds: attempt.Seconds})
		if attempt.Baseline != nil {
			b.Before, c.HasBaseline = measure(*attempt.Baseline), true
		}
		largest = max(largest, b.Value, b.Before)
		c.Bars = append(c.Bars, b)
	}
	for i := range c.Bars {
		b := &c.Bars[i]
		b.Width = max(1, math.Round(b.Value/largest*chartBarsWidth))
		b.Before = math.Round(b.Before / largest * chartBarsWidth)
		b.End = b.Width
		if b.Before > b.Width && b.Before < b.Width+chartValueWidth {
			b.End = b.Before
		}
	}
	return c
}

func shortened(name string) string {
	if len(name) > chartLabelSize {
		return name[:chartLabelSize-1] + "…"
	}
	return name
}
