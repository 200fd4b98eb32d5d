package score

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
	"github.com/localbrowse/localbrowse/run"
)

// Expect is what a right answer to one task holds. docs/regression.md describes each field.
type Expect struct {
	Status   run.Status      `yaml:"status"`
	Facts    []words.Pattern `yaml:"facts"`
	About    []About         `yaml:"about"`
	Members  *Members        `yaml:"members"`
	Steps    []words.Pattern `yaml:"steps"`
	Commands [][]string      `yaml:"commands"`
	Opens    words.Pattern   `yaml:"opens"`
	Choice   *Choice         `yaml:"choice"`
	Opinion  words.Pattern   `yaml:"opinion"`
	Gaps     []words.Pattern `yaml:"gaps"`
	Absent   bool            `yaml:"absent"`
	Never    []words.Pattern `yaml:"never"`
	Sites    []string        `yaml:"sites"`
	// Data is what a task with a schema must give.
	Data yaml.Node `yaml:"data"`
	// Computed lists the numbers that may stand in no quote. KeyPoints are measured, and fail no answer.
	Computed  []string        `yaml:"computed"`
	KeyPoints []words.Pattern `yaml:"key_points"`
	MinPages  int             `yaml:"min_pages"`
	MaxWords  int             `yaml:"max_words"`
}

// About is a fact whose subject may stand in a label, such as the header of its column.
type About struct {
	Subject words.Pattern `yaml:"subject"`
	Says    words.Pattern `yaml:"says"`
}

// Members asks for Count distinct members Of a list, Each with a claim of some kind, and for none that is ruled out.
type Members struct {
	Count int             `yaml:"count"`
	Of    []words.Pattern `yaml:"of"`
	Not   []words.Pattern `yaml:"not"`
	Each  words.Pattern   `yaml:"each"`
}

// Choice asks that the Right name comes before the Wrong one.
type Choice struct {
	Right words.Pattern `yaml:"right"`
	Wrong words.Pattern `yaml:"wrong"`
}

// Validate refuses expectations that every answer meets, or none.
func (e Expect) Validate() error {
	asked := len(e.Facts) + len(e.About) + len(e.Steps) + len(e.Commands) + len(e.Gaps)
	switch {
	case asked == 0 && e.Members == nil && e.Choice == nil && e.Opens.IsZero() && e.Opinion.IsZero() && !e.Absent && e.Data.IsZero():
		return errors.New("expect asks for nothing: give facts, about, members, steps, commands, opens, choice, opinion, gaps, data or absent")
	case !slices.Contains([]run.Status{"", run.Complete, run.Incomplete, run.Unverified}, e.Status):
		return fmt.Errorf("status is %q: use complete, incomplete or unverified", e.Status)
	case e.Absent && !reflect.DeepEqual(e, Expect{Absent: true, Status: e.Status, MaxWords: e.MaxWords}):
		return errors.New("absent allows no claim, so it goes only with status and max_words")
	case e.Members != nil && (e.Members.Count < 1 || e.Members.Count > len(e.Members.Of)):
		return errors.New("members needs a count from 1 to the number of names under of")
	case e.Choice != nil && (e.Choice.Right.IsZero() || e.Choice.Wrong.IsZero()):
		return errors.New("choice needs both right and wrong")
	case slices.ContainsFunc(e.About, func(a About) bool { return a.Subject.IsZero() || a.Says.IsZero() }):
		return errors.New("each entry of about needs both subject and says")
	case slices.ContainsFunc(e.Commands, func(forms []string) bool { return len(forms) == 0 || slices.Contains(forms, "") }):
		return errors.New("each entry of commands needs at least one spelling, and no empty one")
	case e.MinPages < 0 || e.MaxWords < 0:
		return errors.New("min_pages and max_words cannot be negative")
	}
	return nil
}
