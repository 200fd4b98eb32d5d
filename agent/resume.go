package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// Resume is [Agent.Resume] with an agent of its own, which has the options that the stopped work began with.
func Resume(ctx context.Context, folder string, request Request) (run.Result, error) {
	browser.RemoveAbandonedFolders() // A killed run may resume without a browser, whose start would do this.
	if result, isFinished := finished(folder); isFinished {
		return result, checkMinutes(request.Minutes)
	} else if result.Task {
		return ResumeTask(ctx, folder, Task{Request: request})
	}
	s, header, err := resumeSession(folder, request)
	if err != nil {
		return run.Result{}, err
	}
	var a *Agent
	options, err := header.options()
	if err == nil {
		// Left to choose again, the run could take another model, or go on with none.
		options.Model = cmp.Or(options.Model, s.journal.Model())
		a, err = New(options)
	}
	if err != nil {
		return run.Result{}, errors.Join(err, s.journal.Close(), s.folder.Close())
	}
	result := a.work(ctx, s, header)
	if err := a.Close(); err != nil {
		s.send(run.Notice{Text: "Cleaning up: " + err.Error()})
	}
	return result, nil
}

// Resume goes on with the run in folder, or with the latest of its follow-ups that was stopped, and pays for no model
// call again. Of the request it uses Minutes, Trace and OnEvent. A run with nothing left to do is given as it is.
func (a *Agent) Resume(ctx context.Context, folder string, request Request) (run.Result, error) {
	if result, isFinished := finished(folder); isFinished {
		return result, checkMinutes(request.Minutes)
	} else if result.Task {
		return a.ResumeTask(ctx, folder, Task{Request: request})
	}
	s, header, err := resumeSession(folder, request)
	if err != nil {
		return run.Result{}, err
	}
	return a.work(ctx, s, header), nil
}

// finished gives the result of research in which no part was stopped.
func finished(folder string) (run.Result, bool) {
	result, err := reports.Load(folder)
	if err != nil || result.Task {
		return result, false
	}
	parts, err := journal.Results(result.Folder)
	isOpen := func(part run.Result) bool { return !hasEnded(part.Status) || wasDeepening(part) || awaitsModel(part) }
	return result, err == nil && hasEnded(result.Status) && (len(parts) > 0 || !isOpen(result)) && !slices.ContainsFunc(parts, isOpen)
}

// awaitsModel reports whether a part has quotes on which its model gave no usable reply.
func awaitsModel(part run.Result) bool {
	return part.Model != "" && slices.ContainsFunc(part.Checklist, func(item run.Item) bool { return item.State == checklist.Unchecked })
}

func wasDeepening(part run.Result) bool {
	return part.Deepening == run.Interrupted || part.Deepening == run.TimeUp
}

func resumeSession(folder string, request Request) (s *session, header journalHeader, err error) {
	if err := checkMinutes(request.Minutes); err != nil {
		return nil, header, err
	}
	opened, parts, err := reopen(folder)
	if err != nil {
		return nil, header, err
	}
	part := stoppedPart(parts)
	record, header, err := journal.OpenPart[journalHeader](opened.Path(), part)
	if err != nil {
		return nil, header, errors.Join(err, opened.Close())
	}
	if header.Engine > engine {
		return nil, header, errors.Join(errors.New("this run was begun by a newer localbrowse: update it to resume the run"), record.Close(), opened.Close())
	}
	s = newSession(opened, record, request, header)
	s.before, s.earlier, s.after = parts[:part], parts[part], parts[part+1:]
	return s, header, nil
}

// stoppedPart gives the latest part that has no full and checked answer, or else the latest that was stopped while it
// deepened, or else the last.
func stoppedPart(parts []run.Result) int {
	deepening := -1
	for i, part := range slices.Backward(parts) {
		if !hasEnded(part.Status) || awaitsModel(part) {
			return i
		}
		if deepening < 0 && wasDeepening(part) {
			deepening = i
		}
	}
	if deepening < 0 {
		return len(parts) - 1
	}
	return deepening
}

// hasEnded reports whether research with this status has tried all that it can.
func hasEnded(status run.Status) bool {
	return status == run.Complete || status == run.Incomplete || status == run.Unverified
}
