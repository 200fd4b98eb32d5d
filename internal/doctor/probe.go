package doctor

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/model"
)

const (
	// passagesShown is how many passages the model picks among.
	passagesShown = 3
	// Below poorShare of right picks, a model does little better than chance.
	poorShare   = 0.5
	storyTokens = 32
)

type asker interface {
	Ask(context.Context, model.Request) (model.Reply, error)
}

// measures are what a probe found.
type measures struct {
	// read and written are tokens a second. Written is 0 when the reply was too short to tell.
	read, written float64
	// first and again are the seconds that a long prompt took when new, and with only its end changed.
	first, again         float64
	cacheWorks, logprobs bool
	// asked counts the picks, and right those that were.
	asked, right int
}

func (m measures) picksPoorly() bool { return float64(m.right) < poorShare*float64(m.asked) }

// settings record that the model was probed. Of a model that picks poorly they say that it overrules nothing, which keeps
// it from being preferred as the default.
func (m measures) settings() model.Settings {
	settings := model.DefaultSettings()
	if m.picksPoorly() {
		settings.Overrule = 1
	}
	return settings
}

type prober struct {
	model asker
	show  func(run.Event)
	found measures
}

func probe(ctx context.Context, client asker, show func(run.Event)) (measures, error) {
	p := &prober{model: client, show: show}
	err := p.timeCalls(ctx)
	if err == nil {
		err = p.testPicks(ctx)
	}
	return p.found, err
}

// timeCalls judges the cache by the clock, unless the server says what it took from there.
func (p *prober) timeCalls(ctx context.Context) error {
	short, long := notesPrompts(rand.IntN(1e6))
	requests := []model.Request{asking(greetingPrompt(), 1), asking(short, 1), asking(long, 1), asking(long, storyTokens)}
	replies := make([]model.Reply, len(requests))
	for i, request := range requests {
		p.show(run.Progress{Job: "Timing the model", Done: int64(i), Total: int64(len(requests))})
		var err error
		if replies[i], err = p.model.Ask(ctx, request); err != nil {
			return err
		}
	}
	p.show(run.Progress{Job: "Timing the model", Done: int64(len(requests)), Total: int64(len(requests))})
	first, again, story := replies[1], replies[2], replies[3]
	p.found.first, p.found.again = first.Seconds, again.Seconds
	p.found.cacheWorks = again.Seconds < first.Seconds/2
	if again.CacheReported {
		p.found.cacheWorks = again.CachedTokens > again.PromptTokens/2
	}
	p.found.read = float64(first.PromptTokens-first.CachedTokens) / max(first.Seconds, 1e-3)
	// Without a cache, the story's call reads the whole prompt again before it writes.
	writing := story.Seconds
	if !p.found.cacheWorks {
		writing -= again.Seconds
	}
	if story.WrittenTokens >= storyTokens/4 && writing > 0 {
		p.found.written = float64(story.WrittenTokens) / writing
	}
	return nil
}

// testPicks moves the answer through every place, and "none", so that a favourite letter earns nothing.
func (p *prober) testPicks(ctx context.Context) error {
	const job = "Testing the model's picks"
	cases := prompts.ProbeCases()
	for i, c := range cases {
		p.show(run.Progress{Job: job, Done: int64(i), Total: int64(len(cases))})
		place := (i + 1) % (passagesShown + 1)
		prompt, labels := pickPrompt(c.Question, slices.Insert(c.Decoys[:passagesShown], place, c.Answer)[:passagesShown])
		request := asking(prompt, 0)
		request.Choices = labels
		reply, err := p.model.Ask(ctx, request)
		if err != nil {
			return err
		}
		p.found.logprobs = p.found.logprobs || len(reply.Odds) > 1
		p.found.asked++
		if reply.Text == labels[place] {
			p.found.right++
		}
	}
	p.show(run.Progress{Job: job, Done: int64(len(cases)), Total: int64(len(cases))})
	return nil
}

func asking(prompt string, maxTokens int) model.Request {
	return model.Request{Messages: []model.Message{{Role: model.User, Content: prompt}}, MaxTokens: maxTokens}
}

// pickPrompt asks which passage answers the question, in the words that a run uses.
// It gives a label for each passage, and a last one for "none".
func pickPrompt(question string, passages []string) (prompt string, labels []string) {
	for i := range passages {
		labels = append(labels, prompts.Letter(i))
	}
	return prompts.Render("choose", prompts.Fields{Passages: passages, Question: question}), append(labels, "None")
}

// greetingPrompt is a short prompt, to have the model loaded.
func greetingPrompt() string { return prompts.Render("probe_greeting", prompts.Fields{}) }

// notesPrompts are two long prompts that differ only at the end; the second asks for a long reply.
// They begin with the mark, so that a new mark finds nothing in the server's cache.
func notesPrompts(mark int) (short, long string) {
	fields := prompts.Fields{Subject: strconv.Itoa(mark)}
	for _, c := range prompts.ProbeCases() {
		fields.Passages = append(fields.Passages, c.Answer+" "+c.Decoys[0])
	}
	return prompts.Render("probe_short", fields), prompts.Render("probe_long", fields)
}
