package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

// mostOptions is how many the model sees at once, and shortlist how many the cross-encoder reads.
const mostOptions, shortlist = 7, 40

var errNoCallsLeft = errors.New("no model calls are left")

// asking is the run's account with the model.
type asking struct {
	client *llm.Client
	// stepStart is the usage when the last action was taken.
	usage, stepStart run.Usage
}

// metered keeps to MaxCalls, and ends the run when the model fails.
type metered struct{ *driver }

func (m metered) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	if m.MaxCalls > 0 && m.usage.Calls >= m.MaxCalls {
		m.ending = Ending{run.BudgetExceeded, fmt.Sprintf("The task was not done in %d model calls. Allow more with --max-calls.", m.MaxCalls), "calls"}
		return model.Reply{}, errNoCallsLeft
	}
	reply, err := m.Model.Ask(ctx, request)
	if m.usage = m.usage.Plus(llm.UsageOf(reply)); err != nil {
		m.fail(ctx, err)
	}
	return reply, err
}

// model keeps no journal, since a task is never replayed.
func (d *driver) model() llm.Client {
	if d.client == nil {
		var asked llm.Model
		if d.Model != nil {
			asked = metered{d}
		}
		d.client = new(llm.New(asked, nil, journal.Discard()))
	}
	return d.client.Observed(func(call run.Decision, _ bool) {
		call.Action = d.nextNumber()
		d.OnReply(call.Prompt, call.Reply)
		d.OnDecision(call)
	})
}

// order gives the indexes of the texts that the model should see, the cross-encoder's best first, and that one's score.
func (d *driver) order(ctx context.Context, query string, texts []string) (order []int, top float64) {
	texts = texts[:min(len(texts), shortlist)]
	for i := range texts {
		order = append(order, i)
	}
	if d.Ranker != nil && d.language.IsEnglish() && len(texts) > 0 {
		if scores, err := d.Ranker.Score(ctx, query, texts); err == nil {
			slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
			top = scores[order[0]]
		}
	}
	return order[:min(len(order), mostOptions)], top
}

// synonym gives the index of the label that is nearest to a name in meaning, or -1 unless one stands out.
func (d *driver) synonym(ctx context.Context, name string, labels []string) int {
	const leastCosine, leastLead = 0.78, 0.03
	const sameMeaning = 1.0 // On the cross-encoder's scale.
	var encoder *library.Encoder
	if d.LoadEncoder != nil {
		encoder = d.LoadEncoder(ctx)
	}
	if encoder == nil {
		if order, top := d.order(ctx, name, labels); top >= sameMeaning {
			return order[0]
		}
		return -1
	}
	vectors, err := encoder.Embed(ctx, append([]string{name}, labels...))
	if err != nil {
		return -1
	}
	scores := make([]float64, len(labels))
	for i, vector := range vectors[1:] {
		scores[i] = library.Similarity(vectors[0], vector)
	}
	at := llm.Likeliest(scores)
	isRival := func(other float64) bool { return other > scores[at]-leastLead }
	if scores[at] < leastCosine || slices.ContainsFunc(slices.Delete(slices.Clone(scores), at, at+1), isRival) {
		return -1
	}
	return at
}

// pick has the model choose among the texts at some indexes, and any more options. It gives -1 for one of those, and
// without a model.
func (d *driver) pick(ctx context.Context, prompt, subject string, texts []string, among []int, more ...string) int {
	if d.Model == nil || len(among) == 0 {
		return -1
	}
	fields := prompts.Fields{Question: d.Task, Subject: subject}
	for _, at := range among {
		fields.Options = append(fields.Options, texts[at])
	}
	fields.Options = append(fields.Options, more...)
	d.log("choose", subject, fmt.Sprintf("among %d", len(among)))
	if odds, ok := d.model().Letters(ctx, prompt, fields); ok && llm.Likeliest(odds) < len(among) {
		return among[llm.Likeliest(odds)]
	}
	return -1
}
