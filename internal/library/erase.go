package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/weburl"
)

// Remove takes a root out of the library, but for the files that another root also holds. Nothing of the others stays in
// the library's files. The files themselves are not touched.
func (l *Library) Remove(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	roots, err := l.files.Roots(ctx)
	if err == nil && !slices.Contains(roots, path) {
		return fmt.Errorf("%s was not added to the library; `localbrowse library list` shows what was", path)
	}
	var held *walk
	if err == nil {
		held, err = walkAll(ctx, slices.DeleteFunc(roots, func(root string) bool {
			return root == path || !under(root, path) && !under(path, root)
		}), nil)
	}
	if err == nil {
		_, err = l.dropUnder(ctx, path, func(file string) bool { _, isHeld := held.find(file); return !isHeld })
	}
	if err == nil {
		err = l.files.RemoveRoot(ctx, path)
	}
	if err != nil {
		return fmt.Errorf("remove %s from the library: %w", path, err)
	}
	return scrub(ctx, l.files)
}

// RemovedSince reports whether a clean, absolute path that was a root at some time has been removed, and not added again.
// Deleting the whole index removes nothing.
func (l *Library) RemovedSince(ctx context.Context, path string, since time.Time) (bool, error) {
	isRemoved, err := l.files.RemovedSince(ctx, path, since)
	if err != nil {
		return false, fmt.Errorf("look for %s in the library: %w", path, err)
	}
	return isRemoved, nil
}

// ForgetDeleted erases what the index holds of files in these folders that no longer exist.
func (l *Library) ForgetDeleted(ctx context.Context, folders []string) error {
	dropped := 0
	for _, folder := range folders {
		count, err := l.dropUnder(ctx, folder, func(file string) bool {
			_, err := os.Stat(file)
			return errors.Is(err, fs.ErrNotExist)
		})
		if dropped += count; err != nil {
			return fmt.Errorf("take %s out of the library: %w", folder, err)
		}
	}
	if dropped == 0 {
		return nil
	}
	return scrub(ctx, l.files)
}

// ForgetPages erases some kept pages, as Forget does all.
func (l *Library) ForgetPages(ctx context.Context, urls []string) error {
	if len(urls) == 0 {
		return nil
	}
	keys := make([]string, len(urls))
	for i, url := range urls {
		keys[i] = weburl.WithoutFragment(url)
	}
	if err := l.kept.Delete(ctx, keys); err != nil {
		return fmt.Errorf("erase the kept pages: %w", err)
	}
	return scrub(ctx, l.kept)
}

// Compact rewrites the library's files, so that they hold nothing of files and pages that were dropped or replaced.
func (l *Library) Compact(ctx context.Context) error {
	return errors.Join(scrub(ctx, l.files), scrub(ctx, l.kept))
}

func scrub(ctx context.Context, x *index.Index) error {
	if err := x.Scrub(ctx); err != nil {
		return fmt.Errorf("what was removed may still be in the library's files: %w. Run `localbrowse library update` to erase it", err)
	}
	return nil
}

// dropUnder gives the number of files that it dropped.
func (l *Library) dropUnder(ctx context.Context, root string, isUnwanted func(path string) bool) (int, error) {
	var unwanted []string
	err := l.eachUnder(ctx, root, func(record index.Record) {
		if isUnwanted(record.Key) {
			unwanted = append(unwanted, record.Key)
		}
	})
	if err != nil {
		return 0, err
	}
	return len(unwanted), l.files.Delete(ctx, unwanted)
}
