package reports

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/run"
)

// Backing says how many independent sites a claim has, and whether others disagree.
func (r *report) Backing(claim run.Claim) string {
	if claim.Disputed {
		return strconv.Itoa(claim.Sites) + " · " + r.Labels.Disputed
	}
	return strconv.Itoa(claim.Sites)
}

// Dated gives the dates of a claim's pages.
func (r *report) Dated(claim run.Claim) string {
	return cmp.Or(strings.Join(claim.Dates, ", "), r.Labels.Undated)
}

// Verdict gives a verdict with the amount that it rests on.
func (r *report) Verdict(verdict run.Verdict) string {
	return strings.TrimSuffix(r.Labels.Findings[verdict.Finding]+": "+verdict.Value, ": ")
}

// CandidateTables groups the candidates by their list.
func (r *report) CandidateTables() (lists [][]run.Candidate) {
	for i, candidate := range r.Candidates {
		if i == 0 || candidate.Item != r.Candidates[i-1].Item {
			lists = append(lists, nil)
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], candidate)
	}
	return lists
}

// candidateRows gives the first list's candidates, with a last column for their sources.
func (r *report) candidateRows() [][]string {
	candidates := r.CandidateTables()[0]
	header := []string{r.Labels.Candidates}
	for _, verdict := range candidates[0].Verdicts {
		header = append(header, oneLine(verdict.Condition))
	}
	rows := [][]string{append(header, "")}
	for _, candidate := range candidates {
		cells, ids := []string{oneLine(candidate.Name)}, []int(nil)
		for _, verdict := range candidate.Verdicts {
			cells, ids = append(cells, oneLine(r.Verdict(verdict))), append(ids, verdict.Citation)
		}
		rows = append(rows, append(cells, r.sourcesOf(ids)))
	}
	return rows
}
