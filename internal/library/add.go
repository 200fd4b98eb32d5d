package library

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
)

// Report describes all the files under the paths that were indexed, whenever they were read.
type Report struct {
	// Read is the number of files that can be searched.
	Read int
	// Changed is the number of files that were new or different, and so were opened this time.
	Changed int
	// Dropped is the number of files that have gone since the last time.
	Dropped int
	// Unreadable is sorted by path.
	Unreadable []Unreadable
	// Scanned are the files among Read of which parts were not read, such as scanned pages or attachments, sorted by path.
	Scanned []Unreadable
	// Archives are the .zim files that were met. They have an index of their own.
	Archives []string
}

// Unreadable is a file or folder that was skipped.
type Unreadable struct{ Path, Reason string }

// Add puts files and folders in the library, or brings them up to date. Progress, which may be nil, counts
// the files that need reading. When Add is stopped or killed, the next call goes on from the last batch.
func (l *Library) Add(ctx context.Context, paths []string, progress func(done, total int64)) (Report, error) {
	roots, err := absolute(paths)
	if err != nil {
		return Report{}, err
	}
	for _, root := range roots {
		if _, err := os.Stat(root); err != nil {
			return Report{}, fmt.Errorf("add %s to the library: %s; name a folder, a file or a .zim archive", root, reason(root, err))
		}
	}
	for _, root := range roots {
		if err := l.files.AddRoot(ctx, root); err != nil {
			return Report{}, fmt.Errorf("add %s to the library: %w", root, err)
		}
	}
	return l.refresh(ctx, roots, progress)
}

// Update brings every root up to date. One that is missing stays a root, and is reported as unreadable.
func (l *Library) Update(ctx context.Context, progress func(done, total int64)) (Report, error) {
	roots, err := l.files.Roots(ctx)
	if err != nil {
		return Report{}, fmt.Errorf("update the library: %w", err)
	}
	return l.refresh(ctx, roots, progress)
}

func (l *Library) refresh(ctx context.Context, roots []string, progress func(done, total int64)) (Report, error) {
	found, err := l.find(ctx, roots)
	if err != nil {
		return Report{}, fmt.Errorf("index the library: %w", err)
	}
	job := &indexing{index: l.files, ocr: hasOCR(), progress: progress,
		report: Report{Unreadable: found.unreadable, Archives: found.archives}}
	changed, gone, err := l.compare(ctx, job, roots, found)
	if err == nil {
		job.report.Dropped = len(gone)
		err = l.files.Delete(ctx, gone)
	}
	if err == nil {
		err = job.read(ctx, changed)
	}
	for _, files := range [][]Unreadable{job.report.Unreadable, job.report.Scanned} {
		slices.SortFunc(files, func(a, b Unreadable) int { return cmp.Compare(a.Path, b.Path) })
	}
	job.report.Unreadable = slices.Compact(job.report.Unreadable)
	if err != nil {
		return job.report, fmt.Errorf("index the library: %w", err)
	}
	return job.report, nil
}

// find walks the roots, and the saved roots within them: those may be hidden folders, which a walk passes over.
func (l *Library) find(ctx context.Context, roots []string) (*walk, error) {
	saved, err := l.files.Roots(ctx)
	if err != nil {
		return nil, err
	}
	return walkAll(ctx, roots, slices.DeleteFunc(saved, func(root string) bool { return slices.Contains(roots, root) || !underAny(roots, root) }))
}

// compare counts the files that are as the index remembers them, and returns the others and the paths that
// are gone. It overwrites the files that were found.
func (l *Library) compare(ctx context.Context, job *indexing, roots []string, found *walk) (changed []file, gone []string, err error) {
	files := found.files
	same := make([]bool, len(files))
	for _, root := range outermost(roots) {
		err := l.eachUnder(ctx, root, func(record index.Record) {
			at, isThere := found.find(record.Key)
			switch was, _ := splitStamp(record.Stamp); {
			case !isThere:
				gone = append(gone, record.Key)
			case was == stamp(files[at], job.ocr):
				same[at] = true
				job.count(record)
			}
		})
		if err != nil {
			return nil, nil, err
		}
	}
	changed = files[:0]
	for i, f := range files {
		if !same[i] {
			changed = append(changed, f)
		}
	}
	return changed, gone, nil
}
