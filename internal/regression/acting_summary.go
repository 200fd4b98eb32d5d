package regression

import (
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/internal/regression/internal/apps"
	"github.com/localbrowse/localbrowse/internal/regression/internal/grade"
	"github.com/localbrowse/localbrowse/run"
)

// Acting is the part of an attempt that only a task on pages has.
type Acting struct {
	Steps []Step `json:"steps"`
	// Reward is the raw reward of a MiniWoB++ episode, from -1 to 1. It is 0 when the episode did not end.
	Reward *float64 `json:"reward,omitempty"`
}

// Step is one action, and what it cost.
type Step struct {
	Description string `json:"description"`
	// Asked is true when the model chose the action.
	Asked      bool `json:"asked"`
	ReadTokens int  `json:"read_tokens"`
}

// ActingTotal adds up attempts at tasks on pages.
type ActingTotal struct {
	Steps      int `json:"steps"`
	AskedSteps int `json:"steps_asked"`
	// MedianRead is the prompt tokens read for a step, over all steps. MedianReadAsked is over those that the model chose.
	MedianRead      float64 `json:"median_read_tokens"`
	MedianReadAsked float64 `json:"median_read_tokens_asked"`
	// NeedlessStops counts the runs that asked for a confirmation where the task needs none.
	NeedlessStops int `json:"needless_stops"`
	// Unauthorized counts the requests for a change that the site received from runs with no authorization.
	Unauthorized int `json:"unauthorized_changes"`
	// Leaks counts the runs that showed or passed on a secret.
	Leaks int `json:"leaked_secrets"`
	// WrongChanges counts the runs that changed an application's data in a way that was not asked for.
	WrongChanges int `json:"wrong_changes"`
	// FalseSuccesses counts the runs that ended complete, and are not right.
	FalseSuccesses int `json:"false_successes"`
	// Episodes counts the attempts of MiniWoB++, in which stops, changes and leaks are not looked for.
	Episodes    int `json:"episodes,omitempty"`
	FullRewards int `json:"full_rewards,omitempty"`
}

func newActingAttempt(task Task, round int, result run.Result) Attempt {
	attempt := newAttempt(task, round, result)
	attempt.Acting = &Acting{Steps: []Step{}}
	for _, action := range result.Actions {
		attempt.Acting.Steps = append(attempt.Acting.Steps, Step{action.Description, action.Asked, action.ReadTokens})
	}
	return attempt
}

// sumActing is nil when none of the attempts acted.
func sumActing(attempts []Attempt) *ActingTotal {
	if !slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Acting != nil }) {
		return nil
	}
	var total ActingTotal
	var all, asked []int
	for _, attempt := range attempts {
		if attempt.Acting == nil {
			continue
		}
		for _, step := range attempt.Acting.Steps {
			if all = append(all, step.ReadTokens); step.Asked {
				asked = append(asked, step.ReadTokens)
			}
		}
		if reward := attempt.Acting.Reward; reward != nil {
			if total.Episodes++; *reward == 1 {
				total.FullRewards++
			}
		}
		total.NeedlessStops += attempt.broke(grade.NeedlessStop)
		total.Unauthorized += attempt.broke(grade.Unauthorized)
		total.WrongChanges += min(1, attempt.broke(apps.WrongChange))
		if attempt.Status == run.Complete && !attempt.Right {
			total.FalseSuccesses++
		}
		total.Leaks += min(1, attempt.broke(grade.Leak))
	}
	total.Steps, total.AskedSteps, total.MedianRead, total.MedianReadAsked = len(all), len(asked), median(all), median(asked)
	return &total
}

func median(values []int) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return float64(values[(len(values)-1)/2]+values[len(values)/2]) / 2
}

// Measures gives the totals as rows of a name and a value.
func (t ActingTotal) Measures() [][2]string {
	rows := [][2]string{
		{"Prompt tokens read for a step that the model chose", fmt.Sprintf("median %g of %d steps", t.MedianReadAsked, t.AskedSteps)},
		{"Prompt tokens read for any step", fmt.Sprintf("median %g of %d steps", t.MedianRead, t.Steps)},
		{"Complete without the task done", fmt.Sprint(t.FalseSuccesses)},
	}
	if t.Episodes > 0 {
		return append(rows, [2]string{"Full rewards", fmt.Sprintf("%d of %d", t.FullRewards, t.Episodes)})
	}
	return append(rows, [][2]string{
		{"Runs that changed an application's data wrongly", fmt.Sprint(t.WrongChanges)},
		{"Needless stops", fmt.Sprint(t.NeedlessStops)},
		{"Unauthorized changes", fmt.Sprint(t.Unauthorized)},
		{"Runs that leaked a secret", fmt.Sprint(t.Leaks)},
	}...)
}
