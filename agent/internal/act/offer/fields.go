package offer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/brief"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/tools/browser"
)

const (
	// firmFit is the affinity from which code types a value into a field, and misfit rules one out.
	firmFit = 2.0
	misfit  = -10.0
	// leastShare is how much of a label the task must have for it to count at all.
	leastShare = 0.3
	// A field's name counts within reach words of a value, for less with each, and for more before it than after.
	reach                   = 6
	fading                  = 0.9
	beforeWorth, afterWorth = 3.7, 3.1
	// hintWorth is what a word of a field's attributes counts for, against one of its name.
	hintWorth = 0.7
)

// inputs gives the values that the page's fields should get, in the order of the page.
func (s *scene) inputs() []Offer {
	all := slices.Concat(s.retyping(), s.secretsToType(), s.settings(), s.uploads(), s.clearing())
	all = append(all, s.typing(all)...)
	var wanted []Offer
	for _, o := range all {
		if o.isMet {
			s.account(o)
			if s.isSetting(o) {
				s.noteChange(o)
			}
		} else if !slices.ContainsFunc(wanted, func(other Offer) bool { return other.Control == o.Control }) {
			wanted = append(wanted, o.firmly(firmScore))
		}
	}
	place := func(o Offer) int {
		return slices.IndexFunc(s.controls, func(c browser.Control) bool { return c.ID == o.Control })
	}
	slices.SortStableFunc(wanted, func(a, b Offer) int { return place(a) - place(b) })
	return s.untried(wanted)
}

func (s *scene) isTypable(c browser.Control) bool {
	return c.Role == browser.Textbox && c.Type != "password" && !c.ReadOnly && !s.isEntered(c)
}

// pairing is a value for a field, with how well they fit.
type pairing struct {
	field browser.Control
	value brief.Value
	fit   float64
	// label holds the tokens that name the field and its row.
	label []int
}

// typing pairs the task's values with fields, the best fit first. Equals pair in the order of both.
func (s *scene) typing(taken []Offer) (offers []Offer) {
	fields := s.where(func(c browser.Control) bool {
		return s.isTypable(c) && !slices.ContainsFunc(taken, func(o Offer) bool { return o.Control == c.ID })
	})
	var pairings []pairing
	var byLook memo[string, []pairing]
	for _, field := range fields {
		look := fmt.Sprintln(field.Name, field.Type, field.Tag, field.Placeholder, field.Navigation, field.Value == "")
		row := s.rowOf(field)
		if row == "" || field.Name == "" {
			look, row = fmt.Sprint(field.ID), ""
		}
		for _, pair := range byLook.get(look, func() []pairing { return s.pairingsFor(field, len(fields) == 1) }) {
			if pair.field = field; row != "" {
				tokens, fits := s.inRow(s.Tokens[pair.value.From].Clause, append(tokensOf(pair.value), pair.label...), row)
				pair.fit += float64(len(tokens)) + bonus(!fits, misfit)
			}
			if pair.fit >= firmFit {
				pairings = append(pairings, pair)
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.fit, a.fit) })
	var spent []int
	for _, o := range taken {
		spent = append(spent, o.tokens...)
	}
	for _, pair := range pairings {
		tokens := tokensOf(pair.value)
		isSpent := slices.ContainsFunc(tokens, func(i int) bool { return slices.Contains(spent, i) || s.used[i] })
		isForAll := s.ClauseOf(pair.value.From).Every && pair.value.Quoted
		if isSpent && !isForAll || slices.ContainsFunc(offers, func(o Offer) bool { return o.Control == pair.field.ID }) {
			continue
		}
		o := act(browser.Type, pair.field, s.written(pair.value, pair.field), Input)
		o.tokens, o.clause, o.isMet = append(tokens, pair.label...), s.Tokens[pair.value.From].Clause, o.Text == pair.field.Value
		spent, offers = append(spent, tokens...), append(offers, o)
	}
	return slices.Concat(offers, s.repeats(fields, offers), s.copied(fields, offers))
}

// pairingsFor gives the values that fit a field by its name and kind, whichever row it is in.
func (s *scene) pairingsFor(field browser.Control, isAlone bool) (pairings []pairing) {
	if isSearchField(field) {
		return nil
	}
	pairings = s.impliedFor(field, isAlone)
	for _, value := range slices.Concat(s.Values, s.plainValuesFor(field)) {
		token, clause := s.Tokens[value.From], s.ClauseOf(value.From)
		if clause.Void || token.Negated || token.Filler && value.To-value.From == 1 || s.namesSecretOrFile(value) || s.isCondition(value) || s.isReference(value) {
			continue
		}
		nearness, label := s.nearness(field, value)
		pair := pairing{value: partOfName(s.Brief, value, field), fit: nearness + kindFit(value, field), label: label}
		isNew := clause.Changes && slices.Contains(s.seen[value.From:value.To], false) && !s.says("delete")
		isOnlyPlace := isAlone || nearness == 0 && nameOf(field) == field.Hints
		pair.fit += bonus(value.Quoted && isOnlyPlace && (isNew || words.Task.Types.In(clause.Text)), firmFit)
		pair.fit += bonus(s.IsMoney(value) && words.Label.Money.In(nameOf(field)), firmFit)
		pair.fit -= bonus(field.Navigation && s.match(field.Group+" "+field.Hints).share < leastShare, firmFit)
		if pair.fit > 0 {
			pairings = append(pairings, pair)
		}
	}
	return pairings
}

// plainValuesFor gives the words that follow a field's name in the task, as in "set the title to summer plans".
func (s *scene) plainValuesFor(field browser.Control) (values []brief.Value) {
	name := nameOf(field)
	for _, clause := range s.clausesWith(name) {
		m, c := s.matchIn(clause, name), s.Clauses[clause]
		if len(m.tokens) == 0 || m.share < halfShare || s.Tokens[m.tokens[0]].Verb {
			continue
		}
		last := m.tokens[len(m.tokens)-1]
		isRoute := slices.ContainsFunc(s.Tokens[c.From:c.To], func(t brief.Token) bool { return t.Is("from") }) &&
			slices.ContainsFunc(s.Tokens[c.From:c.To], func(t brief.Token) bool { return t.Is("to") })
		if s.Language.IsStop(s.Tokens[last].Text) && !isRoute && (m.share < 1 || !words.Label.Name.In(name)) {
			continue
		}
		if s.Tokens[last].Leads && last+1 < c.To && s.Grammar.Article.Is(s.Tokens[last+1].Text) {
			continue // The name is the verb, as in "tag the photo".
		}
		for to := last + 2; to < c.To; to++ {
			if s.Owner(to) == last+1 {
				last = to - 1
				break
			}
		}
		for last+1 < c.To && (s.Tokens[last+1].Former || !s.Tokens[last+1].Named && slices.Contains(s.stemsOf(name), s.Tokens[last+1].Stem)) {
			last++
		}
		if value, follows := s.After(last); follows {
			values = append(values, value)
		}
	}
	return values
}

// impliedFor gives the values whose field goes without saying, as in "sign in as ada", "a list called spring" and
// "between 5 and 9".
func (s *scene) impliedFor(field browser.Control, isAlone bool) (pairings []pairing) {
	isTitle := (isAlone || words.Label.Title.In(nameOf(field))) && field.Value == "" && !field.Navigation
	for i, token := range s.Tokens {
		isCalled := isTitle && token.Filler && words.Task.Calls.Is(token.Text) && words.Task.Creates.Starts(s.ClauseOf(i).Text) && s.ClauseOf(i).Changes
		isSignIn := token.Stem == "login" && s.isAccountField(field)
		if !isCalled && !isSignIn {
			continue
		}
		value, follows := s.After(i)
		if follows && (isCalled || value.To-value.From == 1 && s.Tokens[value.From-1].Is("as") && !s.namesSecretOrFile(value)) {
			pairings = append(pairings, pairing{value: value, fit: firmFit})
		}
	}
	for i, low := range s.Values[:max(len(s.Values)-1, 0)] {
		high := s.Values[i+1]
		if low.From == 0 || !s.Tokens[low.From-1].Is("between") || high.From != low.To+1 || kindFit(low, field) < 0 {
			continue
		}
		if words.Label.Least.Starts(nameOf(field)) {
			pairings = append(pairings, pairing{value: low, fit: firmFit})
		} else if words.Label.Most.Starts(nameOf(field)) {
			pairings = append(pairings, pairing{value: high, fit: firmFit})
		}
	}
	return pairings
}

// clearing empties a field that the task says to clear.
func (s *scene) clearing() (offers []Offer) {
	for clause, c := range s.Clauses {
		if !words.Task.Empties.Starts(c.Text) {
			continue
		}
		for _, field := range s.where(func(c browser.Control) bool { return s.isTypable(c) && c.Value != "" && s.rowOf(c) == "" }) {
			if m := s.matchIn(clause, nameOf(field)); m.share >= firmShare && len(s.open(m.tokens)) > 0 && len(s.particulars(s.subject(clause, m.tokens))) == 0 {
				o := act(browser.Type, field, "", Input)
				o.tokens, o.clause = append(m.tokens, s.lead(clause)), clause
				offers = append(offers, o)
			}
		}
	}
	return offers
}

// isReference marks a value that says which thing is meant, as in `rename the note "Milk"`, and so is not for typing.
func (s *scene) isReference(value brief.Value) bool {
	clause := s.ClauseOf(value.From)
	if s.isOwner(value) {
		return true
	}
	if value.From == 0 || clause.Remark || words.Task.Types.Starts(clause.Text) || words.Task.Lead.Is(s.Tokens[value.From-1].Text) || len(s.entries) > 0 {
		return false
	}
	isListed := value.Kind != brief.Number && slices.ContainsFunc(s.holders(s.Tokens[value.From].Stem), func(c browser.Control) bool {
		return !isField(c) && strings.Contains(c.Row, value.Text) && s.rowOf(c) != ""
	})
	return isListed || words.Label.Deletes.Starts(clause.Text) && s.last.On.Role != browser.Button
}

var possessive = regexp.MustCompile(`['’]s$`)

// isOwner marks the name in "set Ada's role to …" and in "set the role of Ada to …".
func (s *scene) isOwner(value brief.Value) bool {
	clause := s.ClauseOf(value.From)
	isBeforeTo := value.To < clause.To && s.Owner(value.To) >= 0 && s.Tokens[s.Owner(value.To)].Is("of")
	return !value.Quoted && value.Kind == brief.Name && (isBeforeTo || value.To < clause.To && possessive.MatchString(value.Text))
}

// isCondition marks the value in `ends with "x"`, which says what to choose and not what to type.
func (s *scene) isCondition(value brief.Value) bool {
	return value.From >= 2 && words.Task.EndsWith.Starts(s.Text[s.Tokens[value.From-2].Start:])
}

// nearness is highest where the field's name stands right before the value, or before "of the thing to" it.
func (s *scene) nearness(field browser.Control, value brief.Value) (nearness float64, label []int) {
	try := func(from, step int, worth float64) {
		if side, found := s.nameFrom(field, s.ClauseOf(value.From), from, step); side*worth > nearness {
			nearness, label = side*worth, found
		}
	}
	try(value.From-1, -1, beforeWorth)
	try(value.To, 1, afterWorth)
	if of := s.Owner(value.From - 1); of > 0 {
		try(of-1, -1, afterWorth)
	}
	return nearness, label
}

// nameFrom walks from a token in steps of 1 or -1, and says how much of a field's name it meets before a comma, a
// linking word or another value.
func (s *scene) nameFrom(field browser.Control, clause brief.Clause, at, step int) (worth float64, found []int) {
	own, hints := s.tellingStems(nameOf(field)), s.stemsOf(field.Hints)
	for distance := 0; distance < reach && clause.From <= at && at < clause.To; at += step {
		token := s.Tokens[at]
		if token.Former {
			continue
		}
		isParted := at > 0 && (strings.Contains(s.Gap(at), ",") || words.Task.Joint.Is(token.Text))
		counts := !s.Language.IsStop(token.Text) || token.Stem == "name" || step < 0 && distance == 0
		word := bonus(counts, labelWorth(token.Stem, own, hints))
		if step > 0 && isParted || token.Named && (word == 0 || !token.Quoted && s.ValueAt(at).Kind != brief.Name) {
			break
		}
		if word > 0 {
			worth, found = worth+word*math.Pow(fading, float64(distance))/float64(len(found)+1), append(found, at)
		}
		if distance++; isParted {
			break
		}
	}
	share := float64(len(found)) / float64(max(len(own), len(found), 1))
	return worth * (firmShare + (1-firmShare)*share), found
}

func labelWorth(stem string, own, hints []string) float64 {
	switch {
	case slices.Contains(own, stem):
		return 1
	case slices.ContainsFunc(own, func(other string) bool { return words.Akin(stem, other) }):
		return akinWorth
	case slices.Contains(hints, stem) && !words.Task.Manner.Is(stem):
		return hintWorth
	}
	return 0
}

var kindOfType = map[string]brief.Kind{
	"email": brief.Email, "url": brief.Address, "tel": brief.Phone, "date": brief.Date, "datetime-local": brief.Date, "time": brief.Time,
	"number": brief.Number, "range": brief.Number,
}

// kindWanted gives the kind of value that a field is for, when it shows that.
func kindWanted(field browser.Control) (brief.Kind, bool) {
	if kind, isTyped := kindOfType[field.Type]; isTyped {
		return kind, true
	}
	switch name := nameOf(field); {
	case words.Label.Email.In(name) && !words.Label.User.In(words.Label.Email.Remove(name)):
		return brief.Email, true
	case words.Label.Phone.In(name):
		return brief.Phone, true
	case words.Label.Date.In(name) || dateFormat.MatchString(field.Placeholder):
		return brief.Date, true
	case words.Label.Quantity.In(name):
		return brief.Number, true
	}
	return brief.Phrase, false
}

func kindFit(value brief.Value, field browser.Control) float64 {
	kind, isKnown := kindWanted(field)
	switch {
	case isKnown && kind == value.Kind && kind == brief.Number && !words.Label.Quantity.In(nameOf(field)):
		return 1
	case isKnown && kind == value.Kind:
		return firmFit
	case isKnown && kind == brief.Phone && value.Kind == brief.Number:
		return 0
	case isKnown:
		return misfit
	case value.Kind == brief.Email && words.Label.User.In(nameOf(field)):
		return firmFit - 0.01
	case value.Kind == brief.Email && words.Label.Recipient.Is(nameOf(field)):
		return 0
	case value.Kind == brief.Email, value.Kind == brief.Date && !value.Quoted:
		return -firmFit
	case value.Kind == brief.Name && isNameField(field):
		return firmFit + bonus(value.To-value.From == 2, tieBreak)
	case value.Quoted && field.Tag == "textarea" && value.To-value.From > 2:
		return firmFit
	}
	return 0
}

func isNameField(field browser.Control) bool {
	name := nameOf(field)
	return words.Label.FirstName.In(name) || words.Label.LastName.In(name) || words.Label.OwnName.Is(name)
}

// partOfName gives a field for a first or last name its own part of a whole one.
func partOfName(b *brief.Brief, value brief.Value, field browser.Control) brief.Value {
	switch {
	case value.Kind != brief.Name || value.To-value.From < 2:
	case words.Label.FirstName.In(nameOf(field)):
		return b.Span(value.From, value.From+1)
	case words.Label.LastName.In(nameOf(field)):
		return b.Span(value.From+1, value.To)
	}
	return value
}

// repeats fills a field such as "Confirm email" with what the field before it holds.
func (s *scene) repeats(fields []browser.Control, offers []Offer) (repeats []Offer) {
	for _, field := range fields {
		if !words.Label.Repeats.In(field.Name) {
			continue
		}
		beside := s.fieldsBeside(field)
		at := slices.IndexFunc(beside, func(c browser.Control) bool { return c.ID == field.ID })
		if at > 0 && beside[at-1].Type == field.Type && beside[at-1].Value != "" && field.Value == "" && len(offers) == 0 {
			repeats = append(repeats, act(browser.Type, field, beside[at-1].Value, Input))
		}
	}
	return repeats
}

var labelled = regexp.MustCompile(`^([^|:]{1,40}?)\s*(?::| \|)\s+([^|]{1,80})$`)

// notePairs remembers the labelled values of a page that the task names, for a field on this page or a later one.
func (s *scene) notePairs() {
	if !words.Task.Types.In(s.Text) {
		return
	}
	for _, line := range s.view.Lines {
		if pair := labelled.FindStringSubmatch(line); pair != nil && s.match(pair[1]).share >= firmShare {
			s.noted[pair[1]] = pair[2]
		}
	}
}

// copied types a value from a page where the task gives only its label.
func (s *scene) copied(fields []browser.Control, offers []Offer) (copies []Offer) {
	for _, field := range fields {
		var best Offer
		for _, label := range slices.Sorted(maps.Keys(s.noted)) {
			m := s.match(label)
			clause := s.Tokens[m.tokens[0]].Clause
			isFor := len(fields) == 1 || slices.Equal(s.tellingStems(label), s.tellingStems(nameOf(field)))
			if score := s.worth(m) + float64(len(label))/100; isFor && len(s.open(m.tokens)) > 0 && words.Task.Types.In(s.Clauses[clause].Text) && score > best.Score {
				best = act(browser.Type, field, s.noted[label], Input)
				best.Score, best.tokens, best.clause = score, m.tokens, clause
			}
		}
		if best.Score > 0 && field.Value == "" && !isSearchField(field) && !slices.ContainsFunc(offers, func(o Offer) bool { return o.Control == field.ID }) {
			copies = append(copies, best)
		}
	}
	return copies
}
