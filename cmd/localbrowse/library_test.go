package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

// zimHeader passes for a whole archive until a run opens it.
var zimHeader = "ZIM\x04" + strings.Repeat("\x00", 76)

func TestADamagedArchiveIsNamedWithItsReason(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := testkit.Write(t, t.TempDir(), map[string]string{"whole.zim": zimHeader, "cut.zim": zimHeader[:40]})
	want := "Unreadable: " + filepath.Join(folder, "cut.zim") + ": it is damaged, or is not a ZIM archive; download it again\n" +
		"Kiwix archive, searched in runs: " + filepath.Join(folder, "whole.zim") + "\n0 read, 1 unreadable"
	for _, args := range [][]string{{"library", "add", "--no-ranker", folder}, {"library", "update", "--no-ranker"}} {
		var stderr strings.Builder
		root := newRoot()
		root.SetErr(&stderr)
		if code := execute(t.Context(), root, args); code != 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%q exited %d with %q, want %q", args, code, stderr.String(), want)
		}
	}
}

func TestLibraryCommands(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := t.TempDir()
	for name, text := range map[string]string{
		"boiler.html": "<title>Boiler&#27;[2J</title><p>Service the boiler &#27;[31m every autumn.</p>",
		"broken.docx": "not a zip",
		"books.ZIM":   zimHeader,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, step := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{[]string{"list", "--json"}, 0, "[]", "library is empty"},
		{[]string{"add"}, 2, "", "needs a file or folder"},
		{[]string{"add", filepath.Join(folder, "typo")}, 1, "", "name a folder"},
		{[]string{"add", folder}, 0, "", "1 read, 1 unreadable (2 new"},
		{[]string{"update"}, 0, "", "Unreadable: " + filepath.Join(folder, "broken.docx")},
		{[]string{"list"}, 0, folder + "\t1 read, 1 unreadable", ""},
		{[]string{"search", "servicing", "boilers"}, 0, "every autumn", ""},
		{[]string{"search", "--json", "boiler"}, 0, "boiler.html", ""},
		{[]string{"search", "--limit", "0", "boiler"}, 2, "", "1 or more"},
		{[]string{"search", "--kept", "boiler"}, 0, "", "No kept page"},
		{[]string{"forget"}, 0, "", "Erased"},
		{[]string{"remove", folder}, 0, "", "Removed"},
		{[]string{"remove", folder}, 1, "", "was not added"},
		{[]string{"search", "--json", "boiler"}, 0, "[]", "No file matches"},
		{[]string{"add", filepath.Join(folder, "books.ZIM")}, 0, "", "searched in runs"},
		{[]string{"list"}, 0, "books.ZIM\tKiwix archive", ""},
		{[]string{"add", t.TempDir()}, 1, "", "nothing to index"},
	} {
		var stdout, stderr strings.Builder
		root := newRoot()
		root.SetOut(&stdout)
		root.SetErr(&stderr)
		code := execute(t.Context(), root, append([]string{"library"}, step.args...))
		if code != step.code || !strings.Contains(stdout.String(), step.stdout) || !strings.Contains(stderr.String(), step.stderr) ||
			strings.Contains(stdout.String()+stderr.String(), "\x1b") {
			t.Errorf("library %q exited %d with stdout %q and stderr %q", step.args, code, stdout.String(), stderr.String())
		}
		if len(step.args) > 1 && step.args[1] == "--json" {
			if err := json.Unmarshal([]byte(stdout.String()), new([]library.Hit)); err != nil {
				t.Errorf("library %q: %v", step.args, err)
			}
		}
	}
}

func TestJSONKeepsAPathThatHasADirectionMark(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	u := &user{t: t, home: t.TempDir()}
	u.want(0, "1 read", "library", "add", u.lakeFolder("\u202blake", "23"))
	u.want(0, `\u202blake"`, "library", "list", "--json")
}
