package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/rank"
)

var quoted = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|` + "`([^`]+)`" + `|\B'([^']+)'\B`)

// Uncovered gives the names, numbers, quoted strings, exclusions and whole questions of an objective that its planned questions lack.
func Uncovered(objective, planned string, lang *language.Language) (lost []string) {
	wanted := check.Particulars(quoted.ReplaceAllString(objective, ""), lang)
	for _, match := range quoted.FindAllStringSubmatch(objective, -1) {
		wanted = append(wanted, strings.Join(match[1:], ""))
	}
	have := rank.Terms(planned)
	for _, words := range wanted {
		if check.Coverage(rank.Terms(words), have) < 1 && !slices.Contains(lost, words) {
			lost = append(lost, words)
		}
	}
	lost = append(lost, lostClauses(objective, have, lang)...)
	for rest := objective; ; {
		_, negation, after, found := lang.Negation.Cut(rest)
		if !found {
			return lost
		}
		clause, _, _ := strings.Cut(strings.NewReplacer(".", ",", "?", ",", "!", ",").Replace(after), ",")
		if excluded := lang.Keywords(clause); len(excluded) > 0 && check.Coverage(rank.Terms(excluded[0]), have) < 1 {
			lost = append(lost, negation+" "+excluded[0])
		}
		rest = after
	}
}

// lostClauses gives the parts of the objective's questions that have several keywords, none of which was planned.
func lostClauses(objective string, planned []string, lang *language.Language) (lost []string) {
	const fewestKeywords = 3
	for _, sentence := range sentencesOf(objective) {
		clauses := strings.Split(sentence, ", ")
		// What comes before the last comma may be chat.
		last := clauses[len(clauses)-1]
		if terms := lang.Terms(last); strings.HasSuffix(last, "?") && len(terms) >= fewestKeywords && check.Coverage(terms, planned) == 0 {
			lost = append(lost, language.Bare(last))
		}
	}
	return lost
}

// withUnits gives each number with the word that follows it in the objective, without which it means nothing.
func withUnits(lost []string, objective string) []string {
	words, whole := language.Words(objective), slices.Clone(lost)
	for i, word := range lost {
		if at := slices.Index(words, word); at >= 0 && at+1 < len(words) && strings.Trim(word, "0123456789.,") == "" {
			whole[i] += " " + words[at+1]
		}
	}
	return whole
}

// areParallel reports whether several questions ask the same of other names, as the rows of a table do.
func (p Planner) areParallel(questions []plannedQuestion) bool {
	var frames [][]string
	for _, question := range questions {
		names := rank.Terms(strings.Join(check.Particulars(question.Ask, p.Language), " "))
		frame := slices.DeleteFunc(p.Language.Terms(question.Ask), func(term string) bool { return slices.Contains(names, term) })
		if len(names) == 0 || len(frames) > 0 && !slices.Equal(frame, frames[0]) {
			return false
		}
		frames = append(frames, frame)
	}
	return len(frames) > 2
}

// asked joins the questions that are no request of their own to the one before, for which they are then searched too.
// Those have none of the user's words that the others lack, where the objective has no part left that they could stand
// for. A single request that the model has cut into a cause and its remedy is put together whole.
func (p Planner) asked(questions []plannedQuestion, objective string) (kept []plannedQuestion) {
	if slices.ContainsFunc(questions, func(q plannedQuestion) bool { return reference.MatchString(q.Ask) }) {
		return questions
	}
	cause := slices.IndexFunc(questions, func(q plannedQuestion) bool { return kinds[q.Kind] == checklist.Explanation })
	isTrouble := strings.Count(objective, "?") <= 1 && cause >= 0 && kinds[questions[len(questions)-1].Kind] == checklist.Steps
	var planned []string
	given := rank.Terms(objective)
	for _, question := range questions {
		terms := rank.Terms(question.Ask)
		isNew := func(term string) bool { return slices.Contains(given, term) && !slices.Contains(planned, term) }
		isCovered := p.leavesNothing(objective, planned, question)
		if last := len(kept) - 1; last >= 0 && (isTrouble || isCovered && !slices.ContainsFunc(terms, isNew)) {
			if !strings.Contains(kept[last].Ask, question.Ask) {
				kept[last].Ask += " " + question.Ask
			}
			if kind := kinds[kept[last].Kind]; isTrouble || kind == "" || kind == checklist.List {
				kept[last].Kind = "explanation"
			}
			continue
		}
		kept, planned = append(kept, question), append(planned, terms...)
	}
	return kept
}

// leavesNothing reports whether planned terms leave no part of the objective that a further question could stand for.
// What follows the last question mark is chat, or an order.
func (p Planner) leavesNothing(objective string, planned []string, further plannedQuestion) bool {
	requested := objective
	if !(checklist.Item{Kind: kinds[further.Kind]}).IsInstruction() {
		requested = cmp.Or(objective[:strings.LastIndex(objective, "?")+1], objective)
	}
	return IsShort(objective) || check.Coverage(p.Language.Terms(requested), planned) == 1
}

// invented says what keeps planned text from being a rewording of the user's words, or gives "".
func (p Planner) invented(planned, given string) string {
	known, terms := rank.Terms(given), p.Language.Terms(planned)
	for _, word := range language.Words(given) {
		if number, isNumber := p.Language.Number(word); isNumber {
			known = append(known, strconv.Itoa(number))
		}
	}
	for _, word := range check.Particulars(planned, p.Language) {
		if check.Coverage(rank.Terms(word), known) < 1 && !isRespelling(word, given) {
			return "the plan brings in " + word
		}
	}
	switch {
	case len(terms) == 0 || check.Coverage(terms, known) == 0:
		return "the plan has none of the request's words"
	case language.Detect(planned) != p.Language && check.Coverage(terms, known) < 0.5:
		return "the plan is in another language"
	}
	return ""
}

// isRespelling reports whether a name mends or completes one of the user's words, as "PostgreSQL" does "postgres".
func isRespelling(name, given string) bool {
	const sharedStart = 4
	start := []rune(strings.ToLower(name))
	if len(start) < sharedStart || len(check.Quantities(name)) > 0 {
		return false
	}
	return slices.ContainsFunc(language.Words(strings.ToLower(given)), func(word string) bool {
		return strings.HasPrefix(word, string(start[:sharedStart]))
	})
}
