package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// Browser fetches the driver, and a Chromium if none works: Playwright's, or else the system's.
func (s Setup) Browser(ctx context.Context, path string) (string, error) {
	config := browser.Config{Path: path}
	info, err := browser.Check(ctx, config)
	if err == nil || ctx.Err() != nil {
		return info.Path, err
	}
	if !s.Confirm("Download the browser's driver, and Chromium if there is no browser?") {
		return "", ErrDeclined
	}
	install := func() (string, error) {
		if err := browser.Install(ctx, config, func(p browser.Progress) {
			s.Show(run.Progress{Job: "Downloading " + p.What, Done: int64(p.Percent), Total: 100})
		}); err != nil {
			return "", err
		}
		info, err := browser.Check(ctx, config)
		return info.Path, err
	}
	if path != "" {
		return install()
	}
	release, _ := os.ReadFile("/etc/os-release") // Only Linux has it.
	return s.withSystemChromium(ctx, string(release), install)
}

// ubuntu matches the os-release of the system whose Chromium is a snap. Its Debian package only leads there.
var ubuntu = regexp.MustCompile(`(?m)^ID="?ubuntu"?$`)

// withSystemChromium installs, and where only a browser of the system can help, gets that and installs again.
func (s Setup) withSystemChromium(ctx context.Context, osRelease string, install func() (string, error)) (string, error) {
	path, err := install()
	if !errors.Is(err, browser.ErrNeedsSystemBrowser) || onPath("chromium") {
		return path, err
	}
	var failure error
	switch {
	case ubuntu.MatchString(osRelease):
		failure = s.installSnap(ctx, "chromium")
	case onPath("apt-get"):
		failure = s.installPackage(ctx, "chromium")
	default:
		return "", err
	}
	if failure != nil {
		return "", fmt.Errorf("%w\nThe system's Chromium: %w", err, failure)
	}
	return install()
}
