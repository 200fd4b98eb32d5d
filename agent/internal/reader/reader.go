// Package reader has the model read and write, while code copies and verifies. Nothing that the model says gets out of
// it without the quotes that bear it out.
package reader

import (
	"context"
	"math"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/internal/stem"
)

// The thresholds on the model's odds.
const (
	// Likely is enough to act on.
	Likely = 0.5
	// Doubtful is enough to act on when a second check agrees, and Faint to keep in view.
	Doubtful, Faint = 0.3, 0.2
	// supported keeps a written sentence. A small model gives nearly 1 to one that follows from the text, and still
	// over a half to one with a detail of its own. A label from a server without odds just meets it.
	supported = 0.75
	// Sure is needed to contradict the user or a source.
	Sure = 0.8
)

// Weigh combines the model's odds with a cross-encoder's score, which is log-odds too. A score of evenScore changes
// nothing. A low one counts for little, since an answer may have none of its question's words.
func Weigh(odds, score float64) float64 {
	const evenScore, weight, mostAgainst, leastOdds = 2, 0.5, 2, 0.02
	odds = min(max(odds, leastOdds), 1-leastOdds)
	return 1 / (1 + (1-odds)/odds*math.Exp(min(weight*(evenScore-score), mostAgainst)))
}

// The labels that the prompts offer.
const (
	yes     = "Yes"
	no      = "No"
	unknown = "Unknown"
	right   = "Right"
	wrong   = "Wrong"
	// A model that is offered Yes and No answers a yes-or-no question itself, whatever it was asked about it.
	answerable, unanswerable = "Answerable", "Unanswerable"
)

// Reader reads briefs in one language.
type Reader struct {
	Model    llm.Client
	Language *language.Language
	// Nearest, if set, gives the passage that is nearest to a sentence in meaning, or nil when none is near.
	Nearest func(ctx context.Context, sentence string, passages []*evidence.Passage) *evidence.Passage
	// Refuse is told whenever a check turns something down.
	Refuse func(check, detail, reason string)
	Drafts DraftFunc
}

func (r Reader) fields(brief Brief) prompts.Fields {
	fields := prompts.Fields{Question: brief.Question, Amended: len(brief.Later) > 0}
	// A model answers in the language of its text unless it is told another.
	if !r.Language.IsEnglish() || len(brief.Quotes) > 0 && stem.Detect(brief.Quotes[0].Text()) != stem.English {
		fields.Language = r.Language.Name
	}
	for i, quote := range brief.Quotes {
		if i > 0 && quote.Label() == brief.Quotes[i-1].Label() {
			fields.Passages[len(fields.Passages)-1] += "\n" + quote.Body()
		} else {
			fields.Passages = append(fields.Passages, quote.Shown())
		}
	}
	return fields
}

func (r Reader) oddsOfYes(ctx context.Context, prompt string, fields prompts.Fields) (float64, bool) {
	odds, ok := r.Model.Choose(ctx, prompt, fields, yes, no)
	return odds[yes], ok
}

// Answers gives the odds that the brief holds the answer. Like the other questions, it reports false without a reply.
func (r Reader) Answers(ctx context.Context, brief Brief) (float64, bool) {
	r.IsCritical(ctx) // Asked later, it would push the brief out of the prompt cache.
	odds, ok := r.Model.Choose(ctx, "answers", r.fields(brief), answerable, unanswerable)
	return odds[answerable], ok
}

// Denies reports whether the brief answers its question with a no, which a small model takes for no answer.
func (r Reader) Denies(ctx context.Context, brief Brief) bool {
	odds, _ := r.Model.Choose(ctx, "judge", r.fields(brief), yes, no, unknown)
	return odds[no] >= Likely && slices.Contains([]string{no, r.Language.Labels.No}, r.shortAnswer(ctx, r.fields(brief)))
}

// HasSteps gives the odds that the brief opens the instructions that were asked for.
func (r Reader) HasSteps(ctx context.Context, brief Brief) (float64, bool) {
	return r.oddsOfYes(ctx, "steps", r.fields(brief))
}

// Refutes reports whether the brief shows that the question rests on a false premise.
func (r Reader) Refutes(ctx context.Context, brief Brief) bool {
	if !slices.ContainsFunc(brief.Quotes, func(quote evidence.Quote) bool { return r.BearsOn(brief.Question, quote) }) {
		return false
	}
	odds, _ := r.Model.Choose(ctx, "premise", r.fields(brief), right, wrong, unknown)
	return odds[wrong] >= Sure
}

// BearsOn reports whether quotes have nearly all of a question's keywords. Only such text can refute it: a small model
// also calls a premise wrong when the text is silent on it.
func (r Reader) BearsOn(question string, quotes ...evidence.Quote) bool {
	const leastShare = 0.75
	return check.Coverage(r.Language.Terms(question), rank.Terms(sourceOf(quotes))) >= leastShare
}

// Addresses reports whether a text answers the brief's question.
func (r Reader) Addresses(ctx context.Context, brief Brief, text string) bool {
	fields := r.fields(brief)
	fields.Claim = text
	odds, _ := r.oddsOfYes(ctx, "addresses", fields)
	return odds >= Likely
}

// IsCritical reports whether the model turns down a claim that is plainly false. The word of one that does not is worth
// nothing, so only quotes stand in its answers. A run asks this once.
func (r Reader) IsCritical(ctx context.Context) bool {
	odds, ok := r.Model.Choose(ctx, "control", prompts.Fields{}, yes, no, unknown)
	return ok && odds[yes] < Likely
}

// Judge answers the brief's yes-or-no question, or with a subject says whether the question is true of that.
// Silence is not isKnown.
func (r Reader) Judge(ctx context.Context, brief Brief, subject string) (isTrue, isKnown bool) {
	prompt, fields := "judge", r.fields(brief)
	if fields.Subject = subject; subject != "" {
		prompt = "condition"
	}
	odds, _ := r.Model.Choose(ctx, prompt, fields, yes, no, unknown)
	return odds[yes] >= Likely, odds[yes] >= Likely || odds[no] >= Likely
}

// Pick gives the index of the option that answers the brief's question.
func (r Reader) Pick(ctx context.Context, brief Brief, options []string) (int, bool) {
	fields := r.fields(brief)
	fields.Options = options[:min(len(options), mostOptions)]
	odds, ok := r.Model.Letters(ctx, "pick", fields)
	return llm.Likeliest(odds), ok
}

// mostOptions is how many letters there are.
const mostOptions = 26
