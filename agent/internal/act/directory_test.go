package act

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/browser"
)

const (
	origin   = "https://staff.example"
	password = "slack-tide-9"
)

type member struct {
	login, first, last string
	isActive           bool
}

// directory is a browser on a small application, with no Chromium: a sign-in, a list of members in two pages, a form
// for each, and a page that confirms a deletion. Its requests pass the real gate.
type directory struct {
	judge   func(browser.Request) browser.Verdict
	members []member
	// writes are the changes that reached the server.
	writes []string
	// status, if set, is the reply to a write, and -1 is none. expires makes the page give up on what is held.
	status  int
	expires bool
	// onWrite is called as a write arrives, and onType as a field is typed into.
	onWrite, onType func()

	// other, if set, shows the pages of another application. blankFor is how many waits the first page takes to appear.
	other    func(path string)
	blankFor int

	isSignedIn bool
	view       browser.View
	nextID     int
	// clicks say what each control of the page does.
	clicks map[int]func() browser.Effect
	held   *browser.Request
	then   func()
}

func newDirectory() *directory {
	return &directory{members: []member{
		{"root", "Ida", "Voss", true}, {"mhale", "Mo", "Hale", true}, {"mhales", "Mia", "Hales", true}, {"jlund", "Jo", "Lund", true},
		{"kreed", "Kai", "Reed", true}, {"jlund2", "Jo", "Lund", true},
	}}
}

func (d *directory) add(c browser.Control, click func() browser.Effect) {
	d.nextID++
	c.ID, c.Origin, c.Filled = d.nextID, origin, c.Value != ""
	d.view.Controls, d.clicks[c.ID] = append(d.view.Controls, c), click
}

func (d *directory) link(name, path, row string) {
	d.add(browser.Control{Role: browser.Link, Name: name, Href: origin + path, Row: row}, func() browser.Effect {
		return d.request(http.MethodGet, path, func() { d.show(path, "") })
	})
}

func (d *directory) button(name, path string, then func()) {
	d.add(browser.Control{Role: browser.Button, Name: name, Form: 1, Submits: true}, func() browser.Effect { return d.request(http.MethodPost, path, then) })
}

func (d *directory) field(name, kind, value string) {
	d.add(browser.Control{Role: browser.Textbox, Tag: "input", Type: kind, Name: name, Value: value, Form: 1}, nil)
}

func (d *directory) control(name string) *browser.Control {
	return &d.view.Controls[slices.IndexFunc(d.view.Controls, func(c browser.Control) bool { return c.Name == name })]
}

func (d *directory) show(path, message string) {
	d.view, d.clicks = browser.View{URL: origin + path, Status: http.StatusOK, Title: "Home"}, map[int]func() browser.Effect{}
	if message != "" {
		d.view.Lines = strings.Split(message, "\n")
	}
	at := slices.IndexFunc(d.members, func(m member) bool { return slices.Contains(strings.Split(path, "/"), m.login) })
	switch {
	case d.other != nil:
		d.other(path)
	case !d.isSignedIn:
		d.showSignIn()
	case at >= 0 && strings.HasSuffix(path, "/delete"):
		d.view.Title, d.view.Lines = "Delete", []string{"Are you sure that " + d.members[at].login + " is to go?"}
		d.button("Yes", path, func() { d.members = slices.Delete(d.members, at, at+1); d.show("/members", "The member was deleted.") })
	case at >= 0:
		d.showMember(&d.members[at])
	case strings.HasPrefix(path, "/members"):
		d.view.Title = "Members"
		listed := d.members[:4]
		if path != "/members" {
			listed = d.members[4:]
		}
		for _, m := range listed {
			row := m.login + " | " + m.first + " | " + m.last
			d.view.Lines = append(d.view.Lines, row)
			d.link(m.login, "/members/"+m.login, row)
		}
		if path == "/members" {
			d.link("Next", "/members?page=2", "")
		}
	default:
		d.link("Teams", "/teams", "")
		d.link("Members", "/members", "")
	}
}

func (d *directory) showSignIn() {
	d.view.Title = "Sign in"
	d.field("Username", "text", "")
	d.field("Password", "password", "")
	d.button("Sign in", "/login", func() {
		if d.isSignedIn = d.control("Username").Value == "root" && d.control("Password").Value == password; d.isSignedIn {
			d.show("/", "")
		} else {
			d.show("/login", "Those details are incorrect.")
		}
	})
}

func (d *directory) showMember(m *member) {
	d.view.Title = "Member " + m.login
	d.field("First name", "text", m.first)
	d.field("Last name", "text", m.last)
	d.add(browser.Control{Role: browser.Checkbox, Name: "Active", Checked: m.isActive, Form: 1}, nil)
	d.button("Save", "/members/"+m.login, func() {
		m.first, m.last, m.isActive = d.control("First name").Value, d.control("Last name").Value, d.control("Active").Checked
		d.show("/saved", "The member was saved.\nYour reference is R-204.")
	})
	d.link("Delete", "/members/"+m.login+"/delete", "")
}

func (d *directory) request(method, path string, then func()) browser.Effect {
	request := browser.Request{Method: method, URL: origin + path, Kind: "document", Main: true}
	d.held, d.then = &request, then
	if d.judge(request) == browser.Hold {
		return browser.Effect{Held: []browser.Request{request}}
	}
	return d.deliver()
}

func (d *directory) deliver() browser.Effect {
	request := *d.held
	d.held, request.Status = nil, http.StatusOK
	if request.Method == http.MethodPost && !strings.HasSuffix(request.URL, "/login") {
		if d.writes = append(d.writes, strings.TrimPrefix(request.URL, origin)); d.onWrite != nil {
			d.onWrite()
		}
		if d.status != 0 {
			request.Status = max(d.status, 0)
			return browser.Effect{Sent: []browser.Request{request}}
		}
	}
	d.then()
	return browser.Effect{Navigated: true, Sent: []browser.Request{request}}
}

func (d *directory) Go(_ context.Context, address string) (browser.Effect, error) {
	d.show(strings.TrimPrefix(address, origin), "")
	return browser.Effect{Navigated: true}, nil
}

func (d *directory) Look(ctx context.Context) (*browser.View, error) {
	if d.blankFor > 0 {
		return &browser.View{URL: d.view.URL, Status: http.StatusOK}, ctx.Err()
	}
	view := d.view
	view.Controls, view.Lines = slices.Clone(view.Controls), slices.Clone(view.Lines)
	return &view, ctx.Err()
}

func (d *directory) Act(_ context.Context, a browser.Action) (browser.Effect, error) {
	at := slices.IndexFunc(d.view.Controls, func(c browser.Control) bool { return c.ID == a.Control })
	switch {
	case a.Verb == browser.Wait:
		d.blankFor--
	case at < 0:
		return browser.Effect{}, browser.ErrGone
	case a.Verb == browser.Type, a.Verb == browser.Choose:
		if d.view.Controls[at].Value, d.view.Controls[at].Filled = a.Text, true; d.onType != nil && d.isSignedIn {
			d.onType()
		}
	case d.clicks[a.Control] != nil:
		return d.clicks[a.Control](), nil
	default:
		d.view.Controls[at].Checked = !d.view.Controls[at].Checked
	}
	return browser.Effect{}, nil
}

func (d *directory) Release(ctx context.Context, send bool) (browser.Effect, error) {
	if !send || d.expires || d.held == nil {
		d.held = nil
		return browser.Effect{}, nil
	}
	return d.deliver(), ctx.Err()
}

func (d *directory) Read(context.Context) (*browser.Page, error) {
	body := fmt.Sprintf("<title>%s</title><p>%s", d.view.Title, strings.Join(d.view.Lines, "<p>"))
	return &browser.Page{URL: d.view.URL, ContentType: "text/html", Body: []byte(body)}, nil
}

func (*directory) Picture(context.Context, int) ([]byte, error) { return nil, errors.ErrUnsupported }
func (*directory) State(context.Context) ([]byte, error)        { return nil, nil }
func (*directory) Close() error                                 { return nil }
