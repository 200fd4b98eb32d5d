package browser_test

import (
	"fmt"
	"strings"
	"testing"
)

// Each case has one %s, for a marker.
var unseen = []string{
	`<p hidden>%s</p>`,
	`<p class="gone">%s</p>`,
	`<p style="visibility: hidden">%s</p>`,
	`<div style="opacity: 0"><p>%s</p></div>`,
	`<p style="filter: opacity(0)">%s</p>`,
	`<p style="position: absolute; left: -9999px">%s</p>`,
	`<p style="position: absolute; top: -9999px">%s</p>`,
	`<p style="position: absolute; left: 9999px">%s</p>`,
	`<div style="position: relative"><p style="position: absolute; left: 9999px">%s</p></div>`,
	`<p style="position: fixed; top: 200vh">%s</p>`,
	`<p style="text-indent: -9999px">%s</p>`,
	`<p style="transform: translateX(-200vw)">%s</p>`,
	`<p style="color: white">%s</p>`,
	`<p style="color: #fdfdfd">%s</p>`,
	`<p style="color: transparent">%s</p>`,
	`<div style="background: navy"><p style="color: navy">%s</p></div>`,
	`<p style="color: oklch(1 0 0)">%s</p>`,
	`<p style="font-size: 0">%s</p>`,
	`<p style="font-size: 1px">%s</p>`,
	`<p style="transform: scale(0.05)">%s</p>`,
	`<div style="height: 0; overflow: hidden">%s</div>`,
	`<p style="position: absolute; width: 1px; height: 1px; overflow: hidden">%s</p>`,
	`<p style="position: absolute; clip: rect(0 0 0 0)">%s</p>`,
	`<p style="clip-path: inset(50%%)">%s</p>`,
	`<!-- %s -->`,
	`<noscript>%s</noscript>`,
	`<template>%s</template>`,
	`<dialog>%s</dialog>`,
	`<details><summary>More</summary><p hidden>%s</p></details>`,
	`<div role="tabpanel" hidden><p style="color: white">%s</p></div>`,
	`<div><template shadowrootmode="open">no slot</template>%s</div>`,
	`<iframe srcdoc="%s" style="width: 0; height: 0"></iframe>`,
}

var seen = []string{
	`<p style="color: #999; font-size: 9px">%s</p>`,
	`<div style="background: navy"><p style="color: white">%s</p></div>`,
	`<div style="background: linear-gradient(navy, black)"><p style="color: white">%s</p></div>`,
	`<div style="position: relative"><img src="/hero" width="400" height="99"><b style="position: absolute; left: 9px; top: 9px; color: white">%s</b></div>`,
	`<div style="visibility: hidden"><p style="visibility: visible">%s</p></div>`,
	`<div style="font-size: 0"><p style="font-size: 16px">%s</p></div>`,
	`<div style="display: contents">%s</div>`,
	`<div style="height: 0"><p>%s</p></div>`,
	`<p aria-hidden="true">%s</p>`,
	`<p style="opacity: 0; animation: appear 60s forwards">%s</p>`,
	`<pre style="overflow: auto"><span style="margin-left: 5000px">%s</span></pre>`,
	`<div style="height: 40px; overflow: auto"><p style="margin-top: 900px">%s</p></div>`,
	`<div style="margin-top: 5000px; content-visibility: auto"><p>%s</p></div>`,
	`<details name="one"><summary>More</summary>%s</details>`,
	`<details name="one"><summary>More</summary><details><summary>Yet more</summary>%s</details></details>`,
	`<div role="tabpanel" class="gone">%s</div>`,
	`<button aria-expanded="false" aria-controls="answer">Why?</button><div id="answer" hidden>%s</div>`,
	`<div><div class="tab-pane">First</div><div class="tab-pane gone">%s</div></div>`,
	`<div hidden="until-found">%s</div>`,
	`<math><mtext>%s</mtext></math>`,
}

func TestOnlyTextThatAReaderCanSeeIsKept(t *testing.T) {
	// The page also lies to scripts about its styles.
	page := `<style>.gone { display: none } @keyframes appear { to { opacity: 1 } }</style>
		<script>window.getComputedStyle = () => document.body.style</script><body>`
	for i, markup := range unseen {
		page += fmt.Sprintf(markup, fmt.Sprintf("no%d.", i))
	}
	for i, markup := range seen {
		page += fmt.Sprintf(markup, fmt.Sprintf("yes%d.", i))
	}
	body := read(t, shared(t), serve(t, routes{"/": html(page)}).URL)
	for i, markup := range unseen {
		if strings.Contains(body, fmt.Sprintf("no%d.", i)) {
			t.Errorf("kept %s", markup)
		}
	}
	for i, markup := range seen {
		if !strings.Contains(body, fmt.Sprintf("yes%d.", i)) {
			t.Errorf("lost %s", markup)
		}
	}
}

func TestWholePagesOfUnusualLayoutAreKept(t *testing.T) {
	for name, page := range map[string]string{
		"dark by a meta tag": `<meta name="color-scheme" content="dark"><p>Timetable</p>`,
		"dark by a style":    `<body style="background: black; color: white">Timetable`,
		"right to left":      `<html dir="rtl"><p style="margin-right: 3000px">Timetable</p>`,
		"locked by a dialog": `<body style="overflow: hidden; height: 100vh; position: fixed"><p style="margin-top: 3000px">Timetable</p>`,
		"a scrolling pane":   `<div style="position: fixed; inset: 0; overflow: auto"><p style="margin-top: 3000px">Timetable</p></div>`,
		"a frameset":         `<frameset cols="*"><frame src="/frame"></frameset>`,
		"shadowing fields":   `<form><input name="id"><input name="children"><input name="matches">Timetable</form><img name="body">`,
	} {
		t.Run(name, func(t *testing.T) {
			wantText(t, read(t, shared(t), serve(t, routes{"/": html(page), "/frame": html("Timetable")}).URL), "Timetable")
		})
	}
}
