package statement

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// isMadeUp reports whether the statement's record has nothing but its kind from the task, or is mostly other words.
func (t Task) isMadeUp(text string) bool {
	own := words.Without(words.Stems(t.Which), words.Stems(t.Kind))
	return t.Which != "" && 2*words.Shared(own, words.Stems(text)) <= max(len(own)-1, 0)
}

// askRecord looks again for the words that name the record. The model may only copy them.
func (t Task) askRecord(ctx context.Context, model llm.Client, text string) string {
	const longestName = 3
	names := phrasesOf(without(text, t.spans()...), longestName)
	reply, _ := llm.FillFrom[struct {
		Search string `json:"search"`
	}](ctx, model, "record_name", prompts.Fields{Question: text, Subject: cmp.Or(t.Kind, "entry")}, nameTokens, llm.Choices{"search": names})
	if !words.Within(words.Content(reply.Search), words.Content(text)) {
		return ""
	}
	name := strings.TrimSpace(without(reply.Search, t.Kind))
	return cmp.Or(spanOf(text, name), name)
}

// phrasesOf gives the runs of up to so many words that a clause of text has once its filler is gone, after "" for none.
func phrasesOf(text string, longest int) []string {
	phrases := append([]string{""}, Quotes(text)...)
	for _, clause := range cut(text, clauseEnd) {
		all := slices.DeleteFunc(words.Split(clause), words.Task.Filler.Is)
		for start := range all {
			for end := start; end < min(len(all), start+longest); end++ {
				phrases = append(phrases, strings.Join(all[start:end+1], " "))
			}
		}
	}
	slices.Sort(phrases)
	return slices.Compact(phrases)
}

// AskUser looks again for who signs in, now that a site asks for it by this label.
func (t *Task) AskUser(ctx context.Context, model llm.Client, label string) {
	if place := t.placeFor(label); place != "" && !words.Label.User.In(label) {
		t.User = place
	} else if t.User == "" || !t.SignsIn && !words.Label.User.In(label) {
		t.User = t.askLogin(ctx, model)
	}
	t.Rest = slices.DeleteFunc(t.Rest, func(rest string) bool { return rest == t.User })
	// A small model makes a value of the project to sign in to.
	t.Set = slices.DeleteFunc(t.Set, func(v Value) bool {
		said := words.Stems(v.Field + " " + v.To)
		return t.Do == Create && !words.Label.User.In(label) && locate(v.To, t.User) != nil && words.Shared(words.Stems(label), said) > 0
	})
}

// askLogin leaves the reply free: held to the task's words, a small model takes any, and a sign-in is tried only once.
func (t Task) askLogin(ctx context.Context, model llm.Client) string {
	fields, free := prompts.Fields{Question: strings.TrimSpace(t.opening + " " + t.Text)}, t.opening+" "+t.Own
	reply, _ := llm.Fill[struct {
		Login string `json:"login"`
	}](ctx, model, "sign_in_name", fields, nameTokens)
	if name := spanOf(free, reply.Login); len(strings.Fields(name)) == 1 {
		return name
	}
	return ""
}

// placeFor gives the team or the project that a site asks for in place of a person: what the task signs in to, or
// gives beside the first word of the field's label.
func (t *Task) placeFor(label string) string {
	for _, clause := range append([]string{t.opening}, cut(t.Text, stepEnd)...) {
		clause = strings.TrimSpace(stepEnd.ReplaceAllString(clause, " "))
		if place := toPlace.FindStringSubmatch(clause); place != nil && !words.Task.Things.Is(place[1]) {
			return unquoted(place[1])
		}
		said, asked := slices.DeleteFunc(words.Split(words.Task.Renames.Remove(clause)), words.Task.Filler.Is), words.Plain(label)
		for _, word := range said {
			if len(asked) > 0 && locate(clause, "the "+word+" "+asked[0]) != nil {
				return word
			}
		}
		if last := len(said) - 1; last > 0 && len(asked) > 0 && strings.EqualFold(said[last-1], asked[0]) && !words.Label.User.Is(said[last]) {
			return said[last]
		}
	}
	return ""
}

// ValueFor gives the words of the task that the model would put into a field, or "".
func (t Task) ValueFor(ctx context.Context, model llm.Client, label string) string {
	reply, _ := llm.Fill[struct {
		Value string `json:"value"`
	}](ctx, model, "value", prompts.Fields{Question: t.Text, Subject: label}, 2*nameTokens)
	return spanOf(t.Text, strings.TrimSuffix(reply.Value, "."))
}

// AskValue looks again for the value of a field that a form requires. It must be one that the statement had no place for.
func (t *Task) AskValue(ctx context.Context, model llm.Client, label string) (Value, bool) {
	if len(t.Rest) == 0 {
		return Value{}, false
	}
	more := *t
	more.Set = append(slices.Clone(t.Set), Value{Field: label, To: spanOf(t.Own, t.ValueFor(ctx, model, label))})
	value := more.Set[len(more.Set)-1]
	more.Rest = slices.DeleteFunc(slices.Clone(t.Rest), func(rest string) bool { return locate(value.To, rest) != nil })
	if len(more.Rest) == len(t.Rest) || more.wholeValues().err != nil {
		return Value{}, false
	}
	*t = more
	return value, true
}
