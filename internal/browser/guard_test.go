package browser_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

// reachesFor is a page that tries an origin in every way, and writes "all tried" when each has had its answer.
func reachesFor(origin string) string {
	return fmt.Sprintf(`<link rel="preconnect" href="%[1]s"><link rel="prefetch" href="%[1]s"><link rel="stylesheet" href="%[1]s">
		<body><iframe src="%[1]s"></iframe><script src="%[1]s"></script><script>
		const origin = %[1]q;
		setTimeout(() => {}, 3000);
		navigator.sendBeacon(origin, "x");
		const worker = new Worker(URL.createObjectURL(new Blob(["fetch('" + origin + "').finally(() => postMessage(0))"])));
		Promise.allSettled([
			fetch(origin, {mode: "no-cors"}),
			new Promise((done) => worker.onmessage = done),
			new Promise((done) => new WebSocket(origin.replace("http", "ws")).onclose = done),
		]).then(() => document.body.append("all " + "tried", ".".repeat(1000)));
		</script>`, origin)
}

func TestAPageCannotReachALocalServer(t *testing.T) {
	for name, start := range map[string]func(*httptest.Server){"http": (*httptest.Server).Start, "https": (*httptest.Server).StartTLS} {
		t.Run(name, func(t *testing.T) {
			private := unstarted(t, routes{"/": html("private")})
			start(private.Server)
			s := unstarted(t, routes{
				"/": html(reachesFor(private.URL)), "/moved": redirect(private.URL), "/large": announces100MB("text/html"),
				"/script": html(fmt.Sprintf("<script>location = %q</script>", private.URL)), "/paper": reply(200, "application/pdf", "%PDF"),
			})
			start(s.Server)
			if s.TLS != nil {
				browser.Trust(t, s.Certificate())
			}
			b := own(t, s, browser.Config{})

			wantText(t, read(t, b, s.URL), "all tried")
			for _, address := range []string{private.URL, strings.Replace(private.URL, "127.0.0.1", "localhost", 1), s.URL + "/moved", s.URL + "/script"} {
				if _, err := b.Open(t.Context(), address); !errors.Is(err, network.ErrPrivate) {
					t.Errorf("%s: got %v", address, err)
				}
			}
			if count := private.connections.Load(); count != 0 {
				t.Errorf("the private server got %d connections", count)
			}

			wantText(t, read(t, b, s.URL+"/paper"), "%PDF")
			_, err := b.Open(t.Context(), s.URL+"/large")
			wantError(t, err, "larger than")
		})
	}
}

func TestAWebSocketReachesAnAllowedOrigin(t *testing.T) {
	s := serve(t, routes{
		"/": html(`<body><script>setTimeout(() => {}, 3000);
			new WebSocket("ws://" + location.host + "/socket").onmessage = (e) => document.body.append(e.data, ".".repeat(1000))</script>`),
		"/socket": func(w http.ResponseWriter, r *http.Request) {
			if socket, err := websocket.Accept(w, r, nil); err == nil {
				_ = socket.Write(r.Context(), websocket.MessageText, []byte("high tide"))
				_ = socket.Close(websocket.StatusNormalClosure, "")
			}
		},
	})
	wantText(t, read(t, shared(t), s.URL), "high tide")
}

func TestAnUntrustedCertificateIsRefused(t *testing.T) {
	s := unstarted(t, routes{"/": html("text")})
	s.StartTLS()
	if err := sharedGate.Allow(s.URL); err != nil {
		t.Fatal(err)
	}
	_, err := shared(t).Open(t.Context(), s.URL)
	wantError(t, err, "certificate is not trusted")
}

func TestChromiumMakesNoCallOfItsOwn(t *testing.T) {
	var hosts sync.Map
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hosts.Store(r.Host, true)
		html(article+`<form><input name="email" autocomplete="email"><input type="password"></form>`)(w, r)
	}))
	defer proxy.Close()
	b := browsertest.New(t, network.Config{Proxy: proxy.URL}, browser.Config{})
	for range 3 {
		read(t, b, "http://ferry.test/")
	}
	_ = b.Close()
	for host := range hosts.Range {
		if host != "ferry.test" {
			t.Errorf("Chromium called %s", host)
		}
	}
}

func TestOfflineTheProxyGetsNoConnection(t *testing.T) {
	proxy := forbidden(t)
	s := serve(t, routes{"/": html(reachesFor("http://ferry.test"))})
	b := browsertest.New(t, network.Config{Proxy: proxy.URL, Offline: true, Allow: []string{s.URL}}, browser.Config{})
	wantText(t, read(t, b, s.URL), "all tried")
	for _, address := range []string{"http://ferry.test/", "https://ferry.test/"} {
		if _, err := b.Open(t.Context(), address); !errors.Is(err, network.ErrOffline) {
			t.Errorf("%s: got %v", address, err)
		}
	}
	if count := proxy.connections.Load(); count != 0 {
		t.Errorf("got %d connections", count)
	}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheWebCannotOpenAFile(t *testing.T) {
	file := "file://" + filepath.ToSlash(write(t, filepath.Join(t.TempDir(), "diary.js"), `document.write("my diary")`))
	s := serve(t, routes{"/moved": redirect(file),
		"/": html(fmt.Sprintf(`public<iframe src=%[1]q></iframe><script src=%[1]q></script><script>location = %[1]q</script>`, file))})
	for _, address := range []string{file, "view-source:" + file, s.URL + "/moved", "data:text/html,x", "chrome://version", "ferry.test", ""} {
		_, err := shared(t).Open(t.Context(), address)
		wantError(t, err, "web")
	}
	wantNoText(t, read(t, shared(t), s.URL), "my diary")
}

func TestALibraryPageRunsItsScriptsAndStaysInTheLibrary(t *testing.T) {
	home := t.TempDir()
	library := filepath.Join(home, "library")
	outside := write(t, filepath.Join(home, "diary.js"), `document.write("my diary")`)
	write(t, filepath.Join(library, "app.js"), `document.write("marée haute")`)
	if err := os.Symlink(outside, filepath.Join(library, "link.js")); err != nil {
		t.Skip(err)
	}
	allowed := serve(t, routes{})
	path := write(t, filepath.Join(library, "tide tables", "café #1.HTML"), `<body><script src="../app.js"></script><script src="../link.js"></script>
		<script src="../../diary.js"></script><script src="/..%2fdiary.js"></script><script src="file://`+outside+`"></script>`+reachesFor(allowed.URL))

	page, err := shared(t).OpenFile(t.Context(), library, path)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(page.Body), "marée haute", "all tried")
	wantNoText(t, string(page.Body), "my diary")
	wantText(t, page.URL, "file:///", "/library/tide%20tables/caf%C3%A9%20%231.HTML")
	if count := allowed.connections.Load(); count != 0 {
		t.Errorf("the page made %d connections", count)
	}
	for _, path := range []string{outside, filepath.Join(library, "link.js"), filepath.Join(library, "missing.html"), library} {
		if _, err := shared(t).OpenFile(t.Context(), library, path); err == nil {
			t.Errorf("%s was opened", path)
		}
	}
}

func TestOnlyRootGoesWithoutTheSandbox(t *testing.T) {
	const windowsUser = -1
	if browser.Sandboxed(0) || !browser.Sandboxed(1000) || !browser.Sandboxed(windowsUser) {
		t.Error("the sandbox must be on for everyone but root")
	}
}
