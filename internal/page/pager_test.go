package page

import "testing"

func TestAPageKnowsItsNeighboursInASeries(t *testing.T) {
	for markup, want := range map[string][2]string{
		`<link rel="next" href="?p=3"><link rel="prev" href="?p=1">`:                           {"http://shop.test/list?p=1", "http://shop.test/list?p=3"},
		`<nav><a href="/a#top">« Previous</a> <a href="/c">Next page ›</a></nav>`:              {"http://shop.test/a", "http://shop.test/c"},
		`<a href="c" aria-label="Next"><img></a>`:                                              {"", "http://shop.test/c"},
		`<a href="/story">What happened next</a> <a href="#">Next</a> <a href="/x">Newest</a>`: {},
	} {
		read, err := Parse(t.Context(), []byte(markup+"<p>Some rows.</p>"), "http://shop.test/list?p=2", "text/html")
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]string{read.Previous, read.Next}; got != want {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}
