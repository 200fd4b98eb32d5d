package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

const (
	defaultMinutes = 25
	mostMinutes    = 7 * 24 * 60
	// longestObjective is in characters.
	longestObjective = 4000
	// writingTime is kept back from the limit for the last report.
	writingTime = time.Second
)

// Research works on one objective, and saves its report after every step. It gives an error only when no run
// could begin. How any other run ended is in the result's Status and Reason; cancelling ctx is one such ending.
func (a *Agent) Research(ctx context.Context, request Request) (run.Result, error) {
	return a.research(ctx, request, "")
}

func (a *Agent) research(ctx context.Context, request Request, libraryVersion string) (run.Result, error) {
	header, err := request.begin()
	if err != nil {
		return run.Result{}, err
	}
	header.setOptions(a.options)
	header.LibraryVersion = libraryVersion
	s, err := createSession(request, header)
	if err != nil {
		return run.Result{}, err
	}
	return a.work(ctx, s, header), nil
}

func checkObjective(objective string) error {
	if length := utf8.RuneCountInString(objective); length > longestObjective {
		return fmt.Errorf("the objective has %d characters, and the limit is %d: shorten it, and give long text as a file with --library", length, longestObjective)
	}
	if language.Bare(objective) == "" {
		return errors.New(`the objective has no words: say what to research, such as "Who designed Brasília?"`)
	}
	if asked := strings.Count(objective+" ", "? "); asked > checklist.MostItems {
		return fmt.Errorf("the objective asks %d things, and the limit is %d: split it into several runs", asked, checklist.MostItems)
	}
	return nil
}

func checkMinutes(minutes float64) error {
	if minutes < 0 || minutes > mostMinutes || math.IsNaN(minutes) {
		return fmt.Errorf("the minutes must be above 0 and at most %d, not %v", mostMinutes, minutes)
	}
	return nil
}

func (a *Agent) newRun(header journalHeader, found *sources.Run, record *journal.Journal, onStep func(run.Step), onReply func(prompt, reply string)) *research.Run {
	store := &corpus.Store{
		Sources: found, Journal: record, Language: header.language(), UserWords: header.userWords(), Start: a.options.Start,
		LibraryInQueries: a.options.LibraryInQueries, Specialists: a.sources.Specialists(),
	}
	for _, turn := range header.Turns {
		if header.CitesPrivate || len(header.CitedFiles) > 0 {
			store.PrivateWords += turn.Question + "\n" + turn.Answer + "\n"
		}
	}
	config := research.Config{
		Objective: header.Objective, Items: header.Items, Schema: header.fields(), Today: header.Started, Quick: header.Quick,
		Site: header.OfficialSite, Conversation: research.Conversation{Turns: header.Turns, KnownFiles: header.CitedFiles},
		Store: store, Model: llm.New(nil, nil, record), Slots: 1, OnStep: onStep, OnReply: onReply,
	}
	if len(a.options.Sites) == 1 {
		config.Site = evidence.SiteOf("http://" + strings.TrimPrefix(strings.TrimPrefix(a.options.Sites[0], "https://"), "http://"))
	}
	return research.New(config)
}

func (r Request) limit() time.Duration {
	return time.Duration(cmp.Or(r.Minutes, defaultMinutes) * float64(time.Minute))
}

// work is the loop of a run, new or resumed.
func (a *Agent) work(ctx context.Context, s *session, header journalHeader) run.Result {
	timed, cancel := s.startClock(ctx)
	defer cancel()
	found := a.sources.ForRun(s.send)
	work := a.newRun(header, found, s.journal, s.log, s.trace)
	work.OnDecision = func(decision run.Decision) { s.send(decision) }
	work.OnDraft = func(draft run.Draft) { s.send(run.Draft{Item: s.itemInWhole(draft.Item), Sentences: draft.Sentences}) }
	work.OnProgress = func() { _ = s.save(work) } // The save after the step reports a lasting failure.
	work.TimeLeft = func() time.Duration { return s.request.limit() - s.awake() }
	if header.Engine < engine {
		a.carryOver(work, journal.Once(s.journal, "carried over", func() run.Result { return s.earlier }))
	}
	s.begin(work)
	a.announceLeftOut(s)
	err := a.loadResources(timed, s, found, work)
	if err == nil {
		err = s.keepToScope(timed, found, work, header)
	}
	if err == nil {
		work.Pages = journal.Pages(s.folder.Path(), slices.DeleteFunc(header.Known, func(address string) bool { return !a.sources.WithinSites(address) }))
		err = s.answer(timed, work)
	}
	status, reason := work.Ending()
	switch {
	case ctx.Err() != nil:
		status, reason = run.Cancelled, "Stopped by the user."
	case timed.Err() != nil && status != run.Complete:
		status, reason, s.result.Budget = run.BudgetExceeded, "The time ran out.", "minutes"
	case errors.Is(err, model.ErrUnavailable), errors.Is(err, sources.ErrUnavailable):
		status, reason = run.Unavailable, err.Error()
	case err != nil:
		status, reason = run.Error, err.Error()
	case status != run.Unavailable && status != run.Blocked:
		s.answered(work)
		// A follow-up that the pages at hand have answered costs no search, not even for second sources.
		if !header.Quick && (len(header.Asked) == 0 || work.HasSearched()) {
			found.Deepen()
			status, reason = s.deepen(ctx, timed, work)
		}
	}
	s.result.Status, s.result.Reason = status, reason
	return s.end(work)
}

// carryOver hands a run what an earlier engine found. Its sources are not read again, so the words of confidential ones are named.
func (a *Agent) carryOver(work *research.Run, stored run.Result) {
	for _, citation := range stored.Citations {
		if a.sources.Confidential(&page.Page{URL: citation.URL}) {
			work.Store.PrivateWords += citation.Title + "\n" + citation.Quote + "\n"
		}
	}
	work.CarryOver(stored)
}

// answer works through the checklist, and saves after every step.
func (s *session) answer(timed context.Context, work *research.Run) (err error) {
	defer work.Stop()
	for err == nil && timed.Err() == nil && work.Step(timed) {
		err = s.save(work)
	}
	return err
}

// deepen improves the answer until there is a reason to stop. A stop leaves the status as it was.
func (s *session) deepen(ctx, timed context.Context, work *research.Run) (run.Status, string) {
	status, reason := work.Ending()
	for s.save(work) == nil && timed.Err() == nil && work.Deepen(timed) {
		if now, why := work.Ending(); now != run.Unavailable {
			status, reason = now, why
		}
	}
	s.result.Deepening = cmp.Or(work.Deepened(), run.Interrupted)
	if ctx.Err() == nil && timed.Err() != nil {
		s.result.Deepening = run.TimeUp
	}
	s.log(run.Step{Action: "plan", Detail: "stop deepening", Reason: strings.ReplaceAll(string(s.result.Deepening), "_", " ")})
	return status, reason
}
