package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// beside reads for an item where the one before it was answered, so that commands fit together and the parts of one
// request stay on their subject.
func beside(ctx context.Context, w *worker) evidence.Finding {
	if w.before == "" || w.isRetry || len(w.earlier[0].Claims) == 0 || !isPlain(w.Kind) && !w.IsInstruction() {
		return evidence.Finding{}
	}
	earlier := w.earlier[0]
	docs := []*evidence.Document{earlier.Grounds()[0].Doc()}
	if code := codeIn(earlier); w.IsInstruction() {
		if finding := command(ctx, w, docs, code); finding.State == checklist.Answered {
			return finding
		}
	} else if code != "" { // What follows a command is about that command.
		const openingWords = 3
		in := inquiry{question: w.Question + " (" + strings.Join(first(strings.Fields(code), openingWords), " ") + ")", docs: docs, briefs: 1}
		return answerFrom(ctx, w, readings(ctx, w, in))
	}
	if w.inContext() != w.Question {
		return answerFrom(ctx, w, readings(ctx, w, inquiry{question: w.Question, wording: w.inContext(), docs: docs, briefs: 1}))
	}
	return again(ctx, w, earlier)
}

// again puts the item to the brief of the one before, which the prompt cache still holds. Its answer stands where it is
// a value, or where the brief has copied steps or the best passage at hand. Else the item deserves its own search.
func again(ctx context.Context, w *worker, earlier evidence.Finding) evidence.Finding {
	if len(earlier.Read) == 0 || earlier.Read[0].Doc().Private {
		return evidence.Finding{}
	}
	ranked := w.pages.Rank(ctx, w.Question, w.pages.Docs())
	if len(ranked) == 0 {
		return evidence.Finding{}
	}
	read := w.judge(ctx, reader.Brief{Question: w.Question, Quotes: earlier.Read}, ranked)
	_, isProcedure := procedureOf(earlier.Read[0])
	hasBest := slices.Contains(slices.Concat(earlier.Read...), ranked[0].Quote[0])
	if read.belief < reader.Doubtful || !isProcedure && !hasBest && !w.IsFact(ctx, read.Brief) {
		return evidence.Finding{}
	}
	finding, _ := accept(ctx, w, read, w.Answer(ctx, read.Brief, w.budget.Sentences))
	return finding
}

// inContext gives the question with the one that it goes on from, unless they have a word in common.
func (w *worker) inContext() string {
	if w.before == "" || check.Coverage(w.Language.Terms(w.Question), rank.Terms(w.before)) > 0 {
		return w.Question
	}
	return w.Question + " (" + strings.TrimRight(w.before, "?.") + ")"
}

// named adds the earlier item's short answer to a question that describes it in that item's words.
func (w *worker) named(question string) string {
	values := w.earlier[0].Values()
	if len(values) != 1 || strings.Contains(question, values[0]) || len(strings.Fields(values[0])) > reader.LongestName ||
		check.Coverage(w.Language.Terms(w.before), rank.Terms(question)) < 1 {
		return question
	}
	return question + " (" + values[0] + ")"
}
