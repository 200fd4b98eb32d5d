package regression

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

// Coverage counts the key points that a run had quoted after some reference minutes.
type Coverage struct {
	ReferenceMinutes float64 `json:"reference_minutes"`
	Covered          int     `json:"covered"`
	Of               int     `json:"of"`
}

// keyPoints reads from a run's journal how many of the points its quotes held at 3, 10 and 25 reference minutes.
func keyPoints(runFolder string, points []words.Pattern) ([]Coverage, error) {
	if len(points) == 0 {
		return nil, nil
	}
	journal, err := os.ReadFile(filepath.Join(runFolder, "journal.jsonl"))
	if err != nil {
		return nil, err
	}
	var spent run.Usage
	var foundAt []float64
	open := slices.Clone(points)
	for line := range bytes.Lines(journal) {
		var entry struct {
			Reply run.Usage
			Step  run.Step
		}
		if err := json.Unmarshal(line, &entry); err != nil {
			return nil, fmt.Errorf("the journal in %s is damaged: %w", runFolder, err)
		}
		spent = spent.Plus(entry.Reply)
		open = slices.DeleteFunc(open, func(point words.Pattern) bool {
			isMade := entry.Step.Action == "quote" && point.In(entry.Step.Detail)
			if isMade {
				foundAt = append(foundAt, spent.ReferenceMinutes())
			}
			return isMade
		})
	}
	var coverage []Coverage
	for _, mark := range []float64{3, 10, 25} {
		covered := slices.DeleteFunc(slices.Clone(foundAt), func(minutes float64) bool { return minutes > mark })
		coverage = append(coverage, Coverage{mark, len(covered), len(points)})
	}
	return coverage, nil
}
