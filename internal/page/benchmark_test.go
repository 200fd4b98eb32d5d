package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
)

func BenchmarkArticles(b *testing.B) {
	all := articles(b)
	for b.Loop() {
		for _, a := range all {
			_, err := page.Parse(b.Context(), a.markup, a.URL, "text/html; charset=utf-8")
			must(b, err)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(all)), "ms/page")
}

// BenchmarkPageSize shows how time and memory grow when a page is ten times as large.
func BenchmarkPageSize(b *testing.B) {
	const section = `<h2>Tides</h2><p>Dr. A. Marsh measured the <a href="/tide">tide</a> twice a day.<sup>[1]</sup>
		It rose by two metres.</p><ul><li>Neap</li><li>Spring</li></ul><pre>tides --all</pre>
		<table><tr><th>Port<th>Range<tr><td rowspan=2>Brest<td>6 m<tr><td>7 m</table>`
	for _, sections := range []int{1000, 10000} {
		markup := []byte(strings.Repeat(section, sections))
		b.Run(fmt.Sprint(sections, "-sections"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				p, err := page.Parse(b.Context(), markup, "https://example.org/", "text/html")
				must(b, err)
				p.Passages()
			}
		})
	}
}
