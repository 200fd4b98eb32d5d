package act

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// mostOpenings is how many moves may lead from a record to its form or its button.
const mostOpenings = 5

// changer makes the one change that a task asks for.
type changer struct {
	*explorer
	draft
	// record is the row or the heading of what is to change, and pending the values that no field has taken yet.
	record  match.Row
	pending []statement.Value
	// closest is the value for which the best form had no field.
	closest string
	// isRetry is set once the site has turned the first values down.
	isRetry bool

	made  review
	proof Excerpt
}

// change makes the change that a task asks for, to the records that it picks or to the one that it names.
func change(ctx context.Context, site *explorer) []*changer {
	if list := (&picker{explorer: site}); site.task.MayPick() && site.task.Do != statement.Create && list.findList(ctx) {
		return list.changeEach(ctx)
	}
	c := &changer{explorer: site, pending: slices.Clone(site.task.Set)}
	if site.task.Which == "" {
		c.giveUpUnless(c.until(ctx, func(ctx context.Context) bool { return !c.isAstray && c.tryHere(ctx, c.view.Controls) }))
	} else if record, isFound := c.findRecord(ctx); isFound {
		c.changeRecord(ctx, record)
	}
	return []*changer{c}
}

// changeRecord finds a record's form or button, and uses that. A link between two records may be kept with the other.
func (c *changer) changeRecord(ctx context.Context, record match.Row) {
	c.record, c.pending = record, slices.Clone(c.task.Set)
	isDone := c.task.Do == statement.Delete && c.deleteSelected(ctx) || c.inRecord(ctx, c.tryHere)
	if inverse, hasInverse := c.task.Inverse(); !isDone && hasInverse && !c.hasEnded() {
		c.task = inverse
		c.forget()
		if other, isFound := c.findRecord(ctx); isFound {
			c.changeRecord(ctx, other)
		}
		return
	}
	c.giveUpUnless(isDone)
}

func (c *changer) giveUpUnless(isDone bool) {
	switch {
	case isDone:
	case c.closest != "":
		c.giveUp(run.Stuck, "No field was found for %s, so nothing was changed. Name the field as the site labels it.", c.closest)
	default:
		c.giveUp(run.Stuck, "No way was found to do this, so nothing was changed. Start on the page that has it, or name its button in the task.")
	}
}

// deleteSelected deletes a row from a list that has one button for all that are ticked, and reports whether it is such a list.
func (c *changer) deleteSelected(ctx context.Context) bool {
	box, button, isThere := match.ForSelected(c.view, c.record)
	if !isThere || !match.Agrees(c.task, button) {
		return false
	}
	c.note(c.view)
	if c.fill(ctx, match.Binding{Value: statement.Value{To: "yes"}, On: box}, false); !c.hasEnded() {
		c.set = nil
		c.commit(ctx, click(button))
	}
	return true
}

// inRecord tries the record's own controls, and opens it further until the try succeeds.
func (c *changer) inRecord(ctx context.Context, try func(context.Context, []browser.Control) bool) bool {
	scope, isRow := c.record.Controls, len(c.record.Controls) > 0
	if !isRow {
		scope = c.view.Controls
	}
	opened := map[string]bool{}
	for range mostOpenings {
		if try(ctx, scope) || c.hasEnded() {
			return !c.hasEnded()
		}
		openers := slices.DeleteFunc(match.Openers(c.view, c.task, scope, isRow), func(o browser.Control) bool { return opened[c.key(o)] })
		if len(openers) == 0 {
			break
		}
		opener := click(openers[0])
		if opened[c.key(openers[0])] = true; openers[0].Hovers {
			opener.Verb = browser.Hover
		}
		out := c.take(ctx, opener.to(reveals))
		switch fresh := match.FreshControls(out.before, c.view); {
		case c.view.Dialog != nil:
		case match.Address(out.before.URL) != match.Address(c.view.URL):
			if scope, isRow = c.view.Controls, false; c.clear(ctx) && !match.Holds(c.view, c.task, c.record) {
				c.stop(run.Stuck, "The page that was opened does not show %q, so nothing was changed.", c.task.Which)
			}
		case isRow:
			scope = append(fresh, c.stillThere(scope)...)
		default:
			scope = c.view.Controls
		}
	}
	return false
}

func (c *changer) stillThere(controls []browser.Control) (there []browser.Control) {
	for _, control := range controls {
		if now, isThere := match.ByID(c.view, control.ID); isThere {
			there = append(there, now)
		}
	}
	return there
}

// tryHere makes the change if these controls can, and reports whether they could.
func (c *changer) tryHere(ctx context.Context, scope []browser.Control) bool {
	if c.hasEnded() {
		return false
	}
	c.note(c.view)
	if dialog := c.view.Dialog; dialog != nil {
		return c.answerPrompt(ctx, dialog)
	}
	if c.task.Do != statement.Delete && (c.drag(ctx, scope) || (&form{changer: c}).submitAny(ctx, scope)) {
		return true
	}
	deeds := match.Deeds(c.view, c.task, scope)
	for _, value := range c.pending {
		if _, isState := value.State(); !isState {
			deeds = match.Where(deeds, func(deed browser.Control) bool { return c.needsNoField(value, deed) || c.mayBuy(deed) })
		}
	}
	if c.task.Do == statement.Delete && c.task.Which == "" {
		deeds = match.Where(deeds, func(deed browser.Control) bool { return words.Within(words.Stems(c.task.Kind), words.Stems(deed.Name)) })
	}
	if len(c.record.Controls) == 0 && c.task.Which != "" {
		// On the record's own page, a button in a row belongs to that row.
		deeds = match.Where(deeds, func(deed browser.Control) bool { return !strings.Contains(deed.Row, " | ") })
	}
	deeds = slices.CompactFunc(deeds, func(a, b browser.Control) bool { return a.Name == b.Name && a.Row == b.Row && a.Form == b.Form })
	switch {
	case len(deeds) == 0:
		return false
	case len(deeds) > 1:
		c.stop(run.NeedsInput, "%d buttons fit the task, such as %s and %s, so nothing was changed. Say which one is meant.", len(deeds), click(deeds[0]), click(deeds[1]))
	default:
		c.press(ctx, deeds[0])
	}
	return true
}

// needsNoField reports whether a value only says what the page or the button is about.
func (c *changer) needsNoField(value statement.Value, on browser.Control) bool {
	shown := c.view.Title + " " + on.Name + " " + on.Row + " " + on.Group + " " + words.Spaced(fileNames(c.Files))
	if c.task.Do == statement.Edit {
		shown = on.Name + " " + words.Spaced(fileNames(c.Files))
	}
	return words.Within(words.Stems(value.To), words.Stems(shown))
}

// press clicks a button that does the task's deed. Where that sits in a form that wants more, the form comes first.
func (c *changer) press(ctx context.Context, button browser.Control) {
	forCheckout := slices.DeleteFunc(c.pending, func(value statement.Value) bool { return c.needsNoField(value, button) })
	c.pending = nil
	if c.mayBuy(button) {
		(&checkout{changer: c, values: forCheckout}).buy(ctx, button)
	} else if button.Submits && c.task.Do != statement.Delete {
		(&form{changer: c, fields: match.FieldsOf(c.view, button), button: button}).submit(ctx)
	} else {
		c.commit(ctx, click(button))
	}
}

func (c *changer) mayBuy(button browser.Control) bool {
	return match.FillsBasket(button) && match.Allows(c.task, gate.Pays)
}

func (c *changer) answerPrompt(ctx context.Context, dialog *browser.Dialog) bool {
	if dialog.Kind != "prompt" || len(c.pending) != 1 {
		c.clear(ctx)
		return false
	}
	value := c.pending[0].To
	c.sent, c.pending = []run.Change{{Field: strings.TrimRight(dialog.Message, ": "), New: value}}, nil
	c.commit(ctx, answerDialog(dialog, true, value))
	return true
}

// drag moves a card to the column that the task names.
func (c *changer) drag(ctx context.Context, scope []browser.Control) bool {
	cards := match.Where(scope, func(card browser.Control) bool { return card.Role == browser.Draggable })
	zones := match.Best(c.view.Controls, func(zone browser.Control) float64 {
		name := words.Content(zone.Name)
		if zone.Role != browser.DropZone || len(name) == 0 || !slices.Contains(words.Content(c.task.Own+" "+strings.Join(c.values(), " ")), name[0]) {
			return 0
		}
		return 1
	})
	if len(cards) != 1 || len(zones) != 1 || c.task.Which == "" {
		return false
	}
	m := moveOn(browser.Drag, cards[0], words.Clip(zones[0].Name, longestNews/2))
	m.Target = zones[0].ID
	c.sent, c.pending = []run.Change{{Field: "Place", Old: cards[0].Group, New: m.Text}}, nil
	c.commit(ctx, m)
	return true
}

// values are the texts that the task gives.
func (c *changer) values() (values []string) {
	for _, value := range c.task.Set {
		if _, isState := value.State(); !isState && value.To != "" {
			values = append(values, value.To)
		}
	}
	return values
}

// reviewed checks a change before a move that may make it. It ends the run, and gives nil, when that is not the task's.
func (c *changer) reviewed(m move) *review {
	record := cmp.Or(c.record.Text, m.on.Row)
	if record == "" || len(c.set) > 0 && c.record.Text == "" {
		record = c.view.Title
	}
	fault := c.fault(c.view, m.on)
	if rest := unplaced(c.task, strings.Join([]string{record, c.view.Title, m.on.Name, m.on.Group, m.Text, c.labels(), match.Trail(c.view)}, " ")); fault == "" && rest != "" {
		fault = `it is not clear what "` + rest + `" in the task is for`
	}
	if fault != "" {
		c.stop(run.NeedsInput, "The change was not sent, because %s.", fault)
		return nil
	}
	return newReview(c.view, m.on, record, c.changes())
}

// labels are those of the fields that were set, with what they hold.
func (c *changer) labels() (text string) {
	for _, change := range c.changes() {
		text += " " + change.Field + " " + change.Old + " " + change.New
	}
	return text
}
