//go:build unix

package browser

import (
	"os"
	"syscall"
	"time"
)

// killFamily ends Chromium and its helpers, which would otherwise write to the profile while it is being removed.
// The driver starts them in a process group of their own.
func killFamily(chromium *os.Process) {
	group := -chromium.Pid
	if chromium.Kill() == nil {
		_ = syscall.Kill(group, syscall.SIGKILL)
		return
	}
	// The number may now be another program's, so the helpers are only waited for.
	for deadline := time.Now().Add(stopTimeout); syscall.Kill(group, 0) == nil && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
}
