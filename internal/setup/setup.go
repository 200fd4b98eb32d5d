// Package setup fetches what a run needs and the machine lacks. Each step says in a few words what is there now.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

// How to get the optional programs by hand.
const (
	KiwixFix     = "Install kiwix-tools from your system's packages or https://download.kiwix.org/release/kiwix-tools/, and put kiwix-serve on PATH."
	TesseractFix = "Install Tesseract: `apt install tesseract-ocr`, `brew install tesseract`, or see https://tesseract-ocr.github.io."
)

// ErrDeclined means that the user did not agree to a step.
var ErrDeclined = errors.New("not fetched; pass --yes to fetch it without being asked")

// Setup is how the steps talk to the user.
type Setup struct {
	Show func(run.Event)
	// Confirm is asked before anything is downloaded or installed.
	Confirm func(question string) bool
}

// Ranker fetches the cross-encoder.
func (s Setup) Ranker(ctx context.Context) (string, error) {
	if _, cached := rank.Cached(); !cached && !s.Confirm("Download the ranker, "+rank.ModelName+" (91 MB)?") {
		return "", ErrDeclined
	}
	return rank.Fetch(ctx, s.progress("Downloading the ranker"))
}

// Encoder fetches the model that searches by meaning.
func (s Setup) Encoder(ctx context.Context) (string, error) {
	wanted := rank.SearchEmbedder
	question := fmt.Sprintf("Download the encoder that searches by meaning, %s (%d MB)?", wanted.Name, wanted.Size()/1e6)
	if _, cached := wanted.Cached(); !cached && !s.Confirm(question) {
		return "", ErrDeclined
	}
	return wanted.Fetch(ctx, s.progress("Downloading the encoder"))
}

// Kiwix installs kiwix-serve from the system's packages.
func (s Setup) Kiwix(ctx context.Context) (string, error) {
	if !onPath("kiwix-serve") {
		if err := s.installPackage(ctx, "kiwix-tools"); err != nil {
			return "", fmt.Errorf("%w\nOnly .zim archives need it. %s", err, KiwixFix)
		}
	}
	return exec.LookPath("kiwix-serve")
}

func (s Setup) progress(job string) func(done, total int64) {
	return func(done, total int64) { s.Show(run.Progress{Job: job, Done: done, Total: total}) }
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
