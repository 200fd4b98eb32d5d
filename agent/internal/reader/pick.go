package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/prompts"
)

// Picker has the model choose among a few options by their letters, with no text to read beside them.
type Picker struct{ Model llm.Client }

// longestHeading is in bytes.
const longestHeading = 70

// Section gives the section of an outline in which the model would look for the answer.
func (p Picker) Section(ctx context.Context, question string, outline []evidence.Section) (evidence.Section, bool) {
	fields := prompts.Fields{Question: question, Subject: evidence.Clip(outline[0].Doc.Subject, longestHeading)}
	for _, section := range outline {
		fields.Options = append(fields.Options, evidence.Clip(section.Heading(), longestHeading))
	}
	odds, ok := p.Model.Letters(ctx, "section", fields)
	return outline[llm.Likeliest(odds)], ok
}

// Commands gives the quotes whose code may answer the question, the likeliest first.
func (p Picker) Commands(ctx context.Context, question string, quotes []evidence.Quote) []evidence.Quote {
	const longestPart = 150
	clip := func(text string) string { return evidence.Clip(strings.Join(strings.Fields(text), " "), longestPart) }
	fields := prompts.Fields{Question: question}
	for _, quote := range quotes {
		last := len(quote) - 1
		fields.Options = append(fields.Options, strings.TrimSpace(clip(quote[:last].Text())+" `"+clip(quote[last].Text)+"`"))
	}
	odds := p.offer(ctx, "command", fields)
	// A small model favours the second place, and a wrong command may be run. So it must overrule the ranker from both.
	if len(odds) > 2 && llm.Likeliest(odds) == 1 {
		fields.Options[0], fields.Options[1] = fields.Options[1], fields.Options[0]
		if turned := p.offer(ctx, "command", fields); turned != nil {
			odds[0], odds[1] = (odds[0]+turned[1])/2, (odds[1]+turned[0])/2
		}
	}
	return plausible(quotes, odds)
}

// Sentence gives the one of the quotes that says most about the question.
func (p Picker) Sentence(ctx context.Context, question string, quotes []evidence.Quote) (evidence.Quote, bool) {
	fields := prompts.Fields{Question: question}
	for _, quote := range quotes {
		heading := evidence.Clip(cmp.Or(quote[0].Heading(), quote.Doc().Subject), longestHeading)
		fields.Options = append(fields.Options, "("+heading+") "+quote.Text())
	}
	if best := plausible(quotes, p.offer(ctx, "point", fields)); len(best) > 0 {
		return best[0], true
	}
	return nil, false
}

// offer gives the odds of the options, and last those of taking none. It gives nil without a reply to go by.
func (p Picker) offer(ctx context.Context, prompt string, fields prompts.Fields) []float64 {
	if len(fields.Options) == 0 {
		return nil
	}
	fields.Options = append(slices.Clone(fields.Options), prompts.NoOption)
	if odds, ok := p.Model.Letters(ctx, prompt, fields); ok && (Reader{Model: p.Model}).IsCritical(ctx) {
		return odds
	}
	return nil
}

// plausible gives the quotes that an offer's odds speak for, the likeliest first.
func plausible(quotes []evidence.Quote, odds []float64) (best []evidence.Quote) {
	// Several good options share their odds, so none must outweigh them all, or the best of them by far.
	const byFar = 1.5
	if odds == nil || odds[len(quotes)] >= Likely || odds[len(quotes)] > byFar*slices.Max(odds[:len(quotes)]) {
		return nil
	}
	odds = odds[:len(quotes)]
	for i := range odds { // The quotes come in the ranker's order, which settles a close call.
		odds[i] /= float64(i + 1)
	}
	for least := slices.Max(odds) * Faint; len(best) < len(quotes) && slices.Max(odds) >= least; {
		at := llm.Likeliest(odds)
		best, odds[at] = append(best, quotes[at]), -1
	}
	return best
}

// Admitted gives the outcomes of comparing a value with a limit, -1, 0 or 1, that meet a condition on it.
func (p Picker) Admitted(ctx context.Context, condition, limit string) []int {
	outcomes := [][]int{{-1}, {-1, 0}, {1}, {0, 1}, {0}}
	fields := prompts.Fields{Question: condition, Subject: strings.TrimSpace(limit), Options: prompts.Bounds}
	if odds, ok := p.Model.Letters(ctx, "bound", fields); ok {
		return outcomes[llm.Likeliest(odds)]
	}
	return nil
}
