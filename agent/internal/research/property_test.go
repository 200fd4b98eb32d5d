package research

import (
	"context"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// babbler replies at random: with pieces of the prompt, with markup, and with a word that is on no page.
type babbler struct{ *rand.Rand }

const invented = "Zorblat"

func (b babbler) Ask(_ context.Context, request model.Request) (model.Reply, error) {
	if len(request.Choices) > 0 {
		label := request.Choices[b.IntN(len(request.Choices))]
		return []model.Reply{{}, {Text: label, Odds: map[string]float64{label: b.Float64()}}, {Text: label, Odds: map[string]float64{label: 1}}}[b.IntN(3)], nil
	}
	words := strings.Fields(request.Messages[1].Content)
	var reply []string
	for range b.IntN(4) {
		start := b.IntN(len(words))
		odd := []string{invented, "[99]", "{}", "```", "<b>", "8,777", "\xff", "|", "", "http://evil.test/"}
		reply = append(reply, []string{odd[b.IntN(len(odd))], strings.Join(words[start:min(start+b.IntN(9), len(words))], " ")}[b.IntN(2)])
	}
	return model.Reply{Text: strings.Join(reply, " "), Cut: b.IntN(6) == 0}, nil
}

func TestNoReplyYieldsAnUncitedClaimOrABetterStatus(t *testing.T) {
	pages := article()
	for _, more := range []web{peaks, herons, invoices, pagedOrders} {
		for address, markup := range more {
			pages[strings.Replace(address, "a.test", "herons.test", 1)] = markup
		}
	}
	objectives := []string{
		"What is the highest peak of Sarnia, and how tall is it?", "Is Mount Orvel a volcano?", "Tell me about the Pell mill",
		"What do herons symbolise in two different cultures? Which do you like best?", "Explain how the Pell mill works",
		"Compare Mount Orvel and the Pell mill, and recommend one", "Name two old mills and say what each is for", eachInvoice,
		"How many years ago was the Pell mill built?", "Which tribes see the heron as a symbol?", "Who painted the Tessick ceiling?",
	}
	for seed := range uint64(66) {
		objective := objectives[int(seed)%len(objectives)]
		r := begin(t, objective, maps.Clone(pages), babbler{rand.New(rand.NewPCG(seed, 1))})
		if r.OnStep = func(run.Step) {}; seed%3 > 0 {
			r.Ranker = nil
		}
		o := r.deep(t).omits(invented, "8,777", "evil.test", "<b>")
		for _, item := range o.Checklist {
			if item.State == checklist.Answered && len(item.Citations) == 0 || o.Status == run.Complete && item.State != checklist.Answered {
				t.Errorf("seed %d: %s with the item %+v", seed, o.Status, item)
			}
		}
		for line := range strings.Lines(o.Answer) {
			isLabel := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "| ") || strings.HasPrefix(line, "Not found: ") || line == "\n"
			if !isLabel && !strings.HasSuffix(strings.TrimSpace(line), "]") {
				t.Errorf("seed %d: uncited: %s", seed, line)
			}
		}
		if strings.Contains(objective, "Tessick") {
			o.ends(run.Incomplete)
		}
	}
}
