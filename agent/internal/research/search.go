package research

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// farBelow is how much less than the best window one may score with the cross-encoder, and still be worth reading with it.
const farBelow = 7

// inquiry is one question to read for.
type inquiry struct {
	// question is searched for and ranked by. wording, if set, is what the model is asked in its place.
	question, wording string
	// docs, if set, are all that is read, and nothing is searched.
	docs []*evidence.Document
	// bytes is the size of a brief, and briefs how many are tried. Each defaults to the budget's.
	bytes, briefs int
	// isOpen marks a question that a no, or a correction of its premise, can answer.
	isOpen bool
}

// reading is the outcome of looking for a brief that answers.
type reading struct {
	reader.Brief
	// odds are the model's that the brief answers. They mean nothing unless it isJudged.
	odds     float64
	isJudged bool
	// refutes marks a brief that shows the question's premise to be false.
	refutes bool
	// ranked are the best windows, and first is the brief that was made of them.
	ranked []evidence.Window
	first  reader.Brief
}

// look reads briefs until the model says that one answers, and else gives the likeliest. Each later brief has the next
// windows, after a search for a name that the first one gave.
func look(ctx context.Context, w *worker, in inquiry) (best reading) {
	if in.docs == nil {
		w.pages.Gather(ctx, in.question, corpus.ManyPages)
	}
	best.ranked = w.pages.Rank(ctx, in.question, w.scope(in))
	w.preview(best.ranked)
	ranked, briefs := best.ranked, cmp.Or(in.briefs, w.budget.Briefs)
	for round := range briefs {
		brief := w.compose(ctx, in, ranked)
		if len(brief.Quotes) == 0 {
			break
		}
		w.log("choose", brief.Question, "whether the best passages answer it")
		odds, ok := w.Answers(ctx, brief)
		if round == 0 {
			best.first = brief
		}
		if !ok {
			break
		} else if odds > best.odds || !best.isJudged {
			best.Brief, best.odds, best.isJudged = brief, odds, true
		}
		if odds < reader.Doubtful && round == 0 {
			w.doubt(ctx, in, &best)
		}
		if best.odds >= reader.Doubtful || round == briefs-1 {
			break
		}
		if in.docs == nil && !w.pages.Closed {
			ranked = w.widen(ctx, in, brief)
		}
	}
	return best
}

// doubt asks, while the brief is in the server's cache, whether it is the question that is at fault.
func (w *worker) doubt(ctx context.Context, in inquiry, read *reading) {
	switch {
	case !in.isOpen:
	case w.Denies(ctx, read.Brief):
		read.odds = reader.Doubtful
	case w.Refutes(ctx, read.Brief):
		read.odds, read.refutes = reader.Likely, true
	}
}

func (w *worker) scope(in inquiry) []*evidence.Document {
	if in.docs != nil {
		return in.docs
	}
	return w.pages.Docs()
}

// widen reads more pages and ranks again. A name that the brief gave goes into the query, and its passage stays in view.
func (w *worker) widen(ctx context.Context, in inquiry, brief reader.Brief) []evidence.Window {
	lead, hasLead := w.Lead(ctx, brief)
	w.pages.FollowLinks(ctx, in.question)
	if w.objective != "" {
		w.pages.Gather(ctx, w.objective, corpus.FewPages)
	}
	if !hasLead {
		return w.pages.Rank(ctx, in.question, w.pages.Docs())
	}
	w.log("guess", lead.Text, "a name in the passages that may lead to the answer")
	known := rank.Terms(lead.Quote.Shown())
	open := slices.DeleteFunc(w.Language.Keywords(in.question), func(word string) bool { return check.Coverage(rank.Terms(word), known) == 1 })
	query := strings.TrimSpace(lead.Text + " " + strings.Join(open, " "))
	w.pages.Gather(ctx, query, corpus.FewPages)
	delete(w.shown, shownWindow{in.question, lead.Quote[0]}) // It is to be shown again.
	byLead, byQuestion := w.pages.Rank(ctx, query, w.pages.Docs()), w.pages.Rank(ctx, in.question, w.pages.Docs())
	return append([]evidence.Window{{Quote: lead.Quote}}, interleave(w.unread(in, byLead), w.unread(in, byQuestion))...)
}

// interleave takes the first of each ranking, then the second, and so on. Their scores do not compare, and are dropped.
func interleave(rankings ...[]evidence.Window) (all []evidence.Window) {
	for place := 0; slices.ContainsFunc(rankings, func(ranked []evidence.Window) bool { return place < len(ranked) }); place++ {
		for _, ranked := range rankings {
			if place < len(ranked) {
				all = append(all, evidence.Window{Quote: ranked[place].Quote})
			}
		}
	}
	return all
}

func (w *worker) unread(in inquiry, windows []evidence.Window) []evidence.Window {
	return slices.DeleteFunc(slices.Clone(windows), func(window evidence.Window) bool { return w.shown[shownWindow{in.question, window.Quote[0]}] })
}

// compose fills a brief with the best windows that the model has not read for the question. In the user's own files it
// adds what the best one refers to, and what may amend it.
func (w *worker) compose(ctx context.Context, in inquiry, ranked []evidence.Window) reader.Brief {
	if ranked = w.unread(in, ranked); len(ranked) == 0 {
		return reader.Brief{}
	}
	best := ranked[0]
	if w.pages.HasCrossEncoder() {
		ranked = slices.DeleteFunc(ranked, func(window evidence.Window) bool { return window.Score < best.Score-farBelow })
	}
	if next, isThere := corpus.After(best); isThere {
		ranked = slices.Insert(ranked, min(len(ranked), 2), next)
	}
	chosen := fit(ranked, cmp.Or(in.bytes, w.budget.Bytes))
	var later []evidence.Window
	if w.pages.IsGiven(best.Doc()) {
		if section, isThere := corpus.Referred(best.Quote); isThere {
			chosen = append(chosen, section.Windows()[:min(len(section.Windows()), 1)]...)
		}
	}
	if best.Doc().Private && in.docs == nil {
		later = w.pages.Later(ctx, in.question, chosen)
	}
	chosen = fit(slices.Concat(without(chosen, later), later), math.MaxInt)
	for _, window := range chosen {
		w.shown[shownWindow{in.question, window.Quote[0]}] = true
	}
	brief := reader.NewBrief(cmp.Or(in.wording, in.question), chosen...)
	for _, window := range later {
		brief.Later = append(brief.Later, window.Doc())
	}
	return brief
}

// fit takes the distinct windows that there is room for, and always the first.
func fit(windows []evidence.Window, room int) (chosen []evidence.Window) {
	const mostWindows = 12
	for _, window := range windows {
		size := len(window.Shown())
		if len(without([]evidence.Window{window}, chosen)) == 0 {
			continue
		} else if len(chosen) > 0 && size*3/4 > room || len(chosen) == mostWindows {
			break
		}
		chosen, room = append(chosen, window), room-size
	}
	return chosen
}

// without drops the windows that lie within any of the others.
func without(windows, others []evidence.Window) []evidence.Window {
	return slices.DeleteFunc(slices.Clone(windows), func(window evidence.Window) bool {
		return slices.ContainsFunc(others, func(other evidence.Window) bool {
			return slices.Contains(other.Quote, window.Quote[0]) && slices.Contains(other.Quote, window.Quote[len(window.Quote)-1])
		})
	})
}
