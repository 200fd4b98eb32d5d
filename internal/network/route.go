package network

import (
	"context"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// lookUpTimeout bounds a look-up that only asks whether a name is private. Behind a proxy, look-ups may get no answer.
const lookUpTimeout = 2 * time.Second

// upstream is a proxy of the user's.
type upstream struct {
	*url.URL
	// setting is the flag or variable that named it, and err what is wrong with that.
	setting string
	err     error
}

// upstreams are the user's proxies, by the scheme that each carries. The zero value has none.
type upstreams struct {
	http, https *upstream
	// exempts is NO_PROXY. It is nil unless the proxies are those of the environment.
	exempts func(endpoint) bool
}

// chooseUpstreams fails for a bad --proxy. A bad variable fails only the requests that need it.
func chooseUpstreams(config Config, environment httpproxy.Config) (upstreams, error) {
	if config.Offline {
		return upstreams{}, nil
	}
	if config.Proxy != "" {
		address, err := parseProxy(config.Proxy)
		named := &upstream{URL: address, setting: "--proxy"}
		return upstreams{http: named, https: named}, err
	}
	from := func(variable, value string) *upstream {
		if value = strings.TrimSpace(value); value == "" {
			return nil
		}
		address, err := parseProxy(value)
		if err != nil {
			return &upstream{URL: &url.URL{}, err: fmt.Errorf("%s: %w", variable, err)}
		}
		return &upstream{URL: address, setting: variable}
	}
	proxyOf := (&httpproxy.Config{HTTPSProxy: "any", NoProxy: environment.NoProxy}).ProxyFunc()
	return upstreams{from("HTTP_PROXY", environment.HTTPProxy), from("HTTPS_PROXY", environment.HTTPSProxy), func(to endpoint) bool {
		proxy, _ := proxyOf(&url.URL{Scheme: "https", Host: to.String()}) // It fails only for plain HTTP.
		return proxy == nil
	}}, nil
}

// to gives the proxy that the settings name for an endpoint, or nil.
func (u upstreams) to(scheme string, to endpoint) *upstream {
	switch {
	case u.exempts != nil && u.exempts(to):
		return nil
	case scheme == "http":
		return u.http
	}
	return u.https
}

// at gives the proxy that listens at an endpoint, or nil.
func (u upstreams) at(at endpoint) *upstream {
	for _, proxy := range []*upstream{u.https, u.http} {
		if proxy != nil && proxy.Host == at.String() {
			return proxy
		}
	}
	return nil
}

// hidesNames reports whether a name that goes to a proxy must not be looked up here too.
func (u upstreams) hidesNames(proxy *upstream) bool {
	return proxy != nil && (u.exempts == nil || proxy.Scheme == "socks5h")
}

// proxyFor judges an endpoint by what is known of it, and gives the user's proxy if that is the way there.
// Allowed local addresses are dialled directly: they mean another machine to a proxy.
func (g *Gate) proxyFor(ctx context.Context, scheme string, to endpoint) (*upstream, error) {
	known, proxy := knownAddresses(to.host), g.upstreams.to(scheme, to)
	switch {
	case known != nil:
	case proxy == nil && g.upstreams.at(to) != nil:
		// The transport dials this address unjudged, taking it for the proxy.
		known = []netip.Addr{netip.IPv6Loopback()}
	case proxy != nil && !g.upstreams.hidesNames(proxy):
		known = g.cachedLookUp(ctx, to.host)
	}
	if err := g.check(to, known); err != nil || proxy == nil || slices.ContainsFunc(known, g.isPrivate) {
		return nil, err
	}
	return proxy, proxy.err
}

// cachedLookUp gives the addresses that a name had when it was first looked up, or none.
func (g *Gate) cachedLookUp(ctx context.Context, host string) []netip.Addr {
	g.mu.Lock()
	addresses, isKnown := g.lookedUp[host]
	g.mu.Unlock()
	if isKnown {
		return addresses
	}
	// A caller that gives up must not leave the name on record as one without addresses.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lookUpTimeout)
	defer cancel()
	addresses, _ = g.system.lookUp(ctx, host) // Behind a proxy, most names fail.
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.lookedUp) >= maxCached {
		clear(g.lookedUp)
	}
	g.lookedUp[host] = addresses
	return addresses
}

// intranetDomains are the endings that no public name has (RFC 6762 and its appendix G, RFC 8375).
var intranetDomains = []string{"local", "internal", "intranet", "private", "corp", "home", "lan", "home.arpa"}

// IsPrivate reports whether a web address is on this machine or its network. Of names, it looks up only those of allowed
// origins, since no others reach a private address. One that cannot be found, and that no proxy would get, counts as private.
func (g *Gate) IsPrivate(ctx context.Context, address string) bool {
	to, err := parseOrigin(address)
	if err != nil {
		return false
	}
	if known := knownAddresses(to.host); known != nil {
		return slices.ContainsFunc(known, g.isPrivate)
	}
	g.mu.Lock()
	isAllowed, wasPrivate := g.allowed[to], g.reachedPrivate[to]
	g.mu.Unlock()
	isWithin := func(domain string) bool { return strings.HasSuffix(to.host, "."+domain) }
	if wasPrivate || !strings.Contains(to.host, ".") || slices.ContainsFunc(intranetDomains, isWithin) {
		return true
	}
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	proxy := g.upstreams.to(scheme, to)
	if !isAllowed || g.offline || g.upstreams.hidesNames(proxy) {
		return false
	}
	addresses := g.cachedLookUp(ctx, to.host)
	return slices.ContainsFunc(addresses, g.isPrivate) || len(addresses) == 0 && proxy == nil
}
