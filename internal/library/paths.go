package library

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func absolute(paths []string) ([]string, error) {
	full := make([]string, len(paths))
	for i, path := range paths {
		if path == "" {
			return nil, errors.New("a library path is empty; name a folder, a file or a .zim archive")
		}
		var err error
		if full[i], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	return full, nil
}

// under reports whether path is root or lies in it. Both are clean and absolute.
func under(root, path string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(root[len(root)-1]))
}

func underAny(roots []string, path string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return under(root, path) })
}

// outermost sorts paths, and leaves out those that lie in another.
func outermost(paths []string) (outer []string) {
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !underAny(outer, path) {
			outer = append(outer, path)
		}
	}
	return outer
}

// lineage is path and every folder above it.
func lineage(path string) []string {
	paths := []string{path}
	for parent := filepath.Dir(path); parent != path; path, parent = parent, filepath.Dir(parent) {
		paths = append(paths, parent)
	}
	return paths
}
