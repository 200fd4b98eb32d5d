package research

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// farBelow is how much less than the best window one may score with the cross-encoder, and still be worth reading with it.
const farBelow = 6

// inquiry is one question to read for.
type inquiry struct {
	// question is searched for and ranked by. wording, if set, is what the model is asked in its place.
	question, wording string
	// docs, if set, are all that is read, and nothing is searched.
	docs []*evidence.Document
	// leading, if set, take turns with the best windows for the question.
	leading []evidence.Window
	// bytes is the size of a brief, and briefs how many are tried. Each defaults to the budget's.
	bytes, briefs int
}

// reading is a brief, and the model's odds that it answers.
type reading struct {
	reader.Brief
	// odds are the model's, and belief is those weighed with the cross-encoder's score. Neither means anything unless
	// the brief isJudged.
	odds, belief float64
	isJudged     bool
	// ranked are the best windows for the question.
	ranked []evidence.Window
}

// isCloseCall reports whether the brief may hold a part of the answer, and is worth keeping in view with the next.
func (r reading) isCloseCall() bool { return r.belief >= reader.Faint/2 && r.belief < reader.Doubtful }

// readings gives one brief after another, as far as the budget goes, and ends with any that is empty or has no reply.
// Each later brief has the next windows, after a search for a name that the one before gave.
func readings(ctx context.Context, w *worker, in inquiry) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		best := w.rank(ctx, in)
		w.draft = ""
		w.preview(best)
		var read reading
		for ranked, left := best, cmp.Or(in.briefs, w.budget.Briefs); ; left-- {
			brief := w.compose(ctx, in, ranked)
			if read.isCloseCall() {
				brief = read.And(brief)
			}
			read = w.judge(ctx, brief, best)
			if !yield(read) || !read.isJudged || left == 1 {
				return
			}
			if in.docs == nil && !w.pages.Closed {
				ranked = w.widen(ctx, in, read.Brief)
			}
		}
	}
}

// rank searches for each question of an inquiry, and takes the best windows for them in turn.
func (w *worker) rank(ctx context.Context, in inquiry) []evidence.Window {
	var rankings [][]evidence.Window
	for _, question := range questionsIn(in.question) {
		// One that has no word of the user's, such as "How is it fixed?", would find anything.
		if len(rankings) > 0 && check.Coverage(w.Language.Terms(question), rank.Terms(cmp.Or(in.wording, in.question))) < 0.5 {
			continue
		}
		if in.docs == nil {
			w.pages.Gather(ctx, question, corpus.ManyPages)
		}
		rankings = append(rankings, w.pages.Rank(ctx, question, w.scope(in)))
	}
	if len(in.leading) > 0 {
		rankings = append(rankings, in.leading)
	}
	if len(rankings) == 1 {
		return rankings[0]
	}
	return interleave(rankings...)
}

// questionsIn gives the whole questions that the plan has joined into one item, or else the text.
func questionsIn(text string) []string {
	const fewestWords, mostQuestions = 5, 3
	questions := strings.SplitAfter(text, "? ")
	if slices.ContainsFunc(questions, func(question string) bool { return len(strings.Fields(question)) < fewestWords }) {
		return []string{text}
	}
	return first(questions, mostQuestions)
}

func (w *worker) judge(ctx context.Context, brief reader.Brief, ranked []evidence.Window) reading {
	read := reading{Brief: brief, ranked: ranked}
	if len(brief.Quotes) > 0 {
		w.log("choose", brief.Question, "whether the best passages answer it")
		read.odds, read.isJudged = w.Answers(ctx, brief)
		read.belief = w.believe(ctx, brief, read.odds)
	}
	return read
}

// believe weighs the model's odds that a brief answers with the score of its best window. The two judges err apart: a
// small model passes over an answer in other words, and the cross-encoder takes any text on the subject for one.
func (w *worker) believe(ctx context.Context, brief reader.Brief, odds float64) float64 {
	score, isScored := w.pages.LogOdds(ctx, brief.Question, brief.Windows())
	if !isScored {
		return odds
	} else if !w.IsCritical(ctx) {
		odds = min(odds, reader.Likely)
	}
	return reader.Weigh(odds, score)
}

// look gives the first brief that answers. With mayDeny, one that answers with a no counts.
func look(ctx context.Context, w *worker, in inquiry, mayDeny bool) (reader.Brief, bool) {
	for read := range readings(ctx, w, in) {
		if read.belief >= reader.Doubtful || mayDeny && read.isJudged && w.Denies(ctx, read.Brief) {
			return read.Brief, true
		}
	}
	return reader.Brief{}, false
}

func (w *worker) scope(in inquiry) []*evidence.Document {
	if in.docs != nil {
		return in.docs
	}
	if w.Kind == checklist.Explanation {
		return w.naming(in.question)
	}
	return w.pages.Docs()
}

// naming gives the web pages that have most of a question's names, since the same words explain other products too.
// The user's files need not say what they are about.
func (w *worker) naming(question string) []*evidence.Document {
	names, docs, most := rank.Terms(strings.Join(check.Particulars(question, w.Language), " ")), w.pages.Docs(), 0.0
	for _, doc := range docs {
		most = max(most, doc.Share(names))
	}
	return slices.DeleteFunc(docs, func(doc *evidence.Document) bool { return !doc.Private && doc.Share(names) < most })
}

// widen reads more pages and ranks again. A name that the brief gave goes into the query, and its passage stays in view.
func (w *worker) widen(ctx context.Context, in inquiry, brief reader.Brief) []evidence.Window {
	if draft := w.draft; draft != "" {
		w.draft = ""
		return w.widenByDraft(ctx, in, brief, draft)
	}
	if w.Kind == checklist.Explanation {
		return w.widenByMeaning(ctx, in, brief)
	}
	lead, hasLead := w.Lead(ctx, brief)
	w.pages.FollowLinks(ctx, in.question)
	if w.objective != "" {
		w.pages.Gather(ctx, w.objective, corpus.FewPages)
	}
	if !hasLead && w.Kind == "" { // A question that is read before it is planned is to cost little.
		return w.pages.Rank(ctx, in.question, w.pages.Docs())
	} else if !hasLead {
		return w.widenByGuess(ctx, in, w.unread(in, w.pages.Rank(ctx, in.question, w.pages.Docs())))
	}
	byLead, byQuestion := w.pages.Rank(ctx, w.follow(ctx, in, lead), w.pages.Docs()), w.pages.Rank(ctx, in.question, w.pages.Docs())
	return append([]evidence.Window{{Quote: lead.Quote}}, interleave(w.unread(in, byLead), w.unread(in, byQuestion))...)
}

// follow searches for a name with the question's words that its passage lacks, and gives that query.
func (w *worker) follow(ctx context.Context, in inquiry, lead reader.Span) string {
	w.log("guess", lead.Text, "a name in the passages that may lead to the answer")
	known := rank.Terms(lead.Quote.Shown())
	open := slices.DeleteFunc(w.Language.Keywords(in.question), func(word string) bool { return check.Coverage(rank.Terms(word), known) == 1 })
	query := strings.TrimSpace(lead.Text + " " + strings.Join(open, " "))
	w.pages.Gather(ctx, query, corpus.FewPages)
	delete(w.shown, shownWindow{in.question, lead.Quote[0]}) // It is to be shown again.
	return query
}

// widenByDraft ranks by a reply that the brief did not bear out, which has the words of the text that would. Where it
// went on from a name in the brief, that name's pages are read too.
func (w *worker) widenByDraft(ctx context.Context, in inquiry, brief reader.Brief, draft string) (ranked []evidence.Window) {
	w.log("guess", evidence.Clip(draft, loggedBytes), "the passages did not bear it out, and others may")
	if lead, hasLead := w.LeadIn(draft, brief); hasLead && !lead.Quote.Doc().Private {
		w.follow(ctx, in, lead)
		ranked = []evidence.Window{{Quote: lead.Quote}}
	}
	byDraft := w.pages.Rank(ctx, evidence.Clip(draft, longestWording), w.scope(in))
	return append(ranked, interleave(w.unread(in, byDraft), w.unread(in, w.rank(ctx, in)))...)
}

// widenByMeaning is for a cause, which seldom has the words of its symptom. The model chooses a section of the best page
// by its heading.
func (w *worker) widenByMeaning(ctx context.Context, in inquiry, brief reader.Brief) []evidence.Window {
	const fewestSections, mostSections = 4, 20
	w.pages.FollowLinks(ctx, in.question)
	byQuestion := w.unread(in, w.rank(ctx, in))
	if sections := brief.Quotes[0].Doc().Outline(mostSections); len(sections) >= fewestSections {
		if section, isChosen := w.picker.Section(ctx, in.question, sections); isChosen {
			w.log("choose", section.Heading(), "the section that may have the answer")
			opening := interleave(first(w.unread(in, section.Windows()), 2))
			return append(opening, interleave(w.unread(in, w.pages.Order(ctx, in.question, section.Windows())), byQuestion)...)
		}
	}
	return w.widenByGuess(ctx, in, byQuestion)
}

// widenByGuess ranks by what the model recalls too. That guess is never evidence, and no page is in view for it.
func (w *worker) widenByGuess(ctx context.Context, in inquiry, byQuestion []evidence.Window) []evidence.Window {
	guess := w.Guess(ctx, in.question)
	if guess == "" {
		return byQuestion
	}
	w.log("guess", guess, "the question alone may not have the words of its answer")
	return interleave(w.unread(in, w.pages.Rank(ctx, guess, w.scope(in))), byQuestion)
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
	return slices.DeleteFunc(slices.Clone(windows), func(window evidence.Window) bool {
		return w.shown[shownWindow{in.question, window.Quote[0]}]
	})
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
			chosen = append(chosen, first(section.Windows(), 1)...)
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

// without drops the windows that say nothing beyond the others, as when a page repeats itself.
func without(windows, others []evidence.Window) []evidence.Window {
	said := map[string]bool{}
	for _, other := range others {
		for _, p := range other.Quote {
			said[p.Text] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(windows), func(window evidence.Window) bool {
		return !slices.ContainsFunc(window.Quote, func(p *evidence.Passage) bool { return !said[p.Text] })
	})
}
