package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"
)

const (
	defaultMaxTokens = 256
	// thinkingTokens is added to the cap for a model that thinks although it is told not to.
	thinkingTokens = 2048
	seed           = 1
)

// Client asks one model on one server. It is safe for concurrent use, and makes one call at a time.
type Client struct {
	at       address
	name     string
	context  int
	wire     wire
	settings Settings
	onWait   func(reason string)
	patience patience
	cold     atomic.Bool

	// turn is held for the whole of an Ask, and guards the fields below.
	turn       chan struct{}
	noLogprobs bool
	noSchema   bool
	thinks     bool
	cache      promptCache
	// secondsPerToken is the measured speed, or 0 before the first reply.
	secondsPerToken float64
}

// wire makes one call in a server's own protocol. It calls alive whenever a part of the reply arrives.
type wire interface {
	send(ctx context.Context, c call, alive func()) (completion, error)
}

// call is one request as it is sent.
type call struct {
	messages  []Message
	maxTokens int
	stop      []string
	logprobs  bool
	schema    json.RawMessage
}

// completion is one reply as it arrived.
type completion struct {
	content, reasoning string
	cut                bool
	// firstToken lists the likeliest first tokens, best first.
	firstToken                  []candidate
	promptTokens, writtenTokens int
	// cachedTokens is nil when the server does not report it.
	cachedTokens *int
}

type candidate struct {
	token   string
	logprob float64
}

func newClient(on server, chosen installed, config Config) (*Client, error) {
	size, err := contextSize(on, chosen)
	if err != nil {
		return nil, err
	}
	c := &Client{at: on.at, name: chosen.name, context: size, onWait: config.OnWait, patience: usualPatience, turn: make(chan struct{}, 1)}
	if on.kind == ollama && !on.at.openAIStyle {
		c.wire = newOllamaWire(on, chosen.name, size)
	} else {
		c.wire = newOpenAIWire(on, chosen.name)
	}
	c.settings = c.storedSettings()
	return c, nil
}

// Name is the model's name on its server.
func (c *Client) Name() string { return c.name }

// URL is the server's address, without any password.
func (c *Client) URL() string { return c.at.String() }

// ForgetCache makes the next call count as if the server had no earlier prompt in its cache.
func (c *Client) ForgetCache() { c.cold.Store(true) }

// Ask puts one request to the model, and retries what a retry can mend. It fails with ErrTooLong,
// ErrUnavailable or the context's error; the Reply then holds only what was spent.
func (c *Client) Ask(ctx context.Context, request Request) (Reply, error) {
	if len(request.Messages) == 0 {
		return Reply{}, errors.New("asking the model: the request has no messages")
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	}
	messages := make([]Message, len(request.Messages))
	for i, message := range request.Messages {
		messages[i] = Message{Role: message.Role, Content: defuse(message.Content)}
	}
	var reply Reply
	var err error
	if len(request.Choices) > 0 {
		err = c.choose(ctx, messages, request.Choices, &reply)
	} else {
		err = c.write(ctx, call{messages: messages, maxTokens: cmp.Or(max(request.MaxTokens, 0), defaultMaxTokens), stop: request.Stop}, &reply)
	}
	return reply, err
}

// write sets the reply's text. When thinking got in the way of the answer, it asks again with room for it.
func (c *Client) write(ctx context.Context, asked call, reply *Reply) error {
	sent := asked
	if c.thinks {
		// A stop string would end the thinking too, so it is applied here instead.
		sent.stop = nil
		sent.maxTokens = max(asked.maxTokens, min(asked.maxTokens+thinkingTokens, c.context-estimateTokens(asked.messages)))
	}
	got, err := c.send(ctx, sent, reply)
	if err != nil {
		return err
	}
	answer, thinking, thought := got.parts()
	if thought && !c.thinks && (got.cut || answer == "" && len(sent.stop) > 0) {
		c.thinks = true
		return c.write(ctx, asked, reply)
	}
	if answer == "" && !got.cut {
		answer = lastParagraph(thinking)
	}
	reply.Cut = got.cut
	for _, stop := range asked.stop {
		if before, _, found := strings.Cut(answer, stop); found && stop != "" {
			answer, reply.Cut = before, false
		}
	}
	reply.Text = strings.TrimSpace(answer)
	return nil
}

// send makes one call that fits the context, and adds its cost to the reply.
func (c *Client) send(ctx context.Context, sent call, reply *Reply) (completion, error) {
	if needed := estimateTokens(sent.messages) + sent.maxTokens; needed > c.context {
		return completion{}, fmt.Errorf("%w: with its reply it may take %d tokens, and there is room for %d", ErrTooLong, needed, c.context)
	}
	got, took, err := c.persist(ctx, sent)
	reply.Seconds += took.Seconds()
	if err != nil {
		return completion{}, err
	}
	if c.cold.Swap(false) {
		c.cache, got.cachedTokens = promptCache{}, nil
	}
	prompt, cached, written := c.cache.count(sent.messages, got)
	c.measure(prompt-cached, written, took)
	reply.Calls++
	reply.CacheReported = got.cachedTokens != nil
	reply.PromptTokens += prompt
	reply.CachedTokens += cached
	reply.WrittenTokens += written
	return got, nil
}

// measure follows a slowdown at once, and a speed-up only by degrees.
func (c *Client) measure(read, written int, took time.Duration) {
	c.secondsPerToken = max(took.Seconds()/work(read, written), 0.8*c.secondsPerToken)
}
