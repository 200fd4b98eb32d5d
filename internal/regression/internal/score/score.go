// Package score decides whether a run's answer is right. It shares no check with the agent that it judges.
//
// Headings, labels, table headers, a table's first column and "Not found" lines claim nothing. Every other sentence,
// list item, cell and code block needs a citation, and one covers several only when they are the quote's own words.
// A claim's numbers must be in its quotes, their pages' titles or dates, the objective, or the task's computed ones.
package score

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/regression/internal/answer"
	"github.com/localbrowse/localbrowse/internal/weburl"
	"github.com/localbrowse/localbrowse/run"
)

// The rules that an answer can break.
const (
	Status    = "status"
	Facts     = "fact"
	Condition = "condition"
	Citation  = "citation"
	Quote     = "quote"
	Number    = "number"
	Opinion   = "opinion"
)

// Fault is one reason why an answer is not right.
type Fault struct{ Rule, Detail string }

// Faults judges a result by what is expected of it and by the pages that its run read. A right answer has none.
func Faults(expect Expect, result run.Result, pages []page.Page) []Fault {
	j := judge{result: result, answer: answer.Parse(result.Answer), citations: map[int]run.Citation{}}
	for _, citation := range result.Citations {
		j.citations[citation.ID] = citation
	}
	j.status(expect.Status)
	j.facts(expect)
	j.members(expect.Members)
	j.steps(expect.Steps)
	j.verdict(expect)
	j.gaps(expect)
	j.conditions(expect)
	j.opinion(expect.Opinion)
	j.marks()
	j.numbers(expect.Computed)
	j.quotes(pages)
	return j.faults
}

type judge struct {
	result    run.Result
	answer    answer.Answer
	citations map[int]run.Citation
	faults    []Fault
}

func (j *judge) fail(rule, format string, args ...any) {
	if fault := (Fault{rule, fmt.Sprintf(format, args...)}); !slices.Contains(j.faults, fault) {
		j.faults = append(j.faults, fault)
	}
}

func (j *judge) status(expected run.Status) {
	switch got := j.result.Status; {
	case expected != "" && got != expected:
		j.fail(Status, "ended %s, not %s", got, expected)
	case !slices.Contains([]run.Status{run.Complete, run.Unverified, run.Incomplete, run.BudgetExceeded}, got):
		j.fail(Status, "ended %s: %s", got, j.result.Reason)
	}
}

// quoted is the text of all the quotes that a statement cites.
func (j *judge) quoted(said answer.Statement) string {
	var quotes []string
	for _, id := range said.Marks {
		quotes = append(quotes, j.citations[id].Quote)
	}
	return strings.Join(quotes, "\n")
}

// pagesOf lists the distinct pages that the statements cite.
func (j *judge) pagesOf(statements ...answer.Statement) []string {
	var urls []string
	for _, said := range statements {
		for _, id := range said.Marks {
			if citation, known := j.citations[id]; known && !slices.Contains(urls, weburl.WithoutFragment(citation.URL)) {
				urls = append(urls, weburl.WithoutFragment(citation.URL))
			}
		}
	}
	return urls
}

func excerpt(text string) string {
	const longest = 60
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return "“" + string(runes) + "”"
}
