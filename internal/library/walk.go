package library

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/runfiles"
)

// file is a document on disk, as it was when the walk met it.
type file struct {
	path           string
	size, modified int64
}

// walk finds the documents and archives under some roots.
type walk struct {
	files      []file
	archives   []string
	unreadable []Unreadable
	// named are the roots that the user asked for. Our own reports are documents only there.
	named []string
	roots []string
	// index is the folder of the library's own files. Closing one of them would drop the locks that SQLite holds on it.
	index fs.FileInfo
}

var (
	hiddenOnWindows = []string{"thumbs.db", "desktop.ini"}
	installed       = []string{"node_modules", "site-packages", "__pycache__"}
)

// isOurs reports whether a file or folder is what localbrowse keeps for itself: the index, or the records of a run.
func (w *walk) isOurs(path string, info fs.FileInfo) bool {
	if info.IsDir() {
		return w.index != nil && os.SameFile(info, w.index) || !slices.Contains(w.roots, path) && path == dirs.Data("sessions")
	}
	return !slices.Contains(w.roots, path) && runfiles.IsRecord(path)
}

// walkAll walks the roots that the user named and some others, and sorts what it finds.
func walkAll(ctx context.Context, named, others []string) (*walk, error) {
	w := &walk{named: named, roots: slices.Concat(named, others)}
	w.index, _ = os.Stat(dirs.Data("library")) // there may be none yet
	for _, root := range w.roots {
		if err := w.root(ctx, root); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(w.files, func(a, b file) int { return cmp.Compare(a.path, b.path) })
	w.files = slices.CompactFunc(w.files, func(a, b file) bool { return a.path == b.path })
	slices.Sort(w.archives)
	w.archives = slices.Compact(w.archives)
	return w, nil
}

// find gives the place of a path among the sorted files.
func (w *walk) find(path string) (int, bool) {
	return slices.BinarySearchFunc(w.files, path, func(f file, path string) int { return cmp.Compare(f.path, path) })
}

// isOwnReport reports whether a file is one that a run wrote, and that the user did not ask for by naming it or its
// folder. A folder that is both the library and the --out of a run is named for its other files.
func (w *walk) isOwnReport(path string) bool {
	switch folder := filepath.Dir(path); {
	case slices.Contains(w.named, path):
		return false
	case slices.Contains(w.named, folder):
		return runfiles.IsFeedback(path, page.FileURL(folder)+"/")
	}
	return runfiles.IsReport(path)
}

// root walks one file or folder. Links are followed last, so that a document which has a path of its own
// is listed under that, once. A link to a folder that holds the root is a loop, and is not followed.
func (w *walk) root(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	var real string
	if err == nil {
		real, err = filepath.EvalSymlinks(root)
	}
	switch {
	case err != nil:
		w.fail(root, err)
		return nil
	case !info.IsDir() && !info.Mode().IsRegular():
		w.fail(root, errors.New("not a kind of file that localbrowse reads"))
		return nil
	}
	walked := []string{real}
	links := w.visit(ctx, root, info)
	for i := 0; i < len(links); i++ {
		target, err := filepath.EvalSymlinks(links[i])
		if err == nil {
			info, err = os.Stat(target)
		}
		switch {
		case err != nil:
			w.fail(links[i], err)
		case runfiles.IsReport(target), runfiles.IsRecord(target):
		case !underAny(walked, target) && !under(target, real):
			walked = append(walked, target)
			links = append(links, w.visit(ctx, links[i], info)...)
		}
	}
	return ctx.Err()
}

// visit notes a file or all that a folder holds, and returns the links that it met.
func (w *walk) visit(ctx context.Context, path string, info fs.FileInfo) (links []string) {
	switch {
	case ctx.Err() != nil:
	case info.Mode()&fs.ModeSymlink != 0:
		return []string{path}
	case w.isOurs(path, info):
	case info.IsDir() && slices.Contains(installed, info.Name()) && !slices.Contains(w.roots, path):
		w.fail(path, errors.New("a folder of installed or compiled code; name it itself to have it read"))
	case info.IsDir():
		return w.folder(ctx, path)
	case !info.Mode().IsRegular():
	case isArchive(path):
		w.archives = append(w.archives, path)
	case !w.isOwnReport(path):
		w.files = append(w.files, file{path, info.Size(), info.ModTime().UnixNano()})
	}
	return nil
}

func (w *walk) folder(ctx context.Context, folder string) (links []string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.fail(folder, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		hidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") // the latter are Office's lock files
		if hidden || slices.Contains(hiddenOnWindows, strings.ToLower(name)) {
			continue
		}
		path := filepath.Join(folder, name)
		if info, err := entry.Info(); err == nil {
			links = append(links, w.visit(ctx, path, info)...)
		} else if !errors.Is(err, fs.ErrNotExist) {
			w.fail(path, err)
		}
	}
	return links
}

func (w *walk) fail(path string, err error) {
	w.unreadable = append(w.unreadable, Unreadable{path, reason(path, err)})
}

func isArchive(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zim") }
