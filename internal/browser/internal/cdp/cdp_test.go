package cdp

import (
	"context"
	"errors"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// deadCarrier takes a command as its browser dies, and says nothing until the test is over.
type deadCarrier struct {
	playwright.CDPSession
	taken func()
	over  <-chan struct{}
}

func (c deadCarrier) Send(string, Params) (any, error) {
	c.taken()
	<-c.over
	return nil, playwright.ErrTargetClosed
}

func TestACommandThatTheDriverNeverConfirmsEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	browser := Target{connection: &connection{carrier: deadCarrier{taken: cancel, over: t.Context().Done()}, waiting: map[int]waiter{}}}
	if err := browser.Send(ctx, "Browser.getVersion", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
