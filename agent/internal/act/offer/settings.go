package offer

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/brief"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/tools/browser"
)

// settings gives the boxes, radio buttons and lists that the task names. Of those that claim one word, the best has it.
func (s *scene) settings() (offers []Offer) {
	var all []Offer
	for _, c := range s.controls {
		switch c.Role {
		case browser.Checkbox, browser.Radio:
			all = append(all, s.toggle(c)...)
		case browser.Select:
			for _, option := range c.Options {
				all = append(all, s.option(c, option)...)
			}
		case browser.Combobox:
			all = append(all, s.dropdown(c)...)
		}
	}
	var spent []int
	for _, o := range byScore(all) {
		isSpent := len(o.tokens) > 0 && !slices.ContainsFunc(o.tokens, func(i int) bool { return !slices.Contains(spent, i) })
		isSet := !o.On.Multiple && slices.ContainsFunc(offers, func(other Offer) bool { return other.Control == o.Control })
		if !isSpent && !isSet {
			spent, offers = append(spent, o.tokens...), append(offers, o)
		}
	}
	return offers
}

// choice says how well a label is one of the things that the task chooses, under a field's own name. It is 0 when not.
func (s *scene) choice(label, field string) (o Offer) {
	m, isFigure := s.match(label), strings.ContainsAny(label, "0123456789")
	for _, value := range s.Values {
		isSame := isFigure && (value.Kind == brief.Time && clock(value.Text) == clock(label) || value.Kind == brief.Number && s.written(value, browser.Control{Type: "number"}) == label)
		if isSame && m.exact == 0 {
			m = match{tokens: tokensOf(value), share: 1, exact: 1, isWhole: true}
		}
	}
	if len(m.tokens) == 0 {
		return o
	}
	o.clause = s.Tokens[m.tokens[0]].Clause
	name := s.matchIn(o.clause, field)
	own := slices.DeleteFunc(slices.Clone(m.tokens), func(i int) bool { return s.used[i] || m.share < 1 && slices.Contains(name.tokens, i) })
	isPlain := !slices.ContainsFunc(own, func(i int) bool { return !s.Tokens[i].Filler })
	isClose := m.share >= firmShare || m.share >= leastShare && (len(s.open(own)) >= 2 || len(s.open(own)) == 1 && s.isOnlyLabelWith(s.open(own)[0]))
	if len(own) == 0 || isPlain && (m.share < 1 || !s.isListed(own[0]) && !s.isState(own[0], name.tokens)) || !isClose || !m.isWhole && len(name.tokens) == 0 || s.Clauses[o.clause].Fallback {
		return Offer{}
	}
	o.tokens, o.Score = slices.Concat(m.tokens, s.open(name.tokens)), s.worth(m)+name.share
	o.isUnwanted = s.Tokens[m.tokens[len(m.tokens)-1]].Negated
	if _, err := strconv.ParseFloat(label, 64); err == nil && s.ValueAt(own[0]) != nil {
		nearness, _ := s.nearness(browser.Control{Name: field}, *s.ValueAt(own[0]))
		if o.Score += nearness; nearness == 0 && !words.Label.Quantity.In(field) && !words.Task.Points.Starts(s.Clauses[o.clause].Text) && len(name.tokens) == 0 {
			return Offer{}
		}
	}
	return o
}

// isListed accepts a function word as a label where the task lists it, as in "select a, b and c".
func (s *scene) isListed(token int) bool {
	return token > 0 && !words.Task.Nothing.Is(s.Tokens[token].Text) && !words.Task.Joint.Is(s.Tokens[token].Text) && !s.Grammar.Article.Is(s.Tokens[token].Text) &&
		(strings.Contains(s.Gap(token), ",") || words.Task.Points.Is(s.Tokens[token-1].Text))
}

// isState accepts a word such as "open" or "done" as a label where it is no order: after its field's name or a "to",
// or before a noun.
func (s *scene) isState(token int, field []int) bool {
	c := s.ClauseOf(token)
	if token <= s.lead(s.Tokens[token].Clause) || s.Language.IsStop(s.Tokens[token].Text) && !s.Tokens[token].Named && !s.Tokens[token-1].Is("as") {
		return false
	}
	isLast := token+1 == c.To
	return slices.Contains(field, token-1) || isLast && words.Task.Towards.Is(s.Tokens[token-1].Text) || !isLast && s.Tokens[token+1].Thing
}

// isOnlyLabelWith reports whether a word singles one setting out, and names no other control.
func (s *scene) isOnlyLabelWith(token int) bool {
	return s.loneLabels.get(token, func() bool {
		count := 0
		for _, c := range s.controls {
			for _, label := range append([]string{c.Name}, c.Options...) {
				count += boolInt(!c.Navigation && slices.Contains(s.stemsOf(label), s.Tokens[token].Stem))
			}
		}
		return count == 1 && !s.Tokens[token].Verb
	})
}

// answer picks a radio button of a question where the task gives both, as in `yes to "Do you cycle?"`.
func (s *scene) answer(c browser.Control) []Offer {
	row := s.rowOf(c)
	if c.Role != browser.Radio || row == "" {
		return nil
	}
	question := s.match(row)
	if question.share < firmShare || len(s.open(question.tokens)) == 0 {
		return nil
	}
	clause := s.Tokens[question.tokens[0]].Clause
	for _, item := range s.items(tokensOf(brief.Value{From: s.Clauses[clause].From, To: s.Clauses[clause].To})) {
		label := s.among(slices.DeleteFunc(slices.Clone(item), func(i int) bool { return slices.Contains(question.tokens, i) }), c.Name)
		if slices.Contains(item, question.tokens[0]) && len(label) > 0 && len(label) == len(s.stemsOf(c.Name)) && (!s.Tokens[label[0]].Negated || words.Task.Negates.In(c.Name)) {
			o := click(c, Input)
			o.tokens, o.clause, o.Score, o.isMet = slices.Concat(label, question.tokens), clause, s.worth(question), c.Checked
			return []Offer{o}
		}
	}
	return nil
}

// ceases reports whether a clause such as "stop the newsletter" wants a box cleared. Where a button has its verb, the
// box only selects.
func (s *scene) ceases(clause int, box browser.Control) bool {
	verb := s.Tokens[s.lead(clause)]
	isOwn := func(c browser.Control) bool { return slices.Contains(s.stemsOf(c.Name), verb.Stem) }
	return words.Task.Ceases.Is(verb.Text) && !isOwn(box) && !slices.ContainsFunc(s.controls, func(c browser.Control) bool { return c.Role == browser.Button && isOwn(c) })
}

func (s *scene) toggle(c browser.Control) []Offer {
	if answer := s.answer(c); len(answer) > 0 {
		return answer
	}
	chosen := s.choice(nameOf(c), c.Group)
	if row := s.rowOf(c); row != "" && (chosen.Score > 0 || s.selectsRow(c)) {
		clause := max(chosen.clause, slices.Index(s.served, false))
		tokens, fits := s.inRow(clause, chosen.tokens, row)
		if !fits || len(s.open(tokens)) == 0 {
			return nil
		}
		chosen.tokens, chosen.clause, chosen.Score = append(chosen.tokens, tokens...), clause, chosen.Score+float64(len(tokens))
	}
	if chosen.Score == 0 {
		return s.everyBox(c)
	}
	isWanted := !chosen.isUnwanted && !s.ceases(chosen.clause, c) || words.Task.Negates.In(c.Name)
	if c.Role == browser.Radio && !isWanted {
		return nil
	}
	o := click(c, Input)
	o.tokens, o.clause, o.Score, o.isMet = chosen.tokens, chosen.clause, chosen.Score, c.Checked == isWanted
	return []Offer{o}
}

// selectsRow marks a box that only picks its row for a later action, when the task names no button of the row itself.
func (s *scene) selectsRow(c browser.Control) bool {
	return c.Role == browser.Checkbox && (c.Name == "" || words.Label.Selects.Starts(c.Name)) && !slices.ContainsFunc(s.byRow[c.Row], func(other browser.Control) bool {
		m := s.match(other.Name)
		return c.Row != "" && isPressable(other) && m.share >= firmShare && s.Tokens[m.tokens[0]].Leads
	})
}

// everyBox serves "tick all the boxes".
func (s *scene) everyBox(c browser.Control) []Offer {
	for i, clause := range s.Clauses {
		if clause.Every && c.Role == browser.Checkbox && c.Checked == words.Task.Negates.Starts(clause.Text) && words.Task.Boxes.In(clause.Text) && !s.hasSubject(i) {
			o := click(c, Input)
			o.clause = i
			return []Offer{o}
		}
	}
	return nil
}

func (s *scene) option(list browser.Control, label string) []Offer {
	chosen := s.choice(label, nameOf(list))
	if chosen.Score == 0 || chosen.isUnwanted && !words.Task.Negates.In(label) || !list.Multiple && s.isEntered(list) {
		return nil
	}
	if row := s.rowOf(list); row != "" && list.Name != "" {
		tokens, fits := s.inRow(chosen.clause, chosen.tokens, row)
		if !fits {
			return nil
		}
		chosen.tokens, chosen.Score = append(chosen.tokens, tokens...), chosen.Score+s.rowWorth(tokens, row)
	}
	o := act(browser.Choose, list, label, Input)
	o.tokens, o.clause, o.Score, o.isMet = chosen.tokens, chosen.clause, chosen.Score, list.Value == label
	return []Offer{o}
}

// mostOptions is how many options of a list a model is asked about.
const mostOptions = 12

// options leaves it to a model to pick from a short list, where the task may mean an option by another word.
func (s *scene) options(list browser.Control) (offers []Offer) {
	if list.Role != browser.Select || len(list.Options) > mostOptions || s.isEntered(list) {
		return nil
	}
	value, isGiven := s.valueFor(list)
	for _, label := range list.Options {
		o := act(browser.Choose, list, label, Input).unsurely()
		if isGiven {
			o.tokens, o.clause = append(tokensOf(value), s.match(nameOf(list)).tokens...), s.Tokens[value.From].Clause
		}
		if label != list.Value || isGiven {
			offers = append(offers, o)
		}
	}
	return offers
}

// valueFor gives what the task says that a list should be set to, when no option has those words.
func (s *scene) valueFor(list browser.Control) (brief.Value, bool) {
	m := s.match(nameOf(list))
	if list.Role != browser.Select || m.share < 1 || len(s.open(m.tokens)) == 0 || s.rowOf(list) != "" {
		return brief.Value{}, false
	}
	last := m.tokens[len(m.tokens)-1]
	value, follows := s.After(last)
	return value, follows && s.isOpen(value) && !s.ClauseOf(last).Asks && (value.Quoted || s.Tokens[value.From-1].Is("to"))
}

// dropdown opens a list of the page's own making that the task names, or that stands in the form being filled.
func (s *scene) dropdown(c browser.Control) []Offer {
	m := s.match(nameOf(c))
	isInForm := len(s.entries) > 0 && s.entries[0].field.Form == c.Form && s.openValues() > 0
	if !c.Folded || s.isEntered(c) || len(s.open(m.tokens)) == 0 && !isInForm && (c.Navigation || s.openValues() == 0 || len(s.where(isField)) > 1) {
		return nil
	}
	o := click(c, Input)
	o.opens = true
	return []Offer{o}
}

// suggestions picks from the list that typing or a click has just opened.
func (s *scene) suggestions() (offers []Offer) {
	if s.last.Verb != browser.Type && !s.last.opens {
		return nil
	}
	for _, c := range s.where(func(c browser.Control) bool { return c.Role == browser.Option && s.fresh[c.ID] }) {
		chosen, o := s.choice(c.Name, nameOf(s.last.On)), click(c, Input)
		o.tokens, o.clause, o.Score, o.fills = chosen.tokens, s.last.clause, chosen.Score, s.last.On
		if typed := strings.ToLower(s.last.Text); s.last.Verb == browser.Type {
			name := strings.ToLower(c.Name)
			if !strings.Contains(name, typed) || s.last.Purpose == Search && name != typed {
				continue
			}
			o.Score += 1 + bonus(strings.HasPrefix(name, typed), 1) + bonus(name == typed, 1.5)
			o.tokens = append(o.tokens, s.among(s.subject(max(s.last.clause, 0), nil), c.Name)...)
			o.Score += float64(len(s.open(o.tokens)))
			for _, value := range s.Values {
				if s.isCondition(value) && strings.HasSuffix(name, strings.ToLower(value.Text)) {
					o.tokens, o.Score = append(o.tokens, tokensOf(value)...), o.Score+10
				}
			}
		}
		if o.Score > 0 {
			offers = append(offers, o.firmly(o.Score))
		}
	}
	return byScore(offers)
}

// uploads gives each file field the attached file that fits its name, or else the next.
func (s *scene) uploads() (offers []Offer) {
	left := slices.DeleteFunc(slices.Clone(s.files), func(file string) bool { return slices.Contains(s.uploaded, file) })
	fields := s.where(func(c browser.Control) bool { return c.Role == browser.FileInput && !s.isEntered(c) })
	for i, field := range fields {
		if len(left) == 0 {
			break
		}
		fitsOf := func(c browser.Control) func(string) bool {
			return func(file string) bool {
				return slices.ContainsFunc(words.Stems(words.Spaced(filepath.Base(file))), func(stem string) bool { return slices.Contains(words.Stems(c.Name), stem) })
			}
		}
		at := slices.IndexFunc(left, fitsOf(field))
		isMeantElsewhere := slices.ContainsFunc(fields[i+1:], func(c browser.Control) bool {
			return fitsOf(c)(left[0]) || s.match(c.Name).share > s.match(field.Name).share
		})
		if at < 0 && isMeantElsewhere && len(left) < len(fields)-i {
			continue
		}
		files := []string{left[max(at, 0)]}
		if field.Multiple && len(fields) == 1 {
			files = left
		}
		o := act(browser.Upload, field, filepath.Base(files[0]), Input)
		o.Files, o.tokens = slices.Clone(files), s.match(nameOf(field)).tokens
		o.clause = slices.IndexFunc(s.Clauses, func(c brief.Clause) bool { return words.Task.Uploads.In(c.Text) })
		offers, left = append(offers, o), slices.DeleteFunc(left, func(file string) bool { return slices.Contains(o.Files, file) })
	}
	return offers
}
