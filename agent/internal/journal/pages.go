package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/localbrowse/localbrowse/tools/page"
)

// pagesDir holds one JSON page for each address that was read.
const pagesDir = "pages"

// Read gives the page as the run first saw it, or else reads it.
func (j *Journal) Read(address string, read func() (*page.Page, error)) (*page.Page, error) {
	if j.file == nil {
		return read()
	}
	path := filepath.Join(j.dir, pagesDir, digest(address)+".json")
	var stored page.Page
	if text, err := os.ReadFile(path); j.earlier != nil && err == nil && json.Unmarshal(text, &stored) == nil {
		return &stored, nil
	}
	fresh, err := read()
	if err != nil {
		return nil, err
	}
	if err := store(path, fresh); err != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.err = cmp.Or(j.err, fmt.Errorf("keep a page in the run's folder: %w", err))
	}
	return fresh, nil
}

func store(path string, fresh *page.Page) error {
	text, err := json.Marshal(fresh)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(text))
}
