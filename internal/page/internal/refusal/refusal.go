// Package refusal words the reasons for which a page or a document cannot be read.
package refusal

import (
	"errors"
	"fmt"
)

// The reasons.
var (
	ErrUnsupported = errors.New("not a type of document that can be read")
	ErrEmpty       = errors.New("empty")
	ErrDamaged     = errors.New("damaged")
	ErrProtected   = errors.New("password-protected; save a copy without the password")
	ErrTooLarge    = errors.New("too large")
)

// Damaged is the error for a file that is not valid in its format, such as "a PDF".
func Damaged(format string, cause error) error {
	return fmt.Errorf("%w, or not %s (%w); save or download it again", ErrDamaged, format, cause)
}

// TooLarge is the error for a file past a limit in bytes. What is a phrase such as "it unpacks to".
func TooLarge(what string, limit int64) error {
	return fmt.Errorf("%w: %s more than %d MB; split it into smaller files", ErrTooLarge, what, limit>>20)
}

// TooDeep is the error for markup that is nested more than limit levels deep.
func TooDeep(limit int) error {
	return fmt.Errorf("%w: its markup is nested more than %d deep; save it as plain text or PDF", ErrTooLarge, limit)
}
