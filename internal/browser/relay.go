package browser

import (
	"context"
	"fmt"
	"io"
	"net"
)

// relay carries a session's traffic to the gate, for as long as the session judges it. When the driver dies, Chromium
// sends on the requests that were paused. They end here.
type relay struct {
	listener net.Listener
}

func newRelay() (*relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("open a loopback port for the browser's traffic: %w", err)
	}
	return &relay{listener}, nil
}

func (r *relay) address() string { return r.listener.Addr().String() }

func (r *relay) close() { _ = r.listener.Close() }

// serve passes on bytes only if isJudging holds after they have arrived. It ends its connections when it is closed.
func (r *relay) serve(gate string, isJudging func(context.Context) bool) {
	open, end := context.WithCancel(context.Background())
	defer end()
	for {
		browser, err := r.listener.Accept()
		if err != nil {
			return
		}
		go carry(open, browser, gate, isJudging)
	}
}

func carry(ctx context.Context, browser net.Conn, gate string, isJudging func(context.Context) bool) {
	ctx, end := context.WithCancel(ctx)
	defer end()
	context.AfterFunc(ctx, func() { _ = browser.Close() })
	server, err := new(net.Dialer).DialContext(ctx, "tcp", gate)
	if err != nil {
		return
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() {
		_, _ = io.Copy(browser, server)
		end()
	}()
	buffer := make([]byte, 64<<10)
	for {
		length, err := browser.Read(buffer)
		if err != nil || !isJudging(ctx) {
			return
		}
		if _, err := server.Write(buffer[:length]); err != nil {
			return
		}
	}
}
