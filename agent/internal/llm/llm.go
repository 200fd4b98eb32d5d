// Package llm is the only caller of the model in a research run. It journals each reply, keeps the run's turn on the
// server, and counts the cost.
//
// A call gives no error. It reports false when there is no reply to go by, and Err says why the model is no longer asked.
package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/memo"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// Model answers one request.
type Model interface {
	Ask(context.Context, model.Request) (model.Reply, error)
}

// Turn is a run's turn on a model server that other runs use too.
type Turn interface {
	// Hold keeps the turn from the next call until Release.
	Hold()
	Release()
}

// Observer is told of each call. A reply that came from the journal is not isNew.
type Observer func(call run.Decision, isNew bool)

// Client asks one run's model. It is safe for concurrent use.
type Client struct {
	*account
	observe Observer
	onText  func(string)
}

// account is what the clients of one run share.
type account struct {
	model   Model
	turn    Turn
	journal *journal.Journal
	replies memo.Memo[model.Reply]

	mu    sync.Mutex
	usage run.Usage
	err   error
}

// New gives a client. Without a model every call reports false. The turn may be nil.
func New(asked Model, turn Turn, record *journal.Journal) Client {
	return Client{&account{model: asked, turn: turn, journal: record}, func(run.Decision, bool) {}, nil}
}

// Observed gives a client of the same account whose calls are shown to observe.
func (c Client) Observed(observe Observer) Client { return Client{c.account, observe, c.onText} }

// Streamed gives a client of the same account whose replies are shown to onText as they grow.
func (c Client) Streamed(onText func(soFar string)) Client {
	return Client{c.account, c.observe, onText}
}

// HasModel reports whether the run was given a model, whether or not that has failed since.
func (c Client) HasModel() bool { return c.model != nil }

// Available reports whether the model can be asked.
func (c Client) Available() bool { return c.HasModel() && c.Err() == nil }

// Err is the failure after which the model is no longer asked.
func (c Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Usage is the cost so far, with that of replies from the journal.
func (c Client) Usage() run.Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

// Release lets other runs use the model. Call it before slow work, and not between calls that share a start.
func (c Client) Release() {
	if c.turn != nil {
		c.turn.Release()
	}
}

// Odds are the chances of a choice's labels.
type Odds map[string]float64

// Choose asks for one of the labels.
func (c Client) Choose(ctx context.Context, prompt string, fields prompts.Fields, labels ...string) (Odds, bool) {
	reply, ok := c.ask(ctx, prompt, fields, model.Request{Choices: labels})
	return reply.Odds, ok && reply.Text != ""
}

// Letters gives the odds of each of the fields' options, which the prompt lists by letter.
func (c Client) Letters(ctx context.Context, prompt string, fields prompts.Fields) ([]float64, bool) {
	labels, odds := make([]string, len(fields.Options)), make([]float64, len(fields.Options))
	for i := range labels {
		labels[i] = prompts.Letter(i)
	}
	byLabel, ok := c.Choose(ctx, prompt, fields, labels...)
	for i, label := range labels {
		odds[i] = byLabel[label]
	}
	return odds, ok
}

// Likeliest gives the index of the first of the highest odds.
func Likeliest(odds []float64) int { return slices.Index(odds, slices.Max(odds)) }

// Write asks for free text of at most so many tokens. isCut marks a text that ran into that cap.
func (c Client) Write(ctx context.Context, prompt string, fields prompts.Fields, tokens int) (text string, isCut, ok bool) {
	reply, ok := c.ask(ctx, prompt, fields, model.Request{MaxTokens: tokens})
	return reply.Text, reply.Cut, ok && reply.Text != ""
}

// Line asks for one line of text.
func (c Client) Line(ctx context.Context, prompt string, fields prompts.Fields, tokens int) (string, bool) {
	reply, ok := c.ask(ctx, prompt, fields, model.Request{MaxTokens: tokens, Stop: []string{"\n"}})
	return reply.Text, ok && reply.Text != ""
}

// ask sends no prompt twice.
func (c Client) ask(ctx context.Context, prompt string, fields prompts.Fields, request model.Request) (model.Reply, bool) {
	if !c.Available() || ctx.Err() != nil {
		return model.Reply{}, false
	}
	request.Messages = []model.Message{
		{Role: model.System, Content: prompts.Render("system", fields)},
		{Role: model.User, Content: prompts.Render(prompt, fields)},
	}
	reply, err := c.replies.Do(ctx, fmt.Sprintf("%#v", request), func() (model.Reply, error) { return c.pay(ctx, fields, request) })
	return reply, err == nil
}

func (c Client) pay(ctx context.Context, fields prompts.Fields, request model.Request) (model.Reply, error) {
	isNew := false
	reply, err := c.journal.Ask(request, func() (model.Reply, error) {
		if isNew = true; c.turn != nil {
			c.turn.Hold()
		}
		request.OnText = c.onText
		return c.model.Ask(ctx, request)
	})
	c.mu.Lock()
	c.usage = c.usage.Plus(UsageOf(reply))
	if err != nil && c.err == nil && ctx.Err() == nil && !errors.Is(err, model.ErrTooLong) {
		c.err = err
	}
	c.mu.Unlock()
	if err == nil {
		c.observe(decisionOf(fields, request, reply), isNew)
	}
	return reply, err
}

func decisionOf(fields prompts.Fields, request model.Request, reply model.Reply) run.Decision {
	decision := run.Decision{
		Question: cmp.Or(strings.TrimSpace(fields.Question+" "+fields.Claim), "A test of the model"),
		Prompt:   request.Messages[len(request.Messages)-1].Content, Reply: reply.Text, Usage: UsageOf(reply),
	}
	for i, label := range request.Choices {
		option := run.Option{Label: label, Text: label, Probability: reply.Odds[label], Chosen: label == reply.Text}
		if label == prompts.Letter(i) && i < len(fields.Options) {
			option.Text = fields.Options[i]
		}
		decision.Options = append(decision.Options, option)
	}
	return decision
}

// UsageOf is what a reply cost.
func UsageOf(reply model.Reply) run.Usage {
	return run.Usage{
		Calls: reply.Calls, PromptTokens: reply.PromptTokens, CachedTokens: reply.CachedTokens,
		WrittenTokens: reply.WrittenTokens, ModelSeconds: reply.Seconds,
	}
}
