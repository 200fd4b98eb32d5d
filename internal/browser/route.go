package browser

import (
	"context"
	"encoding/base64"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/network"
)

// unwanted are the kinds of request that add no text to a page. Icons are among the others.
var unwanted = []string{"Image", "Media", "Font", "Ping", "Other"}

// patterns picks the requests that wait for route. The rest go straight to the gate, which is quicker.
func (t *tab) patterns() []params {
	if t.gate == nil {
		return []params{{"urlPattern": "*"}}
	}
	patterns := []params{{"resourceType": "Document"}, {"resourceType": "Document", "requestStage": "Response"}}
	for _, kind := range unwanted {
		patterns = append(patterns, params{"resourceType": kind})
	}
	return patterns
}

// route decides on a request, or on the head of its response.
func (t *tab) route(v *visit, r pausedRequest) {
	command, p := "Fetch.continueRequest", params{}
	switch {
	case v == nil || !t.admits(v, r):
		command, p = "Fetch.failRequest", params{"errorReason": "Aborted"}
	case v.files != nil:
		command, p = "Fetch.fulfillRequest", v.files.reply(r.Request.URL)
	}
	p["requestId"] = r.RequestID
	_ = t.send(context.Background(), command, p)
}

func (t *tab) admits(v *visit, r pausedRequest) bool {
	isMain := r.ResourceType == "Document" && r.FrameID == t.frame
	answered := r.ResponseStatusCode != 0 || r.ResponseErrorReason != ""
	switch {
	case slices.Contains(unwanted, r.ResourceType), !isWebAddress(r.Request.URL):
		return false
	case v.files != nil && !v.files.holds(r.Request.URL):
		return false
	case v.onlyFetches.Load() && !isFetch(r):
		return false
	case isMain && answered:
		return t.admitsResponse(v, r)
	case isMain:
		return v.navigationBegan(r.Request.URL)
	case r.ResourceType == "Document":
		// The text of another origin's frame is not the page's own.
		return sameOrigin(r.Request.URL, v.head().URL)
	}
	return true
}

func sameOrigin(a, b string) bool {
	first, err1 := url.Parse(a)
	second, err2 := url.Parse(b)
	return err1 == nil && err2 == nil && first.Scheme == second.Scheme && first.Host == second.Host
}

// admitsResponse lets the tab show a page. Anything else ends the visit here, with a document or a reason.
func (t *tab) admitsResponse(v *visit, r pausedRequest) bool {
	status := r.ResponseStatusCode
	failure := t.gate.Failure(r.Request.URL)
	length, _ := strconv.Atoi(r.header("Content-Length"))
	switch {
	case failure != nil && (status == 0 || status == http.StatusForbidden || status == http.StatusBadGateway):
		v.fail(failure)
	case status == 0:
		v.navigationFailed()
		return true
	case status == http.StatusProxyAuthRequired:
		return true
	case status/100 == 3 && r.header("Location") != "":
		if target, err := url.Parse(r.header("Location")); err != nil || target.Scheme == "" || isWebAddress(target.String()) {
			return true
		}
		v.fail(errLeavesWeb)
	case status == http.StatusServiceUnavailable && isPage(r):
		// Only the page tells a bot check from a site that is down.
		v.responseBegan(status)
		return true
	case !v.raw && status >= http.StatusBadRequest, !v.raw && status == http.StatusNoContent:
		v.fail(statusError(status))
	case !isPage(r):
		t.download(v, r, length)
	case length > maxPageBytes:
		v.fail(errPageTooLarge)
	default:
		v.responseBegan(status)
		return true
	}
	return false
}

// isPage says whether Chromium would show a response as HTML.
func isPage(r pausedRequest) bool {
	kind := r.inlineType()
	return kind == "text/html" || kind == "application/xhtml+xml"
}

// inlineType is the media type of a response, or empty if it is to be saved.
func (r pausedRequest) inlineType() string {
	if strings.HasPrefix(strings.ToLower(r.header("Content-Disposition")), "attachment") {
		return ""
	}
	kind, _, _ := mime.ParseMediaType(r.header("Content-Type"))
	return kind
}

// download ends the visit with the bytes of a document.
func (t *tab) download(v *visit, r pausedRequest, length int) {
	contentType := r.header("Content-Type")
	if family, _, _ := strings.Cut(contentType, "/"); family == "video" || family == "audio" || family == "image" {
		v.fail(fmt.Errorf("it is %s, not text", family))
		return
	}
	if length > maxDocumentBytes {
		v.fail(errDocumentTooLarge)
		return
	}
	body, err := t.takeBody(r)
	if err != nil {
		v.fail(err)
		return
	}
	v.fail(downloaded{&Page{URL: r.Request.URL, Status: r.ResponseStatusCode, ContentType: contentType, Body: body}})
}

// takeBody reads until the body ends, passes the limit, or the tab is closed.
func (t *tab) takeBody(r pausedRequest) ([]byte, error) {
	ctx := context.Background()
	opened, err := ask[struct{ Stream string }](ctx, t.devtools, "Fetch.takeResponseBodyAsStream", params{"requestId": r.RequestID})
	if err != nil {
		return nil, err
	}
	type chunk struct {
		Data               string
		Base64Encoded, EOF bool
	}
	var body []byte
	for len(body) <= maxDocumentBytes {
		next, err := ask[chunk](ctx, t.devtools, "IO.read", params{"handle": opened.Stream, "size": 1 << 20})
		if err == nil && next.Base64Encoded {
			body, err = base64.StdEncoding.AppendDecode(body, []byte(next.Data))
		} else {
			body = append(body, next.Data...)
		}
		if err != nil {
			return nil, fmt.Errorf("the download broke off: %w", err)
		}
		if next.EOF {
			return body, nil
		}
	}
	return nil, errDocumentTooLarge
}

// answerChallenge gives the gate its password, and sites none.
func (t *tab) answerChallenge(c authChallenge) {
	_ = t.send(context.Background(), "Fetch.continueWithAuth", c.answer(t.gate))
}

// answer gives the parameters of Fetch.continueWithAuth.
func (c authChallenge) answer(gate *network.Gate) params {
	answer := params{"response": "CancelAuth"}
	if c.AuthChallenge.Source == "Proxy" && gate != nil {
		user := gateURL(gate).User
		password, _ := user.Password()
		answer = params{"response": "ProvideCredentials", "username": user.Username(), "password": password}
	}
	return params{"requestId": c.RequestID, "authChallengeResponse": answer}
}
