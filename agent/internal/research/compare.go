package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// compare fills a table with a sentence for each subject and aspect. Without aspects it is answered in prose.
func compare(ctx context.Context, w *worker) (finding evidence.Finding) {
	if len(w.Aspects) == 0 {
		return together(ctx, w)
	}
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	for _, subject := range w.Subjects {
		for _, aspect := range w.Aspects {
			question := subject + ": " + aspect
			w.pages.Gather(ctx, subject+" "+aspect, corpus.FewPages)
			// Pages seldom use the word by which an aspect is asked for, so what the model recalls is ranked by too.
			query := strings.TrimSpace(question + ". " + w.Recall(ctx, subject, aspect))
			if claim, isFound := cell(ctx, w, question, query, about(ctx, w, subject, query)); isFound {
				claim.Subject, claim.Aspect = subject, aspect
				finding.Claims = append(finding.Claims, claim)
			} else {
				finding.Gaps = append(finding.Gaps, question)
			}
		}
	}
	finding.State = stateOf(finding)
	return finding
}

// together answers from one brief that has the best passages for the question and for each of its subjects.
func together(ctx context.Context, w *worker) evidence.Finding {
	ranked := sideBySide(ctx, w)
	brief := w.compose(ctx, inquiry{question: w.Question, bytes: w.budget.Bytes * 4 / 3}, ranked)
	return answerFrom(ctx, w, slices.Values([]reading{w.judge(ctx, brief, ranked)}))
}

// sideBySide ranks for each subject in turn, with what the question says beyond the others' names.
func sideBySide(ctx context.Context, w *worker) []evidence.Window {
	w.pages.Gather(ctx, w.Question, corpus.ManyPages)
	var rankings [][]evidence.Window
	for _, subject := range w.Subjects {
		question := w.Question
		for _, other := range slices.DeleteFunc(slices.Clone(w.Subjects), func(other string) bool { return other == subject }) {
			question = strings.ReplaceAll(question, other, "")
		}
		w.pages.Gather(ctx, strings.Join(w.Language.Keywords(question), " "), corpus.FewPages)
		rankings = append(rankings, about(ctx, w, subject, question))
	}
	return interleave(append(rankings, w.pages.Rank(ctx, w.Question, w.pages.Docs()))...)
}

// choose settles "A or B?": in code where each has a value to compare, and else by reading both.
func choose(ctx context.Context, w *worker) evidence.Finding {
	if len(w.Operands) == 0 {
		return together(ctx, w)
	}
	if finding := compute(ctx, w); finding.State == checklist.Answered {
		return finding
	}
	// A small model that compares dates or amounts is right by chance, so its choice is shown as unchecked.
	finding := together(ctx, w)
	if finding.State == checklist.Answered {
		finding.State, finding.Claims[0].Value = checklist.Unchecked, ""
	}
	return finding
}

// view chooses on the strength of the other items' findings, or of its own reading, and gives the facts that speak for it.
func view(ctx context.Context, w *worker) evidence.Finding {
	options := w.Subjects
	var windows []evidence.Window
	for _, finding := range w.earlier {
		if len(w.Subjects) == 0 {
			options = append(options, finding.Subjects()...)
		}
		for _, quote := range finding.Grounds() {
			windows = append(windows, evidence.Window{Quote: quote})
		}
	}
	if windows = w.pages.Order(ctx, w.Question, windows); len(windows) == 0 || len(w.Subjects) > 0 {
		windows = interleave(sideBySide(ctx, w), windows)
	}
	read := reading{ranked: windows, Brief: reader.NewBrief(w.Question, fit(windows, w.budget.Bytes*4/3)...)}
	if len(read.Quotes) == 0 {
		return evidence.Finding{State: checklist.NotFound}
	}
	if finding, isChosen := favourite(ctx, w, options); isChosen {
		return finding
	}
	if len(options) < 2 || len(w.earlier) == 0 {
		if read = w.judge(ctx, read.Brief, windows); len(options) < 2 || read.belief < reader.Faint {
			return answerFrom(ctx, w, slices.Values([]reading{read}))
		}
	}
	at, isPicked := w.Pick(ctx, read.Brief, options)
	if !isPicked {
		return passages(w, read)
	}
	claim := evidence.Claim{Value: options[at], Statements: w.Reasons(ctx, read.Brief, options[at], 2)}
	if len(claim.Statements) == 0 {
		claim.Statements = speakingOf(ctx, w, options[at], read.Quotes)
	}
	if len(claim.Statements) == 0 {
		return evidence.Finding{State: checklist.NotFound, Closest: w.closest(read)}
	}
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
}

// favourite has the model choose among the sentences of the earlier answers, where those name no options.
func favourite(ctx context.Context, w *worker, named []string) (evidence.Finding, bool) {
	if len(named) > 1 || w.Kind != checklist.Opinion {
		return evidence.Finding{}, false
	}
	var said []evidence.Statement
	var options []string
	for _, finding := range w.earlier {
		for _, claim := range finding.Claims {
			for _, statement := range slices.DeleteFunc(slices.Clone(claim.Statements), isLaidOut) {
				said, options = append(said, evidence.Statement{Text: statement.Text, Quotes: statement.Quotes}), append(options, statement.Text)
			}
		}
	}
	if len(options) < 2 {
		return evidence.Finding{}, false
	}
	at, isPicked := w.Pick(ctx, reader.Brief{Question: w.Question}, options)
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{{Statements: said[at : at+1]}}}, isPicked
}

// speakingOf gives the sentence that says most for a choice, of those that name it.
func speakingOf(ctx context.Context, w *worker, choice string, quotes []evidence.Quote) []evidence.Statement {
	naming := slices.DeleteFunc(sentencesIn(quotes), func(window evidence.Window) bool {
		return check.Coverage(w.Language.Terms(choice), rank.Terms(window.Text())) < 1
	})
	if statement, isPicked := w.point(ctx, w.Question, w.pages.Order(ctx, w.Question+" "+choice, naming)); isPicked {
		return []evidence.Statement{statement}
	}
	return nil
}
