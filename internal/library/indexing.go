package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
	"github.com/localbrowse/localbrowse/internal/page"
)

const (
	// A batch is saved when it reaches either of these, which bound memory and what a kill can lose.
	batchBytes = 8 << 20
	batchAge   = 2 * time.Second
	// readAhead is how many files may be read while an earlier one, or the database, is busy.
	readAhead = 256
	// mostNamedParts is how many unread parts of one file a report names.
	mostNamedParts = 20
)

// indexing is one pass over the files of some roots.
type indexing struct {
	index    *index.Index
	ocr      bool
	progress func(done, total int64)
	report   Report
}

// read parses files on every core and saves them in their order, so that the same files give the same index.
func (job *indexing) read(ctx context.Context, files []file) error {
	if len(files) == 0 {
		return nil
	}
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	type task struct {
		file
		result chan index.Entry
	}
	tasks, results := make(chan task, readAhead), make(chan chan index.Entry, readAhead)
	workers.Go(func() {
		defer close(tasks)
		for _, f := range files {
			result := make(chan index.Entry, 1)
			select {
			case results <- result:
				tasks <- task{f, result}
			case <-ctx.Done():
				return
			}
		}
	})
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var analyser index.Analyser
			for t := range tasks {
				if ctx.Err() != nil {
					continue
				}
				// A read that was cut short says nothing about its file.
				if doc := job.document(ctx, t.file); ctx.Err() == nil {
					t.result <- analyser.Analyse(doc)
				}
			}
		})
	}
	return job.save(ctx, results, len(files))
}

// save stores total entries in batches. When it is stopped, it stores those that it already has.
func (job *indexing) save(ctx context.Context, results <-chan chan index.Entry, total int) error {
	var batch []index.Entry
	size := 0
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		err := job.index.Put(context.WithoutCancel(ctx), batch)
		batch, size = nil, 0
		return err
	}
	overdue := time.NewTicker(batchAge)
	defer overdue.Stop()
	job.show(total)
	var next chan index.Entry
	for queue := results; job.report.Changed < total; {
		var err error
		select {
		case next = <-queue:
			queue = nil
		case entry := <-next:
			queue, next = results, nil
			batch, size = append(batch, entry), size+entry.Size()
			job.count(index.Record{Key: entry.Key, Stamp: entry.Stamp, Problem: entry.Problem})
			job.report.Changed++
			job.show(total)
			if size >= batchBytes {
				err = flush()
				overdue.Reset(batchAge)
			}
		case <-overdue.C:
			err = flush()
		case <-ctx.Done():
			return errors.Join(ctx.Err(), flush())
		}
		if err != nil {
			return err
		}
	}
	return flush()
}

func (job *indexing) show(total int) {
	if job.progress != nil {
		job.progress(int64(job.report.Changed), int64(total))
	}
}

func (job *indexing) count(record index.Record) {
	if record.Problem != "" {
		job.report.Unreadable = append(job.report.Unreadable, Unreadable{record.Key, record.Problem})
		return
	}
	job.report.Read++
	if _, unread := splitStamp(record.Stamp); unread != "" {
		job.report.Scanned = append(job.report.Scanned, Unreadable{record.Key, unread})
	}
}

func (job *indexing) document(ctx context.Context, f file) index.Document {
	doc := index.Document{Key: f.path, Stamp: stamp(f, job.ocr)}
	read, err := page.ReadFile(ctx, f.path)
	if err != nil {
		doc.Problem = reason(f.path, err)
		if _, ok := errors.AsType[*fs.PathError](err); ok {
			doc.Stamp = "" // a permission or a disk can be mended without changing the file, so try again next time
		}
		return doc
	}
	name := filepath.Base(f.path)
	doc.Name = strings.TrimSuffix(name, filepath.Ext(name))
	doc.Title, doc.Text, doc.Scopes = cmp.Or(read.Title, name), read.Text(), lineage(f.path)
	if page.UsesOCR(f.path) {
		doc.Payload = pack(read)
	}
	if unread := read.Unread; len(unread) > mostNamedParts {
		doc.Stamp += "\n" + index.OneLine(fmt.Sprintf("%s; and %d more", strings.Join(unread[:mostNamedParts], "; "), len(unread)-mostNamedParts))
	} else if len(unread) > 0 {
		doc.Stamp += "\n" + index.OneLine(strings.Join(unread, "; "))
	}
	return doc
}

// reason words an error for a line that already names the path.
func reason(path string, err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	text := err.Error()
	if _, cause, named := strings.Cut(text, filepath.Base(path)+": "); named {
		text = cause
	}
	return cmp.Or(index.OneLine(text), "unreadable")
}
