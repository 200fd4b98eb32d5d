package journal

import (
	"cmp"
	"fmt"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/runpages"
)

// Read gives the page as the run first saw it, or else reads it. Each follow-up sees the user's files afresh.
func (j *Journal) Read(address string, read func() (*page.Page, error)) (*page.Page, error) {
	if j.file == nil {
		return read()
	}
	key := digest(address)
	if _, isFile := page.FilePath(address); isFile && j.part > 0 {
		key = digest(fmt.Sprint(address, " ", j.part))
	}
	if stored, err := runpages.Load(j.dir, key); j.earlier != nil && err == nil {
		return stored, nil
	}
	fresh, err := read()
	if err != nil {
		return nil, err
	}
	if err := runpages.Save(j.dir, key, fresh); err != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.err = cmp.Or(j.err, fmt.Errorf("keep a page in the run's folder: %w", err))
	}
	return fresh, nil
}

// Pages gives the pages that the run in dir keeps for these addresses, in their order. It leaves out any that is lost.
func Pages(dir string, addresses []string) (pages []*page.Page) {
	if len(addresses) == 0 {
		return nil
	}
	byAddress := map[string]*page.Page{}
	for stored, err := range runpages.All(dir) {
		if err == nil { // Lost pages are searched for again.
			byAddress[stored.URL] = stored
		}
	}
	for _, address := range addresses {
		if stored := byAddress[address]; stored != nil {
			pages = append(pages, stored)
		}
	}
	return pages
}
