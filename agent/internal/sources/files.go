package sources

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/scratch"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

// maxRenderedBytes is the largest page that the browser takes.
const maxRenderedBytes = 16 << 20

// pagePrefix starts the name of a temporary folder that holds a copy of one page.
const pagePrefix = "localbrowse-page-"

// alteringMarkup matches what can make a page show other text than its markup holds.
var alteringMarkup = regexp.MustCompile(`(?i)<(script|style|link|font|template|iframe)\b|\sstyle\s*=`)

// readIndexed is readFile for a file of this run's library, of which the index may hold the text.
func (s *Sources) readIndexed(ctx context.Context, root, path string) (*page.Page, error) {
	if saved, err := s.shelf.library(); err == nil && !needsBrowser(path) {
		return saved.Read(ctx, path)
	}
	return s.readFile(ctx, root, path)
}

// readFile starts the browser only for HTML with scripts or styles, and does without when there is none.
// Such a page may load what lies under root.
func (s *Sources) readFile(ctx context.Context, root, path string) (*page.Page, error) {
	if !needsBrowser(path) {
		return page.ReadFile(ctx, path)
	}
	shown, err := s.render(ctx, root, path)
	if errors.Is(err, ErrUnavailable) {
		return page.ReadFile(ctx, path)
	} else if err != nil {
		return nil, err
	}
	return page.Parse(ctx, shown.Body, weburl.WithoutFragment(shown.URL), shown.ContentType)
}

// render shows a file that was added by itself, or through a link, in a folder where it has no neighbours.
func (s *Sources) render(ctx context.Context, root, path string) (*browser.Page, error) {
	_, chromium, err := s.public.open()
	if err != nil {
		return nil, err
	}
	if liesIn(root, path) {
		return chromium.OpenFile(ctx, root, path)
	}
	markup, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, left := range scratch.Abandoned(pagePrefix) {
		_ = os.RemoveAll(left)
	}
	folder, err := os.MkdirTemp("", pagePrefix)
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	defer scratch.Claim(folder)()
	alone := filepath.Join(folder, filepath.Base(path))
	if err := os.WriteFile(alone, markup, 0o600); err != nil {
		return nil, err
	}
	shown, err := chromium.OpenFile(ctx, folder, alone)
	if err == nil {
		shown.URL = page.FileURL(path)
	}
	return shown, err
}

func needsBrowser(path string) bool {
	if !slices.Contains([]string{".html", ".htm", ".xhtml"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxRenderedBytes {
		return false
	}
	markup, err := os.ReadFile(path)
	if err == nil {
		markup, err = page.UTF8(markup, "text/html")
	}
	return err == nil && alteringMarkup.Match(markup)
}

// liesIn reports whether a file can be reached from a folder without a link that leaves it.
func liesIn(folder, path string) bool {
	name, err := filepath.Rel(folder, path)
	if err != nil {
		return false
	}
	file, err := os.OpenInRoot(folder, name)
	return err == nil && file.Close() == nil
}

func holds(root, path string) bool {
	inside, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(inside)
}
