package research

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

const (
	// mostClosest is how many passages stand under a gap, or in place of an answer that no model wrote.
	mostClosest = 2
	// longestWording is in bytes. A longer objective is read for as the plan words it.
	longestWording = 400
)

// explain is the one reading behind facts, explanations, commands and whatever else needs no layout of its own.
func explain(ctx context.Context, w *worker) evidence.Finding {
	in := inquiry{question: w.Question}
	if len(w.objective) <= longestWording {
		in.wording = cmp.Or(w.objective, w.inContext())
	}
	w.pages.Gather(ctx, questionsIn(w.Question)[0], corpus.ManyPages)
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
	return answerFrom(ctx, w, readings(ctx, w, in))
}

// answerFrom answers from the first reading that bears an answer out.
func answerFrom(ctx context.Context, w *worker, all iter.Seq[reading]) evidence.Finding {
	var opening, likeliest reading
	for read := range all {
		isFirst := len(opening.Quotes) == 0
		if isFirst {
			opening = read
		}
		if !read.isJudged {
			break
		}
		if finding, isAnswered := tryReading(ctx, w, read, isFirst); isAnswered {
			return unrivalled(ctx, w, followed(ctx, w, finding, read), opening)
		}
		if read.belief >= likeliest.belief {
			likeliest = read
		}
	}
	if finding, isAnswered := quoted(ctx, w, likeliest); isAnswered {
		return followed(ctx, w, finding, likeliest)
	}
	if finding, isAnswered := closeUp(ctx, w, opening); isAnswered {
		return finding
	}
	if len(opening.Quotes) > 0 && (!opening.isJudged || ctx.Err() != nil || !w.Model.Available()) {
		return passages(w, opening)
	}
	w.refuse("no_answer", w.Question, "no passage was seen to answer it")
	return evidence.Finding{State: checklist.NotFound, Closest: w.closest(opening)}
}

// followed answers from the section that a finding's quotes point to, where it has no written lead.
func followed(ctx context.Context, w *worker, finding evidence.Finding, from reading) evidence.Finding {
	if claim := finding.Claims[0]; claim.Value != "" || claim.Statements[0].IsLead {
		return finding
	}
	for _, quote := range finding.Grounds() {
		if section, isReferred := corpus.Referred(quote); isReferred {
			unseen := without(section.Windows(), from.Windows())
			in := inquiry{question: from.Question, docs: []*evidence.Document{section.Doc}}
			ranked := w.pages.Order(ctx, from.Question, unseen)
			if read := w.judge(ctx, w.compose(ctx, in, ranked), ranked); read.isJudged {
				if further, isAnswered := tryReading(ctx, w, read, false); isAnswered {
					return further
				}
			}
			break
		}
	}
	return finding
}

// quoted answers in the page's own words where both judges are sure of a brief, and the model wrote nothing that the
// brief bears out. A value, a yes or a no is not answered so: the model then knows one that the text lacks.
func quoted(ctx context.Context, w *worker, read reading) (evidence.Finding, bool) {
	if read.belief < reader.Sure || read.odds < reader.Likely || w.IsFact(ctx, read.Brief) || w.IsPolar(ctx, read.Brief) {
		return evidence.Finding{}, false
	}
	lead, isThere := w.bestSentence(ctx, read.Brief)
	if !isThere {
		return evidence.Finding{}, false
	}
	return accept(ctx, w, read, reader.Written{Statements: []evidence.Statement{lead}})
}

// tryReading answers from a brief that is believed to hold the answer. A small model takes a no, or a false premise,
// for no answer, so the first brief is asked about those too.
func tryReading(ctx context.Context, w *worker, read reading, isFirst bool) (evidence.Finding, bool) {
	answer := func() (evidence.Finding, bool) {
		return accept(ctx, w, read, w.Answer(ctx, read.Brief, w.budget.Sentences))
	}
	if min(read.odds, read.belief) >= reader.Doubtful || isFirst && w.Denies(ctx, read.Brief) {
		if finding, isAnswered := answer(); isAnswered {
			return finding, true
		}
		// A cause is seldom in the sentence that scores best, so it is read for further.
		if w.Kind != checklist.Explanation {
			if finding, isAnswered := quoted(ctx, w, read); isAnswered {
				return finding, true
			}
		}
	}
	if isFirst && w.Refutes(ctx, read.Brief) {
		if written := w.Correct(ctx, read.Brief); written.IsWhole {
			read.odds = reader.Likely
			return accept(ctx, w, read, written)
		}
	}
	if read.odds < reader.Doubtful && read.belief >= reader.Doubtful {
		return answer()
	}
	return evidence.Finding{}, false
}

// accept reports whether what is left of a written answer is one. Where the model was in doubt, or its opening sentence
// failed, the rest must be seen to answer the question. Quotes that stand in for most of it are none.
func accept(ctx context.Context, w *worker, read reading, written reader.Written) (evidence.Finding, bool) {
	claim := evidence.Claim{Question: read.Question, Value: written.Value, Statements: withProcedures(written.Statements)}
	if w.draft = written.Draft; len(claim.Statements) == 0 || written.IsUnfounded && !written.IsWhole {
		return evidence.Finding{}, false
	}
	if !written.IsFact {
		claim.Statements = w.detailed(ctx, read.Brief, claim)
	}
	isSure := written.IsConfirmed || written.IsWhole && !written.IsUnfounded && read.odds >= reader.Likely
	if !isSure && !w.Addresses(ctx, read.Brief, strings.TrimPrefix(claim.Value+". "+claim.Text(), ". ")) {
		return evidence.Finding{}, false
	}
	w.noteUse(read, claim.Grounds())
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}, Read: read.Quotes}, true
}

// passages shows the best passages as they are, since no model has read them.
func passages(w *worker, read reading) evidence.Finding {
	best := w.closest(read)
	if len(best) == 0 || !w.resembles(read.Question, read.ranked[0]) {
		return evidence.Finding{State: checklist.NotFound, Closest: best}
	}
	claim := evidence.Claim{}
	for i, quote := range best {
		if i == 0 || w.resembles(read.Question, read.ranked[i]) {
			claim.Statements = append(claim.Statements, evidence.Statement{Quotes: []evidence.Quote{quote}})
		}
	}
	w.noteUse(read, claim.Grounds())
	return evidence.Finding{State: checklist.Unchecked, Claims: []evidence.Claim{claim}}
}

// resembles reports whether a window is on the question's subject at all.
func (w *worker) resembles(question string, window evidence.Window) bool {
	return w.pages.IsRelated(window) || check.Coverage(w.Language.Terms(question), rank.Terms(window.Shown())) >= 0.5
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
	decision := run.Decision{Question: read.Question}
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
	for read := range readings(ctx, w, in) {
		if read.belief < reader.Doubtful {
			continue
		} else if span, isFound := w.Extract(ctx, read.Brief); isFound {
			return span, true
		}
	}
	return reader.Span{}, false
}

func first[T any](values []T, count int) []T { return values[:min(len(values), count)] }
