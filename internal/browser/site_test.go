package browser_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

// Most tests share one browser. Its gate is offline, so it reaches only the servers that they allow.
var (
	sharedGate    *network.Gate
	sharedBrowser *browser.Browser
)

func TestMain(m *testing.M) {
	var err error
	if sharedGate, err = network.Start(network.Config{Offline: true}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	sharedBrowser = browser.New(browser.Config{Gate: sharedGate})
	m.Run()
	_, _ = sharedBrowser.Close(), sharedGate.Close()
}

func shared(tb testing.TB) *browser.Browser {
	tb.Helper()
	browsertest.Install(tb)
	return sharedBrowser
}

// own gives a test a browser to itself, which reaches one site.
func own(tb testing.TB, s *site, config browser.Config) *browser.Browser {
	tb.Helper()
	return browsertest.New(tb, network.Config{Offline: true, Allow: []string{s.URL}}, config)
}

type routes map[string]http.HandlerFunc

// site is a loopback server that remembers what it was asked.
type site struct {
	*httptest.Server
	connections atomic.Int32
	asked       sync.Map
}

func unstarted(tb testing.TB, pages routes) *site {
	s := new(site)
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.asked.Store(r.URL.Path, true)
		if page, found := pages[r.URL.Path]; found {
			page(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	s.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.connections.Add(1)
		}
	}
	tb.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

// forbidden starts a site that no gate allows.
func forbidden(tb testing.TB) *site {
	s := unstarted(tb, routes{"/": html("private")})
	s.Start()
	return s
}

// serve starts a site that the shared gate allows.
func serve(tb testing.TB, pages routes) *site {
	tb.Helper()
	s := unstarted(tb, pages)
	s.Start()
	if err := sharedGate.Allow(s.URL); err != nil {
		tb.Fatal(err)
	}
	return s
}

func (s *site) wasAsked(path string) bool {
	_, asked := s.asked.Load(path)
	return asked
}

func reply(status int, contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func html(body string) http.HandlerFunc {
	return reply(http.StatusOK, "text/html; charset=utf-8", "<!doctype html>"+body)
}

func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) }
}

func neverAnswers(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

// stalls never answers the first request, and closes reached when that arrives. Later ones get a page.
func stalls() (handler http.HandlerFunc, reached chan struct{}) {
	reached = make(chan struct{})
	var asked atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if asked.Swap(true) {
			html("second try")(w, r)
			return
		}
		close(reached)
		neverAnswers(w, r)
	}, reached
}

var article = "<p>" + strings.Repeat("The ferry leaves the north pier on the hour. ", 40) + "</p>"

func read(tb testing.TB, b *browser.Browser, address string) string {
	tb.Helper()
	page, err := b.Open(tb.Context(), address)
	if err != nil {
		tb.Fatal(err)
	}
	return string(page.Body)
}

func wantText(tb testing.TB, body string, wanted ...string) {
	tb.Helper()
	for _, text := range wanted {
		if !strings.Contains(body, text) {
			tb.Errorf("%q is missing from %.300q", text, body)
		}
	}
}

func wantNoText(tb testing.TB, body string, unwanted ...string) {
	tb.Helper()
	for _, text := range unwanted {
		if strings.Contains(body, text) {
			tb.Errorf("%q is in %.300q", text, body)
		}
	}
}

func wantError(tb testing.TB, err error, text string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		tb.Errorf("got the error %v, want one with %q", err, text)
	}
}
