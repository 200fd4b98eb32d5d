package pdf

import (
	"bytes"
	"context"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	scanPixels  = 3300 // along the longer side: about 300 to the inch for a sheet of paper
	longestScan = 2 * time.Minute
)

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
	tesseract, err := exec.LookPath("tesseract")
	if err != nil {
		return "", "scanned; install tesseract to read it"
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
	ctx, cancel := context.WithTimeout(ctx, longestScan)
	defer cancel()
	command := exec.CommandContext(ctx, tesseract, "stdin", "stdout")
	command.Stdin = &picture
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // its threads are slower than none on a busy machine
	output, err := command.Output()
	if err != nil {
		return "", "scanned, and tesseract failed: " + err.Error()
	}
	if text = strings.TrimSpace(string(output)); text == "" {
		return "", "a picture in which tesseract found no text"
	}
	return text, ""
}
