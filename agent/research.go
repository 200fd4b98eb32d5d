package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

const (
	defaultMinutes = 25
	mostMinutes    = 7 * 24 * 60
	// longestObjective is in characters.
	longestObjective = 4000
	mostItems        = 40
	// writingTime is kept back from the limit for the last report.
	writingTime = time.Second
)

// Research works on one objective, and saves its report after every step. It gives an error only when no run
// could begin. How any other run ended is in the result's Status and Reason; cancelling ctx is one such ending.
func (a *Agent) Research(ctx context.Context, request Request) (run.Result, error) {
	request.Objective = strings.TrimSpace(strings.ToValidUTF8(request.Objective, "\ufffd"))
	if err := errors.Join(checkObjective(request.Objective), checkMinutes(request.Minutes)); err != nil {
		return run.Result{}, err
	}
	begun := beginning{Objective: request.Objective, Started: time.Now(), Quick: request.Quick, Options: a.options.storable()}
	if begun.Items = plan.Make(request.Objective, language.Detect(request.Objective)); len(begun.Items) > mostItems {
		return run.Result{}, fmt.Errorf("the objective asks %d things, and the limit is %d: split it into several runs", len(begun.Items), mostItems)
	}
	folder, err := reports.Create(request.Out, request.Objective, begun.Started)
	if err != nil {
		return run.Result{}, err
	}
	record, err := journal.Create(folder.Path(), begun)
	if err != nil {
		return run.Result{}, errors.Join(err, folder.Close())
	}
	return a.work(ctx, newSession(folder, record, request, begun), begun), nil
}

func checkObjective(objective string) error {
	if length := utf8.RuneCountInString(objective); length > longestObjective {
		return fmt.Errorf("the objective has %d characters, and the limit is %d: shorten it, and give long text as a file with --library", length, longestObjective)
	}
	if language.Bare(objective) == "" {
		return errors.New(`the objective has no words: say what to research, such as "Who designed Brasília?"`)
	}
	return nil
}

func checkMinutes(minutes float64) error {
	if minutes < 0 || minutes > mostMinutes || math.IsNaN(minutes) {
		return fmt.Errorf("the minutes must be above 0 and at most %d, not %v", mostMinutes, minutes)
	}
	return nil
}

// work is the loop of a run, new or resumed.
func (a *Agent) work(ctx context.Context, s *session, begun beginning) run.Result {
	limit := time.Duration(cmp.Or(s.request.Minutes, defaultMinutes) * float64(time.Minute))
	timed, cancel := context.WithTimeout(ctx, limit-min(writingTime, limit/4))
	defer cancel()
	work := research.New(research.Config{
		Objective: begun.Objective, Language: language.Detect(begun.Objective), Items: begun.Items, Today: begun.Started,
		Start: a.options.Start, Sites: a.options.Sites, LibraryInQueries: a.options.LibraryInQueries,
		Sources: a.sources, Settings: model.DefaultSettings(), Journal: s.journal, OnStep: s.log, OnReply: s.trace,
	})
	s.begin(work, limit)
	err := a.equip(timed, s, work)
	for err == nil && timed.Err() == nil && work.Step(timed) {
		err = s.save(work)
	}
	s.result.Status, s.result.Reason = work.Ending()
	switch {
	case ctx.Err() != nil:
		s.result.Status, s.result.Reason = run.Cancelled, "Stopped by the user. Go on with: localbrowse resume "+s.folder.Path()
	case timed.Err() != nil && s.result.Status != run.Complete:
		s.result.Status, s.result.Budget = run.BudgetExceeded, "minutes"
		s.result.Reason = "The time ran out. Go on with: localbrowse resume " + s.folder.Path()
	case errors.Is(err, model.ErrUnavailable), errors.Is(err, sources.ErrUnavailable):
		s.result.Status, s.result.Reason = run.Unavailable, err.Error()
	case err != nil:
		s.result.Status, s.result.Reason = run.Error, err.Error()
	}
	return s.end(work)
}
