package browser

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// ErrNeedsSystemBrowser marks a failure that only a browser installed in the system's own way can mend.
var ErrNeedsSystemBrowser = errors.New("install Google Chrome from https://www.google.com/chrome/")

// namespaceRule is 1 where only programs with an AppArmor profile get the user namespaces that Chromium's sandbox needs,
// as on Ubuntu from 23.10. Chrome and the snap have such a profile.
var namespaceRule = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

// userID is replaced in tests.
var userID = os.Geteuid

// deniesSandbox reports whether a downloaded Chromium could not start. Root has no sandbox, and the variable names a
// helper that needs no namespaces.
func deniesSandbox() bool {
	rule, _ := os.ReadFile(namespaceRule)
	return strings.TrimSpace(string(rule)) == "1" && userID() != 0 && os.Getenv("CHROME_DEVEL_SANDBOX") == ""
}

func needsSystemBrowser(cause string) error {
	return fmt.Errorf("%s: %w, or %s", cause, ErrNeedsSystemBrowser, otherBrowsers(runtime.GOOS))
}

func otherBrowsers(system string) string {
	if system == "linux" {
		return "your system's Chromium (Ubuntu: `sudo snap install chromium`; Debian: `sudo apt install chromium chromium-sandbox`)"
	}
	return "Microsoft Edge"
}
