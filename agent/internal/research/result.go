package research

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

// Fill sets what the run has found in a result: all but its status, and what the run was started with.
func (r *Run) Fill(result *run.Result) {
	parts := make([]answer.Part, len(r.tasks))
	for i, t := range r.tasks {
		parts[i] = answer.Part{Item: t.Item, Finding: t.finding}
		parts[i].Item.Question = strings.Replace(t.Question, checklist.Slot, r.Language.Labels.It, 1)
	}
	answer.Write(result, r.summary, parts, r.Language)
	result.Usage, result.OfficialSite = r.usage, r.officialSite
	result.Searches, result.Sources, result.Checks = slices.Clone(r.searches), slices.Clone(r.sources), maps.Clone(r.checks)
}

// Ending is the status of a run that was not stopped, with the reason when it is not complete.
func (r *Run) Ending() (run.Status, string) {
	has := func(states ...checklist.State) bool {
		return slices.ContainsFunc(r.tasks, func(t *task) bool { return slices.Contains(states, t.finding.State) })
	}
	if err := errors.Join(r.browserErr, r.modelErr); err != nil {
		return run.Unavailable, err.Error()
	}
	if status, reason := r.sourcesFailure(); status != "" {
		return status, reason
	}
	switch {
	case has(checklist.NotFound, checklist.Partial, checklist.Open):
		return run.Incomplete, "Some of what was asked is on none of the pages that were read."
	case r.Model == nil:
		return run.Unverified, "No model read or checked these quotes."
	case has(checklist.Unchecked):
		return run.Unverified, "The model gave no usable reply on some of the quotes."
	}
	return run.Complete, ""
}

// sourcesFailure gives no status when a page was read, or when an engine truly had no results.
func (r *Run) sourcesFailure() (run.Status, string) {
	had := func(outcome run.Outcome) int {
		return slices.IndexFunc(r.searches, func(search run.Search) bool { return search.Outcome == outcome })
	}
	switch {
	case len(r.docs) > 0:
	case len(r.sources) > 0 && r.blockedPages == len(r.sources):
		return run.Blocked, "Every page refused to be read. Try again later, or other sources with --search or --library."
	case len(r.sources) > 0:
		return run.Unavailable, "No page could be read: " + r.sources[0].Skipped + ". Check the network and --proxy, or use --offline."
	case had(run.SearchNoResults) >= 0 || had(run.SearchAnswered) >= 0:
	case had(run.SearchBlocked) >= 0:
		return run.Blocked, "Every search engine refused the queries. Try again later, or name another with --search."
	case had(run.SearchFailed) >= 0:
		return run.Unavailable, "No search engine could be reached: " + r.searches[had(run.SearchFailed)].Detail +
			". Check the network, --search and --proxy, or use --offline."
	}
	return "", ""
}
