package table

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Candidate is a query that a question may mean, with its result.
type Candidate struct {
	Query
	Result
	// fit counts the words of the question that the query has, and changes the parts in which it is not the form's.
	fit, changes int
	// isOpposite marks a changed direction or sign, such as lowest for highest.
	isOpposite bool
}

// Candidates are in order: those with more of the question's words and fewer changes first. No two have the same result.
type Candidates []Candidate

// Candidates gives a form's own query if it says something, and those that differ from it in at most two parts and make sense.
// Where the form does not fit the method, it gives those that do, if there are any.
func (t Review) Candidates(asked Question, own Query, method Method) Candidates {
	v := newVariants(t, asked, own)
	if !own.Fits(method) {
		// A form that has missed the method often has an idle test for empty cells in its place.
		own.where = slices.DeleteFunc(slices.Clone(own.where), func(c condition) bool { return c.value == "" })
		guided := newVariants(t, asked, own)
		guided.method, guided.isLost = method, true
		if kept := guided.candidates(); len(kept) > 0 {
			return kept
		}
	}
	return v.candidates()
}

func (v variants) candidates() (kept Candidates) {
	const mostRuns, fewestRuns, rowsRun = 60, 4, 500_000
	t, asked, own := v.Review, v.asked, v.own
	for i, c := range v.ranked() {
		if c.Result = v.result; c.IsOwn() {
			kept = kept.with(c)
		} else if i < min(max(rowsRun/len(t.rows), fewestRuns), mostRuns) {
			if c.Result = t.Run(c.Query); v.makesSense(c) {
				kept = kept.with(c)
			}
		}
	}
	// A model prefers the words "last row" even where the question names a column of dates to be last by.
	isByColumn := func(c Candidate) bool {
		return own.pick.is(firstRow, lastRow) && c.changes == 1 && c.pick.is(slips[own.pick]...) &&
			(c.by.kind == dates || t.holdsYears(c.by))
	}
	if len(kept) > 1 && (own.tiesAll(v.result) || t.IsIdle(asked, own, v.result) || slices.ContainsFunc(kept, isByColumn)) {
		return slices.DeleteFunc(kept, Candidate.IsOwn)
	}
	return kept
}

// IsOwn reports whether the query is the form's.
func (c Candidate) IsOwn() bool { return c.changes == 0 }

// Weight is how likely the query is beside others before a model is asked: twice as likely for each word that it has.
func (c Candidate) Weight() float64 { return math.Exp2(float64(c.fit)) }

// with words a result that it has already as the form does.
func (all Candidates) with(c Candidate) Candidates {
	at := slices.IndexFunc(all, func(other Candidate) bool { return other.Agrees(c.Result) })
	if at < 0 {
		return append(all, c)
	} else if c.IsOwn() {
		all[at] = c
	}
	return all
}

// Contenders gives the form's own, and the few that fit the question as well without being its mere opposite.
func (all Candidates) Contenders() (kept Candidates) {
	const mostRivals = 3
	own, rivals := slices.IndexFunc(all, Candidate.IsOwn), 0
	for i, c := range all {
		isRival := own < 0 && c.fit >= all[0].fit || own >= 0 && (c.fit > all[own].fit || c.fit == all[own].fit && !c.isOpposite)
		if i == own || isRival && rivals < mostRivals {
			if kept = append(kept, c); i != own {
				rivals++
			}
		}
	}
	return kept
}

func (v variants) ranked() (all Candidates) {
	const mostChanges = 2
	gets, picks := v.gets(), v.picks()
	for _, where := range v.wheres() {
		for _, get := range gets {
			for _, pick := range picks {
				if c := v.combined(where, get, pick); c.changes <= mostChanges && c.isSound() && c.isWorthRunning() && c.Fits(v.method) {
					all = append(all, c)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Candidate) int { return cmp.Or(b.score()-a.score(), a.changes-b.changes) })
	return all
}

func (v variants) combined(parts ...variant) Candidate {
	c, words := Candidate{Query: v.own}, uint64(0)
	for _, part := range parts {
		if words |= part.words; part.change != nil {
			part.change(&c.Query)
			c.changes, c.isOpposite = c.changes+1, c.isOpposite || part.isOpposite
		}
	}
	c.fit = bits.OnesCount64(words)
	return c
}

// score lets a word of the question outweigh one change, but not two.
func (c Candidate) score() int { return 3*c.fit - 2*c.changes }

func (c Candidate) isWorthRunning() bool {
	if c.IsOwn() {
		return c.operation != cells || !c.repeatsQuestion()
	}
	isCircular := c.column != nil && c.column == c.by || c.operation == count && c.top > 1
	return !c.repeatsQuestion() && !isCircular && (c.operation != distinct || c.changes == 1)
}

// repeatsQuestion reports a query that gives or ranks by what its conditions have fixed already.
func (q Query) repeatsQuestion() bool {
	return slices.ContainsFunc(alternatives(q.where), func(either []condition) bool {
		c := either[0]
		isFixed := len(either) == 1 && c.sign == "=" && !c.isWithin && c.period == date{}
		return isFixed && (c.column == q.column && !q.pick.isRelative() || c.column == q.by && !q.pick.groups())
	})
}

// tiesAll reports a ranking that tells no row from another.
func (q Query) tiesAll(r Result) bool {
	return q.pick != every && !q.pick.isRelative() && q.top == 1 && len(r.Values) > 1 && len(r.Rows) == len(r.selected)
}

// makesSense wants a changed query to find something, to tell rows apart, and to leave no condition unused.
func (v variants) makesSense(c Candidate) bool {
	isList := c.listsAll() || c.ListsAmounts(c.Result) || len(c.Values) > 1 && v.own.operation != cells
	return !c.IsEmpty() && len(c.Rows) > 0 && !c.tiesAll(c.Result) && !isList && len(v.Misfits(v.asked, c.Query, c.Result)) == 0
}
