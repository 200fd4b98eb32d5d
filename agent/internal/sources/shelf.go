package sources

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
)

// maxNamedUnreadable is how many unreadable files get a notice each. The report names them all.
const maxNamedUnreadable = 20

// shelf is the part of the user's files that runs may use.
type shelf struct {
	// named are the absolute paths that the user gave. With none, the shelf is empty unless takesSaved.
	named      []string
	takesSaved bool
	archives   archives

	mu       sync.Mutex
	saved    *library.Library
	roots    []string
	hasFiles bool
	// unreadable also has the folders that could not be opened, of which the index knows nothing.
	unreadable []library.Unreadable
}

// library opens the saved index on first use.
func (s *shelf) library() (*library.Library, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var err error
	if s.saved == nil {
		s.saved, err = library.Open()
	}
	return s.saved, err
}

// prepare brings the index up to date and serves the archives. Its result is nil for an empty shelf.
func (s *shelf) prepare(ctx context.Context, emit func(run.Event)) (*run.Library, error) {
	if len(s.named) == 0 && !s.takesSaved {
		return nil, nil
	}
	roots, report, err := s.index(ctx, func(done, total int64) { emit(run.Progress{Job: "Indexing the library", Done: done, Total: total}) })
	if err != nil || len(roots) == 0 {
		return nil, err
	}
	unserved := s.archives.serve(ctx, report.Archives)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.mu.Lock()
	s.roots, s.hasFiles, s.unreadable = roots, report.Read > 0, report.Unreadable
	s.mu.Unlock()

	summary := &run.Library{Read: report.Read + len(report.Archives) - len(unserved)}
	for _, file := range slices.Concat(report.Unreadable, unserved) {
		summary.Unreadable = append(summary.Unreadable, run.Unreadable(file))
	}
	for i, file := range report.Scanned {
		if summary.PartlyRead = append(summary.PartlyRead, run.Unreadable(file)); i < maxNamedUnreadable {
			emit(run.Notice{Text: fmt.Sprintf("Not read in %s: %s", file.Path, file.Reason)})
		}
	}
	announce(summary, emit)
	return summary, nil
}

func (s *shelf) index(ctx context.Context, progress func(done, total int64)) (roots []string, report library.Report, err error) {
	saved, err := s.library()
	if err != nil {
		return nil, report, err
	}
	if len(s.named) > 0 {
		report, err = saved.Add(ctx, s.named, progress)
		return s.named, report, err
	}
	if report, err = saved.Update(ctx, progress); err != nil {
		return nil, report, err
	}
	roots, err = savedRoots(ctx, saved)
	return roots, report, err
}

func announce(summary *run.Library, emit func(run.Event)) {
	for i, file := range summary.Unreadable {
		if i == maxNamedUnreadable {
			emit(run.Notice{Text: fmt.Sprintf("The report names %d more unreadable files.", len(summary.Unreadable)-i)})
			break
		}
		emit(run.Notice{Text: fmt.Sprintf("Skipped %s: %s", file.Path, file.Reason)})
	}
	emit(run.Notice{Text: fmt.Sprintf("Library: %d read, %d unreadable", summary.Read, len(summary.Unreadable))})
	if summary.Read+len(summary.Unreadable) == 0 {
		emit(run.Notice{Text: "There is nothing to search in it. The library reads " + library.Formats + "."})
	}
}

// indexed gives the library and this run's roots in it, and whether they hold a file that can be searched.
func (s *shelf) indexed() (saved *library.Library, roots []string, hasFiles bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.saved, s.roots, s.hasFiles
}

// rootOf gives the root under which a file was indexed for this run. No other file is in the library.
func (s *shelf) rootOf(ctx context.Context, path string) (string, bool) {
	saved, roots, _ := s.indexed()
	root, found := outermost(roots, path)
	return root, found && saved.Has(ctx, path)
}

// savedRootOf gives the root under which a file was indexed for any run, or else the file itself.
func (s *shelf) savedRootOf(ctx context.Context, path string) string {
	roots := append([]string{path}, s.named...)
	if saved, err := s.library(); err == nil {
		all, _ := savedRoots(ctx, saved)
		roots = append(roots, all...)
	}
	root, _ := outermost(roots, path)
	return root
}

func savedRoots(ctx context.Context, saved *library.Library) (paths []string, err error) {
	roots, err := saved.Roots(ctx)
	for _, root := range roots {
		paths = append(paths, root.Path)
	}
	return paths, err
}

func outermost(roots []string, path string) (outer string, found bool) {
	for _, root := range roots {
		if holds(root, path) && (!found || len(root) < len(outer)) {
			outer, found = root, true
		}
	}
	return outer, found
}

func (s *shelf) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.archives.close()
	if s.saved != nil {
		err = errors.Join(err, s.saved.Close())
	}
	s.roots, s.hasFiles = nil, false
	return err
}
