package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/dirs"
)

var errNoBrowser = errors.New("no Chrome, Chromium or Edge was found: install one, or run `localbrowse setup`")

// snapChromium is not on the PATH of every shell or service.
const snapChromium = "/snap/bin/chromium"

func downloadsFolder() string { return dirs.Cache("browser", "chromium") }

// findBrowser gives the path of the named program, or else of the first browser that is installed.
func findBrowser(named string) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("%q is not a program: give the path of Chrome, Chromium or Edge", named)
		}
		return path, nil
	}
	for _, candidate := range slices.Concat(usualBrowsers(), downloadedBrowsers()) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

func usualBrowsers() []string {
	var paths []string
	switch runtime.GOOS {
	case "darwin":
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			for _, folder := range []string{"/", os.Getenv("HOME")} {
				paths = append(paths, filepath.Join(folder, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				paths = append(paths, filepath.Join(os.Getenv(variable), program))
			}
		}
	}
	return append(paths, "google-chrome", "google-chrome-stable", "chromium", "chromium-browser", "microsoft-edge", "microsoft-edge-stable", snapChromium)
}

// downloadedBrowsers lists the programs of Playwright's finished downloads, newest first.
func downloadedBrowsers() []string {
	var paths []string
	for _, program := range []string{"chrome", "chrome.exe", "*.app/Contents/MacOS/*"} {
		matches, _ := fs.Glob(os.DirFS(downloadsFolder()), "chromium-*/chrome-*/"+program)
		for _, match := range slices.Backward(matches) {
			version, _, _ := strings.Cut(match, "/")
			if exists(filepath.Join(downloadsFolder(), version, "INSTALLATION_COMPLETE")) {
				paths = append(paths, filepath.Join(downloadsFolder(), match))
			}
		}
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
