package browser_test

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
)

func BenchmarkSession(b *testing.B) {
	browsertest.Install(b)
	session, err := browser.OpenSession(b.Context(), browser.SessionConfig{Gate: sharedGate})
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	const form = `<input aria-label=Town><button onclick="this.after('pressed')">Go</button>`
	s := serve(b, routes{"/": html(form + article), "/links": html(strings.Repeat(`<li><a href=/>Ferry</a> to the pier`, 2000))})
	for _, step := range []struct {
		name, path string
		verb       browser.Verb
		control    int
	}{{"look", "/", "", 0}, {"look at 2,000 links", "/links", "", 0}, {"click", "/", browser.Click, 1}, {"type 10 letters", "/", browser.Type, 0}} {
		b.Run(step.name, func(b *testing.B) {
			if _, err := session.Go(b.Context(), s.URL+step.path); err != nil {
				b.Fatal(err)
			}
			view, err := session.Look(b.Context())
			for err == nil && b.Loop() {
				if step.verb == "" {
					_, err = session.Look(b.Context())
				} else {
					_, err = session.Act(b.Context(), browser.Action{Verb: step.verb, Control: view.Controls[step.control].ID, Text: "Copenhagen"})
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
