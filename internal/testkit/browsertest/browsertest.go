// Package browsertest gives tests a real browser.
package browsertest

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/network"
)

// Install fetches the driver and a browser where they are missing.
func Install(tb testing.TB) {
	tb.Helper()
	if err := browser.Install(tb.Context(), browser.Config{}, nil); err != nil {
		tb.Fatal(err)
	}
}

// ShareWith lets a cache folder of the test's own, a value for XDG_CACHE_HOME, use what [Install] fetched.
// Call it before setting the variable.
func ShareWith(tb testing.TB, cacheHome string) {
	tb.Helper()
	Install(tb)
	folder := filepath.Join(cacheHome, "localbrowse")
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.Symlink(dirs.Cache("browser"), filepath.Join(folder, "browser"))); err != nil {
		tb.Fatal(err)
	}
}

// New gives a browser behind a gate of its own. Both are closed when the test ends.
func New(tb testing.TB, way network.Config, config browser.Config) *browser.Browser {
	tb.Helper()
	Install(tb)
	gate, err := network.Start(way)
	if err != nil {
		tb.Fatal(err)
	}
	config.Gate = gate
	b := browser.New(config)
	tb.Cleanup(func() { _, _ = b.Close(), gate.Close() })
	return b
}

// Launch starts a Chromium that Playwright alone drives, with none of the agent's code. It may outlast the test:
// the caller ends it with stop.
func Launch(tb testing.TB, args ...string) (chromium playwright.Browser, stop func()) {
	tb.Helper()
	Install(tb)
	info, err := browser.Check(tb.Context(), browser.Config{})
	if err != nil {
		tb.Fatal(err)
	}
	folder := cmp.Or(os.Getenv("PLAYWRIGHT_DRIVER_PATH"), dirs.Cache("browser", "driver-"+info.Driver))
	driver, err := playwright.Run(&playwright.RunOptions{DriverDirectory: folder})
	if err != nil {
		tb.Fatal(err)
	}
	chromium, err = driver.Chromium.Launch(playwright.BrowserTypeLaunchOptions{ExecutablePath: &info.Path, Args: args})
	if err != nil {
		tb.Fatal(errors.Join(err, driver.Stop()))
	}
	return chromium, func() { _, _ = chromium.Close(), driver.Stop() }
}
