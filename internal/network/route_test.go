package network

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

func TestTheEnvironmentsProxyCarriesWhatItIsNamedFor(t *testing.T) {
	const plain, secure = "203.0.113.5:80", "203.0.113.5:443"
	proxy := "http://" + proxyUser.String() + "@" + proxyHost
	for name, c := range map[string]struct {
		environment httpproxy.Config
		flag        string
		dials       []string
	}{
		"both":           {httpproxy.Config{HTTPProxy: proxy, HTTPSProxy: proxy}, "", []string{proxyHost}},
		"only HTTPS":     {httpproxy.Config{HTTPSProxy: proxy}, "", []string{proxyHost, plain}},
		"only HTTP":      {httpproxy.Config{HTTPProxy: proxy}, "", []string{proxyHost, secure}},
		"an exempt host": {httpproxy.Config{HTTPProxy: proxy, HTTPSProxy: proxy, NoProxy: "other.test, example.com"}, "", []string{secure, plain}},
		"--proxy wins":   {httpproxy.Config{HTTPSProxy: "http://other.test:1", NoProxy: "*"}, proxy, []string{proxyHost}},
	} {
		w := newWorld(t)
		w.addProxy(t, "http")
		w.proxies = c.environment
		w.wantReached(t, w.start(t, Config{Proxy: c.flag}), "http://example.com", "https://example.com")
		if dials := slices.Compact(slices.Sorted(slices.Values(w.dials))); !slices.Equal(dials, c.dials) {
			t.Errorf("%s: dialled %v", name, dials)
		}
	}
}

func TestTheEnvironmentsProxyOpensNoWayToPrivateAddressesOrOutOfOffline(t *testing.T) {
	w := newWorld(t)
	w.proxies = httpproxy.Config{HTTPProxy: "proxy.test:3128", HTTPSProxy: "proxy.test:3128", NoProxy: "proxy.test"}
	w.wantRefused(t, w.start(t, Config{}), ErrPrivate, "http://nas.test", "https://both.test", "http://proxy.test:3128")
	w.lookUps = nil
	w.wantRefused(t, w.start(t, Config{Offline: true}), ErrOffline, "https://example.com")
	if len(w.dials)+len(w.lookUps) > 0 {
		t.Errorf("looked up %v and dialled %v", w.lookUps, w.dials)
	}
	w.wantReached(t, w.start(t, Config{Allow: []string{"http://nas.test"}}), "http://nas.test")
}

func TestANameThatOnlyTheEnvironmentsProxyKnowsIsReached(t *testing.T) {
	for scheme, lookUps := range map[string]int{"http": 1, "socks5h": 0} {
		w := newWorld(t)
		w.addProxy(t, scheme)
		w.names, w.proxies.HTTPSProxy = nil, scheme+"://"+proxyUser.String()+"@"+proxyHost
		w.wantReached(t, w.start(t, Config{}), "https://example.com")
		if len(w.lookUps) != lookUps {
			t.Errorf("%s: looked up %v", scheme, w.lookUps)
		}
	}
}

func TestABadProxyVariableIsNamedAndNeverBypassed(t *testing.T) {
	w := newWorld(t)
	w.proxies.HTTPSProxy = "ftp://me:secret@proxy.test"
	_, err := get(w.start(t, Config{}).Client(), "https://example.com")
	if err == nil || !strings.Contains(err.Error(), "HTTPS_PROXY") || strings.Contains(err.Error(), "secret") || len(w.dials) > 0 {
		t.Errorf("got %v, and dialled %v", err, w.dials)
	}
}

func TestStartReadsTheProxyVariables(t *testing.T) {
	t.Setenv("https_proxy", "")
	t.Setenv("HTTPS_PROXY", "proxy.test:3128")
	g, err := Start(Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = g.Close() }()
	if g.upstreams.at(endpoint{"proxy.test", "3128"}) == nil {
		t.Errorf("the proxies are %+v", g.upstreams)
	}
}

func TestWhichAddressesArePrivate(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{Allow: []string{"http://nas.test", "http://example.com", "http://off-the-vpn.test"}})
	for address, want := range map[string]bool{
		"http://nas.test/deal": true, "http://off-the-vpn.test": true, "http://192.168.1.9": true, "http://localhost:3000": true,
		"http://wiki/": true, "https://wiki.acme.internal": true,
		"http://example.com": false, "http://never-named.test": false, "http://203.0.113.5": false, "file:///deal.md": false,
	} {
		if g.IsPrivate(t.Context(), address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
	w.names["example.com"] = []string{"192.168.1.9"}
	if w.wantReached(t, g, "http://example.com"); !g.IsPrivate(t.Context(), "http://example.com") || slices.Contains(w.lookUps, "never-named.test") {
		t.Errorf("a name that led to a private address counts as public, or too many were looked up: %v", w.lookUps)
	}
	w.lookUps = nil
	behind := w.start(t, Config{Proxy: proxyHost, Allow: []string{"http://nas.test"}})
	if behind.IsPrivate(t.Context(), "http://nas.test") || len(w.lookUps) > 0 {
		t.Errorf("behind --proxy, %v were looked up", w.lookUps)
	}
}

func TestThisMachinesPublicAddressesAndItsIPv6LinkArePrivate(t *testing.T) {
	w := newWorld(t)
	w.own = ownNetworks([]net.Addr{
		&net.IPNet{IP: net.ParseIP("203.0.113.7"), Mask: net.CIDRMask(24, 32)}, &net.IPNet{IP: net.ParseIP("2001:db8:1:2::7"), Mask: net.CIDRMask(128, 128)},
	})
	g := w.start(t, Config{})
	w.wantRefused(t, g, ErrPrivate, "http://203.0.113.7", "http://[2001:db8:1:2::1]")
	w.wantReached(t, g, "http://example.com")
	if g.isPrivate(netip.MustParseAddr("2001:db8:1:3::1")) {
		t.Error("another link is private")
	}
}
