package library

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

// wantErased checks that a word is in the library's files before erase, and in none of them after it.
func wantErased(t *testing.T, word string, erase func() error) {
	t.Helper()
	holders := func() (names []string) {
		files, err := filepath.Glob(dirs.Data("library", "*.db*"))
		must(t, err)
		for _, file := range files {
			if !strings.HasSuffix(file, "-shm") { // which holds no text, and is locked on Windows
				stored, err := os.ReadFile(file)
				if must(t, err); bytes.Contains(stored, []byte(word)) {
					names = append(names, filepath.Base(file))
				}
			}
		}
		return names
	}
	if holders() == nil {
		t.Fatalf("%q was not on disk to begin with", word)
	}
	must(t, erase())
	if names := holders(); names != nil {
		t.Errorf("%q is still in %q", word, names)
	}
}

func TestRemoveLeavesNoTraceOnDisk(t *testing.T) {
	for name, hasOthers := range map[string]bool{"alone": false, "among others": true} {
		t.Run(name, func(t *testing.T) {
			l, other := empty(t), reopen(t)
			if hasOthers {
				add(t, other, numbered(t, 40, 20), testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "moorings"}))
			}
			folder := filepath.Join(t.TempDir(), "zugzwang")
			for edition := range 3 {
				add(t, l, testkit.Write(t, folder, map[string]string{"deal.txt": strings.Repeat("zugzwang ", 2000+edition), "note.txt": "zugzwang"}))
			}
			wantErased(t, "ugzwang", func() error { return l.Remove(t.Context(), folder) })
			if hasOthers {
				wantFound(t, other, "moorings", nil, "a.txt")
			}
		})
	}
}

func TestRemoveErasesAHiddenFolderThatTheRootAroundItPassesOver(t *testing.T) {
	l := empty(t)
	top := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "limes", ".diary/b.txt": "zugzwang"})
	add(t, l, top, filepath.Join(top, ".diary"))
	wantErased(t, "ugzwang", func() error { return l.Remove(t.Context(), filepath.Join(top, ".diary")) })
	wantFound(t, l, "limes", nil, "a.txt")
}

func TestCompactErasesWhatWasDroppedOrReplaced(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "zugzwang", "b.txt": "zugzwang"})
	add(t, l, folder)
	must(t, os.Remove(filepath.Join(folder, "a.txt")))
	add(t, l, testkit.Write(t, folder, map[string]string{"b.txt": "limes"}))
	wantErased(t, "ugzwang", func() error { return l.Compact(t.Context()) })
}

func TestForgetPagesErasesThosePagesAlone(t *testing.T) {
	l := empty(t)
	const signed = "https://example.org/bill?token=zugzwang"
	must(t, l.Keep(t.Context(), webPage(signed, "zugzwang")))
	for i := range 5 {
		must(t, l.Keep(t.Context(), webPage(fmt.Sprint("https://example.org/", i), "tides")))
	}
	wantErased(t, "ugzwang", func() error { return l.ForgetPages(t.Context(), []string{signed + "#top"}) })
	if hits, err := l.SearchKept(t.Context(), "tides", 9); err != nil || len(hits) != 5 {
		t.Errorf("got %v, %v", hits, err)
	}
}

func TestARemovalIsKnownUntilThePathIsAddedAgain(t *testing.T) {
	l, folder, before := empty(t), t.TempDir(), time.Now().Add(-time.Minute)
	want := func(l *Library, path string, since time.Time, want bool) {
		t.Helper()
		if got, err := l.RemovedSince(t.Context(), path, since); got != want || err != nil {
			t.Errorf("got %v, %v", got, err)
		}
	}
	want(l, folder, before, false)
	add(t, l, folder)
	must(t, l.Remove(t.Context(), folder))
	want(l, folder, before, true)
	want(l, folder, time.Now().Add(time.Minute), false)
	add(t, l, testkit.Write(t, folder, map[string]string{"a.txt": "limes"}))
	want(l, folder, before, false)

	// An index of format 1 has its roots, and no record of the removed ones.
	must(t, l.Close())
	db, err := sql.Open("sqlite", dirs.Data("library", "files.db"))
	must(t, err)
	_, err = db.Exec(dropFormat3 + "drop table removals; pragma user_version = 1")
	must(t, errors.Join(err, db.Close()))
	l = reopen(t)
	wantFound(t, l, "limes", nil, "a.txt")
	want(l, folder, before, false)
	want(l, t.TempDir(), before, true)
}
