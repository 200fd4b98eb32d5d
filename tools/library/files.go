package library

import (
	"context"
	"fmt"

	"github.com/localbrowse/localbrowse/tools/library/internal/index"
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
