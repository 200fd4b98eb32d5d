package library

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"time"
)

// Version tells one state of some documents from another, without reading them.
type Version struct {
	// Digest changes when a document is added, removed, renamed or written to.
	Digest string
	// Modified is the latest time at which one was written to.
	Modified time.Time
}

// VersionOf describes the documents and archives that adding these paths would find.
func VersionOf(ctx context.Context, paths []string) (Version, error) {
	roots, err := absolute(paths)
	if err != nil {
		return Version{}, err
	}
	found, err := walkAll(ctx, roots, nil)
	if err != nil {
		return Version{}, err
	}
	for _, archive := range found.archives {
		if info, err := os.Stat(archive); err == nil {
			found.files = append(found.files, file{archive, info.Size(), info.ModTime().UnixNano()})
		}
	}
	digest, latest := sha256.New(), int64(0)
	for _, f := range found.files {
		_, _ = fmt.Fprintf(digest, "%q %d %d\n", f.path, f.size, f.modified)
		latest = max(latest, f.modified)
	}
	return Version{fmt.Sprintf("%x", digest.Sum(nil)[:16]), time.Unix(0, latest)}, nil
}
