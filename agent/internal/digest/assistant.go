package digest

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

const (
	doubtful, likely, sure = reader.Doubtful, reader.Likely, reader.Sure

	// batchBytes is how much the model reads to write a few sentences.
	batchBytes = 1400
	// sentenceTokens is allowed for each sentence that is asked for.
	sentenceTokens = 36
	// retold and passedOver are the merits of a point that the model took into its summary, and of one that it did not.
	retold, passedOver = 1.7, 0.85
)

// What the usual calls cost.
var (
	writingCost = run.Usage{PromptTokens: 350, WrittenTokens: 90}
	sortingCost = run.Usage{PromptTokens: 60, WrittenTokens: 1}
	pairCost    = run.Usage{PromptTokens: 110, WrittenTokens: 1}
)

func times(count int, cost run.Usage) run.Usage {
	return run.Usage{PromptTokens: count * cost.PromptTokens, WrittenTokens: count * cost.WrittenTokens}
}

// assistant puts a report's questions to the model.
type assistant struct {
	Config
	// isUnreliable is set when the model gave no usable reply to a question that decides what the report says.
	isUnreliable bool
}

// isCritical reports whether the model turns down a plainly false claim. The choices of one that does not are ignored.
func (a *assistant) isCritical(ctx context.Context) bool {
	a.isUnreliable = !reader.Reader{Model: a.Model}.IsCritical(ctx)
	return !a.isUnreliable
}

// odds gives those of the labels, or none from a model that is not critical.
func (a *assistant) odds(ctx context.Context, prompt string, fields prompts.Fields, labels ...string) (map[string]float64, bool) {
	if !a.isCritical(ctx) {
		return nil, false
	}
	return a.Model.Choose(ctx, prompt, fields, labels...)
}

func (a *assistant) speaksOf(ctx context.Context, text, subject string) (float64, bool) {
	odds, ok := a.odds(ctx, "speaks_of", prompts.Fields{Passages: []string{text}, Subject: subject}, "Yes", "No")
	return odds["Yes"], ok
}

// sort gives the likeliest label for a point, and its odds.
func (a *assistant) sort(ctx context.Context, prompt string, p *point, labels ...string) (string, float64) {
	odds, ok := a.odds(ctx, prompt, prompts.Fields{Subject: a.Theme, Claim: inContext(p)}, labels...)
	p.isRead = p.isRead || ok
	best := labels[len(labels)-1]
	for _, label := range labels {
		if odds[label] > odds[best] {
			best = label
		}
	}
	return best, odds[best]
}

// compare gives the odds of the first label for two points.
func (a *assistant) compare(ctx context.Context, prompt string, two pair, labels ...string) float64 {
	odds, ok := a.odds(ctx, prompt, prompts.Fields{Options: []string{inContext(two.a), inContext(two.b)}}, labels...)
	two.a.isRead, two.b.isRead = two.a.isRead || ok, two.b.isRead || ok
	return odds[labels[0]]
}

// inContext is a point as the model can understand it alone.
func inContext(p *point) string {
	text := evidence.Clip(p.text, longestSentence)
	if p.context != nil {
		return evidence.Clip(p.context.text, longestSentence/3) + " " + text
	} else if p.Kind == page.ListItem && p.Lead != "" {
		return evidence.Clip(p.Lead, longestSentence/3) + " " + text
	} else if heading := p.heading(); heading != "" {
		return "(" + heading + ") " + text
	}
	return text
}

// rate raises the merit of the points that the model takes for the most important.
func (a *assistant) rate(ctx context.Context, points []*point) {
	if !a.isCritical(ctx) {
		return
	}
	fields := prompts.Fields{Question: a.Question}
	for _, p := range points {
		fields.Options = append(fields.Options, p.text)
	}
	if odds, ok := a.Model.Letters(ctx, "weightiest", fields); ok {
		for i, p := range points {
			p.isRead, p.merit = true, p.merit*min(passedOver+odds[i]*float64(len(points))/4, retold)
		}
	}
}

// sumUp has the model sum the points up in so many sentences. It gives the points that those retell, which get this merit,
// and which take the model's wording where they bear it out.
func (a *assistant) sumUp(ctx context.Context, points []*point, sentences int, merit float64) (kept []*point) {
	fields := prompts.Fields{Passages: shown(points), Subject: a.Theme, Sentences: sentences, Claim: a.Audience}
	a.Log("write", points[0].quote.Label(), "summing up its weightiest sentences")
	reply, isCut, ok := a.Model.Write(ctx, "sum_up", fields, sentences*sentenceTokens)
	if !ok {
		return nil
	}
	for _, sentence := range reader.SentencesIn(reply, isCut) {
		grounds := attribute(sentence, points)
		fault := faultOf(sentence, grounds)
		if fault != "" {
			a.Refuse(fault, sentence, "its quotes were not seen to bear it out")
		} else if !slices.Contains(kept, grounds[0]) {
			reword(sentence, grounds)
		}
		kept = append(kept, where(grounds, func(p *point) bool { return !slices.Contains(kept, p) })...)
	}
	for _, p := range points {
		if p.isRead = true; slices.Contains(kept, p) {
			p.merit *= merit
		} else {
			p.merit *= passedOver
		}
	}
	return kept
}

// name gives a heading for points that the model has just read, or "" if it has words that they lack, or none beyond their title.
func (a *assistant) name(ctx context.Context, points []*point) string {
	const tokens, mostWords, leastShare = 14, 7, 0.5
	fields := prompts.Fields{Passages: shown(points)}
	reply, _ := a.Model.Line(ctx, "heading", fields, tokens)
	heading, source, lang := language.Bare(reply), strings.Join(fields.Passages, "\n"), points[0].lang
	title := rank.Terms(points[0].Doc.Subject)
	news := where(lang.Terms(heading), func(term string) bool { return !slices.Contains(title, term) })
	// Headings have capitals on ordinary words too.
	if len(strings.Fields(heading)) > mostWords || check.Unfounded(strings.ToLower(heading), source, "", lang) != "" ||
		check.Coverage(news, rank.Terms(source)) < leastShare || len(news) == 0 {
		a.Refuse("support", reply, "the heading is not in the words of its section")
		return ""
	}
	return heading
}

// shown lays points out for the model, under their documents' titles.
func shown(points []*point) (passages []string) {
	for _, doc := range runsOf(points, docOf) {
		var texts []string
		for _, p := range doc {
			texts = append(texts, evidence.Clip(p.text, longestSentence))
		}
		passages = append(passages, "# "+headingOf(doc[0].Doc.Subject)+"\n"+strings.Join(texts, " "))
	}
	return passages
}

// readings gives the tasks in which the model sums up each part, round by round, a weighty part more often.
// With needsHeadings it names a part that has none.
func (m *material) readings(parts []*part, room length, needsHeadings bool) (tasks []task) {
	const mostRounds, fewestPoints, sentences = 12, 4, 3
	type turn struct {
		*part
		claim, merit float64
	}
	var turns []turn
	for _, part := range parts {
		bytes := 0
		for _, p := range part.points {
			bytes += len(p.text)
		}
		for round := 0; round < mostRounds && round*batchBytes < bytes && len(part.points) >= fewestPoints; round++ {
			// The model retells something of every batch, so that counts for less among a part's weaker sentences.
			turns = append(turns, turn{part, part.share / float64(1+2*round), 1 + (retold-1)/float64(1+2*round)})
		}
	}
	slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(b.claim, a.claim) })
	for i, turn := range turns {
		tasks = append(tasks, task{func(ctx context.Context) bool {
			before, points := choose(parts, m.grown(room)), batch(turn.points, batchBytes)
			if len(points) < fewestPoints/2 {
				return false
			}
			kept, after := m.model.sumUp(ctx, points, sentences, turn.merit), choose(parts, m.grown(room))
			if needsHeadings && turn.heading == "" && len(parts) > 2 && !turn.points[0].isIntroduction {
				turn.heading = m.model.name(ctx, points)
			}
			return slices.ContainsFunc(kept, func(p *point) bool { return after[p] && !before[p] })
		}, writingCost, urgencyOf(i, 0, min(len(parts), room.words/sentenceWords))})
	}
	return tasks
}
