package browser

import (
	"os"
	"path/filepath"

	"github.com/localbrowse/localbrowse/internal/scratch"
)

// profilePrefix starts the name of the temporary profile that the driver makes.
const profilePrefix = "playwright_chromiumdev_profile-"

// socketFolder is the temporary folder in which Chromium keeps a socket, or "". Its profile links to it.
func socketFolder(profile string) string {
	socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket"))
	// The folder is removed whole, so it must be one of the temporary folder's own.
	if err != nil || profile == "" || filepath.Dir(filepath.Dir(socket)) != filepath.Dir(profile) {
		return ""
	}
	return filepath.Dir(socket)
}

func removeProfile(profile, sockets string) {
	_ = os.RemoveAll(profile)
	if sockets != "" {
		_ = os.RemoveAll(sockets)
	}
}

// claimProfile lets a later start find the profile and the socket's folder, should they outlive this program.
func claimProfile(profile, sockets string) (release func()) {
	releaseProfile := scratch.Claim(profile)
	if sockets == "" {
		return releaseProfile
	}
	releaseSockets := scratch.Claim(sockets)
	return func() { releaseProfile(); releaseSockets() }
}

// RemoveAbandonedFolders tidies up after a power cut or a kill. It goes by no prefix, since each browser names its
// socket's folder otherwise.
func RemoveAbandonedFolders() {
	for _, folder := range append(scratch.Abandoned(""), scratch.AbandonedIn(snapFolder(), scratchPrefix)...) {
		_ = os.RemoveAll(folder)
	}
}
