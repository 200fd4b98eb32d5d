package regression

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/regression/internal/score"
	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

const maxAnswerWords = 60

// question is one line of a question file.
type question struct {
	ID       string   `json:"id"`
	Kind     string   `json:"kind"`
	Question string   `json:"question"`
	Answers  []string `json:"answers"`
}

func parseQuestions(content []byte) ([]Task, error) {
	var tasks []Task
	for i, line := range bytes.Split(content, []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var q question
		if err := json.Unmarshal(line, &q); err != nil {
			return nil, fmt.Errorf("line %d is not a JSON object with id, kind, question and answers: %w", i+1, err)
		}
		expect, err := q.expect()
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		tasks = append(tasks, Task{ID: q.ID, Kind: q.Kind, Objective: strings.TrimSpace(q.Question), expect: expect})
	}
	return tasks, nil
}

func (q question) expect() (score.Expect, error) {
	switch {
	case strings.TrimSpace(q.Question) == "":
		return score.Expect{}, errors.New("it needs a question")
	case q.Kind == "absent":
		return score.Expect{Absent: true, Status: run.Incomplete}, nil
	case q.Kind != "single" && q.Kind != "multi":
		return score.Expect{}, fmt.Errorf("kind is %q: use single, multi or absent", q.Kind)
	case len(words.Of(strings.Join(q.Answers, " "))) == 0:
		return score.Expect{}, errors.New("it needs at least one answer, or the kind absent")
	}
	listed := words.OneOf(q.Answers...)
	if only := strings.Join(words.Of(strings.Join(q.Answers, " ")), " "); only == "yes" || only == "no" {
		return score.Expect{Opens: listed, MaxWords: maxAnswerWords}, nil
	}
	return score.Expect{Facts: []words.Pattern{listed}, Choice: q.choice(), MaxWords: maxAnswerWords}, nil
}

// choice recognises a question that offers its answer beside a rival ("A or B?", "A and B: which?"),
// and takes one word that tells each from the other.
func (q question) choice() *score.Choice {
	asked, right := words.Of(q.Question), words.Of(q.Answers[0])
	for i, w := range asked {
		if w != "or" && (w != "and" || !slices.Contains(asked, "which")) {
			continue
		}
		// Both sides are read outwards from the conjunction, one word further than the answer is long.
		own := slices.Clone(asked[max(0, i-len(right)-1):i])
		slices.Reverse(own)
		rival := asked[i+1 : min(len(asked), i+len(right)+2)]
		if len(shared(rival, right)) > len(shared(own, right)) {
			own, rival = rival, own
		}
		if 2*len(shared(own, right)) <= len(right) || slices.Contains(right, w) {
			continue
		}
		rightWords, wrongWords := without(shared(own, right), rival), without(rival, right)
		if len(rightWords) > 0 && len(wrongWords) > 0 {
			return &score.Choice{Right: words.OneOf(longest(rightWords)), Wrong: words.OneOf(firstName(wrongWords))}
		}
	}
	return nil
}

func shared(these, those []string) []string { return without(these, without(these, those)) }

func without(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(w string) bool { return slices.Contains(those, w) })
}

func longest(these []string) string {
	return slices.MaxFunc(these, func(a, b string) int { return len(a) - len(b) })
}

// firstName passes over particles such as "of".
func firstName(these []string) string {
	return these[max(0, slices.IndexFunc(these, func(w string) bool { return len(w) > 2 }))]
}
