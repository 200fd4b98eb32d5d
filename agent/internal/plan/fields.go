package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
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
		subject = p.withoutLabels(cmp.Or(check.Spelling(reply.Thing, subject), subject), root)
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

// withoutLabels cuts a subject where it has the fields' own names, as in "the height and weight of" a thing. It gives
// the one piece that names something, or else the whole.
func (p Planner) withoutLabels(subject string, root *schema.Field) string {
	var labels, named []string
	for _, field := range root.Fields {
		labels = append(labels, p.Language.Terms(field.Label())...)
	}
	words := strings.Fields(subject)
	isLabel := func(word string) bool {
		return !language.IsCapitalised(word) && !p.Language.IsStop(word) && check.Coverage(rank.Terms(word), labels) == 1
	}
	if !slices.ContainsFunc(words, isLabel) {
		return subject
	}
	for i, word := range words {
		if isLabel(word) {
			words[i] = ","
		}
	}
	for piece := range strings.SplitSeq(strings.Join(words, " "), ",") {
		own := strings.Fields(piece)
		first, end := slices.IndexFunc(own, func(word string) bool { return !p.Language.IsStop(word) }), len(own)
		for end > 0 && p.Language.IsStop(own[end-1]) {
			end--
		}
		if first >= 0 && slices.ContainsFunc(own[first:end], language.IsCapitalised) {
			named = append(named, strings.TrimSuffix(strings.Join(own[first:end], " "), "'s"))
		}
	}
	if len(named) != 1 {
		return subject
	}
	return named[0]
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
