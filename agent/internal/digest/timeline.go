package digest

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
)

const monthNames = `(January|February|March|April|May|June|July|August|September|October|November|December)`

var (
	// partialDate matches "3 May", "May 3" and "May 1931".
	partialDate = regexp.MustCompile(`\b(?:(\d{1,2})(?:st|nd|rd|th)? ` + monthNames + `|` +
		monthNames + `,? (?:of )?(\d{4}|\d{1,2})(?:st|nd|rd|th)?)\b`)
	earlyYear = regexp.MustCompile(`\b(\d{1,4}) (BCE?|AD|CE)\b|\bAD (\d{1,4})\b`)
	aside     = regexp.MustCompile(`\([^()]*\)`)
)

// date is when something happened, as far as that is known. label has only what the sentence itself says.
type date struct {
	year, month, day int
	label            string
}

func (d date) compare(other date) int {
	return cmp.Or(d.year-other.year, d.month-other.month, d.day-other.day)
}

// dateIn gives the first of the most exact dates in a text. One without a year is in the given year, if there is one.
func dateIn(text string, year int) (date, bool) {
	text = aside.ReplaceAllString(text, "")
	moments := check.Moments(text)
	if at := slices.IndexFunc(moments, func(m check.Moment) bool { return m.HasDay }); at >= 0 {
		return date{moments[at].Year(), int(moments[at].Month()), moments[at].Day(), moments[at].Text}, true
	}
	if match := earlyYear.FindStringSubmatch(text); match != nil {
		number, _ := strconv.Atoi(match[1] + match[3]) // The patterns admit only digits.
		if strings.HasPrefix(match[2], "BC") {
			number = -number
		}
		return date{year: number, label: match[0]}, true
	}
	if len(moments) > 0 {
		year = moments[0].Year()
	}
	if match := partialDate.FindStringSubmatch(text); match != nil {
		month, _ := time.Parse("January", match[2]+match[3])
		if number, _ := strconv.Atoi(match[1] + match[4]); len(match[4]) == len("2006") {
			return date{number, int(month.Month()), 0, match[0]}, true
		} else if year != 0 {
			return date{year, int(month.Month()), number, match[0]}, true
		}
	}
	label := strconv.Itoa(year)
	if strings.Contains(text, label+"s") {
		label += "s" // A decade.
	}
	return date{year: year, label: label}, len(moments) > 0
}

// timeline has the sentences that carry a date, in the order of time.
type timeline struct {
	*material
	dates  map[*point]date
	events []*point
}

func newTimeline(ctx context.Context, m *material) form {
	const exactDay = 1.7
	if !m.isCovered(ctx) {
		return nil
	}
	t := &timeline{material: m, dates: map[*point]date{}}
	for _, doc := range runsOf(m.points, docOf) {
		t.dateAll(doc)
	}
	isAsked := yearsIn(m.Question)
	t.events = where(m.relevant(), func(p *point) bool { return t.dates[p].label != "" && isAsked(t.dates[p].year) })
	t.events = sorted(t.events, func(a, b *point) int { return t.dates[a].compare(t.dates[b]) })
	// A day that the sources come back to matters, and is told once.
	for _, same := range runsOf(t.events, func(p *point) [3]int { return [3]int{t.dates[p].year, t.dates[p].month, t.dates[p].day} }) {
		for i, p := range sorted(same, byWeight) {
			if t.dates[p].day != 0 && i == 0 {
				p.merit *= exactDay * math.Cbrt(float64(len(same)))
			} else if !p.Doc.Private {
				p.merit /= float64(1 + i)
			}
		}
	}
	return t
}

// yearsIn gives a test of whether a year lies between the two that a request names. With fewer, any year does.
func yearsIn(request string) func(year int) bool {
	const decade = 9
	var years []int
	for _, moment := range check.Moments(request) {
		year := moment.Year()
		if len(years) > 0 && strings.Contains(request, strconv.Itoa(year)+"s") {
			year += decade
		}
		years = append(years, year)
	}
	return func(year int) bool { return len(years) != 2 || slices.Min(years) <= year && year <= slices.Max(years) }
}

// dateAll takes a missing year from the same day elsewhere in the document, or else from the paragraph or the one before.
// In dated files of the user's, the year is the file's, and what has no date happened on its day.
func (t *timeline) dateAll(doc []*point) {
	var own date
	if doc[0].Doc.Private && len(t.docs) > 1 {
		own, _ = dateIn(t.dayOf(doc[0]), 0)
	}
	years := map[[2]int][]int{}
	for _, p := range doc {
		if when, _ := dateIn(p.text, 0); when.day != 0 {
			years[[2]int{when.month, when.day}] = append(years[[2]int{when.month, when.day}], when.year)
		}
	}
	var last *point
	for _, p := range doc {
		year := own.year
		if last != nil && p.Block-last.Block <= 1 {
			year = t.dates[last].year
		}
		when, isDated := dateIn(p.text, year)
		if known := years[[2]int{when.month, when.day}]; isDated && len(known) > 0 && !slices.Contains(known, when.year) {
			when, isDated = dateIn(p.text, known[0])
		}
		if isDated {
			t.dates[p], last = when, p
		} else if own.year != 0 {
			t.dates[p] = own
		}
		if p.context != nil && t.dates[p.context].year != 0 { // It is an event of its own, and would stand under the wrong date.
			p.context, p.merit = nil, p.merit*passedOver*passedOver
		}
	}
}

// parts are periods with as many events each, so that a crowded year does not crowd out the rest.
func (t *timeline) parts() (parts []*part) {
	const periods = 6
	for period := range slices.Chunk(t.events, len(t.events)/periods+1) {
		parts = append(parts, newPart("", period))
	}
	return parts
}

// tasks have the model rate the events only if some must be left out.
func (t *timeline) tasks() (tasks []task) {
	const ratedAtOnce, mostRatings = 6, 24
	room := t.length(t.relevant())
	if len(choose(t.parts(), room).picks(t.events)) == len(t.events) {
		return nil
	}
	for points := range slices.Chunk(first(sorted(t.events, byWeight), ratedAtOnce*mostRatings), ratedAtOnce) {
		tasks = append(tasks, task{func(ctx context.Context) bool {
			before := choose(t.parts(), room)
			t.Log("choose", t.Question, "which events matter most")
			t.model.rate(ctx, points)
			after := choose(t.parts(), room)
			return slices.ContainsFunc(t.events, func(p *point) bool { return after[p] && !before[p] })
		}, times(ratedAtOnce, sortingCost), urgencyOf(len(tasks), 0, room.words/sentenceWords/ratedAtOnce)})
	}
	return tasks
}

func (t *timeline) layOut() evidence.Finding {
	chosen := choose(t.parts(), t.grown(t.length(t.relevant())))
	return evidence.Finding{Claims: chosen.items("", chosen.picks(t.events), func(p *point) string { return t.dates[p].label })}
}
