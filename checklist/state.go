package checklist

import "slices"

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

var byWorth = []State{Open, NotFound, Partial, Unchecked, Answered}

// Compare orders states from Open to Answered.
func (s State) Compare(other State) int {
	return slices.Index(byWorth, s) - slices.Index(byWorth, other)
}

// IsFinished reports whether all that the item asks has been found.
func (s State) IsFinished() bool { return s == Answered || s == Unchecked }
