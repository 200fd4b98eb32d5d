package browser_test

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func signInSite(t *testing.T) *site {
	return serve(t, routes{
		"/in": func(w http.ResponseWriter, r *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "who", Value: "ada", HttpOnly: true})
			html(`<script>localStorage.theme = "dark"</script>`)(w, r)
		},
		"/": func(w http.ResponseWriter, r *http.Request) {
			html(r.Header.Get("Cookie")+` <script>document.write(localStorage.theme)</script>`)(w, r)
		},
	})
}

func wantNoSession(t *testing.T, config browser.SessionConfig, text string) {
	t.Helper()
	config.Gate = sharedGate
	_, err := browser.OpenSession(t.Context(), config)
	if wantError(t, err, text); !errors.Is(err, browser.ErrUnavailable) {
		t.Errorf("%v does not wrap ErrUnavailable", err)
	}
}

func TestAProfileKeepsASignIn(t *testing.T) {
	s, config := signInSite(t), browser.SessionConfig{Profile: filepath.Join(t.TempDir(), "profile")}
	u := newUser(t, config)
	u.open(s.URL + "/in")
	u.wantHeld(senders["a form for a new tab"], (*site).Start)
	wantNoSession(t, config, "the profile is in use")
	_ = u.Close()

	u = newUser(t, config)
	u.open(s.URL)
	wantEqual(t, "the page", u.text(), "who=ada dark")
}

func TestASessionGoesOnFromAnothersStateAndLeavesATrace(t *testing.T) {
	s, trace := signInSite(t), filepath.Join(t.TempDir(), "new", "trace.zip")
	u := newUser(t, browser.SessionConfig{Trace: trace})
	u.open(s.URL + "/in")
	u.show(`<form method=post><input aria-label=Code><button>Send</button></form>`)
	code := u.find("Code")
	u.wantFault(browser.Action{Verb: browser.Type, Control: code.ID, Text: "tangerine", SecretFor: code.Origin}, browser.ErrUnsuited)
	state, err := u.State(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "held", holds(u.click("Send")), true)
	whileHeld, _ := u.State(t.Context())
	wantText(t, string(whileHeld), "ada")
	_ = u.Close()
	archive, err := zip.OpenReader(trace)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(f.Name, ".trace") && f.UncompressedSize64 > 0 }) {
		t.Error("the trace is empty")
	}

	u = newUser(t, browser.SessionConfig{State: state})
	u.open(s.URL)
	wantEqual(t, "the page", u.text(), "who=ada dark")
	wantNoSession(t, browser.SessionConfig{State: []byte(`{"format": 2}`)}, "newer version")
}

// usersBrowser is a Chromium that the test runs as a user would, except that it can reach nothing but loopback.
type usersBrowser struct {
	t *testing.T
	// address is for HTTP.
	address string
	quit    func()
}

func startUsersBrowser(t *testing.T, profile, page string) usersBrowser {
	t.Helper()
	browsertest.Install(t)
	program, err := browser.FindBrowser("")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--no-first-run", "--no-proxy-server", "--remote-debugging-port=0",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--user-data-dir="+profile, page)
	log, err := command.StderrPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	var socket string
	for lines := bufio.NewScanner(log); socket == "" && lines.Scan(); {
		_, socket, _ = strings.Cut(lines.Text(), "DevTools listening on ")
	}
	logged := make(chan struct{})
	go func() { _, _ = io.Copy(io.Discard, log); close(logged) }()
	quit := func() {
		if devtools, _, err := websocket.Dial(t.Context(), socket, nil); err == nil {
			_ = devtools.Write(t.Context(), websocket.MessageText, []byte(`{"id": 1, "method": "Browser.close"}`))
			<-logged
			_ = devtools.CloseNow()
		}
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		<-logged
		_ = command.Wait()
	})
	return usersBrowser{t, "http://" + strings.Split(socket, "/")[2], quit}
}

func (b usersBrowser) tabs() (addresses []string) {
	b.t.Helper()
	reply, err := http.Get(b.address + "/json/list")
	if err != nil {
		b.t.Fatal(err)
	}
	defer func() { _ = reply.Body.Close() }()
	var targets []struct{ Type, URL string }
	_ = json.NewDecoder(reply.Body).Decode(&targets)
	for _, target := range targets {
		if target.Type == "page" {
			addresses = append(addresses, target.URL)
		}
	}
	return addresses
}

// mailSite's page installs a service worker that sends in its place. At each turn that the test gives it,
// the page posts, wakes the worker and sends on a socket.
func mailSite(t *testing.T) (s *site, got *inbox, takeTurn func()) {
	got = new(inbox)
	turns, alive := make(chan struct{}), make(chan struct{}, 1)
	s = serve(t, routes{
		"/in": got.take,
		"/worker.js": reply(http.StatusOK, "text/javascript", `const post = () => fetch("/in", {method: "POST", body: "x=1"})
			new BroadcastChannel("mail").onmessage = post; onmessage = (event) => event.data === "post" ? post() : event.source.postMessage("awake")`),
		"/turn": func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-turns:
			case <-r.Context().Done():
			}
		},
		"/socket": func(w http.ResponseWriter, r *http.Request) {
			if socket, err := websocket.Accept(w, r, nil); err == nil {
				if _, _, err = socket.Read(t.Context()); err == nil {
					alive <- struct{}{}
				}
			}
		},
		"/": html(`<title>Inbox</title><button onclick="worker.postMessage('post')">Wake</button><button onclick="new BroadcastChannel('mail').postMessage(1)">Send</button>
			<script type=module>await navigator.serviceWorker.register("/worker.js"); window.worker = (await navigator.serviceWorker.ready).active
			navigator.serviceWorker.onmessage = () => { const s = new WebSocket("/socket"); s.onopen = () => s.send("alive") }
			for (;;) { await fetch("/turn"); await fetch("/", {method: "POST"}); worker.postMessage("ping") }</script>`),
	})
	return s, got, func() { turns <- struct{}{}; <-alive }
}

func TestARunningBrowserIsUsedAndLeftAsItWas(t *testing.T) {
	mail, got, takeTurn := mailSite(t)
	profile := t.TempDir()
	running := startUsersBrowser(t, profile, mail.URL)
	takeTurn()

	u := newUser(t, browser.SessionConfig{CDPURL: running.address})
	for _, name := range []string{"a form", "a form for a new tab", "a beacon", "another site's frame", "a worker", "a worker's socket"} {
		u.story(name, func(_ *testing.T, u user) { u.wantHeld(senders[name], (*site).Start) })
	}
	// The user's own tab posts and uses its socket, which the session would hold.
	takeTurn()
	s, unsent, _ := sendingSite(t, senders["a form"], (*site).Start)
	u.open(s.URL)
	u.eventually(u.click("Send"), holds)
	_ = u.Close()
	for !slices.Equal(running.tabs(), []string{mail.URL + "/"}) {
	}

	wantNoSession(t, browser.SessionConfig{CDPURL: running.address, TargetMatch: "Calendar"}, `"Inbox" at "`+mail.URL)
	takeTurn()
	u = newUser(t, browser.SessionConfig{CDPURL: running.address, TargetMatch: "inbox"})
	wantEqual(t, "the service worker was woken", holds(u.click("Wake")), false)
	wantEqual(t, "held of the service worker", u.eventually(u.click("Send"), holds).Held[0].Body, "x=1")
	_ = u.Close()
	takeTurn()
	wantEqual(t, "tabs", len(running.tabs()), 1)

	wantNoSession(t, browser.SessionConfig{Profile: profile}, "the profile is in use")
	running.quit()
	wantNoSession(t, browser.SessionConfig{CDPURL: running.address}, "--remote-debugging-port")
	got.want(t)
	unsent.want(t)
}
