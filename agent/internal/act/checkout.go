package act

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
)

// mostCheckoutPages is how many may lie between the basket and the payment.
const mostCheckoutPages = 6

// checkout buys the task's record, and nothing else.
type checkout struct {
	*changer
	// values are those that the checkout's forms have yet to take.
	values []statement.Value
	// order has the lines of the item and its charges, as the checkout has shown them.
	order []string
}

// buy fills the basket, and goes on to pay if the model too takes the task for a purchase.
func (k *checkout) buy(ctx context.Context, button browser.Control) {
	odds, _ := k.model().Choose(ctx, "checks_out", prompts.Fields{Question: k.Task}, "A", "B")
	if odds["B"] <= odds["A"] {
		k.commit(ctx, click(button))
		k.stop(run.Unverified, `The item was put into the basket, and not paid for. To check out too, say "buy".`)
		return
	}
	if !k.wasAdded() && !k.pass(ctx, click(button).under(newReview(k.view, button, cmp.Or(k.record.Text, k.view.Title), nil))) {
		return
	}
	shop := match.Address(k.view.URL)
	for range mostCheckoutPages {
		isInside := match.Address(k.view.URL) != shop || len(match.Where(k.view.Controls, match.FillsBasket)) == 0
		ways := match.TowardsPayment(k.view, isInside)
		if !k.clear(ctx) || len(ways) == 0 || isInside && !k.holdsOnlyItem() || !k.goOn(ctx, ways[0]) {
			break
		}
		if gate.RiskOf(ways[0]) == gate.Pays {
			return
		}
	}
	k.giveUp(run.Stuck, "The item is in the basket, but no way through the checkout was found, so nothing was paid.")
}

// wasAdded reports whether a resumed task has filled the basket already.
func (k *checkout) wasAdded() bool { return len(sentIn(k.Earlier.Actions)) > 0 }

// holdsOnlyItem ends the run if a page of the checkout prices anything else.
func (k *checkout) holdsOnlyItem() bool {
	own, others := match.Basket(k.view, k.task.Which)
	if len(others) > 0 {
		k.stop(run.NeedsInput, "The basket holds more than the task asks for (%s), so nothing was paid. Take that out first.", others[0])
	}
	for _, line := range own {
		if !slices.Contains(k.order, line) {
			k.order = append(k.order, line)
		}
	}
	return len(others) == 0
}

// goOn fills in the form of a button, if it has one, and presses it.
func (k *checkout) goOn(ctx context.Context, way browser.Control) bool {
	page := &form{changer: k.changer, button: way}
	if way.Role == browser.Button && way.Form != 0 {
		k.note(k.view)
		page.fields = match.FieldsOf(k.view, way)
		page.bound, k.values = match.Bind(k.task, k.values, page.fields)
		page.fillIn(ctx)
	}
	record := strings.Join(k.order, "; ")
	switch {
	case k.hasEnded():
	case gate.RiskOf(way) != gate.Pays:
		m := click(way).under(newReview(k.view, way, cmp.Or(record, k.record.Text), k.changes()))
		k.sent, k.set = k.changes(), nil
		return k.pass(ctx, m)
	case k.task.Which == "" || !match.Mentions(record, k.task.Which):
		k.stop(run.Stuck, "The checkout does not show the item, so nothing was paid.")
	case len(k.values) > 0:
		k.stop(run.NeedsInput, "The checkout has no field for %q, so nothing was paid.", k.values[0].To)
	default:
		k.record = match.Row{Text: strings.ReplaceAll(record, " | ", ", ")}
		k.commit(ctx, click(way))
	}
	return !k.hasEnded()
}

// pass makes a move on the way to the payment.
func (k *checkout) pass(ctx context.Context, m move) bool {
	if out := k.take(ctx, m); !out.isTaken || slices.ContainsFunc(out.sent, isRefused) {
		k.stop(run.Stuck, "This could not be done, so nothing was paid: %s (%s).", m, k.lastEffect())
	}
	return !k.hasEnded()
}
