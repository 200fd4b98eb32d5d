package sources

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/clock"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

var (
	// ErrUnavailable marks a failure to start the browser.
	ErrUnavailable = browser.ErrUnavailable
	// ErrBlocked marks a bot check, or a site's refusal to show a page.
	ErrBlocked = browser.ErrBlocked
	// ErrGone marks a page, file or article that no longer exists. Only ReadAgain tells it for web pages.
	ErrGone = fs.ErrNotExist

	errNotInLibrary = errors.New("it is not in the library")
	errOutOfScope   = errors.New("it is not among the files that the question is limited to")
	errNotInSites   = errors.New("it is not a page of the sites that this run may read")
)

// Allowed reports whether a link is worth following: Read would not refuse it out of hand, and it does not
// lead to the web from a run that has only a library.
func (s *Sources) Allowed(address string) bool {
	ctx := context.Background()
	address = weburl.WithoutFragment(address)
	if a, isArticle := articleAt(address); isArticle {
		return s.shelf.archives.serverOf(a.archive) != nil
	}
	if path, isFile := page.FilePath(address); isFile {
		_, inside := s.shelf.rootOf(ctx, path)
		return inside
	}
	switch {
	case !s.admits(address):
		return false
	case s.replay != nil:
		return s.replay.folder.HasPage(address)
	case s.config.Offline && !s.isNamedHere(address):
		_, err := s.readKept(ctx, address)
		return err == nil
	}
	return s.config.namesWeb() || s.config.Start != ""
}

// WithinSites reports whether a source is a file, or a page that the user's sites leave in.
func (s *Sources) WithinSites(address string) bool { return s.Private(address) || s.admits(address) }

// admits reports whether an address is a web page within the user's sites. Their own start page always is.
func (s *Sources) admits(text string) bool {
	address, isWeb := webAddress(text)
	return isWeb && (s.limits.admit(address) || s.config.isOwnStart(text))
}

// Read gives a web page, a file of the library or an article of its archives. The page's URL is the one after
// any redirects. Offline, a web page is the copy that an earlier run kept, with its date in its title.
func (s *Sources) Read(ctx context.Context, address string) (*page.Page, error) {
	address = weburl.WithoutFragment(address)
	if a, isArticle := articleAt(address); isArticle {
		if server := s.shelf.archives.serverOf(a.archive); server != nil {
			return server.read(ctx, a)
		}
		return nil, errNotInLibrary
	}
	if path, isFile := page.FilePath(address); isFile {
		if root, inside := s.shelf.rootOf(ctx, path); inside {
			return s.readIndexed(ctx, root, path)
		}
		return nil, errNotInLibrary
	}
	if !s.admits(address) {
		return nil, errNotInSites
	}
	p, isFresh, err := s.readWeb(ctx, address)
	if err != nil {
		return nil, err
	}
	if !s.admits(p.URL) && !s.config.isOwnStart(address) {
		return nil, fmt.Errorf("it leads to %s, and %w", p.URL, errNotInSites)
	}
	p.Private = s.isOnPrivateAddress(address) || s.isOnPrivateAddress(p.URL)
	if isFresh && !p.Private && !s.config.NoKeep && len(p.Blocks) > 0 {
		s.noteFailure(s.keep(context.WithoutCancel(ctx), p))
	}
	return p, nil
}

// readWeb also reports whether the page was loaded just now.
func (s *Sources) readWeb(ctx context.Context, address string) (p *page.Page, isFresh bool, err error) {
	switch {
	case s.replay != nil:
		p, err = s.replay.read(ctx, address)
		return p, false, err
	case s.config.Offline && !s.isNamedHere(address):
		p, err = s.readKept(ctx, address)
		return p, false, err
	}
	loaded, p, err := s.load(ctx, address)
	if err == nil && s.config.Record != "" {
		s.noteFailure(s.recordPage(address, loaded, p))
	}
	return p, true, err
}

func (s *Sources) load(ctx context.Context, address string) (*browser.Page, *page.Page, error) {
	_, chromium, err := s.wayTo(address).open()
	if err != nil {
		return nil, nil, err
	}
	loaded, err := clock.Again(ctx, func() (*browser.Page, error) { return s.open(ctx, chromium, address) })
	if err != nil {
		return nil, nil, err
	}
	parsed, err := page.Parse(ctx, loaded.Body, weburl.WithoutFragment(loaded.URL), loaded.ContentType)
	return loaded, parsed, err
}

func (s *Sources) keep(ctx context.Context, p *page.Page) error {
	saved, err := s.shelf.library()
	if err != nil {
		return fmt.Errorf("no page was kept for offline runs: %w", err)
	}
	return saved.Keep(ctx, p)
}

func (s *Sources) readKept(ctx context.Context, address string) (*page.Page, error) {
	saved, err := s.shelf.library()
	if err != nil {
		return nil, err
	}
	p, read, err := saved.Kept(ctx, address)
	if errors.Is(err, library.ErrNotKept) {
		return nil, fmt.Errorf("this run is offline, and %w", library.ErrNotKept)
	} else if err != nil {
		return nil, err
	}
	p.Title += " (as read on " + read.Format(time.DateOnly) + ")"
	return p, nil
}

// ReadAgain reads a cited source as it is now, whatever the library and the sites are. It keeps nothing.
func (s *Sources) ReadAgain(ctx context.Context, address string) (*page.Page, error) {
	if a, isArticle := articleAt(address); isArticle {
		return readOnce(ctx, a)
	}
	if path, isFile := page.FilePath(address); isFile {
		return s.readFile(ctx, s.shelf.savedRootOf(ctx, path), path)
	}
	if s.replay != nil {
		return s.replay.read(ctx, address)
	}
	if s.config.Offline && !s.isNamedHere(address) {
		return nil, errors.New("a web page cannot be read again while offline")
	}
	_, p, err := s.load(ctx, address)
	if err != nil && !errors.Is(err, ErrBlocked) && s.isGone(ctx, address) {
		return nil, gone{err}
	}
	return p, err
}

func (s *Sources) isGone(ctx context.Context, address string) bool {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	reply, err := s.openResults(ctx, address)
	return err == nil && (reply.Status == http.StatusNotFound || reply.Status == http.StatusGone)
}

type gone struct{ error }

func (gone) Unwrap() error { return ErrGone }
