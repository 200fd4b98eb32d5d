package table

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// variants lists other ways to fill each part of a form's query. A change needs a reason: it takes up a word of the
// question that the form left out, or undoes a slip that is usual in a model, such as highest for lowest.
type variants struct {
	Review
	asked  Question
	own    Query
	result Result
	// terms are those of the question. A set of them has a bit for each, and used is the set that own has.
	terms []string
	used  uint64
	// isLost marks a query that cannot be run, or says nothing. Any part of it may be wrong.
	isLost bool
	// method, if it is special, is one that every candidate must fit.
	method Method
}

// variant is one way to fill a part. The form's own has no change.
type variant struct {
	change     func(*Query)
	words      uint64
	isOpposite bool
}

func newVariants(t Review, asked Question, own Query) variants {
	v := variants{Review: t, asked: asked, own: own, isLost: !own.isSound() || own.repeatsQuestion() || own.listsAll()}
	for _, word := range language.Words(asked.Text) {
		if !t.lang.IsStop(word) || len(word) > len("with") { // Such as "before" count too.
			v.terms = append(v.terms, rank.Terms(word)...)
		}
	}
	if own.isSound() {
		v.result, v.used = t.Run(own), v.pickWords(own)
		v.isLost = v.isLost || own.tiesAll(v.result)
	}
	v.used |= v.getWords(own) | v.whereWords(own.where)
	return v
}

func (v variants) wordsIn(texts ...string) (words uint64) {
	for _, term := range rank.Terms(strings.Join(texts, " ; ")) {
		if at := slices.Index(v.terms, term); at >= 0 {
			words |= 1 << at
		}
	}
	return words
}

func (v variants) getWords(q Query) uint64 {
	words := v.wordsIn(v.describeOperation(q, Result{}))
	if q.operation == sum || q.operation == count {
		words |= v.wordsIn(v.words.Totals)
	} else if q.operation == difference && q.column == nil {
		words |= v.wordsIn(v.words.Above, v.words.Below, v.words.Totals)
	}
	return words
}

func (v variants) pickWords(q Query) uint64 {
	words := v.wordsIn(v.describePick(q, Result{}))
	if q.nth > 1 && q.nth <= len(v.words.Ordinals) {
		words |= v.wordsIn(v.words.Ordinals[q.nth-1])
	}
	return words
}

func (v variants) whereWords(where []condition) (words uint64) {
	for _, c := range where {
		words |= v.wordsIn(c.column.Name, c.value, v.describeSign(c))
		for _, s := range slices.Concat(v.asked.spans, v.asked.implied) {
			if s.offers(c) {
				words |= v.wordsIn(s.text)
			}
		}
	}
	return words
}

// isNamed reports a column that has words of the question, unless another has them too and is named as fully.
func (v variants) isNamed(c *Column) bool {
	words := v.wordsIn(c.Name)
	return words != 0 && !slices.ContainsFunc(v.Columns, func(other *Column) bool {
		its := v.wordsIn(other.Name)
		return other != c && its&words == words && (its != words || len(rank.Terms(other.Name)) <= len(rank.Terms(c.Name)))
	})
}

// isNew reports words of the question that the form's query lacks, besides the name of a column, which may be nil.
func (v variants) isNew(words uint64, besides *Column) bool {
	if besides != nil {
		words &^= v.wordsIn(besides.Name)
	}
	return words&^v.used != 0
}

func (v variants) gets() []variant {
	all := []variant{{words: v.getWords(v.own)}}
	for _, o := range append(offers(v.Table, operations), offer[operation]{word: difference}) {
		words := v.getWords(Query{operation: o.word, column: o.column})
		if (o.word != v.own.operation || o.column != v.own.column) && v.mayGet(o, words) {
			all = append(all, variant{func(q *Query) { q.operation, q.column = o.word, o.column }, words, false})
		}
	}
	return all
}

// mayGet seldom trades a name for a number or the reverse, which a model seldom confuses.
func (v variants) mayGet(o offer[operation], words uint64) bool {
	own, c := v.own, o.column
	isAtHand := c != nil && (c == own.column || v.isNamed(c))
	switch o.word {
	case cells:
		return v.mayList(c)
	case count:
		return own.operation != cells || len(v.result.Values) > 1 && len(own.where) > 0
	case distinct:
		return own.operation == count && isAtHand && c.kind == texts
	case average:
		return isAtHand && v.isNew(words, c)
	}
	return v.mayCompute(o, words, isAtHand)
}

// mayCompute allows a sum or a difference where the form gives a number.
func (v variants) mayCompute(o offer[operation], words uint64, isAtHand bool) bool {
	switch {
	case v.own.operation == cells && !v.isQuantity(v.own.column):
		return false
	case o.word == sum:
		return isAtHand && v.isQuantity(o.column)
	}
	return o.column == nil || isAtHand && (v.isNew(words, o.column) || slices.ContainsFunc(alternatives(v.own.where), isPair))
}

// mayList leaves most mistakes of the column to the reader of the rows, who sees the cells.
func (v variants) mayList(c *Column) bool {
	switch own := v.own; {
	case v.method.IsSpecial() && c.kind == texts && (v.isNamed(c) || c == v.nameColumn()):
		return true
	case own.operation != cells:
		return c != own.column && v.isNamed(c) && v.isQuantity(c)
	case own.repeatsQuestion() || own.listsAll() && own.column.kind != texts:
		return v.isNamed(c) || c == v.nameColumn()
	default:
		return c.kind == texts && v.isNamed(c) && v.wordsIn(own.column.Name) == 0
	}
}

func isPair(either []condition) bool { return len(either) == 2 }

// comparisons are picks that a form does not have.
var comparisons = []choice[pick]{{same, anyKind}, {above, ordered}, {below, ordered}}

// opposites and slips have the picks that a model takes another for.
var (
	opposites = map[pick]pick{
		highest: lowest, lowest: highest, highestTotal: lowestTotal, lowestTotal: highestTotal, next: previous, previous: next,
		firstRow: lastRow, lastRow: firstRow,
	}
	slips = map[pick][]pick{
		highest: {highestTotal}, lowest: {lowestTotal}, highestTotal: {highest}, lowestTotal: {lowest},
		firstRow: {lowest}, lastRow: {highest}, commonest: {highestTotal}, rarest: {lowestTotal},
	}
)

func (v variants) picks() []variant {
	own := v.own
	all := []variant{{words: v.pickWords(own)}}
	for _, o := range slices.Concat([]offer[pick]{{word: every}}, offers(v.Table, picks), offers(v.Table, comparisons)) {
		for _, other := range v.placings(o) {
			words, isOwn := v.pickWords(other), other.pick == own.pick && other.by == own.by
			if isOwn && (other.nth != own.nth || other.top != own.top) || !isOwn && v.mayPick(o) {
				if own.pick.is(firstRow, lastRow) && slices.Contains(slips[own.pick], o.word) {
					words |= all[0].words // The last by a column is still the last.
				}
				change := func(q *Query) { q.pick, q.by, q.nth, q.top = other.pick, other.by, other.nth, other.top }
				all = append(all, variant{change, words, o.word != every && o.word == opposites[own.pick]})
			}
		}
	}
	return all
}

// placings gives a pick with the form's places, with "fifth" and "top five" exchanged, and with a place that the form missed.
func (v variants) placings(o offer[pick]) []Query {
	at := func(nth, top int) Query { return Query{pick: o.word, by: o.column, nth: nth, top: top} }
	if o.word == every || o.word.compares() || o.word.groups() {
		return []Query{at(1, 1)}
	}
	all := []Query{at(v.own.nth, v.own.top)}
	if v.own.nth != v.own.top {
		all = append(all, at(v.own.top, v.own.nth))
	}
	for i, ordinal := range v.words.Ordinals {
		if i > 0 && (o.word == v.own.pick || o.column != nil) && v.isNew(v.wordsIn(ordinal), nil) {
			all = append(all, at(i+1, 1))
		}
	}
	return all
}

func (v variants) mayPick(o offer[pick]) bool {
	own, c, words := v.own, o.column, v.pickWords(Query{pick: o.word, by: o.column})
	isAtHand := c == nil || c == own.by || v.isNamed(c)
	switch {
	case o.word.groups() || own.pick.groups():
		return false
	case v.method.IsSpecial() && (Query{pick: o.word}).Fits(v.method):
		return isAtHand || c == own.column
	case o.word == every:
		return v.isLost || v.result.IsEmpty()
	case o.word.compares():
		return v.isNew(words, c) && (isAtHand || v.isLost)
	}
	return isAtHand && v.mayRank(o, words)
}

// mayRank judges a pick by a column that the form or the question names, or by none.
func (v variants) mayRank(o offer[pick], words uint64) bool {
	switch own := v.own.pick; {
	case o.word == own:
		return v.isNew(words, nil)
	case o.word.is(highest, lowest) && v.isLost, o.word == opposites[own], slices.Contains(slips[own], o.word):
		return true
	}
	return v.isNew(words, o.column) && !o.word.ranksGroups()
}

// wheres gives the form's conditions, and those with one span read otherwise, added or left out.
func (v variants) wheres() []variant {
	all := []variant{{words: v.whereWords(v.own.where)}}
	add := func(where []condition, isOpposite bool) {
		all = append(all, variant{func(q *Query) { q.where = where }, v.whereWords(where), isOpposite})
	}
	for _, s := range slices.Concat(v.asked.spans, v.asked.implied) {
		others, at := slices.DeleteFunc(slices.Clone(v.own.where), s.offers), slices.IndexFunc(v.own.where, s.offers)
		if at >= 0 && v.result.IsEmpty() && !v.own.where[at].isTextual() {
			add(others, false)
		}
		for _, o := range s.options {
			if where := append(slices.Clip(others), o.condition); at < 0 && v.mayAdd(o.condition) {
				add(where, false)
			} else if at >= 0 && v.mayReplace(v.own.where[at], o.condition) {
				add(where, o.column == v.own.where[at].column)
			}
		}
	}
	return all
}

// mayAdd does not offer again what the form has rightly passed over: a word within a cell, or a number for any column.
func (v variants) mayAdd(c condition) bool {
	hasColumn := c.isTextual() || !c.column.isAmount() || v.isNamed(c.column) && isYear(c.number) == v.holdsYears(c.column)
	isPlain := c.value != "" && !c.isWithin && hasColumn
	isImplied := c.impliedBy != "" && (!c.isWithin || v.own.operation != cells) // An initial is too little to name a row by.
	return (isPlain || isImplied) && v.isNew(v.whereWords([]condition{c}), nil)
}

// mayReplace allows the opposite sign, or the same value in another column.
func (v variants) mayReplace(own, other condition) bool {
	if own.column != other.column {
		return other.sign == own.sign && v.isNamed(other.column)
	}
	signs := map[string]string{"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "!=", "!=": "="}
	return other.sign == signs[own.sign] && (own.isTextual() || own.isComparison())
}

// offers reports whether a condition is one of the span's.
func (s span) offers(c condition) bool {
	return slices.ContainsFunc(s.options, func(o option) bool { return o.column == c.column && o.value == c.value })
}
