package scope

import (
	"fmt"
	"strconv"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// period ends just before its second moment. Either may be zero, for an open end.
type period struct{ from, before time.Time }

// relativePeriods gives the periods that go by today's date, and by the numbers in a question. Weeks begin on Monday.
func relativePeriods(question string, lang *language.Language, now time.Time) map[string]period {
	const longestSpan = 400
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	periods := map[string]period{}
	for i, unit := range [len(prompts.TimeUnits)]struct {
		start               time.Time
		years, months, days int
	}{
		{start: today, days: 1},
		{start: today.AddDate(0, 0, -(int(today.Weekday())+6)%7), days: 7},
		{start: today.AddDate(0, 0, 1-today.Day()), months: 1},
		{start: today.AddDate(0, 0, 1-today.YearDay()), years: 1},
	} {
		shift := func(moment time.Time, n int) time.Time {
			return moment.AddDate(n*unit.years, n*unit.months, n*unit.days)
		}
		words := prompts.TimeUnits[i]
		periods[words.This] = period{unit.start, shift(unit.start, 1)}
		periods[words.Last] = period{shift(unit.start, -1), unit.start}
		for _, word := range language.Words(question) {
			if n, isNumber := lang.Number(word); isNumber && 1 < n && n <= longestSpan {
				periods[fmt.Sprintf(words.Span, n)] = period{from: shift(today, -n)}
			}
		}
	}
	return periods
}

// calendarPeriods gives the years and days of a question, and the months given: in those years, or else the latest.
func calendarPeriods(question string, months []time.Month, now time.Time) map[string]period {
	periods := map[string]period{}
	add := func(name string, from, before time.Time) {
		periods[name] = period{from, before}
		periods[fmt.Sprintf(prompts.Since, name)], periods[fmt.Sprintf(prompts.Before, name)] = period{from: from}, period{before: from}
	}
	moments := check.Moments(question)
	for _, moment := range moments {
		start := time.Date(moment.Year(), moment.Month(), moment.Day(), 0, 0, 0, 0, now.Location())
		if moment.HasDay {
			add(moment.Text, start, start.AddDate(0, 0, 1))
			continue
		}
		add(strconv.Itoa(moment.Year()), start, start.AddDate(1, 0, 0))
		for _, month := range months {
			add(fmt.Sprint(month, " ", moment.Year()), start.AddDate(0, int(month)-1, 0), start.AddDate(0, int(month), 0))
		}
	}
	for _, month := range months {
		start := time.Date(now.Year(), month, 1, 0, 0, 0, 0, now.Location())
		if start.After(now) {
			start = start.AddDate(-1, 0, 0)
		}
		if len(moments) == 0 {
			add(month.String(), start, start.AddDate(0, 1, 0))
		}
	}
	return periods
}
