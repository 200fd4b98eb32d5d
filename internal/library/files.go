package library

import (
	"context"
	"fmt"
	"time"

	"github.com/localbrowse/localbrowse/internal/library/internal/index"
)

// File is a document of the library. Problem is why it could not be read.
type File struct{ Path, Problem string }

// Files lists the documents at or under some clean, absolute paths, in order.
func (l *Library) Files(ctx context.Context, within []string) ([]File, error) {
	var files []File
	for _, root := range outermost(within) {
		err := l.eachUnder(ctx, root, func(record index.Record) { files = append(files, File{record.Key, record.Problem}) })
		if err != nil {
			return nil, fmt.Errorf("list the library's files: %w", err)
		}
	}
	return files, nil
}

// Opening is the title and the first lines of a file, and when it was last written to.
type Opening struct {
	Path, Title, Text string
	Modified          time.Time
}

// Openings describes the readable files at or under some clean, absolute paths, without opening them.
func (l *Library) Openings(ctx context.Context, within []string) (openings []Opening, err error) {
	for _, root := range outermost(within) {
		err := l.files.EachOpening(ctx, root, func(doc index.Document) {
			if under(root, doc.Key) {
				openings = append(openings, Opening{doc.Key, doc.Title, doc.Text, time.Unix(0, modifiedIn(doc.Stamp))})
			}
		})
		if err != nil {
			return nil, fmt.Errorf("list the library's files: %w", err)
		}
	}
	return openings, nil
}
