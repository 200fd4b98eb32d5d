// Package checklist holds what a run has to find out: items, their kinds and conditions, the evidence
// for them and the checks on it. It does no I/O.
package checklist

// Kind decides when an item is done and how its answer is shown.
type Kind string

// The kinds of item.
const (
	Fact           Kind = "fact"
	YesNo          Kind = "yes_no"
	Either         Kind = "either"
	List           Kind = "list"
	Comparison     Kind = "comparison"
	Steps          Kind = "steps"
	Command        Kind = "command"
	Explanation    Kind = "explanation"
	Opinion        Kind = "opinion"
	Recommendation Kind = "recommendation"
)

// State says how far an item has got.
type State string

// The states of an item.
const (
	Open      State = "open"
	Answered  State = "answered"
	Partial   State = "partial"
	Unchecked State = "unchecked"
	NotFound  State = "not_found"
)
