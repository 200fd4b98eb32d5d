package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// closeUp answers from a brief's best sentence alone. A small model loses an answer in a longer text, above all outside
// English. Shown so little it says yes to anything, so that is no answer.
func closeUp(ctx context.Context, w *worker, whole reading) (evidence.Finding, bool) {
	quote := w.focus(ctx, whole)
	if quote == nil {
		return evidence.Finding{}, false
	}
	read := w.judge(ctx, reader.Brief{Question: whole.Question, Quotes: []evidence.Quote{quote}}, whole.ranked)
	if min(read.odds, read.belief) < reader.Doubtful || w.IsPolar(ctx, read.Brief) {
		return evidence.Finding{}, false
	}
	return accept(ctx, w, read, w.Answer(ctx, read.Brief, 1))
}

// focus gives a brief's best sentence after the one before it, or nil. Where words can be compared, it must have most
// of the question's.
func (w *worker) focus(ctx context.Context, whole reading) evidence.Quote {
	if !whole.isJudged || len(whole.Later) > 0 {
		return nil
	}
	var sentences []evidence.Window
	for _, p := range slices.Concat(whole.Quotes...) {
		if p.Kind == page.Paragraph {
			sentences = append(sentences, evidence.Window{Quote: evidence.Quote{p}})
		}
	}
	ranked := w.pages.Order(ctx, whole.Question, sentences)
	if len(ranked) == 0 || !w.pages.IsRelated(ranked[0]) {
		return nil
	}
	quote := ranked[0].Quote
	if before := quote[0].Previous(); before != nil {
		quote = evidence.Quote{before, quote[0]}
	}
	if w.pages.HasCrossEncoder() && !w.BearsOn(whole.Question, quote) {
		return nil
	}
	return quote
}

// unrivalled lets a value stand unless the best sentence lacks it, and has a word of the question that its own quotes
// lack. The model takes "one was built by Ada" to say who built the first. That sentence is then read by itself, and
// where it gives no answer either, the value is unsure.
func unrivalled(ctx context.Context, w *worker, finding evidence.Finding, opening reading) evidence.Finding {
	value := finding.Claims[0].Value
	if value == "" || !w.pages.HasCrossEncoder() || value == w.Language.Labels.Yes || value == w.Language.Labels.No {
		return finding
	}
	var cited []string
	for _, quote := range finding.Grounds() {
		cited = append(cited, rank.Terms(quote.Shown())...)
	}
	borrowed := slices.DeleteFunc(w.Language.Terms(opening.Question), func(term string) bool { return slices.Contains(cited, term) })
	if len(borrowed) == 0 {
		return finding
	}
	rival := w.focus(ctx, opening)
	if rival == nil || check.Coverage(borrowed, rival[len(rival)-1].Terms()) < 1 || check.Spelling(value, rival.Shown()) != "" {
		return finding
	}
	w.refuse("rival", value, "another sentence has more of the question")
	if closer, isAnswered := closeUp(ctx, w, opening); isAnswered {
		return closer
	}
	finding.State = checklist.Unchecked
	return finding
}
