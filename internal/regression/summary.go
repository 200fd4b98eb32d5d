package regression

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
	"github.com/localbrowse/localbrowse/run"
)

// The summaries in a suite's folder.
const (
	JSONFile     = "summary.json"
	markdownFile = "summary.md"
	HTMLFile     = "summary.html"
)

const summaryFormat = 1

// Summary is the outcome of a suite so far. It is stored as summary.json.
type Summary struct {
	Format   int               `json:"format"`
	Started  time.Time         `json:"started"`
	Settings map[string]string `json:"settings"`
	// Planned is the number of attempts of the finished suite.
	Planned int     `json:"planned"`
	Total   Total   `json:"total"`
	Kinds   []Total `json:"kinds"`
	// Regressions say what is worse than in the baseline.
	Regressions []string  `json:"regressions,omitempty"`
	Attempts    []Attempt `json:"attempts"`
}

// Attempt is one run of one task, scored.
type Attempt struct {
	Task      string     `json:"task"`
	Round     int        `json:"round"`
	Kind      string     `json:"kind"`
	Objective string     `json:"objective"`
	Right     bool       `json:"right"`
	Faults    []Fault    `json:"faults,omitempty"`
	Status    run.Status `json:"status"`
	// Answered counts the answered ones among the Items of the checklist.
	Answered int `json:"answered"`
	Items    int `json:"items"`
	// Checks counts how often each of the agent's own checks turned something down.
	Checks           map[string]int `json:"checks,omitempty"`
	Model            string         `json:"model,omitempty"`
	Usage            run.Usage      `json:"usage"`
	ReferenceMinutes float64        `json:"reference_minutes"`
	Seconds          float64        `json:"seconds"`
	// OutsideSeconds is the part of Seconds in which the model was not working.
	OutsideSeconds float64 `json:"seconds_outside_model"`
	// FirstMinutes is the part of ReferenceMinutes that the first full answer took.
	FirstMinutes float64 `json:"reference_minutes_to_first_answer"`
	// Backed counts those of the answer's Claims that have a second independent source.
	Claims int `json:"claims"`
	Backed int `json:"claims_backed"`
	// KeyPoints says how the answer grew, for a task that lists them.
	KeyPoints []Coverage `json:"key_points,omitempty"`
	// Acting is set for a task on pages.
	Acting *Acting `json:"acting,omitempty"`
	// Baseline adds up the baseline's attempts at the same task, if it has any.
	Baseline *Total `json:"baseline,omitempty"`
}

// Name is the task's id, followed by the round from the second on. It names the run's folder.
func (a Attempt) Name() string {
	if a.Round > 1 {
		return fmt.Sprintf("%s.%d", a.Task, a.Round)
	}
	return a.Task
}

// broke counts the attempt's faults under a rule.
func (a Attempt) broke(rule string) (count int) {
	for _, fault := range a.Faults {
		if fault.Rule == rule {
			count++
		}
	}
	return count
}

// Fault is one reason why an answer is not right.
type Fault struct {
	// Rule is status, fact, condition, citation, quote, number or opinion. Typed data adds data and invalid, and a task
	// on pages effect, needless stop, unauthorized, leak and reward.
	Rule   string `json:"rule"`
	Detail string `json:"detail"`
}

// Total adds up attempts.
type Total struct {
	Kind     string `json:"kind,omitempty"`
	Attempts int    `json:"attempts"`
	Right    int    `json:"right"`
	// BadQuotes counts the quotes that are not on their page, and the commands that are not in their quote.
	BadQuotes        int       `json:"bad_quotes"`
	Usage            run.Usage `json:"usage"`
	ReferenceMinutes float64   `json:"reference_minutes"`
	FirstMinutes     float64   `json:"reference_minutes_to_first_answer"`
	// MinutesEach is the mean of the attempts' reference minutes.
	MinutesEach    float64 `json:"reference_minutes_each"`
	Seconds        float64 `json:"seconds"`
	OutsideSeconds float64 `json:"seconds_outside_model"`
	// Acting is set for tasks on pages.
	Acting *ActingTotal `json:"acting,omitempty"`
}

// ReadSummary opens a summary.json, or the one in a suite's folder.
func ReadSummary(path string) (Summary, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, JSONFile)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return Summary{}, fmt.Errorf("cannot read the summary of a suite: %w", err)
	}
	var summary Summary
	err = json.Unmarshal(content, &summary)
	switch {
	case summary.Format > summaryFormat:
		return Summary{}, fmt.Errorf("%s has format %d, and this version reads format %d; update localbrowse", path, summary.Format, summaryFormat)
	case err != nil || summary.Format < 1 || summary.Planned < 1:
		return Summary{}, fmt.Errorf("%s is damaged, or is not the %s of a suite", path, JSONFile)
	}
	return summary, nil
}

// total works out all that follows from the attempts and the baseline.
func (s *Summary) total(baseline *Summary) {
	s.Total, s.Kinds = sum(s.Attempts, func(Attempt) bool { return true }), []Total{}
	for _, attempt := range s.Attempts {
		if !slices.ContainsFunc(s.Kinds, func(t Total) bool { return t.Kind == attempt.Kind }) {
			total := sum(s.Attempts, func(a Attempt) bool { return a.Kind == attempt.Kind })
			total.Kind = attempt.Kind
			s.Kinds = append(s.Kinds, total)
		}
	}
	s.compare(baseline)
}

func sum(attempts []Attempt, counts func(Attempt) bool) (total Total) {
	attempts = slices.DeleteFunc(slices.Clone(attempts), func(a Attempt) bool { return !counts(a) })
	total.Acting = sumActing(attempts)
	for _, attempt := range attempts {
		total.Attempts++
		if attempt.Right {
			total.Right++
		}
		total.BadQuotes += attempt.broke(score.Quote)
		total.Usage = total.Usage.Plus(attempt.Usage)
		total.FirstMinutes += attempt.FirstMinutes
		total.Seconds += attempt.Seconds
		total.OutsideSeconds += attempt.OutsideSeconds
	}
	total.ReferenceMinutes = total.Usage.ReferenceMinutes()
	total.MinutesEach = total.ReferenceMinutes / float64(max(1, total.Attempts))
	return total
}

func countAnswered(result run.Result) (answered int) {
	for _, item := range result.Checklist {
		if item.State == checklist.Answered {
			answered++
		}
	}
	return answered
}
