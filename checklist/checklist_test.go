package checklist

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAdoptNumbersItemsAndMovesStoredFieldsIntoTheQuestion(t *testing.T) {
	items, err := Adopt([]Item{
		{ID: 7, Question: "Who  built it", Topic: "the Orvel tunnel"},
		{Question: "Where was {} born?", After: 7},
		{Kind: Overview, Question: "Tides", Topic: "tides", Section: "Causes"},
		{Kind: Steps, Question: "How to bake bread", Preparation: true},
	})
	var got []string
	for _, item := range items {
		got = append(got, fmt.Sprintf("%d %d %s %s%s%s", item.ID, item.After, item.Kind, item.Question, item.Topic, item.Section))
	}
	want := []string{
		"1 0  Who built it (the Orvel tunnel)", "2 1  Where was {} born?", "3 0 explanation Tides (Causes)",
		"4 0 explanation How to bake bread (what is needed beforehand)",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAdoptSaysWhatAnItemNeeds(t *testing.T) {
	for want, item := range map[string]Item{
		"needs a question": {Question: "?"},
		"no kind":          {Question: "Why?", Kind: "poem"},
		"no item above":    {Question: "Why?", After: 3},
		"needs after":      {Question: "Where was {} born?"},
		"two subjects":     {Question: "Compare", Kind: Comparison, Subjects: []string{"tea"}},
		"needs aspects":    {Question: "Each", Kind: EachDocument},
		"its count":        {Question: "Name", Kind: List, Count: MostMembers + 1},
		"an operation":     {Question: "Sum", Kind: Derived, Operation: Difference, Operands: []string{"one"}},
	} {
		if _, err := Adopt([]Item{item}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", item, err, want)
		}
	}
}

func TestReplaceKeepsWhatWaitsForWhat(t *testing.T) {
	items := []Item{{ID: 1}, {ID: 2}, {ID: 3, After: 2}, {ID: 4, After: 1}}
	var after []int
	for _, item := range Replace(items, 2, []Item{{ID: 1}, {ID: 2, After: 1}}) {
		after = append(after, item.After)
	}
	if want := []int{0, 0, 2, 3, 1}; !slices.Equal(after, want) {
		t.Errorf("got %v, want %v", after, want)
	}
}

func TestViewsComeLastWithWhatWaitsForThem(t *testing.T) {
	items := []Item{{ID: 1, Kind: Recommendation}, {ID: 2, After: 1}, {ID: 3}}
	if got := InOrder(items); !slices.Equal(got, []int{3, 1, 2}) {
		t.Errorf("got %v", got)
	}
}
