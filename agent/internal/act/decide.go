package act

import (
	"cmp"
	"context"
	"math"
	"net/url"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/act/offer"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/browser"
)

const (
	// mostDetours is how many actions in a row may lead elsewhere without serving the task.
	mostDetours = 8
	// shortlist is how many offers the cross-encoder reads.
	shortlist = 40
	// looseClaim lowers the odds that overrule the ranker, where the task's words point at nothing.
	looseClaim = 0.6
	// The cross-encoder adds up to rankerWorth to a score, and half of that at evenLogit.
	rankerWorth, evenLogit = 2.5, -6
)

// decide gives the next action, or else ends the run. It may also give none, and want to be called again.
func (r *Run) decide(ctx context.Context) (offer.Offer, bool) {
	if r.view.BotCheck {
		return r.waitOut(ctx)
	}
	offers, need := r.planner.Offers(r.view)
	isFirm, isMet := len(offers) > 0 && offers[0].Firm, r.planner.Unmet() == ""
	if isMet && (!isFirm || r.planner.IsOptional(offers[0])) && (need == nil || need.IsAside) && r.conclude(ctx) {
		return offer.Offer{}, false
	}
	if need != nil && !need.IsAside {
		r.lack(*need)
		return offer.Offer{}, false
	}
	if need != nil && r.planner.Grammar.Own.In(r.Task) {
		r.wall = need
	}
	switch {
	case isFirm && offers[0].Blank:
		return r.fill(ctx, offers[0])
	case isFirm:
		rivals := slices.DeleteFunc(slices.Clone(offers[1:]), func(o offer.Offer) bool { return !offers[0].Rivals(o) })
		return r.choose(ctx, append(offers[:1:1], rivals...), r.Settings.Overrule)
	case len(offers) == 0 || r.detours >= mostDetours || r.planner.HasCommitted() && r.detours >= mostDetours/2:
		r.giveUp(r.planner.Unmet())
		return offer.Offer{}, false
	}
	if offers = r.rank(ctx, offers); offers[0].Purpose == offer.Reveal {
		return r.choose(ctx, offers[:1], 1)
	}
	chosen, isChosen := r.choose(ctx, offers, r.Settings.Overrule*looseClaim)
	if isChosen && chosen.Blank {
		return r.fill(ctx, chosen)
	}
	return chosen, isChosen
}

// waitOut gives a check that passes by itself one chance to.
func (r *Run) waitOut(ctx context.Context) (offer.Offer, bool) {
	if r.hasWaited {
		r.stop(run.Blocked, "The site shows a bot check. Pass it yourself in your own browser and use --cdp-url, or try again later.")
	} else if r.hasWaited = true; r.settle(ctx) {
		r.look(ctx)
	}
	return offer.Offer{}, false
}

// rank adds the cross-encoder's view of where an action leads to the score of its words.
func (r *Run) rank(ctx context.Context, offers []offer.Offer) []offer.Offer {
	offers = offers[:min(len(offers), shortlist)]
	if r.Ranker == nil || !r.planner.Language.IsEnglish() {
		return offers
	}
	texts := make([]string, len(offers))
	for i, o := range offers {
		texts[i] = cmp.Or(o.On.Name, o.On.Hints)
		if address, err := url.Parse(o.On.Href); err == nil {
			texts[i] += " " + words.Spaced(address.Path)
		}
	}
	scores, err := r.Ranker.Score(ctx, r.planner.Open(), texts)
	if err != nil {
		return offers
	}
	for i, o := range offers {
		if o.Verb == browser.Click || o.Verb == browser.Hover {
			offers[i].Score += rankerWorth / (1 + math.Exp((evenLogit-scores[i])/2))
		}
	}
	slices.SortStableFunc(offers, func(a, b offer.Offer) int { return cmp.Compare(b.Score, a.Score) })
	return offers
}
