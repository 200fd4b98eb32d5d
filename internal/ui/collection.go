package ui

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/internal/kiwix"
	"github.com/localbrowse/localbrowse/internal/library"
)

// collection is the page's library: what is saved, and what --library named.
type collection struct {
	saved *library.Library

	mu    sync.Mutex
	named []string
	// skipped is from the latest update. The index knows nothing of broken links, closed folders and damaged archives.
	skipped []skippedFile
}

type skippedFile struct {
	library.Unreadable
	IsArchive bool
}

func newCollection(saved *library.Library, named []string) *collection {
	c := &collection{saved: saved}
	for _, path := range named {
		if whole, err := filepath.Abs(path); err == nil {
			c.named = append(c.named, whole)
		}
	}
	return c
}

type libraryRoot struct {
	library.Root
	// Unread marks a named path that no run has indexed yet, and Missing one that is not there now.
	Unread, Missing bool
}

// IsCopy reports whether the root is our copy of a file that was dropped on the page.
func (r libraryRoot) IsCopy() bool { return isUpload(r.Path) }

// isPartOf reports whether another root holds this one. A question that is limited to a file makes that a root too.
func (r libraryRoot) isPartOf(other libraryRoot) bool {
	return r.Path != other.Path && isWithin(r.Path, other.Path) && !r.IsCopy()
}

// outermost keeps a root that has gone, so that it can be removed.
func outermost(roots []libraryRoot) []libraryRoot {
	return slices.DeleteFunc(slices.Clone(roots), func(root libraryRoot) bool { return !root.Missing && slices.ContainsFunc(roots, root.isPartOf) })
}

func (c *collection) list(ctx context.Context) (all []libraryRoot, err error) {
	roots, err := c.saved.Roots(ctx)
	for _, root := range roots {
		all = append(all, libraryRoot{Root: root})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, path := range c.named {
		if !slices.ContainsFunc(all, func(known libraryRoot) bool { return known.Path == path }) {
			all = append(all, libraryRoot{Root: library.Root{Path: path}, Unread: true})
		}
	}
	for i := range all {
		_, absent := os.Stat(all[i].Path)
		all[i].Missing = absent != nil
	}
	return all, err
}

// paths leaves out what is missing, so that a disk that was unplugged stops no run.
func (c *collection) paths(ctx context.Context) (paths []string, err error) {
	all, err := c.list(ctx)
	for _, one := range all {
		if !one.Missing {
			paths = append(paths, one.Path)
		}
	}
	return paths, err
}

// update adds some paths, and then does what `localbrowse library update` does. It words that command's counts.
func (c *collection) update(ctx context.Context, added []string, progress func(done, total int64)) (outcome string, err error) {
	var fresh library.Report
	if len(added) > 0 {
		if fresh, err = c.saved.Add(ctx, added, progress); err != nil {
			return "", err
		}
	}
	report, err := c.saved.Update(ctx, progress)
	if err != nil {
		return "", err
	}
	skipped := damagedAmong(report.Archives)
	outcome = counted(report.Read, "file") + " read, " + number(len(report.Unreadable)) + " unreadable."
	if len(report.Archives) > 0 {
		outcome += " " + counted(len(report.Archives)-len(skipped), "Kiwix archive") + " to search, " + number(len(skipped)) + " damaged."
	}
	for _, file := range report.Unreadable {
		skipped = append(skipped, skippedFile{Unreadable: file})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.skipped = skipped; len(added) > 0 && fresh.Read+len(fresh.Archives) == len(damagedAmong(fresh.Archives)) {
		return "", errors.New("nothing there could be read. The library reads " + library.Formats)
	}
	return outcome, nil
}

func damagedAmong(archives []string) (damaged []skippedFile) {
	for _, path := range archives {
		if err := kiwix.Check(path); err != nil {
			damaged = append(damaged, skippedFile{library.Unreadable{Path: path, Reason: strings.Replace(err.Error(), path, "it", 1)}, true})
		}
	}
	return damaged
}

// unreadable lists what cannot be read under the roots: the archives, and then the rest by path.
func (c *collection) unreadable(ctx context.Context, roots []libraryRoot) ([]skippedFile, error) {
	var all, troubled []string
	for _, root := range roots {
		if all = append(all, root.Path); root.Unreadable > 0 {
			troubled = append(troubled, root.Path)
		}
	}
	c.mu.Lock()
	skipped := slices.Clone(c.skipped)
	c.mu.Unlock()
	skipped = slices.DeleteFunc(skipped, func(file skippedFile) bool { return !isWithin(file.Path, all...) || c.saved.Has(ctx, file.Path) })
	indexed, err := c.saved.Files(ctx, troubled)
	for _, file := range indexed {
		if file.Problem != "" {
			skipped = append(skipped, skippedFile{Unreadable: library.Unreadable{Path: file.Path, Reason: file.Problem}})
		}
	}
	slices.SortFunc(skipped, func(a, b skippedFile) int {
		return cmp.Or(trueFirst(a.IsArchive, b.IsArchive), strings.Compare(a.Path, b.Path))
	})
	return slices.CompactFunc(skipped, func(a, b skippedFile) bool { return a.Path == b.Path }), err
}

// remove takes out a root with those within it. It deletes our copy of a dropped file.
func (c *collection) remove(ctx context.Context, path string) error {
	all, err := c.list(ctx)
	for _, root := range all {
		if root.Path != path && !root.isPartOf(libraryRoot{Root: library.Root{Path: path}}) {
			continue
		}
		if err == nil && !root.Unread {
			err = c.saved.Remove(ctx, root.Path)
		}
		if err == nil && root.IsCopy() {
			err = os.RemoveAll(filepath.Dir(root.Path))
		}
		c.mu.Lock()
		c.named = slices.DeleteFunc(c.named, func(named string) bool { return named == root.Path })
		c.mu.Unlock()
	}
	return err
}

// isWithin reports whether a path is at or under any of the roots, going by its spelling.
func isWithin(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(rest)
	})
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
