//go:build linux

package faults

import (
	"io"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/localbrowse/localbrowse/run"
)

const forEver = math.MaxInt

var firstAnswer = []string{builder}

var modelFaults = []fault{
	{name: "the model server is absent", status: run.Unavailable, says: []string{"no model server answers at", "ollama serve"},
		arrange: func(tr *trial) { tr.model.stop(); tr.struck.Store(true) }},
	{name: "the model server has no model", status: run.Unavailable, says: []string{"ollama pull"},
		arrange: lists(func(string) string { return `{"models":[]}` })},
	{name: "LM Studio is named without v1", status: run.Complete,
		arrange: lists(func(path string) string {
			if path == "/v1/models" {
				return `{"data":[{"id":"scripted"}]}`
			}
			return `{"error":"Unexpected endpoint or method. Returning 200 anyway"}`
		})},
	{name: "the model server dies mid-reply", limit: shortLimit, status: run.BudgetExceeded, keeps: firstAnswer, tells: []string{"Waiting for the model server"},
		arrange: func(tr *trial) {
			tr.during(1, func(c *call) bool { c.sendWord(); tr.model.stop(); return true })
		}},
	{name: "the model server dies and comes back", status: run.Complete, tells: []string{"nothing listens there"},
		arrange: func(tr *trial) {
			tr.during(1, func(c *call) bool {
				c.sendWord()
				tr.model.stop()
				tr.awaits("nothing listens there")
				tr.model.start()
				return true
			})
		}},
	{name: "the model server answers 429", status: run.Complete, arrange: refuses(2, http.StatusTooManyRequests)},
	{name: "the model server answers 503", status: run.Complete, arrange: refuses(2, http.StatusServiceUnavailable)},
	{name: "the model server answers 503 for ever", limit: shortLimit, status: run.BudgetExceeded, keeps: firstAnswer,
		arrange: refuses(forEver, http.StatusServiceUnavailable)},
	{name: "the model server answers 500 for ever", status: run.Unavailable, keeps: firstAnswer, says: []string{"keeps failing"},
		arrange: refuses(forEver, http.StatusInternalServerError)},
	{name: "the model server never sends headers", limit: shortLimit, status: run.BudgetExceeded, keeps: firstAnswer,
		arrange: replies(forEver, (*call).hang)},
	{name: "the model stalls mid-stream", limit: shortLimit, status: run.BudgetExceeded, keeps: firstAnswer,
		arrange: replies(forEver, func(c *call) { c.sendWord(); c.hang() })},
	{name: "the model trickles for ever", limit: shortLimit, status: run.BudgetExceeded, keeps: firstAnswer,
		arrange: replies(forEver, func(c *call) {
			for ; c.request.Context().Err() == nil; time.Sleep(100 * time.Millisecond) {
				c.sendWord()
			}
		})},
	{name: "an error comes mid-stream under 200", status: run.Complete,
		arrange: replies(1, func(c *call) { c.sendWord(); c.send(`{"error":"the runner has stopped"}`) })},
	{name: "the model is unloaded", status: run.Complete, arrange: refuses(2, http.StatusNotFound)},
	{name: "the model is silent while it reads", status: run.Complete, tells: []string{"still working"},
		arrange: func(tr *trial) { tr.midRun(func() { tr.awaits("still working") }) }},
	{name: "the server finds a prompt too long", status: run.Unverified, keeps: wholeAnswer,
		arrange: replies(forEver, func(c *call) {
			http.Error(c, `{"error":"the input exceeds the context length"}`, http.StatusBadRequest)
		})},
	{name: "the model replies in prose", status: run.Unverified, keeps: wholeAnswer, arrange: says("Certainly! Let me think about that.")},
	{name: "the model replies with fenced JSON", status: run.Unverified, keeps: wholeAnswer, arrange: says("```json {\"done\": true}```")},
	{name: "the model replies with an empty object", status: run.Unverified, keeps: wholeAnswer, arrange: says("{}")},
	{name: "the model replies with a placeholder", status: run.Unverified, keeps: wholeAnswer, arrange: says(`{"answer": "string"}`)},
	{name: "every reply is cut at the cap", status: run.Unverified, keeps: wholeAnswer,
		arrange: alters(func(c *call) { c.reply, c.isCut = "The answer to", true })},
	{name: "the model spends its tokens thinking", status: run.Complete,
		arrange: func(tr *trial) {
			tr.during(1, func(c *call) bool { c.reply, c.isCut = "<think>First I", true; return false })
		}},
	{name: "the answer is in reasoning_content", status: run.Complete,
		arrange: func(tr *trial) {
			tr.modelFlags = slices.Replace(tr.modelFlags, 1, 2, tr.model.url()+"/v1")
			alters(func(c *call) { c.reply, c.reasoning = "", c.reply })(tr)
		}},
}

func lists(body func(path string) string) func(*trial) {
	return func(tr *trial) {
		tr.model.follow(script{listing: func(w http.ResponseWriter, r *http.Request) {
			tr.struck.Store(true)
			_, _ = io.WriteString(w, body(r.URL.Path))
		}})
	}
}

func replies(count int, reply func(*call)) func(*trial) {
	return func(tr *trial) { tr.during(count, func(c *call) bool { reply(c); return true }) }
}

// refuses repeats the caller's key in its error, as careless servers do.
func refuses(count, status int) func(*trial) {
	return replies(count, func(c *call) { http.Error(c, "not now, "+c.request.Header.Get("Authorization"), status) })
}

func alters(alter func(*call)) func(*trial) {
	return func(tr *trial) { tr.during(forEver, func(c *call) bool { alter(c); return false }) }
}

func says(reply string) func(*trial) { return alters(func(c *call) { c.reply = reply }) }
