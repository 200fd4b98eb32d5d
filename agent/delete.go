package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/runpages"
	"github.com/localbrowse/localbrowse/reports"
)

// Delete removes the runs in these folders, with what they left elsewhere: a task's cookies, the pages that they kept for
// offline runs, and the index's copy of their reports. Downloads and the user's own files stay. When one of the runs is at
// work, nothing is deleted.
func Delete(ctx context.Context, folders ...string) (err error) {
	paths, kept := make([]string, len(folders)), []string{}
	for i, folder := range folders {
		if paths[i] = absolute(folder); reports.Active(paths[i]) {
			return fmt.Errorf("another localbrowse is working in %s. Wait for it to end, or stop it. Nothing was deleted", paths[i])
		}
		kept = append(kept, keptBy(paths[i])...)
	}
	saved, err := library.Open()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, saved.Close()) }()
	// The runs go last, since only they say what else there is to erase.
	if err := saved.ForgetPages(ctx, kept); err != nil {
		return err
	}
	forgetOldWorkspaces()
	for _, folder := range paths {
		failed := errors.Join(forgetWorkspace(folder), forgetWorkspace(formerPlace(folder)))
		if failed == nil {
			failed = reports.Delete(folder)
		}
		err = errors.Join(err, failed)
	}
	return errors.Join(err, saved.ForgetDeleted(ctx, paths))
}

// keptBy gives the addresses of the web pages that a run may have kept for offline runs.
func keptBy(folder string) (addresses []string) {
	result, _ := reports.Load(folder) // A damaged run still has its pages.
	if result.Task {
		return nil
	}
	for _, source := range result.Sources {
		if source.Skipped == "" {
			addresses = append(addresses, source.URL)
		}
	}
	for read, err := range runpages.All(folder) {
		if err == nil {
			addresses = append(addresses, read.URL)
		}
	}
	for part := range len(result.FollowUps) + 1 {
		header, err := journal.StartOf[journalHeader](folder, part)
		if err != nil || header.mayKeep() {
			return addresses
		}
	}
	return nil
}

// mayKeep is false for a run that at most read what others had kept. The first engine kept a local server's pages offline too.
func (b *journalHeader) mayKeep() bool {
	o := b.Options
	namesServer := o.Start != "" || len(o.AllowOrigins)+len(o.Search) > 0
	return !o.NoKeep && o.Replay == "" && (!o.Offline || b.Engine == 0 && namesServer)
}

// formerPlace gives the path that a run was saved under, if it has been moved or is named through a link. For a copy,
// whose original is still there, it gives the folder itself.
func formerPlace(folder string) string {
	var stored struct {
		Folder string `json:"folder"`
	}
	text, err := os.ReadFile(filepath.Join(folder, reports.ResultFile))
	if err != nil || json.Unmarshal(text, &stored) != nil {
		return folder
	}
	here, _ := os.Stat(filepath.Join(folder, reports.ResultFile)) // It has just been read.
	if there, err := os.Stat(filepath.Join(stored.Folder, reports.ResultFile)); err == nil && !os.SameFile(here, there) {
		return folder
	}
	return stored.Folder
}
