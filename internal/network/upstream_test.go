package network

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
)

var proxyUser = url.UserPassword("me", "p@ss word")

// relay joins a client of the user's proxy to the world's public site.
func (w *world) relay(client net.Conn, port string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", w.servers["203.0.113.5:"+port])
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

func (w *world) httpProxy(reply http.ResponseWriter, r *http.Request) {
	switch {
	case r.Header.Get("Proxy-Authorization") != basicAuthorization(proxyUser):
		reply.WriteHeader(http.StatusProxyAuthRequired)
	case r.URL.Hostname() != "example.com":
		reply.WriteHeader(http.StatusBadGateway)
	case r.Method == http.MethodConnect:
		if client, _, err := http.NewResponseController(reply).Hijack(); err == nil {
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
			w.relay(client, r.URL.Port())
		}
	default:
		_, _ = io.WriteString(reply, "hello")
	}
}

// socksProxy follows RFC 1928 and 1929, and serves only a client that sends a name, not an address.
func (w *world) socksProxy(client net.Conn) {
	defer func() { _ = client.Close() }()
	next := func(count byte) []byte {
		bytes := make([]byte, count)
		_, _ = io.ReadFull(client, bytes)
		return bytes
	}
	next(next(2)[1])
	_, _ = client.Write([]byte{5, 2})
	name := string(next(next(2)[1]))
	if url.UserPassword(name, string(next(next(1)[0]))).String() != proxyUser.String() {
		_, _ = client.Write([]byte{1, 1})
		return
	}
	_, _ = client.Write([]byte{1, 0})
	if string(next(next(5)[4])) != "example.com" {
		return
	}
	port := next(2)
	_, _ = client.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
	w.relay(client, fmt.Sprint(int(port[0])<<8|int(port[1])))
}

const proxyHost = "127.0.0.1:3128"

func (w *world) addProxy(t *testing.T, scheme string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(w.httpProxy))
	t.Cleanup(server.Close)
	w.servers[proxyHost] = server.Listener.Addr().String()
	switch scheme {
	case "http":
		server.Start()
	case "https":
		server.StartTLS()
	default:
		go func() {
			for client, err := server.Listener.Accept(); err == nil; client, err = server.Listener.Accept() {
				go w.socksProxy(client)
			}
		}()
	}
}

func TestTheUsersProxyCarriesEverythingAndResolvesNames(t *testing.T) {
	for _, scheme := range []string{"http", "https", "socks5"} {
		t.Run(scheme, func(t *testing.T) {
			w := newWorld(t)
			w.addProxy(t, scheme)
			g := w.start(t, Config{Proxy: fmt.Sprintf("%s://%s@%s", scheme, proxyUser, proxyHost), Allow: []string{"http://127.0.0.1"}})
			w.wantReached(t, g, "http://example.com", "https://example.com")
			w.wantRefused(t, g, ErrPrivate, "http://localhost", "https://192.168.1.9", "http://"+proxyHost)
			if len(w.lookUps) > 0 || !slices.Equal(slices.Compact(slices.Clone(w.dials)), []string{proxyHost}) {
				t.Errorf("looked up %v and dialled %v", w.lookUps, w.dials)
			}
			w.wantReached(t, g, "http://127.0.0.1")
		})
	}
}

func TestAddressesInDisguiseDoNotReachTheProxy(t *testing.T) {
	w := newWorld(t)
	g := w.start(t, Config{Proxy: proxyHost})
	for _, host := range []string{"2130706433", "0x7f.1", "127.1", "0177.0.0.1", "127.0.0.1.", "１２７.0.0.1", "ｌocalhost"} {
		if _, err := get(g.Client(), "http://"+host); err == nil || len(w.dials) > 0 {
			t.Errorf("%s: got %v, and dialled %v", host, err, w.dials)
		}
	}
}

func TestTroubleWithTheProxyNamesTheFix(t *testing.T) {
	w := newWorld(t)
	w.addProxy(t, "http")
	for proxy, fix := range map[string]string{"http://me:hunter2@" + proxyHost: "name and password", "http://me:hunter2@127.0.0.1:9": "leave out --proxy"} {
		g := w.start(t, Config{Proxy: proxy})
		for _, address := range []string{"http://example.com", "https://example.com"} {
			_, _ = get(w.asBrowser(g.URL()), address)
			if reason := fmt.Sprint(g.Failure(address)); !strings.Contains(reason, fix) || strings.Contains(reason, "hunter2") {
				t.Errorf("%s: got %s", address, reason)
			}
		}
	}
}
