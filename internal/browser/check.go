package browser

import (
	"context"
	"fmt"
	"os"
)

// Info describes a browser that works.
type Info struct {
	Path, Version string
	// Driver is Playwright's version.
	Driver    string
	Sandboxed bool
}

// Check starts a browser, opens a tab and stops it again, with no use of the network. Its error names the fix.
func Check(ctx context.Context, config Config) (Info, error) {
	b := New(config)
	defer func() { _ = b.Close() }()
	p, err := b.running(ctx)
	if err != nil {
		return Info{}, err
	}
	if _, err := p.library.take(ctx); err != nil {
		return Info{}, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	path, err := findBrowser(config.Path)
	return Info{Path: path, Version: p.chromium.Version(), Driver: driverVersion(), Sandboxed: os.Geteuid() != 0}, err
}
