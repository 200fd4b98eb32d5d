package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
)

const prose = "The tide rises twice a day in the harbour, and the boats rise with it."

func TestWhatSurroundsAnArticleIsLeftOut(t *testing.T) {
	wantPassages(t, web(t, `<nav><a href="/">Home</a></nav>
		<div class="cookieBanner"><p>We use cookies to give you the best experience on this site of ours.</p></div>
		<div class="page with-sidebar"><h1>Tides</h1>
			<ul><li><a href="#a">One</a><li><a href="#b">Two</a><li><a href="#c">Three</a></ul>
			<p>`+prose+`</p>
			<ol class="references"><li>Marsh, A. A history of the tides of the northern coast, second edition.</ol>
			<div class="navbox"><table><tr><th>Seas<td>North, Baltic</table></div></div>
		<div id="comments">`+strings.Repeat("<p>I have been saying this for years, and nobody has ever listened to me.</p>", 9)+`</div>
		<footer>All rights reserved</footer>`), prose)
}

func TestAManualKeepsSectionsThatAreNamedLikeClutter(t *testing.T) {
	wantPassages(t, web(t, `<div role="main"><section id="cookie-objects"><h2>Cookie objects</h2><p>A cookie has a name.</p>
		<aside class="sidebar"><p>See the tutorial first.</p></aside></section>
		<section id="comments"><h2>Comments</h2><pre>x = 1 <span class="comment"># one</span></pre></section></div>
		<div class="footer">This manual is under a licence that takes many more words to state than the manual does.</div>`),
		"A cookie has a name.", "See the tutorial first.", "x = 1 # one")
}

func TestALabelThatLinksToItsDefinitionIsKept(t *testing.T) {
	label := `<div><span role="tooltip"><a href="/terms">Tidal range</a>: <span class="tooltip-content">High less low.</span></span></div>`
	read := web(t, "<p>"+prose+"</p>"+label+"<div>4.2 m</div>")
	if text := read.Text(); !strings.Contains(text, "Tidal range:") || strings.Contains(text, "High less low") {
		t.Errorf("got %q", text)
	}
}

func TestHiddenTextIsNoEvidence(t *testing.T) {
	for attribute, seen := range map[string]bool{
		`hidden`: false, `style="DISPLAY : none !important"`: false, `style="visibility:hidden"`: false,
		`style="font-size:0"`: false, `style="font-size:.1em"`: false, `style="opacity:0"`: false,
		`style="position:absolute;left:-9999px"`: false, `style="color:#fff;background:#fff"`: false,
		`style="height:0;overflow:hidden"`: false,
		`style="font-size:.9em;left:0"`:    true, `hidden="until-found"`: true, `role="tabpanel" hidden`: true,
	} {
		p := web(t, "<p>"+prose+"</p><div "+attribute+">Berths are free.</div>")
		if got := p.Contains("Berths are free."); got != seen {
			t.Errorf("with %s: read is %v, want %v", attribute, got, seen)
		}
	}
	wantAmong(t, web(t, "<p>"+prose+"</p><details><summary>Fees</summary>Berths are free.</details>"), "Berths are free.")
}

func TestTables(t *testing.T) {
	for name, c := range map[string]struct {
		markup string
		want   []string
	}{
		"infobox": {
			`<tr><th colspan=2>Old Peak<tr><th>Elevation<td>900&nbsp;m<sup class="reference">[1]</sup><tr><th>Range<td>East<br>West`,
			[]string{"Old Peak", "Elevation | 900 m", "Range | East West"},
		},
		"properties side by side": {
			`<tr><th>Port:<td>Brest<th>Tide:<td>Low<tr><th>Depth:<td>9<th><td>`, []string{"Port: | Brest", "Tide: | Low", "Depth: | 9"},
		},
		"spans": {
			`<tr><th rowspan=2>Port<th colspan=2>Tide<tr><th>Low<th>High
			<tr><td rowspan=2>Brest<td>1<td>6<tr><td><td>7<tr><td colspan=2>Closed<td>0`,
			[]string{"Port | Tide Low | Tide High > Brest | 1 | 6", "Port | Tide Low | Tide High > Brest | | 7", "Port | Tide Low | Tide High > Closed | | 0"},
		},
		"layout": {`<tr><td><a href="/">Home</a><td><h1>Tides</h1><p>` + prose, []string{prose}},
	} {
		t.Run(name, func(t *testing.T) { wantPassages(t, web(t, "<table>"+c.markup+"</table>"), c.want...) })
	}
}

func TestACellWithOnlyAnIconHasItsText(t *testing.T) {
	p := open(t, "a.html", []byte(`<table><tr><th>Berth<th>Power<th>Water
		<tr><td><img src="flag.png" alt="Flag"> North<td><img src="tick.svg" alt="Yes"><td><span role="img" aria-label="No"></span></table>`))
	wantPassages(t, p, "Berth | Power | Water > North | Yes | No")
}

func TestCodeKeepsEveryCharacterAndItsLeadIn(t *testing.T) {
	wantPassages(t, web(t, "<p>Activate it. On Windows, run:</p><pre>\n  env\\<b>Scripts</b>\\go.bat  &amp;&amp;\n\techo &lt;ok&gt;\n</pre>"),
		"Activate it.", "On Windows, run:", "On Windows, run: >   env\\Scripts\\go.bat  &&\n\techo <ok>")
}

func TestStepsStayOneOrderedList(t *testing.T) {
	p := web(t, `<h1>Bread</h1><h3>Flour</h3><h2>Method</h2><p>Do this:</p>
		<ol><li><p>Mix.</p><p>Rest.</p><ul><li>In the warm</ul><li>Bake.</ol>`)
	wantPassages(t, p, "Do this:", "Do this: > Mix.", "Do this: > Rest.", "Do this: > In the warm", "Do this: > Bake.")
	mix, warm, bake := p.Blocks[4], p.Blocks[5], p.Blocks[6]
	if !mix.Ordered || warm.Ordered || !bake.Ordered || warm.Level != 2 || bake.Level != 1 || mix.Group != bake.Group {
		t.Errorf("items: %+v", p.Blocks[4:])
	}
	if got := p.Passages()[1].Headings; !slices.Equal(got, []string{"Bread", "Method"}) {
		t.Errorf("headings: %q", got)
	}
}

func TestAnItemsTitleDoesNotRunIntoItsParagraph(t *testing.T) {
	p := web(t, `<ul><li><b>Spring tides</b><p>They are the highest.</p><li>Neap tides</ul>`)
	if wantPassages(t, p, "Spring tides", "They are the highest.", "Neap tides"); !p.Blocks[1].InItem {
		t.Errorf("the paragraph has left its item: %+v", p.Blocks)
	}
}

func TestValuesComeWithTheirLabel(t *testing.T) {
	wantPassages(t, web(t, `<div>Area:</div><div>land: 9 ha</div><div>water: 2 ha</div><div>It is flat.</div><dl><dt>Depth<dd>4 m</dl>`),
		"Area:", "Area: > land: 9 ha", "Area: > water: 2 ha", "It is flat.", "Depth | 4 m")
}

func TestWhatAPageDeclares(t *testing.T) {
	p := web(t, `<html lang="de-AT"><title> Der  Hafen </title><meta property="article:published_time" content="2020-01-02T10:00:00Z">
		<script type="application/ld+json">{"dateModified": "2023-04-05T23:30:00-08:00"}</script>
		<p>See <a href="../fees">the fees</a>, <a href="file:///notes.txt">a file</a> and <a href="javascript:go()">a script</a>. `+prose)
	if p.Title != "Der Hafen" || p.Language != "de-AT" || p.Date != "2023-04-05" {
		t.Errorf("title %q, language %q, date %q", p.Title, p.Language, p.Date)
	}
	if got := p.Blocks[0].Links; !slices.Equal(got, []page.Link{{Text: "the fees", URL: "https://example.org/fees"}}) {
		t.Errorf("links: %v", got)
	}
}

func TestEscapeCodesDoNotGetThrough(t *testing.T) {
	p := web(t, "<title>A\x1b[2J</title><p>B\x1b[31m</p><pre>C\u009b0m</pre>")
	if got := p.Title + p.Text(); got != "A[2JB[31m\nC0m" {
		t.Errorf("text: %q", got)
	}
}
