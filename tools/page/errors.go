package page

import (
	"errors"
	"fmt"
)

// The reasons for which a page or a document cannot be read. Errors wrap them.
var (
	ErrUnsupported = errors.New("not a type of document that can be read")
	ErrEmpty       = errors.New("empty")
	ErrDamaged     = errors.New("damaged")
	ErrProtected   = errors.New("password-protected; save a copy without the password")
	ErrTooLarge    = errors.New("too large")
)

func damaged(format string, cause error) error {
	return fmt.Errorf("%w, or not %s (%w); save or download it again", ErrDamaged, format, cause)
}

func tooLarge(what string, limit int64) error {
	return fmt.Errorf("%w: %s more than %d MB; split it into smaller files", ErrTooLarge, what, limit>>20)
}
