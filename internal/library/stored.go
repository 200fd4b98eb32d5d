package library

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
)

// Read gives the document at a clean, absolute path. One that is slow to read comes from the index, unless it has changed.
func (l *Library) Read(ctx context.Context, path string) (*page.Page, error) {
	if info, err := os.Stat(path); err == nil && page.UsesOCR(path) {
		payload, stored, err := l.files.Payload(ctx, path)
		if was, _ := splitStamp(stored); err == nil && was == stamp(file{path, info.Size(), info.ModTime().UnixNano()}, hasOCR()) {
			var read page.Page
			if json.NewDecoder(flate.NewReader(bytes.NewReader(payload))).Decode(&read) == nil {
				return &read, nil
			}
		}
	}
	return page.ReadFile(ctx, path)
}

// pack is a document as Read finds it in the index. It lies in its file's row, and so is erased with that.
func pack(read *page.Page) []byte {
	var packed bytes.Buffer
	writer, _ := flate.NewWriter(&packed, flate.BestSpeed) // the level is valid
	if json.NewEncoder(writer).Encode(read) != nil || writer.Close() != nil {
		return nil
	}
	return packed.Bytes()
}

func hasOCR() bool {
	_, err := exec.LookPath("tesseract")
	return err == nil
}

// stamp differs when reading the file again could give other text.
func stamp(f file, hasOCR bool) string {
	stamp := fmt.Sprintf("%d %d edition %d", f.size, f.modified, page.Edition)
	if hasOCR && page.UsesOCR(f.path) {
		stamp += " ocr"
	}
	return stamp
}

// modifiedIn gives the time in a file's stamp, or 0.
func modifiedIn(stamp string) int64 {
	_, rest, _ := strings.Cut(stamp, " ")
	digits, _, _ := strings.Cut(rest, " ")
	modified, _ := strconv.ParseInt(digits, 10, 64)
	return modified
}

// splitStamp parts what is stored as a file's stamp. A second line names the parts that were not read, so that
// every report can name them without loading the file's text.
func splitStamp(stored string) (stamp, unread string) {
	stamp, unread, _ = strings.Cut(stored, "\n")
	return stamp, unread
}
