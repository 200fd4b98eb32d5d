package agent

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
)

// ErrLibraryGone means that a run has no source left, since all of its library has been moved or removed.
var ErrLibraryGone = errors.New("this run's library has been moved, or removed from the saved library")

// libraryLeft gives the paths of a stored run's library that still exist, and that the user has not removed since.
// It fails where going on without the others would mean the whole web, or the whole saved library.
func (b *journalHeader) libraryLeft() (left []string, err error) {
	named := b.Options.Library
	if len(named) == 0 {
		return nil, nil
	}
	saved, err := library.Open()
	if err != nil {
		return nil, err
	}
	for _, path := range named {
		isRemoved, failed := saved.RemovedSince(context.Background(), absolute(path), b.Started)
		if _, missing := os.Stat(path); !isRemoved && !errors.Is(missing, fs.ErrNotExist) {
			left = append(left, path)
		}
		err = errors.Join(err, failed)
	}
	if err = errors.Join(err, saved.Close()); err == nil && len(left) == 0 && (len(b.Options.Search) == 0 || b.Options.Offline) {
		err = fmt.Errorf("%w: %s. Add it again with 'localbrowse library add', or ask with --library and another path",
			ErrLibraryGone, strings.Join(named, ", "))
	}
	return left, err
}

// announceLeftOut names the paths of the run's first library that this stretch of work goes without.
func (a *Agent) announceLeftOut(s *session) {
	first, err := journal.StartOf[journalHeader](s.folder.Path(), 0)
	if err != nil {
		return
	}
	now := a.options.storable().Library
	for _, path := range first.Options.Library {
		if !slices.Contains(now, path) {
			s.send(run.Notice{Text: "Not searched this time: " + path})
		}
	}
}
