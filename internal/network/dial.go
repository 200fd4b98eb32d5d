package network

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

// headStart is how long one address of a host is tried alone, before the next joins in (RFC 8305).
const headStart = 250 * time.Millisecond

// connect opens a stream to an endpoint, by whichever way leads there.
func (g *Gate) connect(ctx context.Context, to endpoint) (net.Conn, error) {
	proxy, err := g.proxyFor(ctx, "https", to)
	if err != nil {
		return nil, err
	}
	if proxy != nil {
		return g.dialThroughProxy(ctx, proxy, to)
	}
	return g.dialDirectly(ctx, to)
}

// dialDirectly dials the very addresses that it judged, so a name cannot change its answer in between.
func (g *Gate) dialDirectly(ctx context.Context, to endpoint) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	addresses := knownAddresses(to.host)
	if addresses == nil && !g.offline {
		var err error
		if addresses, err = g.system.lookUp(ctx, to.host); err != nil {
			return nil, fmt.Errorf("%s was not found: check the address and the network: %w", to.host, err)
		}
	}
	if err := g.check(to, addresses); err != nil {
		return nil, err
	}
	return g.dialFirst(ctx, addresses, to.port)
}

// dialFirst gives the first connection that any of the addresses accepts. The caller ends the rest by cancelling ctx.
func (g *Gate) dialFirst(ctx context.Context, addresses []netip.Addr, port string) (net.Conn, error) {
	connected, failed := make(chan net.Conn), make(chan error, len(addresses))
	try := func(ip netip.Addr) {
		conn, err := g.system.dial(ctx, "tcp", net.JoinHostPort(ip.Unmap().String(), port))
		if err != nil {
			failed <- err
			return
		}
		select {
		case connected <- conn:
		case <-ctx.Done():
			_ = conn.Close()
			failed <- ctx.Err()
		}
	}
	var err error = &net.AddrError{Err: "the host has no address"}
	for started, failures := 0, 0; failures < len(addresses); {
		var next <-chan time.Time
		if started < len(addresses) {
			go try(addresses[started])
			started++
			next = time.After(headStart)
		}
		select {
		case conn := <-connected:
			return conn, nil
		case err = <-failed:
			failures++
		case <-next:
		}
	}
	return nil, err
}

func (g *Gate) newTransport() *http.Transport {
	return &http.Transport{
		Proxy: func(request *http.Request) (*url.URL, error) {
			to, err := endpointOf(request.URL)
			if err != nil {
				return nil, err
			}
			proxy, err := g.proxyFor(request.Context(), request.URL.Scheme, to)
			if err != nil || proxy == nil {
				return nil, err
			}
			return proxy.URL, nil
		},
		// Proxy has judged the request by now, so the proxy's address is dialled only as a proxy, or when allowed.
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			to, err := endpointOf(&url.URL{Host: address})
			if err != nil {
				return nil, err
			}
			if proxy := g.upstreams.at(to); proxy != nil {
				return g.dialProxy(ctx, proxy)
			}
			return g.dialDirectly(ctx, to)
		},
		TLSClientConfig:     &tls.Config{RootCAs: g.system.roots},
		TLSHandshakeTimeout: connectTimeout,
		IdleConnTimeout:     time.Minute,
		MaxIdleConns:        64,
		MaxIdleConnsPerHost: 16,
		ForceAttemptHTTP2:   true,
	}
}
