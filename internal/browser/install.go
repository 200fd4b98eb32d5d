package browser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"
	"github.com/rogpeppe/go-internal/robustio"

	"github.com/localbrowse/localbrowse/internal/dirs"
)

// Progress is how far [Install] has come.
type Progress struct {
	// What is being fetched, in words for the user.
	What string
	// Percent is 0 at the start and 100 at the end. Not every download reports the steps between.
	Percent int
}

// Install fetches Playwright's driver unless it is there, and Playwright's Chromium unless there is a browser.
// It uses only config.Path. progress may be nil. Errors other than the context's wrap [ErrUnavailable], and
// [ErrNeedsSystemBrowser] too where no Chromium can be downloaded, or none would start.
func Install(ctx context.Context, config Config, progress func(Progress)) error {
	if progress == nil {
		progress = func(Progress) {}
	}
	err := install(ctx, config.Path, progress)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func install(ctx context.Context, named string, progress func(Progress)) error {
	_, missing := findBrowser(named)
	if missing != nil && !errors.Is(missing, errNoBrowser) {
		return missing
	}
	if err := installDriver(ctx, progress); err != nil || missing == nil {
		return err
	}
	if deniesSandbox() {
		return needsSystemBrowser("this system's AppArmor would deny a downloaded Chromium its sandbox")
	}
	return downloadChromium(ctx, progress)
}

// installDriver fills a folder beside the driver's and renames it, so that a broken download is never taken for a driver.
func installDriver(ctx context.Context, progress func(Progress)) error {
	const what = "the browser's driver"
	folder := driverFolder()
	ready := func() bool { return hasDriver(folder) && findNode(folder) }
	if ready() {
		return nil
	}
	if os.Getenv("PLAYWRIGHT_DRIVER_PATH") != "" {
		return fmt.Errorf("PLAYWRIGHT_DRIVER_PATH names %s, which holds no driver that can run: unset it", folder)
	}
	if err := os.MkdirAll(dirs.Cache("browser"), 0o700); err != nil {
		return err
	}
	lock := flock.New(folder + ".lock")
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if ready() {
		return nil
	}
	progress(Progress{what, 0})
	staging, err := os.MkdirTemp(filepath.Dir(folder), "download-")
	if err != nil {
		return err
	}
	defer func() { _ = robustio.RemoveAll(staging) }()
	if err := downloadDriver(ctx, staging); err != nil {
		return err
	}
	// Windows, or its virus scanner, may still hold the node.exe that has just run.
	if err := errors.Join(robustio.RemoveAll(folder), robustio.Rename(staging, folder)); err != nil {
		return err
	}
	progress(Progress{what, 100})
	return nil
}

func downloadDriver(ctx context.Context, folder string) error {
	advice := "check the network"
	if !findNode(folder) {
		advice += fmt.Sprintf(", or install Node.js %d or later", oldestNode)
	}
	driver, err := playwright.NewDriver(driverOptions(folder))
	if err != nil {
		return err
	}
	_, err = await(ctx, func() (struct{}, error) {
		err := driver.DownloadDriver()
		if ctx.Err() != nil {
			_ = os.RemoveAll(folder)
		}
		return struct{}{}, err
	})
	if err != nil {
		return fmt.Errorf("its driver could not be fetched (%w): %s", err, advice)
	}
	return nil
}

var percentDone = regexp.MustCompile(`(\d+)% of`)

func downloadChromium(ctx context.Context, progress func(Progress)) error {
	const what = "Chromium"
	driver, err := playwright.NewDriver(driverOptions(driverFolder()))
	if err != nil {
		return err
	}
	command := driver.Command("install", "--no-shell", "chromium")
	command.Env = append(os.Environ(), "PLAYWRIGHT_BROWSERS_PATH="+downloadsFolder())
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _, _ = command.Process.Kill(), output.Close() })()
	progress(Progress{what, 0})
	cause, reached := "", 0
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if match := percentDone.FindStringSubmatch(lines.Text()); match != nil {
			if percent, _ := strconv.Atoi(match[1]); percent > reached && percent < 100 {
				reached = percent
				progress(Progress{what, percent})
			}
		} else if text, isError := strings.CutPrefix(lines.Text(), "Error: "); isError && cause == "" {
			cause = " (" + text + ")"
		}
	}
	if command.Wait() != nil || len(downloadedBrowsers()) == 0 {
		return needsSystemBrowser("the download of Chromium failed" + cause)
	}
	progress(Progress{what, 100})
	return nil
}
