package browser_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/localbrowse/localbrowse/internal/browser"
)

// senders are the ways in which a page can send "x=1" to /in, or over /socket.
var senders = map[string]string{
	"a form":               `<form method=post action=/in><button name=x value=1>Send</button></form>`,
	"a form for a new tab": `<form method=post action=/in target=_blank><button name=x value=1>Send</button></form>`,
	"fetch":                `<button onclick="fetch('/in', {method: 'DELETE', body: new Blob(['x=1'])})">Send</button>`,
	"a beacon":             `<button onclick="navigator.sendBeacon('/in', 'x=1')">Send</button>`,
	"fetch before leaving": `<button onclick="fetch('/in', {method: 'POST', body: 'x=1', keepalive: true}); location = '/blank'">Send</button>`,
	"a late timer":         `<button onclick="setTimeout(() => fetch('/in', {method: 'POST', body: 'x=1'}), 1500)">Send</button>`,
	"another site's frame": `<iframe src="OTHER/form"></iframe>`,
	"another origin":       `<button onclick="fetch('OTHER/in', {method: 'POST', headers: {'X-Token': 't'}, body: 'x=1'})">Send</button>`,
	"a pop-up's script":    `<button onclick="window.open('/sends')">Send</button>`,
	"a worker":             `<button onclick="new Worker('/worker.js')">Send</button>`,
	"a socket":             `<button onclick="s = new WebSocket('/socket'); s.onopen = () => s.send('x=1')">Send</button>`,
	"a new frame's socket": `<button onclick="s = new (document.body.appendChild(document.createElement('iframe')).contentWindow.WebSocket)(origin + '/socket');
		s.onopen = () => { const b = new TextEncoder().encode('x=1'); s.send(b); b.fill(0); s.close() }">Send</button>`,
	"a worker's socket": `<button onclick="new Worker(window.URL.createObjectURL(new Blob([code.text])))">Send</button>
		<script id=code type=text>const s = new WebSocket(origin + "/socket"); s.onopen = () => s.send("x=1")</script>`,
}

// sendingSite serves one of the senders. The channel tells of each arrival.
func sendingSite(t *testing.T, page string, start func(*site)) (*site, *inbox, chan struct{}) {
	got, arrived := new(inbox), make(chan struct{}, 10)
	const post = `fetch("/in", {method: "POST", body: "x=1"})`
	pages := routes{
		"/form": html(senders["a form"]), "/blank": html(""), "/sends": html(`<script>` + post + `</script>`), "/worker.js": reply(http.StatusOK, "text/javascript", post),
		"/in": func(w http.ResponseWriter, r *http.Request) {
			if got.take(w, r); r.Method != http.MethodOptions {
				arrived <- struct{}{}
			}
		},
		"/socket": func(w http.ResponseWriter, r *http.Request) {
			socket, err := websocket.Accept(w, r, nil)
			for err == nil {
				var message []byte
				if _, message, err = socket.Read(t.Context()); err == nil {
					got.add(string(message))
					arrived <- struct{}{}
				}
			}
		},
	}
	s := unstarted(t, pages)
	pages["/"] = func(w http.ResponseWriter, r *http.Request) {
		html(strings.ReplaceAll(page, "OTHER", strings.Replace(s.URL, "127.0.0.1", "localhost", 1)))(w, r)
	}
	start(s)
	otherSite(t, s)
	if err := sharedGate.Allow(s.URL); err != nil {
		t.Fatal(err)
	}
	return s, got, arrived
}

// wantHeld refuses a sender's request and then lets a second one go, which the server must get as its only one.
func (u user) wantHeld(page string, start func(*site)) {
	t := u.t
	s, got, arrived := sendingSite(t, page, start)
	for _, send := range []bool{false, true} {
		u.open(s.URL)
		held := u.eventually(u.click("Send"), holds).Held
		if len(held) != 1 || held[0].Body != "x=1" {
			t.Errorf("held: %+v", held)
		}
		u.look()
		got.want(t)
		sent := u.release(send).Sent
		wantEqual(t, "listed as sent", slices.ContainsFunc(sent, func(r browser.Request) bool { return r.Body == "x=1" }), send)
	}
	<-arrived
	wantEqual(t, "a second release sends", len(u.release(true).Sent), 0)
	got.want(t, "x=1")
}

func TestWhatAPageSendsIsHeldAndThenGoesOnce(t *testing.T) {
	certified := unstarted(t, nil)
	certified.StartTLS()
	browser.Trust(t, certified.Certificate())
	u := newUser(t, browser.SessionConfig{})
	for name, page := range senders {
		u.story(name, func(_ *testing.T, u user) { u.wantHeld(page, (*site).StartTLS) })
	}
	u.story("a form without TLS", func(_ *testing.T, u user) { u.wantHeld(senders["a form"], (*site).Start) })
	u.story("a socket without TLS", func(_ *testing.T, u user) { u.wantHeld(senders["a socket"], (*site).Start) })

	u.story("only what was shown is released", func(t *testing.T, u user) {
		var got inbox
		proceed := make(chan struct{})
		u.open(serve(t, routes{"/in": got.take, "/pause": func(http.ResponseWriter, *http.Request) { <-proceed }, "/": html(`<script>
			const post = (body) => fetch("/in", {method: "POST", body})</script>
			<button onclick="post('shown'); fetch('/pause').then(() => { post('unseen'); return fetch('/') }).then(() => this.after('both'))">Send</button>`)}).URL)
		u.eventually(u.click("Send"), holds)
		close(proceed)
		for !strings.Contains(u.text(), "both") {
		}
		wantEqual(t, "held next", u.eventually(u.release(true), holds).Held[0].Body, "unseen")
		u.release(false)
		wantNoText(t, strings.Join(got.all(), " "), "unseen")
	})

	u.story("a page that leaves at once waits for its request", func(t *testing.T, u user) {
		u.open(serve(t, routes{"/": html(`<button onclick="fetch('/first', {method: 'POST'}); setTimeout(() => { window.location = '/second' })">Save</button>`)}).URL)
		u.eventually(u.click("Save"), holds)
		wantEqual(t, "status", u.release(true).Sent[0].Status, http.StatusNotFound)
	})

	u.story("a password that the page filled in is sent but not shown", func(t *testing.T, u user) {
		var got inbox
		u.open(serve(t, routes{"/in": got.take, "/": html(`<form id=f><input type=password name=p id=p></form><script>p.value = 'a "b" <é>*~!'</script>
			<button onclick="fetch('/in?' + encodeURIComponent(p.value), {method: 'POST', body: JSON.stringify(p.value) + new URLSearchParams(new FormData(f))})">Send</button>`)}).URL)
		held := u.eventually(u.click("Send"), holds).Held[0]
		wantText(t, held.URL+" "+held.Body, `/in?{hidden} "{hidden}"p={hidden}`)
		wantEqual(t, "sent", u.release(true).Sent[0].Body, held.Body)
		wantText(t, got.all()[0], "<é>")
	})

	u.story("the reply's status is told, whatever the page says", func(t *testing.T, u user) {
		u.open(serve(t, routes{"/save": reply(http.StatusInternalServerError, "text/plain", ""),
			"/": html(`<button onclick="fetch('/save', {method: 'POST'}).then(() => this.after('Saved!'))">Save</button>`)}).URL)
		u.click("Save")
		if sent := u.release(true).Sent; len(sent) != 1 || sent[0].Status != http.StatusInternalServerError {
			t.Errorf("sent: %+v", sent)
		}
		wantText(t, u.text(), "Saved!")
	})
}

func TestTheJudgeHearsOfEveryStep(t *testing.T) {
	var heard sync.Map
	u := newUser(t, browser.SessionConfig{Judge: func(r browser.Request) browser.Verdict {
		path := r.URL[strings.LastIndex(r.URL, "/"):]
		heard.Store(path, r)
		if path == "/out" {
			return browser.Drop
		}
		return browser.Pass
	}})
	s := serve(t, routes{"/hop": redirect("/out"), "/out": html("outside"),
		"/": html(`<img src=/logo><a href=/hop>Hop</a> <a href=/out target=_blank>Tab</a><script>fetch("/stats", {method: "POST"})</script>`)})
	u.open(s.URL)
	for _, name := range []string{"Hop", "Tab"} {
		effect := u.eventually(u.click(name), func(e browser.Effect) bool { return len(e.Dropped) > 0 })
		if dropped := effect.Dropped[0]; effect.Navigated || effect.OpenedTab || !dropped.Main || dropped.Idle || dropped.Redirected != (name == "Hop") {
			t.Errorf("%s: %+v", name, effect)
		}
	}
	wantEqual(t, "the dropped page was asked for", s.wasAsked("/out"), false)
	for _, path := range []string{"/logo", "/stats"} {
		if r, _ := heard.Load(path); r == nil || !r.(browser.Request).Idle {
			t.Errorf("%s: %+v", path, r)
		}
	}
}
