package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	shortTokens = 24
	// shortLength is the maxLength of the short answer.
	shortLength = 48
	// longestValue is the most words of a short answer that is a name or a value.
	longestValue = 6
	// longestLead is the most bytes of a sentence that is set in bold.
	longestLead = 200
	// sentenceTokens is allowed for each sentence that is asked for, and for one more.
	sentenceTokens = 30
)

// Written is what is left of the model's answer once it has been verified.
type Written struct {
	// Value is the short answer, if the answer has one.
	Value      string
	Statements []evidence.Statement
	// IsWhole is false when the opening sentence failed, so what is left may no longer answer the question.
	IsWhole bool
	// IsUnfounded marks a reply in which more sentences failed than stood: the model wrote from memory.
	IsUnfounded bool
	// IsConfirmed marks a Value that the model stood by when it was asked in another way.
	IsConfirmed bool
	// IsFact marks an answer that takes a few words, and needs no further detail.
	IsFact bool
	// Draft is the reply as the model wrote it. It may be ranked by, and is never part of an answer.
	Draft string
}

// Answer writes the short answer, and then up to so many sentences. A name or a value needs no more than two.
func (r Reader) Answer(ctx context.Context, brief Brief, sentences int) Written {
	fields := r.fields(brief)
	short := r.shortAnswer(ctx, fields)
	if fields.Sentences = sentences; r.IsFact(ctx, brief) {
		return r.fact(ctx, short, brief, fields)
	} else if isYesOrNo(short, r.Language) && r.agrees(ctx, brief, short) {
		fields.Subject = short
	}
	written := r.write(ctx, "write", brief, fields, piece{isLead: true, gist: cmp.Or(short, r.gist(ctx, r.fields(brief)))})
	if len(written.Statements) == 0 {
		return written
	}
	opening := &written.Statements[0]
	if short != "" && !isYesOrNo(short, r.Language) {
		written.Value = valueIn(short, opening.Text)
	}
	if word, claim := cutYesOrNo(opening.Text, r.Language); word != "" && written.IsWhole {
		// A yes or no on which the model wavers is left out, and the sentence speaks for itself.
		if opening.Text = claim; strings.EqualFold(word, fields.Subject) {
			written.Value, written.IsConfirmed = short, true
		}
	}
	return written
}

// valueIn gives the short answer as a sentence spells it, or "" where that would say most of the sentence twice.
func valueIn(short, sentence string) string {
	if words := len(strings.Fields(short)); words > longestValue/2 && 3*words >= 2*len(strings.Fields(sentence)) {
		return ""
	}
	return check.Spelling(short, sentence)
}

// IsFact reports whether the short answer is a name or a value.
func (r Reader) IsFact(ctx context.Context, brief Brief) bool {
	short := r.shortAnswer(ctx, r.fields(brief))
	return short != "" && !isYesOrNo(short, r.Language) && len(strings.Fields(short)) <= longestValue
}

// IsPolar reports whether the short answer is a yes or a no.
func (r Reader) IsPolar(ctx context.Context, brief Brief) bool {
	return isYesOrNo(r.shortAnswer(ctx, r.fields(brief)), r.Language)
}

// agrees reports whether the model keeps from the opposite of its yes or no when it is asked in another way.
func (r Reader) agrees(ctx context.Context, brief Brief, word string) bool {
	isTrue, isKnown := r.Judge(ctx, brief, "")
	return !isKnown || isTrue == isYes(word, r.Language)
}

// gist is the answer in the fewest words, which may be cut off.
func (r Reader) gist(ctx context.Context, fields prompts.Fields) string {
	type reply struct {
		Answer string `json:"answer" maxLength:"48"`
	}
	filled, _ := llm.Fill[reply](ctx, r.Model, "short", fields, shortTokens)
	return filled.Answer
}

// shortAnswer is the gist where that is a yes, a no or a few whole words, and else "".
func (r Reader) shortAnswer(ctx context.Context, fields prompts.Fields) string {
	gist := r.gist(ctx, fields)
	short := strings.Trim(gist, "*. ")
	if first := language.Bare(strings.SplitN(short+" ", " ", 2)[0]); isYesOrNo(first, r.Language) {
		return language.Capitalise(first)
	}
	if len(strings.Fields(short)) > LongestName || utf8.RuneCountInString(gist) >= shortLength {
		return ""
	}
	return short
}

// Correct writes what is true in place of the question's premise, or nothing.
func (r Reader) Correct(ctx context.Context, brief Brief) Written {
	fields := r.fields(brief)
	fields.Sentences = 1
	written := r.write(ctx, "correct", brief, fields, piece{isLead: true})
	if written.IsWhole && r.BearsOn(brief.Question, written.Statements[0].Quotes...) {
		return written
	}
	return Written{}
}

// Reasons writes the facts that speak for a choice. A small model wraps them in its verdict, which no text bears out, so
// the sentences that it drew its first reason from may stand in.
func (r Reader) Reasons(ctx context.Context, brief Brief, choice string, sentences int) []evidence.Statement {
	const fewestShared = 2
	fields := r.fields(brief)
	fields.Subject, fields.Sentences = choice, sentences
	written := r.write(ctx, "reasons", brief, fields, piece{})
	reasons := SentencesIn(written.Draft, false)
	if len(written.Statements) > 0 || len(reasons) == 0 {
		return written.Statements
	}
	asked := rank.Terms(brief.Question + " " + choice)
	news := slices.DeleteFunc(r.Language.Terms(reasons[0]), func(term string) bool { return slices.Contains(asked, term) })
	quotes := verifier{r, brief}.attribute(reasons[0], nil)
	if len(shared(news, rank.Terms(sourceOf(quotes)))) < fewestShared {
		return nil
	}
	return standIn(quotes, news)
}

// Sentences writes the answer without a short one before it.
func (r Reader) Sentences(ctx context.Context, brief Brief, sentences int) Written {
	fields := r.fields(brief)
	fields.Sentences = sentences
	return r.write(ctx, "write", brief, fields, piece{})
}

// write verifies a reply a sentence at a time. opening has the role of its first one.
func (r Reader) write(ctx context.Context, prompt string, brief Brief, fields prompts.Fields, opening piece) (written Written) {
	reply, isCut, _ := r.Model.Streamed(r.Drafts.grow).Write(ctx, prompt, fields, (fields.Sentences+1)*sentenceTokens)
	pieces := verifier{r, brief}.withLead(statementsIn(reply, isCut), opening)
	balance, isOrphan := 0, false
	for i := range pieces {
		r.Drafts.show(written.Statements, pieces[i:])
		// The rest of an entry whose head has failed would read as part of the entry before.
		if isOrphan && !pieces[i].isItem {
			continue
		}
		given := verifier{r, brief}.verify(ctx, pieces[i])
		if !given.stands && i > 0 && opening.isLead { // A quote in place of a later sentence seldom fits what is left around it.
			given.statements = nil
		}
		if i == 0 && len(given.statements) == 0 && isYesOrNo(opening.gist, r.Language) { // The rest would seem to bear it out.
			break
		}
		isOrphan = pieces[i].isItem && !given.stands
		balance += given.credit()
		if i == 0 && given.stands {
			written.IsWhole, given.statements[0].IsLead = true, isLead(given.statements[0])
		}
		written.Statements = withNew(written.Statements, given.statements)
	}
	written.Statements, written.IsUnfounded, written.Draft = withoutSpareQuotes(written.Statements), balance < 0, reply
	r.Drafts.show(written.Statements, nil)
	return written
}

// isLead reports whether an opening statement is set in bold.
func isLead(opening evidence.Statement) bool {
	return !opening.IsItem && !opening.IsQuote && !strings.HasSuffix(opening.Text, ":") && len(opening.Text) <= longestLead
}

// withoutSpareQuotes drops a quote that stands in for a sentence, where a verified one already says most of it.
func withoutSpareQuotes(statements []evidence.Statement) []evidence.Statement {
	const mostShare = 0.6
	var said []string
	for _, statement := range statements {
		if !statement.IsQuote {
			said = append(said, rank.Terms(statement.Text)...)
		}
	}
	return slices.DeleteFunc(statements, func(s evidence.Statement) bool {
		return s.IsQuote && check.Coverage(s.Quotes[0][0].Terms(), said) >= mostShare
	})
}

func withNew(statements, more []evidence.Statement) []evidence.Statement {
	for _, statement := range more {
		if !slices.ContainsFunc(statements, func(other evidence.Statement) bool { return repeats(statement, other) }) {
			statements = append(statements, statement)
		}
	}
	return statements
}

func repeats(a, b evidence.Statement) bool {
	return a.Text == b.Text && (a.Text != "" || slices.Equal(a.Quotes[0], b.Quotes[0]))
}
