package plan

import (
	"regexp"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

var (
	bullet = regexp.MustCompile(`(?m)^\s*(?:[-*•]|\d{1,2}[.)])\s+`)
	// unspacedEnd ends a sentence in a script that puts no space after it, or has marks of its own.
	unspacedEnd = regexp.MustCompile(`[。？！؟।]`)
	// emptyBrackets are left where polite words or a demand for sources stood.
	emptyBrackets = regexp.MustCompile(` \( +\)`)
)

// literalBraces reads as the user's "{}" but is no Slot: an invisible word joiner stands between the two.
const literalBraces = "{\u2060}"

// normalised keeps the user's own braces from being taken for a Slot, and a text in capitals for one long name.
// It drops the marks that open a Spanish sentence.
func normalised(objective string) string {
	if objective == strings.ToUpper(objective) && len(strings.Fields(objective)) > 3 {
		objective = strings.ToLower(objective)
	}
	return strings.NewReplacer(checklist.Slot, literalBraces, "¿", "", "¡", "").Replace(objective)
}

// sentences splits text, and drops what is only polite.
func (p *planner) sentences(text string) []string {
	var sentences []string
	text = unspacedEnd.ReplaceAllString(bullet.ReplaceAllString(text, "\x00"), "$0\x00")
	for piece := range strings.SplitSeq(text, "\x00") {
		fields, start := strings.Fields(piece), 0
		for i, field := range fields {
			if (field == "+" || field == "&") && i+1 < len(fields) && p.Ask.Is(fields[i+1]) {
				fields[i] = p.Labels.And
			}
			endsRequest := strings.HasSuffix(field, ";") && p.isRequest(strings.Join(fields[start:min(i+1, start+lookahead)], " "))
			if i < len(fields)-1 && !p.EndsSentence(field) && !endsRequest {
				continue
			}
			sentence := p.Cues.Linker.Trim(p.withoutCourtesy(strings.Join(fields[start:i+1], " ")))
			if sentence = emptyBrackets.ReplaceAllString(sentence, ""); language.Bare(sentence) != "" {
				sentences = append(sentences, strings.TrimLeft(sentence, " ,:"))
			}
			start = i + 1
		}
	}
	return sentences
}

// withoutCourtesy keeps polite words that belong to a title: capitalised in mid-sentence, or in "who sang ..."
// and "how do you say ...".
func (p *planner) withoutCourtesy(sentence string) string {
	before, courtesy, after, found := p.Cues.Courtesy.Cut(sentence)
	inQuestion := (p.Cues.Who.Starts(before) || p.Cues.Naming.In(before)) && !strings.HasSuffix(before, ", ")
	if !found || inQuestion || before != "" && language.IsCapitalised(courtesy) {
		return sentence
	}
	return strings.TrimSpace(strings.TrimSpace(before) + " " + p.withoutCourtesy(strings.TrimSpace(after)))
}

// tidy drops the punctuation that joined a clause to its neighbours.
func tidy(clause string) string {
	return strings.Trim(strings.Join(strings.Fields(clause), " "), " ,;:.?!-–—。？！؟।")
}
