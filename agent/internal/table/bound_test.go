package table

import (
	"slices"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

func TestBoundsAdmitAmountsInAnyUnit(t *testing.T) {
	for _, c := range []struct{ condition, admitted, refused string }{
		{"under 1.3 kg", "2.8 lb", "1,300 g"},
		{"no more than 1.3 kg", "1,300 g", "3 lb"},
		{"at least 2 hours", "120 minutes", "119 min"},
		{"costs €900 or less", "900 euros", "€900.01"},
		{"between 2 and 3 km", "1.5 miles", "1,999 m"},
		{"built after 1990", "1991", "1990"},
		{"more than 40 seats", "41", "40"},
	} {
		bounds := lexiconOf(language.Detect("What is it?")).boundsIn(c.condition)
		admits := func(amount string) bool {
			q := check.Quantities(amount)[0]
			return len(bounds) > 0 && !slices.ContainsFunc(bounds, func(b bound) bool { return !b.fits(q) || !b.admits(q) })
		}
		if !admits(c.admitted) || admits(c.refused) {
			t.Errorf("%s is read as %+v", c.condition, bounds)
		}
	}
}
