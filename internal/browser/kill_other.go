//go:build !unix

package browser

import "os"

// killFamily ends Chromium, whose helpers end with it.
func killFamily(chromium *os.Process) { _ = chromium.Kill() }
