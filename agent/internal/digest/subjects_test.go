package digest

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/checklist"
)

func TestABriefingOnTwoSubjectsHasAPartOnEach(t *testing.T) {
	const one, other = " runs under the river from the old quay to the north bank.", " has carried carts and sheep for many years."
	for theme, titles := range map[string][2]string{
		"the Orvel tunnel and the Pell ferry": {"Orvel tunnel", "Pell ferry"},
		"the Orvel and Pell tunnels":          {"Orvel tunnel", "Pell tunnel"},
		"Orvel aquaria and Pell ferries":      {"Orvel aquarium", "Pell ferry"},
	} {
		pages := corpustest.Pages{
			"http://a.test/page.md": "# " + titles[0] + "\n\nThe " + titles[0] + one,
			"http://b.test/page.md": "# " + titles[1] + "\n\nThe " + titles[1] + other,
		}
		got, _ := made(t, checklist.Item{Kind: checklist.Overview, Question: "Brief me", Theme: theme}, pages)
		if !strings.Contains(got, one) || !strings.Contains(got, other) || strings.Contains(got, "Not found") {
			t.Errorf("on %s:\n%s", theme, got)
		}
	}
}

func TestABriefingNamesTheSubjectThatItLeavesOut(t *testing.T) {
	pages := corpustest.Pages{
		"http://a.test/page.md": "# Orvel tunnel\n\nThe Orvel tunnel runs under the river from the old quay to the north bank.",
		"http://b.test/page.md": "# Pell ferry\n\nThe Pell ferry has carried carts and sheep over the sound for many years.",
	}
	item := checklist.Item{
		Kind: checklist.Overview, Question: "Brief me", Theme: "the Orvel tunnel and the Pell ferry", Length: 1, Unit: checklist.Sentences,
	}
	got, _ := made(t, item, pages)
	left := "the Pell ferry"
	if strings.Contains(got, "carts") {
		left = "the Orvel tunnel"
	}
	if !strings.Contains(got, "Not found: "+left) {
		t.Errorf("got:\n%s", got)
	}
}

func TestANameWithAndInItIsOneSubject(t *testing.T) {
	pages := corpustest.Pages{
		"http://a.test/page.md": "# Orvel\n\nOrvel is a small town on the north bank of the river.",
		"http://b.test/page.md": "# Pell\n\nPell is an island on which farmers have kept sheep for many years.",
		"http://c.test/page.md": "# Orvel and Pell\n\nOrvel and Pell is a firm that prints charts for sailors and pilots.",
	}
	item := checklist.Item{Kind: checklist.Overview, Question: "Brief me", Theme: "Orvel and Pell"}
	if got, _ := made(t, item, pages); !strings.Contains(got, "prints charts") {
		t.Errorf("got:\n%s", got)
	}
}
