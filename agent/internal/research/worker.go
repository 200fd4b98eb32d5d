package research

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/digest"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

// worker is what researching one item takes. It shares nothing with other workers but the store and the model.
type worker struct {
	checklist.Item
	reader.Reader
	picker reader.Picker
	config *Config
	pages  *corpus.Corpus
	budget budget
	// objective is the user's own wording, where this item is all that it asks.
	objective string
	// before is the question that this one goes on from, where it takes no answer of it.
	before string
	// earlier holds the findings that the item builds on.
	earlier []evidence.Finding
	// isBlocked marks an item whose slot could not be filled.
	isBlocked bool
	// isRetry is set while an item that fell short is tried again.
	isRetry bool
	// draft is the model's last written reply.
	draft string
	// shown holds, for each question, the windows that the model has read for it.
	shown map[shownWindow]bool
	// digest is the item's report, once it has been begun.
	digest *digest.Digest
	// publish shows a finding before the step ends.
	publish func(evidence.Finding)

	events relay
	checks map[string]int
}

type shownWindow struct {
	question string
	opening  *evidence.Passage
}

// finders holds the method for each kind of item that is more than one reading.
var finders = map[checklist.Kind]func(context.Context, *worker) evidence.Finding{
	checklist.Either:         choose,
	checklist.List:           list,
	checklist.Comparison:     compare,
	checklist.Steps:          instructions,
	checklist.Command:        instructions,
	checklist.Derived:        derive,
	checklist.EachDocument:   tabulate,
	checklist.Opinion:        view,
	checklist.Recommendation: view,
}

func isPlain(kind checklist.Kind) bool {
	return finders[kind] == nil && !checklist.Item{Kind: kind}.IsReport()
}

func (r *Run) workerFor(id int) *worker {
	if r.workers[id] == nil {
		r.workers[id] = r.newWorker(r.items[id-1])
	}
	return r.workers[id]
}

func (r *Run) newWorker(item checklist.Item) *worker {
	w := &worker{Item: item, config: &r.Config, shown: map[shownWindow]bool{}, checks: map[string]int{}}
	w.Reader = reader.Reader{Model: r.Model.Observed(w.observe), Language: r.Store.Language, Nearest: r.Store.Nearest, Refuse: w.refuse}
	w.picker = reader.Picker{Model: w.Model}
	w.pages = corpus.New(r.Store, func(action, detail, reason string) {
		w.log(action, detail, reason)
		r.Model.Release()
	})
	if r.OnDraft != nil {
		w.Drafts = func(sentences []run.Sentence) {
			w.events.send(func() { r.OnDraft(run.Draft{Item: w.ID, Sentences: sentences}) })
		}
	}
	w.publish = func(finding evidence.Finding) {
		if r.OnProgress != nil {
			r.findings[w.ID] = finding
			r.OnProgress()
		}
	}
	return w
}

// prepare hands the worker all that it needs of the run, so that it can then work by itself.
func (r *Run) prepare(w *worker) {
	w.budget, w.earlier = r.budget, nil
	if w.Official {
		w.pages.Site = cmp.Or(r.Site, r.officialSite())
	}
	if len(r.items) == 1 && len(r.Items) == 0 && r.Schema == nil {
		w.objective = r.asked
	}
	for _, known := range r.Pages {
		w.pages.Add(known)
	}
	r.buildOn(w)
}

// buildOn hands the worker the findings and pages of the items that it waits for.
func (r *Run) buildOn(w *worker) {
	for _, item := range r.items {
		if item.ID == w.After || w.IsView() && !item.IsView() {
			w.earlier = append(w.earlier, r.findings[item.ID])
			w.pages.Inherit(r.workerFor(item.ID).pages)
		}
	}
	if w.After != 0 && strings.Contains(w.Question, checklist.Slot) {
		r.fillSlot(w)
	} else if w.After != 0 && w.Field == "" && !w.isRetry && len(w.shown) == 0 {
		w.before = r.items[w.After-1].Question
		w.Question = w.named(w.Question)
	}
}

// fillSlot puts the earlier item's short answer into the question. Where that has none, its question describes the thing.
func (r *Run) fillSlot(w *worker) {
	earlier, values := r.findings[w.After], r.findings[w.After].Values()
	if kept := r.kept[w.After]; kept != nil {
		earlier.State, values = kept.State, kept.Values
	}
	name := strings.Join(values, ", ")
	if len(values) == 0 || len(strings.Fields(values[0])) > reader.LongestName {
		name = "(" + strings.TrimRight(r.items[w.After-1].Question, "?.") + ")"
	}
	if w.isBlocked = earlier.State.Compare(checklist.NotFound) <= 0 && w.Field == ""; !w.isBlocked {
		w.Question = strings.ReplaceAll(w.Question, checklist.Slot, name)
		r.items[w.ID-1].Question = w.Question
	}
}

// find researches the item, in the pages at hand first when it follows up on a run.
func (w *worker) find(ctx context.Context) evidence.Finding {
	if w.isBlocked || w.Official && !w.keepToMaker(ctx) {
		return evidence.Finding{State: checklist.NotFound}
	}
	if finding := beside(ctx, w); finding.State == checklist.Answered {
		return finding
	}
	if len(w.config.Turns) > 0 && !w.isRetry && w.Kind != checklist.EachDocument && !w.IsReport() {
		w.pages.Read(ctx, w.config.KnownFiles...)
		w.log("rank", w.Question, "in the pages already read")
		w.pages.Closed = true
		atHand := w.findByKind(ctx)
		if w.pages.Closed = false; atHand.State.IsFinished() {
			return atHand
		}
	}
	return w.findByKind(ctx)
}

func (w *worker) findByKind(ctx context.Context) evidence.Finding {
	switch {
	case w.Field != "" && w.config.Schema != nil:
		return fillField(ctx, w)
	case w.IsReport():
		return report(ctx, w)
	case isPlain(w.Kind) || !w.Model.Available() && w.Kind != checklist.EachDocument && w.Kind != checklist.Steps:
		return explain(ctx, w)
	}
	if finding, isComputed := fromOwnTable(ctx, w); isComputed {
		return finding
	}
	finding := finders[w.Kind](ctx, w)
	// The kind is only the planner's guess.
	if finding.State == checklist.NotFound && w.Kind != checklist.EachDocument && finding.Tabular == nil {
		return explain(ctx, w)
	}
	return finding
}

func (w *worker) keepToMaker(ctx context.Context) bool {
	if w.pages.Site != "" {
		return true
	}
	if !w.pages.KeepToMaker(ctx, w.Maker, w.Question) {
		w.refuse("official", w.Question, "no site could be told to be the official one; name it with --site")
		return false
	}
	w.log("check", "official site: "+w.pages.Site, "its domain is the maker's name")
	return true
}

// absorb takes over the record of a worker that is given up.
func (w *worker) absorb(other *worker) {
	w.pages.Join(other.pages.Reach)
	maps.Copy(w.checks, other.checks)
}

func (w *worker) log(action, detail, reason string) {
	w.events.send(func() { w.config.OnStep(run.Step{Item: w.ID, Action: action, Detail: detail, Reason: reason}) })
}

// refuse counts and logs a check that turned something down.
func (w *worker) refuse(check, detail, reason string) {
	w.checks[check]++
	w.log("check", detail, reason)
}

func (w *worker) observe(call run.Decision, isNew bool) {
	reply := call.Reply
	for _, option := range call.Options {
		reply += fmt.Sprintf(" %s=%.2f", option.Label, option.Probability)
	}
	w.events.send(func() { w.config.OnReply(call.Prompt, reply) })
	if isNew {
		w.decide(call)
	}
}

func (w *worker) decide(decision run.Decision) {
	if decision.Item = w.ID; w.config.OnDecision != nil {
		w.events.send(func() { w.config.OnDecision(decision) })
	}
}

// loggedBytes is how much of a passage goes into the log.
const loggedBytes = 900

// preview shows the best passage, since the model takes a while to read it.
func (w *worker) preview(ranked []evidence.Window) {
	if len(ranked) > 0 {
		w.log("rank", evidence.Clip(strings.Join(strings.Fields(ranked[0].Text()), " "), loggedBytes), "best passage, from "+ranked[0].Doc().URL)
	}
}

// logQuotes logs the quotes that are new in a finding.
func (w *worker) logQuotes(finding, known evidence.Finding) {
	logged := known.Grounds()
	for _, quote := range finding.Grounds() {
		if !slices.ContainsFunc(logged, func(other evidence.Quote) bool { return slices.Equal(other, quote) }) {
			logged = append(logged, quote)
			w.log("quote", evidence.Clip(strings.Join(strings.Fields(quote.Text()), " "), loggedBytes), quote.Doc().URL)
		}
	}
}

func stateWords(state checklist.State) string { return strings.ReplaceAll(string(state), "_", " ") }
