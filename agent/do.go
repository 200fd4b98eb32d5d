package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/act"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/runfiles"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Do acts on pages until the task is done or a gate stops it. Its errors and statuses are as for Research. The browser
// stays open for Ask until the next Do or Close, so the tasks of one agent take turns.
func (a *Agent) Do(ctx context.Context, task Task) (run.Result, error) {
	task.Start = cmp.Or(task.Start, a.options.Start)
	workspace, err := a.newWorkspace(ctx, &task)
	if err != nil {
		return run.Result{}, err
	}
	header, err := task.begin()
	if err != nil {
		return run.Result{}, err
	}
	header.setOptions(a.options)
	header.Options.Start, header.OnlyOrigins = workspace.secrets.Redact(task.Start), workspace.Only
	if err := a.taskSlot.take(ctx); err != nil {
		return run.Result{}, err
	}
	defer a.taskSlot.release()
	s, err := createSession(task.Request, header)
	if err != nil {
		return run.Result{}, err
	}
	workspace.folder = s.folder.Path()
	return a.act(ctx, s, header, task, workspace, task.Start), nil
}

// act works on a task, or on a follow-up to one, from the first of the starts that opens.
func (a *Agent) act(ctx context.Context, s *session, header journalHeader, task Task, workspace *workspace, starts ...string) run.Result {
	starts = slices.DeleteFunc(slices.Compact(starts), func(start string) bool { return start == "" })
	timed, cancel := s.startClock(ctx)
	defer cancel()
	work := newTaskRun(timed, s, header, task, workspace)
	s.begin(work)
	err := a.loadTaskResources(timed, s, work, workspace)
	if err == nil {
		work.Do(timed, starts...)
	}
	var interruption act.Ending
	switch {
	case ctx.Err() != nil:
		interruption = act.Ending{Status: run.Cancelled, Reason: "Stopped by the user."}
	case timed.Err() != nil:
		interruption = act.Ending{Status: run.BudgetExceeded, Reason: "The time ran out. Allow more with --minutes.", Budget: "minutes"}
	case errors.Is(err, model.ErrUnavailable), errors.Is(err, browser.ErrUnavailable):
		interruption = act.Ending{Status: run.Unavailable, Reason: err.Error()}
	case err != nil:
		interruption = act.Ending{Status: run.Error, Reason: err.Error()}
	}
	ending := work.End(interruption)
	workspace.Receipt = work.Confirmation()
	s.result.Status, s.result.Reason, s.result.Budget = ending.Status, ending.Reason, ending.Budget
	if err := workspace.remember(timed); err != nil {
		s.send(run.Notice{Text: "A later `localbrowse ask` will not be signed in: " + err.Error()})
	}
	return s.end(work)
}

func newTaskRun(ctx context.Context, s *session, header journalHeader, task Task, workspace *workspace) *act.Run {
	config := act.Config{
		Task: task.Objective, Today: time.Now(), Files: task.Attach, Earlier: s.earlier.Acting, Receipt: workspace.Receipt,
		AuthorizedChanges: task.AuthorizeChanges,
		FollowsUp:         len(header.Asked) > 0, Authorized: task.Authorize, MaxSteps: cmp.Or(task.MaxSteps, defaultSteps), MaxCalls: task.MaxCalls,
		Confirm: task.Confirm, Until: task.Until, BeforeAction: task.BeforeAction, MayVisit: workspace.mayVisit(ctx),
		OnStep: s.log, OnReply: s.trace, OnDecision: func(decision run.Decision) { s.send(decision) },
	}
	config.Items, config.Schema = header.Items, header.fields()
	switch hasFields := slices.ContainsFunc(header.Items, func(item checklist.Item) bool { return item.Field != "" }); {
	case config.Schema != nil && !hasFields:
		// The words of a task say what to do, and not what its fields are about.
		config.Items = plan.FieldsOf(config.Schema.Root, "")
	case config.FollowsUp && len(config.Items) == 0:
		config.Items = plan.Sentences(task.Objective)
	}
	for _, part := range s.before {
		config.Taken += len(part.Actions)
	}
	if task.Pictures {
		config.KeepPicture = func(number int, jpeg []byte) (string, error) { return keepPicture(s.folder.Path(), number, jpeg) }
	}
	var work *act.Run
	config.Save = func() error { return s.save(work) }
	work = act.New(config)
	return work
}

func keepPicture(folder string, number int, jpeg []byte) (string, error) {
	name := path.Join("pictures", fmt.Sprintf("%03d.jpg", number))
	if err := os.MkdirAll(filepath.Join(folder, "pictures"), 0o700); err != nil {
		return "", err
	}
	return name, runfiles.Write(filepath.Join(folder, name), jpeg, runfiles.Patience)
}

// loadTaskResources readies the model, the ranker and the browser, hands them to the run, and names them in the result.
func (a *Agent) loadTaskResources(ctx context.Context, s *session, work *act.Run, workspace *workspace) error {
	client, err := a.connect(ctx, s.send)
	if err != nil {
		return err
	}
	if client != nil {
		work.Model, s.result.Model = client, client.Name()
	}
	// A task seldom misses the encoder, so its absence is no news.
	work.LoadEncoder = func(ctx context.Context) *library.Encoder { return a.loadEncoder(ctx, func(run.Event) {}) }
	ranker, err := a.loadRanker(ctx, s.send)
	if err != nil {
		return err
	}
	if ranker != nil {
		work.Ranker, s.result.Ranker = ranker, rank.ModelName
	}
	work.Window, err = a.taskSlot.open(ctx, workspace, a.options)
	return err
}
