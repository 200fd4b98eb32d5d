package evidence

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/page"
)

// Quote is passages of one document, in its order.
type Quote []*Passage

// Doc is the document that the quote stands in.
func (q Quote) Doc() *Document { return q[0].Doc }

// Text is the quote as it reads on one line. A row has its headers.
func (q Quote) Text() string {
	texts := make([]string, len(q))
	for i, p := range q {
		if texts[i] = p.Text; p.Kind == page.Row {
			texts[i] = p.Reading()
		}
	}
	return strings.Join(texts, " ")
}

// Claim is one statement of the answer.
type Claim struct {
	// Subject is a list's member, a comparison's column or a view's choice. Aspect is what is said of it.
	Subject, Aspect string
	// Value is a short answer: a span of a quote, or a yes or no.
	Value string
	// Reason is a sentence by the model that has passed the checks against Support.
	Reason string
	// Quotes are shown in the answer. Support is only cited.
	Quotes, Support []Quote
	// Verbatim asks for the quotes in their own layout, as lists and code.
	Verbatim bool
}

// Rejection is a candidate for a list that failed a condition. Quote is nil when no page spoke of it.
type Rejection struct {
	Name, Condition string
	Quote           Quote
}

// Finding is the outcome of one item.
type Finding struct {
	State  checklist.State
	Claims []Claim
	// Gaps name the parts of the item that no page answered.
	Gaps     []string
	RuledOut []Rejection
}

// Quotes gives all that the finding shows or cites.
func (f Finding) Quotes() []Quote {
	var quotes []Quote
	for _, claim := range f.Claims {
		quotes = slices.Concat(quotes, claim.Quotes, claim.Support)
	}
	return quotes
}

// Subjects gives the distinct subjects of the claims, in order.
func (f Finding) Subjects() []string {
	var subjects []string
	for _, claim := range f.Claims {
		if claim.Subject != "" && !slices.Contains(subjects, claim.Subject) {
			subjects = append(subjects, claim.Subject)
		}
	}
	return subjects
}
