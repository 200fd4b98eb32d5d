package act

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/run"
)

// Browser is what a task needs of a [browser.Session].
type Browser interface {
	Go(ctx context.Context, address string) (browser.Effect, error)
	Look(context.Context) (*browser.View, error)
	Act(context.Context, browser.Action) (browser.Effect, error)
	Release(ctx context.Context, send bool) (browser.Effect, error)
	Read(context.Context) (*browser.Page, error)
	Picture(ctx context.Context, control int) ([]byte, error)
	State(context.Context) ([]byte, error)
	Close() error
}

// Window is a browser behind its gates. All that comes out of it has had the secrets taken out.
type Window struct {
	session Browser
	wayOut  *network.Gate
	gate    gate.Gate
	secrets *secret.Vault
	// showsSecret is set while the page has a secret in its text, and hasShownSecret from then on.
	showsSecret, hasShownSecret bool
	// masked holds the fields that a secret was typed into.
	masked []int
}

// Open starts a browser, or joins one. Until a run gives it rules, it changes nothing.
func Open(ctx context.Context, rules network.Config, config browser.SessionConfig, secrets *secret.Vault) (_ *Window, err error) {
	w := &Window{secrets: secrets}
	w.gate.Use(gate.Rules{Secrets: secrets, MayVisit: func(string) bool { return true }})
	if w.wayOut, err = network.Start(rules); err != nil {
		return nil, err
	}
	config.Gate, config.Judge, config.Secrets = w.wayOut, w.gate.Judge, secrets.Values()
	if w.session, err = browser.OpenSession(ctx, config); err != nil {
		return nil, errors.Join(err, w.wayOut.Close())
	}
	return w, nil
}

// Close ends the browser, or leaves one that was joined.
func (w *Window) Close() error { return errors.Join(w.session.Close(), w.wayOut.Close()) }

// State gives the cookies and storage that another process needs to go on, or nil. That process would not know the
// secrets, so it gets nothing from a site that stores or shows one.
func (w *Window) State(ctx context.Context) []byte {
	state, err := w.session.State(ctx)
	if err != nil || w.hasShownSecret || len(w.secrets.In(string(state))) > 0 {
		return nil
	}
	return state
}

func (w *Window) look(ctx context.Context) (*browser.View, error) {
	view, err := w.session.Look(ctx)
	if err != nil {
		return nil, err
	}
	if view.URL = w.hidden(view.URL); len(w.secrets.Known()) == 0 {
		return view, nil
	}
	w.showsSecret = false
	hide := func(texts ...*string) {
		for _, text := range texts {
			hidden := w.secrets.Redact(*text)
			w.showsSecret, *text = w.showsSecret || hidden != *text, hidden
		}
	}
	for i := range view.Lines {
		hide(&view.Lines[i])
	}
	if view.Dialog != nil {
		hide(&view.Dialog.Message)
	}
	for i := range view.Controls {
		c := &view.Controls[i]
		hide(&c.Name, &c.Group, &c.Placeholder, &c.Problem)
		for j := range c.Options {
			hide(&c.Options[j])
		}
		if c.Value != w.secrets.Redact(c.Value) && !slices.Contains(w.masked, c.ID) {
			w.showsSecret = true
		}
		c.Value, c.Href, c.Hints, c.Row = w.secrets.Redact(c.Value), w.secrets.Redact(c.Href), w.secrets.Redact(c.Hints), w.secrets.Redact(c.Row)
	}
	for i, tab := range view.Tabs {
		view.Tabs[i].URL, view.Tabs[i].Title = w.secrets.Redact(tab.URL), w.secrets.Redact(tab.Title)
	}
	view.Title = w.secrets.Redact(view.Title)
	w.hasShownSecret = w.hasShownSecret || w.showsSecret
	return view, nil
}

// act puts a secret's value into the action at the last moment.
func (w *Window) act(ctx context.Context, action browser.Action, known secret.Known) (_ browser.Effect, err error) {
	if known.Name != "" {
		if action.Text, err = w.secrets.Reveal(known); err != nil {
			return browser.Effect{}, err
		}
		action.SecretFor, w.masked = known.Origin, append(w.masked, action.Control)
	}
	return w.session.Act(ctx, action)
}

// credential matches the value of a field that holds a password or the like, in a form, a query, JSON or a multipart body.
var credential = regexp.MustCompile(`(?i)((?:^|[?&])` + credentialName + `=)[^&]+|("` + credentialName + `"\s*:\s*")(?:[^"\\]|\\.)+|(name="` + credentialName + `"\r\n\r\n)[^\r]+`)

const credentialName = `[\w%\[\].-]*(?:passw(?:or)?d|pass|pwd|secret|token|csrf|cvv|cvc)(?:[_%\]][\w%\]]*)?`

// hidden also takes out the credentials that a page has filled in by itself.
func (w *Window) hidden(sent string) string {
	return credential.ReplaceAllStringFunc(w.secrets.Redact(sent), func(field string) string {
		if strings.HasSuffix(field, "}") {
			return field
		}
		return credential.ReplaceAllString(field, "$1$2$3{hidden}")
	})
}

// longestBody is in bytes. More of a request is not shown or kept.
const longestBody = 2000

func (w *Window) shown(requests []browser.Request) (shown []run.Request) {
	for _, r := range requests {
		body := w.hidden(r.Body)
		if len(body) > longestBody {
			body = body[:longestBody] + "…"
		}
		shown = append(shown, run.Request{Method: r.Method, URL: w.hidden(r.URL), Body: strings.ToValidUTF8(body, "\ufffd"), Status: r.Status})
	}
	return shown
}
