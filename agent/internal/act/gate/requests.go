package gate

import (
	"encoding/json"
	"maps"
	"net"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

// URL gives an empty one for an address that cannot be parsed.
func URL(address string) *url.URL {
	if parsed, err := url.Parse(address); err == nil {
		return parsed
	}
	return &url.URL{}
}

// Origin is [weburl.Origin] for an address as a page gives it. That of one which cannot be parsed is no site's.
func Origin(address string) string { return weburl.Origin(URL(address)) }

// sameSite takes the hosts of one registered domain for one site. Servers without a domain differ by their ports too.
func sameSite(address, origin string) bool {
	a, b := URL(address), URL(origin)
	if net.ParseIP(b.Hostname()) != nil || !strings.Contains(b.Hostname(), ".") || a.Port() != b.Port() {
		return a.Host == b.Host
	}
	isDowngrade := b.Scheme == "https" && (a.Scheme == "http" || a.Scheme == "ws")
	return !isDowngrade && evidence.SiteOf("https://"+a.Host) == evidence.SiteOf("https://"+b.Host)
}

// leaks reports whether a request would carry a secret to a site that is not its own.
func leaks(request browser.Request, secrets *secret.Vault) bool {
	return secrets.HasForeign(URL(request.URL).RequestURI()+"\n"+request.Body, func(origin string) bool { return sameSite(request.URL, origin) })
}

func pathWords(request browser.Request) string { return words.Spaced(URL(request.URL).Path) }

// Destroys reports whether an address ends in a word such as delete or pay, or gives one as its action.
func Destroys(address string) bool {
	parsed := URL(address)
	last := strings.TrimRight(parsed.Path, "0123456789/")
	verb, _, _ := strings.Cut(words.Spaced(strings.TrimSuffix(path.Base(last), path.Ext(last))), " ")
	return words.Address.Destroys.Is(verb) && verb == strings.ToLower(verb) && len(strings.Fields(words.Spaced(path.Base(last)))) <= 2 ||
		slices.ContainsFunc([]string{"action", "do", "op", "cmd", "_method"}, func(key string) bool { return words.Address.Destroys.Is(parsed.Query().Get(key)) })
}

// endangers reports whether a GET must wait: after a risky label, or when its own address says that it destroys.
func (i Intent) endangers(request browser.Request) bool {
	isAsset := slices.Contains([]string{"stylesheet", "script", "font", "media", "manifest"}, request.Kind) || strings.HasSuffix(request.URL, "/favicon.ico")
	return i.Verb != "" && !isAsset && (i.Risky || Destroys(request.URL) && (request.Kind != "image" || path.Ext(URL(request.URL).Path) == ""))
}

// passes reports whether a POST is one of the harmless things that an action may set off.
func (i Intent) passes(request browser.Request, secrets *secret.Vault) bool {
	address := pathWords(request)
	if request.Method != http.MethodPost || request.Kind == "ping" || i.Risky || words.Address.Changes.In(address) || orders(request.Body) {
		return false
	}
	label := i.Control.Name
	switch {
	case i.RefusesCookies:
		return words.Address.Consents.In(words.Spaced(request.URL + " " + request.Body))
	case words.Address.Tracks.In(address) && request.Kind != "document":
		return false
	case i.SignsIn:
		return len(secrets.In(request.Body)) > 0 || words.Address.SignsIn.In(address)
	case i.Verb == browser.Type:
		declares := i.Control.Suggests || i.Control.Searches
		return words.Address.Suggests.In(address) || declares && len(fieldsOf(request.Body)) <= 3 && carries(request, i.Typed[:min(len(i.Typed), 1)]) && !words.Address.MayTrack.In(address)
	case i.Verb == browser.Scroll, words.Label.More.Is(label), words.Label.Next.Is(label) && i.Typed == "":
		return words.Address.Pages.In(address)
	}
	if i.Verb == browser.Click && (words.Label.Keeps.Starts(label) || words.Label.Commits.Starts(label) && !i.Control.Searches) {
		return false
	}
	signs := 0
	for _, isSign := range []bool{i.Control.Searches, words.Label.Searches.Starts(label) || words.Label.Filters.Is(label), words.Address.Suggests.In(address), carries(request, i.Typed)} {
		if isSign {
			signs++
		}
	}
	return signs >= 2
}

// orders reports whether a body names a changing action, as one that goes to an address for all purposes does.
func orders(body string) bool {
	for name, value := range fieldsOf(body) {
		if slices.Contains([]string{"action", "do", "op", "cmd", "_method", "method", "intent"}, name) && words.Address.Changes.In(words.Spaced(value)) || words.Address.Destroys.Is(name) {
			return true
		}
	}
	return false
}

func carries(request browser.Request, text string) bool {
	body := strings.ToLower(request.Body)
	return text != "" && (strings.Contains(body, strings.ToLower(text)) || strings.Contains(body, strings.ToLower(url.QueryEscape(text))))
}

// fieldsOf gives the fields of a JSON object or a form.
func fieldsOf(body string) map[string]string {
	fields := map[string]string{}
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(body), &object) == nil {
		for name, value := range object {
			fields[name] = string(value)
		}
	} else if form, err := url.ParseQuery(body); err == nil && strings.Contains(strings.TrimRight(body, "="), "=") {
		for name := range form {
			fields[name] = form.Get(name)
		}
	}
	return fields
}

// isTracking knows beacons, and reports about the visitor by their address or their fields.
func isTracking(request browser.Request, intent Intent) bool {
	if request.Kind == "ping" || request.Kind == "cspviolationreport" {
		return true
	}
	if request.Kind == "document" || !slices.Contains([]string{http.MethodPost, http.MethodGet, "WEBSOCKET"}, request.Method) || orders(request.Body) {
		return false
	}
	address, isFilled := pathWords(request), intent.Verb != browser.Type && carries(request, intent.Typed)
	if request.Method == "WEBSOCKET" {
		return words.Address.Tracks.In(words.Spaced(request.Body)) && !isFilled
	}
	if words.Address.Changes.In(address) {
		return false
	}
	return words.Address.Tracks.In(words.Spaced(URL(request.URL).Hostname())+" "+address) ||
		!isFilled && (words.Address.MayTrack.Is(path.Base(URL(request.URL).Path)) || reportsEvent(request.Body))
}

// MayBeReport marks a POST in the background in which nothing speaks of a change.
func MayBeReport(request browser.Request) bool {
	return request.Method == http.MethodPost && request.Kind != "document" && !words.Address.Changes.In(pathWords(request)) && !shapeOf(request).isOrder
}

var pageEvent = regexp.MustCompile(`(?i)^"?(?:click|page_?view|view|scroll|input|focus|blur|load|impression|key(?:down|up|press)|heartbeat|ping)"?$`)

func reportsEvent(body string) bool {
	fields := fieldsOf(body)
	return slices.ContainsFunc([]string{"event", "type", "e", "name", "kind"}, func(name string) bool { return pageEvent.MatchString(fields[name]) })
}

// shape is a request without its values.
type shape struct {
	method, address, fields string
	isOrder                 bool
}

func shapeOf(request browser.Request) shape {
	fields := strings.Join(slices.Sorted(maps.Keys(fieldsOf(request.Body))), " ")
	isOrder := orders(request.Body) || mayMutate(request) || request.Kind == "document"
	return shape{request.Method, Origin(request.URL) + URL(request.URL).Path, fields, isOrder}
}

// repeats reports whether the request is like one that the page sent by itself.
func (s shape) repeats(idle shape) bool { return s == idle && !s.isOrder }
