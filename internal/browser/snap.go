package browser

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// snapFolder is one that both this program and Chromium's snap can write. A snap has a /tmp of its own.
func snapFolder() string {
	home, _ := os.UserHomeDir() // A snap does not start without one.
	return filepath.Join(home, "snap", "chromium", "common")
}

// isSnap knows the snap, and the short script by which Ubuntu's chromium-browser starts it.
func isSnap(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	return program == snapChromium || strings.Contains(string(start), snapChromium)
}

// makeScratch makes a temporary folder in which the named browser, or else the one that is found, can leave downloads.
func makeScratch(named string) (string, error) {
	if program, err := findBrowser(named); err != nil || !isSnap(program) {
		return os.MkdirTemp("", scratchPrefix)
	}
	if err := os.MkdirAll(snapFolder(), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(snapFolder(), scratchPrefix)
}
