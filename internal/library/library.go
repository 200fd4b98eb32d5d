// Package library searches what is on this machine: the user's documents, and the web pages that earlier runs read.
package library

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/library/internal/index"
)

// Formats names the kinds of file that a library holds, for messages.
const Formats = "PDF, DOCX, ODT, RTF, PPTX, EPUB, HTML, MHTML, Markdown, text, source code, JSON, mail, spreadsheets, pictures and Kiwix archives"

// Library is the saved index. Several goroutines and several processes may use it at once.
type Library struct {
	files, kept *index.Index
	keptLimit   int64
}

// Root is a file or folder that was added, with the number of its files in the index.
type Root struct {
	Path       string `json:"path"`
	Read       int    `json:"read"`
	Unreadable int    `json:"unreadable"`
	// Archive marks a .zim file, which has an index of its own.
	Archive bool `json:"archive,omitempty"`
}

// Hit is a document that a search found. Its title and snippet are each one line, with no control characters.
type Hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
}

// Open opens the user's library, which is empty at first.
func Open() (*Library, error) {
	folder := dirs.Data("library")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("open the library: %w; set XDG_DATA_HOME to a folder that you can write", err)
	}
	files, err := openIndex(filepath.Join(folder, "files.db"))
	if err != nil {
		return nil, err
	}
	kept, err := openIndex(filepath.Join(folder, "kept.db"))
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	return &Library{files: files, kept: kept, keptLimit: maxKeptBytes}, nil
}

func openIndex(path string) (*index.Index, error) {
	opened, err := index.Open(path)
	switch {
	case errors.Is(err, index.ErrNewer):
		return nil, fmt.Errorf("open the library index %s: %w; upgrade localbrowse, or delete that file to start again", path, err)
	case err != nil:
		return nil, fmt.Errorf("open the library index %s: %w; check that you can write it, or delete that file to start again", path, err)
	}
	return opened, nil
}

// Close releases the library's files.
func (l *Library) Close() error { return errors.Join(l.files.Close(), l.kept.Close()) }

// Roots lists the files and folders that were added, by path.
func (l *Library) Roots(ctx context.Context) ([]Root, error) {
	paths, err := l.files.Roots(ctx)
	if err != nil {
		return nil, fmt.Errorf("list the library: %w", err)
	}
	roots := make([]Root, len(paths))
	for i, path := range paths {
		roots[i].Path, roots[i].Archive = path, isArchive(path)
		err := l.eachUnder(ctx, path, func(record index.Record) {
			if record.Problem == "" {
				roots[i].Read++
			} else {
				roots[i].Unreadable++
			}
		})
		if err != nil {
			return nil, fmt.Errorf("list the library: %w", err)
		}
	}
	return roots, nil
}

// Search is Find by words alone, of which any may match. It sees only the files at or under the paths of within; nil
// means the whole library.
func (l *Library) Search(ctx context.Context, query string, within []string, limit int) ([]Hit, error) {
	found, err := l.Find(ctx, Query{Text: query, Within: within, Limit: limit})
	return found.Hits, err
}

// Has reports whether the file at a clean, absolute path was read into the index.
func (l *Library) Has(ctx context.Context, path string) bool {
	return l.files.Has(ctx, path)
}

func (l *Library) eachUnder(ctx context.Context, root string, visit func(index.Record)) error {
	return l.files.Each(ctx, root, func(record index.Record) {
		if under(root, record.Key) {
			visit(record)
		}
	})
}
