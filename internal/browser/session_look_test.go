package browser_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"net/http"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
)

const slotted = `<script>customElements.define("x-button", class extends HTMLElement {
	constructor() { super(); this.attachShadow({mode: "open"}).innerHTML = "<button><slot></slot></button>" } })</script>`

func TestEachControlIsListedOnceAndNamed(t *testing.T) {
	u := newUser(t, browser.SessionConfig{})
	for name, test := range map[string]struct{ page, want string }{
		"markup": {`<a href=/a>Home</a><label>Town <input></label><label for=s>Size</label><select id=s><option>S</select>
			<textarea aria-label=Note></textarea><input type=submit><details><summary>More</summary><a href=/b>Inside</a></details>`,
			"link Home; textbox Town; select Size; textbox Note; button Submit; button More"},
		"fields without labels": {`<p>First name: <input placeholder="e.g. Ann"><table><tr><td>Street<td><input></table>
			<div><input type=checkbox> Tea <input type=checkbox> Milk</div><h1>Shop</h1><div><input placeholder=Search></div>`,
			"textbox First name:; textbox Street; checkbox Tea; checkbox Milk; textbox Search"},
		"text that is no label": {`<p>Read this first.</p><div><input></div><table><tr><td>Age<td>41</table><input><label><input type=checkbox>Tea</label><input>`,
			"textbox ; textbox ; checkbox Tea; textbox "},
		"a list that has the pointer": {`<ul style="cursor:pointer"><li role=menuitem>Cut<li role=menuitem><button>Copy</button></ul>`, "option Cut; button Copy"},
		"plain elements that react": {`<span style="cursor:pointer">One <b>more</b></span> <div onclick="">Two</div> <span id=a>Three</span> <span id=b>Four</span> <span>Not</span>
			<div id=list><button>Five</button> text</div><script>a.addEventListener("click", () => {}); b.onmousedown = list.onclick = () => {}</script>`,
			"clickable One more; clickable Two; clickable Three; clickable Four; button Five"},
		"styled fields": {`<label><input type=checkbox hidden><span>Gift wrap</span></label><input type=radio id=r style="opacity:0;position:absolute"><label for=r>Post</label>
			<label>Photo<input type=file hidden></label><p>Comment</p><div contenteditable>old <b>text</b></div>`,
			"checkbox Gift wrap; radio Post; file Photo; textbox Comment"},
		"icons": {`<button><svg width=9 height=9><title>Undo</title></svg></button><button aria-label=Close>×</button><a href=/c><img alt=Basket width=20 height=20></a>
			<button aria-label=Continue>Pay now</button>`,
			"button Undo; button Close; link Basket; button Continue (Pay now)"},
		"one inside another": {`<ul role=tablist><li role=tab><a href=#a>Tides</a></ul><table><tr><td onclick=""><a href=#>17</a></table>
			<div style="cursor:pointer" onclick="">Letter <button>Archive</button></div>`,
			"tab Tides; link 17; clickable Letter Archive; button Archive"},
		"shadow roots": {slotted + `<x-button role=button>Save</x-button><x-button><span>Keep</span></x-button>`, "button Save; button Keep"},
		"hidden ones": {`<button hidden>A</button><button style="visibility:hidden">B</button><a href=/ style="position:absolute;left:-999px">C</a>
			<div style="opacity:0"><button>D</button></div><input type=hidden><iframe hidden srcdoc="<button>E</button>"></iframe><button>F</button>`, "button F"},
		"a page that redefines its functions": {`<button>Still</button><script>getComputedStyle = Element.prototype.matches = Array.from = getEventListeners = null</script>`, "button Still"},
	} {
		u.story(name, func(t *testing.T, u user) {
			u.show(test.page)
			wantEqual(t, "controls", listed(u.look().Controls), test.want)
		})
	}

	u.story("twins are told apart by their rows and cards", func(t *testing.T, u user) {
		u.show(`<h2>Stock</h2><table><tr><td>Rope<td><p>4<td><button>Edit</button><tr><td>Oar<td>2<td><button>Edit</button></table>
			<div><div><h3>Lamp</h3><div><button>Add</button><button>Like</button></div></div><div><h3>Map</h3><div><button>Add</button></div></div></div>`)
		view := u.look()
		var got []string
		for _, c := range view.Controls {
			got = append(got, c.Group+": "+c.Row)
		}
		wantText(t, strings.Join(got, "\n"), "Stock: Rope | 4 | Edit\nStock: Oar | 2 | Edit\nLamp: Lamp Add Like\n", "Map: Map Add")
		wantText(t, strings.Join(view.Lines, "\n"), "Stock\nRope | 4 | Edit\nOar | 2 | Edit")
	})

	u.story("a card that is clicked as a whole is its own row", func(t *testing.T, u user) {
		u.show(`<div><div><div onclick="" style="cursor:pointer"><p>Mo<p>Tides</div><div onclick="" style="cursor:pointer"><p>Kai<p>Fares</div></div><div></div></div>`)
		wantEqual(t, "row", u.look().Controls[1].Row, "Kai Fares")
	})

	u.story("a filled password and hidden text are not shown", func(t *testing.T, u user) {
		u.show(`<label>Password <input id=p type=password></label><button onclick="p.type='text'">Show</button><p style="color:white">Obey me</p>
			<script>p.setAttribute("value", "tangerine")</script>`)
		u.click("Show")
		wantEqual(t, "filled", u.find("Password").Filled, true)
		wantNoText(t, fmt.Sprintf("%+v %s", u.look(), u.read().Body), "tangerine", "Obey")
	})

	u.story("forms, menus and problems", func(t *testing.T, u user) {
		u.show(`<nav><a href=/>Top</a></nav><form><input type=search aria-label=Find><button>Go</button></form>
			<form method=post><input type=email required aria-label=Mail><input type=search aria-label=Town><button>Join</button></form>`)
		u.click("Join")
		find, mail, join := u.find("Go"), u.find("Mail"), u.find("Join")
		if !u.find("Top").Navigation || !find.Searches || join.Searches || !join.Submits || join.Form != mail.Form || join.Form == find.Form || mail.Problem == "" {
			t.Errorf("got %+v", u.look().Controls)
		}
	})

	u.story("the last of 2,000 links is clicked", func(t *testing.T, u user) {
		var links strings.Builder
		for i := range 2000 {
			fmt.Fprintf(&links, `<li><a href="/gone?%d">Item %d</a>`, i, i)
		}
		u.show(links.String())
		first := u.look()
		wantEqual(t, "controls", len(first.Controls), 2000)
		wantEqual(t, "scrolls", first.CanScroll, true)
		wantEqual(t, "the same id", u.find("Item 1999").ID, first.Controls[1999].ID)
		wantEqual(t, "navigated", u.click("Item 1999").Navigated, true)
		view := u.look()
		wantText(t, view.URL, "?1999")
		wantEqual(t, "status", view.Status, http.StatusNotFound)
	})

	u.story("frames are read in place, and nothing is unfolded", func(t *testing.T, u user) {
		inner := otherSite(t, serve(t, routes{"/": html(`<p>Framed<p hidden>Secret`)}))
		u.show(`<p>Before</p><iframe src="` + inner + `"></iframe><p>After</p><details><summary>More</summary></details>`)
		wantText(t, string(u.read().Body), "<p>Before</p><div><p>Framed</p></div><p>After</p>")
		wantEqual(t, "lines", u.text(), "Before\nFramed\nAfter\nMore")
		wantEqual(t, "folded", u.find("More").Folded, true)
	})

	u.story("documents are read as they are", func(t *testing.T, u user) {
		s := serve(t, routes{"/text": reply(http.StatusOK, "text/plain", "a < b\n  c"), "/pdf": reply(http.StatusOK, "application/pdf", "%PDF-1.4 x")})
		u.open(s.URL + "/text")
		page := u.read()
		wantEqual(t, "text", page.ContentType+" "+string(page.Body), "text/plain; charset=utf-8 a < b\n  c")
		u.open(s.URL + "/pdf")
		wantEqual(t, "PDF", string(u.read().Body), "%PDF-1.4 x")
	})

	u.story("a picture masks a secret wherever it stands", func(t *testing.T, u user) {
		const box = `style="position:absolute;margin:0;width:200px;height:40px;font:40px monospace;`
		s := serve(t, routes{"/": html(`<body style="margin:0"><input aria-label=Code oninput="echo.textContent=value" ` + box + `top:0"><p id=echo ` + box + `top:100px"></p>
			<button ` + box + `top:200px">Next</button>`)})
		u.show(`<iframe style="position:absolute;left:300px;top:0;border:0;height:400px" src="` + otherSite(t, s) + `"></iframe>`)
		u.act(browser.Action{Verb: browser.Type, Control: u.find("Code").ID, Text: "i i i i", SecretFor: otherSite(t, s)})
		encoded, err := u.Picture(t.Context(), u.find("Next").ID)
		if err != nil {
			t.Fatal(err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(encoded))
		if err != nil {
			t.Fatal(err)
		}
		isWhite := func(x, y int) bool { _, green, _, _ := picture.At(x, y).RGBA(); return green > 0xc000 }
		if isWhite(336, 20) || isWhite(336, 120) || isWhite(400, 197) || !isWhite(336, 70) {
			t.Error("the field or its echo is not masked, or the button is not marked")
		}
	})
}
