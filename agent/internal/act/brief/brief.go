// Package brief reads a task: its clauses, its words, and the values that it gives.
package brief

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// Brief is a task, cut up.
type Brief struct {
	Text     string
	Language *language.Language
	Grammar  words.Grammar
	Tokens   []Token
	Clauses  []Clause
	Values   []Value
	// valueAt holds, for each token, the value that it is part of.
	valueAt []*Value
}

// Token is a word of the task.
type Token struct {
	words.Word
	Clause int
	// Filler marks a word that names nothing. Named marks a word of a value, and Quoted one in quotation marks.
	Filler, Named, Quoted bool
	// Leads marks the first word of a clause, which is its verb in an order.
	Leads bool
	// Negated marks what the task does not want, and Former the part of that which is to be replaced.
	Negated, Former bool
	// Verb marks a word that can give an order, and Thing one that says only what kind of thing is meant.
	Verb, Thing bool
}

// Clause is one thing that the task asks for.
type Clause struct {
	// Text is without courtesies and linking words.
	Text string
	// From and To are its first token and the one after its last.
	From, To int
	// Every marks a clause about all things of a kind, and Excepts one that leaves some out.
	Every, Excepts bool
	// Asks marks a question, and Changes a demand that is met only when something has been changed.
	Asks, Changes bool
	// Void marks a clause that needs no action of its own. Fallback marks one that applies when a value is refused.
	Void, Fallback bool
	// Remark marks a statement, such as "my email is …", whose values serve the other clauses.
	Remark bool
	// Ordinal is the place that the clause names, from 1, or -1 for the last. OrdinalAt is its token.
	Ordinal, OrdinalAt int
}

// Read cuts a task up.
func Read(text string) *Brief {
	b := &Brief{Text: text, Language: language.Detect(text)}
	b.Grammar = words.GrammarOf(b.Language)
	quotes := quotations(text)
	quotes = append(quotes, labelledValues(text, quotes)...)
	for _, word := range words.Split(text) {
		isQuoted := slices.ContainsFunc(quotes, func(q span) bool { return q.start <= word.Start && word.End <= q.end })
		isFiller := !isQuoted && (b.Language.IsStop(word.Text) || words.Task.Manner.Is(word.Text))
		b.Tokens = append(b.Tokens, Token{
			Word: word, Quoted: isQuoted, Filler: isFiller,
			Verb: !isQuoted && words.Task.Verb.Is(word.Text), Thing: !isQuoted && words.Task.Things.Is(word.Text),
		})
	}
	b.cutClauses()
	b.findValues(quotes)
	b.markNegations()
	for i := range b.Clauses {
		b.classify(i)
		b.markFormer(b.Clauses[i])
	}
	return b
}

func (b *Brief) cutClauses() {
	start, from := 0, 0
	add := func(end, to int) {
		b.Clauses = append(b.Clauses, Clause{Text: words.Task.Courtesy.Trim(strings.Trim(b.Text[start:end], " ,;\n\t")), From: from, To: to})
		start, from = end, to
	}
	for i := range b.Tokens {
		if i > 0 && b.opensClause(i) {
			add(b.Tokens[i].Start, i)
		}
		b.Tokens[i].Clause = len(b.Clauses)
	}
	add(len(b.Text), len(b.Tokens))
}

var sentenceEnd = regexp.MustCompile(`[.!?;]["”']?\s|\n`)

// opensClause takes a new sentence for a new clause, and also a verb or a question after a comma or an "and".
func (b *Brief) opensClause(i int) bool {
	token, before := b.Tokens[i], b.Tokens[i-1]
	gap := b.Text[before.End:token.Start]
	switch {
	case token.Quoted || !before.Quoted && words.Task.Joint.Is(before.Text):
		return false
	case sentenceEnd.MatchString(gap) && !b.Grammar.Abbreviation.Is(before.Text):
		return !before.Quoted || !words.Task.Ends.Is(token.Text) || words.Task.Joint.Is(token.Text)
	case strings.EqualFold(before.Text, "to") && words.Task.Asks.Starts(b.Text[token.Start:]):
		return true
	case !strings.Contains(gap, ",") && !words.Task.Joint.Is(token.Text):
		return false
	}
	rest := words.Task.Courtesy.Trim(words.Task.Joint.Trim(b.Text[token.Start:]))
	return words.Task.Verb.Starts(rest) || b.Grammar.Ask.Starts(rest) || words.Task.Fallback.Starts(rest)
}

// markNegations lets a negation reach to the next comma or linking word. "Turn X off" has it last.
func (b *Brief) markNegations() {
	isNegated := false
	for i := range b.Tokens {
		token := &b.Tokens[i]
		if i > 0 && (token.Clause != b.Tokens[i-1].Clause || strings.Contains(b.Gap(i), ",") || strings.EqualFold(token.Text, "with")) {
			isNegated = false
		}
		if !token.Quoted && !token.Named && words.Task.Negates.Starts(b.Text[token.Start:]) {
			isNegated, token.Filler = true, true
		}
		token.Negated = isNegated
		if c := b.Clauses[token.Clause]; b.endsItem(i, "off") {
			for j := i; j >= c.From && !b.endsItem(j, "on"); j-- {
				b.Tokens[j].Negated = true
			}
		}
	}
}

// endsItem reports whether a token is a given word, and the last before an "and", a comma or the end of its clause.
func (b *Brief) endsItem(i int, word string) bool {
	return b.Tokens[i].Is(word) && (i+1 == b.ClauseOf(i).To || b.Tokens[i+1].Is("and") || strings.Contains(b.Gap(i+1), ","))
}

// markFormer marks the old value in "change it from this to that".
func (b *Brief) markFormer(c Clause) {
	tokens := b.Tokens[c.From:c.To]
	from := slices.IndexFunc(tokens, func(t Token) bool { return t.Is("from") })
	to := slices.IndexFunc(tokens, func(t Token) bool { return t.Is("to") })
	if from < 0 || !words.Task.Replaces.Starts(c.Text) {
		return
	}
	for i := from; i < to; i++ {
		tokens[i].Negated, tokens[i].Former = true, true
	}
}

// Is reports whether the token is a given word of the task's own, outside quotation marks.
func (t Token) Is(word string) bool { return !t.Quoted && strings.EqualFold(t.Text, word) }

// ClauseOf gives the clause that a token is in.
func (b *Brief) ClauseOf(token int) Clause { return b.Clauses[b.Tokens[token].Clause] }

// Owner gives the "of" or "for" in "the price of the stool to", for the token of that "to", or -1.
func (b *Brief) Owner(to int) int {
	if to < 0 || !b.Tokens[to].Is("to") {
		return -1
	}
	for i := to - 1; i > b.ClauseOf(to).From && !b.Tokens[i].Is("and") && !b.Tokens[i].Is("to"); i-- {
		if b.Tokens[i].Is("of") || b.Tokens[i].Is("for") {
			return i
		}
	}
	return -1
}

// Gap is the text between a token and the one before it.
func (b *Brief) Gap(token int) string { return b.Text[b.Tokens[token-1].End:b.Tokens[token].Start] }

func (b *Brief) classify(index int) {
	c := &b.Clauses[index]
	c.Fallback = words.Task.Fallback.Starts(c.Text) || index > 0 && words.Task.Fallback.Starts(b.Clauses[index-1].Text) && !strings.ContainsAny(b.Clauses[index-1].Text, `."`)
	isOrder := words.Task.Verb.Starts(c.Text)
	c.Asks = b.Grammar.Ask.Starts(c.Text) || words.Task.Asks.Starts(c.Text) || index > 0 && words.Task.Reports.Starts(c.Text) || !isOrder && strings.HasSuffix(c.Text, "?") ||
		index == len(b.Clauses)-1 && words.Task.Seeks.Starts(c.Text) && !words.Task.Buys.Starts(c.Text) && !words.Task.Manner.In(words.Task.Seeks.Remove(c.Text))
	first, _, _ := strings.Cut(c.Text, " ")
	c.Remark = !c.Asks && !isOrder && len(b.Clauses) > 1 && (b.Language.IsStop(first) || strings.HasSuffix(first, ":"))
	isEnglish := b.Language.IsEnglish() && (isOrder || slices.ContainsFunc(b.Tokens, func(t Token) bool { return t.Filler }))
	c.Changes = !c.Asks && !c.Fallback && !c.Remark && (isEnglish && (!words.Task.Looks.Starts(c.Text) || words.Task.Buys.Starts(c.Text)) || words.Task.Alters.Starts(c.Text))
	c.Excepts = words.Task.Excepts.In(c.Text)
	hasContent, hasLead := false, false
	for i := c.From; i < c.To; i++ {
		token := b.Tokens[i]
		c.Every = c.Every || !token.Named && words.Task.Every.Is(token.Text)
		if place := ordinal(token.Text); place != 0 && !token.Quoted && i > 0 && strings.EqualFold(b.Tokens[i-1].Text, "the") &&
			!words.Label.FirstName.Starts(b.Text[token.Start:]) && !words.Label.LastName.Starts(b.Text[token.Start:]) && b.ValueAt(i) == nil {
			c.Ordinal, c.OrdinalAt = place, i
		}
		if !hasLead && strings.HasPrefix(c.Text, token.Text) {
			b.Tokens[i].Leads, hasLead = true, true
		}
		hasContent = hasContent || !token.Filler
	}
	c.Void = c.Fallback || words.Task.Forbids.Starts(c.Text) || !hasContent && (words.Task.Nothing.In(c.Text) || !words.Task.Points.Starts(c.Text))
}

var (
	ordinalWords = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	ordinalShape = regexp.MustCompile(`(?i)^(\d+)(?:st|nd|rd|th)$`)
)

func ordinal(word string) int {
	if match := ordinalShape.FindStringSubmatch(word); match != nil {
		place, _ := strconv.Atoi(match[1])
		return place
	}
	if strings.EqualFold(word, "last") {
		return -1
	}
	return slices.Index(ordinalWords, strings.ToLower(word)) + 1
}

// TakeStatementsForQuestions marks each clause that orders nothing as one that asks, as "the total" may.
func (b *Brief) TakeStatementsForQuestions() {
	for i, c := range b.Clauses {
		b.Clauses[i].Asks = c.Asks || !c.Void && !words.Task.Verb.Starts(c.Text)
	}
}

// Question is the part of the task that asks something, or "".
func (b *Brief) Question() string {
	var asked []string
	for i, c := range b.Clauses {
		if !c.Asks {
			continue
		}
		text := strings.TrimRight(c.Text, ".?!,; ")
		for _, pronoun := range []language.Pattern{b.Grammar.Thing, b.Grammar.Several} {
			if before, _, after, found := pronoun.Cut(text); found && len(asked) == 0 && b.thingBefore(i) != "" {
				text = before + b.thingBefore(i) + after
				break
			}
		}
		asked = append(asked, language.Capitalise(text)+"?")
	}
	return strings.Join(asked, " ")
}

// thingBefore gives what a pronoun in a clause is likely to mean: the last name before it, or the last clause's last words.
func (b *Brief) thingBefore(clause int) string {
	for _, value := range slices.Backward(b.Values) {
		if b.Tokens[value.From].Clause < clause && (value.Quoted || value.Kind == Name || value.Kind == Code) {
			return value.Text
		}
	}
	to := slices.IndexFunc(b.Tokens, func(t Token) bool { return t.Clause == clause })
	for to > 0 && b.Tokens[to-1].Filler {
		to--
	}
	from := to
	for from > 1 && !b.Tokens[from-1].Filler {
		from--
	}
	if from == to {
		return ""
	}
	return b.Span(from, to).Text
}
