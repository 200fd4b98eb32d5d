package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

const (
	lakeQuestion = "How deep is Heronmere lake?"
	lakeAnswer   = "Heronmere lake is 23 metres deep."
)

// user runs the real program, with no model and no ranker yet, beside a web of one page that counts its connections.
type user struct {
	t           *testing.T
	home        string
	web         *httptest.Server
	page        atomic.Value
	connections atomic.Int64
}

func newUser(t *testing.T) *user {
	u := &user{t: t, home: t.TempDir()}
	u.page.Store(lakeAnswer)
	u.web = httptest.NewUnstartedServer(u)
	u.web.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			u.connections.Add(1)
		}
	}
	u.web.Start()
	t.Cleanup(u.web.Close)
	browsertest.ShareWith(t, u.path("cache"))
	t.Setenv("XDG_CACHE_HOME", u.path("cache"))
	t.Setenv("XDG_DATA_HOME", u.path("data"))
	t.Setenv("HF_ENDPOINT", u.web.URL)
	t.Setenv("LOCALBROWSE_NO_MODEL", "1")
	t.Setenv("LOCALBROWSE_PROXY", u.web.URL)
	t.Setenv("LOCALBROWSE_SEARCH", "searxng=http://searx.test")
	return u
}

func (u *user) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Host {
	case "searx.test":
		_, _ = fmt.Fprint(w, `{"results": [{"url": "http://lakes.test/heronmere", "title": "Heronmere"}]}`)
	case "lakes.test":
		_, _ = fmt.Fprintf(w, "<!doctype html><title>Heronmere</title><p>%s", u.page.Load())
	default:
		http.NotFound(w, r)
	}
}

func (u *user) path(name string) string { return filepath.Join(u.home, name) }

func (u *user) write(name, text string) string {
	u.t.Helper()
	if err := os.WriteFile(u.path(name), []byte(text), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return u.path(name)
}

func (u *user) want(code int, text string, args ...string) {
	u.t.Helper()
	var stdout, stderr strings.Builder
	root := newRoot()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	if got := execute(u.t.Context(), root, args); got != code || !strings.Contains(stdout.String()+stderr.String(), text) {
		u.t.Fatalf("%q exited %d, want %d and %q:\n%s%s", args, got, code, text, &stderr, &stdout)
	}
}

// staysHere fails the test if work opens a connection to the web, the proxy or the model hub.
func (u *user) staysHere(work func()) {
	u.t.Helper()
	before := u.connections.Load()
	work()
	if opened := u.connections.Load() - before; opened > 0 {
		u.t.Errorf("%d connections were opened", opened)
	}
}

func TestOfflineAnswersFromKeptPagesAndFilesWithNoConnection(t *testing.T) {
	u := newUser(t)
	u.want(10, lakeAnswer, "--no-ranker", lakeQuestion)
	saved := u.write("jetty.html", `<link rel=stylesheet href="`+u.web.URL+`/a.css"><img src="`+u.web.URL+`/a.png">
		<p>The jetty is 40 metres long.</p><script>fetch("`+u.web.URL+`")</script>`)
	u.staysHere(func() {
		u.want(10, lakeAnswer, "--offline", lakeQuestion)
		u.want(0, "Erased", "library", "forget")
		u.want(13, "Not found", "--offline", lakeQuestion)
		u.want(10, "The jetty is 40 metres long.", "--offline", "--library", saved, "How long is the jetty?")
	})
}

func TestASuiteReplaysItsRecordingAfterTheWebHasChanged(t *testing.T) {
	u := newUser(t)
	suite := u.write("questions.jsonl", `{"id": "lake", "kind": "single", "question": "`+lakeQuestion+`", "answers": ["23 metres"]}`)
	u.want(0, "1/1  right", "regression", "--suite", suite, "--no-ranker", "--record", u.path("web"), "--out", u.path("live"))
	u.page.Store("Heronmere lake is 25 metres deep.")
	u.staysHere(func() {
		u.want(0, "1/1  right", "regression", "--suite", suite, "--replay", u.path("web"), "--out", u.path("replayed"))
	})
}

func TestVerifyNoticesAChangedPage(t *testing.T) {
	u := newUser(t)
	u.want(10, lakeAnswer, "--no-ranker", "--out", u.path("run"), lakeQuestion)
	u.page.Store("Heronmere lake is 25 metres deep.")
	u.want(13, "now: Heronmere lake is 25 metres deep.", "verify", u.path("run"))
}

func TestALibraryWithNothingToReadSaysWhatItTakes(t *testing.T) {
	newUser(t).want(13, "The library reads PDF", "--offline", "--library", t.TempDir(), lakeQuestion)
}
