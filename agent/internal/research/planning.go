package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/plan"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

// Plan gives the checklist, and reads no page.
func (r *Run) Plan(ctx context.Context) []checklist.Item {
	r.planning = r.newWorker(checklist.Item{})
	r.Quick = false
	return r.makePlan(ctx)
}

// begin makes the checklist. Where that takes the model a while, the best passage for the user's own words is shown first.
func (r *Run) begin(ctx context.Context) {
	r.planning = r.newWorker(checklist.Item{})
	if len(r.Turns) > 0 && len(r.Items) == 0 {
		r.asked = r.planner().FollowUp(ctx, r.Turns, r.Objective)
	} else if len(r.Items) == 0 && r.Schema == nil && r.Model.Available() && !r.isShort(r.asked) {
		pages := r.planning.pages
		r.planning.preview(pages.Rank(ctx, r.asked, pages.Gather(ctx, r.asked, corpus.FewPages)))
	}
	r.setItems(r.makePlan(ctx))
	r.chooseSpecialist(ctx)
	r.budget = r.newBudget("first", len(r.items))
}

func (r *Run) planner() plan.Planner {
	return plan.Planner{Model: r.planning.Model, Language: r.Store.Language, HasFiles: r.HasFiles, Refuse: r.planning.Refuse}
}

func (r *Run) isShort(question string) bool { return r.Quick && plan.IsShort(question) }

// readsFirst reports whether a question is read as it is, and planned only if that falls short.
func (r *Run) readsFirst(ctx context.Context, question string) bool {
	return r.isShort(question) && r.planner().MayBeRead(ctx, question)
}

func (r *Run) makePlan(ctx context.Context) []checklist.Item {
	hasFields := slices.ContainsFunc(r.Items, func(item checklist.Item) bool { return item.Field != "" })
	switch {
	case r.Schema != nil && !hasFields:
		return r.planner().Fields(ctx, r.Schema.Root, r.asked)
	case len(r.Items) == 0 && r.readsFirst(ctx, r.asked):
		r.isProvisional = true
		return []checklist.Item{{ID: 1, Question: r.asked}}
	case len(r.Items) == 0:
		return r.planner().Make(ctx, r.asked)
	}
	items := standalone(ctx, r.planner(), r.Items)
	for _, item := range slices.Backward(items) {
		if item.Kind == "" && item.After == 0 && item.Field == "" && !r.readsFirst(ctx, item.Question) {
			items = checklist.Replace(items, item.ID, r.planner().Make(ctx, item.Question))
		}
	}
	return items
}

func (r *Run) setItems(items []checklist.Item) {
	r.items = slices.Clone(items)
	for _, item := range r.items {
		r.workerFor(item.ID).log("plan", item.Question, string(item.Kind))
	}
}

// replan plans an objective that reading alone did not answer. It reports false when the plan asks for the same reading.
func (r *Run) replan(ctx context.Context, first *worker) bool {
	if r.isProvisional = false; !r.Model.Available() || ctx.Err() != nil || len(first.pages.Docs()) == 0 {
		return false
	}
	if r.planner().WantsAnswer(ctx, r.asked) { // Its plan would only reword it.
		return false
	}
	items := r.planner().Make(ctx, r.asked)
	if ctx.Err() != nil || len(items) == 1 && !items[0].Official && isPlain(items[0].Kind) && items[0].Question == r.asked {
		return false
	}
	r.planning.absorb(first)
	clear(r.workers)
	r.setItems(items)
	return true
}

// CarryOver takes the finished items of a run that another version of the engine began, whose journal cannot be
// replayed. Call it before the first step.
func (r *Run) CarryOver(stored run.Result) {
	items, err := checklist.Adopt(r.Items)
	// That engine replaced an overview by an item for each section.
	if len(stored.Checklist) > 0 && (err != nil || len(items) != len(stored.Checklist)) {
		items = nil
		for _, item := range stored.Checklist {
			items = append(items, checklist.Item{ID: item.ID, Kind: checklist.Explanation, Question: item.Question})
		}
	}
	r.Items, r.carried = items, stored
	r.kept = answer.Keep(&r.carried, items, r.Store.Language)
}
