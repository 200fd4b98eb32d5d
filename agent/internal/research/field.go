package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// slot is a place in the data to fill, and the question to read for.
type slot struct {
	*schema.Field
	path string
	inquiry
}

// fillField finds the value, or the elements, of the schema's field that the item names.
func fillField(ctx context.Context, w *worker) evidence.Finding {
	place := slot{w.config.Schema.At(w.Field), w.Field, inquiry{question: w.Question}}
	if place.Type == schema.Array {
		return fillArray(ctx, w, place)
	}
	claim, isFound := fillValue(ctx, w, place)
	if !isFound {
		return evidence.Finding{State: checklist.NotFound}
	}
	return evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
}

// fillValue takes the one value that stands under the field's name on the subject's pages. Else the model points at
// words, and code makes the value of them.
func fillValue(ctx context.Context, w *worker, place slot) (evidence.Claim, bool) {
	docs := place.docs
	subject, asked, hasSubject := strings.Cut(place.question, ": ")
	if docs == nil {
		docs = pagesOn(ctx, w, subject, hasSubject)
	}
	if spans := labelled(w, place.Label(), docs...); len(spans) == 1 {
		if readings := place.readings(w, spans[0]); len(readings) == 1 || len(readings) > 1 && place.Type != schema.String {
			return place.claim(readings[0], spans[0].Quote), true
		}
	}
	place.leading = nearLabel(ctx, w, cmp.Or(asked, place.Label()), docs)
	if place.Type == schema.Boolean || len(place.Options) > 0 {
		return judgeValue(ctx, w, place)
	}
	if span, isFound := extract(ctx, w, place.inquiry); isFound {
		if readings := place.readings(w, span); len(readings) > 0 {
			return place.claim(readings[0], span.Quote), true
		}
		w.refuse("type", span.Text, "it is no value that "+place.path+" admits")
	}
	return evidence.Claim{}, false
}

// pagesOn gives the pages that the user gave, and those whose title is the subject, but for what it adds in brackets.
func pagesOn(ctx context.Context, w *worker, subject string, isNamed bool) []*evidence.Document {
	w.pages.Gather(ctx, subject, corpus.FewPages)
	named := w.Language.Terms(subject)
	return slices.DeleteFunc(w.pages.Docs(), func(doc *evidence.Document) bool {
		title, _, _ := strings.Cut(doc.Subject, " (")
		own := w.Language.Terms(title)
		if doc.Private && isNamed { // A library has files on other things too.
			return check.Coverage(own, named) < 1 && check.Coverage(named, own) < 1
		}
		return !w.pages.IsGiven(doc) && !slices.Equal(own, named)
	})
}

// nearLabel gives the labelled rows that are nearest to a field's name alone. The subject's name, which such a row
// lacks, would outweigh it in the question.
func nearLabel(ctx context.Context, w *worker, label string, docs []*evidence.Document) []evidence.Window {
	const mostRows = 2
	var rows []evidence.Window
	for _, doc := range docs {
		for _, p := range doc.Passages {
			if p.Kind == page.Row && len(p.Fields()) == 1 {
				rows = append(rows, evidence.Window{Quote: evidence.Quote{p}})
			}
		}
	}
	return first(w.pages.Order(ctx, label, rows), mostRows)
}

// judgeValue settles a boolean, or an enum, whose option a quote must name.
func judgeValue(ctx context.Context, w *worker, place slot) (evidence.Claim, bool) {
	brief, isFound := look(ctx, w, place.inquiry, place.Type == schema.Boolean)
	if !isFound {
		return evidence.Claim{}, false
	}
	if place.Type == schema.Boolean {
		isTrue, isKnown := w.Judge(ctx, brief, "")
		word := map[bool]string{true: w.Language.Labels.Yes, false: w.Language.Labels.No}[isTrue]
		reading := schema.ReadingOf(word, isTrue)
		// The subject's name would draw the quote to any sentence about it.
		return place.claim(reading, w.Closest(brief, place.Question(""))), isKnown && place.Admits(reading.JSON)
	}
	at, isPicked := w.Pick(ctx, brief, place.Options)
	option := schema.InWords(place.Options[at])
	for _, p := range slices.Concat(w.Closest(brief, option+" "+place.question), slices.Concat(brief.Quotes...)) {
		if isPicked && check.Coverage(rank.Terms(option), p.Terms()) == 1 {
			return place.claim(schema.ReadingOf(place.Options[at], place.Options[at]), evidence.Quote{p}), true
		}
	}
	return evidence.Claim{}, false
}

func (s slot) readings(w *worker, span reader.Span) []schema.Reading {
	text := schema.Text{Words: span.Text, Quote: span.Quote.Text(), Language: w.Language}
	for _, field := range span.Quote[0].Fields() {
		if strings.Contains(field.Value, span.Text) {
			text.Label = field.Label
		}
	}
	return s.Readings(text)
}

func (s slot) claim(reading schema.Reading, quote evidence.Quote) evidence.Claim {
	return evidence.Claim{Question: s.question, Value: reading.Words, Support: []evidence.Quote{quote}, Path: s.path, Datum: reading.JSON}
}
