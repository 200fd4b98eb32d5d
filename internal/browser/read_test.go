package browser_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
)

func TestAPageComesBackWithItsFinalAddress(t *testing.T) {
	s := serve(t, routes{
		"/moved":   redirect("/page"),
		"/refresh": html(`<meta http-equiv="refresh" content="0; url=/page">Moving`),
		"/script":  html(`Moving<script>setTimeout(() => location.replace("/page"), 50)</script>`),
		"/page": reply(200, "text/html; charset=windows-1252",
			"<html lang=fr><title>Caf\xe9</title><meta name=date content=2020-01-02><pre>\n\nC:\\a &lt;b&gt;</pre><table><tr><td>1<td>2</table>"),
	})
	for _, path := range []string{"/page", "/moved", "/refresh", "/script"} {
		page, err := shared(t).Open(t.Context(), s.URL+path)
		if err != nil {
			t.Fatal(path, err)
		}
		if page.URL != s.URL+"/page" || page.Status != 200 || page.ContentType != "text/html; charset=utf-8" {
			t.Errorf("%s: got %s, %d, %s", path, page.URL, page.Status, page.ContentType)
		}
		wantText(t, string(page.Body), `lang="fr"`, "<title>Café</title>", "2020-01-02", "<pre>\n\nC:\\a &lt;b&gt;</pre>", "<td>1</td><td>2</td>")
	}
}

func TestTheSamePageCanBeReadAtAnotherFragment(t *testing.T) {
	s := serve(t, routes{"/": html(article + `<div style="height: 3000px"></div><p id="end">Last stop</p>`)})
	for _, fragment := range []string{"", "#end", "#end", "#other"} {
		wantText(t, read(t, shared(t), s.URL+"/"+fragment), "north pier", "Last stop")
	}
}

func TestTextThatScriptsWriteIsRead(t *testing.T) {
	for name, body := range map[string]string{
		"after a request":   `<script>fetch("/data").then(r => r.text()).then(text => document.body.append(text))</script>`,
		"after two":         article + `<script>fetch("/data").then(() => fetch("/data")).then(r => r.text()).then(text => document.body.append(text))</script>`,
		"after a timer":     `Loading<script>setTimeout(() => document.body.append("high " + "tide"), 400)</script>`,
		"by a module":       `<script type="module">import("/module.js")</script>`,
		"in a shadow root":  `<div id="host"><b>tide</b></div><script>host.attachShadow({mode: "open"}).innerHTML = "high <slot></slot>"</script>`,
		"in a frame":        `<iframe src="/frame"></iframe>`,
		"when scrolled to":  `<div style="height: 3000px"></div><section id="late" style="opacity: 0; transition: opacity 9s">high tide</section><script>new IntersectionObserver(([e]) => { if (e.isIntersecting) late.style.opacity = 1 }).observe(late)</script>`,
		"on a restless one": article + `<p id="clock"></p><script>setInterval(() => clock.textContent = "high " + "tide " + Date.now(), 5)</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, routes{
				"/": html("<body>" + body), "/data": reply(200, "text/plain", "high tide"), "/frame": html("high tide"),
				"/module.js": reply(200, "text/javascript", `document.body.append("high tide")`),
			})
			wantText(t, strings.ReplaceAll(read(t, shared(t), s.URL), "<b>", ""), "high tide")
		})
	}
}

func TestDocumentsComeBackAsBytes(t *testing.T) {
	pdf := "%PDF-1.7\n" + strings.Repeat("\x00\xff\x80 ", 500_000)
	s := serve(t, routes{
		"/paper": reply(200, "application/pdf", pdf),
		"/link":  redirect("/paper"),
		"/wait":  html(`<script>location = "/paper"</script>`),
		"/notes": reply(200, "text/plain", "caf\xe9 <b>"),
		"/saved": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Disposition", "attachment")
			reply(200, "text/csv", "a,b")(w, r)
		},
	})
	paper := [3]string{"/paper", "application/pdf", pdf}
	for path, want := range map[string][3]string{
		"/paper": paper, "/link": paper, "/wait": paper,
		"/notes": {"/notes", "text/plain", "caf\xe9 <b>"}, "/saved": {"/saved", "text/csv", "a,b"},
	} {
		page, err := shared(t).Open(t.Context(), s.URL+path)
		if err != nil {
			t.Fatal(path, err)
		}
		if got := [3]string{strings.TrimPrefix(page.URL, s.URL), page.ContentType, string(page.Body)}; got != want {
			t.Errorf("%s: got %.40q, want %.40q", path, got, want)
		}
	}
}

func TestARawPageKeepsItsStatusAndHiddenParts(t *testing.T) {
	for _, status := range []int{200, 202, 403, 429} {
		s := serve(t, routes{"/": reply(status, "text/html", `<form id="challenge-form" hidden>x</form>`), "/empty": reply(status, "text/html", "")})
		for path, want := range map[string]string{"/": "challenge-form", "/empty": ""} {
			page, err := shared(t).OpenRaw(t.Context(), s.URL+path)
			if err != nil || page.Status != status {
				t.Fatalf("%d at %s: got %+v, %v", status, path, page, err)
			}
			wantText(t, string(page.Body), want)
		}
	}
}

func TestBotChecksAreToldFromMissingPages(t *testing.T) {
	for name, test := range map[string]struct {
		page             http.HandlerFunc
		fails, isBlocked bool
	}{
		"403":                      {reply(403, "text/html", "No"), true, true},
		"429":                      {reply(429, "text/plain", ""), true, true},
		"a widget":                 {html(`<div class="cf-turnstile"></div>One moment`), true, true},
		"words":                    {html(`<h1>Please verify that you are human</h1>`), true, true},
		"a check under 503":        {reply(503, "text/html", `<form id="challenge-form">Checking your browser</form>`), true, true},
		"404":                      {reply(404, "text/html", article), true, false},
		"503":                      {reply(503, "text/html", "Down for repairs"), true, false},
		"an article with a widget": {html(article + `Are you a robot? <div class="g-recaptcha"></div>`), false, false},
	} {
		_, err := shared(t).Open(t.Context(), serve(t, routes{"/": test.page}).URL)
		if (err != nil) != test.fails || errors.Is(err, browser.ErrBlocked) != test.isBlocked {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestPicturesSoundAndFontsAreNotFetched(t *testing.T) {
	s := serve(t, routes{"/style.css": reply(200, "text/css", `@font-face { font-family: f; src: url(/font) } body { font-family: f; background: url(/paper) }`),
		"/": html(`<link rel="stylesheet" href="/style.css"><link rel="preload" as="font" href="/early" crossorigin><link rel="icon" href="/icon">
			Text <img src="/picture"><video src="/film" autoplay muted></video><audio src="/sound" preload="auto"></audio>`)})
	read(t, shared(t), s.URL)
	for _, path := range []string{"/font", "/early", "/paper", "/picture", "/film", "/sound", "/icon", "/style.css"} {
		if s.wasAsked(path) != (path == "/style.css") {
			t.Errorf("%s was asked for: %v", path, s.wasAsked(path))
		}
	}
}

func TestSeveralPagesLoadAtOnce(t *testing.T) {
	const together = 3
	var arrived atomic.Int32
	all := make(chan struct{})
	s := serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
		if arrived.Add(1) == together {
			close(all)
		}
		select {
		case <-all:
			html("page "+r.URL.RawQuery)(w, r)
		case <-r.Context().Done():
		}
	}})
	b := shared(t)
	var readers sync.WaitGroup
	for i := range 9 {
		readers.Go(func() {
			page, err := b.Open(t.Context(), fmt.Sprint(s.URL, "/?", i))
			if err != nil {
				t.Error(err)
				return
			}
			wantText(t, string(page.Body), fmt.Sprint("page ", i))
		})
	}
	readers.Wait()
}

func TestCookiesAreRefused(t *testing.T) {
	const buttons = `We use cookies. <button onclick="fetch('/accepted')">Accept all</button>
		<button onclick="fetch('/refused').then(() => story.hidden = false)">Reject all</button>`
	for name, banner := range map[string]string{
		"a banner": `<div style="position: fixed; bottom: 0">` + buttons + `</div>`,
		"a shadow root under a zero-size host": `<div style="width: 0; height: 0"><template shadowrootmode="open">
			<div style="position: fixed; inset: 0; background: white">` + buttons + `</div></template></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, routes{"/refused": html(""), "/": html(`<p id="story" hidden>The story</p>
				<p>Bake the cookies. <button onclick="fetch('/other')">Decline</button></p>` + banner)})
			body := read(t, shared(t), s.URL)
			wantText(t, body, "The story", "Bake the cookies")
			wantNoText(t, body, "We use cookies")
			if s.wasAsked("/accepted") || s.wasAsked("/other") {
				t.Error("another button was pressed")
			}
		})
	}
}
