// Package cdp speaks the DevTools protocol to every target of a browser. Playwright's own DevTools sessions reach
// neither workers nor targets that are still waiting to start, so this opens a connection inside one of them.
package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/mxschmitt/playwright-go"
)

// ErrDetached marks a target that went away before it answered.
var ErrDetached = errors.New("the page has closed")

// Params are the parameters of a command.
type Params = map[string]any

// Error is the browser's refusal of a command.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

// Target is the browser, a tab, a frame with a process of its own, or a worker. Targets can be compared.
type Target struct {
	connection *connection
	session    string
}

type connection struct {
	carrier playwright.CDPSession
	id      string

	mu       sync.Mutex
	count    int
	waiting  map[int]waiter
	handlers map[string]func(Target, json.RawMessage)
}

type waiter struct {
	session string
	reply   chan message
}

type message struct {
	ID                int
	SessionID, Method string
	Params, Result    json.RawMessage
	Error             *Error
}

// Connect gives the browser as a target. The carrier is Playwright's session with the browser.
func Connect(carrier playwright.CDPSession) (Target, error) {
	own, err := Call[struct{ TargetInfo struct{ TargetID string } }](carrier, "Target.getTargetInfo", nil)
	if err != nil {
		return Target{}, err
	}
	attached, err := Call[struct{ SessionID string }](carrier, "Target.attachToTarget", Params{"targetId": own.TargetInfo.TargetID, "flatten": false})
	if err != nil {
		return Target{}, err
	}
	c := &connection{carrier: carrier, id: attached.SessionID, waiting: map[int]waiter{}, handlers: map[string]func(Target, json.RawMessage){}}
	carrier.On("Target.receivedMessageFromTarget", func(event Params) {
		text, _ := event["message"].(string)
		c.receive(text)
	})
	return Target{connection: c}, nil
}

// Call runs a command in one of Playwright's own sessions, and decodes its reply.
func Call[Reply any](session playwright.CDPSession, method string, params Params) (reply Reply, err error) {
	loose, err := session.Send(method, params)
	if err != nil {
		return reply, err
	}
	return Decode[Reply](loose)
}

// Decode gives a type to a reply or an event that Playwright has parsed into maps.
func Decode[T any](loose any) (typed T, err error) {
	text, err := json.Marshal(loose)
	if err == nil {
		err = json.Unmarshal(text, &typed)
	}
	return typed, err
}

func (c *connection) receive(text string) {
	var m message
	if json.Unmarshal([]byte(text), &m) != nil {
		return
	}
	var detached struct{ SessionID string }
	if m.Method == "Target.detachedFromTarget" {
		_ = json.Unmarshal(m.Params, &detached)
	}
	c.mu.Lock()
	handle := c.handlers[m.Method]
	if w, found := c.waiting[m.ID]; found {
		delete(c.waiting, m.ID)
		w.reply <- m
	}
	for id, w := range c.waiting {
		if detached.SessionID != "" && w.session == detached.SessionID {
			delete(c.waiting, id)
			close(w.reply)
		}
	}
	c.mu.Unlock()
	if handle != nil {
		handle(Target{c, m.SessionID}, m.Params)
	}
}

// Attached is the target with a session id from the event Target.attachedToTarget.
func (t Target) Attached(session string) Target { return Target{t.connection, session} }

// start returns when the browser has the command, so commands keep their order. reply must have room for one message.
func (t Target) start(method string, params Params, reply chan message) error {
	c := t.connection
	c.mu.Lock()
	c.count++
	id := c.count
	c.waiting[id] = waiter{t.session, reply}
	c.mu.Unlock()
	text, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params,omitempty"`
	}{id, t.session, method, params})
	if err == nil {
		_, err = c.carrier.Send("Target.sendMessageToTarget", Params{"sessionId": c.id, "message": string(text)})
	}
	return err
}

// Post sends a command without waiting for its outcome, which a target that has yet to start may not give.
func (t Target) Post(method string, params Params) {
	_ = t.start(method, params, make(chan message, 1))
}

// Send runs a command whose reply is of no interest.
func (t Target) Send(ctx context.Context, method string, params Params) error {
	_, err := Ask[struct{}](ctx, t, method, params)
	return err
}

// Ask runs a command and decodes its reply. It sends nothing once ctx has ended.
func Ask[Reply any](ctx context.Context, t Target, method string, params Params) (reply Reply, err error) {
	if ctx.Err() != nil {
		return reply, context.Cause(ctx)
	}
	// The driver may never confirm a command that it took as the browser died, so that is not waited for either.
	replies, failed := make(chan message, 1), make(chan error, 1)
	go func() {
		if err := t.start(method, params, replies); err != nil {
			failed <- err
		}
	}()
	select {
	case m, answered := <-replies:
		if !answered {
			return reply, ErrDetached
		}
		if m.Error != nil {
			return reply, fmt.Errorf("%s: %w", method, m.Error)
		}
		err = json.Unmarshal(m.Result, &reply)
		return reply, err
	case err := <-failed:
		return reply, err
	case <-ctx.Done():
		return reply, context.Cause(ctx)
	}
}

// Listen sets the one handler of an event, for all of the browser's targets. Handlers run in the order of the events,
// and must neither block nor send commands.
func Listen[Event any](browser Target, name string, handle func(Target, Event)) {
	c := browser.connection
	c.mu.Lock()
	defer c.mu.Unlock()
	c.handlers[name] = func(from Target, text json.RawMessage) {
		var event Event
		if json.Unmarshal(text, &event) == nil {
			handle(from, event)
		}
	}
}
