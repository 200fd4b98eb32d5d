package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func wantUnavailable(t *testing.T, err error, fix string) {
	t.Helper()
	wantError(t, err, fix)
	if !errors.Is(err, browser.ErrUnavailable) {
		t.Errorf("%v is not ErrUnavailable", err)
	}
}

func TestCheckNamesTheBrowser(t *testing.T) {
	browsertest.Install(t)
	info, err := browser.Check(t.Context(), browser.Config{})
	if err != nil || info.Path == "" || info.Version == "" || info.Driver == "" {
		t.Errorf("got %+v, %v", info, err)
	}
}

func TestAWrongProgramIsNamed(t *testing.T) {
	browsertest.Install(t)
	_, err := browser.Check(t.Context(), browser.Config{Path: filepath.Join(t.TempDir(), "missing")})
	wantUnavailable(t, err, "is not a program")
	// This test's own program exits at the first flag that it does not know.
	_, err = browser.Check(t.Context(), browser.Config{Path: os.Args[0]})
	wantUnavailable(t, err, "did not start")
}

func TestAFailedDownloadLeavesNoHalfDriver(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("PLAYWRIGHT_DRIVER_PATH", "")
	t.Setenv("PLAYWRIGHT_CLI_PATH", "")
	t.Setenv("PLAYWRIGHT_GO_NPM_REGISTRY", serve(t, routes{}).URL)
	config := browser.Config{Path: os.Args[0]}
	wantUnavailable(t, browser.Install(t.Context(), config, nil), "check the network")
	if left, _ := filepath.Glob(dirs.Cache("browser", "*", "*")); len(left) > 0 {
		t.Errorf("files are left: %v", left)
	}
	_, err := browser.Check(t.Context(), config)
	wantUnavailable(t, err, "localbrowse setup")
}
