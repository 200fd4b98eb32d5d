//go:build unix

package library

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestAPipeIsNeverOpened(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "onions"})
	pipe := filepath.Join(folder, "pipe.txt")
	must(t, syscall.Mkfifo(pipe, 0o600))
	wantCounts(t, add(t, l, folder), 1, 1, 0, 0)
	wantCounts(t, add(t, l, pipe), 0, 0, 0, 1)
}

func TestScannedPagesAmongTypedOnesAreNamedEachTime(t *testing.T) {
	l := empty(t)
	t.Setenv("PATH", "")
	for range 2 {
		report := add(t, l, "../page/testdata/partly-scanned.pdf", "../page/testdata/harbour.pdf")
		if report.Read != 2 || len(report.Scanned) != 1 || report.Scanned[0].Reason != "page 2 (scanned; install tesseract to read it)" {
			t.Errorf("got %+v", report)
		}
	}
}

func TestAPDFIsReadAgainOnceTesseractAppears(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "onions", "scan.PDF": ""})
	program, err := exec.LookPath("true")
	must(t, err)
	programs := t.TempDir()
	t.Setenv("PATH", programs)
	wantCounts(t, add(t, l, folder), 1, 2, 0, 1)
	wantCounts(t, add(t, l, folder), 1, 0, 0, 1)
	must(t, os.Symlink(program, filepath.Join(programs, "tesseract")))
	wantCounts(t, add(t, l, folder), 1, 1, 0, 1)
	wantCounts(t, add(t, l, folder), 1, 0, 0, 1)
}
