package offer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/brief"
	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/tools/browser"
)

// subject gives the tokens that say what a clause is about. A clause such as "delete it" has that of the one before.
func (p *Planner) subject(clause int, but []int) (tokens []int) {
	for i := p.Clauses[clause].From; i < p.Clauses[clause].To; i++ {
		token := p.Tokens[i]
		if !token.Filler && !token.Negated && !slices.Contains(but, i) && (token.Named || !token.Verb) {
			tokens = append(tokens, i)
		}
	}
	if len(tokens) == 0 && clause > 0 {
		return p.subject(clause-1, but)
	}
	return tokens
}

// particulars keeps the open tokens that say which thing is meant, and not only its kind.
func (p *Planner) particulars(tokens []int) []int {
	return slices.DeleteFunc(p.open(tokens), func(i int) bool { return p.Tokens[i].Thing && !p.Tokens[i].Named })
}

// runs cuts tokens into those that stand side by side, such as the words of one thing's name.
func (p *Planner) runs(tokens []int) [][]int {
	return cut(tokens, func(before, token int) bool { return token != before+1 || strings.Contains(p.Gap(token), ",") })
}

// items cuts tokens into the things of a list, at each comma and "and".
func (p *Planner) items(tokens []int) [][]int {
	return cut(tokens, func(before, token int) bool {
		for i := before + 1; i <= token; i++ {
			isInsideValue := p.ValueAt(i) != nil && p.ValueAt(i).From < i
			if !isInsideValue && (p.Tokens[i].Is("and") || strings.Contains(p.Gap(i), ",")) {
				return true
			}
		}
		return false
	})
}

func cut(tokens []int, parts func(before, token int) bool) (pieces [][]int) {
	for i, token := range tokens {
		if i == 0 || parts(tokens[i-1], token) {
			pieces = append(pieces, nil)
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], token)
	}
	return pieces
}

// preposition is the function word before a token and its article.
func (p *Planner) preposition(token int) string {
	for i := token - 1; i >= 0 && p.Tokens[i].Filler; i-- {
		if !p.Grammar.Article.Is(p.Tokens[i].Text) {
			return p.Tokens[i].Text
		}
	}
	return ""
}

// inRow gives the tokens that pick out a row. It reports false unless the row is all that one item of the clause says.
func (s *scene) inRow(clause int, but []int, row string) (tokens []int, fits bool) {
	if s.chosen != nil && s.chosen.clause == clause {
		return s.chosen.tokens, s.chosen.isIn(row)
	}
	subject := s.subject(clause, but)
	if len(s.among(subject, row)) == 0 || s.isExcepted(clause, row) {
		return nil, false
	}
	for _, item := range s.items(subject) {
		var found []int
		isAnother := false
		for _, run := range s.runs(item) {
			held, isOfRow := s.runIn(run, row)
			found = append(found, held...)
			isAnother = isAnother || !isOfRow && s.narrows(run)
		}
		if !isAnother {
			tokens = append(tokens, found...)
		}
	}
	return tokens, len(tokens) > 0
}

// runIn gives the words of a run that a row has, unless it lacks one that matters, as the row of a red kettle does for
// "the blue kettle". A plain word that is in no row may be the kind of thing.
func (s *scene) runIn(run []int, row string) (found []int, isOfRow bool) {
	found = slices.DeleteFunc(s.among(run, row), func(i int) bool { return s.ValueAt(i) != nil && !s.hasValue(row, *s.ValueAt(i)) })
	hasName := slices.ContainsFunc(found, func(i int) bool { return s.Tokens[i].Named })
	for _, i := range run {
		token := s.Tokens[i]
		isCount := i == run[0] && len(run) > 1 && s.ValueAt(i) != nil && s.ValueAt(i).Kind == brief.Number
		isKind := !token.Named && (token.Thing || token.Leads || isShort(token) || hasName || i == run[len(run)-1])
		if !slices.Contains(found, i) && !isCount && (s.isInSomeRow(i) && !token.Thing || !isKind && !s.used[i]) {
			return nil, false
		}
	}
	return found, len(found) > 0
}

// isShort marks what may be an article of a language that was not recognised.
func isShort(token brief.Token) bool { return len(token.Text) <= 2 }

// narrows reports whether the row that is meant must have a run: other rows have it, or it names what is to be deleted.
func (s *scene) narrows(run []int) bool {
	own, clause := s.particulars(run), s.ClauseOf(run[0])
	if clause.Every {
		own = slices.DeleteFunc(slices.Clone(run), func(i int) bool { return s.Tokens[i].Thing })
	}
	if len(own) == 0 || words.Task.Towards.Is(s.preposition(run[0])) || s.ValueAt(own[0]) != nil && s.IsCount(*s.ValueAt(own[0])) {
		return false
	}
	isNamedNowhere := s.Tokens[own[0]].Named && !s.seen[own[0]] && words.Label.Deletes.Starts(clause.Text)
	return isNamedNowhere || !slices.ContainsFunc(own, func(i int) bool { return !s.isInSomeRow(i) })
}

var price = regexp.MustCompile(`[$€£]\s?\d[\d.,]*|\d[\d.,]*\s?€`)

// hasValue wants an address or a code letter for letter, and does not take a price for a thing's number.
func (s *scene) hasValue(row string, value brief.Value) bool {
	switch value.Kind {
	case brief.Email, brief.Address, brief.Code:
		return spells(row, value.Text)
	case brief.Number:
		return s.IsMoney(value) || len(s.among(tokensOf(value), price.ReplaceAllString(row, " "))) > 0
	}
	return true
}

// spells reports whether text has a phrase as words of their own.
func spells(text, phrase string) bool {
	spaced := func(text string) string {
		fields := strings.Fields(strings.ToLower(text))
		for i, field := range fields {
			fields[i] = strings.Trim(field, `.,;:!?()[]<>"“”#|`)
		}
		return " " + strings.Join(fields, " ") + " "
	}
	return strings.Contains(spaced(text), spaced(phrase))
}

// rowWorth is the score of a row's words, and more for each run of them that the row spells as the task does.
func (s *scene) rowWorth(tokens []int, row string) float64 {
	const wordWorth, lengthCost = 1.5, 0.001
	worth := wordWorth*float64(len(tokens)) - lengthCost*float64(len(row))
	for _, run := range s.runs(tokens) {
		worth += bonus(spells(row, s.Text[s.Tokens[run[0]].Start:s.Tokens[run[len(run)-1]].End]), 1)
	}
	return worth
}

func (s *scene) isExcepted(clause int, row string) bool {
	c := s.Clauses[clause]
	return c.Excepts && slices.ContainsFunc(s.Tokens[c.From:c.To], func(t brief.Token) bool {
		return t.Negated && !t.Filler && !t.Thing && slices.Contains(s.stemsOf(row), t.Stem)
	})
}

func (s *scene) isInSomeRow(token int) bool {
	if s.rowStems == nil {
		s.rowStems = map[string]bool{}
		for _, c := range s.controls {
			for _, stem := range s.stemsOf(s.rowOf(c)) {
				s.rowStems[stem] = true
			}
		}
	}
	return s.rowStems[s.Tokens[token].Stem]
}

// isGrounded reports whether the page shows the things that a clause names, or earlier actions have led to them.
func (s *scene) isGrounded(clause int, but []int) bool {
	return !slices.ContainsFunc(s.subject(clause, but), func(i int) bool { return s.Tokens[i].Named && !s.used[i] && !s.stems[s.Tokens[i].Stem] })
}

// isAimedAt reports whether a button that has no twin acts on the thing that a clause names. It does not when that
// thing belongs to another control, or when a button that deletes or pays stands in the row of something else.
func (s *scene) isAimedAt(c browser.Control, clause int, but []int) bool {
	isGrave := isGrave(c)
	if !isGrave && c.Row == "" {
		return true
	}
	own := slices.DeleteFunc(s.particulars(s.subject(clause, but)), s.isDetail)
	here := s.among(own, s.surroundings(c))
	if slices.ContainsFunc(own, func(i int) bool { return !slices.Contains(here, i) && s.isOfAnother(i, c) }) {
		return false
	}
	mustBeShown := gate.RiskOf(c) == gate.Deletes || isGrave && c.Row != ""
	return !mustBeShown || len(own) == 0 || slices.ContainsFunc(s.runs(own)[0], func(i int) bool { return s.stems[s.Tokens[i].Stem] || slices.Contains(here, i) })
}

// isAboutAnother reports whether the page is that of another thing than the one that a clause wants changed: a link
// leads to that one, or the title names a thing of its kind, as "Floor lamp" does for "the desk lamp".
func (s *scene) isAboutAnother(c browser.Control, clause int, but []int) bool {
	own := slices.DeleteFunc(s.particulars(s.subject(clause, but)), s.isDetail)
	if !s.Clauses[clause].Changes || len(own) == 0 || len(s.entries) > 0 || s.served[clause] {
		return false
	}
	thing := s.runs(own)[0]
	here := s.among(thing, s.surroundings(c))
	if len(here) == len(thing) {
		return false
	}
	isShown := !slices.ContainsFunc(thing, func(i int) bool { return !s.stems[s.Tokens[i].Stem] })
	return !isShown && len(s.among(thing[len(thing)-1:], s.view.Title)) > 0 && words.Label.Baskets.Starts(c.Name) ||
		slices.ContainsFunc(s.holders(s.Tokens[thing[0]].Stem), func(link browser.Control) bool {
			return goesSomewhere(link) && link.ID != c.ID && (link.Row != c.Row || c.Row == "") && len(s.among(thing, link.Name)) == len(thing) && s.match(link.Name).share >= firmShare
		})
}

// surroundings is the text that says what a control is about.
func (s *scene) surroundings(c browser.Control) string {
	return strings.Join([]string{s.view.Title, c.Group, c.Row, words.Spaced(s.view.URL)}, "\n")
}

// otherOrders gives the tokens of a clause that belong to another button of a row, as "follow Bob" does in "like the
// post by Ann and follow Bob".
func (s *scene) otherOrders(c browser.Control, clause, label int) (tokens []int) {
	all := tokensOf(brief.Value{From: s.Clauses[clause].From, To: s.Clauses[clause].To})
	orders := cut(all, func(before, token int) bool {
		return s.Tokens[before].Is("and") && slices.ContainsFunc(s.byRow[c.Row], func(b browser.Control) bool {
			return b.Role == browser.Button && slices.Index(s.stemsOf(b.Name), s.Tokens[token].Stem) == 0
		})
	})
	for _, order := range orders {
		if !slices.Contains(order, label) {
			tokens = append(tokens, order...)
		} else if !slices.ContainsFunc(order[1:], func(i int) bool { return !s.Tokens[i].Filler }) {
			return nil
		}
	}
	return tokens
}

// isDetail marks a word that says where to or how, and not which thing.
func (s *scene) isDetail(token int) bool {
	for token > 0 && !s.Tokens[token-1].Filler && !s.Tokens[token-1].Leads {
		token--
	}
	return words.Task.Towards.Is(s.preposition(token))
}

func (s *scene) isOfAnother(token int, c browser.Control) bool {
	return slices.ContainsFunc(s.holders(s.Tokens[token].Stem), func(other browser.Control) bool {
		return other.ID != c.ID && (other.Row != c.Row || c.Row == "")
	})
}

// holders gives the controls of the page's content that have a word in their row, or that lead to it or select it.
func (s *scene) holders(stem string) []browser.Control {
	if s.byStem == nil {
		s.byStem = map[string][]browser.Control{}
		for _, c := range s.where(func(c browser.Control) bool { return !c.Navigation }) {
			text := c.Row
			if c.Role == browser.Link && !s.isHere(c) || c.Role == browser.Checkbox {
				text += " " + c.Name
			}
			for _, own := range s.stemsOf(text) {
				s.byStem[own] = append(s.byStem[own], c)
			}
		}
	}
	return s.byStem[stem]
}

// isGrave marks a control that deletes or pays.
func isGrave(c browser.Control) bool {
	risk := gate.RiskOf(c)
	return risk == gate.Deletes || risk == gate.Pays
}

// missingItem gives a thing of a list such as "milk and eggs" that no action has had, once one has had another.
func (p *Planner) missingItem(clause int) string {
	if !p.picksRows[clause] {
		return ""
	}
	c := p.Clauses[clause]
	items := p.items(p.subject(clause, nil))
	if len(items) < 2 || !slices.ContainsFunc(p.Tokens[c.From:c.To], func(t brief.Token) bool { return t.Is("and") }) {
		return ""
	}
	for _, item := range items {
		runs := slices.DeleteFunc(p.runs(item), func(run []int) bool { return p.Tokens[run[0]].Clause != clause })
		if len(runs) > 1 && words.Task.Towards.Is(p.preposition(runs[len(runs)-1][0])) {
			runs = runs[:len(runs)-1]
		}
		if own := slices.Concat(runs...); len(own) > 0 && len(p.open(own)) == len(own) {
			return p.Span(own[0], own[len(own)-1]+1).Text
		}
	}
	return ""
}
