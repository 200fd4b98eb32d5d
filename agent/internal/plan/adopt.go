package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// longestQuestion is in bytes.
const longestQuestion = 16_000

var kinds = []checklist.Kind{
	checklist.Fact, checklist.YesNo, checklist.Either, checklist.List, checklist.Comparison, checklist.Steps, checklist.Command,
	checklist.Explanation, checklist.Opinion, checklist.Recommendation, checklist.Overview, checklist.Derived, checklist.EachDocument,
}

// Adopt checks a checklist that the user wrote, and numbers it. An item without a kind is planned from its question.
func Adopt(given []checklist.Item, lang *language.Language) ([]checklist.Item, error) {
	var items []checklist.Item
	newID := map[int]int{}
	for i, item := range given {
		item.Question = tidy(item.Question)
		if err := checkItem(item, newID); err != nil {
			return nil, fmt.Errorf("item %d of the checklist: %w", i+1, err)
		}
		planned, before := []checklist.Item{item}, len(items)
		if item.Kind == "" && item.After == 0 {
			planned = Make(item.Question, lang)
		}
		for _, p := range planned {
			switch p.ID = len(items) + 1; {
			case item.After != 0:
				p.After = newID[item.After]
			case p.After != 0:
				p.After += before
			}
			items = append(items, withDefaults(p))
		}
		newID[item.ID] = len(items)
	}
	return items, nil
}

func withDefaults(item checklist.Item) checklist.Item {
	if item.Kind == "" {
		item.Kind = checklist.Fact
	}
	if item.Kind == checklist.Overview && item.Topic == "" {
		item.Topic = item.Question
	}
	if item.Kind == checklist.List && item.Members == "" {
		item.Members = item.Question
	}
	return item
}

func checkItem(item checklist.Item, earlier map[int]int) error {
	operands := len(item.Operands)
	isComputable := map[checklist.Operation]bool{
		checklist.Count: operands == 0, checklist.Largest: operands == 0, checklist.Smallest: operands == 0,
		checklist.Sum: operands != 1, checklist.Difference: operands == 2, checklist.Interval: operands == 1 || operands == 2,
	}
	hasNoSlot := func(question string) bool { return !strings.Contains(question, checklist.Slot) }
	switch {
	case language.Bare(item.Question) == "" || len(item.Question) > longestQuestion:
		return fmt.Errorf("it needs a question, of at most %d bytes", longestQuestion)
	case item.Kind != "" && !slices.Contains(kinds, item.Kind):
		return fmt.Errorf("there is no kind %q; leave it out, or use one of %v", item.Kind, kinds)
	case item.After != 0 && earlier[item.After] == 0:
		return fmt.Errorf("after is %d, but no item above it has that id", item.After)
	case item.After == 0 && !hasNoSlot(item.Question):
		return errors.New("its question has {}, so it needs after: the id of the item whose answer goes there")
	case (item.Kind == checklist.Either || item.Kind == checklist.Comparison) && len(item.Subjects) < 2:
		return errors.New("it needs at least two subjects")
	case item.Kind == checklist.EachDocument && len(item.Aspects) == 0:
		return errors.New("it needs aspects: the values to take from each document")
	case item.Count < 0 || item.Count > MostMembers:
		return fmt.Errorf("its count must be from 1 to %d, or left out for all members", MostMembers)
	case item.Distributive && (len(item.Each) == 0 || item.Count == 0), slices.ContainsFunc(item.Each, hasNoSlot):
		return errors.New("each needs questions with {} for the member's name, and distributive needs each and a count")
	case (item.Kind == checklist.Derived || item.Operation != "" || operands > 0) && (item.Kind != checklist.Derived || !isComputable[item.Operation]):
		return errors.New("a derived item needs an operation: difference or interval with two operands, sum with several, or count, sum, largest or smallest with none")
	}
	return nil
}
