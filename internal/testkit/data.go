// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Data is a path in the folder of outside test data. It skips the test when there is no such folder.
func Data(tb testing.TB, parts ...string) string {
	tb.Helper()
	root := os.Getenv("LOCALBROWSE_TESTDATA")
	if root == "" {
		tb.Skip("skipped: LOCALBROWSE_TESTDATA does not name the folder of outside test data")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}
