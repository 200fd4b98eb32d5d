package reader

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// The caps on replies, in tokens.
const (
	spanTokens  = 30
	namesTokens = 120
)

// LongestName is the most words of a page that may go into a query or a question.
const LongestName = 8

// Span is words that the model pointed at, as their page spells them.
type Span struct {
	Text  string
	Quote evidence.Quote
}

// Extract has the model copy the answer. It reports false unless the brief has those words.
func (r Reader) Extract(ctx context.Context, brief Brief) (Span, bool) {
	reply, ok := r.Model.Line(ctx, "extract", r.fields(brief), spanTokens)
	if !ok {
		return Span{}, false
	} else if strings.HasPrefix(reply, unknown) { // A small model says so at any doubt.
		span, isFound := brief.locate(r.shortAnswer(ctx, r.fields(brief)), r.Language)
		return span, isFound && r.confirms(ctx, span, brief, Sure)
	}
	span, isFound := brief.locate(reply, r.Language)
	if !isFound {
		span, isFound = brief.locatePart(reply, r.Language)
	}
	if !isFound {
		r.Refuse("not_copied", brief.Question, fmt.Sprintf("the model's reply, %q, is not in the text", reply))
	}
	return span, isFound
}

// Lead gives a name in the brief that may lead to the answer, and that the question lacks.
func (r Reader) Lead(ctx context.Context, brief Brief) (Span, bool) {
	reply, _ := r.Model.Line(ctx, "lead", r.fields(brief), spanTokens/2)
	span, isFound := brief.locate(reply, r.Language)
	isNews := check.Coverage(r.Language.Terms(span.Text), rank.Terms(brief.Question)) < 1
	return span, isFound && isNews && len(strings.Fields(span.Text)) <= LongestName
}

// LeadIn gives the longest name that a failed reply took from the brief, and that the question lacks.
func (r Reader) LeadIn(reply string, brief Brief) (lead Span, isFound bool) {
	asked := rank.Terms(brief.Question)
	for _, name := range check.Names(reply, r.Language) {
		span, isThere := brief.locate(name, r.Language)
		if isThere && check.Coverage(rank.Terms(name), asked) < 1 && len(name) > len(lead.Text) && len(strings.Fields(name)) <= LongestName {
			lead, isFound = span, true
		}
	}
	return lead, isFound
}

// Guess gives a sentence from the model's memory to rank by, or "".
func (r Reader) Guess(ctx context.Context, question string) string {
	guess, _ := r.Model.Line(ctx, "guess", r.fields(Brief{Question: question}), sentenceTokens)
	return guess
}

// Recall gives a sentence from the model's memory on one aspect of a thing, to rank by, or "".
func (r Reader) Recall(ctx context.Context, subject, aspect string) string {
	fields := r.fields(Brief{Question: aspect})
	fields.Subject = subject
	recalled, _ := r.Model.Line(ctx, "recall", fields, sentenceTokens)
	return recalled
}

// Names gives the things of a kind that the brief names.
func (r Reader) Names(ctx context.Context, brief Brief, kind string) (spans []Span) {
	type listing struct {
		Names []string `json:"names"`
	}
	fields := r.fields(brief)
	fields.Subject = kind
	listed, _ := llm.Fill[listing](ctx, r.Model, "names", fields, namesTokens)
	for _, name := range listed.Names {
		span, isFound := brief.locate(name, r.Language)
		if !isFound || len(strings.Fields(span.Text)) > LongestName {
			r.Refuse("not_copied", name, "the text has no such name")
		} else if !slices.ContainsFunc(spans, func(other Span) bool { return strings.EqualFold(other.Text, span.Text) }) {
			spans = append(spans, span)
		}
	}
	return spans
}

// IsMember reports whether a name is one of the answers to the brief's question.
func (r Reader) IsMember(ctx context.Context, brief Brief, name string) bool {
	fields := r.fields(brief)
	fields.Subject = name
	odds, _ := r.oddsOfYes(ctx, "member", fields)
	return odds >= Likely
}

// Closest gives the passage of the brief that has most of a text's words.
func (r Reader) Closest(brief Brief, text string) evidence.Quote {
	if quotes := (verifier{r, brief}).attribute(text, nil); len(quotes) > 0 {
		return quotes[0]
	}
	return brief.Quotes[0]
}
