package browser_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestTextBehindAClickIsRead(t *testing.T) {
	const pager = `<div id=app></div><script>async function show(n) {
		const rows = await (await fetch("/rows?" + n)).text(); history.pushState(0, "", "?page=" + n)
		app.innerHTML = "<table><tr><th>Ferry</th></tr>" + rows + "</table><button " + (n < 3 ? "" : "disabled") + " onclick=show(" + (n + 1) + ")>Next ›</button>" }
		app.innerHTML = "<table><tr><th>Ferry</th></tr><tr><td>Ferry 1</td></tr></table><button onclick=show(2)>Next ›</button>"</script>`
	for name, test := range map[string]struct{ page, want string }{
		"show more": {`<table><tbody id=list><tr><td>Ferry 1</table><script>let n = 1</script>
			<button onclick="fetch('/rows?' + ++n).then((r) => r.text()).then((rows) => { list.innerHTML += rows; this.hidden = n == 3 })">Show more</button>`, "Ferry 1.*Ferry 2.*Ferry 3"},
		"a pager without links": {pager, "<th>Ferry</th>.*Ferry 1.*Ferry 2.*Ferry 3"},
		"sections that load, and close each other": {`<script>function show(box, text) { a.textContent = b.textContent = ""; box.textContent = text }</script>
			<h3><button aria-expanded=false onclick="show(a, 'Dogs ride' + ' free')">Pets</button></h3><p id=a></p>
			<h3><button aria-expanded=false onclick="show(b, 'Each costs' + ' two')">Bikes</button></h3><p id=b></p>`, "Pets.*Dogs ride free.*Bikes.*Each costs two"},
		"a section that its button does not name": {`<h3><button aria-expanded=false>Pets</button></h3><p hidden>Dogs ride free</p>`, "Dogs ride free"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, routes{"/": html(test.page), "/rows": func(w http.ResponseWriter, r *http.Request) {
				_, _ = fmt.Fprintf(w, "<tr><td>Ferry %s</td></tr>", r.URL.RawQuery)
			}})
			page, err := shared(t).Open(t.Context(), s.URL)
			if err != nil {
				t.Fatal(err)
			}
			rest := string(page.Body)
			for text := range strings.SplitSeq(test.want, ".*") {
				var isFound bool
				if _, rest, isFound = strings.Cut(rest, text); !isFound || strings.Contains(rest, text) {
					t.Fatalf("%q is missing, out of order or repeated in %s", text, page.Body)
				}
			}
			wantEqual(t, "address", page.URL, s.URL+"/")
		})
	}
}

func TestShowingMoreSendsNothingAndStaysOnThePage(t *testing.T) {
	s := serve(t, routes{"/": html(`<p>Timetable</p><form action=/form><button>Show more</button></form>
		<button onclick="fetch('/post', {method: 'POST'}).catch(() => this.replaceWith('refused'))">Load more</button>
		<button onclick="this.remove(); location = '/away'">See all</button>`)})
	wantText(t, read(t, shared(t), s.URL), "Timetable", "refused")
	for _, path := range []string{"/form", "/post", "/away"} {
		wantEqual(t, path+" was asked for", s.wasAsked(path), false)
	}
}
