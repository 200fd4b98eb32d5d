package regression

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// scopeSettings names the settings that decide how much runs and not how well, so that a suite can grow in its folder.
var scopeSettings = []string{"only", "sample", "repeat", "seeds"}

// prepareFolder makes the suite's folder, and refuses one that holds anything but a suite.
func prepareFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return fmt.Errorf("cannot make the suite's folder: %w; give another --out", err)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	isOurs := func(entry os.DirEntry) bool { return entry.Name() == JSONFile || entry.Name() == lockFile }
	if len(entries) > 0 && !slices.ContainsFunc(entries, isOurs) {
		return fmt.Errorf("%s holds other files and no suite; give --out a new or empty folder", folder)
	}
	return nil
}

// resume returns the folder's summary, or a new one.
func (s Suite) resume() (Summary, error) {
	settings := s.allSettings()
	summary, err := ReadSummary(s.Folder)
	if errors.Is(err, os.ErrNotExist) || err == nil && len(summary.Attempts) == 0 {
		summary, err = Summary{Format: summaryFormat, Started: time.Now().Truncate(time.Second), Settings: settings}, nil
	}
	if err != nil {
		return Summary{}, err
	}
	if changed := differences(summary.Settings, settings); len(changed) > 0 {
		return Summary{}, fmt.Errorf("the suite in %s began with other settings (%s); use the same ones, or give another --out",
			s.Folder, strings.Join(changed, "; "))
	}
	if slices.ContainsFunc(summary.Attempts, func(a Attempt) bool { return a.Round > max(1, s.Repeat) }) {
		return Summary{}, fmt.Errorf("the suite in %s began with --repeat %s; give that, or another --out", s.Folder, summary.Settings["repeat"])
	}
	summary.Settings, summary.Planned = settings, len(s.Tasks)*max(1, s.Repeat)
	return summary, s.checkTasks(summary)
}

func (s Suite) allSettings() map[string]string {
	settings := map[string]string{}
	maps.Copy(settings, s.Settings)
	if s.Request.Minutes > 0 {
		settings["minutes"] = strconv.FormatFloat(s.Request.Minutes, 'g', -1, 64)
	}
	if s.Request.Quick {
		settings["quick"] = "true"
	}
	if s.Repeat > 1 {
		settings["repeat"] = strconv.Itoa(s.Repeat)
	}
	return settings
}

func differences(before, now map[string]string) (changed []string) {
	both := maps.Clone(now)
	maps.Copy(both, before)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if before[name] != now[name] && !slices.Contains(scopeSettings, name) {
			changed = append(changed, fmt.Sprintf("%s was %s, is %s", name, cmp.Or(before[name], "not set"), cmp.Or(now[name], "not set")))
		}
	}
	return changed
}

func (s Suite) checkTasks(stored Summary) error {
	for _, attempt := range stored.Attempts {
		if task, known := s.task(attempt.Task); !known || !task.asks(attempt.Objective) {
			return fmt.Errorf("%s holds a run of the task %s, which is not among these tasks or has another objective; "+
				"give the tasks that it began with, or another --out", s.Folder, attempt.Task)
		}
	}
	return nil
}

func (s Suite) checkBaseline() error {
	if s.Baseline == nil || slices.ContainsFunc(s.Baseline.Attempts, func(a Attempt) bool {
		task, known := s.task(a.Task)
		return known && task.asks(a.Objective)
	}) {
		return nil
	}
	return errors.New("the baseline has none of these tasks; give a summary of the same suite")
}

func lock(folder string) (unlock func(), err error) {
	file := flock.New(filepath.Join(folder, lockFile))
	locked, err := file.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", folder, err)
	}
	if !locked {
		return nil, fmt.Errorf("another suite is running in %s; wait for it, or give another --out", folder)
	}
	return func() { _ = file.Unlock() }, nil
}
