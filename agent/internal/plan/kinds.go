package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const partsTokens = 120

// kinds are keyed by the names that the model knows them by.
var kinds = map[string]checklist.Kind{
	"explanation": checklist.Explanation, "steps": checklist.Steps, "list": checklist.List, "comparison": checklist.Comparison,
	"recommendation": checklist.Recommendation, "opinion": checklist.Opinion, "overview": checklist.Overview,
	"calculation": checklist.Derived, "choice": checklist.Either, "command": checklist.Command,
}

// detail asks for the parts that the item's kind needs. The kind is only a hint: one whose parts the question does not
// bear out is read as an explanation.
func (p Planner) detail(ctx context.Context, item checklist.Item) checklist.Item {
	fill, hasParts := map[checklist.Kind]func(Planner, context.Context, *checklist.Item) bool{
		checklist.List: Planner.fillList, checklist.Comparison: Planner.fillComparison, checklist.Recommendation: Planner.fillComparison,
		checklist.Derived: Planner.fillCalculation, checklist.Either: Planner.fillChoice,
	}[item.Kind]
	if detailed := item; !hasParts || fill(p, ctx, &detailed) {
		return detailed
	}
	item.Kind = checklist.Explanation
	return item
}

// spans keeps the distinct phrases whose words all stand in the question.
func (p Planner) spans(phrases []string, question string) (kept []string) {
	for _, phrase := range phrases {
		terms := p.Language.Terms(phrase)
		if len(terms) > 0 && check.Coverage(terms, rank.Terms(question)) == 1 && !slices.Contains(kept, phrase) {
			kept = append(kept, phrase)
		}
	}
	return kept
}

// slotted gives a question about "#1" with a slot, or "" when it has none or brings in words of its own.
func (p Planner) slotted(question, given string) string {
	bare := reference.ReplaceAllString(question, "")
	isNew := func(word string) bool { return check.Coverage(rank.Terms(word), rank.Terms(given)) < 1 }
	if bare == question || slices.ContainsFunc(check.Particulars(bare, p.Language), isNew) {
		return ""
	}
	return reference.ReplaceAllLiteralString(question, checklist.Slot)
}

func (p Planner) fillList(ctx context.Context, item *checklist.Item) bool {
	type list struct {
		Things     string   `json:"things"`
		Count      int      `json:"count"`
		Conditions []string `json:"conditions"`
		Each       string   `json:"each"`
	}
	parts, ok := llm.Fill[list](ctx, p.Model, "list_parts", p.fields(item.Question), partsTokens)
	item.Members = cmp.Or(p.spans([]string{parts.Things}, item.Question)...)
	item.Conditions = p.rejoined(p.spans(parts.Conditions, item.Question), item.Question)
	isCount := func(word string) bool {
		number, isNumber := p.Language.Number(word)
		return isNumber && number == parts.Count
	}
	if parts.Count <= checklist.MostMembers && slices.ContainsFunc(language.Words(item.Question), isCount) {
		item.Count = parts.Count
	}
	if words := strings.Fields(item.Question); item.Members == "" && item.Count > 0 {
		// What is counted, and what is asked of it, follow the count.
		words = words[slices.IndexFunc(words, func(word string) bool { return isCount(language.Bare(word)) })+1:]
		item.Conditions = p.spans(item.Conditions, strings.Join(words, " "))
		if end := slices.IndexFunc(words, p.Language.IsStop); end > 0 {
			words = words[:end]
		}
		item.Members = language.Bare(strings.Join(words, " "))
	}
	each := p.slotted(parts.Each, item.Question)
	bare := reference.ReplaceAllString(parts.Each, "")
	if each != "" && p.invented(bare, item.Question) == "" && check.Coverage(rank.Terms(bare), rank.Terms(item.Question)) > 0 {
		item.Each = []string{each}
	}
	return ok
}

// rejoined puts together conditions that the question links by one stop word, since a small model cuts "made in Spain"
// in two. A condition on an amount stays by itself.
func (p Planner) rejoined(conditions []string, question string) (whole []string) {
	for _, condition := range conditions {
		if last := len(whole) - 1; last >= 0 && len(check.Quantities(whole[last]+" "+condition)) == 0 {
			_, rest, _ := strings.Cut(question, whole[last]+" ")
			if link, _, found := strings.Cut(rest, " "+condition); found && p.Language.IsStop(link) {
				whole[last] += " " + link + " " + condition
				continue
			}
		}
		whole = append(whole, condition)
	}
	return whole
}

// fillComparison serves recommendations too, since the plan often takes the one for the other. A recommendation may
// name no options: it then chooses among the findings.
func (p Planner) fillComparison(ctx context.Context, item *checklist.Item) bool {
	type comparison struct {
		Things  []string `json:"things"`
		Aspects []string `json:"aspects"`
		Asks    string   `json:"asks" enum:"facts,advice,which"`
	}
	parts, _ := llm.Fill[comparison](ctx, p.Model, "comparison_parts", p.fields(item.Question), partsTokens)
	if subjects := p.spans(parts.Things, item.Question); p.areRivals(subjects, item.Question) {
		item.Subjects = subjects
	}
	mayAdvise := item.Kind == checklist.Recommendation || item.Subjects != nil
	if mayAdvise && (parts.Asks == "advice" || p.holds(ctx, "advice", prompts.Fields{Question: item.Question})) {
		item.Kind = checklist.Recommendation
		return true
	}
	if item.Kind != checklist.Comparison || item.Subjects == nil {
		return false
	}
	isSubject := func(aspect string) bool { return slices.Contains(item.Subjects, aspect) }
	aspects := slices.DeleteFunc(p.spans(parts.Aspects, item.Question), isSubject)
	isChoice := parts.Asks == "which"
	// Two things and one aspect make no table, and are a choice as often as not, whatever the model calls it.
	if len(item.Subjects) == 2 && len(aspects) <= 1 {
		aspects, isChoice = nil, isChoice || p.holds(ctx, "one_of", prompts.Fields{Question: item.Question, Options: item.Subjects})
	}
	if isChoice {
		item.Kind = checklist.Either
		return p.fillChoice(ctx, item)
	}
	item.Aspects = aspects
	return len(aspects) > 0 || p.purposeOf(ctx, item.Question) == forComparison
}

// areRivals withholds a table or a choice from things that the question does not set side by side. Asked what a
// question compares, a small model names its nouns.
func (p Planner) areRivals(things []string, question string) bool {
	var places [][2]int
	for _, thing := range things {
		if spelt := check.Spelling(thing, question); spelt != "" {
			at := strings.Index(question, spelt)
			places = append(places, [2]int{at, at + len(spelt)})
		}
	}
	slices.SortFunc(places, func(a, b [2]int) int { return a[0] - b[0] })
	for i := 1; i < len(places); i++ {
		between := question[min(places[i-1][1], places[i][0]):places[i][0]]
		if p.Language.HasPack() && !strings.ContainsAny(between, ",/&") && !p.Language.Versus.In(between) {
			return false
		}
	}
	return len(things) >= 2 && len(places) >= len(things)-1
}

func (p Planner) fillCalculation(ctx context.Context, item *checklist.Item) bool {
	type calculation struct {
		Operation string   `json:"operation" enum:"difference,sum,interval,none"`
		Lookups   []string `json:"lookups"`
		Unit      string   `json:"unit" enum:"none,days,weeks,months,years"`
	}
	parts, _ := llm.Fill[calculation](ctx, p.Model, "calculation_parts", p.fields(item.Question), partsTokens)
	item.Operands, item.Operation = parts.Lookups, checklist.Operation(parts.Operation)
	if item.Operation == checklist.Interval && parts.Unit != "none" {
		item.Unit = parts.Unit
	}
	// What can be looked up in the question's own words needs no computing.
	isAsked := func(lookup string) bool {
		return check.Coverage(p.Language.Terms(item.Question), rank.Terms(lookup)) == 1
	}
	// Amounts to add or subtract are those of things that the question names.
	usersWords := func(lookup string) []string {
		return slices.DeleteFunc(p.Language.Terms(item.Question), func(term string) bool { return !slices.Contains(rank.Terms(lookup), term) })
	}
	if item.Operation != checklist.Interval && len(parts.Lookups) > 1 &&
		slices.Equal(usersWords(parts.Lookups[0]), usersWords(parts.Lookups[1])) {
		return false
	}
	return item.CheckOperation() == nil && !slices.ContainsFunc(item.Operands, isAsked) && len(item.Operands) > 0 &&
		p.invented(strings.Join(item.Operands, ".\n"), item.Question) == ""
}

func (p Planner) fillChoice(ctx context.Context, item *checklist.Item) bool {
	type choice struct {
		Things []string `json:"things"`
		Lookup string   `json:"lookup"`
		Gives  string   `json:"gives" enum:"date,amount,neither"`
	}
	parts, _ := llm.Fill[choice](ctx, p.Model, "choice_parts", p.fields(item.Question), partsTokens)
	item.Subjects = p.spans(parts.Things, item.Question)
	if lookup, ends := p.slotted(parts.Lookup, item.Question), prompts.Extremes[parts.Gives]; lookup != "" && ends != nil {
		odds, _ := p.Model.Letters(ctx, "asks_for", prompts.Fields{Question: item.Question, Options: ends})
		item.Operation = []checklist.Operation{checklist.Smallest, checklist.Largest}[llm.Likeliest(odds)]
		for _, subject := range item.Subjects {
			item.Operands = append(item.Operands, strings.ReplaceAll(lookup, checklist.Slot, subject))
		}
	}
	return p.areRivals(item.Subjects, item.Question)
}

// ForEachFile gives the item for a question that wants the same values from every document. Else it reports false.
func (p Planner) ForEachFile(ctx context.Context, question string) (checklist.Item, bool) {
	type documents struct {
		ForEach string   `json:"for_each"`
		Values  []string `json:"values"`
	}
	if !p.HasFiles || !p.Language.Every.In(question) {
		return checklist.Item{}, false
	}
	parts, _ := llm.Fill[documents](ctx, p.Model, "document_parts", p.fields(question), partsTokens)
	for i, value := range parts.Values { // The model names a column as a programmer would, and at times adds a word.
		parts.Values[i] = cmp.Or(cmp.Or(p.spans([]string{strings.ReplaceAll(value, "_", " ")}, question)...),
			strings.Join(p.spans(strings.Fields(strings.ReplaceAll(value, "_", " ")), question), " "))
	}
	item := checklist.Item{ID: 1, Kind: checklist.EachDocument, Question: question, Aspects: p.spans(parts.Values, question)}
	return item, len(item.Aspects) > 0 && p.followsEvery(parts.ForEach, question) && !slices.Contains(item.Aspects, parts.ForEach)
}

// followsEvery withholds a table of documents unless their name comes soon after a word such as "each".
func (p Planner) followsEvery(name, question string) bool {
	const mostWords = 4
	for _, _, after, found := p.Language.Every.Cut(question); found; _, _, after, found = p.Language.Every.Cut(after) {
		words := strings.Fields(after)
		if check.Coverage(rank.Terms(name), rank.Terms(strings.Join(words[:min(len(words), mostWords)], " "))) > 0 {
			return name != ""
		}
	}
	return false
}
