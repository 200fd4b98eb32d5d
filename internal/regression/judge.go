package regression

import (
	"errors"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
	"github.com/localbrowse/localbrowse/internal/runpages"
	"github.com/localbrowse/localbrowse/run"
)

// newAttempt holds all that the result says of itself, and no verdict.
func newAttempt(task Task, round int, result run.Result) Attempt {
	attempt := Attempt{
		Task: task.ID, Kind: task.Kind, Round: round, Objective: task.Objective, Model: result.Model,
		Status: result.Status, Items: len(result.Checklist), Answered: countAnswered(result), Checks: result.Checks,
		Usage: result.Usage, ReferenceMinutes: result.Usage.ReferenceMinutes(), Seconds: result.Seconds,
		OutsideSeconds: max(0, result.Seconds-result.Usage.ModelSeconds),
	}
	attempt.FirstMinutes = attempt.ReferenceMinutes
	if result.FirstAnswer != nil {
		attempt.FirstMinutes = result.FirstAnswer.Usage.ReferenceMinutes()
	}
	for _, claim := range result.Claims {
		if attempt.Claims++; claim.Sites > 1 {
			attempt.Backed++
		}
	}
	return attempt
}

func (s Suite) judge(task Task, round int, result run.Result) (Attempt, error) {
	switch {
	case task.onSite != nil:
		return s.judgeOnSite(task, round, result)
	case task.onApp != nil:
		return Attempt{}, errors.New("a task on an application is scored by its database, which is not kept, and cannot be scored again")
	case task.episode != nil:
		return Attempt{}, errors.New("an episode of MiniWoB++ is scored by its page alone, and cannot be scored again")
	}
	pages, err := readPages(s.runFolder(task, round))
	if err != nil {
		return Attempt{}, err
	}
	attempt := newAttempt(task, round, result)
	if attempt.KeyPoints, err = keyPoints(s.runFolder(task, round), task.expect.KeyPoints); err != nil {
		return Attempt{}, err
	}
	for _, fault := range append(score.Faults(task.expect, result, pages), score.DataFaults(task.schema, task.expect.Data, result)...) {
		attempt.Faults = append(attempt.Faults, Fault(fault))
	}
	attempt.Right = len(attempt.Faults) == 0
	return attempt, nil
}

func readPages(runFolder string) (pages []page.Page, err error) {
	for read, err := range runpages.All(runFolder) {
		if err != nil {
			return nil, err
		}
		pages = append(pages, *read)
	}
	return pages, nil
}
