// Package scope limits a run to some of the user's files: those that its caller chose, or that its question names.
package scope

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// within gives those of the paths that are within a scope. Only a scope with a period needs their openings: a file
// without one has no date, and stays in.
func within(scope run.Scope, paths []string, openings []library.Opening) []string {
	isOutside := map[string]bool{}
	for _, opening := range openings {
		first, last := datesOf(opening)
		isOutside[opening.Path] = last.Before(scope.From) || !scope.Before.IsZero() && !first.Before(scope.Before)
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		holds := func(root string) bool {
			inside, err := filepath.Rel(root, path)
			return err == nil && filepath.IsLocal(inside)
		}
		return isOutside[path] || len(scope.Paths) > 0 && !slices.ContainsFunc(scope.Paths, holds) ||
			len(scope.Types) > 0 && !hasType(path, scope.Types)
	})
}

func hasType(path string, types []string) bool {
	return slices.ContainsFunc(types, func(ending string) bool {
		return strings.EqualFold(filepath.Ext(path), "."+strings.TrimPrefix(ending, "."))
	})
}

// numericDate matches a year and month, and maybe a day, in a file's name.
var numericDate = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)[-_.](0[1-9]|1[0-2])(?:[-_.]([0-3]\d))?(?:\D|$)`)

// datesOf gives the first and the last moment that a file may be of.
func datesOf(file library.Opening) (first, last time.Time) {
	if parts := numericDate.FindStringSubmatch(filepath.Base(file.Path)); parts != nil {
		if day, err := time.ParseInLocation("20060102", parts[1]+parts[2]+parts[3], time.Local); err == nil {
			return day, day.AddDate(0, 0, 1).Add(-1)
		} else if month, err := time.ParseInLocation("200601", parts[1]+parts[2], time.Local); err == nil {
			return month, month.AddDate(0, 1, 0).Add(-1)
		}
	}
	if hasType(file.Path, prompts.FileTypes[prompts.Spreadsheet]) {
		return time.Time{}, file.Modified
	}
	for _, moment := range check.Moments(file.Title + "\n" + file.Text) {
		if moment.HasDay {
			day := time.Date(moment.Year(), moment.Month(), moment.Day(), 0, 0, 0, 0, time.Local)
			return day, day.AddDate(0, 0, 1).Add(-1)
		}
	}
	return file.Modified, file.Modified
}
