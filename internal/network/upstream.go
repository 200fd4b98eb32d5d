package network

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/proxy"
)

// errProxyURL does not repeat the URL, which may hold a password.
var errProxyURL = errors.New("the proxy's URL is not valid: write it like http://host:3128 or socks5://user:password@host:1080")

var errProxyLogin = errors.New("the proxy wants a valid name and password: write them like http://user:password@host:3128")

func parseProxy(text string) (*url.URL, error) {
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	address, err := url.Parse(text)
	if err != nil || defaultPorts[address.Scheme] == "" {
		return nil, errProxyURL
	}
	at, err := endpointOf(address)
	if err != nil {
		return nil, errProxyURL
	}
	return &url.URL{Scheme: address.Scheme, User: address.User, Host: at.String()}, nil
}

func basicAuthorization(user *url.Userinfo) string {
	password, _ := user.Password()
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
}

// dialProxy connects to the user's proxy, which may be at any address.
func (g *Gate) dialProxy(ctx context.Context, via *upstream) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	conn, err := g.system.dial(ctx, "tcp", via.Host)
	if err != nil {
		return nil, fmt.Errorf("the proxy at %s does not answer: start it, or leave out %s: %w", via.Host, via.setting, err)
	}
	return conn, nil
}

// dialThroughProxy has the user's proxy open a stream to an endpoint.
func (g *Gate) dialThroughProxy(ctx context.Context, via *upstream, to endpoint) (net.Conn, error) {
	conn, err := g.dialProxy(ctx, via)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	keep := context.AfterFunc(ctx, func() { _ = conn.Close() })
	stream, err := g.askProxy(conn, via, to)
	if !keep() {
		err = ctx.Err()
	}
	if err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("reach %s through the proxy: %w", to, err)
	}
	return stream, nil
}

func (g *Gate) askProxy(conn net.Conn, via *upstream, to endpoint) (net.Conn, error) {
	switch via.Scheme {
	case "socks5", "socks5h":
		socks, err := proxy.FromURL(via.URL, dialled{conn})
		if err != nil {
			return nil, err
		}
		return socks.Dial("tcp", to.String())
	case "https":
		conn = tls.Client(conn, &tls.Config{ServerName: via.Hostname(), RootCAs: g.system.roots})
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to.String()}, Host: to.String(), Header: http.Header{}}
	if via.User != nil {
		request.Header.Set("Proxy-Authorization", basicAuthorization(via.User))
	}
	if err := request.Write(conn); err != nil {
		return nil, err
	}
	reader := bufio.NewReader(conn)
	response, err := http.ReadResponse(reader, request)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode == http.StatusProxyAuthRequired:
		return nil, errProxyLogin
	case response.StatusCode/100 != 2:
		return nil, fmt.Errorf("it answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	return buffered{conn, reader}, nil
}

// dialled hands an open connection to a library that wants to dial.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(_, _ string) (net.Conn, error) { return d.conn, nil }

// buffered is a connection whose first bytes may already be in a reader.
type buffered struct {
	net.Conn
	reader *bufio.Reader
}

func (b buffered) Read(p []byte) (int, error) { return b.reader.Read(p) }
