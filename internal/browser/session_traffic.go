package browser

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser/internal/cdp"
)

const (
	webSocketMethod = "WEBSOCKET"
	preflightKind   = "preflight"
	// everyMessage is the id with which sockets.js is told that the session has ended.
	everyMessage = 0
	// mostListed bounds what a page can make one Effect list, or have held.
	mostListed = 1000
)

// outgoing is a request or a WebSocket message, from when it is paused.
type outgoing struct {
	Request
	// id is the Fetch domain's, and networkID the Network domain's.
	id, networkID, frame string
	// resolve sends or aborts it.
	resolve func(ctx context.Context, send bool) error
	// isShown is set once an Effect has listed it as held. Only then can it be released.
	isShown bool
}

// traffic is what the network has done since the last Effect, and what it has yet to do.
type traffic struct {
	mode   mode
	effect Effect
	sent   []*outgoing
	held   []*outgoing
	// judging counts the requests, other than pages, that have no verdict yet.
	judging int
	// queued counts the pages that wait until nothing is held.
	queued   int
	expected map[string]expectation
	// activity counts all that has been expected.
	activity int
	// pagesArrived and timesAsked count since the action began. The latter is by address.
	pagesArrived int
	timesAsked   map[string]int
	// refusal is the gate's reason for turning away the last page.
	refusal error
	// downloads gives the name of each that is under way, and failure why the last could not be saved.
	downloads map[string]string
	failure   error
}

func newTraffic() traffic {
	return traffic{expected: map[string]expectation{}, timesAsked: map[string]int{}, downloads: map[string]string{}}
}

func (r Request) isListed() bool {
	return r.Kind == "document" || r.Kind != preflightKind && r.Method != http.MethodGet && r.Method != http.MethodHead
}

// watchTraffic pauses every request of a browser of our own. In another, guard does so for each of the session's targets.
func (s *Session) watchTraffic(ctx context.Context) error {
	on(s, "Fetch.requestPaused", func(from cdp.Target, r pausedRequest) {
		if r.ResponseStatusCode != 0 || r.ResponseErrorReason != "" {
			s.answered(from, r)
		} else {
			s.submit(s.describe(from, r))
		}
	})
	on(s, "Fetch.authRequired", func(from cdp.Target, c authChallenge) {
		go from.Post("Fetch.continueWithAuth", c.answer(s.config.Gate))
	})
	on(s, "Runtime.bindingCalled", s.messageBegan)
	on(s, "Network.webSocketFrameReceived", func(cdp.Target, struct{}) { s.arrived(socketReplyKey) })
	on(s, "Network.requestWillBeSent", func(from cdp.Target, e networkEvent) {
		if s.mode == idle || !slices.Contains([]string{"XHR", "Fetch", "Script", "Stylesheet", "Ping"}, e.Type) {
			return
		}
		// To ask for the same again and again is to poll.
		if s.timesAsked[e.Request.URL]++; e.Request.Method != http.MethodGet || s.timesAsked[e.Request.URL] <= 2 {
			s.expectData(from, e.RequestID)
		}
	})
	on(s, "Network.loadingFinished", func(_ cdp.Target, e networkEvent) { s.arrived(e.RequestID) })
	on(s, "Network.loadingFailed", func(_ cdp.Target, e networkEvent) {
		s.arrived(e.RequestID)
		for _, o := range s.sent {
			if o.networkID == e.RequestID {
				s.arrived(o.id)
			}
		}
	})
	if s.isBorrowed() {
		return nil
	}
	return s.browser.Send(ctx, "Fetch.enable", params{"handleAuthRequests": true})
}

func (s *Session) describe(from cdp.Target, r pausedRequest) *outgoing {
	headers := http.Header{}
	for name, value := range r.Request.Headers {
		headers.Set(name, value)
	}
	var body strings.Builder
	for _, part := range r.Request.PostDataEntries {
		body.Write(part.Bytes)
	}
	o := &outgoing{id: r.RequestID, networkID: r.NetworkID, frame: r.FrameID, Request: Request{
		Method: r.Request.Method, URL: r.Request.URL, Body: body.String(),
		Kind: strings.ToLower(r.ResourceType), Main: r.ResourceType == "Document" && s.tabWith(r.FrameID) != nil, Redirected: r.RedirectedRequestID != "",
	}}
	// Pages cannot set this header.
	if o.Method == http.MethodOptions && headers.Get("Access-Control-Request-Method") != "" {
		o.Kind = preflightKind
	}
	o.resolve = func(ctx context.Context, send bool) error {
		if send {
			return from.Send(ctx, "Fetch.continueRequest", params{"requestId": r.RequestID, "interceptResponse": o.isListed()})
		}
		return from.Send(ctx, "Fetch.failRequest", params{"requestId": r.RequestID, "errorReason": "Aborted"})
	}
	return o
}

type bindingCall struct {
	Name, Payload      string
	ExecutionContextID int
}

// messageBegan hears from sockets.js.
func (s *Session) messageBegan(from cdp.Target, call bindingCall) {
	number, rest, _ := strings.Cut(call.Payload, " ")
	address, body, _ := strings.Cut(rest, " ")
	id, err := strconv.Atoi(number)
	if call.Name != s.name || err != nil || id == everyMessage {
		return
	}
	s.submit(&outgoing{
		id:      socketReplyKey,
		Request: Request{Method: webSocketMethod, URL: address, Body: body, Kind: "websocket"},
		resolve: func(ctx context.Context, send bool) error {
			return s.tellVerdict(ctx, scope{from, call.ExecutionContextID}, id, send)
		},
	})
}

func (s *Session) tellVerdict(ctx context.Context, where scope, id int, send bool) error {
	return where.target.Send(ctx, "Runtime.evaluate", params{"contextId": where.context, "expression": fmt.Sprintf("%sVerdict(%q, %d, %t)", s.name, s.key, id, send)})
}

// submit asks the judge, and carries out the verdict. The caller holds mu.
func (s *Session) submit(o *outgoing) {
	o.Idle = s.mode != acting
	if o.Kind == "document" {
		s.expect(o.frame, o.patience())
	}
	if !o.Main {
		s.judging++
	}
	go func() {
		verdict := Drop
		if !isDone(s.ended) {
			verdict = s.config.Judge(o.Request)
		}
		if verdict == Pass && o.Main && !o.Idle {
			s.queue()
		}
		s.update(func() { verdict = s.record(o, verdict) })
		if verdict != Hold {
			s.resolve(context.Background(), o, verdict == Pass)
		}
	}()
}

// queue keeps a page from leaving while its requests are held, since leaving would cancel them.
func (s *Session) queue() {
	s.until(context.Background(), func() bool { return s.judging == 0 })
	s.update(func() { s.queued++ })
	if locked(s, func() bool { return len(s.held) > 0 }) {
		s.until(context.Background(), func() bool { return len(s.held) == 0 })
		s.awaitReplies(context.Background())
	}
	s.update(func() { s.queued-- })
}

// record notes a verdict, and gives the one to carry out.
func (s *Session) record(o *outgoing, verdict Verdict) Verdict {
	if !o.Main {
		s.judging--
	}
	if verdict == Hold && o.Kind == preflightKind {
		verdict = Pass
	}
	switch {
	case isDone(s.process.ended):
	case verdict == Pass:
		s.noteSent(o)
		return Pass
	case verdict == Hold && len(s.held) < mostListed:
		s.held = append(s.held, o)
		return Hold
	case o.Kind == "document" && len(s.effect.Dropped) < mostListed:
		s.effect.Dropped = append(s.effect.Dropped, o.Request)
	}
	s.noteAborted(o)
	return Drop
}

func (s *Session) noteSent(o *outgoing) {
	if !o.isListed() || o.Idle && len(s.sent) >= mostListed/2 || len(s.sent) >= mostListed {
		return
	}
	s.sent = append(s.sent, o)
	switch {
	case o.Method == webSocketMethod:
		s.expect(o.id, forSocketReply)
	case o.Kind == "document":
		s.expect(o.frame, o.patience())
		if o.Method != http.MethodGet {
			s.expect(o.id, forPage)
		}
	case o.Idle, o.Kind == "ping":
		s.expect(o.id, briefly)
	default:
		s.expect(o.id, forPage)
	}
}

// patience is short for a frame that only loads, such as an advertisement.
func (o *outgoing) patience() time.Duration {
	if o.Main || o.Method != http.MethodGet {
		return forPage
	}
	return forData
}

func (s *Session) noteAborted(o *outgoing) {
	s.arrived(o.networkID)
	if o.Kind == "document" {
		s.arrived(o.frame)
		s.closeBlankTab(o.frame)
	}
}

// resolve sends or aborts a request. One that its page has given up meanwhile is not listed as sent.
func (s *Session) resolve(ctx context.Context, o *outgoing, send bool) {
	if err := o.resolve(ctx, send); err != nil && send && ctx.Err() == nil {
		s.update(func() {
			s.sent = slices.DeleteFunc(s.sent, func(other *outgoing) bool { return other == o })
			s.arrived(o.id)
			s.arrived(o.networkID)
		})
	}
}

// answered notes the head of a response, and lets it through.
func (s *Session) answered(from cdp.Target, r pausedRequest) {
	status := r.ResponseStatusCode
	var refusal error
	if !s.isBorrowed() && (status == 0 || status == http.StatusForbidden || status == http.StatusBadGateway) {
		refusal = s.config.Gate.Failure(r.Request.URL)
	}
	s.arrived(r.RequestID)
	for _, o := range s.sent {
		if o.id == r.RequestID && refusal == nil {
			o.Status = status
		}
	}
	isRedirect := status/100 == 3 && r.header("Location") != ""
	if isRedirect {
		s.expect(redirectKey, forSocketReply)
	}
	tab := s.tabWith(r.FrameID)
	if r.ResourceType == "Document" && tab != nil {
		s.refusal = refusal
	}
	if r.ResourceType == "Document" && status == http.StatusOK && (r.inlineType() == "" || strings.HasPrefix(r.inlineType(), "application/octet")) {
		s.expect(downloadKey, briefly)
	}
	length, _ := strconv.Atoi(r.header("Content-Length"))
	keeps := r.ResourceType == "Document" && tab != nil && status == http.StatusOK && r.inlineType() == "application/pdf" && length <= maxDocumentBytes
	go func() {
		if keeps {
			s.keepDocument(from, r, tab)
		}
		from.Post("Fetch.continueRequest", params{"requestId": r.RequestID})
	}()
}

// keepDocument saves a PDF for [Session.Read], which must not ask the site again.
func (s *Session) keepDocument(from cdp.Target, r pausedRequest, tab *sessionTab) {
	ctx, cancel := context.WithTimeout(context.Background(), forPage)
	defer cancel()
	reply, err := cdp.Ask[struct{ Body string }](ctx, from, "Fetch.getResponseBody", params{"requestId": r.RequestID})
	if err != nil {
		return
	}
	if body, err := base64.StdEncoding.DecodeString(reply.Body); err == nil {
		s.update(func() {
			tab.document = &Page{URL: r.Request.URL, Status: r.ResponseStatusCode, ContentType: r.header("Content-Type"), Body: body}
		})
	}
}

// Release sends the requests that the last Effect listed as held, each once, or aborts them. Then the page settles.
func (s *Session) Release(ctx context.Context, send bool) (Effect, error) {
	if err := s.explain(ctx, nil); err != nil {
		return Effect{}, err
	}
	before := s.begin(acting)
	shown := locked(s, func() []*outgoing {
		return slices.DeleteFunc(slices.Clone(s.held), func(o *outgoing) bool { return !o.isShown })
	})
	// A page that is let go cancels the others, and until then keeps messages from their sockets, so it goes last.
	for _, isMain := range []bool{false, true} {
		for _, o := range shown {
			if o.Main == isMain && ctx.Err() == nil {
				s.release(ctx, o, send)
			}
		}
	}
	return s.end(ctx, before)
}

func (s *Session) release(ctx context.Context, o *outgoing, send bool) {
	s.update(func() {
		if send {
			s.noteSent(o)
		} else {
			s.noteAborted(o)
		}
	})
	// The command has left by then, even if a busy page has not confirmed it.
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), forData)
	defer cancel()
	s.resolve(brief, o, send)
	s.update(func() { s.held = slices.DeleteFunc(s.held, func(other *outgoing) bool { return other == o }) })
}
