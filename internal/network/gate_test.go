package network

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

// world is a made-up network. Every dial ends at one of its own loopback servers, or fails.
type world struct {
	names   map[string][]string
	servers map[string]string
	roots   *x509.CertPool
	proxies httpproxy.Config
	own     []netip.Prefix

	mu             sync.Mutex
	lookUps, dials []string
}

// newWorld has example.com, the name in httptest's certificate, at a public address.
func newWorld(t *testing.T) *world {
	site := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		_, _ = fmt.Fprint(w, "hello", r.URL.RawQuery, r.Header.Get("Proxy-Authorization"), r.Header.Get("X-Forwarded-For"))
	})
	plain, secure := httptest.NewServer(site), httptest.NewTLSServer(site)
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	w := &world{roots: x509.NewCertPool(), servers: map[string]string{}, names: map[string][]string{
		"example.com": {"203.0.113.5"}, "nas.test": {"192.168.1.9"}, "both.test": {"203.0.113.5", "192.168.1.9"},
	}}
	w.roots.AddCert(secure.Certificate())
	for _, host := range []string{"203.0.113.5", "192.168.1.9", "127.0.0.1"} {
		w.servers[host+":80"], w.servers[host+":443"] = plain.Listener.Addr().String(), secure.Listener.Addr().String()
	}
	return w
}

func (w *world) lookUp(_ context.Context, host string) (addresses []netip.Addr, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lookUps = append(w.lookUps, host)
	for _, text := range w.names[host] {
		addresses = append(addresses, netip.MustParseAddr(text))
	}
	if addresses == nil {
		return nil, errors.New("no such host")
	}
	return addresses, nil
}

func (w *world) dial(ctx context.Context, network, address string) (net.Conn, error) {
	w.mu.Lock()
	w.dials = append(w.dials, address)
	server := w.servers[address]
	w.mu.Unlock()
	switch server {
	case "":
		return nil, errors.New("connection refused")
	case "silent":
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return new(net.Dialer).DialContext(ctx, network, server)
}

func (w *world) start(t *testing.T, config Config) *Gate {
	t.Helper()
	g, err := start(config, system{w.lookUp, w.dial, w.roots, w.proxies, w.own})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = g.Close() })
	return g
}

// asBrowser is a client that uses the gate as its proxy.
func (w *world) asBrowser(gate string) *http.Client {
	address, _ := url.Parse(gate)
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(address), TLSClientConfig: &tls.Config{RootCAs: w.roots}}}
}

func get(client *http.Client, address string) (string, error) {
	response, err := client.Get(address)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	return string(body), err
}

// wantReached asks for each address both ways: with the gate's client, and through its proxy.
func (w *world) wantReached(t *testing.T, g *Gate, addresses ...string) {
	t.Helper()
	for _, address := range addresses {
		for _, client := range []*http.Client{g.Client(), w.asBrowser(g.URL())} {
			if body, err := get(client, address); body != "hello" {
				t.Errorf("%s: got %q, %v", address, body, err)
			}
		}
	}
}

func (w *world) wantRefused(t *testing.T, g *Gate, reason error, addresses ...string) {
	t.Helper()
	for _, address := range addresses {
		if _, err := get(g.Client(), address); !errors.Is(err, reason) {
			t.Errorf("%s: the client got %v", address, err)
		}
		if _, err := get(w.asBrowser(g.URL()), address); err == nil || !errors.Is(g.Failure(address), reason) {
			t.Errorf("%s: a browser got %v, because of %v", address, err, g.Failure(address))
		}
	}
}

func TestPublicSitesAreReachedWithRequestsUnchanged(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{})
	w.wantReached(t, g, "http://example.com", "https://example.com", "http://EXAMPLE.com.:80/")
	if body, err := get(w.asBrowser(g.URL()), "http://example.com/?a=1;b=%"); body != "helloa=1;b=%" {
		t.Errorf("got %q, %v", body, err)
	}
}

func TestPrivateAddressesAreNeverDialled(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{})
	for _, host := range []string{
		"127.0.0.1", "127.9.9.9", "localhost", "LocalHost.", "app.localhost", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.9", "169.254.7.7",
		"100.64.0.1", "224.0.0.1", "255.255.255.255", "[::1]", "[::]", "[fe80::1]", "[fd00::1]", "[::ffff:127.0.0.1]", "[64:ff9b::a01:203]",
		"[2002:a01:203::]", "nas.test", "both.test",
	} {
		w.wantRefused(t, g, ErrPrivate, "http://"+host, "https://"+host)
	}
	if len(w.dials) > 0 {
		t.Errorf("dialled %v", w.dials)
	}
	if _, err := get(g.Client(), "http://example.com/?to=http://nas.test"); !errors.Is(err, ErrPrivate) {
		t.Errorf("a redirect got %v", err)
	}
}

func TestANameThatChangesItsAddressIsJudgedAgain(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{})
	w.wantReached(t, g, "http://example.com")
	if !slices.Equal(w.dials, []string{"203.0.113.5:80"}) {
		t.Errorf("dialled %v, not the address that was judged", w.dials)
	}
	w.names["example.com"] = []string{"192.168.1.9"}
	w.wantRefused(t, g, ErrPrivate, "https://example.com")
}

func TestAnAllowedOriginOpensOneHostAndPort(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{Allow: []string{"http://localhost/start?page=1"}})
	w.wantRefused(t, g, ErrPrivate, "http://nas.test")
	if err := g.Allow("http://NAS.test:80"); err != nil {
		t.Fatal(err)
	}
	w.wantReached(t, g, "http://localhost", "http://nas.test")
	w.wantRefused(t, g, ErrPrivate, "http://localhost:81", "https://nas.test", "http://192.168.1.9")
	if err := g.Failure("http://nas.test"); err != nil {
		t.Errorf("a past failure is still told: %v", err)
	}
}

func TestASilentAddressDoesNotHoldUpTheNext(t *testing.T) {
	w := newWorld(t)
	w.names["example.com"] = []string{"2001:db8::5", "203.0.113.6", "203.0.113.5"}
	w.servers["[2001:db8::5]:80"] = "silent"
	w.wantReached(t, w.start(t, Config{}), "http://example.com")
}

func TestOfflineNothingIsLookedUpOrDialled(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{Offline: true, Proxy: "http://127.0.0.1:3128", Allow: []string{"http://127.0.0.1", "http://nas.test", "http://192.168.1.9"}})
	w.wantRefused(t, g, ErrOffline, "http://example.com", "https://example.com", "http://203.0.113.5", "http://nas.test", "http://192.168.1.9")
	w.wantRefused(t, g, ErrPrivate, "http://127.0.0.1:3128")
	if len(w.lookUps)+len(w.dials) > 0 {
		t.Errorf("looked up %v and dialled %v", w.lookUps, w.dials)
	}
	w.wantReached(t, g, "http://127.0.0.1")
}

func TestOtherProgramsCannotUseTheGate(t *testing.T) {
	w := newWorld(t)
	host := w.start(t, Config{}).address.Host
	for _, gate := range []string{"http://" + host, "http://localbrowse:guess@" + host} {
		for _, address := range []string{"http://example.com", "https://example.com"} {
			if _, err := get(w.asBrowser(gate), address); err == nil || !strings.Contains(err.Error(), "Proxy Authentication Required") {
				t.Errorf("%s: got %v", address, err)
			}
		}
	}
	if len(w.lookUps)+len(w.dials) > 0 {
		t.Errorf("looked up %v and dialled %v", w.lookUps, w.dials)
	}
}

func TestCloseEndsOpenTunnels(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{})
	conn, err := net.Dial("tcp", g.address.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_, _ = fmt.Fprintf(conn, "CONNECT example.com:80 HTTP/1.1\r\nHost: example.com:80\r\nProxy-Authorization: %s\r\n\r\n", basicAuthorization(g.address.User))
	status := make([]byte, len("HTTP/1.1 200"))
	if _, err := io.ReadFull(conn, status); string(status) != "HTTP/1.1 200" {
		t.Fatalf("got %q, %v", status, err)
	}
	_ = g.Close()
	if _, err := io.ReadAll(conn); err != nil {
		t.Error(err)
	}
}

func TestBadSettingsAreRefusedWithoutShowingAPassword(t *testing.T) {
	for _, config := range []Config{
		{Proxy: "ftp://me:hunter2@proxy.test"}, {Proxy: "http://me:hunter2@:80"}, {Proxy: "http://me:hunter2@proxy.test:port"},
		{Allow: []string{"localhost:8080"}}, {Allow: []string{"file:///"}}, {Allow: []string{"http://localhost:99999"}},
	} {
		if _, err := Start(config); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v", config, err)
		}
	}
}
