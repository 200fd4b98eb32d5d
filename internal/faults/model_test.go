//go:build linux

package faults

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
)

// modelServer is the scripted model behind Ollama's API and OpenAI's, with all the ways in which a server goes wrong.
type modelServer struct {
	*server
	scripted *modeltest.Model
	mu       sync.Mutex
	script   script
}

// script says how the server departs from its usual self.
type script struct {
	// listing, if set, answers whatever is not a call to the model.
	listing http.HandlerFunc
	// before may change a call's reply, or write one itself. It reports whether it wrote one.
	before func(*call) bool
}

// call is one request to the model, with the reply that it is about to get.
type call struct {
	http.ResponseWriter
	request *http.Request
	modeltest.Call
	isChoice bool

	reply, reasoning string
	isCut            bool
}

func newModelServer(tb testing.TB) *modelServer {
	m := &modelServer{scripted: modeltest.New(tb)}
	m.server = newServer(tb, m.serve)
	return m
}

func (m *modelServer) follow(s script) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script = s
}

// prompts gives the prompts that have come since it was last called.
func (m *modelServer) prompts() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.scripted.Forget()
	return m.scripted.Prompts()
}

func (m *modelServer) serve(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	s := m.script
	m.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch {
	case slices.Contains([]string{"/api/chat", "/v1/chat/completions"}, r.URL.Path):
		if c := m.take(w, r); c != nil && (s.before == nil || !s.before(c)) {
			c.answer()
		}
	case s.listing != nil:
		s.listing(w, r)
	case r.URL.Path == "/api/tags":
		_, _ = io.WriteString(w, `{"models":[{"name":"scripted"}]}`)
	default:
		http.Error(w, `{"error":"not found"}`, http.StatusNotFound)
	}
}

// take gives nil for a request that broke off.
func (m *modelServer) take(w http.ResponseWriter, r *http.Request) *call {
	var request struct {
		Messages []struct{ Content string }
		Logprobs bool
	}
	if body, err := io.ReadAll(r.Body); err != nil || json.Unmarshal(body, &request) != nil {
		return nil
	}
	c := &call{ResponseWriter: w, request: r, isChoice: request.Logprobs}
	m.mu.Lock()
	defer m.mu.Unlock()
	c.Call, c.reply = m.scripted.Reply(r.Context(), request.Messages[len(request.Messages)-1].Content)
	return c
}

func (c *call) answer() {
	ending, odds := "stop", "[]"
	if c.isCut {
		ending = "length"
	}
	if c.isChoice {
		odds = fmt.Sprintf(`[{"top_logprobs":[{"token":%s,"logprob":-0.01}]}]`, quoted(c.reply))
	}
	if c.request.URL.Path == "/api/chat" {
		c.send(`{"message":{"content":%s,"thinking":%s},"logprobs":%s,"done":true,"done_reason":%q,"prompt_eval_count":%d,"eval_count":2}`,
			quoted(c.reply), quoted(c.reasoning), odds, ending, len(c.Prompt)/4)
		return
	}
	c.send(`{"choices":[{"message":{"content":%s,"reasoning_content":%s},"logprobs":{"content":%s},"finish_reason":%q}],"usage":{"prompt_tokens":%d,"completion_tokens":2}}`,
		quoted(c.reply), quoted(c.reasoning), odds, ending, len(c.Prompt)/4)
}

func (c *call) send(format string, args ...any) {
	_, _ = fmt.Fprintf(c, format+"\n", args...)
	flush(c.ResponseWriter)
}

// sendWord streams a part of a reply that is not its last.
func (c *call) sendWord() { c.send(`{"message":{"content":"Well "},"done":false}`) }

func (c *call) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *call) hang() { <-c.request.Context().Done() }

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text)
	return encoded
}
