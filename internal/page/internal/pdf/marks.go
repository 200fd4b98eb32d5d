package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/localbrowse/localbrowse/internal/page/internal/formula"
)

// mostObjects bounds the search for lines through text. A page with more is a drawing.
const mostObjects = 5000

// rules are the thin level lines that a page draws.
func (f file) rules(at requests.Page) (found []Box) {
	const thickest = 3 // points
	count, err := f.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: at})
	for i := 0; err == nil && count.Count <= mostObjects && i < count.Count; i++ {
		object, err := f.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: at, Index: i})
		if err != nil {
			continue
		}
		kind, err := f.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err != nil || kind.Type != enums.FPDF_PAGEOBJ_PATH {
			continue
		}
		if b, err := f.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject}); err == nil {
			if box := boxOf(b.Left, b.Right, b.Top, b.Bottom); box.height() <= thickest && box.Right-box.Left > box.height() {
				found = append(found, box)
			}
		}
	}
	return found
}

// withoutStruck drops the text that a rule runs through. A rule that is much longer than that text belongs to a drawing.
func withoutStruck(glyphs []Glyph, rules []Box) []Glyph {
	for _, rule := range rules {
		isCrossed := func(g Glyph) bool {
			rise := g.Baseline - rule.middle()
			return rise > 0.12*g.height() && rise < 0.45*g.height() && g.centre() > rule.Left && g.centre() < rule.Right
		}
		crossed, size := 0.0, 0.0
		for _, g := range glyphs {
			if isCrossed(g) {
				crossed, size = crossed+g.Right-g.Left, g.height()
			}
		}
		if crossed > 0 && crossed > 0.7*(rule.Right-rule.Left)-size/2 {
			glyphs = without(glyphs, isCrossed)
		}
	}
	return glyphs
}

// without drops some glyphs, and gives their room to the one before, so that no gap cuts their line into cells.
func without(glyphs []Glyph, isDropped func(Glyph) bool) []Glyph {
	kept, last := glyphs[:0], -1
	for _, g := range glyphs {
		switch {
		case g.height() == 0:
			kept = append(kept, g)
		case !isDropped(g):
			kept, last = append(kept, g), len(kept)
		case last >= 0 && kept[last].Baseline == g.Baseline && g.Left > kept[last].Left && g.Left-kept[last].Right < g.height():
			kept[last].Right = g.Right
		}
	}
	return kept
}

// withScripts writes raised and lowered text as such, in the line that it belongs to.
func withScripts(glyphs []Glyph) []Glyph {
	const longest = 16
	all := make([]Glyph, 0, len(glyphs))
	base := -1 // the last glyph of all that is no space
	for i := 0; i < len(glyphs); i++ {
		first := glyphs[i]
		if base < 0 || !isScript(all[base], first) {
			if all = append(all, first); !unicode.IsSpace(first.Char) {
				base = len(all) - 1
			}
			continue
		}
		var text strings.Builder
		end, last := i, first
		for ; end < len(glyphs) && end-i <= longest && math.Abs(glyphs[end].Baseline-first.Baseline) < 0.5 && glyphs[end].height() > 0; end++ {
			last = glyphs[end]
			text.WriteRune(last.Char)
		}
		write := formula.Raised
		if first.Baseline > all[base].Baseline {
			write = formula.Lowered
		}
		written := all[base]
		written.Left, written.Right, all = first.Left, last.Right, all[:base+1]
		for _, written.Char = range write(text.String()) {
			all = append(all, written)
		}
		base, i = len(all)-1, end-1
		// PDFium takes the step back to the baseline for the end of a line.
		if next := slices.IndexFunc(glyphs[end:], func(g Glyph) bool { return g.height() > 0 }); next > 0 &&
			math.Abs(glyphs[end+next].Left-last.Right) < 0.1*written.height() {
			i += next
		}
	}
	return all
}

// isScript reports whether a glyph is smaller than the one before, touches it, and stands off its baseline.
func isScript(base, g Glyph) bool {
	size, rise := base.height(), base.Baseline-g.Baseline
	return g.height() > 0 && g.height() < 0.9*size && math.Abs(g.Left-base.Right) < 0.15*size &&
		(rise > 0.15*size && rise < 0.6*size || rise < -0.05*size && rise > -0.5*size)
}
