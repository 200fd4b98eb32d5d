// Package llmtest gives unit tests a model that follows a script.
package llmtest

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Model gives its replies in order. The test fails on a call that has none, on a choice that does not offer its reply,
// and when a reply is left over. It passes the test of a verifier unscripted,
// and takes a request for a plain question unless its script says otherwise.
type Model struct {
	tb      testing.TB
	mu      sync.Mutex
	replies []string
	// IsGullible makes it fail that test.
	IsGullible bool
	// Prompts are those of the script that were sent.
	Prompts []string
}

// Script gives a client of a model with these replies. A label may have its odds after an "@", as in "Yes@0.4"; the
// other labels share the rest.
func Script(tb testing.TB, replies ...string) (llm.Client, *Model) {
	m := &Model{tb: tb, replies: replies}
	tb.Cleanup(func() {
		if len(m.replies) > 0 {
			tb.Errorf("the model was never asked for %q", m.replies)
		}
	})
	return llm.New(m, nil, journal.Discard()), m
}

// Ask gives the next reply.
func (m *Model) Ask(_ context.Context, request model.Request) (model.Reply, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	prompt := request.Messages[len(request.Messages)-1].Content
	if prompt == prompts.Render("control", prompts.Fields{}) {
		label := map[bool]string{true: "Yes", false: "No"}[m.IsGullible]
		return model.Reply{Text: label, Odds: map[string]float64{label: 1}, Calls: 1}, nil
	}
	isScripted := len(m.replies) > 0 && slices.Contains(request.Choices, strings.Split(m.replies[0], "@")[0])
	if strings.Contains(prompt, prompts.Purposes[1]) && !isScripted {
		return model.Reply{Text: "B", Odds: map[string]float64{"B": 1}, Calls: 1}, nil
	}
	if m.Prompts = append(m.Prompts, prompt); len(m.replies) == 0 {
		m.tb.Errorf("the model did not expect:\n%s", prompt)
		return model.Reply{}, model.ErrUnavailable
	}
	reply := model.Reply{Text: m.replies[0], Calls: 1}
	if m.replies = m.replies[1:]; len(request.Choices) == 0 {
		return reply, nil
	}
	label, odds, _ := strings.Cut(reply.Text, "@")
	if !slices.Contains(request.Choices, label) {
		m.tb.Errorf("%q is none of %q, in:\n%s", label, request.Choices, prompt)
	}
	chance, err := strconv.ParseFloat(odds, 64)
	if err != nil {
		chance = 1
	}
	reply.Text, reply.Odds = label, map[string]float64{}
	for _, other := range request.Choices {
		reply.Odds[other] = (1 - chance) / float64(len(request.Choices)-1)
	}
	reply.Odds[label] = chance
	return reply, nil
}
