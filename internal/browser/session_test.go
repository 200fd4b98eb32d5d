package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

// user works a session for a test, and fails it on any error that it does not expect.
type user struct {
	*browser.Session
	t *testing.T
}

func newUser(t *testing.T, config browser.SessionConfig) user {
	t.Helper()
	browsertest.Install(t)
	config.Gate = sharedGate
	session, err := browser.OpenSession(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Error(err)
		}
	})
	return user{session, t}
}

// story runs a subtest in the same browser, since starting one costs more than most stories.
func (u user) story(name string, tell func(*testing.T, user)) {
	u.t.Run(name, func(t *testing.T) { tell(t, user{u.Session, t}) })
}

func (u user) open(address string) browser.Effect {
	u.t.Helper()
	effect, err := u.Go(u.t.Context(), address)
	if err != nil {
		u.t.Fatal(err)
	}
	return effect
}

// show opens a page on a site of its own.
func (u user) show(page string) { u.t.Helper(); u.open(serve(u.t, routes{"/": html(page)}).URL) }

func (u user) look() *browser.View {
	u.t.Helper()
	view, err := u.Look(u.t.Context())
	if err != nil {
		u.t.Fatal(err)
	}
	return view
}

func (u user) text() string { u.t.Helper(); return strings.Join(u.look().Lines, "\n") }

func listed(controls []browser.Control) string {
	var all []string
	for _, c := range controls {
		all = append(all, fmt.Sprintf("%s %s", c.Role, c.Name))
	}
	return strings.Join(all, "; ")
}

// find gives the one control with a name.
func (u user) find(name string) browser.Control {
	u.t.Helper()
	controls := u.look().Controls
	named := slices.DeleteFunc(slices.Clone(controls), func(c browser.Control) bool { return c.Name != name })
	if len(named) != 1 {
		u.t.Fatalf("%d controls are named %q among %.500s", len(named), name, listed(controls))
	}
	return named[0]
}

func (u user) act(a browser.Action) browser.Effect {
	u.t.Helper()
	effect, err := u.Act(u.t.Context(), a)
	if err != nil {
		u.t.Fatalf("%s: %v", a.Verb, err)
	}
	return effect
}

func (u user) do(verb browser.Verb, name, text string) browser.Effect {
	u.t.Helper()
	return u.act(browser.Action{Verb: verb, Control: u.find(name).ID, Text: text})
}

func (u user) click(name string) browser.Effect { u.t.Helper(); return u.do(browser.Click, name, "") }

func (u user) release(send bool) browser.Effect {
	u.t.Helper()
	effect, err := u.Release(u.t.Context(), send)
	if err != nil {
		u.t.Fatal(err)
	}
	return effect
}

// eventually waits, as the agent does, until an effect is the wanted one.
func (u user) eventually(effect browser.Effect, isWanted func(browser.Effect) bool) browser.Effect {
	u.t.Helper()
	for range 10 {
		if isWanted(effect) {
			return effect
		}
		effect = u.act(browser.Action{Verb: browser.Wait})
	}
	u.t.Fatalf("the wanted effect never came; the last was %+v", effect)
	return effect
}

func holds(effect browser.Effect) bool { return len(effect.Held) > 0 }

func (u user) read() *browser.Page {
	u.t.Helper()
	page, err := u.Read(u.t.Context())
	if err != nil {
		u.t.Fatal(err)
	}
	return page
}

// inbox is a route that keeps the bodies it gets. Any origin may call it.
type inbox struct {
	mu     sync.Mutex
	bodies []string
}

func (i *inbox) take(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	w.Header().Set("Access-Control-Allow-Headers", "*")
	if r.Method != http.MethodOptions {
		body, _ := io.ReadAll(r.Body)
		i.add(string(body))
		html("received")(w, r)
	}
}

func (i *inbox) add(body string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.bodies = append(i.bodies, body)
}

func (i *inbox) all() []string {
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.bodies)
}

func (i *inbox) want(t *testing.T, bodies ...string) {
	t.Helper()
	if got := i.all(); !slices.Equal(got, bodies) {
		t.Errorf("the server got %q, want %q", got, bodies)
	}
}

// otherSite names a loopback server so that Chromium gives its frames a process of their own.
func otherSite(t *testing.T, s *site) string {
	t.Helper()
	address := strings.Replace(s.URL, "127.0.0.1", "localhost", 1)
	if err := sharedGate.Allow(address); err != nil {
		t.Fatal(err)
	}
	return address
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
