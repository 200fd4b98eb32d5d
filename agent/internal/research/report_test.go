package research

import (
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/run"
)

func TestAReportIsWholeAtOnceAndBetterAfterDeepening(t *testing.T) {
	pages := corpustest.Pages{
		"file:///mill.md":  "# Mill\n\nEven now, the old mill grinds rye. Its wheel is made of oak. Tours begin at noon. Dogs stay outside.",
		"file:///forge.md": "# Forge\n\nTo this day, the forge makes nails. Its anvil came from Pell. Classes run in winter. Bring good gloves.",
	}
	draft := []string{"A", `{"kind":"summary","topic":"","unit":"bullets"}`, "No", "B", "The old mill grinds rye."}
	tell(t, map[string]story{
		"first answer": {
			objective: "Sum these up in bullets", pages: pages, replies: draft,
			status: run.Complete, answer: "- To this day, the forge makes nails.",
		},
		"deepened": {
			objective: "Sum these up in bullets", pages: pages, replies: append(draft, "The forge makes nails."), deepens: true,
			status: run.Complete, answer: "- The forge makes nails.",
		},
	})
}
