package plan

import (
	"reflect"
	"testing"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

func TestAReportHasOnlyTheThemeAndLengthThatTheUserTyped(t *testing.T) {
	for request, c := range map[string]struct {
		parts string
		want  checklist.Item
	}{
		"Five bullets on rent in the lease, for a child": {
			`{"kind":"summary","topic":"rent increases","length":5,"unit":"bullets","reader":"a child"}`,
			checklist.Item{Kind: checklist.Summary, Theme: "rent", Length: 5, Unit: checklist.Bullets, Audience: "a child"},
		},
		"Sum up pell-harbour.pdf": {
			`{"kind":"summary","topic":"Pell harbour","length":200,"unit":"words"}`, checklist.Item{Kind: checklist.Summary},
		},
		"Sum up the notes on Release 10": {
			`{"kind":"summary","topic":"","length":10,"unit":"words"}`, checklist.Item{Kind: checklist.Summary},
		},
		"Cut these 60 pages to two short paragraphs": {
			`{"kind":"summary","topic":"","length":100,"unit":"words"}`,
			checklist.Item{Kind: checklist.Summary, Length: 2, Unit: checklist.Paragraphs},
		},
		"One page on bees: costs": {
			`{"kind":"briefing","topic":"bees","parts":["costs","risks"],"length":1,"unit":"pages"}`,
			checklist.Item{Kind: checklist.Overview, Theme: "bees", Aspects: []string{"costs"}, Length: 450, Unit: checklist.Words},
		},
	} {
		p := scripted(t, replyFor(forSummary), c.parts)
		p.HasFiles, c.want.ID, c.want.Question = true, 1, request
		if got := p.Make(t.Context(), request); !reflect.DeepEqual(got, []checklist.Item{c.want}) {
			t.Errorf("%s: got %+v", request, got)
		}
	}
}

func replyFor(wanted purpose) string { return prompts.Letter(int(wanted)) }

func TestAReportNeedsTwoRepliesToAgree(t *testing.T) {
	for request, replies := range map[string][]string{
		"Who built the mill?":    {replyFor(forAnswer)},
		"total paid in June":     {replyFor(forSummary), `{"kind":"question","topic":""}`},
		"when did the mill shut": {replyFor(forTimeline), `{"kind":"question","topic":"mill"}`},
		"undo my latest changes": {replyFor(forChanges), `{"kind":"changes","topic":""}`}, // There are no documents.
	} {
		if item, isReport := scripted(t, replies...).report(t.Context(), request); isReport {
			t.Errorf("%s: got %+v", request, item)
		}
	}
}

func TestThePurposeDecidesTheKindOfReport(t *testing.T) {
	item, _ := scripted(t, replyFor(forTimeline), `{"kind":"summary","topic":"the strike"}`, no).report(t.Context(), "The strike, day by day")
	if item.Kind != checklist.Timeline {
		t.Errorf("got %+v", item)
	}
}

func TestABriefingOnAChoiceIsAReport(t *testing.T) {
	const request = "We may take the ferry or the tunnel. Write me a briefing."
	for kind, want := range map[string]bool{"briefing": true, "summary": false} {
		p := scripted(t, replyFor(forComparison), replyFor(forSummary), `{"kind":"`+kind+`","topic":"ferry or the tunnel"}`)
		p.HasFiles = true
		if item, isReport := p.report(t.Context(), request); isReport != want || want && item.Kind != checklist.Overview {
			t.Errorf("as a %s: got %+v, %v", kind, item, isReport)
		}
	}
}

func TestAnOrderAfterChatIsAReportIfBothOrdersSaySo(t *testing.T) {
	const request = "We are moving north. Brief me on the ferry."
	p := scripted(t, replyFor(forAnswer), "A", "B", `{"kind":"briefing","topic":"the ferry"}`)
	p.HasFiles = true
	if item, isReport := p.report(t.Context(), request); !isReport || item.Kind != checklist.Overview {
		t.Errorf("got %+v, %v", item, isReport)
	}
	if item, isReport := scripted(t, replyFor(forAnswer), "B", "B").report(t.Context(), request); isReport {
		t.Errorf("a model that wavers gave %+v", item)
	}
}

func TestALongerQuestionThatAsksForAChoiceIsPlanned(t *testing.T) {
	const question = "Should I take the tunnel or the ferry when I drive a tall van to Pell in winter?"
	for wanted, want := range map[purpose]bool{forAnswer: true, forComparison: false} {
		if scripted(t, replyFor(wanted)).MayBeRead(t.Context(), question) != want {
			t.Errorf("for %q, reading first is not %v", prompts.Purposes[wanted], want)
		}
	}
}

func TestTwoQuestionsInOneArePlanned(t *testing.T) {
	if scripted(t, replyFor(forAnswer)).MayBeRead(t.Context(), "who built the tunnel and when did it open") {
		t.Error("half an answer could end complete")
	}
	if !scripted(t, replyFor(forAnswer)).MayBeRead(t.Context(), "who founded Crewe and Daughters") {
		t.Error("a name is taken for two questions")
	}
}

func TestABriefingThatMentionsTradeOffsIsNoListOfArguments(t *testing.T) {
	for replies, want := range map[[2]string]checklist.Kind{{"A", "B"}: checklist.Overview, {"B", "A"}: checklist.ProsCons} {
		p := scripted(t, replyFor(forProsCons), `{"kind":"briefing","topic":"ferries"}`, replies[0], replies[1], no)
		if item, _ := p.report(t.Context(), "Brief me on ferries, with the trade-offs"); item.Kind != want {
			t.Errorf("got %+v, want a %s", item, want)
		}
	}
}

func TestAListWithACountIsPlanned(t *testing.T) {
	if scripted(t, replyFor(forList)).MayBeRead(t.Context(), "name three towns on the Orvel line") {
		t.Error("nothing would count the towns")
	}
}
