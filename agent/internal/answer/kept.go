package answer

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// Kept is a finished item of a run that another version of the engine began. Its journal cannot be replayed, so the
// item is carried over as it was worded.
type Kept struct {
	run.Item
	text, field string
	from        *run.Result
}

// Keep gives the finished items of a stored result by their IDs. The items are those that the run began with.
func Keep(stored *run.Result, items []checklist.Item, lang *language.Language) map[int]*Kept {
	kept, sections := map[int]*Kept{}, sectionsOf(stored.Answer, lang.Labels)
	for _, item := range stored.Checklist {
		text := stored.Answer
		if len(item.Citations) == 0 || len(sections) == 0 && len(stored.Checklist) > 1 {
			continue
		} else if len(stored.Checklist) > 1 {
			text, sections = sections[0], sections[1:]
		}
		// A quote that the run's model has yet to check is still work to do.
		isDone := item.State == checklist.Answered || item.State == checklist.Unchecked && stored.Model == ""
		if isDone && item.ID <= len(items) {
			kept[item.ID] = &Kept{item, text, items[item.ID-1].Field, stored}
		}
	}
	return kept
}

// sectionsOf cuts an answer of several items into the text of each that has citations. Such a text opens with a heading
// or with the label of a view. Gaps are left out.
func sectionsOf(answer string, labels language.Labels) (sections []string) {
	isInCode := false
	for paragraph := range strings.SplitSeq(answer, "\n\n") {
		opens := func(starts ...string) bool {
			return !isInCode && slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(paragraph, start) })
		}
		switch {
		case opens("### ", labels.Opinion+":", labels.Recommendation+":"):
			sections = append(sections, paragraph)
		case len(sections) > 0 && !opens(labels.NotFound+":"):
			sections[len(sections)-1] += "\n\n" + paragraph
		}
		isInCode = isInCode != (strings.Count(paragraph, "```")%2 == 1)
	}
	return sections
}

// addTo adds all that the item had to a result and its values, under new numbers. It gives the item's text.
func (k *Kept) addTo(result *run.Result, values map[string]schema.Value, c *citer) string {
	number := func(old int) int {
		if old < 1 || old > len(k.from.Citations) {
			return 0
		}
		return c.number(k.from.Citations[old-1])
	}
	numbers := func(old []int) (ids []int) {
		for _, id := range old {
			ids = append(ids, number(id))
		}
		return ids
	}
	item := k.Item
	item.Citations = numbers(item.Citations)
	result.Checklist = append(result.Checklist, item)
	for _, claim := range k.from.Claims {
		if claim.Item == item.ID {
			claim.Citations = numbers(claim.Citations)
			result.Claims = append(result.Claims, claim)
		}
	}
	for pointer, ids := range k.from.DataCitations {
		if path := "#" + pointer; k.field != "" && (path == k.field || strings.HasPrefix(path, k.field+"/")) {
			values[path] = schema.Value{JSON: valueAt(k.from.Data, pointer), Citations: numbers(ids)}
		}
	}
	return reports.Renumber(run.Result{Answer: k.text, Citations: k.from.Citations}, number)
}

// valueAt follows a JSON Pointer. It gives nil where that leads nowhere.
func valueAt(data json.RawMessage, pointer string) json.RawMessage {
	for _, step := range strings.Split(pointer, "/")[1:] {
		var object map[string]json.RawMessage
		var array []json.RawMessage
		if json.Unmarshal(data, &object) == nil {
			data = object[schema.UnescapeKey(step)]
		} else if at, err := strconv.Atoi(step); err == nil && json.Unmarshal(data, &array) == nil && 0 <= at && at < len(array) {
			data = array[at]
		} else {
			return nil
		}
	}
	return data
}
