package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/llm/llmtest"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

func scripted(t *testing.T, replies ...string) Planner {
	client, _ := llmtest.Script(t, replies...)
	return Planner{Model: client, Language: language.Detect(""), Refuse: func(string, string, string) {}}
}

// no is the reply to whether the request names a source, or asks for advice.
const no = "No"

// split is a plan of questions, each given as "kind: question".
func split(questions ...string) string {
	var planned splitObjective
	for _, question := range questions {
		kind, ask, _ := strings.Cut(question, ": ")
		planned.Questions = append(planned.Questions, plannedQuestion{ask, kind})
	}
	text, _ := json.Marshal(planned)
	return string(text)
}

func outline(items []checklist.Item) (lines []string) {
	for _, item := range items {
		parts := slices.Concat(item.Subjects, item.Aspects, item.Conditions, item.Each, item.Operands)
		if item.Operation != "" {
			parts = append(parts, string(item.Operation))
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s/%d %s %s", item.Kind, item.After, item.Question, strings.Join(parts, "|"))))
	}
	return lines
}

type planCase struct {
	objective     string
	replies, want []string
}

func checkPlans(t *testing.T, cases map[string]planCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if got := outline(scripted(t, c.replies...).Make(t.Context(), c.objective)); !slices.Equal(got, c.want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestAPlanIsAcceptedOnlyAsFarAsTheUsersWordsBearItOut(t *testing.T) {
	checkPlans(t, map[string]planCase{
		"a fact about steps is read from them": {
			"How do I bake rye bread? Give the amount of flour and the steps.",
			[]string{split("fact: What amount of flour does rye bread take?", "steps: What are the steps to bake rye bread?"), no},
			[]string{"steps/0 What are the steps to bake rye bread?", "fact/1 What amount of flour does rye bread take?"}},
		"a later question waits for an answer": {
			"hi! who built the Orvel tunnel, and where was she born",
			[]string{split("fact: Who built the Orvel tunnel?", "fact: Where was #1 born?"), no},
			[]string{"fact/0 Who built the Orvel tunnel?", "fact/1 Where was {} born?"}},
		"an invented year gives way to the objective": {
			"Thanks. Who won the cup the year that the mill closed?",
			[]string{split("fact: Who won the cup in 1989?"), split("fact: Who won the cup in 1990?"), no},
			[]string{"fact/0 Thanks. Who won the cup the year that the mill closed?"}},
		"a lost exclusion is asked for again": {
			"Hello. What grows in shade, but not ferns?",
			[]string{split("fact: What grows in shade?"), split("explanation: What grows in shade, other than ferns?"), no},
			[]string{"explanation/0 What grows in shade, other than ferns?"}},
		"a lost question is asked for again": {
			"Who built Orvel, and how wide are its two lanes?",
			[]string{split("fact: Who built Orvel?"), split("fact: Who built Orvel?", "fact: How wide are the lanes of Orvel?"), no},
			[]string{"fact/0 Who built Orvel?", "fact/1 How wide are the lanes of Orvel?"}},
		"a question that nobody asked is no item": {
			"can the mill grind rye? mine is broken..",
			[]string{split("fact: Can the mill grind rye?", "fact: What factors affect grinding?"), no},
			[]string{"explanation/0 Can the mill grind rye? What factors affect grinding?"}},
		"a lost number is put back": {
			"I have 700 euros. Which laptop is good?",
			[]string{split("fact: Which laptop is good?"), no, "D"},
			[]string{"fact/0 Which laptop is good? (700 euros)"}},
		"things within a limit are a list, whose amounts code compares": {
			"Which ferries cost under 9 euros?",
			[]string{split("fact: Which ferries cost under 9 euros?"), no, "A@0.3",
				`{"things":"ferries","conditions":["under 9 euros"],"each":"What is #1 for?"}`},
			[]string{"list/0 Which ferries cost under 9 euros? under 9 euros"}},
		"steps are not asked of each member of a list": {
			"flatbread ingredients + steps",
			[]string{split("list: What are the flatbread ingredients?", "steps: What are the steps?"), no, `{"things":"ingredients"}`},
			[]string{"list/0 What are the flatbread ingredients?", "steps/1 What are the steps?"}},
		"facts on two things are one table": {
			"Pell vs Orvel - length and toll",
			[]string{replyFor(forComparison), split("fact: What is the length of Pell and Orvel?", "fact: What is the toll of Pell and Orvel?"),
				`{"things":["Pell","Orvel"],"aspects":["length","toll"],"asks":"facts"}`, no},
			[]string{"comparison/0 Pell vs Orvel - length and toll Pell|Orvel|length|toll"}},
		"an explanation is searched for in the model's words": {
			"why is the sky blue", []string{split("explanation: What makes the sky look blue?"), no},
			[]string{"explanation/0 What makes the sky look blue?"}},
	})
}

func TestEachKindGetsItsParts(t *testing.T) {
	checkPlans(t, map[string]planCase{
		"a comparison has the question's own subjects": {
			"tea vs coffee on cost and health",
			[]string{
				split("comparison: How do tea and coffee compare on cost and health?"), no,
				`{"things":["tea","coffee","cocoa"],"aspects":["cost","taste","health"],"asks":"facts"}`, no},
			[]string{"comparison/0 tea vs coffee on cost and health tea|coffee|cost|health"}},
		"two things and one aspect make no table": {
			"tea vs coffee on cost",
			[]string{"E", split("comparison: Tea or coffee?"), no, `{"things":["tea","coffee"],"aspects":["cost"],"asks":"facts"}`, no, no},
			[]string{"comparison/0 tea vs coffee on cost tea|coffee"}},
		"things that are only named are not compared": {
			"tea, milk, what now",
			[]string{split("comparison: Tea and milk, what now?"), no, `{"things":["tea","milk"],"aspects":[],"asks":"facts"}`, no, no},
			[]string{"explanation/0 Tea and milk, what now?"}},
		"the same question on three names is one table": {
			"size and age of Pell, Orvel and Corran",
			[]string{
				split("fact: What size and age is Pell?", "fact: What size and age is Orvel?", "fact: What size and age is Corran?"),
				`{"things":["Pell","Orvel","Corran"],"aspects":["size","age"],"asks":"facts"}`, no},
			[]string{"comparison/0 size and age of Pell, Orvel and Corran Pell|Orvel|Corran|size|age"}},
		"a kind without its parts is only read": {
			"what is tea", []string{split("comparison: What is tea?"), no, `{"things":["tea"],"aspects":[]}`},
			[]string{"explanation/0 What is tea?"}},
		"a question about a list is asked of each member": {
			"Name two quiet fans. What do they cost?",
			[]string{
				split("list: Which are two quiet fans?", "fact: What does #1 cost?"), no,
				`{"things":"fans","count":2,"conditions":["quiet","cheap"],"each":""}`},
			[]string{"list/0 Which are two quiet fans? quiet|What does {} cost?"}},
		"a condition that was cut in two is joined": {
			"List knives made in Spain under 2 kg",
			[]string{split("list: List knives made in Spain under 2 kg"), no, `{"things":"tools","conditions":["made","Spain","under 2 kg"]}`},
			[]string{"list/0 List knives made in Spain under 2 kg made in Spain|under 2 kg"}},
		"what may not stand alone builds on the item before": {
			"Who built the Orvel tunnel? What did it cost? Show both lines to type.",
			[]string{split("fact: Who built the Orvel tunnel?", "fact: What was the cost?", "command: Type Orvel", "command: Undo Orvel"), no},
			[]string{"fact/0 Who built the Orvel tunnel?", "fact/1 What was the cost?", "command/0 Type Orvel", "command/3 Undo Orvel"}},
		"a reply that is no JSON gives the objective": {
			"Why tides? And how?", []string{"Sure!", "Sure!", no}, []string{"fact/0 Why tides? And how?"}},
		"a cause and its remedy are one item": {
			"My oven beeps. What now?", []string{split("explanation: Why does my oven beep?", "steps: How is that stopped?"), no},
			[]string{"explanation/0 Why does my oven beep? How is that stopped?"}},
		"a comparison that asks for advice is a recommendation": {
			"tea or coffee for the evening", []string{split("comparison: Tea or coffee?"), no, `{"things":["tea","coffee"],"asks":"facts"}`, "Yes"},
			[]string{"recommendation/0 tea or coffee for the evening tea|coffee"}},
		"which value wins is asked by itself": {
			"Is Pell or Corran newer?",
			[]string{split("choice: Pell or Corran?"), no, `{"things":["Pell","Corran"],"lookup":"When was #1 built?","gives":"date"}`, "B"},
			[]string{"either/0 Is Pell or Corran newer? Pell|Corran|When was Pell built?|When was Corran built?|largest"}},
		"what stands before a count is no condition": {
			"What do bees mean in two old myths?",
			[]string{split("list: What do bees mean in two old myths?"), no, `{"things":"symbols","count":2,"conditions":["bees","old"]}`},
			[]string{"list/0 What do bees mean in two old myths? old"}},
	})
}

func TestWithoutAModelEachSentenceIsAnItem(t *testing.T) {
	p := Planner{Model: llm.New(nil, nil, journal.Discard()), Language: language.Detect("")}
	got := outline(p.Make(t.Context(), "who built it? when did it open"))
	if !slices.Equal(got, []string{"fact/0 who built it?", "fact/0 when did it open"}) {
		t.Errorf("got %q", got)
	}
}

func TestAFollowUpMayUseOnlyTheConversationsNames(t *testing.T) {
	turns := []prompts.Turn{
		{Question: "How high is Mount Sarn?", Answer: "900 m"}, {Question: "Which country is Mount Sarn in?", Answer: "Pell"},
	}
	for reply, want := range map[string]string{
		"Who first climbed Mount Sarn?": "Who first climbed Mount Sarn?",
		"Who first climbed Everest?":    "who first climbed it (How high is Mount Sarn)",
	} {
		if got := scripted(t, reply).FollowUp(t.Context(), turns, "who first climbed it?"); got != want {
			t.Errorf("%s: got %q", reply, got)
		}
	}
}

func TestTheFieldsBesideANameAreAboutWhatIsFoundForIt(t *testing.T) {
	fields, err := schema.Parse([]byte(`{"type":"object","properties":{"length_m":{"type":"number"},
		"architect":{"type":"object","properties":{"name":{"type":"string"},"born":{"type":"integer","description":"the year"}}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"fact/0 Orvel: length", "fact/0 Orvel: architect name", "fact/2 {}: born (the year)"}
	if got := outline(FieldsOf(fields.Root, "Orvel")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestABareNameIsNoDemandForASource(t *testing.T) {
	for _, c := range []struct {
		only    string
		replies []string
		want    bool
	}{
		{"official Quill docs", nil, true}, {"Quill", nil, false}, {"the Inkpot manual", []string{no}, false},
		{"", []string{"Yes", `{"source":"official Quill docs"}`, "Yes"}, true}, {"", []string{"Yes", `{"source":"Quill free"}`, no}, false},
	} {
		p := scripted(t, append([]string{`{"questions":[{"ask":"Is Quill free?","kind":"fact"}],"only":"` + c.only + `"}`}, c.replies...)...)
		if got := p.Make(t.Context(), "Is Quill free, by the official Quill docs?")[0].Official; got != c.want {
			t.Errorf("%q, %q: official is %v", c.only, c.replies, got)
		}
	}
}

func TestMoreQuestionsThanAPlanHoldsAreAllKept(t *testing.T) {
	const count = 14
	var objective strings.Builder
	for i := range count {
		fmt.Fprintf(&objective, "Who lives at number %d? ", i)
	}
	if items := scripted(t).Make(t.Context(), objective.String()); len(items) != count {
		t.Errorf("got %q", outline(items))
	}
}

func TestATableOfDocumentsNeedsTheirNameAfterEach(t *testing.T) {
	for question, want := range map[string]bool{
		"For each invoice, what is the total?": true, "Which invoices make up the total, all together?": false,
	} {
		p := scripted(t, `{"for_each":"invoice","values":["total_amount"]}`)
		p.HasFiles = true
		if item, got := p.ForEachFile(t.Context(), question); got != want || !slices.Equal(item.Aspects, []string{"total"}) {
			t.Errorf("%s: got %v, %q", question, got, item.Aspects)
		}
	}
}

func TestAMarkWithinANumberBreaksNoClause(t *testing.T) {
	for objective, want := range map[string]bool{"who ran 1,500 m at 5:00?": true, "who ran in 1931, and why?": false, "so: who?": false} {
		if IsShort(objective) != want {
			t.Errorf("%s: short is not %v", objective, want)
		}
	}
}

func TestASubjectLosesTheNamesOfTheFields(t *testing.T) {
	root := &schema.Field{Fields: []*schema.Field{{Name: "length"}, {Name: "toll"}}}
	for subject, want := range map[string]string{
		"length and toll of the Orvel tunnel": "Orvel tunnel", "Orvel's length, toll and age": "Orvel",
		"toll of the oldest tunnel in Pell": "oldest tunnel in Pell", "Toll Gate Inn": "Toll Gate Inn", "toll from Pell, length to Orvel": "",
	} {
		if got := scripted(t).withoutLabels(subject, root); got != cmp.Or(want, subject) {
			t.Errorf("%s: got %q", subject, got)
		}
	}
}
