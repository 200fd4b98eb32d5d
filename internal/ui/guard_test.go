package ui

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/run"
)

func TestOtherSitesCanNeitherStartARunNorReadOne(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	address := site.saved(run.Result{Objective: "A private question", Status: run.Complete})
	link := []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate", "Sec-Fetch-Dest: document"}
	for _, c := range []struct {
		who     string
		headers []string
		reads   bool
	}{
		{"a name that was pointed at this machine", []string{"Host: other.test:7418", "Origin: http://other.test:7418", "Sec-Fetch-Site: same-origin"}, false},
		{"a name that begins like ours", []string{"Host: localhost.other.test"}, false},
		{"another origin", []string{"Origin: https://other.test"}, false},
		{"another port", []string{"Origin: http://127.0.0.1:1"}, false},
		{"a sandboxed document", []string{"Origin: null"}, false},
		{"a script or a picture", []string{"Sec-Fetch-Site: same-site", "Sec-Fetch-Mode: no-cors"}, false},
		{"a frame", []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate", "Sec-Fetch-Dest: iframe"}, false},
		{"a link", link, true},
	} {
		if response, body := site.send(address, nil, c.headers...); strings.Contains(body, "private question") != c.reads || (response.StatusCode == http.StatusForbidden) == c.reads {
			t.Errorf("%s reading a run: %s", c.who, response.Status)
		}
		if response, _ := site.send("/", url.Values{"objective": {"Who?"}}, c.headers...); response.StatusCode != http.StatusForbidden || len(site.page.queue.States()) > 0 {
			t.Errorf("%s starting a run: %s", c.who, response.Status)
		}
	}
	if _, body := site.send("/?objective=Planted", nil, link...); strings.Contains(body, "Planted") {
		t.Error("another site's link filled in the box")
	}
	for _, host := range []string{"localhost:9000", "[::1]:7418", "127.0.0.1"} {
		if response, _ := site.send("/", nil, "Host: "+host); response.StatusCode != http.StatusOK {
			t.Errorf("the bare address at %s: %s", host, response.Status)
		}
	}
}

func TestAFormOnAnotherSiteStartsNothing(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><form method="post" action="%s/"><button name="objective" value="Who?">Go</button></form>`, site.URL)
	}))
	defer other.Close()
	v := visitor{must(site.visit("/").Context().NewPage())(t), t}
	v.open(other.URL)
	v.presses("Go")
	v.sees("body", "Other sites cannot use this page")
	if jobs := site.page.queue.States(); len(jobs) > 0 {
		t.Error("started:", jobs)
	}
}

func TestALibraryFileOpensButCannotActAsThePage(t *testing.T) {
	folder := testkit.Write(t, t.TempDir(), map[string]string{
		"tunnel #1.html": "<title>Tunnel</title><p>Ad\xe9 built the tunnel.</p><script>document.title = 'ran'</script>",
		"uncited.txt":    "A diary",
	})
	cited := filepath.Join(folder, "tunnel #1.html")
	site := serve(t, withoutBrowser(agent.Options{}))
	address := site.saved(run.Result{
		Objective: "Who?", Status: run.Complete, Answer: "Adé [1]",
		Citations: []run.Citation{{ID: 1, URL: page.FileURL(cited), Link: page.FileURL(cited) + "#:~:text=built", Quote: "Adé built the tunnel."}},
	})
	v := site.visit(address + "/quotes/1")
	file := v.follows(v.control("Open the original"))
	file.sees("p", "Adé built the tunnel.")
	file.holds(`document.title === "Tunnel" && origin === "null"`, "the file has no script and no origin")

	for _, path := range []string{
		address + "/quotes/1/uncited.txt", address + "/quotes/1/..%2Funcited.txt", address + "/quotes/2/uncited.txt", address + "/pictures/..%2Fresult.json",
		"/runs/" + url.PathEscape(folder), "/runs/..%2Fruns%2F" + filepath.Base(address), "/static/..%2Ftemplates/layout.tmpl",
	} {
		if response, _ := site.send(path, nil); response.StatusCode != http.StatusNotFound && response.StatusCode != http.StatusBadRequest {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
	if err := os.Remove(cited); err != nil {
		t.Fatal(err)
	}
	if _, body := site.send(address+"/quotes/1", nil); !strings.Contains(body, "Adé built the tunnel.") || strings.Contains(body, "Open the original") {
		t.Errorf("the quote of a file that has gone:\n%s", body)
	}
}
