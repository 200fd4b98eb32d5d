package regression

import (
	"fmt"
	"slices"
	"strings"
)

// Select keeps the tasks whose id or kind is in only, and of those an evenly spread sample.
// An empty only and a sample of 0 keep all.
func Select(tasks []Task, only []string, sample int) ([]Task, error) {
	for _, name := range only {
		if !slices.ContainsFunc(tasks, func(task Task) bool { return task.ID == name || task.Kind == name }) {
			return nil, fmt.Errorf("no task of this suite has the id or kind %q; --list shows them", name)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(tasks), func(task Task) bool {
		return len(only) > 0 && !slices.Contains(only, task.ID) && !slices.Contains(only, task.Kind)
	})
	if sample <= 0 || sample >= len(kept) {
		return kept, nil
	}
	return spread(kept, sample), nil
}

// spread gives each kind its share of the sample, and keeps the tasks' order.
func spread(tasks []Task, sample int) []Task {
	byKind := slices.Clone(tasks)
	slices.SortStableFunc(byKind, func(a, b Task) int { return strings.Compare(a.Kind, b.Kind) })
	taken := map[string]bool{}
	for i := range sample {
		taken[byKind[i*len(tasks)/sample].ID] = true
	}
	return slices.DeleteFunc(tasks, func(task Task) bool { return !taken[task.ID] })
}
