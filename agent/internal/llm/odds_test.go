package llm_test

import (
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
	"github.com/localbrowse/localbrowse/tools/model"
)

func TestABareWordIsLikelyAndNeverSure(t *testing.T) {
	client := llm.New(model.Wrap(modeltest.New(t), 1), nil, journal.Discard())
	odds, ok := client.Choose(t.Context(), "control", prompts.Fields{}, "Yes", "No", "Unknown")
	sure := min(reader.Sure, model.DefaultSettings().Overrule)
	if !ok || odds["No"] < reader.Likely || odds["No"] >= sure || odds["Yes"] >= reader.Faint {
		t.Errorf("the odds are %v, %v", odds, ok)
	}
}
