package check

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/itlightning/dateparse"
)

// Moment is a date in a text. Only its year is known unless HasDay.
type Moment struct {
	time.Time
	HasDay bool
	// Text is the date as it was written, from the offset start.
	Text  string
	start int
}

const (
	monthName = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	dayNumber = `\d{1,2}(?:st|nd|rd|th)?`
)

// Dates in digits alone are left out but for ISO's: nothing tells their day from their month.
var fullDate = regexp.MustCompile(`(?i)\b(?:\d{4}-\d\d-\d\d|` + dayNumber + ` ` + monthName + `,? \d{4}|` + monthName + ` ` + dayNumber + `,? \d{4})\b`)

// Moments finds the dates and the years in text, in order.
func Moments(text string) []Moment {
	var found []Moment
	for _, at := range fullDate.FindAllStringIndex(text, -1) {
		if when, err := dateparse.ParseStrict(strings.ReplaceAll(text[at[0]:at[1]], ",", "")); err == nil {
			found = append(found, Moment{when, true, text[at[0]:at[1]], at[0]})
		}
	}
	for _, q := range Quantities(text) {
		if q.IsYear && !slices.ContainsFunc(found, func(m Moment) bool { return m.start <= q.Start && q.Start < m.start+len(m.Text) }) {
			found = append(found, Moment{time.Date(int(q.Number), 1, 1, 0, 0, 0, 0, time.UTC), false, text[q.Start:q.End], q.Start})
		}
	}
	slices.SortFunc(found, func(a, b Moment) int { return a.start - b.start })
	return found
}

// Agrees reports whether two dates are the same as far as both are known.
func (m Moment) Agrees(other Moment) bool {
	return m.Year() == other.Year() && (!m.HasDay || !other.HasDay || m.Equal(other.Time))
}

// DaysTo counts the days to a later date.
func (m Moment) DaysTo(later Moment) int { return int((later.Unix() - m.Unix()) / (24 * 60 * 60)) }

// MonthsTo counts the whole months to a later date.
func (m Moment) MonthsTo(later Moment) int {
	months := 12*(later.Year()-m.Year()) + int(later.Month()-m.Month())
	if later.Day() < m.Day() {
		months--
	}
	return months
}
