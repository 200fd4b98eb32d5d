package runpages

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestARunsPagesAreReadAsFarAsTheirFormatIsKnown(t *testing.T) {
	dir := testkit.Write(t, t.TempDir(), map[string]string{
		"pages/b.json": `{"url": "http://unversioned.test/"}`, "pages/c.json": `{"format": 2, "blocks": "changed"}`,
		"pages/d.json": `{"url": "http://cut`, "pages/notes.txt": "Not a page.",
	})
	if err := Save(dir, "a", &page.Page{URL: "http://saved.test/"}); err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(filepath.Join(dir, "pages", "a.json")); !strings.HasPrefix(string(text), `{"format":1,"url":`) {
		t.Errorf("the page was saved as %s", text)
	}
	var got []string
	for read, err := range All(dir) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, read.URL)
		}
	}
	if want := []string{"saved.test", "not a run's page", "newer localbrowse", "is damaged"}; !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, err := range All(t.TempDir()) {
		t.Errorf("a run without pages gave one, or %v", err)
	}
}
