package regression

import (
	"fmt"
	"strings"
)

// A suite is slower than its baseline when it passes both margins.
const (
	slowerShare   = 0.25
	slowerMinutes = 1
)

// compare gives each attempt its baseline, and lists the regressions.
func (s *Summary) compare(baseline *Summary) {
	s.Regressions = nil
	var minutesBefore, minutesNow float64
	for i := range s.Attempts {
		attempt := &s.Attempts[i]
		attempt.Baseline = nil
		if baseline == nil {
			continue
		}
		before := sum(baseline.Attempts, attempt.sameTask)
		if before.Attempts == 0 {
			continue
		}
		attempt.Baseline = &before
		if attempt.Round > 1 {
			continue
		}
		now := sum(s.Attempts, attempt.sameTask)
		if now.Right*before.Attempts < before.Right*now.Attempts {
			s.Regressions = append(s.Regressions, fmt.Sprintf("%s is right in %d of %d runs, and was in %d of %d",
				attempt.Task, now.Right, now.Attempts, before.Right, before.Attempts))
		}
		if before.Right > 0 { // getting a task right may cost more than getting it wrong did
			minutesBefore += before.MinutesEach
			minutesNow += now.MinutesEach
		}
	}
	if more := minutesNow - minutesBefore; more > slowerMinutes && more > slowerShare*minutesBefore {
		s.Regressions = append(s.Regressions, fmt.Sprintf("the tasks that were right take %.1f reference minutes, and took %.1f",
			minutesNow, minutesBefore))
	}
}

func (a Attempt) sameTask(other Attempt) bool {
	return a.Task == other.Task && a.Objective == other.Objective
}

// Change says how the attempt differs from its baseline, such as "was wrong, -0.4 min". It is empty without one.
func (a Attempt) Change() string {
	if a.Baseline == nil {
		return ""
	}
	var was string
	switch before := *a.Baseline; {
	case before.Right > 0 && before.Right < before.Attempts:
		was = fmt.Sprintf("was right in %d of %d, ", before.Right, before.Attempts)
	case before.Right > 0 && !a.Right:
		was = "was right, "
	case before.Right == 0 && a.Right:
		was = "was wrong, "
	}
	return was + strings.Replace(fmt.Sprintf("%+.1f min", a.ReferenceMinutes-a.Baseline.MinutesEach), "-0.0", "+0.0", 1)
}
