package browser_test

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkOpen(b *testing.B) {
	paragraph := `<p>The <a href="/ferry">ferry</a> leaves the <b>north pier</b> on the hour, and is back by half past.</p>`
	for _, page := range []struct{ name, body string }{
		{"static 20 kB", strings.Repeat(paragraph, 200)},
		{"static 200 kB", strings.Repeat(paragraph, 2000)},
		{"static 2 MB", strings.Repeat(paragraph, 20000)},
		{"scripted 20 kB", fmt.Sprintf(`<body><script>fetch("/data").then(() => document.body.innerHTML = %q.repeat(200))</script>`, paragraph)},
	} {
		b.Run(page.name, func(b *testing.B) {
			s := serve(b, routes{"/": html(page.body), "/data": html("")})
			read(b, shared(b), s.URL)
			for b.Loop() {
				wantText(b, read(b, sharedBrowser, s.URL), "north pier")
			}
		})
	}
}
