package browser

import (
	"context"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

// devtools speaks the DevTools protocol, for what Playwright's own calls cannot do: see every step of a redirect,
// judge a response before its body is read, and run scripts out of the page's reach.
type devtools struct{ session playwright.CDPSession }

// params is how Playwright takes a command's parameters.
type params = cdp.Params

// send runs a command whose reply is of no interest.
func (d devtools) send(ctx context.Context, method string, p params) error {
	_, err := ask[struct{}](ctx, d, method, p)
	return err
}

// ask runs a command and decodes its reply.
func ask[Reply any](ctx context.Context, d devtools, method string, p params) (Reply, error) {
	return await(ctx, func() (Reply, error) {
		return cdp.Call[Reply](d.session, method, p)
	})
}

// listen calls handle for each event, in order. It must not block.
func listen[Event any](d devtools, name string, handle func(Event)) {
	d.session.On(name, func(p params) {
		if event, err := cdp.Decode[Event](p); err == nil {
			handle(event)
		}
	})
}

// pausedRequest is the event Fetch.requestPaused. It has a status or an error once the server has been asked.
type pausedRequest struct {
	RequestID, FrameID, ResourceType, ResponseErrorReason string
	NetworkID, RedirectedRequestID                        string
	Request                                               struct {
		URL, Method     string
		Headers         map[string]string
		PostDataEntries []struct{ Bytes []byte }
	}
	ResponseStatusCode int
	ResponseHeaders    []struct{ Name, Value string }
}

func (r pausedRequest) header(name string) string {
	for _, header := range r.ResponseHeaders {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}

// authChallenge is the event Fetch.authRequired.
type authChallenge struct {
	RequestID     string
	AuthChallenge struct{ Source string }
}

// networkEvent has the fields that are used of the Network domain's events.
type networkEvent struct {
	RequestID, Type, FrameID string
	DataLength               int
	Request                  struct{ URL, Method string }
}
