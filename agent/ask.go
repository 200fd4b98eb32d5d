package agent

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

// leastWordsToDetect is how long a follow-up must be to show a language of its own.
const leastWordsToDetect = 4

// Ask answers a follow-up, the request's Objective, to the run in folder, and adds it to that run's report. It looks
// in the pages that the run has read before it searches. The result is the whole run's, with the status of the
// addHistory-up, whose own answer is the last of FollowUps. Errors are as for Research, and leave the run as it was.
// The request's Out is unused. [OptionsOf] gives the options for an agent like the run's own.
func (a *Agent) Ask(ctx context.Context, folder string, request Request) (run.Result, error) {
	if language.Bare(request.Objective) == "" {
		return run.Result{}, errors.New(`the follow-up has no words: ask something, such as "and how old is it?"`)
	}
	header, err := request.begin()
	if err != nil {
		return run.Result{}, err
	}
	earlier, err := reports.Load(folder)
	if err != nil {
		return run.Result{}, err
	}
	if earlier.Task {
		return a.askTask(ctx, earlier.Folder, request, header)
	}
	opened, parts, err := reopen(earlier.Folder)
	if err != nil {
		return run.Result{}, err
	}
	a.addHistory(&header, opened.Path(), parts)
	s, err := followUpSession(opened, parts, request, header)
	if err != nil {
		return run.Result{}, err
	}
	return a.work(ctx, s, header), nil
}

// reopen locks a run's folder, and gives the results of its objective and of each follow-up.
func reopen(folder string) (*reports.Folder, []run.Result, error) {
	opened, err := reports.Reopen(folder)
	if err != nil {
		return nil, nil, err
	}
	parts, err := journal.Results(opened.Path())
	if err == nil && parts == nil {
		parts = make([]run.Result, 1)
		// A run that was killed at once has no result yet.
		if parts[0], err = reports.Load(opened.Path()); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	if err != nil {
		return nil, nil, errors.Join(err, opened.Close())
	}
	return opened, parts, nil
}

// addHistory makes a header that of a follow-up to the parts of the run in folder.
func (a *Agent) addHistory(header *journalHeader, folder string, parts []run.Result) {
	header.setOptions(a.options)
	if first, err := journal.StartOf[journalHeader](folder, 0); err == nil && first.Quick {
		header.Quick = true
	}
	for _, part := range parts {
		header.Asked, header.Turns = append(header.Asked, part.Objective), append(header.Turns, turnsOf(part)...)
		header.OfficialSite = cmp.Or(part.OfficialSite, header.OfficialSite)
		for _, source := range part.Sources {
			if source.Skipped == "" && !a.sources.Private(source.URL) && !slices.Contains(header.Known, source.URL) {
				header.Known = append(header.Known, source.URL)
			}
		}
		for _, citation := range part.Citations {
			if a.sources.Private(citation.URL) && !slices.Contains(header.CitedFiles, citation.URL) {
				header.CitedFiles = append(header.CitedFiles, citation.URL)
			}
		}
		header.CitesPrivate = header.CitesPrivate || a.citesPrivatePage(folder, part)
	}
}

// citesPrivatePage also asks the run's copies of its pages, since a name need not lead where it did then.
func (a *Agent) citesPrivatePage(folder string, part run.Result) bool {
	var addresses []string
	var pages []*page.Page
	for _, citation := range part.Citations {
		if !a.sources.Private(citation.URL) {
			addresses, pages = append(addresses, citation.URL), append(pages, &page.Page{URL: citation.URL})
		}
	}
	return slices.ContainsFunc(append(journal.Pages(folder, addresses), pages...), a.sources.Confidential)
}

// turnsOf gives each question with its short answers. Longer text of a page stays out, since a turn may become a query.
func turnsOf(part run.Result) (turns []prompts.Turn) {
	for _, item := range part.Checklist {
		names := slices.DeleteFunc(slices.Clone(item.Values), func(value string) bool { return len(strings.Fields(value)) > reader.LongestName })
		turns = append(turns, prompts.Turn{Question: item.Question, Answer: strings.Join(names, ", ")})
	}
	if turns == nil {
		return []prompts.Turn{{Question: part.Objective}}
	}
	return turns
}
