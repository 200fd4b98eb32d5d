package match

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
)

// Lead is a way to see more of a site that is meant to change nothing.
type Lead struct {
	Verb browser.Verb
	On   Control
	// Score is above Unnamed when the task's words point at it, and 0 for a mere guess.
	Score float64
}

// Unnamed is the score of what shows more of the page at hand, though the task does not speak of it.
const Unnamed = 0.3

// Leads gives the ways on from a page, the best first. A search is typed, and its Text is [Query].
func Leads(view *browser.View, task statement.Task) (leads []Lead) {
	goal := goal{task, words.Stems(task.Kind), words.Stems(task.Which + " " + task.Tail), words.Stems(words.Label.Edits.Remove(words.Label.SignsIn.Remove(task.Own))), About(view)}
	if task.Do == statement.Create {
		goal.own = words.Stems(words.Label.Creates.Remove(words.Label.SignsIn.Remove(task.Own)))
	}
	isListed := map[string]bool{}
	for _, c := range Where(view.Controls, func(c Control) bool {
		isUnaskedTrial := words.Label.Trials.In(c.Name) && !words.Label.Trials.In(task.Text)
		return gate.RiskOf(c) == "" && !gate.Destroys(c.Href) && !words.Label.SignsOut.Is(c.Name) && !isUnaskedTrial
	}) {
		if lead, isLead := goal.lead(view, c); isLead && (lead.Score > 0 || !isListed[c.Href]) {
			isListed[c.Href] = Leaves(view, c)
			leads = append(leads, lead)
		}
	}
	if view.CanScroll {
		leads = append(leads, Lead{Verb: browser.Scroll, Score: Unnamed - 0.05})
	}
	slices.SortStableFunc(leads, func(a, b Lead) int { return cmp.Compare(b.Score, a.Score) })
	return leads
}

// goal has the stems of a task, and of what the page at hand is about.
type goal struct {
	statement.Task
	kind, which, own, about []string
}

// fit weighs how much of the task a label has, and how little else.
func (g goal) fit(label string) float64 {
	stems := words.Stems(label)
	weight := 2*share(g.which, stems) + 2*share(g.kind, stems) + float64(min(2, words.Shared(words.Without(g.own, g.kind), stems)))
	return weight * (0.4 + 0.6*share(stems, slices.Concat(g.kind, g.which, g.own)))
}

func (g goal) lead(view *browser.View, c Control) (Lead, bool) {
	lead := Lead{Verb: browser.Click, On: c, Score: g.fit(c.Name)}
	creates := words.Label.Creates.Starts(c.Name) && (g.Which == "" || share(g.which, words.Stems(c.Name)) < 1)
	switch {
	case c.Role == browser.Textbox:
		return g.search(view, c)
	case c.Role == browser.Scroller:
		lead.Verb, lead.Score = browser.Scroll, Unnamed
	case !IsPressable(c) && c.Role != browser.Combobox:
		return lead, false
	case creates && g.Do == statement.Create:
		makes, isAlone := words.Stems(words.Label.Creates.Remove(c.Name)), c.Row == "" || c.Row == c.Name
		if c.Submits && len(FieldsOf(view, c)) > 0 || len(makes) > 0 && words.Shared(makes, slices.Concat(g.kind, g.own)) == 0 && !isAlone {
			return lead, false
		}
		lead.Score = g.fit(words.Label.Creates.Remove(c.Name) + " " + c.Row + " " + pathWords(c.Href))
		if words.Shared(g.kind, words.Stems(c.Name+" "+c.Row+" "+pathWords(c.Href))) > 0 || len(words.Stems(c.Name)) == 1 && words.Shared(g.kind, g.about) > 0 {
			lead.Score += 3
		}
		if lead.Score == 0 && isAlone { // Its form may offer the task's kind as a choice.
			lead.Score = Unnamed + 0.1
		}
		return lead, lead.Score > 0
	case creates && (!g.Names(c.Name) || g.Do == statement.Edit && g.Which != ""):
		return lead, false
	case c.Hovers:
		lead.Verb = browser.Hover
		return lead, lead.Score > 0 || c.Navigation
	case IsNextPage(view, c):
		lead.Score = Unnamed
	case c.Folded, c.Role == browser.PageTab && !c.Checked:
		lead.Score += Unnamed
		if c.Navigation {
			lead.Score -= 0.1
		}
	case Leaves(view, c):
		to, here := gate.URL(c.Href), gate.URL(view.URL)
		if to.Host != here.Host || to.Path == here.Path && to.Fragment == "" {
			return lead, lead.Score > 0 && (to.Host != here.Host || share(g.which, words.Stems(c.Name)) == 1 && !g.Changes())
		}
		lead.Score = max(lead.Score, g.fit(pathWords(c.Href))/4*float64(1-min(1, words.Shared(words.Stems(pathWords(c.Href)), g.about))))
		lead.Score = max(lead.Score, g.usualPlace(c.Name))
	case c.Role == browser.Button && (words.Label.Shows.Starts(c.Name) || words.Label.More.Is(c.Name)):
		if c.Row != "" && len(g.which) > 0 {
			lead.Score = (lead.Score + g.fit(c.Row)) * share(g.which, words.Stems(c.Row))
		} else {
			lead.Score += g.fit(c.Row)
		}
		lead.Score += Unnamed
	default:
		// An entry that is only clicked, such as a suggestion, is one where the task names it.
		return lead, c.Role != browser.Button && lead.Score >= 1 && !g.Changes()
	}
	return lead, true
}

// usualPlace weighs a link by where sites keep things: people under any word for them, and the rest under the settings.
func (g goal) usualPlace(label string) float64 {
	switch {
	case g.Which != "" && words.Task.People.Is(g.Kind) && words.Task.People.Is(label):
		return 1
	case g.Do == statement.Download && words.Label.Manages.Is(label):
		return Unnamed * 2
	case g.Which != "" && words.Task.People.Is(label), g.Do != statement.Look && words.Label.Manages.Is(label):
		return Unnamed / 2
	}
	return 0
}

// Queries are what to search for in turn. A site may find nothing for a description, and the record by one word of it.
func Queries(task statement.Task) []string {
	const mostWords = 2
	queries, own := []string{Query(task)}, namesOf(task, nil)[1]
	if len(own) > 1 && queries[0] == task.Which && arePlain(own, task.Which) {
		queries = append(queries, own[:mostWords]...)
	}
	return queries
}

// Query is what to search for, or "".
func Query(task statement.Task) string {
	if quotes := statement.Quotes(task.Text); task.Which == "" && len(quotes) > 0 && !task.Changes() {
		return quotes[0]
	}
	if task.MayPick() && task.Changes() {
		// The whole list is needed.
		return ""
	}
	return task.Which
}

func (g goal) search(view *browser.View, c Control) (Lead, bool) {
	isAlone := c.Form == 0 && !g.Changes() && len(Where(view.Controls, IsField)) == 1
	lead := Lead{Verb: browser.Type, On: c, Score: Unnamed + 0.2}
	if c.Navigation && c.Form == 0 {
		lead.Score = Unnamed / 2
	} else if words.Shared(g.kind, g.about) > 0 || !g.Changes() && len(Where(view.Controls, func(c Control) bool { return !c.Navigation })) <= 4 {
		lead.Score = 2.5
	}
	// The later fields of a search form are filters.
	isFirst := c.Form == 0 || Where(FieldsOf(view, c), func(f Control) bool { return f.Role == browser.Textbox })[0].ID == c.ID
	return lead, Query(g.Task) != "" && isFirst && (IsSearch(view, c) || isAlone)
}

// IsNextPage reports whether a control shows more of a list: by its label, or as the number after that of this page.
func IsNextPage(view *browser.View, c Control) bool {
	if words.Label.Next.Is(c.Name) || words.Label.More.Is(c.Name) {
		return c.Role == browser.Link || c.Role == browser.Button && !c.Submits
	}
	page, err := strconv.Atoi(c.Name)
	if err != nil || !Leaves(view, c) {
		return false
	}
	to, here := gate.URL(c.Href), gate.URL(view.URL)
	for key := range to.Query() {
		if to.Path == here.Path && to.Query().Get(key) == c.Name && cmp.Or(here.Query().Get(key), "1") == strconv.Itoa(page-1) {
			return true
		}
	}
	return false
}
