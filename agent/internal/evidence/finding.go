package evidence

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/run"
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

// Statement is a sentence that has been checked against its quotes. Without Text, the quotes are shown as their page
// lays them out.
type Statement struct {
	Text   string
	Quotes []Quote
	// IsItem marks an entry of a list, and IsQuote a Text that stands in for a sentence which failed.
	IsItem, IsQuote bool
	// IsLead marks the sentence with which the model began its answer.
	IsLead bool
}

// Claim is one point of the answer.
type Claim struct {
	// Subject is a list's member, a table's column or row, or a view's choice. Aspect is what is said of it.
	Subject, Aspect string
	// Label opens a claim of a report, such as its date, and IsItem makes it an entry of a list.
	Label  string
	IsItem bool
	// Question is what the claim answers. It is empty when no other page could bear the claim out.
	Question string
	// Value is the short answer: words of a quote, a yes or no, or what code has computed, as Working shows.
	Value, Working string
	Statements     []Statement
	// Support is cited and not shown, as is Backing, which says the same on other sites.
	Support, Backing []Quote
	// Computed has the rows of a table that the Value comes from.
	Computed *run.Computed
	// Rivals are what other pages say instead.
	Rivals []Rival
	// Datum is the Value as JSON, and Path its place in the data, in a run with a schema.
	Path  string
	Datum json.RawMessage
}

// Rival is another value for a claim.
type Rival struct {
	Value  string
	Quotes []Quote
}

// Grounds gives the quotes that bear the claim out, the chief one first.
func (c Claim) Grounds() []Quote {
	quotes := slices.Clone(c.Support)
	for _, statement := range c.Statements {
		quotes = append(quotes, statement.Quotes...)
	}
	return append(quotes, c.Backing...)
}

// Text is what the claim says, on one line.
func (c Claim) Text() string {
	var texts []string
	for _, statement := range c.Statements {
		if statement.Text == "" {
			statement.Text = statement.Quotes[0].Text()
		}
		texts = append(texts, statement.Text)
	}
	return cmp.Or(strings.Join(texts, " "), c.Value)
}

// Candidate is a name that was put forward for a list, with a verdict for each condition.
type Candidate struct {
	Name     string
	Verdicts []Verdict
}

// Verdict says whether a candidate meets a condition. Quote is nil when no page spoke of it.
type Verdict struct {
	Condition string
	Finding   run.Finding
	// Value is the amount that was compared.
	Value string
	Quote Quote
}

// Obstacle gives the verdict that keeps the candidate out, a failure before a doubt, or nil.
func (c Candidate) Obstacle() *Verdict {
	for _, finding := range []run.Finding{run.Failed, run.Unknown} {
		if at := slices.IndexFunc(c.Verdicts, func(v Verdict) bool { return v.Finding == finding }); at >= 0 {
			return &c.Verdicts[at]
		}
	}
	return nil
}

// Finding is the outcome of one item.
type Finding struct {
	State  checklist.State
	Claims []Claim
	// Gaps name the parts of the item that no page answered.
	Gaps       []string
	Candidates []Candidate
	// Closest are the best passages for an item that was not found.
	Closest []Quote
	// Read is what the model answered from.
	Read []Quote
	// MayLackMembers marks a list that no source gives as whole.
	MayLackMembers bool
	// Files are the rows of a table of documents.
	Files []File
	// Tabular is set where a query on a table gave the finding.
	Tabular *Tabular
	// Report is set where the claims are the paragraphs of a report, and their aspects its headings.
	Report *Report
}

// Report has what code says of a report: a Preface with what it counted, and Notes on how much was read.
type Report struct {
	Preface string
	Notes   []string
}

// File is a row in a table of documents. Problem is why it could not be read.
type File struct{ Name, Problem string }

// Grounds gives the grounds of all claims.
func (f Finding) Grounds() (quotes []Quote) {
	for _, claim := range f.Claims {
		quotes = append(quotes, claim.Grounds()...)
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

// Values gives the members or subjects of the finding, or else its short answer.
func (f Finding) Values() []string {
	if subjects := f.Subjects(); len(subjects) > 0 || len(f.Claims) == 0 || f.Claims[0].Value == "" {
		return subjects
	}
	return []string{f.Claims[0].Value}
}
