//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/reports"
)

// script writes a program that notes its arguments in the folder, one a line, and then does the rest.
func script(t *testing.T, dir, rest string) string {
	path := filepath.Join(dir, "program")
	must(t, os.WriteFile(path, []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.arguments\"\n"+rest), 0o700))
	return path
}

func TestWithNoModelToBeHadTheRunGivesQuotesAndSucceedsIfItCites(t *testing.T) {
	for citations, wantErr := range map[string]string{`[{"id":1}]`: "<nil>", `[]`: "the report cites nothing.", `[`: "no report was written: exit status 10"} {
		dir := t.TempDir()
		t.Setenv("PATH", dir)
		t.Setenv("XDG_CACHE_HOME", dir)
		t.Setenv("OWN_MODEL", "smollm2:135m")
		t.Setenv("OBJECTIVE", "--help me")
		must(t, os.WriteFile(filepath.Join(dir, reports.HTMLFile), nil, 0o600))
		program := script(t, dir, fmt.Sprintf(`echo '{"answer":"Green","folder":%q,"citations":%s}'; exit 10`, dir, citations))
		var stdout, stderr strings.Builder
		err := firstRun(t.Context(), program, &stdout, &stderr)
		arguments, _ := os.ReadFile(program + ".arguments")
		if fmt.Sprint(err) != wantErr || string(arguments) != "--no-model\n--json\n--\n--help me\n" || !strings.Contains(stderr.String(), "ollama pull") {
			t.Errorf("error = %v, with arguments %q and stderr %q", err, arguments, stderr.String())
		}
		if shown := stdout.String(); err == nil && (!strings.Contains(shown, "Green") || !strings.Contains(shown, reports.HTMLFile)) {
			t.Errorf("stdout = %q", shown)
		}
	}
}

func TestMakePassesTheObjectiveOnAsText(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("skipped: make is not installed")
	}
	t.Setenv("MAKEFLAGS", "")
	const objective = "Is $5 \"cheap\"; it's $(shell echo make) `echo shell` $(error no) $$HOME # 100% \\n"
	program := script(t, t.TempDir(), `printf %s "$OBJECTIVE"`)
	process := exec.CommandContext(t.Context(), "make", "--silent", "--no-print-directory", "--old-file=fetch", "--old-file=dev", "run", "DEV="+program, "OBJECTIVE="+objective)
	process.Dir = filepath.Join("..", "..", "..")
	if output, err := process.CombinedOutput(); err != nil || string(output) != objective {
		t.Errorf("got %q, %v", output, err)
	}
}
