package library

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

var update = flag.Bool("update", false, "write the stored sample index again")

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func reopen(tb testing.TB) *Library {
	tb.Helper()
	l, err := Open()
	must(tb, err)
	tb.Cleanup(func() { must(tb, l.Close()) })
	return l
}

func empty(tb testing.TB) *Library {
	tb.Helper()
	tb.Setenv("XDG_DATA_HOME", filepath.Join(tb.TempDir(), "data #1 100% é"))
	return reopen(tb)
}

func add(tb testing.TB, l *Library, paths ...string) Report {
	tb.Helper()
	report, err := l.Add(tb.Context(), paths, nil)
	must(tb, err)
	return report
}

// wantFound checks the file names that a search gives, in order.
func wantFound(t *testing.T, l *Library, query string, within []string, want ...string) {
	t.Helper()
	hits, err := l.Search(t.Context(), query, within, 10)
	must(t, err)
	var got []string
	for _, hit := range hits {
		got = append(got, hit.URL[strings.LastIndex(hit.URL, "/")+1:])
	}
	if !slices.Equal(got, want) {
		t.Errorf("search for %q within %v found %v, want %v", query, within, got, want)
	}
}

func wantCounts(t *testing.T, report Report, read, changed, dropped, unreadable int) {
	t.Helper()
	if report.Read != read || report.Changed != changed || report.Dropped != dropped || len(report.Unreadable) != unreadable {
		t.Errorf("got %+v, want %d read, %d changed, %d dropped, %d unreadable", report, read, changed, dropped, unreadable)
	}
}

func TestOnlyChangedFilesAreReadAgain(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "apples", "b.md": "beans", "deep/c.HTML": "<p>carrots</p>"})
	wantCounts(t, add(t, l, folder), 3, 3, 0, 0)
	wantCounts(t, add(t, l, folder), 3, 0, 0, 0)

	testkit.Write(t, folder, map[string]string{"a.txt": "apricots", "d.txt": "dates"})
	must(t, os.RemoveAll(filepath.Join(folder, "deep")))
	var steps []string
	report, err := l.Update(t.Context(), func(done, total int64) { steps = append(steps, fmt.Sprint(done, "/", total)) })
	must(t, err)
	wantCounts(t, report, 3, 2, 1, 0)
	if !slices.Equal(steps, []string{"0/2", "1/2", "2/2"}) {
		t.Errorf("progress was %v", steps)
	}
	wantFound(t, l, "apples carrots", nil)
	wantFound(t, l, "apricots", nil, "a.txt")
}

func TestEveryReportNamesUnreadableFilesUntilTheyAreMended(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"good.txt": "fine", "broken.docx": "not a zip", "empty.txt": ""})
	wantCounts(t, add(t, l, folder), 1, 3, 0, 2)
	again := add(t, l, folder)
	wantCounts(t, again, 1, 0, 0, 2)
	if first := again.Unreadable[0]; first.Path != filepath.Join(folder, "broken.docx") || first.Reason == "" || strings.Contains(first.Reason, folder) {
		t.Errorf("got %+v", first)
	}
	testkit.Write(t, folder, map[string]string{"empty.txt": "full"})
	wantCounts(t, add(t, l, folder), 2, 1, 0, 1)
}

func TestClutterIsPassedOverAndArchivesAreListed(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{
		"a.txt": "pears", ".hidden/b.txt": "pears", "._a.txt": "pears", "~$report.docx": "lock", ".~lock.c.odt#": "lock",
		"Thumbs.db": "\x00", "wiki.ZIM": "archive",
	})
	report := add(t, l, folder)
	wantCounts(t, report, 1, 1, 0, 0)
	if !slices.Equal(report.Archives, []string{filepath.Join(folder, "wiki.ZIM")}) {
		t.Errorf("archives are %v", report.Archives)
	}

	// A hidden folder that is asked for by name is read, and outlasts an update of its parent.
	add(t, l, filepath.Join(folder, ".hidden"))
	add(t, l, folder)
	wantFound(t, l, "pears", nil, "b.txt", "a.txt")
}

func TestLinksAreFollowedOnceAndLoopsEnd(t *testing.T) {
	l := empty(t)
	top := testkit.Write(t, t.TempDir(), map[string]string{"mine/sub/a.txt": "plums", "linked/b.txt": "plums", "private/c.txt": "plums"})
	for link, target := range map[string]string{
		"mine/sub/loop": "..", "mine/up": "..", "mine/again": "sub", "mine/self": "self", "mine/more": "../linked",
		"linked/back": "../mine", "mine/dangling.txt": "nowhere",
	} {
		if err := os.Symlink(target, filepath.Join(top, link)); err != nil {
			t.Skip("skipped: cannot make links here:", err)
		}
	}
	wantCounts(t, add(t, l, filepath.Join(top, "mine")), 2, 2, 0, 2)
	wantFound(t, l, "plums", nil, "b.txt", "a.txt")
}

func TestASearchSeesOnlyThePathsItWasGiven(t *testing.T) {
	l := empty(t)
	top := testkit.Write(t, t.TempDir(), map[string]string{"notes/a.txt": "figs", "notes-old/b.txt": "figs", "notes/sub/c.txt": "figs"})
	notes, old := filepath.Join(top, "notes"), filepath.Join(top, "notes-old")
	add(t, l, old)
	wantCounts(t, add(t, l, notes), 2, 2, 0, 0)
	wantFound(t, l, "figs", []string{notes + "/"}, "a.txt", "c.txt")
	wantFound(t, l, "figs", []string{notes, filepath.Join(notes, "sub")}, "a.txt", "c.txt")
	wantFound(t, l, "figs", []string{filepath.Join(notes, "a.txt"), old}, "b.txt", "a.txt")
	wantFound(t, l, "figs", []string{filepath.Join(top, "note")})
	wantFound(t, l, "figs", []string{})
	wantFound(t, l, "figs", nil, "b.txt", "a.txt", "c.txt")
}

func TestRemoveLeavesWhatAnotherRootHolds(t *testing.T) {
	l := empty(t)
	top := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "limes", "sub/b.txt": "limes", "sub/c.txt": ""})
	sub := filepath.Join(top, "sub")
	add(t, l, top, sub)
	must(t, l.Remove(t.Context(), top))
	wantFound(t, l, "limes", []string{top}, "b.txt")
	roots, err := l.Roots(t.Context())
	must(t, err)
	if !slices.Equal(roots, []Root{{Path: sub, Read: 1, Unreadable: 1}}) {
		t.Errorf("roots are %+v", roots)
	}
	if err := l.Remove(t.Context(), top); err == nil || !strings.Contains(err.Error(), "library list") {
		t.Errorf("removing it again gave %v", err)
	}
}

func TestAMissingPath(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"drive/a.txt": "kale"})
	for _, path := range []string{filepath.Join(folder, "typo"), ""} {
		if _, err := l.Add(t.Context(), []string{folder, path}, nil); err == nil || !strings.Contains(err.Error(), "name a folder") {
			t.Errorf("adding %q gave %v", path, err)
		}
	}
	add(t, l, filepath.Join(folder, "drive"))
	must(t, os.RemoveAll(filepath.Join(folder, "drive")))
	report, err := l.Update(t.Context(), nil)
	must(t, err)
	wantCounts(t, report, 0, 0, 1, 1)
}

func TestStoppingKeepsWhatWasRead(t *testing.T) {
	l := empty(t)
	folder := numbered(t, 600, 1)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped, err := l.Add(ctx, []string{folder}, func(done, _ int64) {
		if done == 10 {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) || stopped.Changed < 10 {
		t.Fatalf("got %+v, %v", stopped, err)
	}
	wantCounts(t, add(t, l, folder), 600, 600-stopped.Changed, 0, 0)
}

func TestTheIndexIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no mode bits")
	}
	add(t, empty(t), testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "diary"}))
	files, err := os.ReadDir(dirs.Data("library"))
	must(t, err)
	for _, file := range files {
		info, err := file.Info()
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", file.Name(), info.Mode())
		}
	}
}

func TestAnIndexThatCannotBeOpenedSaysWhatToDo(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	file := filepath.Join(testkit.Write(t, dirs.Data("library"), map[string]string{"files.db": strings.Repeat("junk", 500)}), "files.db")
	if _, err := Open(); err == nil || !strings.Contains(err.Error(), "delete that file") {
		t.Errorf("a damaged index gave %v", err)
	}
	must(t, os.Remove(file))
	db, err := sql.Open("sqlite", file)
	must(t, err)
	_, err = db.Exec("pragma user_version = 99")
	must(t, errors.Join(err, db.Close()))
	if _, err := Open(); !errors.Is(err, index.ErrNewer) || !strings.Contains(err.Error(), "upgrade localbrowse") {
		t.Errorf("a newer index gave %v", err)
	}
}

// Both of the library's files have this format. The sample holds a kept page, because that has no local path.
func TestAStoredIndexOfFormatOneOpens(t *testing.T) {
	const sample, address = "testdata/format-1.db", "https://example.org/cafe"
	if *update {
		l := empty(t)
		must(t, l.Keep(t.Context(), webPage(address, "The café serves pancakes in 東京.")))
		must(t, l.Close())
		stored, err := os.ReadFile(dirs.Data("library", "kept.db"))
		must(t, err)
		testkit.Write(t, ".", map[string]string{sample: string(stored)})
	}
	stored, err := os.ReadFile(sample)
	must(t, err)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	testkit.Write(t, dirs.Data("library"), map[string]string{"kept.db": string(stored)})
	l := reopen(t)
	for _, query := range []string{"cafe", "serving", "pancake", "東京"} {
		if hits, err := l.SearchKept(t.Context(), query, 5); err != nil || len(hits) != 1 || hits[0].URL != address {
			t.Errorf("%q found %v, %v", query, hits, err)
		}
	}
	kept, _, err := l.Kept(t.Context(), address)
	if err != nil || kept.Blocks[0].Kind != page.Paragraph {
		t.Errorf("got %+v, %v", kept, err)
	}
}
