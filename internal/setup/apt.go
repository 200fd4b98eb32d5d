package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/run"
)

// installPackage installs a Debian package, as root or through a sudo that asks for no password.
func (s Setup) installPackage(ctx context.Context, name string) error {
	if !onPath("apt-get") {
		return errors.New("cannot be installed here, since there is no apt-get")
	}
	apt := []string{"apt-get", "-q", "-y", "-o", "DPkg::Lock::Timeout=120"}
	if os.Geteuid() != 0 {
		if exec.CommandContext(ctx, "sudo", "-n", "true").Run() != nil {
			return fmt.Errorf("needs root: run `sudo apt-get install %s`", name)
		}
		apt = append([]string{"sudo", "-n"}, apt...)
	}
	if !s.Confirm("Install the system package " + name + " with apt-get?") {
		return ErrDeclined
	}
	s.Show(run.Progress{Job: "Installing " + name})
	// One broken source fails the update, while the package may still be had from another.
	_ = finish(ctx, slices.Concat(apt, []string{"update"}))
	return finish(ctx, slices.Concat(apt, []string{"install", "--no-install-recommends", name}))
}

// finish never kills the command, since that would leave the system's packages half installed.
func finish(ctx context.Context, words []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	process := exec.Command(words[0], words[1:]...)
	process.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
	output, err := process.CombinedOutput()
	if err == nil {
		return nil
	}
	text := strings.TrimSpace(string(output))
	return fmt.Errorf("apt-get failed (%w): %s", err, text[strings.LastIndex(text, "\n")+1:])
}
