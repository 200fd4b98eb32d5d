// Package ocr reads the text in pictures with tesseract.
package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

const longest = 2 * time.Minute

// ErrMissing means that tesseract is not installed.
var ErrMissing = errors.New("install tesseract to read it")

// Installed reports whether Read can work.
func Installed() bool {
	_, err := exec.LookPath("tesseract")
	return err == nil
}

// Read gives the text in a picture, which may be none. The caller must know that it is a picture:
// tesseract takes anything else for a list of files to open.
func Read(ctx context.Context, picture []byte) (string, error) {
	if !Installed() {
		return "", ErrMissing
	}
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	command := exec.CommandContext(ctx, "tesseract", "stdin", "stdout")
	command.Stdin = bytes.NewReader(picture)
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // its threads are slower than none on a busy machine
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("tesseract failed: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}
