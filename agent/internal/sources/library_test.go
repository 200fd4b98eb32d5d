package sources

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/kiwix"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func TestPlainFilesNeedNoBrowserAndUnreadableOnesAreNamed(t *testing.T) {
	newUser(t)
	folder := folderOf(t, map[string]string{"Thé vert.MD": "Steep for two minutes.", "pot.html": "<p>Warm the pot.", "empty.txt": ""})
	s := begin(t, Config{Library: []string{folder}})
	s.wantText(s.wantFound(Query{Text: "steeping"}, "Th%C3%A9%20vert.MD", "library answered").Hits[0].URL, "Steep for two minutes.")
	s.wantText(page.FileURL(filepath.Join(folder, "pot.html")), "Warm the pot.")
	s.wantFound(Query{Text: "coffee"}, "", "library no_results")
	if s.out.browser != nil || s.Allowed("http://tea.test/green") {
		t.Error("a run on plain files has a way to the web")
	}
	if s.library.Read != 2 || len(s.library.Unreadable) != 1 || !strings.Contains(s.notices, "empty.txt: empty") ||
		!strings.Contains(s.notices, "2 read, 1 unreadable") {
		t.Errorf("got %+v and the notices %q", s.library, s.notices)
	}

	must(t, os.WriteFile(filepath.Join(folder, "empty.txt"), []byte("Coffee at last."), 0o600))
	_, err := s.Prepare(t.Context(), nil)
	must(t, err)
	s.wantFound(Query{Text: "coffee"}, "empty.txt", "library answered")
}

func TestOnlyTheRunsLibraryIsRead(t *testing.T) {
	newUser(t)
	home := folderOf(t, map[string]string{"notes/a.txt": "Inside.", "notes/.hidden/b.txt": "Hidden.", "notes-old/c.txt": "Beside.", "d.txt": "Above."})
	notes := filepath.Join(home, "notes")
	if err := os.Symlink(home, filepath.Join(notes, "up")); err != nil {
		t.Skip("skipped: links cannot be made here")
	}
	begin(t, Config{Library: []string{home + "/notes-old"}})
	s := begin(t, Config{Library: []string{notes}})
	s.wantText(page.FileURL(notes)+"/a.txt", "Inside.")
	s.wantFound(Query{Text: "beside above hidden"}, "", "library no_results")
	for _, rest := range []string{"/.hidden/b.txt", "-old/c.txt", "/../d.txt", "/%2e%2e/d.txt", "/up/d.txt", "/../x.zim/A/Tea"} {
		address := page.FileURL(notes) + rest
		if s.wantRefused(address, "not in the library"); s.Allowed(address) {
			t.Errorf("%s is allowed", address)
		}
	}
}

func TestASavedPageIsReadAsAReaderSeesIt(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	const markup = `<link rel=stylesheet href=look.css><style>.own { display: none }</style>
		<p>Seen.<p class=own>Hidden by the page.<p class=shared>Hidden by its neighbour.`
	folder := folderOf(t, map[string]string{"page.html": markup, "look.css": ".shared { display: none }"})
	file := filepath.Join(folder, "page.html")
	begin(t, Config{Library: []string{folder}}).wantText(page.FileURL(file), "Seen.")

	alone := begin(t, Config{Library: []string{file}})
	read, err := alone.Read(t.Context(), page.FileURL(file))
	must(t, err)
	if read.Text() != "Seen.\nHidden by its neighbour." || read.URL != page.FileURL(file) {
		t.Errorf("a library of one file gave %+v", read)
	}

	read, err = begin(t, Config{Library: []string{folder}, Browser: filepath.Join(folder, "no-such-browser")}).Read(t.Context(), page.FileURL(file))
	if err != nil || !read.Contains("Seen.") {
		t.Errorf("with no browser, got %+v, %v", read, err)
	}
}

var birthQuery = Query{Text: "when was ray charles born", Keywords: []string{"ray", "charles", "born"}}

func TestAnArticleKeepsItsAddressFromRunToRun(t *testing.T) {
	newUser(t)
	folder := folderOf(t, map[string]string{
		"Música #1.ZIM": testkit.Archive(t, "wikipedia_en_ray_charles.zim"),
		"titles.zim":    testkit.Archive(t, "no_fulltext_index.zim"), "damaged.zim": "not an archive",
	})
	articles := page.FileURL(filepath.Join(folder, "Música #1.ZIM")) + "/A/"
	s := begin(t, Config{Library: []string{folder}, Offline: true})
	if s.library.Read != 2 || len(s.library.Unreadable) != 1 || !strings.Contains(s.notices, "damaged.zim") {
		t.Errorf("got %+v and the notices %q", s.library, s.notices)
	}
	found, err := s.Search(t.Context(), birthQuery)
	if err != nil || len(found.Hits) == 0 || found.Hits[0].URL != articles+"Ray_Charles" {
		t.Fatalf("got %+v, %v", found, err)
	}
	read, err := s.Read(t.Context(), articles+"Ray_charles") // a redirect
	if err != nil || read.URL != articles+"Ray_Charles" || !read.Contains("September 23, 1930") {
		t.Fatalf("got %+v, %v", read, err)
	}
	followed := 0
	for _, block := range read.Blocks {
		for _, link := range block.Links {
			if s.Allowed(link.URL) {
				_, err := s.Read(t.Context(), link.URL)
				must(t, err)
				followed++
			}
		}
	}
	found, err = s.Search(t.Context(), Query{Text: "test zim file"})
	if err != nil || followed == 0 || !strings.Contains(found.Hits[0].URL+found.Hits[min(1, len(found.Hits)-1)].URL, "titles.zim/main.html") {
		t.Errorf("followed %d links, and the archive without an index gave %+v, %v", followed, found, err)
	}
	must(t, s.Close())

	later, err := New(Config{Offline: true})
	must(t, err)
	if again, err := later.ReadAgain(t.Context(), read.URL); err != nil || again.Text() != read.Text() {
		t.Errorf("reading again gave %v", err)
	}
	if _, err := later.ReadAgain(t.Context(), articles+"Nobody"); !errors.Is(err, ErrGone) {
		t.Errorf("a missing article gave %v", err)
	}
	must(t, later.Close())
}

func TestARunningKiwixServerOnThisMachineWorksOffline(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	folder := folderOf(t, map[string]string{"music.zim": testkit.Archive(t, "wikipedia_en_ray_charles.zim")})
	server, err := kiwix.Serve(t.Context(), []string{filepath.Join(folder, "music.zim")})
	must(t, err)
	defer func() { must(t, server.Close()) }()
	s := begin(t, Config{Search: []string{"kiwix=" + server.URL()}, Offline: true})
	found, err := s.Search(t.Context(), birthQuery)
	if err != nil || len(found.Hits) == 0 {
		t.Fatalf("got %+v, %v", found, err)
	}
	if read, err := s.Read(t.Context(), found.Hits[0].URL); err != nil || !read.Contains("September 23, 1930") {
		t.Errorf("%s gave %+v, %v", found.Hits[0].URL, read, err)
	}
}

func TestAShownPageKeepsStruckTextOutAndFormulasWhole(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	folder := folderOf(t, map[string]string{"page.html": `<style>.was { text-decoration: line-through } .up { vertical-align: super }</style>
		<p>It is <span class=was>9</span> 10<span class=up>3</span> by <span class=katex><span style="position: absolute; clip: rect(0 0 0 0)">` +
		`<math><mfrac><mi>a</mi><mi>b</mi></mfrac></math></span><span>ba</span></span>.`})
	begin(t, Config{Library: []string{folder}}).wantText(page.FileURL(filepath.Join(folder, "page.html")), "It is 10³ by (a/b).")
}
