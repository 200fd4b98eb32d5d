package browser_test

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser"
)

// huge sends 100 MB without saying so first.
func huge(contentType string, compressed bool) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		var body io.Writer = w
		if compressed {
			w.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(w)
			defer func() { _ = packer.Close() }()
			body = packer
		}
		megabyte := "<!--" + strings.Repeat("x", 1<<20) + "-->"
		for range 100 {
			if _, err := io.WriteString(body, megabyte); err != nil {
				return
			}
		}
	}
}

func announces100MB(contentType string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "100000000")
		huge(contentType, false)(w, r)
	}
}

func TestABadPageIsSkippedWithItsReason(t *testing.T) {
	for name, test := range map[string]struct {
		page   http.HandlerFunc
		reason string
	}{
		"redirects for ever":       {redirect("/"), "redirects more than"},
		"reloads for ever":         {html(`<script>location.reload()</script>`), "redirects more than"},
		"refreshes for ever":       {html(`<meta http-equiv="refresh" content="0; url=/">`), "redirects more than"},
		"says it is 100 MB":        {announces100MB("text/html"), "page is larger than"},
		"turns out to be 100 MB":   {huge("text/html", false), "page is larger than"},
		"unpacks to 100 MB":        {huge("text/html", true), "page is larger than"},
		"is a document of 100 MB":  {announces100MB("application/pdf"), "document is larger than"},
		"is a film":                {reply(200, "video/mp4", "x"), "not text"},
		"hangs up":                 {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "EOF"},
		"asks for a password":      {asksForPassword, "401"},
		"redirects to another app": {redirect("mailto:someone@example.test"), "not on the web"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, routes{"/": test.page, "/next": html("next page")})
			_, err := shared(t).Open(t.Context(), s.URL)
			wantError(t, err, test.reason)
			wantText(t, read(t, shared(t), s.URL+"/next"), "next page")
		})
	}
}

func asksForPassword(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization")+r.Header.Get("Proxy-Authorization") != "" {
		html("a password reached the site")(w, r)
		return
	}
	w.Header().Set("WWW-Authenticate", `Basic realm="localbrowse"`)
	reply(401, "text/html", "Sign in")(w, r)
}

func TestHTMLThatNeverEndsIsReadAsItStands(t *testing.T) {
	s := serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
		html(article+article+article)(w, r)
		_ = http.NewResponseController(w).Flush()
		neverAnswers(w, r)
	}})
	wantText(t, read(t, shared(t), s.URL), "north pier")
}

func TestAPageThatHangsRunsOutOfTime(t *testing.T) {
	s := serve(t, routes{"/silent": neverAnswers, "/loop": html(`<script>for (;;);</script>`), "/next": html("next page"),
		"/blank": html(`<script src="/silent"></script>` + article)})
	b := own(t, s, browser.Config{Timeout: 5 * time.Second, Tabs: 1})
	for _, path := range []string{"/silent", "/loop", "/blank"} {
		_, err := b.Open(t.Context(), s.URL+path)
		wantError(t, err, "within 5s")
		wantText(t, read(t, b, s.URL+"/next"), "next page")
	}
}

func TestAnUnrulyPageIsStillRead(t *testing.T) {
	for name, page := range map[string]http.HandlerFunc{
		"opens dialogs":          html(`<script>alert(1); confirm(2); prompt(3); print(); onbeforeunload = (e) => e.preventDefault()</script>` + article),
		"waits for a script":     html(article + `<script async src="/never"></script>`),
		"is held up by a script": html(article + `<script src="/never"></script>`),
		"polls for ever":         html(article + `<script>fetch("/never")</script>`),
		"throws":                 html(article + `<script>throw null</script>`),
		"loops when left":        html(article + `<script>onpagehide = () => { for (;;); }</script>`),
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, routes{"/": page, "/never": neverAnswers, "/next": html("next page")})
			wantText(t, read(t, shared(t), s.URL), "north pier")
			wantText(t, read(t, shared(t), s.URL+"/next"), "next page")
		})
	}
}

func TestPopUpsDoNotOpen(t *testing.T) {
	s := serve(t, routes{"/": html(`<body><script>document.body.append(open("/advert") ? "opened" : "refused")</script>`)})
	wantText(t, read(t, shared(t), s.URL), "refused")
}

func TestACrashedTabCostsOnePage(t *testing.T) {
	stall, reached := stalls()
	s := serve(t, routes{"/": html(`<script src="/stall"></script>`), "/stall": stall, "/next": html("next page")})
	b := own(t, s, browser.Config{})
	go func() {
		<-reached
		b.CrashTabs()
	}()
	_, err := b.Open(t.Context(), s.URL)
	wantError(t, err, "crashed")
	wantText(t, read(t, b, s.URL+"/next"), "next page")
}

func TestCancellingEndsTheWaitForAPage(t *testing.T) {
	stall, reached := stalls()
	s := serve(t, routes{"/": stall})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-reached
		cancel()
	}()
	if _, err := shared(t).Open(ctx, s.URL); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantText(t, read(t, shared(t), s.URL), "second try")
}
