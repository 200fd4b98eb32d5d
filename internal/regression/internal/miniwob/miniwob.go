// Package miniwob serves the pages of the MiniWoB++ benchmark on loopback, one seeded episode at a time.
package miniwob

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Usual are the tasks that run when none is named.
var Usual = strings.Fields(`click-button click-link click-checkboxes click-option click-dialog click-dialog-2 click-tab
	click-tab-2 click-collapsible click-widget click-scroll-list choose-list enter-text enter-password enter-date focus-text
	login-user use-autocomplete search-engine read-table`)

// Secret is the name by which an episode's password is known.
const Secret = "password"

// Episode is one task with one seed.
type Episode struct {
	// Folder holds the benchmark's folders core, common and miniwob.
	Folder, Name string
	Seed         int
}

// Find gives the folder of pages, which is the given one or lies in it as pip installs it.
func Find(given string) (string, error) {
	for _, below := range []string{".", "html", filepath.Join("miniwob", "html")} {
		if _, err := os.Stat(filepath.Join(given, below, "core", "core.js")); err == nil {
			return filepath.Join(given, below), nil
		}
	}
	return "", fmt.Errorf("%q does not hold the pages of MiniWoB++; run `pip install --no-deps --target DIR miniwob`, and give --miniwob DIR", given)
}

// Page reads the task's HTML.
func (e Episode) Page() ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(e.Folder, filepath.FromSlash(e.path())))
	if err != nil || filepath.Base(e.Name) != e.Name {
		return nil, fmt.Errorf("MiniWoB++ has no task %q; the files in %s are its tasks", e.Name, filepath.Join(e.Folder, "miniwob"))
	}
	return content, nil
}

func (e Episode) path() string { return "/miniwob/" + e.Name + ".html" }

// Brief is what a user would give the agent for an episode.
type Brief struct {
	Objective string
	// Password is the value of the [Secret], on a page with a password field.
	Password string
}

var quotedPassword = regexp.MustCompile(`\bpassword "([^"]+)"`)

// briefOf puts the secret's name in place of the quoted password, since password fields take only secrets.
func briefOf(utterance string, hasPasswordField bool) Brief {
	found := quotedPassword.FindStringSubmatch(utterance)
	if !hasPasswordField || found == nil {
		return Brief{Objective: utterance}
	}
	return Brief{strings.Replace(utterance, found[0], "password "+Secret, 1), found[1]}
}
