package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/agent/internal/scope"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/run"
)

// checkedScope gives a scope with paths that hold in any working folder.
func checkedScope(given run.Scope) (run.Scope, error) {
	if !given.Before.IsZero() && !given.From.Before(given.Before) {
		return given, errors.New("the scope's From must be earlier than its Before")
	}
	if slices.Contains(given.Paths, "") || slices.Contains(given.Types, "") {
		return given, errors.New("the scope has an empty path or type: name a file or folder of the library, or an ending such as pdf")
	}
	given.Paths = slices.Clone(given.Paths)
	for i, path := range given.Paths {
		given.Paths[i] = absolute(path)
	}
	return given, nil
}

// keepToScope limits a run to the files of its request's scope, or else to those that its objective names.
func (s *session) keepToScope(ctx context.Context, found *sources.Run, work *research.Run, header journalHeader) error {
	files, err := found.Files(ctx)
	if err != nil {
		return err
	} else if !header.Scope.IsZero() && len(files) == 0 {
		return errors.New("the request has a scope, and its library has no files: name a folder as the library")
	}
	all := scope.Library{Files: files, Openings: sync.OnceValue(func() (openings []library.Opening) {
		openings, err = found.Openings(ctx)
		return openings
	})}
	chosen := header.Scope
	if chosen.IsZero() && len(files) > 1 {
		// What is offered to the model depends on the files, which may have changed by the time of a resume.
		chosen = journal.Once(s.journal, "scope", func() run.Scope {
			defer work.Model.Release()
			asker := work.Model.Observed(func(call run.Decision, _ bool) { s.trace(call.Prompt, call.Reply) })
			return scope.Stated(ctx, scope.Question{
				Text: header.Objective, Language: work.Store.Language, Today: header.Started.Local(), Model: asker, Encoder: found.Encoder,
			}, all)
		})
	}
	if chosen.IsZero() {
		return err
	}
	paths := all.Select(chosen)
	found.KeepTo(paths)
	s.result.Library.Scope = chosen
	s.send(run.Notice{Text: fmt.Sprintf("Searching only %d of %d files: %s", len(paths), len(files), chosen)})
	return err
}
