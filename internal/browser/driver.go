package browser

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/dirs"
)

const oldestNode = 20

var errNoDriver = errors.New("its driver is not installed: run `localbrowse setup`")

var (
	silent = slog.New(slog.DiscardHandler)
	// settingLogger guards playwright-go's logger, a global that any options with a Logger set.
	settingLogger sync.Mutex
)

// driverVersion is the version of Playwright that playwright-go speaks to. Asking for it also silences its logger.
var driverVersion = sync.OnceValue(func() string {
	driver, err := playwright.NewDriver(&playwright.RunOptions{DriverDirectory: ".", Logger: silent})
	if err != nil {
		return "unknown"
	}
	return driver.Version
})

func driverFolder() string {
	version := driverVersion()
	return cmp.Or(os.Getenv("PLAYWRIGHT_DRIVER_PATH"), dirs.Cache("browser", "driver-"+version))
}

// driverOptions leaves Stderr unset: with no Logger beside it, playwright-go would redirect the log package.
func driverOptions(folder string) *playwright.RunOptions {
	return &playwright.RunOptions{DriverDirectory: folder, Stdout: io.Discard}
}

func hasDriver(folder string) bool {
	return exists(cmp.Or(os.Getenv("PLAYWRIGHT_CLI_PATH"), filepath.Join(folder, "package", "cli.js")))
}

// findNode reports whether the driver in folder has a Node.js to run on: its own, or else the user's.
// playwright-go learns of the user's only through the environment.
func findNode(folder string) bool {
	const variable = "PLAYWRIGHT_NODEJS_PATH"
	if os.Getenv(variable) != "" || exists(filepath.Join(folder, "node")) || exists(filepath.Join(folder, "node.exe")) {
		return true
	}
	path, err := exec.LookPath("node")
	if err != nil {
		return false
	}
	version, _ := exec.Command(path, "--version").Output()
	var major int
	_, _ = fmt.Sscanf(string(version), "v%d", &major)
	return major >= oldestNode && os.Setenv(variable, path) == nil
}

func runDriver() (*playwright.Playwright, error) {
	folder := driverFolder()
	if !hasDriver(folder) || !findNode(folder) {
		return nil, errNoDriver
	}
	// A driver that outlives this program, as after a quick exit, would print a stack trace over the user's prompt.
	options := driverOptions(folder)
	options.Stderr, options.Logger = io.Discard, silent
	settingLogger.Lock()
	defer settingLogger.Unlock()
	driver, err := playwright.Run(options)
	if err != nil {
		return nil, fmt.Errorf("its driver does not run (%w): delete %s and run `localbrowse setup`", err, folder)
	}
	return driver, nil
}
