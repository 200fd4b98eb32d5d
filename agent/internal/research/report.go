package research

import (
	"context"

	"github.com/localbrowse/localbrowse/agent/internal/digest"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

// report drafts a summary, a briefing or the like. Deepen improves it.
func report(ctx context.Context, w *worker) evidence.Finding {
	w.digest = digest.New(ctx, digest.Config{
		Item: w.Item, Pages: w.pages, Model: w.Model, IsQuick: w.config.Quick, Log: w.log, Refuse: w.refuse,
	})
	if w.digest.HasWork() && !w.config.Quick {
		announce(w, w.digest.Expected())
	}
	if w.digest.HasWork() { // The model's first round may take minutes.
		w.publish(w.digest.Finding())
	}
	w.digest.Draft(ctx)
	finding := w.digest.Finding()
	// The kind is only the planner's guess.
	if finding.Report == nil && len(finding.Gaps) == 0 && w.Kind != checklist.Summary {
		return explain(ctx, w)
	}
	return finding
}

// improvements gives the next piece of work on an item's report.
func improvements(w *worker, _ evidence.Finding) []job {
	if w.digest == nil || !w.digest.HasWork() {
		return nil
	}
	return []job{{w.ID, func(ctx context.Context, w *worker, _ evidence.Finding) evidence.Finding {
		w.digest.Improve(ctx)
		return w.digest.Finding()
	}}}
}
