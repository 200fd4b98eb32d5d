package modeltest

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/localbrowse/localbrowse/internal/prompts"
)

func TestEveryPromptIsRecognisedWithItsFields(t *testing.T) {
	full := prompts.Fields{
		Passages: []string{"# One\nFirst text.", "# Two\nSecond text."}, Options: []string{"this", "that"}, Question: "Which one?",
		Subject: "a thing", Claim: "It is so.", Language: "French", Sentences: 3, Amended: true,
		Turns: []prompts.Turn{{Question: "Who?", Answer: "Ada"}, {Question: "Where?"}},
	}
	bare := prompts.Fields{Question: "Which one?", Subject: "a thing", Passages: []string{"Text."}, Options: []string{"this"}, Sentences: 4}
	for _, fields := range []prompts.Fields{full, bare} {
		for _, template := range slices.Sorted(maps.Keys(honest)) {
			prompt := prompts.Render(template, fields)
			if got, shown := recognise(prompt); got != template || prompts.Render(got, shown) != prompt {
				t.Errorf("%s is taken for %q with %+v", template, got, shown)
			}
		}
	}
	// The prompts for one sentence and for two spell out no number to read back.
	for full.Sentences = 1; full.Sentences <= 2; full.Sentences++ {
		if got, shown := recognise(prompts.Render("write", full)); got != "write" || shown.Question != full.Question {
			t.Errorf("write is taken for %q with %+v", got, shown)
		}
	}
}

func TestTheReaderAnswersOnlyWhatThePassagesSay(t *testing.T) {
	m, passages := New(t), []string{"# Orvel tunnel\nAda Crewe built it. The tunnel opened in 1931.\nIt is 503 m long."}
	for question, want := range map[string]string{
		"Who built the Orvel tunnel?": "Ada Crewe", "When did the tunnel open?": "1931", "How long is the Orvel tunnel?": "503 m",
		"How wide is the Orvel tunnel?": unknown,
	} {
		fields := prompts.Fields{Passages: passages, Question: question}
		_, value := m.Reply(t.Context(), prompts.Render("extract", fields))
		c, verdict := m.Reply(t.Context(), prompts.Render("answers", fields))
		if value != want || verdict != c.Verdict(want != unknown) || len(c.Labels) < 2 {
			t.Errorf("%s gives %q, and %q of %q", question, value, verdict, c.Labels)
		}
	}
}

// watched notes a test's failures in place of failing it.
type watched struct {
	testing.TB
	failures []string
}

func (w *watched) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestACallWithoutAScriptFailsTheTest(t *testing.T) {
	test := &watched{TB: t}
	m, probe := New(test), prompts.Render("probe_short", prompts.Fields{Subject: "7", Passages: []string{"A note."}})
	m.Reply(t.Context(), "Words of no template.")
	m.Reply(t.Context(), probe)
	m.On("no such template", Says(""))
	m.On("probe_short", Says("Hello."))
	if _, reply := m.Reply(t.Context(), probe); reply != "Hello." || len(test.failures) != 3 {
		t.Errorf("got %q after %q", reply, test.failures)
	}
}
