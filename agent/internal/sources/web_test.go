package sources

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func TestABadConfigurationIsRefusedWithTheFix(t *testing.T) {
	for want, config := range map[string]Config{
		"use one of duckduckgo":        {Search: []string{"altavista"}},
		"name a folder, a file":        {Library: []string{filepath.Join(t.TempDir(), "typo")}},
		"--library \"\"":               {Library: []string{""}},
		"--start needs an address":     {Start: "file:///notes.html"},
		"holds no password":            {Start: "http://me:secret@tea.test"},
		"proxy's URL is not valid":     {Proxy: "ftp://me:secret@proxy.test"},
		"is not an origin":             {AllowOrigins: []string{"tea.test"}},
		"--site: \"a.test,b.test\"":    {Sites: []string{"a.test,b.test"}},
		"--exclude-site: \"tea shop\"": {ExcludeSites: []string{"tea shop"}},
		"that --record filled":         {Replay: t.TempDir()},
		"cannot go with --replay":      {Record: t.TempDir(), Offline: true},
	} {
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v gave %v, want %q", config, err, want)
		}
	}
}

func TestASiteHoldsItsSubdomainsAndNoLookalike(t *testing.T) {
	for _, c := range []struct {
		site, address string
		holds         bool
	}{
		{"tea.test", "http://docs.tea.test/", true},
		{"https://WWW.Tea.test/", "http://tea.test.:8080", true},
		{"*.test", "http://tea.test/", true},
		{"thé.test", "http://xn--th-cja.test/", true},
		{"tea.test/docs/", "http://tea.test/docs", true},
		{"tea.test/docs", "http://tea.test/docs-old", false},
		{"tea.test", "http://not-tea.test/", false},
		{"tea.test", "http://tea.test.other.test/tea.test", false},
	} {
		site, err := parseSite(c.site)
		must(t, err)
		address, err := url.Parse(c.address)
		must(t, err)
		if site.holds(address) != c.holds {
			t.Errorf("%s holds %s: want %v", c.site, c.address, c.holds)
		}
	}
}

func TestTheLibraryAndTheWebTakeTurnsAndPrivateWordsStayHere(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	w := newWeb(t)
	config := w.config()
	config.Search = append([]string{"duckduckgo=http://duckduckgo.test/html/"}, config.Search...)
	config.Library = []string{folderOf(t, map[string]string{"tea.md": "Tea, tea and tea.", "diary.txt": "Had tea with Aunt Ottilie."})}
	s := begin(t, config)
	for range 2 {
		s.wantFound(Query{Text: "tea"}, "tea.md green diary.txt camomile black", "library answered, duckduckgo blocked, searxng answered")
	}
	found := s.wantFound(Query{Text: "Aunt Ottilie", Private: true}, "diary.txt", "library answered")
	if !slices.Equal(w.asked(), []string{"tea"}) || !s.Private(found.Hits[0].URL) || s.Private("http://tea.test/green") {
		t.Errorf("the web was asked %q", w.asked())
	}
	var readers sync.WaitGroup
	for address, text := range webPages {
		readers.Go(func() { s.wantText(address+"#top", text) })
	}
	readers.Wait()
	s.wantRefused("http://tea.test/oolong", "404")
}

func TestSitesLimitHitsLinksAndRedirects(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	w := newWeb(t)
	config := w.config()
	config.Sites, config.ExcludeSites = []string{"tea.test"}, []string{"docs.tea.test"}
	s := begin(t, config)
	s.wantFound(Query{Text: "leaves"}, "green", "searxng answered")
	s.wantFound(Query{Text: "leaves", Site: "not-tea.test"}, "", "searxng no_results")
	if w.asked()[0] != "leaves site:tea.test" || s.Allowed("http://docs.tea.test/black") {
		t.Errorf("the web was asked %q", w.asked())
	}
	s.wantRefused("http://docs.tea.test/black", "not a page of the sites")
	s.wantRefused("http://tea.test/moved", "leads to http://not-tea.test/camomile")
}

func TestAWebPDFIsRead(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	server := serveFolder(t, testkit.Data(t, "samples", "pdf"))
	start := server.URL + "/pdflatex-4-pages.pdf"
	read, err := begin(t, Config{Start: start, Library: []string{t.TempDir()}}).Read(t.Context(), start)
	must(t, err)
	if last := read.Blocks[len(read.Blocks)-1]; last.Place != "page=4" || read.URL != start {
		t.Errorf("%s ends with %+v", read.URL, last)
	}
}

func TestOfflineUsesWhatWasSavedAndOpensNoConnection(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	w := newWeb(t)
	config := w.config()
	config.Library = []string{folderOf(t, map[string]string{"saved.html": `<link rel=stylesheet href="` + w.URL + `/a.css">
		<p>Saved tea notes.</p><img src="http://tea.test/a.png"><iframe src="` + w.URL + `"></iframe>
		<script>fetch("` + w.URL + `/b"); new WebSocket("ws` + strings.TrimPrefix(w.URL, "http") + `")</script>`})}
	online := begin(t, config)
	online.wantText("http://tea.test/green", "Green tea is steamed.")
	must(t, online.Close())
	config.NoKeep = true
	online = begin(t, config)
	online.wantText("http://docs.tea.test/black", "Black tea is oxidised.")
	must(t, online.Close())
	before := w.connections.Load()

	s := begin(t, Config{Offline: true, Proxy: w.URL, Search: []string{"searxng=" + w.URL, "duckduckgo"}})
	found := s.wantFound(Query{Text: "tea"}, "saved.html green", "library answered, kept pages answered")
	s.wantText(found.Hits[0].URL, "Saved tea notes.")
	s.wantText(found.Hits[1].URL, "Green tea is steamed.")
	kept, err := s.Read(t.Context(), found.Hits[1].URL)
	must(t, err)
	if want := "About green (as read on " + time.Now().Format("2006-"); !strings.HasPrefix(kept.Title, want) {
		t.Errorf("the kept page is titled %q", kept.Title)
	}
	s.wantRefused("http://docs.tea.test/black", "offline")
	s.wantRefused(w.URL, "offline")
	must(t, s.Close())
	if after := w.connections.Load(); before == 0 || after != before || !strings.Contains(s.notices, "duckduckgo is not searched") {
		t.Errorf("connections went from %d to %d, with the notices %q", before, after, s.notices)
	}
}

func TestAReplayMeetsTheRecordedWebWithNoNetwork(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	w := newWeb(t)
	config := w.config()
	config.Record = filepath.Join(t.TempDir(), "recording")
	live := begin(t, config)
	recorded := live.wantFound(Query{Text: "tea"}, "green camomile black", "searxng answered")
	live.wantText("http://tea.test/green", "Green tea is steamed.")
	live.wantText("http://tea.test/moved", "Camomile is no tea.")
	must(t, live.Close())
	before := w.connections.Load()
	if *update {
		must(t, os.RemoveAll(sampleRecording))
		must(t, os.CopyFS(sampleRecording, os.DirFS(config.Record)))
	}

	for _, folder := range []string{config.Record, sampleRecording} {
		replay := w.config()
		replay.Replay, replay.Browser = folder, "no-such-browser"
		s := begin(t, replay)
		if again := s.wantFound(Query{Text: "tea"}, "green camomile black", "searxng answered"); !slices.Equal(again.Hits, recorded.Hits) {
			t.Errorf("the replay found %+v", again)
		}
		s.wantFound(Query{Text: "steaming of tea"}, "green camomile", "recorded pages answered")
		s.wantText("http://tea.test/moved", "Camomile is no tea.")
		s.wantText("http://not-tea.test/camomile", "Camomile is no tea.")
		s.wantRefused("http://docs.tea.test/black", "not in the recording")
		s.wantRefused(page.FileURL("web_test.go"), "not in the library")
	}
	if after := w.connections.Load(); after != before {
		t.Errorf("connections went from %d to %d", before, after)
	}
}
