package scope

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

const statementTokens = 60

// Library is the files that a question is put to.
type Library struct {
	Files []sources.File
	// Openings is called only where dates matter.
	Openings func() []library.Opening
}

// Select gives the paths of the files that are within a scope.
func (l Library) Select(scope run.Scope) []string {
	paths := make([]string, len(l.Files))
	for i, file := range l.Files {
		paths[i], _ = page.FilePath(file.URL)
	}
	if !scope.HasPeriod() {
		return within(scope, paths, nil)
	}
	return within(scope, paths, l.Openings())
}

// divides reports whether a scope has some of the files, and not all.
func (l Library) divides(scope run.Scope) bool {
	count := len(l.Select(scope))
	return 0 < count && count < len(l.Files)
}

// differsBy reports whether some files, and not all, are dated within one of the periods that have both ends.
// Else the dates say nothing, as in a folder that was just copied, or the period is what the question is about.
func (l Library) differsBy(periods map[string]period) bool {
	var dates []time.Time
	for _, opening := range l.Openings() {
		if first, _ := datesOf(opening); !first.IsZero() {
			dates = append(dates, first)
		}
	}
	for _, p := range periods {
		isInside := func(date time.Time) bool { return !date.Before(p.from) && date.Before(p.before) }
		isOutside := func(date time.Time) bool { return !isInside(date) }
		if !p.from.IsZero() && slices.ContainsFunc(dates, isInside) && slices.ContainsFunc(dates, isOutside) {
			return true
		}
	}
	return false
}

// Question is one whose words may limit the files to search. Its Encoder may be nil.
type Question struct {
	Text     string
	Language *language.Language
	Today    time.Time
	Model    llm.Client
	Encoder  *library.Encoder
}

// offer has the limits that a question's words and the library's files allow, by the names under which the model is offered them.
type offer struct {
	files, folders, types map[string][]string
	periods               map[string]period
}

// Stated gives the scope that a question names. The model is asked only where the question mentions something by which the
// files differ. Without a model, the whole names of files are the only limit.
func Stated(ctx context.Context, q Question, l Library) (scope run.Scope) {
	if len(l.Files) < 2 {
		return scope
	}
	byFile, byFolder := named(q.Text, l.Files)
	if !q.Model.Available() {
		return run.Scope{Paths: slices.Concat(valuesInOrder(byFile)...)}
	}
	maps.DeleteFunc(byFolder, func(_ string, paths []string) bool { return !l.divides(run.Scope{Paths: paths}) })
	offered := q.offer(ctx, l)
	offered.files, offered.folders = byFile, byFolder
	if len(byFile)+len(byFolder)+len(offered.types)+len(offered.periods) == 0 {
		return scope
	}
	return q.ask(ctx, offered)
}

// offer finds the types and the periods.
func (q Question) offer(ctx context.Context, l Library) offer {
	offered := offer{types: map[string][]string{}, periods: map[string]period{}}
	relative := relativePeriods(q.Text, q.Language, q.Today)
	phrases := slices.Sorted(maps.Keys(relative))
	for month := time.January; month <= time.December; month++ {
		phrases = append(phrases, month.String())
	}
	for name, types := range prompts.FileTypes {
		if l.divides(run.Scope{Types: types}) {
			phrases = append(phrases, name)
		}
	}
	var months []time.Month
	hasRelative := false
	for _, phrase := range mentioned(ctx, q.Encoder, q.Text, phrases) {
		if types, isType := prompts.FileTypes[phrase]; isType {
			offered.types[phrase] = types
		} else if month, err := time.Parse("January", phrase); err == nil {
			months = append(months, month.Month())
		} else {
			hasRelative = true
		}
	}
	if hasRelative && l.differsBy(relative) { // To an encoder, this month is much like the last, so all are offered.
		maps.Copy(offered.periods, relative)
	}
	if calendar := calendarPeriods(q.Text, months, q.Today); len(calendar) > 0 && l.differsBy(calendar) {
		maps.Copy(offered.periods, calendar)
	}
	return offered
}

func (q Question) ask(ctx context.Context, offered offer) (scope run.Scope) {
	type statement struct {
		Only  []string `json:"only"`
		Type  string   `json:"type"`
		Dated string   `json:"dated"`
	}
	names := slices.Concat(slices.Sorted(maps.Keys(offered.files)), slices.Sorted(maps.Keys(offered.folders)))
	stated, _ := llm.FillFrom[statement](ctx, q.Model, "scope", prompts.Fields{Question: q.Text}, statementTokens, llm.Choices{
		"only":  names,
		"type":  append(slices.Sorted(maps.Keys(offered.types)), prompts.NoLimit),
		"dated": append(slices.Sorted(maps.Keys(offered.periods)), prompts.NoLimit),
	})
	var places []string
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(stated.Only, name) }) {
		if scope.Paths = slices.Concat(scope.Paths, offered.files[name], offered.folders[name]); offered.folders[name] != nil {
			name = fmt.Sprintf(prompts.Folder, name)
		}
		places = append(places, name)
	}
	if len(places) > 0 && !q.needsOnly(ctx, places) {
		scope.Paths = nil
	}
	scope.Types = offered.types[stated.Type]
	scope.From, scope.Before = offered.periods[stated.Dated].from, offered.periods[stated.Dated].before
	return scope
}

// needsOnly asks in another way, since a small model takes any file that a question names for its limit.
func (q Question) needsOnly(ctx context.Context, names []string) bool {
	alone, others := prompts.Letter(0), prompts.Letter(1)
	odds, _ := q.Model.Choose(ctx, "scope_check", prompts.Fields{Question: q.Text, Subject: strings.Join(names, " and ")}, alone, others)
	return odds[alone] > odds[others]
}

func valuesInOrder(byName map[string][]string) (values [][]string) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		values = append(values, byName[name])
	}
	return values
}
