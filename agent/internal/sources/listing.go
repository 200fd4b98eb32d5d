package sources

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/page"
)

// File is one of the user's documents. Name is its path in its library folder; Problem is why it cannot be read.
type File struct{ URL, Name, Problem string }

// Files lists every document of this run's library, in order.
func (s *Sources) Files(ctx context.Context) ([]File, error) {
	s.shelf.mu.Lock()
	saved, roots, unreadable := s.shelf.saved, s.shelf.roots, s.shelf.unreadable
	s.shelf.mu.Unlock()
	if len(roots) == 0 {
		return nil, nil
	}
	indexed, err := saved.Files(ctx, roots)
	for _, file := range unreadable {
		indexed = append(indexed, library.File{Path: file.Path, Problem: file.Reason})
	}
	slices.SortStableFunc(indexed, func(a, b library.File) int { return cmp.Compare(a.Path, b.Path) })
	indexed = slices.CompactFunc(indexed, func(a, b library.File) bool { return a.Path == b.Path })
	files := make([]File, len(indexed))
	for i, file := range indexed {
		root, _ := outermost(roots, file.Path)
		if root == file.Path || len(roots) > 1 {
			root = filepath.Dir(root)
		}
		name, _ := filepath.Rel(root, file.Path) // The root holds the file.
		files[i] = File{page.FileURL(file.Path), filepath.ToSlash(name), file.Problem}
	}
	return files, err
}

// Openings describes the readable documents of this run's library.
func (s *Sources) Openings(ctx context.Context) ([]library.Opening, error) {
	if saved, roots, hasFiles := s.shelf.indexed(); hasFiles {
		return saved.Openings(ctx, roots)
	}
	return nil, nil
}
