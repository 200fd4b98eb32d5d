package library

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

// TestMain lets the test binary stand in for another localbrowse process, which adds a folder.
func TestMain(m *testing.M) {
	if os.Getenv("LIBRARY_TEST_CHILD") == "" {
		os.Exit(m.Run())
	}
	if err := child(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func child(path string) error {
	l, err := Open()
	if err != nil {
		return err
	}
	_, err = l.Add(context.Background(), []string{path}, func(done, _ int64) { fmt.Println(done) })
	return errors.Join(err, l.Close())
}

func start(t *testing.T, path string) (*exec.Cmd, *bufio.Scanner) {
	t.Helper()
	process := exec.CommandContext(t.Context(), os.Args[0], path)
	process.Env = append(os.Environ(), "LIBRARY_TEST_CHILD=1")
	process.Stderr = os.Stderr
	output, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	return process, bufio.NewScanner(output)
}

// numbered makes a folder of files that each have a word of their own.
func numbered(t *testing.T, count, lines int) string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("%04d.txt", i)] = fmt.Sprintf("plot%d\n", i) + strings.Repeat("Water the seedlings every evening in dry weather.\n", lines)
	}
	return testkit.Write(t, t.TempDir(), files)
}

func wantSound(t *testing.T, l *Library, files int) {
	t.Helper()
	db, err := sql.Open("sqlite", dirs.Data("library", "files.db"))
	must(t, err)
	var verdict string
	var counted int
	must(t, db.QueryRow("pragma integrity_check").Scan(&verdict))
	must(t, db.QueryRow("select documents from scopes where name = ''").Scan(&counted))
	must(t, db.Close())
	if verdict != "ok" || counted != files {
		t.Errorf("integrity is %q, with %d of %d files counted", verdict, counted, files)
	}
	for i := range files {
		wantFound(t, l, fmt.Sprint("plot", i), nil, fmt.Sprintf("%04d.txt", i))
	}
}

func TestAKillWhileIndexingKeepsFinishedBatches(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	const files, perBatch = 420, 168
	folder := numbered(t, files, 1000)
	process, progress := start(t, folder)
	for progress.Scan() && progress.Text() != fmt.Sprint(2*perBatch) { // the second batch is about to be written
	}
	must(t, process.Process.Kill())
	if process.Wait() == nil {
		t.Skip("skipped: indexing ended before the kill")
	}
	l := reopen(t)
	if report := add(t, l, folder); report.Read != files || report.Changed > files-perBatch {
		t.Errorf("after the kill, got %+v", report)
	}
	wantSound(t, l, files)
}

func TestSeveralProcessesIndexAtOnce(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := numbered(t, 300, 2)
	var processes []*exec.Cmd
	for range 3 {
		process, _ := start(t, folder)
		processes = append(processes, process)
	}
	for _, process := range processes {
		must(t, process.Wait())
	}
	l := reopen(t)
	wantCounts(t, add(t, l, folder), 300, 0, 0, 0)
	wantSound(t, l, 300)
}
