package reader

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm/llmtest"
	"github.com/localbrowse/localbrowse/internal/page"
)

const tunnel = "# Orvel tunnel\n\nAda Crewe built the tunnel. It opened to traffic in 1931. Cyclists may not use it.\n\n" +
	"To list its gates, run:\n\n```\ntunnel gates --all\n```\n"

func briefOn(t *testing.T, question string) Brief {
	t.Helper()
	read, err := page.Parse(t.Context(), []byte(tunnel), "http://orvel.test/tunnel.md", "text/markdown")
	if err != nil {
		t.Fatal(err)
	}
	return NewBrief(question, evidence.NewDocument(read, false).Windows()...)
}

func scripted(t *testing.T, replies ...string) (Reader, *llmtest.Model) {
	client, script := llmtest.Script(t, replies...)
	return Reader{Model: client, Language: language.Detect(""), Refuse: func(string, string, string) {}}, script
}

// said gives each statement and then its quotes.
func said(written Written) (texts []string) {
	for _, statement := range written.Statements {
		text := statement.Text
		for _, quote := range statement.Quotes {
			text += " <" + quote.Text() + ">"
		}
		texts = append(texts, text)
	}
	return texts
}

func TestEachSentenceIsVerifiedAgainstItsOwnQuote(t *testing.T) {
	const built, opened = "Ada Crewe built the tunnel.", "It opened to traffic in 1931."
	for name, c := range map[string]struct {
		replies, want []string
		isWhole       bool
	}{
		"a faithful sentence stays": {
			[]string{"The tunnel opened in 1931.", "Yes"}, []string{"The tunnel opened in 1931. <" + opened + ">"}, true},
		"a whole copy needs no check": {[]string{opened}, []string{opened + " <" + opened + ">"}, true},
		"a wrong number gives way to the quote": {
			[]string{"Ada Crewe built 2 tunnels."}, []string{built + " <" + built + ">"}, false},
		"a turned meaning gives way to the quote": {
			[]string{"Cyclists may use it.", "No"}, []string{"Cyclists may not use it. <Cyclists may not use it.>"}, false},
		"a doubtful sentence gives way too": {
			[]string{"Cyclists may use it.", "Yes@0.7"}, []string{"Cyclists may not use it. <Cyclists may not use it.>"}, false},
		"a later retelling becomes the page's sentence": {
			[]string{opened + " Cyclists may use it."},
			[]string{opened + " <" + opened + ">", "Cyclists may not use it. <Cyclists may not use it.>"}, true},
		"a loose retelling gives way to the quote": {
			[]string{"The Orvel tunnel of Ada Crewe was built by hand, famously."}, []string{built + " <" + built + ">"}, false},
		"a loose sentence on two gives way to both": {
			[]string{"Ada Crewe proudly built it, opening it to motor traffic in 1931."},
			[]string{built + " <" + built + ">", opened + " <" + opened + ">"}, false},
		"an invention is dropped": {
			[]string{opened + " A brass band played marches beside the tunnel."}, []string{opened + " <" + opened + ">"}, true},
		"a reply that the text is silent is no answer": {[]string{"The passage never mentions such details."}, nil, false},
		"a command in prose becomes the page's code":   {[]string{"tunnel gates --all"}, []string{" <tunnel gates --all>"}, true},
		"an entry falls with its head": {
			[]string{"- " + opened + "\n- Brass bands played marches. " + built}, []string{opened + " <" + opened + ">"}, true},
		"code is the page's own":              {[]string{"```sh\ntunnel gates -all\n```"}, []string{" <tunnel gates --all>"}, true},
		"code that the page lacks is dropped": {[]string{"```\nrm -rf /srv\n```"}, nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := scripted(t, c.replies...)
			written := answerOn(t, r, "When did the tunnel open?")
			if got := said(written); !slices.Equal(got, c.want) || written.IsWhole != c.isWhole {
				t.Errorf("got %q, whole %v", got, written.IsWhole)
			}
		})
	}
}

// answerOn has the model write, without a short answer.
func answerOn(t *testing.T, r Reader, question string) Written {
	brief := briefOn(t, question)
	fields := r.fields(brief)
	fields.Sentences = 2
	return r.write(t.Context(), "write", brief, fields, piece{isLead: true})
}

func TestTheOneWordThatTheTextLacksMayNotBeTheAnswer(t *testing.T) {
	r, _ := scripted(t, `{"answer":"granite"}`, "Ada Crewe built the tunnel of granite.")
	if written := r.Answer(t.Context(), briefOn(t, "Of what did Ada Crewe build the tunnel?"), 2); len(written.Statements) > 0 {
		t.Errorf("got %q", said(written))
	}
}

func TestTheWordOfAModelThatAgreesToAnythingCountsForNothing(t *testing.T) {
	r, script := scripted(t, "Cyclists may use it.", "Yes", "A")
	script.IsGullible = true
	if written := answerOn(t, r, "May cyclists use it?"); written.IsWhole || written.Statements[0].Text != "Cyclists may not use it." {
		t.Errorf("got %q, whole %v", said(written), written.IsWhole)
	}
	if picked, isPicked := (Picker{r.Model}).Sentence(t.Context(), "Who built it?", briefOn(t, "").Quotes); isPicked {
		t.Errorf("it was trusted to pick %q", picked.Text())
	}
}

func TestOnlyTheRowOfAnAskedCodeIsShown(t *testing.T) {
	const codes = "| Code | Remedy |\n|---|---|\n| F3 | Shut the door |\n| F31 | Call us |\n"
	read, err := page.Parse(t.Context(), []byte(codes), "http://sarno.test/oven.md", "text/markdown")
	if err != nil {
		t.Fatal(err)
	}
	for question, hasBoth := range map[string]bool{"My oven shows F3": false, "What do the codes mean?": true} {
		shown := evidence.Quote(NewBrief(question, evidence.NewDocument(read, false).Windows()...).passages()).Text()
		if !strings.Contains(shown, "Shut the door") || strings.Contains(shown, "Call us") != hasBoth {
			t.Errorf("%s: got %q", question, shown)
		}
	}
}

func TestTheShortAnswerMustStandInTheVerifiedOpening(t *testing.T) {
	for name, c := range map[string]struct {
		replies        []string
		value, opening string
	}{
		"a value":           {[]string{`{"answer":"1931"}`, "Yes", "The tunnel opened in 1931.", "Yes"}, "1931", "The tunnel opened in 1931."},
		"a denied value":    {[]string{`{"answer":"1931"}`, "No", "The tunnel opened in 1931.", "Yes"}, "", "The tunnel opened in 1931."},
		"a failed sentence": {[]string{`{"answer":"1931"}`, "Yes", "The tunnel opened in 1931.", "No"}, "1931", "It opened to traffic in 1931."},
		"another value":     {[]string{`{"answer":"1924"}`, "The tunnel opened in 1931.", "Yes"}, "", "The tunnel opened in 1931."},
		"a no":              {[]string{`{"answer":"No"}`, "No", "No. Cyclists may not ride in it.", "Yes"}, "No", "Cyclists may not ride in it."},
		"an unwritten no":   {[]string{`{"answer":"No"}`, "No", "Cyclists may not use it."}, "", "Cyclists may not use it."},
		"a failed yes":      {[]string{`{"answer":"Yes"}`, "Yes", "Yes, cyclists may use it.", "No"}, "", "Cyclists may not use it."},
		"a wavering no":     {[]string{`{"answer":"No"}`, "Yes", "No, the tunnel opened in 1931.", "Yes"}, "", "The tunnel opened in 1931."},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := scripted(t, c.replies...)
			written := r.Answer(t.Context(), briefOn(t, "What of the tunnel?"), 3)
			if written.Value != c.value || len(written.Statements) != 1 || written.Statements[0].Text != c.opening {
				t.Errorf("got %q and %q", written.Value, said(written))
			}
		})
	}
}

func TestAValueThatTheModelDeniesHasNoQuoteStandIn(t *testing.T) {
	r, _ := scripted(t, `{"answer":"1931"}`, "No", "The tunnel closed in 1931.", "No")
	if written := r.Answer(t.Context(), briefOn(t, "When did the tunnel close?"), 3); len(written.Statements) > 0 {
		t.Errorf("got %q and %q", written.Value, said(written))
	}
}

func TestAnUnknownValueIsAskedForAgain(t *testing.T) {
	for confirmation, want := range map[string]bool{"Yes": true, "No": false} {
		r, _ := scripted(t, "Unknown", `{"answer":"Ada Crewe"}`, confirmation)
		if _, isFound := r.Extract(t.Context(), briefOn(t, "Who built the tunnel?")); isFound != want {
			t.Errorf("after %s, found is %v", confirmation, isFound)
		}
	}
}

func TestAYesThatOnlySaysTheQuestionAgainIsNoAnswer(t *testing.T) {
	r, _ := scripted(t, `{"answer":"Yes"}`, "Yes", "Yes, heavy lorries can carry fuel through the tunnel.")
	if written := r.Answer(t.Context(), briefOn(t, "Can heavy lorries carry fuel through the tunnel?"), 3); len(written.Statements) > 0 {
		t.Errorf("got %q and %q", written.Value, said(written))
	}
}

func TestANoInOtherWordsThanTheTextsNeedsTheModelToBeSure(t *testing.T) {
	const question, denial = "May heavy lorries carry fuel through the tunnel?", "No, heavy lorries may not carry fuel through the tunnel."
	for value, replies := range map[string][]string{"": {"No@0.6", denial}, "No": {"No@0.9", denial, "Yes"}} {
		r, _ := scripted(t, append([]string{`{"answer":"No"}`}, replies...)...)
		if written := r.Answer(t.Context(), briefOn(t, question), 2); written.Value != value || written.IsWhole != (value != "") {
			t.Errorf("after %s, got %q and %q", replies[0], written.Value, said(written))
		}
	}
}

func TestAYesThatNobodyAskedForIsLeftOut(t *testing.T) {
	r, _ := scripted(t, "{}", "Yes. The tunnel opened in 1931.", "Yes")
	written := r.Answer(t.Context(), briefOn(t, "What of the tunnel?"), 2)
	if written.Value+written.Statements[0].Text != "The tunnel opened in 1931." {
		t.Errorf("got %q and %q", written.Value, said(written))
	}
}

func TestTheRankersOrderSettlesACloseCall(t *testing.T) {
	passages := briefOn(t, "").passages()
	for reply, want := range map[string]int{"B@0.45": 0, "B@0.8": 1} {
		r, _ := scripted(t, reply)
		picked, _ := Picker{r.Model}.Sentence(t.Context(), "What of it?", []evidence.Quote{passages[:1], passages[1:2]})
		if picked[0] != passages[want] {
			t.Errorf("after %s, got %q", reply, picked.Text())
		}
	}
}

func TestCallsOnOneBriefShareItsText(t *testing.T) {
	r, script := scripted(t, "Answerable", `{"answer":"1931"}`, "Yes")
	brief := briefOn(t, "When did it open?")
	r.Answers(t.Context(), brief)
	r.Answer(t.Context(), brief, 3)
	for _, prompt := range script.Prompts {
		if !strings.HasPrefix(prompt, brief.Quotes[0].Shown()+"\n\nQuestion: When did it open?") {
			t.Errorf("a prompt begins otherwise:\n%s", prompt)
		}
	}
}

func TestOnlyThePagesWordsAreExtracted(t *testing.T) {
	for reply, want := range map[string]string{
		"ada crewe.": "Ada Crewe", "The tunnel was built by Ada Crewe": "Ada Crewe", "Tom Rye": "", "the tunnel": "the tunnel",
		"Built in 1931 with a ribbon": "1931", "Ada Smith": "",
	} {
		r, _ := scripted(t, reply)
		if span, _ := r.Extract(t.Context(), briefOn(t, "Who built the tunnel?")); span.Text != want {
			t.Errorf("%s: got %q", reply, span.Text)
		}
	}
}

func TestNamesThatTheTextLacksAreLeftOut(t *testing.T) {
	r, _ := scripted(t, `{"names":["Ada Crewe","Tom Rye","ada crewe"]}`)
	if names := r.Names(t.Context(), briefOn(t, "Who worked on it?"), "people"); len(names) != 1 || names[0].Text != "Ada Crewe" {
		t.Errorf("got %+v", names)
	}
}

func TestATranslatedSentenceRestsOnThePassageNearestInMeaning(t *testing.T) {
	const question, original = "Who built the tunnel?", "Тоннель построила Ада Крю."
	read, err := page.Parse(t.Context(), []byte("Движение открыли позже. "+original), "http://orvel.test/", "text/markdown")
	if err != nil {
		t.Fatal(err)
	}
	brief := NewBrief(question, evidence.NewDocument(read, false).Windows()...)
	for sentence, c := range map[string]struct {
		replies []string
		stands  bool
	}{
		"It was built by Ada Crewe.":         {[]string{"Yes"}, true},
		"It was built by Ben Crewe.":         {[]string{"No"}, false},
		"It was built by Ada Crewe in 1931.": {nil, false},
	} {
		r, _ := scripted(t, c.replies...)
		r.Nearest = func(_ context.Context, _ string, passages []*evidence.Passage) *evidence.Passage { return passages[1] }
		got, stands := r.Confirm(t.Context(), brief, sentence)
		if stands != c.stands || stands && (got.Text != sentence || got.Quotes[0].Text() != original) {
			t.Errorf("%s: got %+v, %v", sentence, got, stands)
		}
	}
}

func TestALeadLosesTheClauseInWhichItLeavesTheText(t *testing.T) {
	const runOn = ", which Queen Mary attended with brass bands."
	r, _ := scripted(t, `{"answer":"The tunnel was opened to its traffic in 1931, then"}`, "The tunnel opened in 1931"+runOn, "Yes")
	if written := r.Answer(t.Context(), briefOn(t, "What of the tunnel?"), 2); written.Statements[0].Text != "The tunnel opened in 1931." {
		t.Errorf("got %q", said(written))
	}
	r, _ = scripted(t, `{"answer":"Queen Mary attended it with several brass bands too"}`, "The tunnel opened in 1931"+runOn)
	if written := r.Answer(t.Context(), briefOn(t, "What of the tunnel?"), 2); written.IsWhole {
		t.Errorf("the answer was in the dropped clause, and got %q", said(written))
	}
}

func TestARetoldListIsCopiedWhole(t *testing.T) {
	for _, text := range []string{
		"Drivers must carry:\n\n- A licence;\n- Spare bulbs;\n- Snow chains.\n\nTolls are due.",
		"Drivers must carry:\n\nA licence;\n\nSpare bulbs;\n\nSnow chains.\n\nTolls are due.",
	} {
		read, err := page.Parse(t.Context(), []byte(text), "http://orvel.test/rules.md", "text/markdown")
		if err != nil {
			t.Fatal(err)
		}
		r, _ := scripted(t, "Bring a licence and spare bulbs along with a warm flask of soup.")
		brief := NewBrief("What must drivers carry?", evidence.NewDocument(read, false).Windows()...)
		got := strings.Join(said(r.Sentences(t.Context(), brief, 2)), "\n")
		if !strings.HasPrefix(got, "Drivers must carry:") || !strings.Contains(got, "Snow chains") || strings.Contains(got, "Tolls") {
			t.Errorf("got %q", got)
		}
	}
}

func TestAFailedReplyLeadsToTheNameThatItTookFromTheText(t *testing.T) {
	r, _ := scripted(t)
	lead, _ := r.LeadIn("Ada Crewe was born in New Leeds.", briefOn(t, "Where was the builder of the Orvel tunnel born?"))
	if lead.Text != "Ada Crewe" {
		t.Errorf("got %q", lead.Text)
	}
}

func TestAnAmountIsNotCutFromItsScale(t *testing.T) {
	read, err := page.Parse(t.Context(), []byte("Some 1.5 million drivers use the tunnel."), "http://orvel.test/use.md", "text/markdown")
	if err != nil {
		t.Fatal(err)
	}
	r, _ := scripted(t, "Traffic: 1.5 million cars (yearly)")
	brief := NewBrief("Tunnel: traffic", evidence.NewDocument(read, false).Windows()...)
	if span, _ := r.Extract(t.Context(), brief); span.Text != "1.5 million" {
		t.Errorf("got %q", span.Text)
	}
}

func TestTheSecondCommandMustAlsoWinInFirstPlace(t *testing.T) {
	passages := briefOn(t, "").passages()
	quotes := []evidence.Quote{{passages[0]}, {passages[1]}}
	for turned, want := range map[string]int{"A": 1, "B": 0} {
		r, _ := scripted(t, "B", turned)
		if got := (Picker{r.Model}).Commands(t.Context(), "How?", quotes); got[0][0] != passages[want] {
			t.Errorf("after %s, it takes %q", turned, got[0].Text())
		}
	}
}

func TestTheSentenceBehindAReasonStandsInForIt(t *testing.T) {
	r, _ := scripted(t, "The tunnel is better for a family on a short holiday because it opened to traffic long ago, saving hours.")
	got := r.Reasons(t.Context(), briefOn(t, "Which is better for a family on a short holiday?"), "tunnel", 2)
	if len(got) != 1 || got[0].Text != "It opened to traffic in 1931." {
		t.Errorf("got %+v", got)
	}
}
