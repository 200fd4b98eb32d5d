package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoChromiumIsDownloadedWhereAppArmorWouldStopIt(t *testing.T) {
	usualRule, usualID := namespaceRule, userID
	t.Cleanup(func() { namespaceRule, userID = usualRule, usualID })
	for _, c := range []struct {
		rule, helper string
		user         int
		says         string
	}{
		{"1\n", "", 1000, "AppArmor"},
		{"0\n", "", 1000, "the download of Chromium failed (no route)"},
		{"1\n", "", 0, "the download of Chromium failed"},
		{"1\n", "/opt/google/chrome/chrome-sandbox", 1000, "the download of Chromium failed"},
	} {
		// The driver is there, and fails at any download.
		folder := t.TempDir()
		node := filepath.Join(folder, "node")
		namespaceRule, userID = filepath.Join(folder, "rule"), func() int { return c.user }
		if err := errors.Join(os.WriteFile(namespaceRule, []byte(c.rule), 0o600), os.WriteFile(node, []byte("#!/bin/sh\necho Error: no route; exit 1"), 0o700)); err != nil {
			t.Fatal(err)
		}
		for name, value := range map[string]string{
			"PATH": folder, "XDG_CACHE_HOME": folder, "PLAYWRIGHT_NODEJS_PATH": node, "PLAYWRIGHT_CLI_PATH": node, "CHROME_DEVEL_SANDBOX": c.helper,
		} {
			t.Setenv(name, value)
		}
		if found, err := findBrowser(""); err == nil {
			t.Skipf("skipped: %s is found without PATH", found)
		}
		err := Install(t.Context(), Config{}, nil)
		if !errors.Is(err, ErrNeedsSystemBrowser) || !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), "snap install chromium") {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestOnlyLinuxIsSentToApt(t *testing.T) {
	for system, want := range map[string]bool{"linux": true, "darwin": false, "windows": false} {
		if advice := otherBrowsers(system); strings.Contains(advice, "apt") != want {
			t.Errorf("%s is advised %q", system, advice)
		}
	}
}
