// Package pick finds the rows of a list that a task describes: "the oldest", "all under 40", "if it is over 100". The
// model states the description as a query, among the choices that the task's words allow, and table works it out.
package pick

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/table"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

const (
	replyTokens = 60
	everyRow    = "all"
)

// query is the model's reply.
type query struct {
	Where []string `json:"where"`
	Pick  string   `json:"pick"`
}

// Picked is the indexes of some of a list's lines, and how they were chosen, in words.
type Picked struct {
	Rows    []int
	Working string
}

// Rows works out a task's description. Its error says to the user what is unclear.
func Rows(ctx context.Context, model llm.Client, task statement.Task, list match.List, lang *language.Language) (Picked, error) {
	part := evidence.Table{Doc: evidence.NewDocument(&page.Page{}, false), Columns: list.Columns}
	for i, cells := range list.Cells {
		part.Records = append(part.Records, page.NewRecord(i, cells))
	}
	rows, said := table.Load([]evidence.Table{part}, lang), description{task, task.Description(), list}
	asked := rows.Ask(said.text)
	offered := rows.Choices(asked)
	choices := llm.Choices{"where": allowed(offered["where"], said.allowsCondition), "pick": allowed(offered["pick"], said.allowsPick)}
	if len(choices["pick"]) == 0 {
		return Picked{}, errors.New("the list has no column to rank by that the task speaks of")
	}
	reply, ok := llm.FillFrom[query](ctx, model, "rows", prompts.Fields{Question: said.text, Passages: rows.Outline(asked)}, replyTokens, choices)
	parsed, isSound := rows.Parse(asked, table.Form{Get: rows.Columns[0].Name, Where: reply.Where, Pick: reply.Pick})
	isOffered := slices.Contains(choices["pick"], reply.Pick) && len(words.Without(reply.Where, choices["where"])) == 0
	if !ok || !isSound || !isOffered {
		return Picked{}, errors.New("the model did not state which records are meant")
	}
	result, review := rows.Run(parsed), table.Review{Wording: table.Wording{Table: rows}}
	if doubts := slices.Concat(review.Misfits(asked, parsed, result), review.Doubts(parsed, result)); len(doubts) > 0 {
		return Picked{}, errors.New(doubts[0])
	}
	if result.Unusable > 0 {
		return Picked{}, fmt.Errorf("%d rows have no value to compare", result.Unusable)
	}
	if unused := said.unused(reply, review.Unexplained(asked, parsed, result)); unused != "" {
		return Picked{}, fmt.Errorf("it is not clear what %q in the task says of the list", unused)
	}
	return Picked{result.Rows, review.Describe(parsed, result)}, nil
}

// description is code's own reading of what a task says of its records. It only withholds and stops.
type description struct {
	task statement.Task
	text string
	list match.List
}

var (
	condition = regexp.MustCompile(`^(.+?) (=|!=|<=|>=|<|>) `)
	// signs has the words without which a sign or a rank is not offered.
	signs = map[string]language.Pattern{
		"<": words.Task.Below, ">": words.Task.Above, "<=": words.Task.AtMost, ">=": words.Task.AtLeast,
		"lowest": words.Task.Lowest, "highest": words.Task.Highest,
	}
	startsAsNumber = regexp.MustCompile(`^\S?\s?\d`)
	money          = regexp.MustCompile(`(?i)price|amount|cost|total|fee|how much|\p{Sc}`)
)

func allowed(choices []string, allows func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return !allows(choice) })
}

func (d description) says(sign string) bool {
	text := d.text
	if sign == "lowest" || sign == "highest" {
		text = words.Task.AtLeast.Remove(words.Task.AtMost.Remove(text))
	}
	return signs[sign].In(text)
}

func (d description) compares() bool {
	return slices.ContainsFunc([]string{"<", ">", "<=", ">="}, d.says)
}

func (d description) allowsPick(choice string) bool {
	rank, column, _ := strings.Cut(choice, " ")
	if choice == everyRow {
		return !d.says("lowest") && !d.says("highest")
	}
	return d.says(rank) && d.means(column)
}

func (d description) allowsCondition(choice string) bool {
	found := condition.FindStringSubmatch(choice)
	if found == nil || found[2] == "!=" {
		return false
	}
	return found[2] == "=" || d.says(found[2]) && d.means(found[1])
}

// means reports whether the task may speak of a column: by its name, as one of time or of money, or as the only amounts.
func (d description) means(column string) bool {
	at := slices.IndexFunc(d.list.Columns, func(name string) bool { return strings.TrimRight(name, ": ") == column })
	if at < 0 {
		return false
	}
	first := d.list.Cells[0]
	switch {
	case words.Within(words.Stems(column), words.Stems(d.text)):
		return true
	case words.Task.Time.In(d.text) && !words.Task.Money.In(d.text):
		return match.IsDate(first[at])
	}
	amounts := slices.DeleteFunc(slices.Clone(first), func(cell string) bool { return match.IsDate(cell) || !startsAsNumber.MatchString(cell) })
	return money.MatchString(column+" "+first[at]) && (words.Task.Money.In(d.text) || money.MatchString(d.text) || len(amounts) == 1)
}

// unused gives a word that may narrow the records, and that the query does not account for.
func (d description) unused(reply query, unexplained []string) string {
	isComparison := func(choice string) bool { return condition.FindStringSubmatch(choice)[2] != "=" }
	if d.compares() && !slices.ContainsFunc(reply.Where, isComparison) || d.task.IsConditional && len(reply.Where) == 0 {
		return strings.TrimSpace(d.text)
	}
	if _, denial, _, denies := words.Task.Denies.Cut(d.text); denies {
		return denial
	}
	left := d.text
	for _, known := range []language.Pattern{
		words.Task.Lowest, words.Task.Highest, words.Task.AtMost, words.Task.AtLeast, words.Task.Below, words.Task.Above, words.Task.All,
		words.Task.Conditions, words.Task.Things, words.Task.Deletes, words.Task.Pays, words.Label.Edits, words.Label.Baskets,
	} {
		left = known.Remove(left)
	}
	if d.compares() || reply.Pick != everyRow {
		left = words.Task.Money.Remove(words.Task.Time.Remove(left))
	}
	placed := d.task.Kind + " " + append(words.Plain(d.text), "")[0]
	for _, value := range d.task.Set {
		placed += " " + value.Field
	}
	for _, word := range unexplained {
		if match.Mentions(left, word) && !match.Mentions(placed, word) {
			return word
		}
	}
	return ""
}
