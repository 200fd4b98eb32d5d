package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act"
	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/secret"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

const defaultSteps = 40

// workspace is where a task acts, and its follow-ups after it: a browser, with its bounds and its secrets.
type workspace struct {
	workspaceSettings
	folder  string
	secrets *secret.Vault
	access  func(ctx context.Context, url string) bool
	// window is nil until the browser is open.
	window *act.Window
}

// workspaceSettings are what another process needs in order to restore a workspace.
type workspaceSettings struct {
	Window Window `json:"window"`
	// Allow lists the origins that may be private, and Only those that the run is kept on, if any.
	Allow     []string `json:"allow,omitempty"`
	Only      []string `json:"only,omitempty"`
	Downloads string   `json:"downloads,omitempty"`
	State     []byte   `json:"state,omitempty"`
	// Receipt is the page that confirmed the last change.
	Receipt *act.Excerpt `json:"receipt,omitempty"`
	// MaxSteps and MaxCalls are the task's, and hold for each follow-up too.
	MaxSteps int `json:"max_steps,omitempty"`
	MaxCalls int `json:"max_calls,omitempty"`
}

// newWorkspace checks a task, fetches its secrets, and takes their values out of its words.
func (a *Agent) newWorkspace(ctx context.Context, task *Task) (*workspace, error) {
	if err := task.check(a.options); err != nil {
		return nil, err
	}
	s := &workspace{secrets: &secret.Vault{}, access: task.Access}
	s.Window, s.Downloads = task.Window, absolute(task.Downloads)
	s.MaxSteps, s.MaxCalls = task.MaxSteps, task.MaxCalls
	s.Window.Profile = absolute(s.Window.Profile)
	start, _ := originOf(task.Start)
	for _, given := range task.OnlyOrigins {
		origin, isOrigin := originOf(given)
		if !isOrigin {
			return nil, fmt.Errorf("--only-origin %q is no origin: write it as https://example.com", given)
		}
		s.Only = append(s.Only, origin)
	}
	if len(s.Only) > 0 && start != "" {
		s.Only = append(s.Only, start)
	}
	for _, given := range task.Secrets {
		if err := s.addSecret(ctx, given, start); err != nil {
			return nil, err
		}
	}
	if !a.options.GuardStart {
		s.Allow = slices.DeleteFunc(append(slices.Clone(s.Only), start), func(origin string) bool { return origin == "" })
		for _, known := range s.secrets.Known() {
			s.Allow = append(s.Allow, known.Origin)
		}
	}
	task.Objective = s.secrets.Redact(task.Objective)
	return s, nil
}

func (s *workspace) addSecret(ctx context.Context, given Secret, start string) error {
	origin, isOrigin := originOf(cmp.Or(given.Origin, start))
	if given.Name == "" || given.Value == nil {
		return errors.New("a secret needs a name and a value")
	}
	if !isOrigin {
		return fmt.Errorf("the secret %q has no origin: give it as NAME=ENV_VAR@https://example.com", given.Name)
	}
	value, err := given.Value(ctx)
	if err != nil {
		return fmt.Errorf("the secret %q: %w", given.Name, err)
	}
	return s.secrets.Add(secret.Known{Name: given.Name, Origin: origin, TOTP: given.TOTP}, value)
}

func originOf(address string) (string, bool) {
	parsed, isWeb := weburl.Parse(address)
	if !isWeb {
		return "", false
	}
	return weburl.Origin(parsed), true
}

// check refuses what cannot work, and makes the paths of the files absolute.
func (t *Task) check(options Options) error {
	_, isWeb := originOf(t.Start)
	switch {
	case t.Start == "" && t.Window.TargetMatch == "":
		return errors.New("a task needs a page to begin at: give it with --start URL")
	case t.Start != "" && !isWeb:
		return errors.New("--start needs an address that starts with http:// or https:// and holds no password")
	case t.MaxSteps < 0 || t.MaxCalls < 0:
		return errors.New("--max-steps and --max-calls cannot be below 0")
	case t.Window.BrowserTrace && len(t.Secrets) > 0:
		return errors.New("--browser-trace would hold the secrets that are typed: leave out one or the other")
	case t.Window.TargetMatch != "" && t.Window.CDPURL == "":
		return errors.New("--target-match picks a window of a running browser: name that with --cdp-url or --cdp-port")
	case t.Window.CDPURL != "" && (t.Window.Profile != "" || options.Offline || options.Proxy != ""):
		return errors.New("a running browser has its own profile and network: leave out --profile, --offline and --proxy, or --cdp-url")
	}
	t.Attach = slices.Clone(t.Attach)
	for i, file := range t.Attach {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			return fmt.Errorf("--attach %q is no file: check its path", file)
		}
		t.Attach[i] = absolute(file)
	}
	return nil
}

func (s *workspace) mayVisit(ctx context.Context) func(string) bool {
	return func(address string) bool {
		if !strings.HasPrefix(address, "http") {
			return true
		}
		return (len(s.Only) == 0 || slices.Contains(s.Only, gate.Origin(address))) && (s.access == nil || s.access(ctx, s.secrets.Redact(address)))
	}
}

func (s *workspace) open(ctx context.Context, options Options) (err error) {
	config := browser.SessionConfig{
		Path: options.Browser, Headed: options.Headed, Profile: s.Window.Profile, CDPURL: s.Window.CDPURL, TargetMatch: s.Window.TargetMatch,
		Downloads: cmp.Or(s.Downloads, filepath.Join(s.folder, "downloads")), State: s.State,
	}
	if s.Window.BrowserTrace {
		config.Trace = filepath.Join(s.folder, "trace.zip")
	}
	rules := network.Config{Proxy: options.Proxy, Offline: options.Offline, Allow: slices.Concat(options.AllowOrigins, s.Allow)}
	s.window, err = act.Open(ctx, rules, config, s.secrets)
	return err
}
