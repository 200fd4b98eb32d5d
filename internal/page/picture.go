package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for their sizes
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"slices"

	"github.com/localbrowse/localbrowse/internal/page/internal/ocr"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const maxMegapixels = 100

// isPicture goes by the first bytes. Package http does not know TIFF.
func isPicture(data []byte) bool {
	known := []string{"image/png", "image/jpeg", "image/gif", "image/bmp", "image/webp"}
	isTIFF := bytes.HasPrefix(data, []byte("II*\x00")) || bytes.HasPrefix(data, []byte("MM\x00*"))
	return len(data) > 32 && (isTIFF || slices.Contains(known, http.DetectContentType(data)))
}

func readPicture(ctx context.Context, in source) (*Page, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(in.data))
	switch {
	case !isPicture(in.data):
		return nil, refusal.Damaged("a picture", errors.New("it does not start like one"))
	case err == nil && int64(size.Width)*int64(size.Height) > maxMegapixels*1e6:
		return nil, fmt.Errorf("%w: it has more than %d megapixels; save a smaller copy", refusal.ErrTooLarge, maxMegapixels)
	}
	text, err := ocr.Read(ctx, in.data)
	switch {
	case errors.Is(err, ocr.ErrMissing):
		return nil, fmt.Errorf("a picture; %w", err)
	case err != nil:
		return nil, refusal.Damaged("a picture", err)
	case text == "":
		return nil, fmt.Errorf("%w: a picture in which tesseract found no text", refusal.ErrEmpty)
	}
	var w flow
	w.readPlain(text)
	return &Page{Blocks: w.blocks}, nil
}
