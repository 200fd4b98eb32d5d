package pdf

import (
	"context"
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
	page := Page{Parts: Layout(glyphs)}
	if len(glyphs) <= stamp && f.hasPicture(at) {
		if page.Scanned, page.Problem = f.recognise(ctx, at); len(page.Scanned) > len(glyphs) {
			page.Parts = nil // the picture of the page shows them too
		} else {
			page.Scanned = ""
		}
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
			glyph.Left, glyph.Right = float64(box.Rect.Left), float64(box.Rect.Right)
			glyph.Top, glyph.Bottom = -float64(box.Rect.Top), -float64(box.Rect.Bottom)
		}
		glyphs = append(glyphs, glyph)
	}
	return glyphs, nil
}
