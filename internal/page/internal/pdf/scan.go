package pdf

import (
	"bytes"
	"context"
	"image/png"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/localbrowse/localbrowse/internal/page/internal/ocr"
)

// scanPixels is along the longer side: about 300 to the inch for a sheet of paper.
const scanPixels = 3300

// hasPicture reports whether a page draws an image, or a form, which can hold one.
func (f file) hasPicture(at requests.Page) bool {
	count, err := f.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: at})
	for i := 0; err == nil && i < count.Count; i++ {
		object, err := f.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: at, Index: i})
		if err != nil {
			continue
		}
		kind, err := f.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		if err == nil && (kind.Type == enums.FPDF_PAGEOBJ_IMAGE || kind.Type == enums.FPDF_PAGEOBJ_FORM) {
			return true
		}
	}
	return false
}

// recognise reads a picture of the page with tesseract, or says why it could not.
func (f file) recognise(ctx context.Context, at requests.Page) (text, problem string) {
	if !ocr.Installed() {
		return "", "scanned; " + ocr.ErrMissing.Error()
	}
	rendered, err := f.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: at, Width: scanPixels, Height: scanPixels, ImageFormat: requests.RenderImageFormatGrayscale,
	})
	if err != nil {
		return "", "scanned, and the picture is damaged"
	}
	defer rendered.Cleanup()
	var picture bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&picture, rendered.Result.RenderedImage); err != nil {
		return "", "scanned, and the picture is damaged"
	}
	if text, err = ocr.Read(ctx, picture.Bytes()); err != nil {
		return "", "scanned, and " + err.Error()
	} else if text == "" {
		return "", "a picture in which tesseract found no text"
	}
	return text, ""
}
