package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// mostClosest is how many passages stand under a gap, or in place of an answer that no model wrote.
	mostClosest = 2
	// longestWording is in bytes. A longer objective is read for as the plan words it.
	longestWording = 400
)

// explain is the one reading behind facts, explanations, commands and whatever else needs no layout of its own.
func explain(ctx context.Context, w *worker) evidence.Finding {
	in := inquiry{question: w.Question, isOpen: true}
	if len(w.objective) <= longestWording {
		in.wording = w.objective
	}
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	if w.objective != "" {
		w.pages.Gather(ctx, w.objective, corpus.FewPages)
	}
	if w.isRetry {
		w.pages.Gather(ctx, w.Question, corpus.ManyPages+corpus.FewPages)
		w.pages.FollowLinks(ctx, w.Question)
	}
	if finding, isComputed := fromTable(ctx, w); isComputed {
		return finding
	}
	return answerFrom(ctx, w, look(ctx, w, in), w.budget.Sentences)
}

// answerFrom writes the answer that a reading holds. Where the model was in doubt, or the opening sentence failed, what
// is left must be seen to answer the question.
func answerFrom(ctx context.Context, w *worker, read reading, sentences int) evidence.Finding {
	var written reader.Written
	switch {
	case !read.isJudged && len(read.first.Quotes) == 0: // Every passage has been turned down before.
		return evidence.Finding{State: checklist.NotFound, Closest: w.closest(read)}
	case !read.isJudged:
		return passages(w, read)
	case read.refutes:
		written = w.Correct(ctx, read.Brief)
	case read.odds >= reader.Faint:
		written = w.Answer(ctx, read.Brief, sentences)
	}
	claim := evidence.Claim{Question: read.Question, Value: written.Value, Statements: withProcedures(written.Statements)}
	isAnswer := len(claim.Statements) > 0 && (written.IsPolar || written.IsWhole && read.odds >= reader.Likely || w.Addresses(ctx, read.Question, strings.TrimPrefix(claim.Value+". "+claim.Text(), ". ")))
	switch {
	case isAnswer:
		w.noteUse(read, claim.Grounds())
		return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
	case ctx.Err() != nil || !w.Model.Available():
		return passages(w, read)
	}
	w.refuse("no_answer", read.Question, fmt.Sprintf("no passage was seen to answer it; the best odds were %.2f", read.odds))
	return evidence.Finding{State: checklist.NotFound, Closest: w.closest(read)}
}

// passages shows the best passages as they are, since no model has read them.
func passages(w *worker, read reading) evidence.Finding {
	best := w.closest(read)
	if len(best) == 0 || !w.resembles(read.first.Question, read.ranked[0]) {
		return evidence.Finding{State: checklist.NotFound, Closest: best}
	}
	claim := evidence.Claim{}
	for i, quote := range best {
		if i == 0 || w.resembles(read.first.Question, read.ranked[i]) {
			claim.Statements = append(claim.Statements, evidence.Statement{Quotes: []evidence.Quote{quote}})
		}
	}
	w.noteUse(read, claim.Grounds())
	return evidence.Finding{State: checklist.Unchecked, Claims: []evidence.Claim{claim}}
}

// resembles reports whether a window is on the question's subject at all.
func (w *worker) resembles(question string, window evidence.Window) bool {
	return w.pages.HasCrossEncoder() && window.Score > 0 || check.Coverage(w.Language.Terms(question), rank.Terms(window.Shown())) >= 0.5
}

func (w *worker) closest(read reading) (quotes []evidence.Quote) {
	for _, window := range first(read.ranked, mostClosest) {
		if w.pages.HasCrossEncoder() || window.Score > 0 {
			quotes = append(quotes, window.Quote)
		}
	}
	return quotes
}

// noteUse shows those who inspect the run which of the best passages were quoted.
func (w *worker) noteUse(read reading, used []evidence.Quote) {
	const inspected = 6
	if w.config.Store.Journal.Retracing() {
		return
	}
	quoted := slices.Concat(used...)
	decision := run.Decision{Question: read.first.Question}
	for i, window := range read.ranked {
		isUsed := slices.ContainsFunc(window.Quote, func(p *evidence.Passage) bool { return slices.Contains(quoted, p) })
		if i < inspected || isUsed {
			label := prompts.Letter(len(decision.Options))
			decision.Options = append(decision.Options, run.Option{Label: label, Text: window.Text(), Score: window.Score, Chosen: isUsed})
		}
	}
	w.decide(decision)
}

// extract reads for a value, which is a span of its quote.
func extract(ctx context.Context, w *worker, in inquiry) (reader.Span, bool) {
	read := look(ctx, w, in)
	if read.odds < reader.Doubtful {
		return reader.Span{}, false
	}
	return w.Extract(ctx, read.Brief)
}

func first[T any](values []T, count int) []T { return values[:min(len(values), count)] }
