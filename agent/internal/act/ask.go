package act

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/offer"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/browser"
	"github.com/localbrowse/localbrowse/tools/model"
)

const (
	labelNone = "None"
	// mostOffers is what the best model sees at once, and lastSteps how far back it is told of.
	mostOffers = 12
	lastSteps  = 2
	// longestTitle is in characters, and the caps on replies in tokens.
	longestTitle   = 60
	valueTokens    = 30
	composedTokens = 80
)

var errNoCallsLeft = errors.New("no model calls are left")

// asking is what the model has been asked.
type asking struct {
	usage run.Usage
	// replies are by request, so that none is paid for twice.
	replies map[string]model.Reply
	// odds are those of the offers on each view. They stand until the controls change.
	odds map[string]map[string]float64
	// stepStart is the usage when the last action was taken.
	stepStart run.Usage
}

// counted is the model as reading sees it.
type counted struct{ *Run }

// Ask keeps to MaxCalls, and ends the run when the model fails.
func (r counted) Ask(ctx context.Context, request model.Request) (model.Reply, error) {
	key, _ := json.Marshal(request) // A request always marshals.
	if known, isKnown := r.replies[string(key)]; isKnown {
		return model.Reply{Text: known.Text, Cut: known.Cut, Odds: known.Odds}, nil
	}
	if r.MaxCalls > 0 && r.usage.Calls >= r.MaxCalls {
		r.ending = Ending{run.BudgetExceeded, fmt.Sprintf("The task was not done in %d model calls. Allow more with --max-calls.", r.MaxCalls), "calls"}
		return model.Reply{}, errNoCallsLeft
	}
	reply, err := r.Model.Ask(ctx, request)
	if r.usage = r.usage.Plus(llm.UsageOf(reply)); err != nil {
		r.fail(ctx, err)
		return reply, err
	}
	r.replies[string(key)] = reply
	return reply, nil
}

func (r *Run) ask(ctx context.Context, template string, fields prompts.Fields, request model.Request, decision *run.Decision) model.Reply {
	fields.Question = r.Task
	decision.Prompt = prompts.Render(template, fields)
	request.Messages = []model.Message{{Role: model.System, Content: prompts.Render("system", fields)}, {Role: model.User, Content: decision.Prompt}}
	reply, err := counted{r}.Ask(ctx, request)
	if decision.Reply, decision.Usage = reply.Text, llm.UsageOf(reply); err == nil {
		r.OnReply(decision.Prompt, reply.Text)
	}
	return reply
}

// choose takes the first offer, unless the model gives another at least the odds of sure.
func (r *Run) choose(ctx context.Context, offers []offer.Offer, sure float64) (offer.Offer, bool) {
	offers = offers[:min(len(offers), 2*r.Settings.Passages, mostOffers)]
	decision := run.Decision{Action: r.nextNumber(), Question: "Which action comes next?"}
	var odds map[string]float64
	if (len(offers) > 1 || offers[0].Unsure || isGamble(offers[0])) && r.Model != nil {
		odds = r.oddsOf(ctx, offers, &decision)
	}
	picked := slices.IndexFunc(offers, func(o offer.Offer) bool {
		return odds[o.String()] >= sure && (!o.Unsure || odds[o.String()] >= r.Settings.Overrule)
	})
	isEndorsed := picked >= 0
	picked = max(picked, 0)
	isRefused := !isEndorsed && (offers[0].Unsure || isGamble(offers[0]) && odds[offers[0].String()] < odds[labelNone])
	for i, o := range offers {
		decision.Options = append(decision.Options, run.Option{Label: prompts.Letter(i), Text: o.String(), Score: o.Score, Probability: odds[o.String()], Chosen: i == picked && !isRefused})
	}
	if decision.Prompt != "" && odds == nil && r.ending.Status == "" {
		r.log("check", "the model named no action that is on offer", "the page is looked at again")
		decision.Options[picked].Chosen = false
		r.OnDecision(decision)
		r.look(ctx)
		return offer.Offer{}, false
	}
	r.OnDecision(decision)
	if odds[labelNone] >= r.Settings.Overrule || offers[0].Unsure && isRefused && r.Model != nil {
		r.detours++
	}
	if isRefused {
		for i, o := range offers {
			if i == 0 || o.Unsure {
				r.planner.Skip(o)
			}
		}
		return offer.Offer{}, false
	}
	chosen := offers[picked]
	chosen.Guessed = !isEndorsed && isGamble(chosen) && chosen.Purpose == offer.Wander
	return chosen, true
}

// isGamble marks a button that the task does not name, and that may do anything.
func isGamble(o offer.Offer) bool {
	return !o.Firm && o.Verb == browser.Click && o.Purpose != offer.Reveal && (o.On.Role == browser.Button || o.On.Role == browser.Clickable)
}

// oddsOf asks once for each set of controls. It gives nil, once, when the model names none of the offers.
func (r *Run) oddsOf(ctx context.Context, offers []offer.Offer, decision *run.Decision) map[string]float64 {
	view := offer.Signature(r.view) + r.planner.Open()
	if offers[0].Unsure {
		view += offers[0].String() // No other answer stands in for this one.
	}
	if odds, isKnown := r.odds[view]; isKnown {
		return odds
	}
	fields := prompts.Fields{Subject: words.Clip(r.view.Title, longestTitle)}
	var labels []string
	for i, o := range offers {
		fields.Options, labels = append(fields.Options, o.String()), append(labels, prompts.Letter(i))
	}
	for _, action := range r.acting.Actions[max(len(r.acting.Actions)-lastSteps, 0):] {
		fields.Passages = append(fields.Passages, action.Description)
	}
	r.log("choose", "the next action", fmt.Sprintf("among %d", len(offers)))
	reply := r.ask(ctx, "action", fields, model.Request{Choices: append(labels, labelNone)}, decision)
	r.odds[view] = map[string]float64{}
	if reply.Text == "" {
		return nil
	}
	r.odds[view][labelNone] = reply.Odds[labelNone]
	for i, o := range offers {
		r.odds[view][o.String()] += reply.Odds[labels[i]]
	}
	return r.odds[view]
}

// fill has the model find a field's text in the task. It writes one only where the task asks for that.
func (r *Run) fill(ctx context.Context, blank offer.Offer) (offer.Offer, bool) {
	var reply model.Reply
	if r.Model != nil {
		template, tokens := "value", valueTokens
		if r.planner.Composes(blank) {
			template, tokens = "compose", composedTokens
		}
		r.log("choose", "the text for "+offer.Label(blank.On), "")
		decision := run.Decision{Action: r.nextNumber(), Question: "What goes into " + offer.Label(blank.On) + "?"}
		reply = r.ask(ctx, template, prompts.Fields{Subject: offer.Label(blank.On)}, model.Request{MaxTokens: tokens, Stop: []string{"\n"}}, &decision)
		r.OnDecision(decision)
	}
	if reply.Cut || strings.HasPrefix(strings.ToLower(reply.Text), "unknown") {
		reply.Text = ""
	}
	return r.planner.Fill(blank, strings.Trim(reply.Text, `"“” `))
}
