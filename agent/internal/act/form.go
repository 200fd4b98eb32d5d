package act

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// form is one of a page's forms, and what the task puts in it.
type form struct {
	*changer
	fields []browser.Control
	// button submits it. A form without one saves each field as it is set.
	button browser.Control
	bound  []match.Binding
	left   []statement.Value
}

// submitAny fills in and submits the one form that is the task's, and reports whether there is one.
func (f *form) submitAny(ctx context.Context, scope []browser.Control) bool {
	var forms []*form
	for _, fields := range match.Forms(f.view, scope) {
		candidate := &form{changer: f.changer, fields: fields}
		if candidate.bind(ctx); candidate.isTheTasks() {
			forms = append(forms, candidate)
		}
	}
	forms = match.Best(forms, func(candidate *form) float64 {
		return 1 + float64(len(candidate.bound)) + float64(words.Shared(words.Stems(f.task.Own), candidate.about()))/10
	})
	switch {
	case len(forms) == 0:
		return false
	case len(forms) > 1:
		f.stop(run.NeedsInput, "%d forms fit the task alike, so nothing was changed. Name the button to press, or the record.", len(forms))
	default:
		forms[0].submit(ctx)
	}
	return true
}

func (f *form) bind(ctx context.Context) {
	f.button, _ = match.Submit(f.view, f.task, f.fields[0])
	f.bound, f.left = match.Bind(f.task, f.pending, f.fields)
	if list, isOffered := f.kindList(); isOffered && !f.isBound(list) {
		f.bound = append(f.bound, match.Binding{Value: statement.Value{Field: match.Label(list), To: f.task.Kind}, On: list})
	}
	f.bindSpeltOptions()
	if f.task.Do == statement.Press && len(f.pending) == 0 && f.task.Which != "" {
		// "Make it my branch" chooses the record itself.
		f.bound, _ = match.Bind(f.task, []statement.Value{{Field: f.task.Kind, To: f.task.Which}}, match.Where(f.fields, func(c browser.Control) bool {
			return match.Is(c, browser.Option, browser.Radio)
		}))
	}
	f.left = slices.DeleteFunc(f.left, func(value statement.Value) bool {
		isOn, isState := value.State()
		if isState && !isOn && f.task.Do == statement.Create && !slices.ContainsFunc(f.fields, func(c browser.Control) bool { return c.Checked }) {
			return true // A new record is without it anyway.
		}
		isSaid := slices.ContainsFunc(f.fields, func(c browser.Control) bool {
			return c.Role == browser.FileInput && (match.Shows(c.Name, value.To) || match.Shows(c.Name, value.Field))
		})
		// "Make it 12, not 21" says what a field holds now.
		isOld := slices.ContainsFunc(f.bound, func(b match.Binding) bool { return b.On.Value == value.To && b.To != value.To })
		return isSaid || isOld && f.task.Do == statement.Edit && !f.task.Names(value.Field) || f.needsNoField(value, f.button) || isState && len(f.bound) > 0 && !f.task.Names(value.Field) || f.bindByMeaning(ctx, value)
	})
}

// bindSpeltOptions sets each list of a new record whose label the task has right before one of its options. A statement
// may lose such a value, and the record would get the list's default.
func (f *form) bindSpeltOptions() {
	if f.task.Do != statement.Create {
		return
	}
	for _, list := range f.fields {
		at := slices.IndexFunc(list.Options, func(option string) bool { return f.task.Spells(match.Label(list), option) })
		if at >= 0 && !f.isBound(list) {
			f.bound = append(f.bound, match.Binding{Value: statement.Value{Field: match.Label(list), To: list.Options[at]}, On: list})
		}
	}
}

// kindList gives the list that offers the kind of thing which the task creates, as one of types has "invoice".
func (f *form) kindList() (browser.Control, bool) {
	at := slices.IndexFunc(f.fields, func(c browser.Control) bool {
		return slices.ContainsFunc(c.Options, func(option string) bool { return strings.EqualFold(option, f.task.Kind) })
	})
	if at < 0 || f.task.Do != statement.Create || !f.task.Names(f.task.Kind) {
		return browser.Control{}, false
	}
	return f.fields[at], true
}

// bindByMeaning takes a field whose label is another word for the task's, where an encoder and the model agree.
func (f *form) bindByMeaning(ctx context.Context, value statement.Value) bool {
	free := match.Where(f.fields, func(c browser.Control) bool {
		return c.Role == browser.Textbox && !match.IsPassword(c) && !f.isBound(c)
	})
	if _, isState := value.State(); isState || len(free) < 2 || !f.task.Names(value.Field) || f.task.Which == "" && !f.isAboutTask() {
		return false
	}
	labels := make([]string, len(free))
	for i, c := range free {
		labels[i] = match.Label(c)
	}
	at := f.synonym(ctx, value.Field, labels)
	if at < 0 {
		return false
	}
	if order, _ := f.order(ctx, value.Field, labels); f.pick(ctx, "control_for", value.Field, labels, order, prompts.NoOption) != at {
		return false
	}
	f.bound = append(f.bound, match.Binding{Value: value, On: free[at]})
	return true
}

// about gives the stems of what the form says that it is for.
func (f *form) about() []string {
	text := f.button.Name + " " + f.fields[0].Group
	for _, field := range f.fields {
		text += " " + match.Label(field)
	}
	isAside := len(f.fields) == 1 && f.fields[0].Type != "file" && len(match.Forms(f.view, f.view.Controls)) > 1
	if isAside || f.isBesideCreator() {
		// Such a form, as that of a newsletter, is not what its page is about.
		return words.Stems(text)
	}
	return slices.Concat(words.Stems(text), match.About(f.view))
}

// isBesideCreator reports whether another control of the page offers to make the kind of thing that the task makes.
func (f *form) isBesideCreator() bool {
	return f.task.Do == statement.Create && len(match.Where(f.view.Controls, func(c browser.Control) bool {
		return c.ID != f.button.ID && !c.Navigation && c.Row == "" && match.IsPressable(c) && words.Label.Creates.Starts(c.Name) &&
			words.Shared(words.Stems(f.task.Kind), words.Stems(c.Name)) > 0
	})) > 0
}

// refersToKind reports whether the form picks an existing one of the things that the task would make. It then makes
// something else, as a form with the list "Room" makes a booking.
func (f *form) refersToKind() bool {
	kind := words.Stems(f.task.Kind)
	return f.task.Do == statement.Create && len(kind) > 0 && words.Shared(kind, words.Stems(f.button.Name)) == 0 &&
		slices.ContainsFunc(f.fields, func(c browser.Control) bool {
			return match.Is(c, browser.Select, browser.Combobox) && slices.Equal(words.Stems(match.Label(c)), kind) && !f.isBound(c)
		})
}

func (f *form) isAboutTask() bool {
	if _, isOffered := f.kindList(); isOffered {
		return true
	}
	about := f.about()
	if f.refersToKind() || words.Shared(words.Stems(f.task.Kind), about) == 0 && f.isBesideCreator() {
		return false
	}
	said := words.Stems(words.Label.Saves.Remove(words.Label.Edits.Remove(words.Label.SignsIn.Remove(f.task.Own))))
	return words.Shared(words.Stems(f.task.Kind), about) > 0 || words.Shared(said, about) > 0 && match.IsOfKind(f.view, f.task, about, nil) || len(f.sent) > 0
}

// isTheTasks is true for a form that takes all the values, or some of them and goes on to another page.
func (f *form) isTheTasks() bool {
	uploads := len(f.Files) > 0 && slices.ContainsFunc(f.fields, func(c browser.Control) bool { return c.Role == browser.FileInput })
	isStep := words.Label.Confirms.Starts(f.button.Name) && f.task.Do != statement.Edit
	isAbout := f.task.Which != "" || f.isAboutTask()
	if isAbout && len(f.left) > 0 {
		f.closest = fmt.Sprintf("%s %q", f.left[0].Field, f.left[0].To)
	}
	return isAbout && !f.overwrites() && !f.addsUnasked() && (len(f.left) == 0 && (len(f.bound) > 0 || uploads) || len(f.left) > 0 && isStep)
}

// addsUnasked is true when an edit that names no record has come to a form that makes one.
func (f *form) addsUnasked() bool {
	return f.task.Do == statement.Edit && f.task.Which == "" && words.Label.Creates.Starts(f.button.Name) && !words.Label.Creates.In(f.task.Own)
}

// overwrites is true when a task that makes something new has come to the form of something that exists.
func (f *form) overwrites() bool {
	holdsText := func(c browser.Control) bool {
		return c.Role == browser.Textbox && c.Value != "" && c.Type != "date" && c.Type != "number"
	}
	fillsBlank := slices.ContainsFunc(f.bound, func(b match.Binding) bool { return b.On.Role == browser.Textbox && b.On.Value == "" })
	return f.task.Do != statement.Edit && f.task.Which == "" && !f.isRetry &&
		(slices.ContainsFunc(f.bound, func(b match.Binding) bool { return holdsText(b.On) }) || !fillsBlank && slices.ContainsFunc(f.fields, holdsText))
}

// fillIn sets the fields, and gives what came of the last.
func (f *form) fillIn(ctx context.Context) (last outcome) {
	moves, missing := f.extras()
	for missing.Role == browser.Textbox && !match.IsPassword(missing) {
		value, isGiven := f.task.AskValue(ctx, f.model(), match.Label(missing))
		if !isGiven {
			break
		}
		f.bound = append(f.bound, match.Binding{Value: value, On: missing})
		moves, missing = f.extras()
	}
	if missing.ID != 0 {
		f.acting.Missing = match.Label(missing)
		f.stop(run.NeedsInput, "The field %q needs a value that the task does not give. Put it in the task, or give a file with --attach or a password with --secret.", f.acting.Missing)
		return last
	}
	if other := f.untickOthers(); other != "" {
		f.stop(run.NeedsInput, "The form has %q ticked too, and the task does not say whether that stays, so nothing was changed.", other)
		return last
	}
	for _, binding := range f.bound {
		if last = f.fill(ctx, binding, f.button.ID == 0); f.hasEnded() {
			return last
		}
	}
	for _, m := range moves {
		f.want(m.on, cmp.Or(m.Text, fileNames(m.Files), "{"+m.secret.Name+"}"))
		if last = f.input(ctx, m, f.button.ID == 0); f.hasEnded() {
			return last
		}
	}
	return last
}

// submit sets the fields and presses the button.
func (f *form) submit(ctx context.Context) {
	f.pending = f.left
	last := f.fillIn(ctx)
	if f.hasEnded() {
		return
	}
	button, isThere := match.ByID(f.view, f.button.ID)
	if !isThere && len(last.sent) == 0 {
		button, isThere = match.Submit(f.view, f.task, f.fields[0])
	}
	switch {
	case len(f.changes()) == 0 && f.task.Do == statement.Edit && len(f.bound) > 0:
		if same := f.reviewed(click(button)); same != nil {
			f.log("check", "nothing to change", "the fields hold these values already")
			f.made = review{record: same.record}
		}
	case isThere:
		f.commit(ctx, click(button))
	case len(last.sent) == 0 && f.fields[0].Role == browser.Textbox:
		f.commit(ctx, moveOn(browser.Press, f.fields[0], "Enter"))
	default:
		f.finish(ctx, move{on: f.fields[0], review: f.reviewed(move{on: f.fields[0]})}, last)
	}
}

// untickOthers takes a new record's list of checkboxes for the whole list. Elsewhere it gives one that is ticked too.
func (f *form) untickOthers() (unclear string) {
	others, isList := match.LeftOut(f.bound, f.fields)
	for _, box := range others {
		if !isList || f.task.Do != statement.Create || match.Mentions(f.task.Text, box.Name) {
			return match.Label(box)
		}
		f.bound = append(f.bound, match.Binding{Value: statement.Value{To: "no"}, On: box})
	}
	return ""
}

func (f *form) isBound(field browser.Control) bool {
	return slices.ContainsFunc(f.bound, func(b match.Binding) bool { return b.On.ID == field.ID })
}

// extras gives the moves for the files, the secrets and the choices that the task names in passing, and the first
// required field that nothing fills.
func (f *form) extras() (moves []move, missing browser.Control) {
	for _, c := range f.fields {
		known, isSecret := match.Secret(f.Window.secrets.Known(), c)
		isEmpty := !c.Filled && !c.Checked && c.Value == "" || c.Role == browser.Select && !c.Filled
		switch {
		case !isEmpty || c.Role == browser.Option || f.isBound(c):
		case c.Role == browser.FileInput && len(f.Files) > 0:
			upload := moveOn(browser.Upload, c, "")
			upload.Files = f.Files
			moves = append(moves, upload)
		case isSecret && (c.Required || words.Within(words.Stems(words.Spaced(known.Name)), words.Stems(f.task.Own)) || f.task.Do == statement.Create && match.IsPassword(c)):
			moves = append(moves, typeSecret(c, known))
		case c.Role == browser.Radio && c.Required:
			f.chooseNamed(c, &missing)
		case c.Required && missing.ID == 0:
			missing = c
		}
	}
	return moves, missing
}

// chooseNamed sees to a required group of radio buttons: one that the task names is chosen.
func (f *form) chooseNamed(c browser.Control, missing *browser.Control) {
	group := match.Where(f.fields, func(other browser.Control) bool { return other.Role == browser.Radio && other.Group == c.Group })
	if slices.ContainsFunc(group, func(other browser.Control) bool {
		return other.Checked || f.isBound(other)
	}) {
		return
	}
	if named := match.Where(group, func(other browser.Control) bool { return f.task.Names(other.Name) }); len(named) == 1 {
		f.bound = append(f.bound, match.Binding{Value: statement.Value{To: named[0].Name}, On: named[0]})
	} else if missing.ID == 0 {
		*missing = browser.Control{ID: c.ID, Name: cmp.Or(c.Group, c.Name)}
	}
}
