// Package act gets a task done on pages. The model states the task once, and code follows one procedure on any site:
// sign in, find the record, set the fields, review, submit, confirm, and see the effect.
//
// Nothing in it returns an error. Whatever stops a run becomes its Ending.
package act

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
)

// Config is all that a run works with. Model, Ranker, LoadEncoder and the callbacks of the first group may be nil.
type Config struct {
	Task string
	// Items, if given, are read from the pages in place of the task's own questions.
	Items []checklist.Item
	// Schema, if given, has the fields that Items fill.
	Schema *schema.Schema
	// FollowsUp marks a later request in the same window, and Taken counts the actions of those before it.
	FollowsUp bool
	Taken     int
	// Earlier is what a resumed task had done.
	Earlier run.Acting
	// Receipt is the page that confirmed an earlier change, which may not be there to open again.
	Receipt *Excerpt
	Today   time.Time
	Files   []string
	Window  *Window
	Model   llm.Model
	Ranker  corpus.Ranker
	// LoadEncoder is called only when a field has to be found by meaning. It may give nil.
	LoadEncoder func(context.Context) *library.Encoder

	// Authorized allows every change that passes the review, and AuthorizedChanges those with these IDs.
	Authorized         bool
	AuthorizedChanges  []string
	MaxSteps, MaxCalls int

	Confirm      func(context.Context, run.Held) bool
	Until        func(ctx context.Context, url, text string) bool
	BeforeAction func(context.Context, run.Action) error
	// KeepPicture stores the picture of an action, and gives its path.
	KeepPicture func(number int, jpeg []byte) (string, error)

	MayVisit func(address string) bool
	// Save is called after each action, and before a request leaves. An error ends the run.
	Save       func() error
	OnStep     func(run.Step)
	OnDecision func(run.Decision)
	OnReply    func(prompt, reply string)
}

// Excerpt is some lines of a page.
type Excerpt struct {
	URL   string   `json:"url"`
	Title string   `json:"title"`
	Lines []string `json:"lines"`
}

// Ending is why a run has stopped.
type Ending struct {
	Status         run.Status
	Reason, Budget string
}

// Run is the state of one task.
type Run struct {
	*driver
	reader  *reader
	changes []*changer
}

// New starts a run that has done nothing.
func New(config Config) *Run {
	d := &driver{Config: config, view: &browser.View{}, language: language.Detect(config.Task)}
	d.acting = run.Acting{Page: config.Earlier.Page, Actions: slices.Clone(config.Earlier.Actions), Downloads: config.Earlier.Downloads}
	return &Run{driver: d, reader: &reader{driver: d}}
}

// Do works on the task until it ends. It begins at the first of the addresses that opens, or else where the window is.
func (r *Run) Do(ctx context.Context, starts ...string) {
	r.Window.gate.Use(gate.Rules{MayVisit: r.MayVisit, Secrets: r.Window.secrets})
	if !r.open(ctx, starts) || !r.state(ctx) {
		return
	}
	site := newExplorer(r.driver, starts)
	if !site.enter(ctx) {
		return
	}
	r.changes = perform(ctx, site)
	if r.after != nil {
		// A change may have altered every page.
		site.forget()
	}
	read := func(ctx context.Context) bool { return site.unfold(ctx) && r.reader.read(ctx) }
	if !r.hasEnded() && len(r.reader.items) > 0 && !site.until(ctx, read) && !r.reader.lastTry(ctx) {
		r.giveUpReading(site)
	}
	r.conclude(ctx)
}

// giveUpReading lets an unsure answer stand, unless the pages that were kept from the run may have the real one.
func (r *Run) giveUpReading(site *explorer) {
	isUnsure, isBarred := r.reader.status == run.Unverified, site.wall != "" || site.outside != ""
	if isUnsure && isBarred {
		r.reader.found = run.Result{}
	}
	if !isUnsure || isBarred {
		site.giveUp(run.Incomplete, "Some of what was asked is on none of the pages that were seen.")
	}
}

// perform does all of a task but its questions.
func perform(ctx context.Context, site *explorer) []*changer {
	one := &changer{explorer: site}
	switch site.task.Do {
	case statement.Look, statement.SignIn:
	case statement.Download:
		one.download(ctx)
	case statement.Steps:
		(&follower{changer: one}).follow(ctx)
	default:
		return change(ctx, site)
	}
	return []*changer{one}
}

// state has the task stated, and settles what is to be read.
func (r *Run) state(ctx context.Context) bool {
	task, err := statement.Read(ctx, r.model(), r.Task)
	isQuestion := strings.HasSuffix(strings.TrimSpace(r.Task), "?") || r.FollowsUp && len(r.Items) > 0 && r.Model == nil
	switch {
	case r.hasEnded() || !r.goesOn(ctx):
		return false
	case err != nil && isQuestion:
		task = statement.Question(r.Task)
	case err != nil:
		r.stop(run.NeedsInput, "Nothing was done, because %s. Give one kind of change at a time, with its record and its values in quotes.", err)
		return false
	}
	r.task = task
	r.log("plan", task.String(), "")
	switch {
	case len(r.Items) > 0 && (task.Ask != "" || !r.FollowsUp):
		r.reader.items = r.Items
	case task.Ask != "":
		r.reader.items = plan.Sentences(task.Ask)
		for i, item := range r.reader.items { // "That person's name" would be answered for anybody on the page.
			if task.Which != "" && !match.Mentions(item.Question, task.Which) && !task.Changes() {
				r.reader.items[i].Question += " (" + task.Which + ")"
			}
		}
	}
	return true
}

func (r *Run) conclude(ctx context.Context) {
	switch {
	case r.hasEnded():
	case r.Until != nil && !r.Until(ctx, r.view.URL, strings.Join(r.view.Lines, "\n")):
		r.stop(run.Unverified, "Every step was taken, but the caller's own check of the page did not pass.")
	case r.Model == nil:
		r.stop(run.Unverified, "No model checked these steps.")
	case r.reader.status != "":
		r.stop(r.reader.status, "%s", r.reader.reason)
	default:
		r.stop(run.Complete, "")
	}
}

// End says why the run has stopped. An interruption, if there is one, stands in for an ending that it caused.
func (r *Run) End(interruption Ending) Ending {
	if r.Window != nil {
		r.Window.gate.Use(gate.Rules{MayVisit: r.MayVisit, Secrets: r.Window.secrets})
	}
	ending := r.ending
	isOwn := ending.Status != "" && ending.Status != run.Cancelled && (ending.Status != run.NeedsConfirmation || interruption.Status != run.Cancelled)
	if interruption.Status != "" && !isOwn {
		ending = interruption
	}
	if sent := sentIn(r.acting.Actions); len(sent) > 0 && ending.Status != run.Complete {
		last := sent[len(sent)-1]
		ending.Reason = strings.TrimSpace(fmt.Sprintf("%s %s %s was sent: look at the site before you try again.", ending.Reason, last.Method, last.URL))
	}
	return ending
}

// Confirmation is the page as it stood after the task's change, or nil.
func (r *Run) Confirmation() *Excerpt {
	if r.after == nil {
		return r.Receipt
	}
	return &Excerpt{r.after.URL, r.after.Title, r.after.Lines[:min(len(r.after.Lines), mostLooseLines)]}
}
