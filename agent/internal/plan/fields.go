package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
)

const (
	subjectTokens = 32
	// nameWords is the length up to which an objective is taken for its own subject.
	nameWords = 3
)

// Fields gives an item for each value and each array of a schema, about the objective's subject. A lone array takes its
// kind from the objective: it may hold a list's members, the things compared, steps, or the library's files.
func (p Planner) Fields(ctx context.Context, root *schema.Field, objective string) []checklist.Item {
	subject := strings.TrimRight(strings.Join(strings.Fields(objective), " "), "?.")
	if len(strings.Fields(subject)) > nameWords && root.Type == schema.Object {
		type about struct {
			Thing string `json:"thing"`
		}
		reply, _ := llm.Fill[about](ctx, p.Model, "subject", p.fields(subject), subjectTokens)
		subject = cmp.Or(check.Spelling(reply.Thing, subject), subject)
	}
	items := FieldsOf(root, subject)
	isArray := func(item checklist.Item) bool { return item.Kind == checklist.List }
	at := slices.IndexFunc(items, isArray)
	if at < 0 || len(items) > 1 || !p.Model.Available() {
		return items
	}
	planned := p.Make(ctx, objective)[0]
	if slices.Contains([]checklist.Kind{checklist.List, checklist.Comparison, checklist.Steps, checklist.EachDocument}, planned.Kind) {
		planned.Field, planned.Each = items[at].Field, nil
		items[at] = planned
	}
	return items
}

// FieldsOf gives an item for each value and each array of a schema, about a subject, which may be empty. The fields
// beside a name are about the thing that is found for it.
func FieldsOf(root *schema.Field, subject string) (items []checklist.Item) {
	var add func(field *schema.Field, subject string, after int)
	add = func(field *schema.Field, subject string, after int) {
		if field.IsConstant() {
			return
		}
		if field.Type != schema.Object {
			items = append(items, itemFor(field, subject, len(items)+1, after))
			return
		}
		key := field.Key()
		if key != nil && (subject != "" || field.Parent != nil) {
			add(key, subject, after)
			subject, after = checklist.Slot, len(items)
		} else {
			key = nil
		}
		for _, inner := range field.Fields {
			if inner != key {
				add(inner, subject, after)
			}
		}
	}
	add(root, subject, 0)
	return items
}

func itemFor(field *schema.Field, subject string, id, after int) checklist.Item {
	item := checklist.Item{ID: id, Kind: checklist.Fact, Question: cmp.Or(field.Question(subject), "value"), Field: field.Path, After: after}
	switch field.Type {
	case schema.Boolean:
		item.Kind = checklist.YesNo
	case schema.Array:
		item.Kind, item.Members = checklist.List, field.Label()
		if field.Least > 1 {
			item.Count = min(field.Least, checklist.MostMembers)
		}
	}
	return item
}
