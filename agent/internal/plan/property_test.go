package plan

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

var digits, letters = regexp.MustCompile(`\b\d+\b`), regexp.MustCompile(`\pL+`)

// faultOf says what is wrong with the plan for any objective, however odd, or gives "".
func faultOf(objective string) string {
	lang := language.Detect(objective)
	items := Make(objective, lang)
	if len(items) == 0 {
		return "no item"
	}
	plan := describe(items)
	for i, item := range items {
		switch {
		case item.ID != i+1 || item.After < 0 || item.After >= item.ID:
			return fmt.Sprintf("item %d has the ID %d and comes after %d\n%s", i+1, item.ID, item.After, plan)
		case strings.Contains(item.Question, checklist.Slot) != (item.After != 0):
			return fmt.Sprintf("item %d has a slot or an item to fill it, but not both\n%s", item.ID, plan)
		case item.Kind == "" || item.Question == "" && objective != "":
			return fmt.Sprintf("item %d is blank\n%s", item.ID, plan)
		}
	}
	// A name may be split between subjects, and a word that only frames the request is no name.
	kept := strings.ToLower(plan)
	names := letters.FindAllString(strings.Join(lang.Names(objective), " "), -1)
	names = slices.DeleteFunc(names, func(word string) bool { return lang.IsStop(word) || isCue(word, lang) })
	for _, word := range slices.Concat(digits.FindAllString(bullet.ReplaceAllString(objective, ""), -1), names) {
		if !strings.Contains(kept, strings.ToLower(word)) {
			return fmt.Sprintf("%q is lost\n%s", word, plan)
		}
	}
	return ""
}

// isCue recognises a word that is capitalised as a noun or by chance, and that the planner is meant to use up.
func isCue(word string, lang *language.Language) bool {
	return lang.Command.Is(word) || lang.Cues.Detail.Is(word) || lang.Cues.SourceWord.In(word) || lang.Cues.Courtesy.Is(word)
}

func objectivesIn(t testing.TB, path string) []string {
	var objectives []string
	for _, example := range readTable(t, path) {
		objectives = append(objectives, example.objective)
	}
	return objectives
}

// mutated makes a few of the slips and additions of a hasty writer.
func mutated(random *rand.Rand, objectives []string) string {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	words := strings.Fields(pick(objectives))
	for range 1 + random.IntN(3) {
		at := random.IntN(len(words))
		switch other := strings.Fields(pick(objectives)); random.IntN(6) {
		case 0:
			words = slices.Insert(words, at+1, pick([]string{"Zorvath", "Quill Harbour", "1987", "73"}))
		case 1:
			words[at] += pick([]string{",", ":", "?", ".", ";", " -", " (", ")", " {}", " &"})
		case 2:
			words = append(words[:at+1], other[random.IntN(len(other)):]...)
		case 3:
			words = append(words, other...)
		case 4:
			words = words[at:]
		case 5:
			words = words[:at+1]
		}
	}
	return strings.Join(words, " ")
}

func TestEveryPlanIsSound(t *testing.T) {
	const mutationsOfTable = 150
	byLanguage := map[string][]string{}
	for _, path := range tables(t) {
		code, _, _ := strings.Cut(path, "_")
		byLanguage[code] = append(byLanguage[code], objectivesIn(t, path)...)
	}
	for seed, path := range tables(t) {
		code, _, _ := strings.Cut(path, "_")
		random, objectives := rand.New(rand.NewPCG(uint64(seed), 0)), objectivesIn(t, path)
		for range mutationsOfTable {
			objectives = append(objectives, mutated(random, byLanguage[code]))
		}
		for _, objective := range objectives {
			if fault := faultOf(objective); fault != "" {
				t.Errorf("%s\n%s", objective, fault)
			}
		}
	}
}

// FuzzMake has among its seeds the long and repetitive texts on which a careless rule would never end.
func FuzzMake(f *testing.F) {
	for _, seed := range []string{"", " ", "?", "{}", "\x00", "\xff\xfe", "and", "or", ", , ,", "compare", "how to", "vs", "1. \n2. ", "富士山？高さは？"} {
		f.Add(seed)
	}
	for _, phrase := range []string{"and ", "who is it, ", "please ", "A vs ", "name 3 ", "how to cut, ", "(", "Why? ", "y dónde nació "} {
		f.Add(strings.Repeat(phrase, 35))
		f.Add(strings.Repeat(phrase, 1000))
	}
	f.Fuzz(func(t *testing.T, objective string) {
		if fault := faultOf(objective); fault != "" {
			t.Errorf("%q\n%s", objective, fault)
		}
	})
}
