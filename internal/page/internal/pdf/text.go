package pdf

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/requests"
)

func (f file) meta(tag string) string {
	text, err := f.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: f.document, Tag: tag})
	if err != nil {
		return ""
	}
	return text.Value
}

// day is the first of some PDF dates, such as "D:20240131120000Z", that is valid.
func day(dates ...string) string {
	const layout = "20060102"
	for _, date := range dates {
		date = strings.TrimPrefix(date, "D:")
		if when, err := time.Parse(layout, date[:min(len(date), len(layout))]); err == nil {
			return when.Format(time.DateOnly)
		}
	}
	return ""
}

func (f file) page(ctx context.Context, at requests.Page) (Page, error) {
	const stamp = 60 // a scan may carry this many characters of real text, such as a page number
	glyphs, err := f.glyphs(at)
	if err != nil {
		return Page{}, err
	}
	var page Page
	if len(glyphs) <= stamp && f.hasPicture(at) {
		if page.Scanned, page.Problem = f.recognise(ctx, at); len(page.Scanned) > len(glyphs) {
			glyphs = nil // the picture of the page shows them too
		} else {
			page.Scanned = ""
		}
	}
	added := f.annotations(at)
	glyphs = without(withoutStruck(glyphs, f.rules(at)), func(g Glyph) bool {
		return slices.ContainsFunc(added.strikes, func(strike Box) bool { return strike.holds(g) })
	})
	glyphs, loose := filledIn(withScripts(glyphs), added.fields)
	page.Parts = Layout(glyphs)
	for _, text := range append(loose, added.notes...) {
		page.Parts = append(page.Parts, Part{Text: text, Small: true})
	}
	return page, nil
}

// glyphs are the characters of a page in the order in which it draws them.
func (f file) glyphs(at requests.Page) ([]Glyph, error) {
	loaded, err := f.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: at})
	if err != nil {
		return nil, err
	}
	text := loaded.TextPage
	defer func() { _, _ = f.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text}) }()
	count, err := f.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return nil, err
	}
	var glyphs []Glyph
	var last Glyph
	for i := range count.Count {
		char, err := f.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})
		if err != nil {
			return nil, err
		}
		glyph := Glyph{Char: rune(char.Unicode)}
		if n := len(glyphs); n > 0 && utf16.IsSurrogate(glyphs[n-1].Char) {
			glyphs[n-1].Char = utf16.DecodeRune(glyphs[n-1].Char, glyph.Char)
			continue
		}
		if !unicode.IsSpace(glyph.Char) {
			box, err := f.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
			if err != nil {
				return nil, err
			}
			glyph.Box, glyph.Baseline = boxOf(box.Rect.Left, box.Rect.Right, box.Rect.Top, box.Rect.Bottom), last.Baseline
			if glyph.Top != last.Top || glyph.Bottom != last.Bottom { // else the call can be spared
				origin, err := f.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: i})
				if err != nil {
					return nil, err
				}
				glyph.Baseline = -origin.Y
			}
			last = glyph
		}
		glyphs = append(glyphs, glyph)
	}
	return glyphs, nil
}
