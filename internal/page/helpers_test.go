package page_test

import (
	"archive/zip"
	"bytes"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
)

// TestMain keeps the compiled PDF reader out of the user's cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "page-cache")
	if err == nil {
		err = os.Setenv("XDG_CACHE_HOME", cache)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	m.Run()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

const address = "https://example.org/guide/harbour"

func web(tb testing.TB, markup string) *page.Page {
	tb.Helper()
	p, err := page.Parse(tb.Context(), []byte(markup), address, "text/html; charset=utf-8")
	must(tb, err)
	return p
}

func fixture(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(tb, err)
	return data
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, data, 0o600))
	return path
}

func open(t *testing.T, name string, data []byte) *page.Page {
	t.Helper()
	p, err := page.ReadFile(t.Context(), save(t, name, data))
	must(t, err)
	return p
}

func archive(tb testing.TB, files map[string]string) []byte {
	tb.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for name, content := range files {
		file, err := writer.Create(name)
		must(tb, err)
		_, err = file.Write([]byte(content))
		must(tb, err)
	}
	must(tb, writer.Close())
	return packed.Bytes()
}

// passages gives each passage as "lead > text", or as its text if it has no lead.
func passages(p *page.Page) []string {
	var all []string
	for _, passage := range p.Passages() {
		all = append(all, strings.TrimPrefix(passage.Lead+" > "+passage.Text, " > "))
	}
	return all
}

func wantPassages(t *testing.T, p *page.Page, want ...string) {
	t.Helper()
	if got := passages(p); !slices.Equal(got, want) {
		t.Errorf("passages:\n%s\n\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantAmong(t *testing.T, p *page.Page, want ...string) {
	t.Helper()
	got := passages(p)
	for _, passage := range want {
		if !slices.Contains(got, passage) {
			t.Errorf("%q is not among the passages:\n%s", passage, strings.Join(got, "\n"))
		}
	}
}

// blockWith is the index of the first block that holds a text.
func blockWith(t *testing.T, p *page.Page, text string) int {
	t.Helper()
	at := slices.IndexFunc(p.Blocks, func(b page.Block) bool { return strings.Contains(b.Text, text) })
	if at < 0 {
		t.Fatalf("no block holds %q in:\n%s", text, p.Text())
	}
	return at
}
