package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Row is a table's row, a list's item or a card, with its controls.
type Row struct {
	Text     string
	Controls []Control
	// IsExact says that the task gives whole cells of the row, and not just some words of one.
	IsExact bool
}

// Rows groups a page's controls. Two rows with the same text stay two.
func Rows(view *browser.View) (rows []Row) {
	for _, c := range Where(view.Controls, func(c Control) bool { return !c.Navigation && (c.Row != "" || !IsField(c) && c.Role != browser.Button) }) {
		text := c.Row
		if text == "" || Is(c, browser.Option, browser.Draggable) {
			text = c.Name
		}
		last := len(rows) - 1
		if last < 0 || rows[last].Text != text || slices.ContainsFunc(rows[last].Controls, func(other Control) bool {
			return other.Role == c.Role && other.Name == c.Name && other.Hints == c.Hints && (c.Href == "" || other.Href != c.Href || !Leaves(view, c))
		}) {
			rows, last = append(rows, Row{Text: text}), last+1
		}
		rows[last].Controls = append(rows[last].Controls, c)
	}
	return slices.DeleteFunc(rows, func(row Row) bool {
		return !slices.ContainsFunc(row.Controls, func(c Control) bool { return !Is(c, browser.Textbox, browser.Scroller, browser.DropZone) })
	})
}

// cells are the row's own, and its links and heading where it has no cells.
func (r Row) cells() (cells [][]string) {
	texts := strings.Split(r.Text, " | ")
	for _, c := range r.Controls {
		if c.Role == browser.Link && strings.Contains(r.Text, c.Name) {
			texts = append(texts, c.Name)
		}
		if strings.HasPrefix(r.Text, c.Group) {
			texts = append(texts, c.Group)
		}
	}
	for _, text := range texts {
		if cell := words.Content(text); len(cell) > 1 && isNumber(cell[0]) {
			cells = append(cells, cell, cell[1:])
		} else if len(cell) > 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

func isNumber(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

// fit is 2 when the name is made of whole cells, and 1 when its words stand in order in one. A bare number must be
// the row's first cell or one of its links.
func (r Row) fit(name []string) float64 {
	cells := r.cells()
	if len(name) == 1 && isNumber(name[0]) {
		isLink := slices.ContainsFunc(r.Controls, func(c Control) bool { return c.Role == browser.Link && slices.Equal(words.Plain(c.Name), name) })
		if isLink || len(cells) > 0 && slices.Equal(cells[0], name) {
			return 2
		}
		return 0
	}
	left := name
	for _, cell := range cells {
		if words.Within(cell, name) {
			left = words.Without(left, cell)
		}
	}
	switch {
	case len(name) == 0:
		return 0
	case len(left) == 0:
		return 2
	case slices.ContainsFunc(cells, func(cell []string) bool { return inOrder(left, cell) }):
		return 1
	}
	return 0
}

// describes reports whether one cell has every word of a description, in any order and with any ending.
func (r Row) describes(description []string) bool {
	const sameStart = 4
	start := func(word string) string { return string([]rune(word)[:min(len([]rune(word)), sameStart)]) }
	return len(description) > 1 && slices.ContainsFunc(r.cells(), func(cell []string) bool {
		return !slices.ContainsFunc(description, func(word string) bool {
			return !slices.ContainsFunc(cell, func(other string) bool { return start(other) == start(word) })
		})
	})
}

// described gives the rows for a task that has no name for its record, but a few plain words. None is deleted on those.
func described(rows []Row, task statement.Task, description []string) []Row {
	if task.Do == statement.Delete || words.Task.People.Is(task.Kind) || slices.Contains(statement.Quotes(task.Text), task.Which) ||
		!arePlain(description, task.Which) {
		return nil
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return !row.describes(description) || !Mentions(row.Text, task.Tail) })
}

// arePlain reports whether a phrase has each word in lower case or as an acronym, so that none is a name or a number.
func arePlain(all []string, phrase string) bool {
	return !slices.ContainsFunc(all, func(word string) bool {
		return !strings.Contains(phrase, word) && !strings.Contains(phrase, strings.ToUpper(word)) || strings.ContainsAny(word, "0123456789@")
	})
}

func inOrder(some, all []string) bool {
	for _, word := range all {
		if len(some) > 0 && some[0] == word {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// namesOf gives the record's name as the task has it, and then without the words for its kind.
func namesOf(task statement.Task, about []string) [][]string {
	whole := words.Content(task.Which)
	general := slices.Concat(words.Stems(task.Kind), about)
	own := slices.DeleteFunc(slices.Clone(whole), func(word string) bool {
		return words.Task.Things.Is(word) || words.Within(words.Stems(word), general) && !strings.Contains(task.Which, strings.ToUpper(word[:1])+word[1:])
	})
	return [][]string{whole, own}
}

// Records gives the rows that fit the task's record best. More than one are namesakes.
func Records(view *browser.View, task statement.Task) (found []Row) {
	about := About(view)
	rows := slices.DeleteFunc(Rows(view), func(row Row) bool { return !IsOfKind(view, task, about, row.Controls) })
	for _, name := range namesOf(task, about) {
		if found = Best(rows, func(row Row) float64 { return row.fit(name) }); len(found) == 0 {
			continue
		}
		isExact := found[0].fit(name) == 2 || found[0].fit(append(words.Content(task.Kind), name...)) == 2
		if !isExact && task.Changes() && slices.Contains(statement.Quotes(task.Text), task.Which) {
			return nil
		}
		found = slices.DeleteFunc(found, func(row Row) bool {
			isWholeCell := isExact && strings.Contains(row.Text, " | ")
			return !isWholeCell && task.Changes() && !Mentions(row.Text, task.Tail)
		})
		for i := range found {
			found[i].IsExact = isExact
		}
		break
	}
	if found == nil {
		found = described(rows, task, namesOf(task, about)[1])
	}
	// Namesakes are told apart by what else the task says. A person's own row, unlike one that mentions them, begins with the name.
	isPerson := words.Task.People.Is(task.Kind) && words.Shared(words.Stems(task.Kind), about) == 0
	return Best(withoutEchoes(view, withoutBoxes(found, Rows(view))), func(row Row) float64 {
		score := 1.0
		for _, more := range slices.Concat(words.Content(task.Tail), task.Rest, ownWords(task, task.Kind)) {
			if Mentions(row.Text, more) {
				score++
			}
		}
		if isPerson && row.IsExact && slices.Equal(row.cells()[0], words.Content(task.Which)) {
			score += 0.5
		}
		return score
	})
}

// ownWords gives those words of a phrase that the task has.
func ownWords(task statement.Task, phrase string) []string {
	return slices.DeleteFunc(words.Content(phrase), func(word string) bool { return !task.Names(word) })
}

// WithKind moves the last word of a record's name to its kind, if the site has a place of that name: "the Attic room".
func WithKind(view *browser.View, task statement.Task) statement.Task {
	at := strings.LastIndex(task.Which, " ")
	last := task.Which[at+1:]
	if at < 0 || last != strings.ToLower(last) || slices.Contains(statement.Quotes(task.Text), task.Which) || task.Do == statement.Delete && task.Names(task.Kind) {
		return task
	}
	if hasPlace(view, words.Stems(last)) && Heading(view, task) == "" && len(Records(view, task)) == 0 {
		task.Which, task.Kind, task.Own = task.Which[:at], last, task.Own+" "+last
	}
	return task
}

// hasPlace reports whether a short link leads to another page for a kind of record.
func hasPlace(view *browser.View, kind []string) bool {
	return slices.ContainsFunc(view.Controls, func(c Control) bool {
		return Leaves(view, c) && gate.URL(c.Href).Path != gate.URL(view.URL).Path && len(words.Stems(c.Name)) <= 3 && words.Shared(kind, words.Stems(c.Name)) > 0
	})
}

// withoutBoxes drops what fits only since it is the box around several rows, one of which does.
func withoutBoxes(found, all []Row) []Row {
	return slices.DeleteFunc(slices.Clone(found), func(box Row) bool {
		isInside := func(row Row) bool { return row.Text != box.Text && strings.Contains(box.Text, row.Text) }
		inside := slices.DeleteFunc(slices.Clone(all), func(row Row) bool { return !isInside(row) || !strings.Contains(row.Text, " ") })
		return !strings.Contains(box.Text, " | ") && len(inside) > 1 && slices.ContainsFunc(found, isInside)
	})
}

// withoutEchoes drops a row that is only a link which another has too.
func withoutEchoes(view *browser.View, rows []Row) (kept []Row) {
	slices.SortStableFunc(rows, func(a, b Row) int { return len(b.Controls) - len(a.Controls) })
	for _, row := range rows {
		only := row.Controls[0]
		if len(row.Controls) > 1 || !Leaves(view, only) || !slices.ContainsFunc(kept, func(other Row) bool {
			return slices.ContainsFunc(other.Controls, func(c Control) bool { return c.Href == only.Href })
		}) {
			kept = append(kept, row)
		}
	}
	return kept
}

// IsOfKind is false when the controls are not of the kind that the task names, though the site has a place for that
// kind. A deletion needs no such place in order to doubt them.
func IsOfKind(view *browser.View, task statement.Task, about []string, controls []Control) bool {
	kind := words.Stems(words.Task.Things.Remove(task.Kind))
	if len(kind) == 0 || words.Shared(kind, words.Stems(task.Text)) == 0 || words.Shared(kind, about) > 0 {
		return true
	}
	for _, c := range controls {
		if words.Shared(kind, words.Stems(c.Name+" "+c.Row+" "+c.Group+" "+c.Hints+" "+pathWords(c.Href))) > 0 {
			return true
		}
	}
	return task.Do != statement.Delete && !hasPlace(view, kind)
}

// Heading gives the title or the heading by which a page is the record's own, or "".
func Heading(view *browser.View, task statement.Task) string {
	headings := []string{view.Title}
	if groups := slices.CompactFunc(Where(view.Controls, func(c Control) bool { return !c.Navigation }), func(a, b Control) bool { return a.Group == b.Group }); len(groups) == 1 {
		headings = append(headings, groups[0].Group)
	}
	if !IsOfKind(view, task, About(view), nil) && task.Changes() {
		return ""
	}
	for _, name := range namesOf(task, nil) {
		for _, heading := range headings {
			if len(name) > 0 && inOrder(name, words.Content(heading)) && (!task.Changes() || Mentions(heading, task.Tail)) {
				return heading
			}
		}
	}
	return ""
}

// Holds reports whether a page shows a record, in its text or in its fields.
func Holds(view *browser.View, task statement.Task, row Row) bool {
	text := view.Title + " " + strings.Join(view.Lines, " ")
	for _, c := range view.Controls {
		text += " " + c.Value
	}
	shown := words.Plain(text)
	return slices.ContainsFunc(slices.Concat(namesOf(task, nil), row.cells()[:min(1, len(row.cells()))]), func(name []string) bool { return words.Within(name, shown) })
}

// OtherRecord gives a row that the task names beside its record, or "".
func OtherRecord(view *browser.View, task statement.Task, record Row) string {
	own := words.Content(task.Own)
	for _, row := range Rows(view) {
		cells := row.cells()
		isPeer := row.Text != record.Text && strings.Contains(row.Text, " | ") && strings.Count(row.Text, " | ") == strings.Count(record.Text, " | ") &&
			len(row.Controls) == len(record.Controls)
		if isPeer && len(cells) > 0 && words.Within(cells[0], own) && !words.Within(cells[0], words.Content(task.String())) {
			return row.Text
		}
	}
	return ""
}
