package sources

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func TestAPrivateStartIsNotKeptAndPagesOfTheWebCannotReachIt(t *testing.T) {
	newUser(t)
	browsertest.Install(t)
	var fromWeb atomic.Int64
	intranet := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/from-web" {
			fromWeb.Add(1)
		}
		_, _ = fmt.Fprint(w, "<!doctype html><p>We are buying Quillon.")
	}))
	t.Cleanup(intranet.Close)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><script src="%s/from-web"></script><p>Buying is in the news.`, intranet.URL)
	}))
	t.Cleanup(proxy.Close)

	s := begin(t, Config{Start: intranet.URL + "/deal", Proxy: proxy.URL, Search: []string{"searxng=http://searx.test"}})
	for address, want := range map[string]bool{intranet.URL + "/deal": true, "http://news.test/today": false} {
		read, err := s.Read(t.Context(), address)
		if must(t, err); read.Private != want || s.Confidential(read) != want || !strings.Contains(read.Text(), "uying") {
			t.Errorf("%s gave %+v", address, read)
		}
	}
	must(t, s.Close())
	if count := fromWeb.Load(); count > 0 {
		t.Errorf("the web's page sent the intranet %d requests", count)
	}
	begin(t, Config{Offline: true}).wantFound(Query{Text: "buying"}, "today", "kept pages answered")
}

func TestWhichPagesAreConfidential(t *testing.T) {
	const kiwix, searx = "kiwix=http://192.168.1.9:8080", "searxng=http://searx.test"
	for name, c := range map[string]struct {
		config Config
		page   page.Page
		want   bool
	}{
		"one that was private when it was read":    {Config{Search: []string{searx}}, page.Page{URL: "http://wiki.acme.test/", Private: true}, true},
		"an origin that the user calls private":    {Config{Search: []string{searx}, AllowOrigins: []string{"http://wiki.acme.test"}}, page.Page{URL: "http://wiki.acme.test/a"}, true},
		"a public start":                           {Config{Search: []string{searx}, Start: "http://news.test/"}, page.Page{URL: "http://news.test/"}, false},
		"an archive's, beside a web engine":        {Config{Search: []string{kiwix, searx}}, page.Page{URL: "http://192.168.1.9:8080/a"}, true},
		"an archive's, when nothing else is asked": {Config{Search: []string{kiwix}}, page.Page{URL: "http://192.168.1.9:8080/a"}, false},
	} {
		c.config.Proxy = "http://proxy.test" // so that no name is looked up
		s, err := New(c.config)
		if must(t, err); s.Confidential(&c.page) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
		must(t, s.Close())
	}
}
