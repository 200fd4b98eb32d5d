package page_test

import (
	"strings"
	"testing"
)

const cited = `<p>The well-known quay, built in 1820,<sup class="reference"><a href="#n1">[1]</a></sup> is 3.14 km long. It isn’t lit.</p>
	<table><tr><th>Berth<th>Day<th>Price<tr><td>North<td>Monday<td>40<tr><td>North<td>Friday<td>65</table>
	<pre>cd harbour
make  tides</pre>`

func TestContains(t *testing.T) {
	p := web(t, cited)
	for quote, want := range map[string]bool{
		"built in 1820, is 3.14\u00a0km":            true,
		"built in 1820,[1] is 3.14 km":              true,
		"Berth | Day | Price\nNorth | Friday | 65":  true,
		"make tides\n\nIt isn’t lit.":               true,
		"North | Monday | 65":                       false,
		"The well-known quay is 3.14 km long.":      false,
		"It isn’t lit.\nIt is open to all visitors": false,
		"[2]": false,
		" \n": false,
	} {
		if got := p.Contains(quote); got != want {
			t.Errorf("Contains(%q) = %v, want %v", quote, got, want)
		}
	}
}

func TestLinksOpenThePageAtTheQuote(t *testing.T) {
	p := web(t, cited)
	for _, c := range []struct{ why, quote, want string }{
		{"dashes and commas are escaped", "The well-known quay,", "The%20well%2Dknown%20quay%2C"},
		{"a term cannot cross a footnote mark", "in 1820, is 3.14 km", "in%201820%2C,is%203.14%20km"},
		{"a term cannot end inside a word", "14 km long. It isn", "3.14%20km%20long.%20It%20isn%E2%80%99t"},
		{"a term cannot cross cells", "North | Monday | 40", "North,40"},
		{"the first match would be the row above", "North | Friday | 65", "Friday,65"},
		{"a term cannot cross lines or runs of spaces in code", "cd harbour\nmake  tides", "cd%20harbour,tides"},
	} {
		if got, want := p.LinkTo(blockWith(t, p, c.quote), c.quote), address+"#:~:text="+c.want; got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.why, got, want)
		}
	}
	if got := p.LinkTo(len(p.Blocks), "anything"); got != address {
		t.Errorf("link to no block: %s", got)
	}
}

func TestALongQuoteIsLinkedByItsEnds(t *testing.T) {
	quote := "First " + strings.Repeat("and then ", 50) + "last."
	want := "#:~:text=First%20and%20then%20and%20then%20and%20then%20and,then%20and%20then%20and%20then%20and%20then%20last."
	if got := web(t, "<p>"+quote).LinkTo(0, quote); got != address+want {
		t.Errorf("link: %s", got)
	}
}
