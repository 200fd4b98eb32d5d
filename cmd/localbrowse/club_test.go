package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit/browsertest"
	"github.com/localbrowse/localbrowse/internal/testkit/modeltest"
)

const (
	clubFounded = "When was the Heronmere Sailing Club founded?"
	// clubEndless has a second question, on which the model never replies.
	clubEndless  = clubFounded + " Which birds nest in the reed beds of Heronmere?"
	clubTask     = "Sign in with the password, then click Renew membership"
	clubPassword = "mainsail-7731"
)

// club is the world of the servers' tests: the sample library, a scripted model, and a site for members.
// It sets the variables that point the real program at them.
type club struct {
	t       *testing.T
	library string
	site    *httptest.Server
	// visits counts the site's requests, and renewals those that changed something.
	visits, renewals atomic.Int64
	// stalled gets a value when the model begins a call that it will not answer, and abandoned when its caller gives up.
	stalled, abandoned chan struct{}
}

func newClub(t *testing.T) *club {
	library, err := filepath.Abs("../../examples/library")
	if err != nil {
		t.Fatal(err)
	}
	c := &club{t: t, library: library, stalled: make(chan struct{}, 100), abandoned: make(chan struct{}, 100)}
	scripted := modeltest.New(t)
	scripted.Before(c.stallOnBirds)
	c.site = httptest.NewServer(http.HandlerFunc(c.members))
	t.Cleanup(c.site.Close)
	browsertest.Install(t)
	for name, value := range map[string]string{
		"XDG_DATA_HOME": t.TempDir(), "LOCALBROWSE_MODEL_URL": scripted.Serve(), "LOCALBROWSE_PARALLEL": "4",
		"LOCALBROWSE_LIBRARY": library, "LOCALBROWSE_NO_RANKER": "1", "LOCALBROWSE_OFFLINE": "1", "LOCALBROWSE_ALLOW_ORIGIN": c.site.URL,
		"TEST_ENDLESS_OBJECTIVE": clubEndless, "TEST_SITE": c.site.URL, "TEST_TASK": clubTask, "TEST_PASSWORD": clubPassword,
	} {
		t.Setenv(name, value)
	}
	return c
}

func (c *club) stallOnBirds(call modeltest.Call) {
	if call.Reads("Which birds") {
		c.stalled <- struct{}{}
		<-call.Abandoned
		c.abandoned <- struct{}{}
	}
}

func (c *club) members(w http.ResponseWriter, r *http.Request) {
	c.visits.Add(1)
	_, err := r.Cookie("member")
	body := `<h1>Members</h1><form method=post action=/renew><button>Renew membership</button></form>`
	switch {
	case r.PostFormValue("password") == clubPassword:
		http.SetCookie(w, &http.Cookie{Name: "member", Value: "1"})
		http.Redirect(w, r, "/members", http.StatusSeeOther)
		return
	case err != nil:
		body = `<h1>Sign in</h1><form method=post action=/login><label>Password <input type=password name=password></label><button>Sign in</button></form>`
	case r.Method == http.MethodPost:
		c.renewals.Add(1)
		body = `<h1>Membership renewed</h1><p>Your membership was renewed.</p><p>Your berth number is B12.</p>`
	}
	_, _ = fmt.Fprint(w, "<!doctype html><title>Heronmere members</title>", body)
}

// command is the real program, or one that starts it.
func (c *club) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	return command
}

func decoded[Value any](t *testing.T, text []byte) (value Value) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %.500s", err, text)
	}
	return value
}
