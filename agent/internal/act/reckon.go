package act

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/page"
)

// answerByPrice answers a question that asks only which row is the cheapest or the dearest, and what it costs.
func (r *Run) answerByPrice() bool {
	chosen, compared := r.planner.Chosen()
	if chosen == nil || r.Schema != nil || !r.planner.AsksOnlyForChosen() {
		return false
	}
	item := checklist.Item{ID: 1, Kind: checklist.Fact, Question: r.planner.Question()}
	claim := evidence.Claim{Value: chosen.Name, Statements: saying(message{chosen.Row, chosen.URL, r.view.Title})}
	r.log("check", item.Question, fmt.Sprintf("%d prices compared, in code", compared))
	r.answerInCode(item, claim)
	return true
}

func (r *Run) answerInCode(item checklist.Item, claim evidence.Claim) {
	finding := evidence.Finding{State: checklist.Answered, Claims: []evidence.Claim{claim}}
	answer.Write(&r.found, []answer.Part{{Item: item, Finding: finding}}, r.planner.Language)
	r.status = ""
}

// mostFiltered is the longest list that is an answer by itself.
const mostFiltered = 30

// answerByFilter quotes or counts the one list that is left when a page's filters have been set as the question says.
func (r *Run) answerByFilter(current *page.Page) bool {
	cues := r.planner.Grammar
	question := r.planner.Question()
	isCount := cues.Count.In(question)
	left := slices.DeleteFunc(slices.Clone(evidence.NewDocument(current, false).Passages), func(p *evidence.Passage) bool {
		return p.Kind != page.ListItem && p.Kind != page.Row || p.Text == p.Lead
	})
	isOneList := len(left) > 0 && current.Blocks[left[0].Block].Group == current.Blocks[left[len(left)-1].Block].Group
	if len(r.Items) > 0 || len(r.items) != 1 || !r.planner.HasFiltered(r.view) || !isOneList || len(left) > mostFiltered || current.Next != "" ||
		!isCount && (!cues.Which.In(question) || cues.Quantity.In(question)) {
		return false
	}
	claim := evidence.Claim{Statements: []evidence.Statement{{Quotes: []evidence.Quote{left}}}}
	if isCount {
		blocks := slices.CompactFunc(slices.Clone(left), func(a, b *evidence.Passage) bool { return a.Block == b.Block })
		claim = evidence.Claim{Value: strconv.Itoa(len(blocks)), Support: []evidence.Quote{left}}
	}
	r.log("check", question, "the page's own filters have picked the rows")
	r.answerInCode(checklist.Item{ID: 1, Kind: checklist.Fact, Question: strings.TrimSuffix(question, "?")}, claim)
	return true
}

// aboutChosen puts the name of the row that has won in place of "the cheapest" in the questions.
func (r *Run) aboutChosen() []checklist.Item {
	items := slices.Clone(r.items)
	for i := range items {
		items[i].Question, items[i].Kind = r.planner.WithChosen(items[i].Question), cmp.Or(items[i].Kind, checklist.Fact)
	}
	return items
}
