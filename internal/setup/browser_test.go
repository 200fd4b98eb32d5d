//go:build unix

package setup

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
)

func TestTheSystemsChromiumIsOfferedWhereADownloadedOneIsNoUse(t *testing.T) {
	const (
		sudo, installs = `shift; "$@"`, `case "$*" in *install*chromium) /bin/cp "$0" "$PATH/chromium";; esac`
		noble, mint    = "NAME=\"Ubuntu\"\nID=ubuntu\nID_LIKE=debian\n", "ID=linuxmint\nID_LIKE=\"ubuntu debian\"\n"
	)
	both, noDriver := map[string]string{"sudo": sudo, "snap": installs, "apt-get": installs}, errors.New("no driver")
	for name, test := range map[string]struct {
		release        string
		programs       map[string]string
		cause          error
		agrees         bool
		offer, failure string
	}{
		"Ubuntu":              {noble, both, browser.ErrNeedsSystemBrowser, true, "with snap?", ""},
		"Ubuntu, declined":    {noble, both, browser.ErrNeedsSystemBrowser, false, "with snap?", "--yes"},
		"Ubuntu with no snap": {noble, map[string]string{"sudo": sudo, "apt-get": installs}, browser.ErrNeedsSystemBrowser, true, "", "no snap"},
		"Mint":                {mint, both, browser.ErrNeedsSystemBrowser, true, "with apt-get?", ""},
		"macOS":               {"", nil, browser.ErrNeedsSystemBrowser, true, "", "Chrome"},
		"another cause":       {noble, both, noDriver, true, "", "no driver"},
	} {
		onlyPrograms(t, test.programs)
		steps, seen := user(t, test.agrees)
		_, err := steps.withSystemChromium(t.Context(), test.release, func() (string, error) {
			if onPath("chromium") {
				return "chromium", nil
			}
			return "", test.cause
		})
		if said := fmt.Sprint(err); (test.failure == "") != (err == nil) || !strings.Contains(said, test.failure) || strings.Contains(said, "apt") {
			t.Errorf("%s: error = %v, want %q", name, err, test.failure)
		}
		if (test.offer == "") != (seen.Len() == 0) || !strings.Contains(seen.String(), test.offer) {
			t.Errorf("%s: the user saw %q, want %q", name, seen, test.offer)
		}
	}
}
