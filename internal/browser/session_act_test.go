package browser_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
)

func (u user) wantFault(a browser.Action, want error) {
	u.t.Helper()
	if _, err := u.Act(u.t.Context(), a); !errors.Is(err, want) {
		u.t.Errorf("%s: got %v, want %v", a.Verb, err, want)
	}
}

func TestThePointerReachesControls(t *testing.T) {
	u := newUser(t, browser.SessionConfig{})

	u.story("a slotted button and a styled checkbox", func(t *testing.T, u user) {
		u.show(slotted + `<x-button onclick="out.append('trusted ' + event.isTrusted)">Save</x-button><p id=out></p>
			<label><input type=checkbox hidden><a href=/terms>The long terms</a> agreed</label>`)
		u.click("Save")
		u.click("The long terms agreed")
		wantEqual(t, "checked", u.find("The long terms agreed").Checked, true)
		wantEqual(t, "clicks", strings.Count(u.text(), "trusted true"), 1)
	})

	u.story("a cookie banner under a host without size", func(t *testing.T, u user) {
		u.show(`<button>Read</button><div style="height:2000px"></div><button>Far</button><div id=host style="width:0;height:0"></div>
			<script>host.attachShadow({mode: "open"}).innerHTML = '<div style="position:fixed;inset:0;background:#eee">We use cookies <button onclick="host.remove()">Reject all</button></div>'</script>`)
		if read, far, reject := u.find("Read"), u.find("Far"), u.find("Reject all"); !read.Covered || !far.Covered || !reject.Modal || reject.Covered {
			t.Errorf("got %+v", u.look().Controls)
		}
		u.wantFault(browser.Action{Verb: browser.Click, Control: u.find("Read").ID}, browser.ErrCovered)
		reject := u.find("Reject all").ID
		u.click("Reject all")
		u.click("Read")
		u.wantFault(browser.Action{Verb: browser.Click, Control: reject}, browser.ErrGone)
	})

	u.story("a shadow menu in a frame far down another site's page", func(t *testing.T, u user) {
		inner := otherSite(t, serve(t, routes{"/": html(slotted + `<div style="height:500px">Menu</div><x-button onclick="this.after('landed')">Open</x-button>`)}))
		u.show(`<div style="height:1500px"></div><iframe style="margin-left:170px;border:9px solid;padding:20px" src="` + inner + `"></iframe>`)
		u.click("Open")
		wantText(t, u.text(), "landed")
	})

	u.story("a combobox that is a div", func(t *testing.T, u user) {
		u.show(`<p>Colour</p><div id=box role=combobox aria-expanded=false onclick="list.hidden=false">Pick one</div>
			<ul id=list role=listbox hidden onclick="box.textContent=event.target.textContent;hidden=true"><li role=option>Red<li role=option>Teal</ul>`)
		u.wantFault(browser.Action{Verb: browser.Choose, Control: u.find("Colour").ID, Text: "Teal"}, browser.ErrUnsuited)
		u.click("Colour")
		u.click("Teal")
		wantEqual(t, "value", u.find("Colour").Value, "Teal")
	})

	u.story("an inner list and a page that grow as they scroll", func(t *testing.T, u user) {
		u.show(`<div aria-label=Rows style="height:80px;overflow:auto" onscroll="onscroll=null;this.append('Last row')"><div style="height:300px">Row</div></div>
			<div style="height:2000px"></div><p id=end>End</p>
			<script>new IntersectionObserver(([e]) => e.isIntersecting && fetch("/").then(() => end.append(" and more"))).observe(end)</script>`)
		u.do(browser.Scroll, "Rows", "")
		wantText(t, u.text(), "Last row")
		wantNoText(t, u.text(), "and more")
		u.act(browser.Action{Verb: browser.Scroll})
		wantText(t, u.text(), "and more")
	})

	u.story("a menu that opens under the pointer", func(t *testing.T, u user) {
		u.show(`<style>li ul { display: none; position: absolute; background: white } li:hover > ul { display: block }</style>
			<ul><li><span>Account</span><ul><li><a href=/bills>Bills</a></ul></ul>`)
		wantEqual(t, "hovers", u.find("Account").Hovers, true)
		u.do(browser.Hover, "Account", "")
		wantEqual(t, "navigated", u.click("Bills").Navigated, true)
		u.act(browser.Action{Verb: browser.Back})
		wantText(t, u.text(), "Account")
	})

	u.story("dragging by the browser and by script", func(t *testing.T, u user) {
		u.show(`<p draggable=true>Card</p><p id=knob style="cursor:grab" onmousedown="window.held=true">Knob</p>
			<div style="height:90px" ondragover="return false" ondrop="out.append('dropped ')">Done</div>
			<div class=dropzone style="height:90px" id=bin>Bin</div><p id=out></p>
			<script>onmouseup = (e) => window.held && e.target === bin && out.append("binned")</script>`)
		u.act(browser.Action{Verb: browser.Drag, Control: u.find("Card").ID, Target: u.find("Done").ID})
		u.act(browser.Action{Verb: browser.Drag, Control: u.find("Knob").ID, Target: u.find("Bin").ID})
		wantText(t, u.text(), "dropped binned")
	})

	u.story("a page that never settles", func(t *testing.T, u user) {
		s := serve(t, routes{"/never": neverAnswers, "/": html(`<button onclick="this.after('pressed')">Press</button><p id=clock></p>
			<script>setInterval(() => { clock.textContent = Math.random(); fetch("/tick") }, 30); (function again() { setTimeout(again, 20) })()</script>`)})
		u.open(s.URL)
		u.click("Press")
		wantText(t, u.text(), "pressed")
	})

	u.story("a page on a slow line is seen whole", func(t *testing.T, u user) {
		u.open(serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
			html("<p>Timetable")(w, r)
			_ = http.NewResponseController(w).Flush()
			// This is longer than a page that keeps changing is given.
			<-time.After(3 * time.Second)
			_, _ = w.Write([]byte("<button>Book</button>"))
		}}).URL)
		u.find("Book")
	})

	u.story("dialogs wait for an answer", func(t *testing.T, u user) {
		u.show(`<button onclick="alert('Hello'); out.append(prompt('Name?'), ' ', confirm('Delete?'))">Ask</button><p id=out></p>`)
		ask := u.find("Ask").ID
		u.click("Ask")
		u.wantFault(browser.Action{Verb: browser.Click, Control: ask}, browser.ErrUnsuited)
		for _, want := range []browser.Dialog{{Kind: "alert", Message: "Hello"}, {Kind: "prompt", Message: "Name?"}, {Kind: "confirm", Message: "Delete?"}} {
			if view := u.look(); view.Dialog == nil || *view.Dialog != want || len(view.Controls) > 0 {
				t.Fatalf("got %+v, want %+v", view, want)
			}
			u.act(browser.Action{Verb: browser.Answer, Accept: want.Kind != "confirm", Text: "Ada"})
		}
		wantText(t, u.text(), "Ada false")
	})

	u.story("a page that asks before it is left", func(t *testing.T, u user) {
		u.show(`<a href=/away>Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>`)
		for _, leaves := range []bool{false, true} {
			u.eventually(u.click("Leave"), func(browser.Effect) bool { return u.look().Dialog != nil })
			wantEqual(t, "navigated", u.act(browser.Action{Verb: browser.Answer, Accept: leaves}).Navigated, leaves)
		}
	})

	u.story("a new tab is read, left and closed", func(t *testing.T, u user) {
		s := serve(t, routes{"/": html(`<title>First</title><a href=/new target=_blank>Tides</a>`), "/new": html(`High at noon <button onclick="window.close()">Close</button>`)})
		u.open(s.URL)
		wantEqual(t, "opened", u.click("Tides").OpenedTab, true)
		wantText(t, string(u.read().Body), "High at noon")
		wantEqual(t, "the other tab", u.look().Tabs[0].Title, "First")
		u.act(browser.Action{Verb: browser.Switch, Target: u.look().Tabs[0].ID})
		u.find("Tides")
		u.act(browser.Action{Verb: browser.Switch, Target: u.look().Tabs[0].ID})
		u.eventually(u.click("Close"), func(browser.Effect) bool { return len(u.look().Tabs) == 0 })
		u.find("Tides")
	})

	u.story("an address that the gate refuses is an error", func(t *testing.T, u user) {
		private := forbidden(t)
		if _, err := u.Go(t.Context(), private.URL); !errors.Is(err, network.ErrOffline) && !errors.Is(err, network.ErrPrivate) {
			t.Errorf("got %v", err)
		}
		wantEqual(t, "connections", private.connections.Load(), 0)
	})
}

func TestFieldsTakeValues(t *testing.T) {
	u := newUser(t, browser.SessionConfig{})

	u.story("text replaces text, and a line break sends nothing", func(t *testing.T, u user) {
		u.show(`<form method=post><input aria-label=Town value=old><textarea aria-label=Note>old</textarea></form><div contenteditable aria-label=Body>old</div>`)
		long := strings.Repeat("word ", 40) + "Zürich"
		for name, texts := range map[string][2]string{"Town": {"a\nb", "a b"}, "Note": {"a\r\n\tb", "a\n\tb"}, "Body": {long, long}} {
			wantEqual(t, "held", holds(u.do(browser.Type, name, texts[0])), false)
			wantEqual(t, name, u.find(name).Value, texts[1])
		}
		u.do(browser.Type, "Town", "")
		wantEqual(t, "filled", u.find("Town").Filled, false)
		u.wantFault(browser.Action{Verb: browser.Press, Text: "Launch"}, browser.ErrUnsuited)
		wantEqual(t, "held after Enter", holds(u.do(browser.Press, "Town", "Enter")), true)
		u.release(false)
	})

	u.story("dates, pickers and lists", func(t *testing.T, u user) {
		u.show(`<input type=date aria-label=Day><input readonly aria-label=Return onfocus=""><input readonly aria-label=Price value=9>
			<select aria-label=Size onchange="this.after('changed')"><option>S<option>M<option disabled>L</select><select multiple aria-label=Extras><option>Ham<option>Egg<option>Rye</select>`)
		u.do(browser.Type, "Day", "2031-05-17")
		u.wantFault(browser.Action{Verb: browser.Type, Control: u.find("Day").ID, Text: "17 May"}, browser.ErrUnsuited)
		u.do(browser.Type, "Return", "18/05/2031")
		u.wantFault(browser.Action{Verb: browser.Type, Control: u.find("Price").ID, Text: "1"}, browser.ErrUnsuited)
		u.do(browser.Choose, "Size", "M")
		u.wantFault(browser.Action{Verb: browser.Choose, Control: u.find("Size").ID, Text: "L"}, browser.ErrUnsuited)
		u.do(browser.Choose, "Extras", "Ham")
		u.do(browser.Choose, "Extras", "Rye")
		for name, want := range map[string]string{"Day": "2031-05-17", "Return": "18/05/2031", "Price": "9", "Size": "M", "Extras": "Ham, Rye"} {
			wantEqual(t, name, u.find(name).Value, want)
		}
		wantText(t, u.text(), "changed")
	})

	u.story("suggestions come after a pause, and make way for the button", func(t *testing.T, u user) {
		s := serve(t, routes{"/towns": reply(http.StatusOK, "text/plain", "<li>Bergen<li>Berlin"), "/": html(`<input id=q aria-label=Town onblur="hits.innerHTML=''">
			<ul id=hits style="position:absolute;margin:0;padding:0;width:300px;background:white;cursor:default"></ul><p style="margin:0"><button onclick="this.after('went')">Go</button>
			<style>li { cursor: pointer }</style>
			<script>let t; q.onkeyup = (e) => { clearTimeout(t); if (e.key !== "Tab") t = setTimeout(async () => hits.innerHTML = await (await fetch("/towns")).text(), 400) }</script>`)})
		u.open(s.URL)
		u.do(browser.Type, "Town", "Ber")
		wantEqual(t, "role", u.find("Berlin").Role, browser.Option)
		u.click("Go")
		wantText(t, u.text(), "went")
	})

	u.story("a secret goes only to its origin, even if another frame takes the focus", func(t *testing.T, u user) {
		inner := otherSite(t, serve(t, routes{"/": html(`<input id=card aria-label=Card><script>setInterval(() => card.focus(), 1)</script>`)}))
		s := serve(t, routes{"/": html(`<input type=password aria-label=Password oninput="out.textContent='length '+value.length"><p id=out></p><iframe src="` + inner + `"></iframe>`)})
		u.open(s.URL)
		wantEqual(t, "origin", u.find("Card").Origin, inner)
		u.wantFault(browser.Action{Verb: browser.Type, Control: u.find("Card").ID, Text: "tangerine", SecretFor: s.URL}, browser.ErrWrongOrigin)
		u.act(browser.Action{Verb: browser.Type, Control: u.find("Password").ID, Text: "tangerine", SecretFor: s.URL})
		wantText(t, u.text(), "length 9")
		wantEqual(t, "the frame's field is filled", u.find("Card").Filled, false)
		u.do(browser.Type, "Card", "4242")
		wantEqual(t, "card", u.find("Card").Value, "4242")
	})

	u.story("a code fills a box for each digit", func(t *testing.T, u user) {
		s := serve(t, routes{"/": html(`<div oninput="out.append(event.target.value); event.target.nextElementSibling?.focus()">
			<input maxlength=1 aria-label=Code><input maxlength=1><input maxlength=1></div><p id=out></p>`)})
		u.open(s.URL)
		u.act(browser.Action{Verb: browser.Type, Control: u.find("Code").ID, Text: "739", SecretFor: s.URL})
		wantText(t, u.text(), "739")
		wantEqual(t, "the last digit", u.look().Controls[2].Value, "")
	})
}

func TestFilesGoUpAndComeDown(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "downloads")
	u := newUser(t, browser.SessionConfig{Downloads: folder})

	u.story("uploads", func(t *testing.T, u user) {
		file := filepath.Join(t.TempDir(), "cv.txt")
		if err := os.WriteFile(file, []byte("my life"), 0o600); err != nil {
			t.Fatal(err)
		}
		var got inbox
		u.open(serve(t, routes{"/in": got.take, "/": html(`<form method=post action=/in enctype=multipart/form-data><input type=file name=a aria-label=CV>
			<input type=file name=b id=more hidden><button type=button onclick="more.click()">Attach</button><button>Send</button></form>`)}).URL)
		u.wantFault(browser.Action{Verb: browser.Upload, Control: u.find("CV").ID, Files: []string{file + ".missing"}}, os.ErrNotExist)
		for _, name := range []string{"CV", "Attach"} {
			u.act(browser.Action{Verb: browser.Upload, Control: u.find(name).ID, Files: []string{file}})
		}
		wantEqual(t, "value", u.find("CV").Value, "cv.txt")
		u.click("Send")
		u.release(true)
		wantEqual(t, "files", strings.Count(strings.Join(got.all(), ""), "my life"), 2)
		if _, err := os.Stat(folder); err == nil {
			t.Error("the folder for downloads was made before it was needed")
		}
	})

	u.story("each download is asked for once, and overwrites nothing", func(t *testing.T, u user) {
		var asked atomic.Int32
		u.open(serve(t, routes{
			"/": html(`<button onclick="location='/file'">Export</button><a href=/file target=_blank>In a tab</a><a href=/file download>Link</a>
				<a download=.profile href="data:application/octet-stream,a,b">Made here</a>`),
			"/file": func(w http.ResponseWriter, r *http.Request) {
				asked.Add(1)
				w.Header().Set("Content-Disposition", `attachment; filename="bill.csv"`)
				reply(http.StatusOK, "text/csv", "a,b")(w, r)
			},
		}).URL)
		for _, step := range [][2]string{{"Export", "bill.csv"}, {"In a tab", "bill (2).csv"}, {"Link", "bill (3).csv"}, {"Made here", "profile"}} {
			effect := u.eventually(u.click(step[0]), func(e browser.Effect) bool { return len(e.Downloads) > 0 })
			content, _ := os.ReadFile(effect.Downloads[0])
			wantEqual(t, step[0], strings.Join(effect.Downloads, " ")+" "+string(content), filepath.Join(folder, step[1])+" a,b")
		}
		wantEqual(t, "requests", asked.Load(), 3)
		wantEqual(t, "other tabs", len(u.look().Tabs), 0)
	})
}

func TestASitesFileNameIsMadeSafe(t *testing.T) {
	for name, want := range map[string]string{
		"../../x.sh": "_.._x.sh", `a\b:c`: "a_b_c", "..": "download", "": "download", "-rf": "rf", "cv\u202efdp.exe": "cv_fdp.exe",
		strings.Repeat("é", 300) + "x.pdf": strings.Repeat("é", 97) + "x.pdf",
	} {
		wantEqual(t, name, browser.SafeFileName(name), want)
	}
}
