// Package statement turns a task's words into typed data. The model states the task, and code accepts the statement
// only where the words bear it out.
package statement

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// What a task does. Press is any other deed that a button names, such as to renew or to approve.
const (
	Look     = "look"
	Create   = "create"
	Edit     = "edit"
	Delete   = "delete"
	Download = "download"
	Send     = "send"
	Press    = "press"
	Steps    = "steps"
	SignIn   = "signin"
)

// What a step does.
const (
	Click   = "click"
	Type    = "type"
	Select  = "select"
	Untick  = "untick"
	Hover   = "hover"
	Drag    = "drag"
	Confirm = "confirm"
)

const replyTokens, nameTokens = 300, 20

// stated is the model's reply.
type stated struct {
	User  string  `json:"user"`
	Do    string  `json:"do"`
	Kind  string  `json:"kind"`
	Which string  `json:"which"`
	Set   []Value `json:"set"`
	Ask   string  `json:"ask,omitempty"`
}

// Value is what a field is to hold. Or is for when the site refuses To.
type Value struct {
	Field string `json:"field"`
	To    string `json:"to"`
	Or    string `json:"or,omitempty"`
}

// Step is one action that a task names.
type Step struct {
	Do   string `json:"do" enum:"click,type,select,untick,hover,drag,confirm"`
	On   string `json:"on"`
	Text string `json:"text,omitempty"`
}

// Task is a statement that the words bear out. User, Which and each value are spans of Text, but for a checkbox's
// state and for text that the task asks to have written. Kind and the names of fields may be the model's own words.
type Task struct {
	stated
	Steps []Step
	// Text is the task without what it forbids, and Own is Text without the user, the record, the values and what it denies.
	Text, Own string
	// Rest are names and numbers of the task that the statement has no place for. A change must account for them.
	Rest []string
	// Tail is what the task goes on to say of Which, as in "the post about tides [in winter]".
	Tail string
	// IsConditional marks a change that is for its record only if that meets a condition.
	IsConditional, SignsIn bool
	// Unmet is a clause that none of the Steps is for.
	Unmet string
	// opening is the clause that says to sign in, which is no part of Text.
	opening string
}

var nearNumber = regexp.MustCompile(`\d\S* \|\s*(?:$|[.,])|\| (?:\pL+ )?\S?\d`)

// ErrNoModel is for a task that only a model can state.
var ErrNoModel = errors.New(`without a model, a task can only sign in, ask a question, and take steps that name exact labels, ` +
	`as in: click "Users", type "Ada" into "Name", click "Save"`)

// Read states a task. Its error says to the user why the task cannot be taken on.
func Read(ctx context.Context, model llm.Client, text string) (Task, error) {
	spelt, isSpelt, isQuoted := parse(text)
	if isSpelt && (isQuoted || !model.HasModel()) {
		return spelt, nil
	}
	if !model.HasModel() {
		return Task{}, ErrNoModel
	}
	opening, user, rest := cutSignIn(text)
	if rest == "" {
		return Task{stated: stated{Do: SignIn, User: user}, Text: text, Own: text, SignsIn: true}, nil
	}
	task, err := state(ctx, model, rest, isSpelt && spelt.Do == Steps)
	if err != nil && isSpelt {
		return spelt, nil
	}
	if opening != "" {
		task.opening, task.User, task.SignsIn = opening, cmp.Or(user, task.User), true
	}
	return task, err
}

// state asks once more where the first statement falls short. A task in the form of steps needs only their labels.
func state(ctx context.Context, model llm.Client, text string, isSteps bool) (Task, error) {
	deed := Steps
	if !isSteps {
		deed = plainDeed(ctx, model, text)
	}
	if deed == Steps {
		task := Task{stated: stated{Do: Steps}, Steps: listSteps(ctx, model, text)}
		if err := task.bearOut(text).err; isSteps || err == nil && task.endsWithClick() {
			return task, err
		}
		deed = ""
	}
	task, doubt := ask(ctx, model, prompts.Fields{Question: text}, deed)
	isNamed := func(value Value) bool { return words.Shared(words.Stems(value.Field), words.Stems(text)) > 0 }
	// The statement has found nothing to set, or has made it up beside a question.
	if deed == Look && (task.Do == Press || task.Do == Edit && task.Ask != "" && !slices.ContainsFunc(task.Set, isNamed)) {
		return lookAt(task, text), nil
	}
	if doubt.wrongDeed != "" || len(doubt.lost) > 0 {
		again := prompts.Fields{Question: text, Subject: doubt.wrongDeed, Claim: strings.Join(doubt.lost, ", ")}
		if doubt.wrongDeed == deed && deed != Look {
			deed = ""
		}
		second, left := ask(ctx, model, again, deed)
		if left.err == nil && (doubt.err != nil || second.Changes() && len(second.Rest) < len(task.Rest)) {
			return second, nil
		}
	}
	return task, doubt.err
}

// lookAt makes a question of a task, and keeps its record.
func lookAt(task Task, text string) Task {
	task.Do, task.Set = Look, nil
	if task.bearOut(text).err != nil {
		return Question(text)
	}
	return task
}

// endsWithClick reports whether the steps leave nothing unsaved.
func (t Task) endsWithClick() bool {
	return slices.Contains([]string{Click, Confirm}, t.Steps[len(t.Steps)-1].Do) && t.Unmet == ""
}

// plainDeed gives Look, Create, Delete, Download or Steps where the model is sure of it, and else "". While it fills in a
// statement, a small model calls most of those an edit. Steps forgo the search for a record, so they need a word for one too.
func plainDeed(ctx context.Context, model llm.Client, text string) string {
	odds, _ := model.Letters(ctx, "deed", prompts.Fields{Question: text, Options: prompts.Deeds})
	at := llm.Likeliest(odds)
	deed := []string{Look, Create, "", Delete, Download, Steps, ""}[at]
	if odds[at] < reader.Sure || deed == Steps && !words.Task.Operates.In(masked(text)) {
		return ""
	}
	return deed
}

// deedsFor gives the deeds that a statement may have, where the model was sure of one or of none.
// refused is the deed of an earlier statement that the words did not bear out, or "".
func deedsFor(text, sure, refused string) []string {
	var ruledOut []string
	if words.Task.Deletes.In(masked(text)) && !words.Task.Deletes.In(masked(withoutDenied(withoutProhibitions(text)))) {
		ruledOut = []string{Delete} // A small model takes "do not delete it" for the order.
	}
	if sure == Look || refused == SignIn || slices.ContainsFunc(cut(text, sentenceEnd), words.Task.Questions.Starts) {
		ruledOut = append(ruledOut, SignIn)
	}
	// An order may come with a question.
	if sure != "" && sure != Look && !slices.Contains(ruledOut, sure) {
		return []string{sure}
	}
	return words.Without([]string{Look, Create, Edit, Delete, Download, Send, Press, Steps, SignIn}, ruledOut)
}

// ask has the task stated. deed is the one that the model was sure of, or "".
func ask(ctx context.Context, model llm.Client, fields prompts.Fields, deed string) (Task, doubt) {
	choices := llm.Choices{"do": deedsFor(fields.Question, deed, fields.Subject)}
	if !offersSecond.MatchString(masked(fields.Question)) { // A small model fills any field that it is offered.
		choices["set.or"] = nil
	}
	reply, ok := llm.FillFrom[stated](ctx, model, "statement", fields, replyTokens, choices)
	if !ok {
		return Task{}, doubt{err: errors.New("the model did not state the task")}
	}
	task := Task{stated: reply}
	if reply.Do == Steps {
		task.Steps = listSteps(ctx, model, fields.Question)
	} else if task.Changes() && task.isMadeUp(fields.Question) {
		if locate(fields.Question, reply.Kind) == nil {
			task.Kind = ""
		}
		task.Which = cmp.Or(task.askRecord(ctx, model, fields.Question), task.Which)
	}
	doubts := task.bearOut(fields.Question)
	if doubts.wrongDeed == Delete && reply.Do == Delete && reply.Which == "" { // What else it speaks of may be the record's name.
		task = Task{stated: reply}
		task.Which = task.askRecord(ctx, model, fields.Question)
		doubts = task.bearOut(fields.Question)
	}
	return task, doubts
}

func listSteps(ctx context.Context, model llm.Client, text string) []Step {
	listed, _ := llm.Fill[struct {
		Steps []Step `json:"steps"`
	}](ctx, model, "named_steps", prompts.Fields{Question: text}, replyTokens)
	return listed.Steps
}

// Question is the statement of a task that only asks. Beside a sentence with a question mark, the others are background.
func Question(text string) Task {
	asked := slices.DeleteFunc(cut(text, sentenceEnd), func(sentence string) bool { return !strings.Contains(masked(sentence), "?") })
	return Task{stated: stated{Do: Look, Ask: cmp.Or(strings.TrimSpace(strings.Join(asked, "")), text)}, Text: text, Own: text}
}

// Changes reports whether the task is meant to change something.
func (t Task) Changes() bool { return !slices.Contains([]string{Look, Download, SignIn}, t.Do) }

// MayPick reports whether the task has words by which it could pick records from a list, in place of naming one.
func (t Task) MayPick() bool { return t.IsConditional || t.HasLimit() || t.PicksBeside("") }

// PicksBeside reports whether the task has a word for all records, or for the highest or the lowest, outside a name.
func (t Task) PicksBeside(name string) bool {
	said := masked(without(t.Description(), name))
	return words.Task.All.In(said) || words.Task.Lowest.In(said) || words.Task.Highest.In(said)
}

// HasLimit reports whether the task has a word that compares, next to a number.
func (t Task) HasLimit() bool {
	said := masked(t.Description())
	return slices.ContainsFunc([]language.Pattern{words.Task.Below, words.Task.Above, words.Task.AtMost, words.Task.AtLeast}, func(limit language.Pattern) bool {
		before, _, after, found := limit.Cut(said)
		return found && nearNumber.MatchString(before+"|"+after)
	})
}

// For gives the task as one for a record that has been picked.
func (t Task) For(name string) Task {
	t.Which, t.Tail, t.Rest = name, "", nil
	return t
}

// Description is the task without its new values, which leaves what it says of its records.
func (t Task) Description() string { return without(t.Text, append(t.spans(), t.User)...) }

// Inverse states "add Ada to the team Rowing" from the other side: as a change to Ada where it was one to the team.
// It needs the value, the record and the record's kind in the task's own words, and the value first.
func (t Task) Inverse() (Task, bool) {
	if t.Do != Edit || t.Which == "" || len(t.Set) != 1 || !t.Names(t.Kind) || t.Names(t.Set[0].Field) {
		return t, false
	}
	if at := locate(t.Text, t.Set[0].To); at == nil || locate(t.Text[at[1]:], t.Which) == nil {
		return t, false
	}
	t.Which, t.Kind, t.Tail, t.Set = t.Set[0].To, "", "", []Value{{Field: t.Kind, To: t.Which}}
	return t, true
}

// Names reports whether all the words of a label are the task's own.
func (t Task) Names(label string) bool { return words.Within(words.Stems(label), words.Stems(t.Own)) }

// Spells reports whether the task's own words have a label and then a value.
func (t Task) Spells(label, value string) bool {
	both := strings.Join(words.Plain(label+" "+value), " ")
	return len(words.Plain(label)) > 0 && len(words.Plain(value)) > 0 && locate(strings.Join(words.Plain(masked(t.Own)), " "), both) != nil
}

// State gives what a value says of a checkbox, if it says anything.
func (v Value) State() (isOn, isState bool) {
	to := strings.ToLower(v.To)
	isOn = slices.Contains([]string{"yes", "true", "on", "checked", "enabled", "active", "activated", "reactivated"}, to)
	return isOn, isOn || slices.Contains([]string{"no", "false", "off", "unchecked", "disabled", "inactive"}, to)
}

// String is for the log.
func (t Task) String() string {
	parts := []string{t.Do, t.Kind}
	if t.Which != "" {
		parts = append(parts, `"`+t.Which+`"`)
	}
	for _, value := range t.Set {
		parts = append(parts, value.Field+`="`+value.To+`"`)
	}
	for _, step := range t.Steps {
		parts = append(parts, "("+strings.TrimSpace(step.Do+" "+step.On+" "+step.Text)+")")
	}
	if t.User != "" {
		parts = append(parts, "as", t.User)
	}
	return strings.Join(strings.Fields(strings.Join(append(parts, t.Ask), " ")), " ")
}
