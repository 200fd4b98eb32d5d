package network

import (
	"context"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
)

// serve answers one request of a proxy client.
func (g *Gate) serve(w http.ResponseWriter, r *http.Request) {
	given, wanted := r.Header.Get("Proxy-Authorization"), basicAuthorization(g.address.User)
	if subtle.ConstantTimeCompare([]byte(given), []byte(wanted)) != 1 {
		w.Header().Set("Proxy-Authenticate", `Basic realm="localbrowse"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
		return
	}
	to, err := endpointOf(r.URL)
	switch {
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	case r.Method == http.MethodConnect:
		g.tunnel(w, r, to)
	default:
		g.forward(w, r, to)
	}
}

func (g *Gate) forward(w http.ResponseWriter, r *http.Request, to endpoint) {
	relay := httputil.ReverseProxy{
		// ReverseProxy drops the parameters that it cannot parse, but they are the site's business.
		Rewrite:   func(request *httputil.ProxyRequest) { request.Out.URL.RawQuery = request.In.URL.RawQuery },
		Transport: g.transport,
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode == http.StatusProxyAuthRequired {
				return errProxyLogin
			}
			g.record(to, nil)
			return nil
		},
		ErrorHandler:  func(w http.ResponseWriter, r *http.Request, err error) { g.refuse(w, r, to, err) },
		ErrorLog:      g.server.ErrorLog,
		FlushInterval: -1,
	}
	relay.ServeHTTP(w, r)
}

func (g *Gate) tunnel(w http.ResponseWriter, r *http.Request, to endpoint) {
	server, err := g.connect(r.Context(), to)
	if err != nil {
		g.refuse(w, r, to, err)
		return
	}
	defer func() { _ = server.Close() }()
	g.record(to, nil)
	client, pending, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = client.Close() }()
	if _, err := io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n"); err != nil {
		return
	}
	open, end := context.WithCancel(r.Context())
	defer end()
	pipe := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from)
		end()
	}
	go pipe(server, pending.Reader)
	go pipe(client, server)
	<-open.Done()
}

// refuse gives the reason to the client, and keeps it for [Gate.Failure].
func (g *Gate) refuse(w http.ResponseWriter, r *http.Request, to endpoint, reason error) {
	if r.Context().Err() == nil {
		g.record(to, reason)
	}
	status := http.StatusBadGateway
	if errors.Is(reason, ErrPrivate) || errors.Is(reason, ErrOffline) {
		status = http.StatusForbidden
	}
	http.Error(w, reason.Error(), status)
}
