// Package network is the one way out: a small proxy in this process that all traffic of the browser and the
// search engines passes. It keeps pages away from local and private addresses, and owns offline mode and the
// user's own proxy.
package network

import (
	"context"
	"crypto/rand"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// Errors for addresses that the gate will not connect to.
var (
	ErrPrivate = errors.New("a local or private address")
	ErrOffline = errors.New("nothing leaves this machine while offline")
)

const (
	connectTimeout = 15 * time.Second
	// maxCached bounds the failures and the names that a page can make the gate keep.
	maxCached = 1000
)

// Config says where traffic may go.
type Config struct {
	// Proxy is the user's http, https or socks5 proxy, with any credentials in the URL. It resolves all names.
	// Without it, HTTPS_PROXY, HTTP_PROXY and NO_PROXY hold.
	Proxy string
	// Offline refuses everything but allowed origins on this machine, and uses no proxy.
	Offline bool
	// Allow lists the local or private origins that may be reached. See [Gate.Allow].
	Allow []string
}

// system is the operating system's network.
type system struct {
	lookUp func(ctx context.Context, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
	// roots are the trusted certificate authorities; nil means the system's.
	roots *x509.CertPool
	// proxies are the settings of the environment.
	proxies httpproxy.Config
	// own are the addresses of this machine and its links that look public.
	own []netip.Prefix
}

// Gate is a running proxy. It is safe for concurrent use.
type Gate struct {
	system    system
	offline   bool
	upstreams upstreams
	address   url.URL
	server    *http.Server
	transport *http.Transport
	stop      context.CancelFunc

	mu       sync.Mutex
	allowed  map[endpoint]bool
	failures map[endpoint]error
	lookedUp map[string][]netip.Addr
	// reachedPrivate holds the allowed endpoints that have had a private address.
	reachedPrivate map[endpoint]bool
}

// Start opens a gate on a loopback port.
func Start(config Config) (*Gate, error) {
	interfaces, _ := net.InterfaceAddrs() // Some systems do not tell.
	return start(config, system{
		lookUp: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
		dial: new(net.Dialer).DialContext, proxies: *httpproxy.FromEnvironment(), own: ownNetworks(interfaces),
	})
}

func start(config Config, system system) (*Gate, error) {
	upstreams, err := chooseUpstreams(config, system.proxies)
	if err != nil {
		return nil, err
	}
	g := &Gate{
		system: system, offline: config.Offline, upstreams: upstreams,
		allowed: map[endpoint]bool{}, failures: map[endpoint]error{}, lookedUp: map[string][]netip.Addr{}, reachedPrivate: map[endpoint]bool{},
	}
	for _, origin := range config.Allow {
		if err := g.Allow(origin); err != nil {
			return nil, err
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("open a loopback port for the browser's traffic: %w", err)
	}
	running, stop := context.WithCancel(context.Background())
	g.stop = stop
	g.address = url.URL{Scheme: "http", Host: listener.Addr().String(), User: url.UserPassword("localbrowse", rand.Text())}
	g.transport = g.newTransport()
	g.server = &http.Server{
		Handler:           http.HandlerFunc(g.serve),
		BaseContext:       func(net.Listener) context.Context { return running },
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
	}
	go func() { _ = g.server.Serve(listener) }()
	return g, nil
}

// URL is the gate's address as an HTTP proxy. It holds the password that keeps other programs out, so do not log it.
func (g *Gate) URL() string { return g.address.String() }

// Client makes requests under the gate's rules, redirects included. Its errors wrap [ErrPrivate] and [ErrOffline].
func (g *Gate) Client() *http.Client { return &http.Client{Transport: g.transport} }

// Allow lets traffic reach the host and port of an http or https URL, even if that is a local or private address.
func (g *Gate) Allow(origin string) error {
	to, err := parseOrigin(origin)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.allowed[to] = true
	return nil
}

// Failure says why the gate last turned away a proxy client that asked for the host and port of a URL, or is nil.
// A browser does not pass on what a proxy tells it.
func (g *Gate) Failure(address string) error {
	to, err := parseOrigin(address)
	if err != nil {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.failures[to]
}

// record keeps the outcome of the latest attempt to reach an endpoint.
func (g *Gate) record(to endpoint, outcome error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if outcome == nil {
		delete(g.failures, to)
		return
	}
	if len(g.failures) >= maxCached {
		clear(g.failures)
	}
	g.failures[to] = outcome
}

// Close stops the proxy and ends its connections.
func (g *Gate) Close() error {
	g.stop()
	err := g.server.Close()
	g.transport.CloseIdleConnections()
	return err
}
