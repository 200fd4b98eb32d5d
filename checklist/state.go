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

// StateOfWhole is the state of something made of parts: partial when only some are found, and else that of the weakest.
func StateOfWhole(parts ...State) State {
	if len(parts) == 0 || slices.MaxFunc(parts, State.Compare).Compare(NotFound) <= 0 {
		return NotFound
	}
	if weakest := slices.MinFunc(parts, State.Compare); weakest.IsFinished() {
		return weakest
	}
	return Partial
}
