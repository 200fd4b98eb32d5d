package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/localbrowse/localbrowse/internal/scratch"
)

func TestASnapDownloadsIntoAFolderThatWeCanSeeAndSweep(t *testing.T) {
	home, temporary := t.TempDir(), t.TempDir()
	program := filepath.Join(home, "chromium-browser")
	t.Setenv("HOME", home)
	t.Setenv("TMPDIR", temporary)
	for starts, want := range map[string]string{"/snap/bin/chromium": filepath.Join(home, "snap/chromium/common"), "/usr/lib/chromium/chromium": temporary} {
		if err := os.WriteFile(program, []byte("#!/bin/sh\nexec "+starts+` "$@"`), 0o700); err != nil {
			t.Fatal(err)
		}
		folder, err := makeScratch(program)
		if err != nil || filepath.Dir(folder) != want {
			t.Errorf("for %s it made %s, %v", starts, folder, err)
		}
		scratch.Claim(folder)()
		if RemoveAbandonedFolders(); exists(folder) {
			t.Errorf("%s outlived its owner", folder)
		}
	}
}
