package library

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestASlowFileIsReadFromTheIndexUntilItChanges(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.eml": "Subject: Fruit\n\nBring limes."})
	path := filepath.Join(folder, "a.eml")
	wantText := func(want string) {
		t.Helper()
		if read, err := l.Read(t.Context(), path); err != nil || !read.Contains(want) {
			t.Errorf("got %+v, %v", read, err)
		}
	}
	add(t, l, folder)
	indexed, err := os.Stat(path)
	must(t, err)
	testkit.Write(t, folder, map[string]string{"a.eml": "Subject: Fruit\n\nBring pears."})
	must(t, os.Chtimes(path, indexed.ModTime(), indexed.ModTime())) // so that only opening it would show the change
	wantText("Bring limes.")
	testkit.Write(t, folder, map[string]string{"a.eml": "Subject: Fruit\n\nBring figs."})
	wantText("Bring figs.")

	packed, _, err := l.files.Payload(t.Context(), path)
	must(t, err)
	wantErased(t, string(packed[8:40]), func() error { return l.Remove(t.Context(), folder) })
}

func TestFilesThatAnEarlierReaderIndexedAreReadAgain(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{"a.md": "~~limes~~ figs"})
	path := filepath.Join(folder, "a.md")
	info, err := os.Stat(path)
	must(t, err)
	earlier, _, _ := strings.Cut(stamp(file{path, info.Size(), info.ModTime().UnixNano()}, false), " edition")
	must(t, l.files.Put(t.Context(), []index.Entry{new(index.Analyser).Analyse(index.Document{Key: path, Stamp: earlier, Text: "limes figs", Scopes: lineage(path)})}))
	wantFound(t, l, "limes", []string{folder}, "a.md")
	wantCounts(t, add(t, l, folder), 1, 1, 0, 0)
	wantFound(t, l, "limes", nil)
}

func TestWhatIsNotReadIsNamedEachTime(t *testing.T) {
	l := empty(t)
	folder := testkit.Write(t, t.TempDir(), map[string]string{
		"notes": "figs", "old.doc": "\xd0\xcf\x11\xe0\x00", "node_modules/a.js": "figs",
		"a.eml": "Content-Type: multipart/mixed; boundary=b\n\n--b\n\nSee this.\n--b\nContent-Type: application/zip; name=a.zip\n\nPK\x03\x04\x00\n--b--\n",
	})
	for range 2 {
		report := add(t, l, folder)
		if report.Read != 2 || len(report.Unreadable) != 2 || !strings.Contains(report.Unreadable[1].Reason, "save it as DOCX") ||
			len(report.Scanned) != 1 || !strings.HasPrefix(report.Scanned[0].Reason, "attachment a.zip") {
			t.Errorf("got %+v", report)
		}
	}
}

func TestTheIndexIsNoDocument(t *testing.T) {
	l := empty(t)
	wantCounts(t, add(t, l, os.Getenv("XDG_DATA_HOME")), 0, 0, 0, 0)
}
