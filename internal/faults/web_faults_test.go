//go:build linux

package faults

import (
	"io"
	"net/http"
	"strings"
	"syscall"

	"github.com/localbrowse/localbrowse/run"
)

const botCheck = `<title>Just a moment...</title><form id="challenge-form"><p>Verify that you are human.</form>`

var pageFaults = []fault{
	skips("a page loops", markup(`<script>for (;;);</script>`), "did not load or answer within"),
	skips("a page never loads", neverAnswers, "did not load or answer within"),
	skips("a page redirects for ever", http.RedirectHandler("/", http.StatusFound).ServeHTTP, "redirects more than"),
	skips("a page is 100 MB", func(w http.ResponseWriter, r *http.Request) {
		markup("")(w, r)
		for range 100 {
			_, _ = io.WriteString(w, "<!--"+strings.Repeat("x", 1<<20)+"-->")
		}
	}, "larger than 16 MB"),
	skips("a page is a bot check", markupUnder(http.StatusServiceUnavailable, botCheck), "bot check"),
	withstands("a page never finishes loading", `<script async src="http://slow.test/"></script>`),
	withstands("a page opens dialogs and pop-ups", `<script>alert(1); confirm(2); prompt(3); open("http://slow.test/")</script>`),
	crashes("Chromium crashes", "--remote-debugging-pipe"),
	crashes("the driver crashes", "run-driver"),
	{name: "a tab crashes", onWeb: true, status: run.Incomplete, keeps: firstAnswer, says: []string{"figures.test", "crashed"},
		arrange: func(tr *trial) { tr.midPage(func() { tr.signal("--type=renderer", syscall.SIGKILL) }) }},
	{name: "the only page never loads", onWeb: true, limit: 2 * shortLimit, status: run.BudgetExceeded, keeps: firstAnswer, mayBeSkipped: true,
		arrange: func(tr *trial) {
			tr.web.host("figures.test", func(w http.ResponseWriter, r *http.Request) {
				tr.awaitsFirstAnswer()
				tr.struck.Store(true)
				neverAnswers(w, r)
			})
		}},
	{name: "every page is a bot check", onWeb: true, status: run.Blocked, says: []string{"Every page refused"},
		arrange: func(tr *trial) {
			tr.serves("builder.test", markupUnder(http.StatusForbidden, botCheck))
			tr.serves("figures.test", markupUnder(http.StatusForbidden, botCheck))
		}},
}

var searchFaults = []fault{
	{name: "DuckDuckGo answers 202 with a challenge", onWeb: true, status: run.Complete, says: []string{"proof of being human"},
		arrange: challengesDuckDuckGo},
	{name: "every engine is blocked", onWeb: true, status: run.Blocked, says: []string{"Every search engine refused"},
		arrange: func(tr *trial) {
			challengesDuckDuckGo(tr)
			tr.serves("searx.test", markupUnder(http.StatusTooManyRequests, ""))
		}},
	{name: "every engine blocks mid-run", onWeb: true, status: run.Blocked, keeps: firstAnswer, says: []string{"Every search engine refused"},
		arrange: func(tr *trial) {
			tr.afterFirstPage(func() { tr.web.host("searx.test", markupUnder(http.StatusTooManyRequests, "")) })
		}},
	{name: "there is no network", onWeb: true, status: run.Unavailable, says: []string{"No search engine could be reached"},
		arrange: func(tr *trial) { tr.web.stop(); tr.struck.Store(true) }},
	{name: "the network goes between two items", onWeb: true, status: run.Unavailable, keeps: firstAnswer, says: []string{"Check the network"},
		arrange: func(tr *trial) { tr.afterFirstPage(tr.web.stop) }},
	{name: "the network goes while a page loads", onWeb: true, status: run.Unavailable, keeps: firstAnswer, says: []string{"Check the network"},
		arrange: func(tr *trial) { tr.midPage(tr.web.stop) }},
}

// skips is a bad page at the top of the results, which the report must name with its reason.
func skips(name string, page http.HandlerFunc, reason string) fault {
	return fault{name: name, onWeb: true, status: run.Complete, says: []string{"bad.test", reason}, arrange: func(tr *trial) {
		tr.serves("bad.test", page)
		tr.web.rankFirst("http://bad.test/")
	}}
}

// withstands is unruly markup on a page that the answer needs.
func withstands(name, unruly string) fault {
	return fault{name: name, onWeb: true, status: run.Complete, arrange: func(tr *trial) {
		tr.web.host("slow.test", neverAnswers)
		tr.serves("figures.test", aboutTunnel(figuresText+unruly))
	}}
}

func crashes(name, command string) fault {
	return fault{name: name, onWeb: true, status: run.Complete, arrange: func(tr *trial) {
		tr.midPage(func() { tr.signal(command, syscall.SIGKILL) })
	}}
}

func challengesDuckDuckGo(tr *trial) {
	tr.serves("duckduckgo.test", markupUnder(http.StatusAccepted, botCheck))
	tr.sourceFlags = append([]string{"--search", "duckduckgo=http://duckduckgo.test/html/"}, tr.sourceFlags...)
}

// serves puts a faulty site on the web.
func (tr *trial) serves(host string, site http.HandlerFunc) {
	tr.web.host(host, func(w http.ResponseWriter, r *http.Request) {
		tr.struck.Store(true)
		site(w, r)
	})
}

// afterFirstPage has something happen when the model first reads a page. The second item needs that answer for its search.
func (tr *trial) afterFirstPage(happen func()) {
	tr.objective, tr.answer = "Who built the Orvel tunnel, and where was she born?", []string{builder, "Tessick"}
	tr.model.follow(script{before: func(c *call) bool {
		if c.Reads("") && !tr.struck.Swap(true) {
			happen()
		}
		return false
	}})
}
