// Package suggest offers follow-ups that the pages behind an answer can answer too.
package suggest

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

const (
	mostQuestions = 3
	// mostTried bounds the cost: each passage takes one short reply and one choice.
	mostTried      = 5
	questionTokens = 32
	// fewestWords is the length below which a sentence seldom states a fact.
	fewestWords = 6
)

type reply struct {
	Question string `json:"question"`
}

// Questions has the model ask of the passages that are nearest to the objective and not yet quoted. A question is kept if
// it is new, names nothing that its passage lacks, and is seen to be answered by that passage.
func Questions(ctx context.Context, r reader.Reader, pages *corpus.Corpus, docs []*evidence.Document, result run.Result) []string {
	var questions []string
	asked := []string{result.Objective}
	for _, item := range result.Checklist {
		asked = append(asked, item.Question)
	}
	ranked := pages.Order(ctx, strings.Join(asked, " "), unquoted(docs, result.Citations))
	for _, window := range ranked[:min(len(ranked), mostTried)] {
		fields := prompts.Fields{Passages: []string{window.Shown()}}
		if !r.Language.IsEnglish() {
			fields.Language = r.Language.Name
		}
		written, _ := llm.Fill[reply](ctx, r.Model, "suggest", fields, questionTokens)
		question := strings.TrimSpace(written.Question)
		terms, names := r.Language.Terms(question), rank.Terms(strings.Join(check.Particulars(question, r.Language), " "))
		isRepeat := func(earlier string) bool { return check.Coverage(terms, rank.Terms(earlier)) == 1 }
		isInvented := len(names) > 0 && check.Coverage(names, rank.Terms(window.Shown())) < 1
		if strings.TrimRight(question, "?？؟") == question || isInvented || slices.ContainsFunc(asked, isRepeat) {
			continue
		}
		if odds, _ := r.Answers(ctx, reader.NewBrief(question, window)); odds >= reader.Likely {
			questions, asked = append(questions, question), append(asked, question)
		}
		if len(questions) == mostQuestions {
			break
		}
	}
	return questions
}

// unquoted gives the documents' windows with only their sentences of prose that no citation has.
func unquoted(docs []*evidence.Document, citations []run.Citation) (windows []evidence.Window) {
	isUseless := func(p *evidence.Passage) bool {
		isQuoted := slices.ContainsFunc(citations, func(c run.Citation) bool { return strings.Contains(c.Quote, p.Text) })
		return isQuoted || p.Kind != page.Paragraph || len(p.Terms()) < fewestWords
	}
	for _, window := range corpus.WindowsOf(docs) {
		if left := slices.DeleteFunc(slices.Clone(window.Quote), isUseless); len(left) > 0 {
			windows = append(windows, evidence.Window{Quote: left})
		}
	}
	return windows
}
