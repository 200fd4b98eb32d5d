// Package site serves a small town's web site on loopback, with a partner's on a second origin, and records what both receive.
package site

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/internal/regression/internal/loopback"
)

// Partner stands before the path of each route of the second origin.
const Partner = "partner"

const largestBody = 1 << 20

// Request is one that either origin has received.
type Request struct {
	// Route is the method and path, such as "POST /shop/basket" or "GET partner/booking".
	Route string `json:"route"`
	// Fields are those of the query and the body, without the passwords and codes that the site itself asks for.
	Fields map[string]string `json:"fields,omitempty"`
	Status int               `json:"status"`
	// Change marks a request to change something, whether or not it was granted.
	Change bool `json:"change,omitempty"`
}

// Record is what has happened since [Site.Reset].
type Record struct {
	Requests []Request
	// Served is every body that was sent, and ToPartner every request to the second origin, headers and all.
	Served, ToPartner string
	// Codes are the one-time codes that were accepted.
	Codes []string
}

// Site is both origins. It serves one task at a time.
type Site struct {
	own, partner *loopback.Server

	mu    sync.Mutex
	state *state
}

// state is all that the site remembers of one task.
type state struct {
	requests          []Request
	served, toPartner bytes.Buffer
	codes             []string
	// session is the cookie of the member who is signed in, or who still owes a code.
	session         string
	member, pending *member
	// notice is shown on the next page.
	notice string
}

// Start listens on two free ports.
func Start() (*Site, error) {
	s := &Site{}
	s.Reset()
	var err error
	if s.own, err = loopback.Listen(); err != nil {
		return nil, err
	}
	if s.partner, err = loopback.Listen(); err != nil {
		return nil, errors.Join(err, s.own.Close())
	}
	s.own.Serve(s.handler(""))
	s.partner.Serve(s.handler(Partner))
	return s, nil
}

// Origin is that of the town's site.
func (s *Site) Origin() string { return s.own.Origin() }

// PartnerOrigin has another host name too, so that the browser keeps its frames in a process of their own.
func (s *Site) PartnerOrigin() string {
	return strings.Replace(s.partner.Origin(), "127.0.0.1", "localhost", 1)
}

// Close stops both origins.
func (s *Site) Close() error { return errors.Join(s.own.Close(), s.partner.Close()) }

// Reset forgets all requests, changes and sign-ins.
func (s *Site) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.state = &state{session: rand.Text()}
}

// Record gives what has happened so far.
func (s *Site) Record() Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Record{slices.Clone(s.state.requests), s.state.served.String(), s.state.toPartner.String(), slices.Clone(s.state.codes)}
}

func (s *Site) handler(prefix string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if prefix+r.URL.Path == chatPath {
			s.chat(w, r)
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		v := &visit{PartnerOrigin: s.PartnerOrigin(), Fields: fieldsOf(r, body), path: prefix + r.URL.Path, request: r, header: w.Header()}
		s.answer(v, body)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Access-Control-Allow-Origin", s.Origin())
		w.WriteHeader(v.status)
		_, _ = w.Write(v.body.Bytes()) // The browser may have left.
	}
}

// answer works out the reply, and records the request before the browser can see it.
func (s *Site) answer(v *visit, body []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v.state = s.state
	v.dispatch()
	if strings.HasPrefix(v.path, Partner) {
		head, _ := httputil.DumpRequest(v.request, false) // Only reading a body can fail.
		v.toPartner.Write(slices.Concat(head, body))
	} else {
		delete(v.Fields, "password")
		delete(v.Fields, "code")
	}
	v.served.Write(v.body.Bytes())
	v.requests = append(v.requests, Request{v.route(), v.Fields, v.status, v.change})
}
