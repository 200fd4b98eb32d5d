// Package runpages keeps the pages that a run read in its folder, one JSON file each.
package runpages

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/runfiles"
)

const (
	folder = "pages"
	format = 1
)

type stored struct {
	Format int `json:"format"`
	page.Page
}

// Save keeps a page under a key, which is a file's name.
func Save(runFolder, key string, read *page.Page) error {
	text, err := json.Marshal(stored{format, *read})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(runFolder, folder), 0o700); err != nil {
		return err
	}
	return runfiles.Write(filepath.Join(runFolder, folder, key+".json"), text, runfiles.Patience)
}

// Load gives the page that was saved under a key.
func Load(runFolder, key string) (*page.Page, error) {
	path := filepath.Join(runFolder, folder, key+".json")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var kept stored
	switch err := json.Unmarshal(text, &kept); {
	case kept.Format > format:
		return nil, fmt.Errorf("%s was written by a newer localbrowse: update it to read this run", path)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	case kept.Format < 1:
		return nil, fmt.Errorf("%s is not a run's page", path)
	}
	return &kept.Page, nil
}

// All yields each page of a run, or why it cannot be read, always in the same order.
func All(runFolder string) iter.Seq2[*page.Page, error] {
	return func(yield func(*page.Page, error) bool) {
		entries, err := os.ReadDir(filepath.Join(runFolder, folder))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !yield(nil, err) {
			return
		}
		for _, entry := range entries {
			if key, isPage := strings.CutSuffix(entry.Name(), ".json"); isPage && !yield(Load(runFolder, key)) {
				return
			}
		}
	}
}
