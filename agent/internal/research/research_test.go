package research

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/llm/llmtest"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

const (
	found, absent = "Answerable", "Unanswerable"
	tunnel        = "# Orvel tunnel\n\nAda Crewe built the Orvel tunnel. The tunnel opened on 3 March 1931. It is 503 m long."
)

// story is a run over a few pages, with all that the model replies. Without replies it has no model.
type story struct {
	objective string
	item      checklist.Item
	pages     corpustest.Pages
	replies   []string
	deepens   bool
	ranker    corpus.Ranker

	status        run.Status
	answer, lacks string
}

// scores is a cross-encoder that goes by a word in the passage. The key "" is for all others.
type scores map[string]float64

func (s scores) Score(_ context.Context, _ string, passages []string) (all []float64, _ error) {
	for i, passage := range passages {
		all = append(all, s[""])
		for word, score := range s {
			if word != "" && strings.Contains(passage, word) {
				all[i] = score
			}
		}
	}
	return all, nil
}

func (s story) check(t *testing.T) run.Result {
	t.Helper()
	store, _ := corpustest.NewStore(s.objective+s.item.Question, s.pages)
	store.Ranker = s.ranker
	config := Config{
		Objective: s.objective, Quick: true, Today: time.Date(2031, 3, 4, 0, 0, 0, 0, time.UTC), Store: store,
		Model: llm.New(nil, nil, journal.Discard()), OnStep: func(run.Step) {}, OnReply: func(string, string) {},
	}
	if s.item.ID = 1; s.objective == "" {
		config.Items = []checklist.Item{s.item}
	}
	if s.replies != nil {
		config.Model, _ = llmtest.Script(t, s.replies...)
	}
	r := New(config)
	for r.Step(t.Context()) {
	}
	for s.deepens && r.Deepen(t.Context()) {
	}
	var result run.Result
	r.Fill(&result)
	if status, _ := r.Ending(); status != s.status || !strings.Contains(result.Answer, s.answer) {
		t.Errorf("it ended %s with:\n%s\nwant %s with:\n%s", status, result.Answer, s.status, s.answer)
	}
	if s.lacks != "" && strings.Contains(result.Answer, s.lacks) {
		t.Errorf("%q is in:\n%s", s.lacks, result.Answer)
	}
	return result
}

func tell(t *testing.T, stories map[string]story) {
	for name, s := range stories {
		t.Run(name, func(t *testing.T) { s.check(t) })
	}
}

func web(pages ...string) corpustest.Pages {
	all := corpustest.Pages{}
	for i, text := range pages {
		all["http://"+string(rune('a'+i))+".test/page.md"] = text
	}
	return all
}

func TestReading(t *testing.T) {
	tell(t, map[string]story{
		"a short question is answered without a plan": {
			objective: "Who built the Orvel tunnel?", pages: web(tunnel),
			replies: []string{found, `{"answer":"Ada Crewe"}`, "Yes"},
			status:  run.Complete, answer: "**Ada Crewe**. Ada Crewe built the Orvel tunnel. [1]",
		},
		"what no passage answers is not found, and the closest is shown": {
			objective: "Who paid for the Orvel tunnel?", pages: web(tunnel), replies: []string{absent, "Unknown", "Nobody"},
			status: run.Incomplete, answer: "Not found: Who paid for the Orvel tunnel.\n\n> Closest passages:\n>\n> Ada Crewe built",
		},
		"an answer from the model's memory is not found": {
			objective: "Who paid for the Orvel tunnel?", pages: web(tunnel),
			replies: []string{found, `{"answer":"Lord Pell"}`, "Lord Pell financed the tunnel."},
			status:  run.Incomplete, answer: "Not found",
		},
		"a no is an answer": {
			objective: "Is the Orvel tunnel a kilometre long?", pages: web(tunnel),
			replies: []string{absent, "No", `{"answer":"No"}`, "No, it is 503 m long."},
			status:  run.Complete, answer: "**No**. It is 503 m long. [1]",
		},
		"a false premise is corrected": {
			objective: "Why did the Orvel tunnel open in 1950?", pages: web(tunnel),
			replies: []string{absent, "Unknown", "Wrong", "The tunnel opened on 3 March 1931."},
			status:  run.Complete, answer: "**The tunnel opened on 3 March 1931.** [1]",
		},
		"a true sentence beside the point corrects nothing": {
			objective: "Why did the Orvel tunnel open in 1950?", pages: web(tunnel),
			replies: []string{absent, "Unknown", "Wrong", "It is 503 m long.", "Nobody"},
			status:  run.Incomplete, answer: "Not found",
		},
		"a name that was read leads to the answer": {
			objective: "Where was the Orvel builder born?", pages: web(tunnel, "# Ada Crewe\n\nCrewe came from Leeds."),
			replies: []string{absent, "Unknown", "Ada Crewe", found, `{"answer":"Leeds"}`, "Yes", "Crewe came from Leeds."},
			status:  run.Complete, answer: "**Leeds**. Crewe came from Leeds. [1]",
		},
		"without a model there are only passages": {
			objective: "How long is the Orvel tunnel?", pages: web(tunnel),
			status: run.Unverified, answer: "Ada Crewe built the Orvel tunnel. The tunnel opened on 3 March 1931. It is 503 m long. [1]",
		},
		"a second site that differs is shown": {
			objective: "How long is the Orvel tunnel?", pages: web(tunnel, "# Bores\n\nThe Orvel tunnel measures 530 m."), deepens: true,
			replies: []string{found, `{"answer":"503 m"}`, "Yes", found, "530 m"},
			status:  run.Complete, answer: "Sources disagree: **530 m** – The Orvel tunnel measures 530 m. [2]",
		},
	})
}

func TestReadingWithACrossEncoder(t *testing.T) {
	tell(t, map[string]story{
		"a high score outweighs the model's doubt": {
			objective: "Who built the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": 9},
			replies: []string{absent + "@0.9", "Unknown", "Right", `{"answer":"Ada Crewe"}`, "Yes"},
			status:  run.Complete, answer: "**Ada Crewe**.",
		},
		"a low score outweighs its faint belief": {
			objective: "Who paid for the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": -9},
			replies: []string{found + "@0.6", "Unknown", "Nobody"}, status: run.Incomplete, answer: "Not found",
		},
		"no score refuses what the model is sure of": {
			objective: "Who built the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": -9},
			replies: []string{found, `{"answer":"Ada Crewe"}`, "Yes"}, status: run.Complete, answer: "**Ada Crewe**.",
		},
		"the page's sentence stands in for an answer from memory": {
			objective: "What of the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": 3, "built": 9},
			replies: []string{found, "{}", "Brass bands play marches there every summer.", "Yes"},
			status:  run.Complete, answer: "Ada Crewe built the Orvel tunnel. [1]", lacks: "bands",
		},
		"it does not stand in for a yes": {
			objective: "Who paid for the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": 9},
			replies: []string{found, `{"answer":"Yes"}`, "Yes", "Yes, brass bands play marches."},
			status:  run.Incomplete, answer: "Not found",
		},
		"what follows a yes that failed is no answer": {
			objective: "Can horses be ridden in the Orvel tunnel?", pages: web(tunnel), ranker: scores{"": 3},
			replies: []string{found, `{"answer":"Yes"}`, "Yes", "Yes, ponies gallop along marked bridleways. Ada Crewe built it.", absent},
			status:  run.Incomplete, answer: "Not found",
		},
		"quotes that only point to a section give way to it": {
			objective: "What are the dangers of the Orvel tunnel?", ranker: scores{"": -5, "listed": 9},
			pages: web("# Orvel tunnel\n\n## Use\n\nThe dangers of the tunnel are listed in Winter Warnings.\n\n## Fares\n\nA ride is free.\n\n" +
				"## Winter Warnings\n\nIce falls from the roof near both mouths."),
			replies: []string{found, "{}", "Brass bands play marches there.", "Yes", found, "{}", "Ice falls from the roof near both mouths."},
			status:  run.Complete, answer: "Ice falls",
		},
		"a detail that leans on another sentence is left out": {
			objective: "Why is the Orvel tunnel shut?", ranker: scores{"": 8},
			pages: web("# Orvel tunnel\n\nThe tunnel is shut because winter storms flooded its lower northern gallery.\n\n" +
				"Fares are low. Even so, the tunnel company paid shareholders generous yearly dividends throughout."),
			replies: []string{found, "{}", "The tunnel is shut because winter storms flooded its lower northern gallery."},
			status:  run.Complete, answer: "gallery.** [1]", lacks: "dividends",
		},
		"an explanation goes on with what bears on it, and nothing twice": {
			objective: "Why is the Orvel tunnel shut?", ranker: scores{"": 8, "souvenir": -9},
			pages: web("# Orvel tunnel\n\nThe tunnel is shut because winter storms flooded its lower northern gallery. " +
				"Engineers expect pumping and rewiring to take eleven months.\n\nA kiosk near the tunnel sells souvenir mugs, maps and postcards."),
			replies: []string{found, "{}", "The tunnel is shut because winter storms flooded its lower northern gallery. " +
				"A kiosk sells souvenir mugs. Winter storms flooded its gallery."},
			status: run.Complete, answer: "gallery.** [1] Engineers expect pumping and rewiring to take eleven months. [2]", lacks: "kiosk",
		},
	})
}

func TestTheBestSentenceIsReadByItself(t *testing.T) {
	const trains = "# Orvel tunnel\n\nAda Crewe drove the first train through the tunnel.\n\nTom Rye drove a train through it in 1950."
	first := checklist.Item{Kind: checklist.Fact, Question: "Who drove the first train?"}
	ranker := scores{"": 3, "Crewe": 5}
	tell(t, map[string]story{
		"where the whole brief seems to have no answer": {
			item: first, pages: web(trains), ranker: scores{"": 1, "Crewe": 2},
			replies: []string{absent, "Unknown", "Right", "Nobody", "Nobody", found, `{"answer":"Ada Crewe"}`, "Yes"},
			status:  run.Complete, answer: "**Ada Crewe**.",
		},
		"where a value comes from a sentence with less of the question": {
			item: first, pages: web(trains), ranker: ranker,
			replies: []string{found, `{"answer":"Tom Rye"}`, "Yes", found, `{"answer":"Ada Crewe"}`, "Yes"},
			status:  run.Complete, answer: "**Ada Crewe**.", lacks: "Rye",
		},
		"and if it gives no answer, that value is unsure": {
			item: first, pages: web(trains), ranker: ranker,
			replies: []string{found, `{"answer":"Tom Rye"}`, "Yes", absent}, status: run.Unverified, answer: "Tom Rye",
		},
	})
}

func TestThePartsOfARequestFitTogether(t *testing.T) {
	const manual = "# Vault\n\nTo save a vault, run:\n\n```\nsave vault plainfile\n```\n\n" +
		"To load a vault that was packed, load the vault with:\n\n```\nunpack vault archive\n```\n\n" +
		"To load it, run:\n\n```\nreplay vault plainfile\n```"
	planOf := func(kind, one, other string) string {
		return `{"questions":[{"ask":"` + one + `","kind":"` + kind + `"},{"ask":"` + other + `","kind":"` + kind + `"}]}`
	}
	tell(t, map[string]story{
		"a command takes the file that the one before made": {
			objective: "What saves a vault, and what loads it?", pages: web(manual),
			replies: []string{planOf("command", "What saves a vault?", "What loads a vault?"), "No", "A", "A"},
			status:  run.Complete, answer: "replay vault plainfile",
		},
		"a further value comes from the brief that was read": {
			objective: "Who built the Orvel tunnel, and how long is it?", pages: web(tunnel),
			replies: []string{
				planOf("fact", "Who built the Orvel tunnel?", "How long is the Orvel tunnel?"), "No",
				found, `{"answer":"Ada Crewe"}`, "Yes", found, `{"answer":"503 m"}`, "Yes",
			},
			status: run.Complete, answer: "**503 m**. It is 503 m long.",
		},
	})
}

func TestKinds(t *testing.T) {
	const mill = "# Pell mill\n\nThe Pell mill opened in 1907. Its race is 1.2 km long."
	tell(t, map[string]story{
		"one command is not taken for the steps unless it is seen to be them": {
			item:    checklist.Item{Kind: checklist.Steps, Question: "How do I build the gates?"},
			pages:   web("# Gates\n\nTo build the gates on a Mac, first run:\n\n```\ntools --install\n```"),
			replies: []string{"A", "No", absent, "Unknown", "Right", "Nobody", "Unknown"}, status: run.Incomplete, answer: "Not found",
		},
		"steps are copied with their amounts": {
			item:    checklist.Item{Kind: checklist.Steps, Question: "How do I bake flatbread?"},
			pages:   web("# Bake flatbread\n\n- 200 g flour\n- 1 cup water\n\nThen:\n\n1. Mix.\n2. Fry."),
			replies: []string{"Yes"}, status: run.Complete, answer: "- 200 g flour [1]\n- 1 cup water [1]\n\n1. Mix. [2]\n2. Fry. [2]",
		},
		"a command is pointed at, and copied": {
			item:    checklist.Item{Kind: checklist.Command, Question: "What lists the gates?"},
			pages:   web("# Gates\n\nTo list the gates, run:\n\n```\ngates --all\n```\n\nTo list open gates, run:\n\n```\ngates --open\n```"),
			replies: []string{"A"}, status: run.Complete, answer: "To list the gates, run: [1]\n\n```\ngates --all\n```",
		},
		"code converts and subtracts": {
			item: checklist.Item{
				Kind: checklist.Derived, Question: "How much longer?", Operation: checklist.Difference,
				Operands: []string{"How long is the Pell race?", "How long is the Orvel tunnel?"},
			},
			pages: web(tunnel, mill), replies: []string{found, "1.2 km", found, "503 m", "Yes"},
			status: run.Complete, answer: "**0.697 km** (1.2 km − 503 m)",
		},
		"code counts the years": {
			item: checklist.Item{
				Kind: checklist.Derived, Question: "How old?", Operation: checklist.Interval, Operands: []string{"When did Orvel open?"},
			},
			pages: web(tunnel), replies: []string{found, "1931", "Yes"}, status: run.Complete, answer: "**100 years** (3 March 1931 → today)",
		},
		"code says which is older": {
			item: checklist.Item{
				Kind: checklist.Either, Question: "Which is older?", Subjects: []string{"Orvel", "Pell"}, Operation: checklist.Smallest,
				Operands: []string{"When did Orvel open?", "When did Pell open?"},
			},
			pages: web(tunnel, mill), replies: []string{found, "1931", found, "1907"}, status: run.Complete, answer: "**Pell** (1907)",
		},
		"a comparison has a gap for an empty cell": {
			item:  checklist.Item{Kind: checklist.Comparison, Question: "Both", Subjects: []string{"Orvel", "Pell"}, Aspects: []string{"builder"}},
			pages: web(tunnel, mill), replies: []string{"Not a name.", "A", "Not a name.", "C"},
			status: run.Incomplete, answer: "| Builder | Ada Crewe built the Orvel tunnel. [1] | Not found |",
		},
		"a recommendation gives its reasons": {
			item:  checklist.Item{Kind: checklist.Recommendation, Question: "Orvel or Pell for a long walk?", Subjects: []string{"Orvel", "Pell"}},
			pages: web(tunnel, mill), replies: []string{found, "B", "Its race is 1.2 km long."},
			status: run.Complete, answer: "Recommendation: **Pell**. Its race is 1.2 km long. [1]",
		},
		"each document has a row": {
			item: checklist.Item{Kind: checklist.EachDocument, Question: "Totals", Aspects: []string{"total"}},
			pages: corpustest.Pages{
				"file:///a.md": "# A\n\nTotal: 12 EUR", "file:///b.md": "# B\n\nPlease pay 30 EUR.", "file:///c.md": "# C\n\nPaid.",
			},
			replies: []string{found, "30 EUR", absent},
			status:  run.Complete, answer: "| a.md | 12 EUR [1] |\n| b.md | 30 EUR [2] |\n| c.md | not found |",
		},
	})
}

func TestCodeComparesEachCandidatesAmountWithTheLimit(t *testing.T) {
	result := story{
		item:    checklist.Item{Kind: checklist.List, Question: "Tents under 2 kg", Members: "tents", Conditions: []string{"under 2 kg"}},
		pages:   web("# Tents\n\n| Tent | Weight (g) | Seats |\n|---|---|---|\n| Ridge | 1850 | 2 |\n| Fell | 2000 | 3 |"),
		replies: []string{`{"names":["Ridge","Fell","Wisp"]}`, "A", `{"names":[]}`},
		status:  run.Complete, answer: "- **Ridge** (1850 g) [1]",
	}.check(t)
	if len(result.RuledOut) != 1 || result.RuledOut[0].Name != "Fell" || len(result.Candidates) != 2 {
		t.Errorf("ruled out %+v of %+v", result.RuledOut, result.Candidates)
	}
}

func TestAListGivesMoreThanNames(t *testing.T) {
	tell(t, map[string]story{
		"members of one list bring the whole list": {
			item:    checklist.Item{Kind: checklist.List, Question: "What goes into flatbread?", Members: "ingredients"},
			pages:   web("# Flatbread\n\n- flour\n- water\n- salt"),
			replies: []string{`{"names":["flour","salt"]}`, "Yes", "Yes"}, status: run.Complete, answer: "- flour [1]\n- water [1]\n- salt [1]",
		},
		"a member comes with its own sentence": {
			item:    checklist.Item{Kind: checklist.List, Question: "Which ferries sail?", Members: "ferries"},
			pages:   web("# Ferries\n\nThe Heron sails to the island every morning. The Tern sails along the coast in summer."),
			replies: []string{`{"names":["Heron","Tern"]}`, "Yes", "Yes"}, status: run.Complete,
			answer: "- **Tern**: The Tern sails along the coast in summer. [2]",
		},
	})
}
