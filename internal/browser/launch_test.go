package browser_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

// failingBrowser is a program that logs as Chromium does, and exits.
func failingBrowser(t *testing.T, log string) string {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: it needs a shell")
	}
	browsertest.Install(t)
	program := filepath.Join(t.TempDir(), "chromium")
	if err := os.WriteFile(program, []byte("#!/bin/sh\necho '"+log+"' >&2\nexit 21"), 0o700); err != nil {
		t.Fatal(err)
	}
	return program
}

func TestABrowserWithoutItsSandboxAsksForTheSystems(t *testing.T) {
	_, err := browser.Check(t.Context(), browser.Config{Path: failingBrowser(t, "[1:1:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox!")})
	if wantUnavailable(t, err, "cannot start its sandbox"); !errors.Is(err, browser.ErrNeedsSystemBrowser) {
		t.Errorf("%v is not ErrNeedsSystemBrowser", err)
	}
}

func TestAProfileThatASnapMayNotWriteIsNotSaidToBeInUse(t *testing.T) {
	for cause, want := range map[string]string{"Permission denied (13)": "not hidden", "File exists (17)": "the profile is in use"} {
		config := browser.SessionConfig{Profile: filepath.Join(t.TempDir(), ".profile")}
		config.Path = failingBrowser(t, "Failed to create "+config.Profile+"/SingletonLock: "+cause+"\nFailed to create a ProcessSingleton for your profile directory.")
		wantNoSession(t, config, want)
	}
}

func TestAPageIsReadAsOnADeviceWithAMouse(t *testing.T) {
	s := serve(t, routes{"/": html(`<style>p { display: none } @media (hover: hover) and (pointer: fine) { p { display: block } }</style><h1>Tides</h1><p>The full table`)})
	wantText(t, read(t, shared(t), s.URL), "The full table")
}
