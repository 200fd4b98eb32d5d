package llm

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/tools/model"
)

type answering func(model.Request) (model.Reply, error)

func (f answering) Ask(_ context.Context, request model.Request) (model.Reply, error) {
	return f(request)
}

func TestFillSendsItsTypesSchemaAndReadsPastAFence(t *testing.T) {
	type reply struct {
		Names []string `json:"names"`
		Size  string   `json:"size" enum:"small,large"`
	}
	var sent string
	c := New(answering(func(request model.Request) (model.Reply, error) {
		sent = string(request.Schema)
		return model.Reply{Text: "Here:\n```json\n{\"names\":[\"Ada\"],\"size\":\"small\"}\n```\nAnything else?"}, nil
	}), nil, journal.Discard())
	got, ok := Fill[reply](t.Context(), c, "names", prompts.Fields{}, 20)
	if !ok || len(got.Names) != 1 || got.Size != "small" {
		t.Errorf("got %+v, %v", got, ok)
	}
	if !strings.Contains(sent, `"enum":["small","large"]`) || !strings.Contains(sent, `"maxItems"`) || strings.Contains(sent, "null") {
		t.Errorf("the schema is %s", sent)
	}
}

func TestNoPromptIsSentTwice(t *testing.T) {
	c := New(answering(func(model.Request) (model.Reply, error) { return model.Reply{Text: "Ada", Calls: 1}, nil }), nil, journal.Discard())
	for _, question := range []string{"Who?", "Who?", "Where?"} {
		c.Line(t.Context(), "extract", prompts.Fields{Question: question}, 5)
	}
	if calls := c.Usage().Calls; calls != 2 {
		t.Errorf("%d calls", calls)
	}
}

func TestAFailureEndsTheModelsUseButALongPromptDoesNot(t *testing.T) {
	for failure, isAvailable := range map[error]bool{model.ErrUnavailable: false, model.ErrTooLong: true} {
		c := New(answering(func(model.Request) (model.Reply, error) { return model.Reply{}, failure }), nil, journal.Discard())
		_, ok := c.Line(t.Context(), "extract", prompts.Fields{}, 5)
		if ok || c.Available() != isAvailable || errors.Is(c.Err(), failure) == isAvailable {
			t.Errorf("after %v: available %v, error %v", failure, c.Available(), c.Err())
		}
	}
}
