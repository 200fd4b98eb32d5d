// Package loopback serves a suite's pages to this machine alone.
package loopback

import (
	"fmt"
	"net"
	"net/http"
)

// Server has a free port of 127.0.0.1.
type Server struct {
	listener net.Listener
	http     http.Server
}

// Listen takes the port, so that the origin is known before anything is served.
func Listen() (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the suite's pages: %w", err)
	}
	return &Server{listener: listener}, nil
}

// Serve answers with the handler until Close.
func (s *Server) Serve(handler http.Handler) {
	s.http.Handler = handler
	go func() { _ = s.http.Serve(s.listener) }() // It ends with Close.
}

// Origin is the server's address, with no path.
func (s *Server) Origin() string { return "http://" + s.listener.Addr().String() }

// Close drops every connection.
func (s *Server) Close() error {
	if s.http.Handler == nil {
		return s.listener.Close()
	}
	return s.http.Close()
}
