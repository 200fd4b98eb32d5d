package ui

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/library"
)

const (
	indexing       = "index the library"
	mostUnreadable = 500
)

type libraryView struct {
	frame
	Roots []libraryRoot
	// Unreadable are all the files that were skipped.
	Unreadable []skippedFile
	Indexing   chore
	Encoding   chore
	Typed      string
	Formats    string
}

// Listed are the first of the unreadable files, and Unlisted counts the rest.
func (v *libraryView) Listed() []skippedFile { return v.Unreadable[:len(v.Unreadable)-v.Unlisted()] }
func (v *libraryView) Unlisted() int         { return max(0, len(v.Unreadable)-mostUnreadable) }

// SkippedIn counts the archives, or else the other files, that cannot be read under a root.
func (v *libraryView) SkippedIn(root libraryRoot, archives bool) int {
	return count(v.Unreadable, func(file skippedFile) bool { return file.IsArchive == archives && isWithin(file.Path, root.Path) })
}

func (s *Server) showLibrary(w http.ResponseWriter, r *http.Request) error {
	return s.showLibraryWith(w, r, "")
}

func (s *Server) showLibraryWith(w http.ResponseWriter, r *http.Request, problem string) (err error) {
	page := &libraryView{frame: frame{Title: "Library", Section: "library", Problem: problem}, Typed: field(r, "add"), Formats: library.Formats}
	isSaved := func(root libraryRoot) bool { return !root.Unread }
	page.Indexing, page.Encoding = s.chores.get(indexing), s.chores.get(encodingChore)
	if page.Roots, err = s.library.list(r.Context()); err != nil {
		return err
	}
	// Only a look at the folders finds all that cannot be read, so the first visit takes one.
	if page.Indexing == (chore{}) && slices.ContainsFunc(page.Roots, isSaved) {
		s.updateLibrary(nil)
		page.Indexing.Working = true
	}
	if page.Roots = outermost(page.Roots); page.Indexing.Working && problem == "" {
		page.Live = "/library"
	} else if page.Unreadable, err = s.library.unreadable(r.Context(), page.Roots); err != nil {
		return err
	}
	if page.Encoding.Working && problem == "" {
		page.Live = "/library"
	}
	return s.render(w, "library", page)
}

func (s *Server) updateLibrary(added []string) {
	s.chores.start(indexing, func(ctx context.Context, progress func(done, total int64)) (string, error) {
		s.encoding.stop()
		defer s.encoding.start()
		return s.library.update(ctx, added, progress)
	})
}

// changeLibrary adds a path, removes one, or else reads what has changed.
func (s *Server) changeLibrary(w http.ResponseWriter, r *http.Request) error {
	var paths []string
	var err error
	switch {
	case s.chores.get(indexing).Working:
		err = errors.New("files are still being read: try again when that has ended")
	case r.Form.Has("remove"):
		s.chores.set(indexing, chore{Outcome: "It is no longer in your library."})
		s.encoding.stop()
		err = s.library.remove(r.Context(), r.Form.Get("remove"))
		s.encoding.start()
	case r.Form.Has("add"):
		paths = make([]string, 1)
		paths[0], err = existingPath(r.Form.Get("add"))
	default:
		paths, err = s.library.paths(r.Context())
	}
	if err != nil {
		return s.showLibraryWith(w, r, err.Error())
	}
	if len(paths) > 0 {
		s.updateLibrary(paths)
	}
	return seeOther(w, r, "/library")
}

// existingPath takes a path as people paste it: perhaps in quotes, or with ~ for their home.
func existingPath(typed string) (string, error) {
	if _, err := os.Stat(typed); err == nil {
		return filepath.Abs(typed)
	}
	path := strings.Trim(strings.TrimSpace(typed), `"'`)
	if path == "" {
		return "", errors.New("type the path of a folder first")
	}
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		path = filepath.Join(home, path[1:])
	}
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("cannot open “%s”: %w", path, errors.Unwrap(err))
	}
	return filepath.Abs(path)
}
