// Package plan has the model turn an objective or a follow-up into a checklist. Code accepts of the model's plan only
// what the user's own words bear out.
package plan

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	// shortWords is the length up to which an objective may be read before it is planned. One of more than fewWords
	// must be seen to ask for no list or choice.
	shortWords, fewWords = 24, 14
	// plainWords is the length up to which a sentence that asks one thing keeps the user's own wording.
	plainWords = 30
	planTokens = 300
	// mostQuestions is how many surely fit in a plan. An objective with more has an item for each sentence.
	mostQuestions = 8
)

// reference matches the "#1" by which the model means an earlier question's answer.
var reference = regexp.MustCompile(`#(\d)\b`)

// clauseBreak matches the marks between clauses, and not those within a number or a time.
var clauseBreak = regexp.MustCompile(`[,;:](\D|$)|\D[,;:]|[，；]| - `)

// Planner plans in one language.
type Planner struct {
	Model    llm.Client
	Language *language.Language
	// HasFiles says that the run has a library.
	HasFiles bool
	// Refuse is told whenever a check turns something down.
	Refuse func(check, detail, reason string)
}

// IsShort reports whether an objective is a few words without a break, which the reader can take as they are.
func IsShort(objective string) bool {
	return len(sentencesOf(objective)) == 1 && len(strings.Fields(objective)) <= shortWords &&
		!clauseBreak.MatchString(objective)
}

// MayBeRead reports whether a short objective needs no plan. A report, a table, a choice or two questions in one would
// seem to be answered by any part of it.
func (p Planner) MayBeRead(ctx context.Context, objective string) bool {
	if _, isWhole := p.whole(ctx, objective); isWhole || p.Language.And.In(withoutNames(objective)) || p.needsList(ctx, objective) {
		return false
	}
	wanted := p.purposeOf(ctx, objective)
	return len(strings.Fields(objective)) <= fewWords || wanted != forList && wanted != forComparison
}

// withoutNames drops each word that stands between two capitalised ones, as part of one name.
func withoutNames(text string) string {
	words := strings.Fields(text)
	kept := slices.Clone(words)
	for i := 2; i+1 < len(words); i++ {
		if language.IsCapitalised(words[i-1]) && language.IsCapitalised(words[i+1]) {
			kept[i] = ""
		}
	}
	return strings.Join(kept, " ")
}

// Sentences gives an item for each sentence: the checklist of a run without a model.
func Sentences(objective string) (items []checklist.Item) {
	for _, sentence := range sentencesOf(objective) {
		items = append(items, checklist.Item{ID: len(items) + 1, Kind: checklist.Fact, Question: sentence})
	}
	return items
}

func sentencesOf(text string) (sentences []string) {
	var prose page.Page
	for line := range strings.Lines(text) {
		// People who type in lower case still end a question with its mark.
		for _, part := range strings.SplitAfter(strings.Join(strings.Fields(line), " "), "? ") {
			prose.Blocks = append(prose.Blocks, page.Block{Kind: page.Paragraph, Text: strings.TrimSpace(part)})
		}
	}
	for _, passage := range prose.Passages() {
		if language.Bare(passage.Text) != "" {
			sentences = append(sentences, passage.Text)
		}
	}
	return sentences
}

// Make gives the checklist for an objective, numbered from 1.
func (p Planner) Make(ctx context.Context, objective string) []checklist.Item {
	if !p.Model.Available() || strings.Count(objective, "?") > mostQuestions {
		return Sentences(objective)
	}
	whole := strings.Join(strings.Fields(objective), " ")
	if item, isWhole := p.whole(ctx, whole); isWhole {
		return []checklist.Item{item}
	}
	split := p.split(ctx, whole)
	if table, isTable := p.table(ctx, split.Questions, objective); isTable {
		return []checklist.Item{table}
	}
	split.Questions = p.stepsFirst(p.asked(split.Questions, whole))
	reworded := split.Questions[0].Ask
	if len(split.Questions) == 1 && len(sentencesOf(objective)) == 1 && len(strings.Fields(whole)) <= plainWords {
		split.Questions[0].Ask = whole
	}
	items, maker := make([]checklist.Item, len(split.Questions)), p.source(ctx, split.Only, whole)
	for i, question := range split.Questions {
		items[i] = itemOf(i+1, question.Ask, whole)
		items[i].Kind, items[i].Maker = cmp.Or(kinds[question.Kind], checklist.Fact), maker
		if items[i].Kind == checklist.Fact && p.needsList(ctx, items[i].Question) {
			items[i].Kind = checklist.List
		}
		items[i].Official = items[i].Maker != "" && !p.HasFiles
	}
	// Pages explain things in the usual words, which the model's rewording has more often than the user's own.
	if items = p.arrange(ctx, items); len(items) == 1 && items[0].Kind == checklist.Explanation {
		items[0].Question = strings.Join(strings.Fields(reworded), " ")
	}
	return items
}

// stepsFirst puts steps before the one fact that is asked about them. That is then read from the same steps, and not
// from another page's way of doing it.
func (p Planner) stepsFirst(questions []plannedQuestion) []plannedQuestion {
	if len(questions) != 2 || questions[0].Kind != "fact" || kinds[questions[1].Kind] != checklist.Steps {
		return questions
	}
	const fewestShared = 2
	fact, steps := questions[0], questions[1]
	terms := p.Language.Terms(steps.Ask)
	if reference.MatchString(steps.Ask) || check.Coverage(terms, rank.Terms(fact.Ask))*float64(len(terms)) < fewestShared {
		return questions
	}
	return []plannedQuestion{steps, fact}
}

// table gives one comparison for a sentence that the plan has cut into the rows of a table, each of which would seem to
// be answered by one of its cells.
func (p Planner) table(ctx context.Context, questions []plannedQuestion, objective string) (checklist.Item, bool) {
	item := checklist.Item{ID: 1, Kind: checklist.Comparison, Question: strings.Join(strings.Fields(objective), " ")}
	areFacts := len(questions) > 1 && !slices.ContainsFunc(questions, func(q plannedQuestion) bool { return kinds[q.Kind] != "" })
	switch {
	case len(sentencesOf(objective)) > 1:
		return item, false
	case p.areParallel(questions):
		isFilled := p.fillComparison(ctx, &item)
		return item, isFilled
	case areFacts && p.purposeOf(ctx, item.Question) == forComparison:
		isFilled := p.fillComparison(ctx, &item)
		return item, isFilled && len(item.Aspects) >= len(questions)
	}
	return item, false
}

// source gives the words by which the objective insists on a source, or "". A bare name is only what it is about.
func (p Planner) source(ctx context.Context, only, objective string) string {
	type named struct {
		Source string `json:"source"`
	}
	if only = check.Spelling(only, objective); only == "" && !p.HasFiles {
		// The plan often passes over a source, so it is asked for by itself, and a doubtful yes is checked.
		if odds, _ := p.Model.Choose(ctx, "has_source", prompts.Fields{Question: objective}, "Yes", "No"); odds["Yes"] >= reader.Doubtful {
			filled, _ := llm.Fill[named](ctx, p.Model, "source", prompts.Fields{Question: objective}, partsTokens)
			if span := check.Spelling(filled.Source, objective); span != "" && p.isSource(ctx, span, odds["Yes"]) {
				only = span
			}
		}
	}
	words := p.Language.Keywords(only)
	if len(words) < 2 || !slices.ContainsFunc(words, func(word string) bool { return word == strings.ToLower(word) }) {
		return ""
	}
	return only
}

// isSource reports whether words name a source. The surer the model was that the request has one, the less it takes.
func (p Planner) isSource(ctx context.Context, words string, hasOne float64) bool {
	odds, _ := p.Model.Choose(ctx, "is_source", prompts.Fields{Subject: words}, "Yes", "No")
	return odds["Yes"] >= reader.Likely || odds["Yes"] >= reader.Doubtful && hasOne >= reader.Likely
}

// holds puts a yes-or-no question on the request.
func (p Planner) holds(ctx context.Context, prompt string, fields prompts.Fields) bool {
	odds, _ := p.Model.Choose(ctx, prompt, fields, "Yes", "No")
	return odds["Yes"] > odds["No"]
}

type splitObjective struct {
	Questions []plannedQuestion `json:"questions"`
	// Only names the source that the objective insists on.
	Only string `json:"only,omitempty"`
}

type plannedQuestion struct {
	Ask  string `json:"ask"`
	Kind string `json:"kind" enum:"fact,explanation,steps,command,list,comparison,recommendation,opinion,overview,calculation,choice"`
}

// split asks twice. A plan that still has words of its own gives way to the objective, and one that has lost some gets
// them back in brackets.
func (p Planner) split(ctx context.Context, objective string) splitObjective {
	fields, fallback := p.fields(objective), splitObjective{Questions: []plannedQuestion{{Ask: objective}}}
	for range 2 {
		split, _ := llm.Fill[splitObjective](ctx, p.Model, "plan", fields, planTokens)
		split.Questions = slices.Compact(slices.DeleteFunc(split.Questions, func(q plannedQuestion) bool { return language.Bare(q.Ask) == "" }))
		if fields.Claim != "" {
			split.Only = fallback.Only // A model that must bring words in will put them anywhere.
		}
		planned := ""
		for _, question := range split.Questions {
			planned += reference.ReplaceAllString(question.Ask, "") + ".\n"
		}
		lost := Uncovered(objective, planned+split.Only, p.Language)
		switch fault := p.invented(planned, objective); {
		case fault != "":
			p.Refuse("plan", objective, fault)
			lost = append(lost, p.Language.Keywords(objective)[:min(len(p.Language.Keywords(objective)), 4)]...)
		case len(lost) == 0:
			return split
		default:
			p.Refuse("plan", objective, "the plan has lost "+strings.Join(lost, ", "))
			fallback = split
			fallback.Questions[0].Ask += " (" + strings.Join(withUnits(lost, objective), ", ") + ")"
			if !strings.Contains(strings.Join(lost, ""), " ") { // Told to bring in a lone word, a model makes up questions for it.
				return fallback
			}
		}
		fields.Claim = strings.Join(lost, ", ")
	}
	return fallback
}

func (p Planner) fields(question string) prompts.Fields {
	fields := prompts.Fields{Question: question}
	if !p.Language.IsEnglish() {
		fields.Language = p.Language.Name
	}
	return fields
}

// itemOf makes a reference to an earlier question a slot, unless the user typed it.
func itemOf(id int, question, objective string) checklist.Item {
	item := checklist.Item{ID: id, Question: strings.Join(strings.Fields(question), " ")}
	if found := reference.FindStringSubmatch(question); found != nil && id > 1 && !strings.Contains(objective, found[0]) {
		number, _ := strconv.Atoi(found[1]) // It is one digit.
		item.After, item.Question = min(max(number, 1), id-1), strings.ReplaceAll(item.Question, found[0], checklist.Slot)
	}
	return item
}

// arrange gives each item its parts, and joins those that belong together.
func (p Planner) arrange(ctx context.Context, planned []checklist.Item) (items []checklist.Item) {
	newID := map[int]int{}
	for _, item := range planned {
		if item.Kind == checklist.Overview && len(planned) > 1 {
			item.Kind = checklist.Explanation
		} else if item.Kind == checklist.Opinion && len(items) == 0 { // It has no findings to choose among.
			item.Kind = checklist.Recommendation
		}
		oldID := item.ID
		item.ID, item.After = len(items)+1, newID[item.After]
		if item.After == 0 && len(items) > 0 && p.leansOn(item, items[len(items)-1]) {
			item.After = len(items)
		}
		hasSlot := strings.Contains(item.Question, checklist.Slot)
		if item.After != 0 && p.isForEach(ctx, item, items[item.After-1]) {
			if !hasSlot {
				item.Question = checklist.Slot + ": " + item.Question
			}
			items[item.After-1].Each, newID[oldID] = append(items[item.After-1].Each, item.Question), item.After
			continue
		}
		items, newID[oldID] = append(items, p.detail(ctx, item)), item.ID
	}
	return items
}

// isForEach reports whether an item is asked of every member of a list.
func (p Planner) isForEach(ctx context.Context, item, list checklist.Item) bool {
	if list.Kind != checklist.List || item.IsView() {
		return false
	} else if strings.Contains(item.Question, checklist.Slot) || item.Kind == checklist.Comparison {
		return true
	}
	// A small model says yes of most questions, so one that can do without the list is withheld.
	standsAlone := item.IsInstruction() || len(check.Particulars(item.Question, p.Language)) > 0
	return (!standsAlone || p.Language.Every.In(item.Question)) &&
		p.holds(ctx, "for_each", prompts.Fields{Question: item.Question, Subject: list.Question})
}

// leansOn reports whether an item is best read beside the one before it. Commands must fit together, and a question for
// the web that names nothing new is on the same subject.
func (p Planner) leansOn(item, before checklist.Item) bool {
	if item.IsInstruction() && before.IsInstruction() {
		return true
	}
	names := rank.Terms(strings.Join(check.Particulars(item.Question, p.Language), " "))
	return !p.HasFiles && !item.IsView() && (len(names) == 0 || check.Coverage(names, rank.Terms(before.Question)) == 1)
}
