package page

import "github.com/localbrowse/localbrowse/tools/page/internal/refusal"

// The reasons for which a page or a document cannot be read. Test for them with errors.Is.
var (
	ErrUnsupported = refusal.ErrUnsupported
	ErrEmpty       = refusal.ErrEmpty
	ErrDamaged     = refusal.ErrDamaged
	ErrProtected   = refusal.ErrProtected
	ErrTooLarge    = refusal.ErrTooLarge
)
