// Package act is the loop that gets a task done on pages: look, offer, choose, pass the gate, act, and check.
//
// Nothing in it returns an error. Whatever stops a run becomes its Ending.
package act

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/act/brief"
	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/offer"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/browser"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Config is all that a run works with. Model, Ranker and the callbacks of the first group may be nil.
type Config struct {
	Task string
	// Items, if given, are read from the pages in place of the task's own questions.
	Items []checklist.Item
	// Schema, if given, has the fields that Items fill.
	Schema *schema.Schema
	// FollowsUp marks a later request in the same window, and Taken counts the actions of those before it.
	FollowsUp bool
	Taken     int
	Today     time.Time
	Files     []string
	Window    *Window
	Model     llm.Model
	Settings  model.Settings
	Ranker    corpus.Ranker

	Authorized         bool
	MaxSteps, MaxCalls int

	Confirm      func(context.Context, run.Held) bool
	Until        func(ctx context.Context, url, text string) bool
	BeforeAction func(context.Context, run.Action) error
	// KeepPicture stores the picture of an action, and gives its path.
	KeepPicture func(number int, jpeg []byte) (string, error)

	MayVisit   func(address string) bool
	OnStep     func(run.Step)
	OnDecision func(run.Decision)
	OnReply    func(prompt, reply string)
}

// Ending is why a run has stopped.
type Ending struct {
	Status         run.Status
	Reason, Budget string
}

// Run is the state of one task.
type Run struct {
	Config
	planner *offer.Planner
	view    *browser.View
	acting  run.Acting
	ending  Ending

	asking
	reading
	progress
}

// New starts a run that has done nothing.
func New(config Config) *Run {
	r := &Run{Config: config, view: &browser.View{}}
	r.replies, r.odds = map[string]model.Reply{}, map[string]map[string]float64{}
	task := brief.Read(r.Task)
	r.planner, r.misses = offer.New(task, r.Files), map[string]int{}
	r.planReading(task)
	return r
}

// Begin sets the gates, and goes to the start. Without one it begins where the window is.
func (r *Run) Begin(ctx context.Context, start string) {
	r.planner.Secrets = r.Window.secrets.Known()
	r.Window.gate.Use(gate.Rules{Authorized: r.Authorized, MayVisit: r.MayVisit, Secrets: r.Window.secrets})
	if start != "" {
		r.log("read", r.Window.secrets.Redact(start), "")
		effect, err := r.Window.session.Go(ctx, start)
		if r.noteDropped(effect); r.outside != "" {
			r.giveUp("")
		} else if err != nil {
			r.fail(ctx, fmt.Errorf("%s could not be opened: %w. Check the address, the network and --proxy", start, err))
		}
	}
	if r.ending.Status == "" && r.look(ctx) {
		r.checkStart()
	}
}

// Step takes one action, or ends the run. It reports whether the run goes on.
func (r *Run) Step(ctx context.Context) bool {
	if r.ending.Status != "" {
		return false
	}
	chosen, isChosen := r.decide(ctx)
	switch {
	case !isChosen || r.ending.Status != "" || ctx.Err() != nil:
	case len(r.acting.Actions) >= r.MaxSteps:
		r.ending = Ending{run.BudgetExceeded, fmt.Sprintf("The task was not done in %d steps. Allow more with --max-steps.", r.MaxSteps), "steps"}
	default:
		r.take(ctx, chosen)
	}
	return r.ending.Status == ""
}

// End takes back what the run allowed, since the window may stay open, and says why it stopped.
func (r *Run) End() Ending {
	if r.Window != nil {
		r.Window.gate.Use(gate.Rules{MayVisit: r.MayVisit, Secrets: r.Window.secrets})
	}
	return r.ending
}

func (r *Run) look(ctx context.Context) bool {
	view, err := r.Window.look(ctx)
	if err != nil {
		r.fail(ctx, fmt.Errorf("the page could not be read: %w", err))
		return false
	}
	if view.URL != r.view.URL {
		r.alerts = nil
	}
	if view.Dialog != nil && view.Dialog.Kind == "alert" {
		r.alerts = append(r.alerts, view.Dialog.Message)
	}
	r.view, r.acting.Page = view, view.URL
	return true
}

func (r *Run) stop(status run.Status, format string, args ...any) {
	if r.ending.Status == "" {
		r.ending = Ending{Status: status, Reason: fmt.Sprintf(format, args...)}
	}
}

// fail ends the run on an error of the browser or the model. One that the context caused is left to the caller.
func (r *Run) fail(ctx context.Context, err error) {
	status := run.Unavailable
	switch {
	case ctx.Err() != nil:
		status = run.Cancelled
	case errors.Is(err, browser.ErrBlocked):
		status = run.Blocked
	case errors.Is(err, model.ErrTooLong):
		status, err = run.ObservationLimit, fmt.Errorf("%w. Shorten the task, or give the model a larger context", err)
	}
	r.stop(status, "%s", r.Window.secrets.Redact(err.Error()))
}

func (r *Run) log(action, detail, reason string) {
	r.OnStep(run.Step{Action: action, Detail: detail, Reason: reason})
}
