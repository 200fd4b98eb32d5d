// Package research is the loop that works through a checklist: plan, search, rank, read, write, verify, deepen.
//
// Nothing in it returns an error. When the time is up, or a source or the model fails, the step goes on with
// what it has: fewer pages, or passages that nobody checked. Ending then says what that amounts to.
package research

import (
	"cmp"
	"context"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// Config is all that a run works with.
type Config struct {
	Objective string
	// Items, if given, are worked through in place of a plan. Those without a kind are planned from their questions.
	Items []checklist.Item
	// Schema, if set, has the fields to fill.
	Schema *schema.Schema
	Today  time.Time
	// Quick lets a short objective be read before it is planned.
	Quick bool
	// HasFiles says that the run has a library.
	HasFiles bool
	// Site, if set, is the official one.
	Site string
	Conversation

	Store *corpus.Store
	Model llm.Client
	// Slots is how many calls the model takes at once. With 0, nothing is done ahead.
	Slots int
	// TimeLeft may be nil for work without a limit of its own.
	TimeLeft func() time.Duration

	OnStep     func(run.Step)
	OnReply    func(prompt, reply string)
	OnDecision func(run.Decision)
	// OnDraft may be nil.
	OnDraft func(run.Draft)
	// OnProgress, if set, is called when an item has more to show before its step ends.
	OnProgress func()
}

// Conversation is what came before a follow-up.
type Conversation struct {
	Turns []prompts.Turn
	// Pages were read for it. KnownFiles are the addresses of the user's files that it cited, which are read afresh.
	Pages      []*page.Page
	KnownFiles []string
}

// Run is the state of one objective's research.
type Run struct {
	Config
	// asked is the objective, or the question that was made of a follow-up.
	asked string
	items []checklist.Item
	// workers has one for each item that has been begun, by its ID. planning is that of the run as a whole.
	workers  map[int]*worker
	planning *worker
	// findings has that of each item which has had its step, by its ID.
	findings map[int]evidence.Finding
	// isProvisional marks a checklist that is the objective itself, and that a plan replaces if reading falls short.
	isProvisional bool
	budget        budget
	// carried is the stored result of a run that another engine began, and kept has its finished items by their IDs.
	carried run.Result
	kept    map[int]*answer.Kept

	ahead
	deepening
}

// New starts a run that has done nothing.
func New(config Config) *Run {
	return &Run{Config: config, asked: config.Objective, workers: map[int]*worker{}, findings: map[int]evidence.Finding{}}
}

// Step plans, or researches one item. It reports false when nothing is left to try.
func (r *Run) Step(ctx context.Context) bool {
	defer r.Model.Release()
	if r.items == nil {
		r.begin(ctx)
		return true
	}
	w := r.next()
	if w == nil || r.reach().BrowserErr != nil {
		return false
	}
	r.workAhead(ctx, w)
	finding := r.await(ctx, w)
	if r.isProvisional && !finding.State.IsFinished() && finding.Tabular == nil && r.replan(ctx, w) {
		return true
	}
	r.settle(ctx, w, finding)
	return true
}

// next gives the worker of the next item that has had no step, or nil.
func (r *Run) next() *worker {
	for _, id := range checklist.InOrder(r.items) {
		if _, isDone := r.findings[id]; !isDone && r.kept[id] == nil {
			return r.workerFor(id)
		}
	}
	return nil
}

// settle gives the item a finding, unless it has a better one. It reports whether that was a gain.
func (r *Run) settle(ctx context.Context, w *worker, finding evidence.Finding) bool {
	known, isKnown := r.findings[w.ID]
	if !isKnown {
		known.State = checklist.Open
	}
	// A search that was cut short shows nothing about what the pages say.
	isCutShort := finding.State == checklist.NotFound && (ctx.Err() != nil || w.pages.BrowserErr != nil)
	change := cmp.Or(finding.State.Compare(known.State), weight(finding)-weight(known))
	// A later draft of a report may be better with fewer quotes.
	isGain := (change > 0 || finding.Report != nil) && !isCutShort
	if isGain {
		w.logQuotes(finding, known)
		known = finding
	}
	r.findings[w.ID] = known
	w.log("write", w.Question, stateWords(known.State))
	return isGain
}

// weight counts the quotes for and against a finding's claims.
func weight(finding evidence.Finding) int {
	count := len(finding.Grounds())
	for _, claim := range finding.Claims {
		count += len(claim.Rivals)
	}
	return count
}
