// Package setup fetches what a run needs and the machine lacks. Each step says in a few words what is there now.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/browser"
	"github.com/localbrowse/localbrowse/tools/rank"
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

// Browser fetches the driver, and a Chromium if there is none: Playwright's, or else Debian's.
func (s Setup) Browser(ctx context.Context, path string) (string, error) {
	config := browser.Config{Path: path}
	info, err := browser.Check(ctx, config)
	if err != nil && ctx.Err() == nil {
		if err = s.installBrowser(ctx, config); err == nil {
			info, err = browser.Check(ctx, config)
		}
	}
	return info.Path, err
}

func (s Setup) installBrowser(ctx context.Context, config browser.Config) error {
	if !s.Confirm("Download the browser's driver, and Chromium if there is no browser?") {
		return ErrDeclined
	}
	install := func() error {
		return browser.Install(ctx, config, func(p browser.Progress) {
			s.Show(run.Progress{Job: "Downloading " + p.What, Done: int64(p.Percent), Total: 100})
		})
	}
	err := install()
	if err == nil || ctx.Err() != nil || config.Path != "" || onPath("chromium") {
		return err
	}
	if failure := s.installPackage(ctx, "chromium"); failure != nil {
		return fmt.Errorf("%w\nDebian's Chromium: %w", err, failure)
	}
	return install()
}

// Ranker fetches the cross-encoder.
func (s Setup) Ranker(ctx context.Context) (string, error) {
	if _, cached := rank.Cached(); !cached && !s.Confirm("Download the ranker, "+rank.ModelName+" (91 MB)?") {
		return "", ErrDeclined
	}
	return rank.Fetch(ctx, s.progress("Downloading the ranker"))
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
