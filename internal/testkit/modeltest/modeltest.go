// Package modeltest gives tests a scripted model: a simple, honest reader that fails the test on a call that it does
// not expect. It knows a prompt by the template that it came from, so tests outlive any change of wording.
package modeltest

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Call is one request to the model.
type Call struct {
	// Template names what the prompt was made from, and Fields are those that it shows.
	Template string
	prompts.Fields
	Prompt string
	// Labels are those of a choice. A verdict's labels come in the order yes, no, unknown.
	Labels []string
	// Number counts from 1.
	Number int
	// Abandoned is closed when the caller gives up.
	Abandoned <-chan struct{}
}

// Verdict gives the label for yes or for no.
func (c Call) Verdict(isYes bool) string {
	if isYes {
		return c.Labels[0]
	}
	return c.Labels[1]
}

// Reads reports whether the model is shown passages for a question that has the cue.
func (c Call) Reads(cue string) bool { return len(c.Passages) > 0 && containsFold(c.Question, cue) }

// Script gives the reply to a call. It may be called for several at once.
type Script func(Call) string

// Says is the script of one fixed reply.
func Says(reply string) Script { return func(Call) string { return reply } }

// Model is the scripted model. It is a [model.Writer], which knows no schemas or log-probabilities.
type Model struct {
	tb testing.TB

	mu      sync.Mutex
	scripts map[string]Script
	alter   func(Call, string) string
	calls   []Call
}

// New gives a model that answers as an honest reader would.
func New(tb testing.TB) *Model { return &Model{tb: tb, scripts: maps.Clone(honest)} }

// On replaces the script of one template.
func (m *Model) On(template string, script Script) {
	if prompts.Trees()[template] == nil {
		m.tb.Errorf("there is no template %q", template)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[template] = script
}

// Alter passes every later reply through a function, which may also hold it up. Nil leaves replies alone.
func (m *Model) Alter(alter func(c Call, reply string) string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.alter = alter
}

// Before has something happen before every later reply. It takes the place of Alter's function.
func (m *Model) Before(happen func(Call)) {
	m.Alter(func(c Call, reply string) string { happen(c); return reply })
}

// Calls gives the calls since the last Forget.
func (m *Model) Calls() []Call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.calls)
}

// Prompts gives the prompts of Calls.
func (m *Model) Prompts() (texts []string) {
	for _, c := range m.Calls() {
		texts = append(texts, c.Prompt)
	}
	return texts
}

// Forget drops the calls so far, so that the next has the number 1.
func (m *Model) Forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.calls = nil
}

// Reply answers a prompt. Without labels, those of a choice are taken from its template.
func (m *Model) Reply(ctx context.Context, prompt string, labels ...string) (c Call, reply string) {
	c = Call{Prompt: prompt, Labels: labels, Abandoned: ctx.Done()}
	if c.Template, c.Fields = recognise(prompt); c.Template != "" && labels == nil {
		c.Labels = labelsShown(c.Template, len(c.Options))
	}
	m.mu.Lock()
	c.Number = len(m.calls) + 1
	m.calls = append(m.calls, c)
	script, alter := m.scripts[c.Template], m.alter
	m.mu.Unlock()
	if script == nil {
		m.tb.Errorf("the scripted model has no script for the template %q; give it one with On, or in honest.go:\n%s", c.Template, prompt)
		return c, ""
	}
	if reply = script(c); alter != nil {
		reply = alter(c, reply)
	}
	return c, reply
}

// Name is that of a [model.Writer].
func (m *Model) Name() string { return "scripted" }

// Write is that of a [model.Writer].
func (m *Model) Write(ctx context.Context, request model.Request) (model.Reply, error) {
	c, reply := m.Reply(ctx, request.Messages[len(request.Messages)-1].Content, request.Choices...)
	return model.Reply{Text: reply, PromptTokens: len(c.Prompt) / 4, WrittenTokens: 2}, ctx.Err()
}

// Serve starts a server in OpenAI's style until the test ends, and gives its address. A label has odds of 90%.
func (m *Model) Serve() string {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"object":"list","data":[{"id":%q,"object":"model"}]}`, m.Name())
	})
	routes.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []model.Message }
		body, _ := io.ReadAll(r.Body) // Only once it is read to its end does the server see a caller leave.
		if json.Unmarshal(body, &request) != nil || len(request.Messages) == 0 {
			http.Error(w, "the call has no messages", http.StatusBadRequest)
			return
		}
		c, reply := m.Reply(r.Context(), request.Messages[len(request.Messages)-1].Content)
		text, _ := json.Marshal(reply) // A string always marshals.
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"choices":[{"message":{"content":%s},"finish_reason":"stop",
			"logprobs":{"content":[{"top_logprobs":[{"token":%[1]s,"logprob":-0.1}]}]}}],
			"usage":{"prompt_tokens":%d,"completion_tokens":2}}`, text, len(c.Prompt)/4)
	})
	server := httptest.NewServer(routes)
	m.tb.Cleanup(server.Close)
	return server.URL + "/v1"
}
