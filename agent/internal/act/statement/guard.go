package statement

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
)

// doubt is what speaks against a statement. With an err it cannot be used. The rest is told to the model, once.
type doubt struct {
	err       error
	wrongDeed string
	lost      []string
}

func refuse(format string, args ...any) doubt { return doubt{err: fmt.Errorf(format, args...)} }

// bearOut puts the task's own spelling in place of the model's, and weighs the statement against the words.
func (t *Task) bearOut(text string) doubt {
	t.Text = withoutProhibitions(text)
	t.User = spanOf(t.Text, t.User)
	t.SignsIn = words.Label.SignsIn.In(masked(t.Text)) && (t.User != "" || t.Do == SignIn) && t.Do != Steps
	t.keepDeed()
	if t.keepQuestion(text); !t.Changes() || t.Do == Steps {
		t.Set = nil
	}
	t.keepRecord()
	if d := t.keepValues(); d.err != nil {
		return d
	}
	if d := t.keepSteps(); d.err != nil {
		return d
	}
	t.Own = withoutDenied(without(t.Text, append(t.spans(), t.Which, t.User)...))
	t.Tail = t.tail()
	hasFallback := slices.ContainsFunc(t.Set, func(v Value) bool { return v.Or != "" })
	t.IsConditional = t.Changes() && !hasFallback && words.Task.Conditions.In(masked(without(t.Text, t.spans()...)))
	if d := t.agree(); d.err != nil || !t.Changes() {
		return d
	}
	placed := words.Plain(t.String() + " " + strings.Join(t.spans(), " "))
	t.Rest = slices.DeleteFunc(particulars(t.Own), func(one string) bool { return len(words.Without(words.Plain(one), placed)) == 0 })
	if t.MayPick() {
		return doubt{}
	}
	return doubt{lost: slices.DeleteFunc(slices.Clone(t.Rest), func(rest string) bool { return locate(t.Tail, rest) != nil })}
}

// keepDeed mends a deed that is at odds with the rest of its own statement. It never makes a task that only looks change anything.
func (t *Task) keepDeed() {
	t.Kind = words.Spaced(t.Kind)
	verb := append(words.Plain(t.Text), "")[0]
	t.Set = slices.DeleteFunc(t.Set, func(v Value) bool { return strings.EqualFold(v.To, verb) && strings.EqualFold(v.Field, "action") })
	for i, value := range t.Set {
		t.Set[i].Field = unjoined(t.Text, words.Spaced(value.Field))
	}
	ordered := masked(withoutDenied(t.Text))
	_, deletes, _, saysDelete := words.Task.Deletes.Cut(ordered)
	switch {
	case onlyAsks(t.Text):
		t.Do = Look
	case t.Do == Delete && len(t.Set) > 0 && !saysDelete:
		t.Do = Edit
	case t.Do == Edit && len(t.Set) == 1 && saysDelete && !strings.Contains(t.Text, t.Set[0].To) &&
		words.Within(words.Stems(t.Set[0].To), words.Stems(deletes)) && words.Shared(words.Stems(t.Set[0].Field), words.Stems(t.Text)) == 0:
		// A small model states "remove it" as a status that is set to "removed".
		t.Do, t.Set = Delete, nil
	case t.Do == Edit && t.movesRecord():
		t.Which, t.Set = t.Set[0].To, nil
	case t.Do == Edit && t.Which == "" && t.User == "" && len(t.Set) > 0 && words.Task.Renames.Is(t.Set[0].Field) &&
		words.Label.Creates.In(ordered) && !words.Label.Edits.In(ordered):
		// It gives a name to no existing record.
		t.Do = Create
	}
}

// movesRecord reports whether the statement's one value is its record, in a made-up field of the kind that follows it.
// A small model states "put the map in my bag" so.
func (t *Task) movesRecord() bool {
	if len(t.Set) != 1 || t.Which != "" && !strings.EqualFold(t.Set[0].To, t.Which) || !occursOnce(t.Text, t.Set[0].To) {
		return false
	}
	after := t.Text[locate(t.Text, t.Set[0].To)[1]:]
	return locate(t.Text, t.Set[0].Field) == nil && locate(after, t.Kind) != nil && (t.Which != "" || leadsToPlace.MatchString(after))
}

// onlyAsks reports whether text is one question, with at most a word on signing in after it.
func onlyAsks(text string) bool {
	sentences := append(cut(text, sentenceEnd), "")
	isQuestion := words.Task.Asks.Starts(text) || words.Task.Questions.Starts(text) && strings.Contains(sentences[0], "?")
	rest := strings.Join(sentences[1:], "")
	return isQuestion && (rest == "" || len(cut(rest, stepEnd)) == 1 && words.Label.SignsIn.In(rest) && !words.Task.Deletes.In(rest))
}

// tail gives the words that follow the record's name, where its kind stands before it.
func (t *Task) tail() string {
	at := locate(masked(t.Text), t.Which)
	if at == nil || strings.ContainsAny(t.Which, "0123456789") || words.Shared(words.Stems(t.Kind), words.Stems(t.Text[:at[0]])) == 0 {
		return ""
	}
	tail, _, _, _ := words.Task.Ends.Cut(append(cut(t.Text[at[1]:], clauseEnd), "")[0])
	if len(words.Content(tail)) == 0 || !strings.HasPrefix(tail, " ") {
		return ""
	}
	return strings.TrimRight(strings.TrimSpace(without(tail, t.spans()...)), ".,;:!?")
}

// spans are the values that the task spells out.
func (t *Task) spans() (spans []string) {
	for _, value := range t.Set {
		if _, isState := value.State(); !isState {
			spans = append(spans, value.To, value.Or)
		}
	}
	for _, step := range t.Steps {
		spans = append(spans, step.Text)
	}
	return spans
}

// keepQuestion makes sure that no question is lost, and none made up.
func (t *Task) keepQuestion(text string) {
	var asked []string
	for _, sentence := range cut(text, sentenceEnd) {
		isAsked := strings.Contains(masked(sentence), "?") && (t.Ask != "" || !t.Changes() || sentence != text) && !t.isOrderedBy(sentence)
		if isAsked || words.Task.Asks.In(masked(sentence)) {
			asked = append(asked, strings.TrimSpace(sentence))
		}
	}
	if t.Do == SignIn && len(asked) > 0 && len(t.Set) == 0 {
		t.Do = Look
	}
	own := strings.Join(asked, " ")
	isFaithful := len(words.Without(words.Stems(t.Ask), words.Stems(text))) <= 1 && len(asked) <= 1 &&
		len(words.Without(words.Stems(strings.Join(particulars(own), " ")), words.Stems(t.Ask+" "+t.User))) == 0
	switch {
	case own == "" && t.Do != Look:
		t.Ask = ""
	case strings.HasSuffix(own, "?") && !words.Label.SignsIn.In(own) && t.Do == Look, t.Ask == "", !isFaithful:
		t.Ask = cmp.Or(own, text)
	}
}

// isOrderedBy reports whether a sentence with a question mark is the order itself, put politely.
func (t *Task) isOrderedBy(sentence string) bool {
	hasValue := slices.ContainsFunc(t.spans(), func(span string) bool { return locate(sentence, span) != nil })
	hasField := slices.ContainsFunc(t.Set, func(v Value) bool { return words.Within(words.Stems(v.Field), words.Stems(sentence)) })
	isOrder := t.Changes() && (hasValue || hasField && t.Ask == "") || t.Do == Delete && words.Task.Deletes.In(masked(sentence))
	return isOrder && !slices.ContainsFunc(cut(sentence, stepEnd), words.Task.Questions.Starts)
}

// keepRecord leaves a record that the task names. One that it does not name stays too, so that it is refused.
func (t *Task) keepRecord() {
	t.Which = cmp.Or(spanOf(t.Text, t.Which), respelt(t.Text, t.Which), withoutAdded(t.Text, t.Which))
	named := words.Content(t.Which)
	isValue := slices.ContainsFunc(t.Set, func(v Value) bool {
		return strings.EqualFold(v.To, t.Which) && (t.Do != Edit || occursOnce(t.Text, t.Which)) || words.Within(named, words.Content(v.Field))
	})
	isKind := len(words.Without(words.Stems(t.Which), words.Stems(t.Kind))) == 0
	switch {
	case isValue, isKind && t.Do != Delete, t.Do == Steps, t.Do == Download && len(words.Without(named, append([]string{"file"}, words.FileTypes...))) == 0,
		!t.Changes() && !words.Within(named, words.Content(t.Text)):
		t.Which = ""
	case t.Do == Create:
		t.Set, t.Which = append(t.Set, Value{Field: "name", To: t.Which}), ""
	}
	// Where nobody signs in, the user that a change speaks of is its record.
	if (t.Do == Edit || t.Do == Delete) && !t.SignsIn && (t.Which == "" || t.Which == t.User) && !slices.Contains(t.spans(), t.User) {
		t.Which, t.User = t.User, ""
	}
	if t.Which != "" && slices.ContainsFunc(t.Set, func(v Value) bool { return words.Within(words.Stems(t.Kind), words.Stems(v.Field+" "+v.To)) }) {
		t.Kind = ""
	}
}

func (t *Task) keepValues() doubt {
	var kept []Value
	negates := words.Task.Negates.In(prohibition.ReplaceAllString(masked(t.Text), " "))
	for _, value := range t.Set {
		isOn, isState := value.State()
		span := spanOf(t.Text, value.To)
		switch {
		case isState && isOn == negates && len(t.Set) == 1 && !t.endsOnState(value):
			return refuse("it is not clear whether %q is to be turned on or off", value.Field)
		case isState, span == "" && t.mayBeWritten(value):
			kept = append(kept, Value{Field: value.Field, To: value.To})
		case t.isRemark(value.Field, span):
		case span != "":
			kept = append(kept, Value{value.Field, span, t.second(value)})
		case value.To == "" && t.Do == Edit && negates:
			kept = append(kept, Value{Field: value.Field})
		case t.Do == Edit && negates && len(t.Set) == 1:
			// Whatever word the model has made up, such as "none" or "revoked", the task takes something away.
			kept = append(kept, Value{Field: value.Field, To: "no"})
		}
	}
	if t.Set = kept; t.Do == Edit && len(kept) == 0 {
		// A small model calls any deed an edit, and makes up its value: "renew" sets a status to "renewed".
		if t.Do = Press; words.Label.Edits.In(masked(t.Text)) {
			return doubt{err: errors.New("it gives no new value"), wrongDeed: Edit}
		}
	}
	return doubt{}
}

// endsOnState reports whether the last sentence has the very word for a state that is on, and nothing that turns it
// around. What an earlier one denies is then how things stand now.
func (t *Task) endsOnState(value Value) bool {
	sentences := cut(t.Text, sentenceEnd)
	last := sentences[len(sentences)-1]
	isOn, _ := value.State()
	word := value.To
	if isNamedOn, _ := (Value{To: value.Field}).State(); isNamedOn {
		word = value.Field
	}
	return isOn && locate(last, word) != nil && !words.Task.Negates.In(masked(last)) && len(word) > len("yes")
}

// isRemark reports whether one of several values is a whole sentence of the task, for which the model made up a field.
func (t *Task) isRemark(field, span string) bool {
	isSpan := func(sentence string) bool { return span != "" && strings.Trim(sentence, ".!; \n") == span }
	return len(t.Set) > 1 && words.Shared(words.Stems(field), words.Stems(t.Text)) == 0 && slices.ContainsFunc(cut(t.Text, sentenceEnd), isSpan)
}

// mayBeWritten reports whether a value that the task lacks may be text that it asks to have written. Such text only
// goes into something new, and never replaces what a record holds.
func (t *Task) mayBeWritten(value Value) bool {
	return (t.Do == Create || t.Do == Send) && len(words.Split(value.To)) > 1 && words.Task.Writes.In(masked(t.Text))
}

// second gives a value's second choice, where the task has a condition for one.
func (t *Task) second(value Value) string {
	if strings.EqualFold(value.Or, value.To) || !offersSecond.MatchString(masked(t.Text)) {
		return ""
	}
	return spanOf(t.Text, value.Or)
}

func (t *Task) keepSteps() doubt {
	if t.Do == Steps && len(t.Steps) == 0 {
		return doubt{err: errors.New("it names no steps"), wrongDeed: Steps}
	}
	for i, step := range t.Steps {
		if step.Do == Click && slices.Contains(Quotes(t.Text), step.Text) { // The label has been taken for text.
			step.On, step.Text = step.Text, ""
		}
		t.Steps[i].On, t.Steps[i].Text = cmp.Or(spanOf(t.Text, step.On), quoteIn(t.Text, step.On), step.On), spanOf(t.Text, step.Text)
		if step.Do == Type && t.Steps[i].Text == "" {
			return doubt{err: fmt.Errorf("it does not say to type %q", step.Text), wrongDeed: Steps}
		} else if step.Do == Type && t.describes(t.Steps[i].Text) && !words.Label.Password.In(step.Text) {
			return refuse("it is not clear whether %q is the text to type, or only describes it", step.Text)
		}
	}
	for _, clause := range cut(t.Text, stepEnd) {
		isOrder := !strings.Contains(clause, "?") && !words.Task.Asks.In(clause) && !words.Label.SignsIn.In(clause) && len(words.Content(clause)) > 0
		if t.Do == Steps && isOrder && words.Shared(words.Stems(clause), words.Stems(fmt.Sprint(t.Steps))) == 0 {
			t.Unmet = strings.TrimSpace(clause)
		}
	}
	return doubt{}
}

// describes reports whether a span is a noun for a value, as in "type your answer".
func (t *Task) describes(span string) bool {
	at := locate(masked(t.Text), span)
	return at != nil && span == strings.ToLower(span) && determiner.MatchString(t.Text[:at[0]])
}

var (
	determiner   = regexp.MustCompile(`(?i)\b(?:the|your|my|its|their|an?|that|this)\s+$`)
	leadsToPlace = regexp.MustCompile(`(?i)^\s+(?:in|into|to)\s`)
	leadsToValue = regexp.MustCompile(`(?i)\b(?:to|is|be)\s+["“]?$`)
	offersSecond = regexp.MustCompile(`(?i)\b(?:or|else|otherwise|if (?:that|it|this|not)\b.*\b(?:use|try|take))\b`)
)

// agree is code's own reading of the task. It can stop a change, and never start one.
func (t *Task) agree() doubt {
	own := masked(t.Own)
	saysDelete := words.Task.Deletes.In(own)
	takesAway := slices.ContainsFunc(t.Set, func(v Value) bool { isOn, isState := v.State(); return isState && !isOn || v.To == "" })
	switch {
	case t.Do == Delete && (!saysDelete || len(t.besideDeletion()) > 0 && !t.MayPick()):
		return doubt{err: fmt.Errorf("it does not plainly say to delete %q and nothing else", cmp.Or(t.Which, t.Kind)), wrongDeed: Delete}
	case saysDelete && !takesAway && !slices.Contains([]string{Delete, Steps, Press, Look}, t.Do):
		return doubt{err: errors.New("it speaks of a deletion and of something else"), wrongDeed: t.Do}
	case t.Do == Send && !words.Task.Sends.In(own):
		return doubt{err: errors.New("it does not plainly say to send something"), wrongDeed: Send}
	case t.Do == SignIn && len(t.afterSignIn()) > 0:
		return doubt{err: errors.New("it asks for more than a sign-in"), wrongDeed: SignIn}
	case t.Do == Look && !strings.Contains(own, "?") && words.Task.Operates.In(own):
		return doubt{err: errors.New("it asks for more than a look"), wrongDeed: Look}
	case !t.Changes():
	case words.Task.Exceptions.In(own):
		return refuse(`it has an exception, which cannot be checked; say with "if" which records are meant`)
	case t.IsConditional && (t.Do == Steps || t.Do == Create):
		return refuse("it has a condition that is not about a record of a list, which cannot be checked")
	case t.Which != "" && t.MayPick() && !words.Within(words.Content(t.Which), words.Content(t.Text)):
		t.Which = ""
	case t.Which != "" && !words.Within(words.Content(t.Which), words.Content(t.Text)):
		return refuse("it does not name %q", t.Which)
	case t.Do == Edit && t.Which == "" && words.Label.Creates.In(own) && !words.Label.Edits.In(own):
		return doubt{err: errors.New("it is not clear whether something is to be added or changed"), wrongDeed: Edit}
	case t.Do == Edit:
		return t.agreeOnEdit()
	}
	return t.wholeValues()
}

// agreeOnEdit catches a statement that has the record and its new value the wrong way round.
func (t *Task) agreeOnEdit() doubt {
	follows := func(span string) bool {
		at := locate(t.Text, span)
		return at != nil && leadsToValue.MatchString(t.Text[:at[0]])
	}
	spans := slices.DeleteFunc(t.spans(), func(span string) bool { return span == "" || slices.Contains(Quotes(t.Text), span) })
	hasBoth := func(sentence string) bool {
		return locate(sentence, t.Which) != nil && slices.ContainsFunc(spans, func(span string) bool { return locate(sentence, span) != nil })
	}
	if follows(t.Which) && slices.ContainsFunc(cut(t.Text, sentenceEnd), hasBoth) && !slices.ContainsFunc(spans, follows) {
		return refuse("it is not clear whether %q is the record or the new value", t.Which)
	}
	if t.User != "" && strings.EqualFold(t.User, t.Which) && t.SignsIn && occursOnce(t.Text, t.User) {
		return refuse("it is not clear which record is meant")
	}
	return t.wholeValues()
}

// wholeValues catches a value that has lost its last words.
func (t *Task) wholeValues() doubt {
	known := words.Stems(t.String())
	for _, clause := range cut(t.Text, clauseEnd) {
		for _, span := range t.spans() {
			at := locate(masked(clause), span)
			if at == nil || t.Do != Edit && t.Do != Create || slices.Contains(Quotes(t.Text), span) {
				continue
			}
			tail := words.Plain(words.Task.Wholly.Remove(clause[at[1]:]))
			if len(tail) > 0 && !slices.ContainsFunc(tail, words.Task.Filler.Is) && words.Shared(words.Stems(clause[at[1]:]), known) == 0 {
				whole := span + " " + strings.Join(tail, " ")
				return doubt{err: fmt.Errorf("it is not clear whether the value is %q or %q", span, whole), lost: []string{whole}}
			}
		}
	}
	return doubt{}
}

// besideDeletion gives what else the words of a deletion speak of, as in "remove the photo from Ada's page".
func (t *Task) besideDeletion() (others []string) {
	for _, clause := range cut(t.Own, clauseEnd) {
		if _, _, after, deletes := words.Task.Deletes.Cut(masked(clause)); deletes && (t.Ask == "" || !strings.Contains(t.Ask, after)) {
			after, _, _, _ = words.Task.Reasons.Cut(after)
			after = words.Task.Wholly.Remove(words.Task.Things.Remove(words.Label.Confirms.Remove(after)))
			others = append(others, words.Without(words.Stems(after), words.Stems(strings.Join([]string{t.Kind, t.Tail, t.Ask, "called named"}, " ")))...)
		}
	}
	return others
}

// afterSignIn gives the words of a further order that follows a sign-in.
func (t *Task) afterSignIn() []string {
	_, _, after, found := words.Label.SignsIn.Cut(t.Own)
	if at := stepEnd.FindStringIndex(after); at != nil {
		after = after[at[1]:]
	} else if found {
		return nil
	}
	if !found {
		after = t.Own
	}
	return words.Without(words.Content(words.Label.Password.Remove(words.Label.User.Remove(after))), []string{"log", "sign", "use"})
}
