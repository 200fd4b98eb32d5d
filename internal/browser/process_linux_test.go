package browser_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser"
)

// watchLeftovers gives the test a temporary folder of its own. The function that it returns fails the test
// if a file is left there, or a process that was started with that folder is still running.
func watchLeftovers(t *testing.T) func() {
	// The path of t.TempDir is too long for Chromium's socket.
	folder, err := os.MkdirTemp("", "lb")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	t.Setenv("TMPDIR", folder)
	return func() {
		t.Helper()
		if files, _ := filepath.Glob(filepath.Join(folder, "*")); len(files) > 0 {
			t.Errorf("files are left: %v", files)
		}
		// A process that has been killed takes a moment to go.
		left := processWith(folder)
		for deadline := time.Now().Add(10 * time.Second); left != nil && time.Now().Before(deadline); {
			left = processWith(folder)
		}
		if left != nil {
			t.Errorf("a process is left: %.90q", left)
		}
	}
}

// processWith gives the command line of a process that has a text in it or in its environment.
func processWith(text string) []byte {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		command, _ := os.ReadFile(process + "/cmdline")
		environment, _ := os.ReadFile(process + "/environ")
		if bytes.Contains(append(environment, command...), []byte(text)) {
			return command
		}
	}
	return nil
}

func TestAPageIsReadDespiteASignal(t *testing.T) {
	for name, send := range map[string]func(chromium, driver int) error{
		"Chromium is killed":   func(chromium, _ int) error { return syscall.Kill(chromium, syscall.SIGKILL) },
		"the driver is killed": func(_, driver int) error { return syscall.Kill(driver, syscall.SIGKILL) },
	} {
		t.Run(name, func(t *testing.T) {
			wantNothingLeft := watchLeftovers(t)
			stall, reached := stalls()
			s := serve(t, routes{"/": stall})
			b := own(t, s, browser.Config{})
			go func() {
				<-reached
				if err := send(b.Running()); err != nil {
					t.Error(err)
				}
			}()
			wantText(t, read(t, b, s.URL), "second try")
			_ = b.Close()
			wantNothingLeft()
		})
	}
}

func TestCtrlCLeavesTheBrowserToClose(t *testing.T) {
	wantNothingLeft := watchLeftovers(t)
	stall, reached := stalls()
	s := serve(t, routes{"/": html("text"), "/loop": html(`<script>fetch("/stall"); setTimeout(() => { for (;;); }, 20)</script>`), "/stall": stall})
	b := own(t, s, browser.Config{})
	read(t, b, s.URL)
	chromium, driver := b.Running()
	if err := syscall.Kill(driver, syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	read(t, b, s.URL)
	if now, _ := b.Running(); now != chromium {
		t.Error("the signal ended the browser")
	}

	failed := make(chan error)
	go func() {
		_, err := b.Open(t.Context(), s.URL+"/loop")
		failed <- err
	}()
	<-reached
	_ = b.Close()
	wantNothingLeft()
	if err := <-failed; !errors.Is(err, browser.ErrUnavailable) {
		t.Errorf("the page that was loading got %v", err)
	}
}

func TestClosingDuringTheStartLeavesNothing(t *testing.T) {
	wantNothingLeft := watchLeftovers(t)
	b := own(t, serve(t, routes{}), browser.Config{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := b.Warm(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	_ = b.Close()
	b.WaitForStop()
	wantNothingLeft()
}
