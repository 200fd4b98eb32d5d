package library

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

func webPage(url, text string) *page.Page {
	return &page.Page{URL: url, Title: "A page", Blocks: []page.Block{{Kind: page.Paragraph, Text: text}}}
}

func TestAKeptPageComesBackWithItsDate(t *testing.T) {
	l := empty(t)
	before := time.Now().Truncate(time.Second)
	fresh := webPage("https://example.org/tides", "High water is at noon.")
	must(t, l.Keep(t.Context(), webPage(fresh.URL, "An earlier edition.")))
	must(t, l.Keep(t.Context(), fresh))

	kept, read, err := reopen(t).Kept(t.Context(), fresh.URL+"#today")
	must(t, err)
	if !reflect.DeepEqual(kept, fresh) || read.Before(before) || read.After(time.Now()) {
		t.Errorf("got %+v, read at %v", kept, read)
	}
	for query, want := range map[string]int{"high water": 1, "edition": 0} {
		if hits, err := l.SearchKept(t.Context(), query, 5); err != nil || len(hits) != want {
			t.Errorf("%q found %v, %v", query, hits, err)
		}
	}
	wantFound(t, l, "high water", nil)
}

func TestTheOldestKeptPagesGoFirst(t *testing.T) {
	l := empty(t)
	l.keptLimit = 35_000 // three of these pages
	for _, name := range []string{"a", "b", "c", "a", "d"} {
		must(t, l.Keep(t.Context(), webPage("https://example.org/"+name, strings.Repeat("tide ", 1000))))
	}
	if err := l.Keep(t.Context(), webPage("https://example.org/huge", strings.Repeat("tide ", 9000))); err == nil {
		t.Error("a page past the whole limit was accepted")
	}
	for name, want := range map[string]error{"a": nil, "b": ErrNotKept, "c": nil, "d": nil} {
		if _, _, err := l.Kept(t.Context(), "https://example.org/"+name); !errors.Is(err, want) {
			t.Errorf("page %s gave %v, want %v", name, err, want)
		}
	}
}

func TestForgetLeavesNoTraceOnDisk(t *testing.T) {
	l := empty(t)
	other := reopen(t)
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "moorings"}))
	for i := range 30 {
		must(t, other.Keep(t.Context(), webPage(fmt.Sprint("https://zugzwang.example/", i%20), strings.Repeat("zugzwang ", 2000))))
	}
	traces := func() (count int) {
		files, err := os.ReadDir(dirs.Data("library"))
		must(t, err)
		for _, file := range files {
			if !strings.HasSuffix(file.Name(), "-shm") { // which holds no text, and is locked on Windows
				stored, err := os.ReadFile(dirs.Data("library", file.Name()))
				must(t, err)
				count += bytes.Count(stored, []byte("zugzwang"))
			}
		}
		return count
	}
	if traces() == 0 {
		t.Fatal("the text was not on disk to begin with")
	}
	must(t, l.Forget(t.Context()))
	if count := traces(); count > 0 {
		t.Errorf("the text is still there %d times", count)
	}
	wantFound(t, l, "moorings", nil, "a.txt")
	must(t, other.Keep(t.Context(), webPage("https://example.org/", "Keeping works again.")))
}
