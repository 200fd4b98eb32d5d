package act

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

const (
	// mostDetours is how many moves may be spent on finding one thing, and mostGuesses how many of them on links that
	// the task's words do not point at.
	mostDetours, mostGuesses = 10, 3
	// fading lowers the score of a link on a page that has been left.
	fading = 0.7
)

// explorer moves about a site, the likeliest way first, and changes nothing.
type explorer struct {
	*obstacles
	tried map[string]bool
	// later are the links that were passed by.
	later   []match.Lead
	guesses int
	// guessedAt is the page to go back to, if the last guess leads nowhere.
	guessedAt *browser.View
	// query is what has been searched for. The page that echoes it is no record.
	query string
	// isSearched is set once the list of the task's kind has been searched, so that no other place need be tried.
	isSearched bool
	// isAstray marks the page of a row that the task does not name.
	isAstray bool
	// hasScrolledInVain is set when the site has shown nothing more at the end of a page.
	hasScrolledInVain bool
}

func newExplorer(d *driver, starts []string) *explorer {
	e := &explorer{obstacles: &obstacles{driver: d}, tried: map[string]bool{}}
	if len(starts) > 1 {
		start := browser.Control{Name: "the start", Href: starts[len(starts)-1], Role: browser.Link}
		e.later = []match.Lead{{Verb: browser.Click, On: start, Score: match.Unnamed}}
	}
	return e
}

// forget makes every way worth trying again.
func (e *explorer) forget() {
	e.tried, e.guesses, e.isSearched, e.query = map[string]bool{}, 0, false, ""
}

// enter signs in, if the task says to.
func (e *explorer) enter(ctx context.Context) bool {
	if !e.clear(ctx) || e.wantsSignIn() && !e.findSignIn(ctx) {
		return false
	}
	e.task = match.WithKind(e.view, e.task)
	return true
}

func (e *explorer) findSignIn(ctx context.Context) bool {
	isIn := e.until(ctx, func(ctx context.Context) bool {
		ways := match.Where(e.view.Controls, func(c browser.Control) bool {
			return match.IsPressable(c) && words.Label.SignsIn.Is(c.Name) && !e.tried[e.key(c)]
		})
		if len(ways) > 0 && e.wantsSignIn() {
			e.tried[e.key(ways[0])] = true
			e.take(ctx, click(ways[0]).to(reveals))
			e.clear(ctx)
		}
		// A browser that came with a session shows no way to sign in.
		return !e.wantsSignIn() || len(ways) == 0 && e.task.Do != statement.SignIn
	})
	if !isIn {
		e.giveUp(run.Stuck, "No form to sign in was found. Start on the page that has it.")
	}
	clear(e.tried)
	return isIn
}

// until goes on from page to page, and reports whether it has arrived.
func (e *explorer) until(ctx context.Context, hasArrived func(context.Context) bool) bool {
	for detours := 0; e.clear(ctx); detours++ {
		if e.view.Status < http.StatusBadRequest && hasArrived(ctx) {
			return !e.hasEnded()
		}
		if e.hasEnded() || detours >= mostDetours || !e.step(ctx) {
			break
		}
	}
	return false
}

func (e *explorer) key(c browser.Control) string {
	if match.Leaves(e.view, c) {
		return match.Address(c.Href)
	}
	if c.Navigation || c.Role == browser.Textbox {
		return c.Name + "\n" + c.Hints
	}
	return strings.Join([]string{match.Address(e.view.URL), string(c.Role), c.Name, c.Row}, "\n")
}

// step takes the best lead of this page or of an earlier one. It reports false when none is left.
func (e *explorer) step(ctx context.Context) bool {
	e.tried[match.Address(e.view.URL)] = true
	isTried := func(lead match.Lead) bool {
		isVain := lead.Verb == browser.Type && e.echoesQuery() || lead.Verb == browser.Scroll && lead.On.ID == 0 && e.hasScrolledInVain && !e.hasSeenList()
		return isVain || e.tried[e.key(lead.On)] || e.isSearched && lead.Score < 2 && !match.IsNextPage(e.view, lead.On)
	}
	here := slices.DeleteFunc(match.Leads(e.view, e.task), isTried)
	e.later = slices.DeleteFunc(e.later, func(lead match.Lead) bool { return e.tried[match.Address(lead.On.Href)] || e.isSearched })
	slices.SortStableFunc(e.later, func(a, b match.Lead) int { return cmp.Compare(b.Score, a.Score) })
	var m move
	switch {
	case len(e.later) > 0 && e.later[0].Score > 0 && (len(here) == 0 || e.later[0].Score > here[0].Score):
		m = move{on: e.later[0].On, address: e.later[0].On.Href}
		e.tried[match.Address(m.address)] = true
	case len(here) == 0 && e.guessedAt != nil:
		m, e.guessedAt = reopen(e.guessedAt), nil
	case len(here) == 0, here[0].Score == 0 && (e.guesses >= mostGuesses || e.hasSeenList()):
		return false
	default:
		m = e.choose(ctx, here)
		e.tried[e.key(m.on)] = true
	}
	for _, lead := range here {
		if lead.Score > match.Unnamed && match.Leaves(e.view, lead.On) && lead.On.Form == 0 {
			lead.Score *= fading
			e.later = append(e.later, lead)
		}
	}
	from := match.Address(e.view.URL)
	if e.follow(ctx, m.to(reveals)); match.Address(e.view.URL) != from {
		e.isAstray = m.on.Row != "" && !words.Label.Creates.Starts(m.on.Name) &&
			words.Shared(words.Stems(m.on.Name), words.Stems(e.task.Text)) == 0 && (strings.Contains(m.on.Row, " | ") || m.isModels)
	}
	return !e.hasEnded()
}

// unfold presses the tab or the button that shows what the task speaks of, before a page is read.
func (e *explorer) unfold(ctx context.Context) bool {
	e.openResult(ctx)
	for _, lead := range match.Leads(e.view, e.task) {
		if match.Is(lead.On, browser.Button, browser.PageTab) && !lead.On.Navigation && lead.Score >= 1 && !e.tried[e.key(lead.On)] {
			e.tried[e.key(lead.On)] = true
			e.follow(ctx, moveOn(lead.Verb, lead.On, "").to(reveals))
			break
		}
	}
	return e.clear(ctx)
}

// hasSeenList reports whether the page at hand is the one for the record's kind.
func (e *explorer) hasSeenList() bool {
	return e.task.Which != "" && e.task.Changes() && words.Shared(words.Stems(e.task.Kind), match.About(e.view)) > 0
}

// choose takes the best lead. The cross-encoder orders equals, and the model picks where the task's words point at nothing.
func (e *explorer) choose(ctx context.Context, leads []match.Lead) move {
	best := leads[0].Score
	leads = slices.DeleteFunc(slices.Clone(leads), func(lead match.Lead) bool { return lead.Score < best })
	if best == 0 {
		slices.SortStableFunc(leads, func(a, b match.Lead) int { return cmp.Compare(menuLast(a.On), menuLast(b.On)) })
	}
	texts := make([]string, len(leads))
	for i, lead := range leads {
		texts[i] = match.Label(lead.On)
	}
	at, picked := 0, -1
	if len(leads) > 1 && best != match.Unnamed {
		order, _ := e.order(ctx, cmp.Or(e.task.Ask, e.task.Text), texts)
		if at = order[0]; best == 0 {
			e.guesses, e.guessedAt = e.guesses+1, e.view
			picked = e.pick(ctx, "action", words.Clip(e.view.Title, longestNews/2), texts, order)
		}
	}
	if picked >= 0 {
		at = picked
	}
	m := moveOn(leads[at].Verb, leads[at].On, "")
	m.isModels = picked >= 0
	return m
}

// menuLast puts a page's own links before those of its menus.
func menuLast(c browser.Control) int {
	if c.Navigation {
		return 1
	}
	return 0
}

func (e *explorer) follow(ctx context.Context, m move) {
	switch {
	case m.Verb == browser.Type:
		e.search(ctx, m.on)
	case m.Verb == browser.Scroll:
		before := e.view
		// A list may ask for more only after the page seems calm.
		if e.take(ctx, m).isTaken && len(match.Fresh(before, e.view)) == 0 && !e.hasSeenList() {
			e.take(ctx, wait)
		}
		e.hasScrolledInVain = len(match.Fresh(before, e.view)) == 0
		e.tried[e.key(m.on)] = e.hasScrolledInVain
	case m.on.Role == browser.Button && !e.task.Changes() && (m.on.Submits || !m.on.Folded) && words.Shared(words.Stems(m.on.Name+" "+m.on.Row), words.Stems(e.task.Text)) > 0:
		// What such a button sends may be all that it takes to show the page, so the user is asked.
		e.take(ctx, m.under(newReview(e.view, m.on, m.on.Row, nil)))
	default:
		if out := e.take(ctx, m); match.IsNextPage(out.before, m.on) && out.hasChanged && m.on.Href == "" {
			delete(e.tried, e.key(m.on))
		}
	}
}

// search tries one query after another, until the results have the record.
func (e *explorer) search(ctx context.Context, field browser.Control) {
	for _, e.query = range match.Queries(e.task) {
		e.submitQuery(ctx, field)
		echoes := e.echoes()
		if e.hasEnded() || len(echoes) == 0 || len(match.Records(e.view, e.task)) > 0 {
			return
		}
		field = echoes[0]
	}
}

// submitQuery types the query, and submits it unless the page suggests it.
func (e *explorer) submitQuery(ctx context.Context, field browser.Control) {
	isOfKind := e.hasSeenList()
	out := e.take(ctx, moveOn(browser.Type, field, e.query).to(reveals))
	if !out.isTaken || slices.ContainsFunc(match.FreshControls(out.before, e.view), func(c browser.Control) bool { return match.Shows(c.Name, e.query) }) {
		return
	}
	submit := moveOn(browser.Press, field, "Enter")
	if buttons := match.Where(e.view.Controls, func(c browser.Control) bool {
		return c.Role == browser.Button && match.SameForm(c, field) && (c.Submits || words.Label.Searches.Starts(c.Name))
	}); len(buttons) > 0 {
		submit = click(buttons[0])
	}
	e.isSearched = e.take(ctx, submit.to(reveals)).isTaken && isOfKind
}

// echoesQuery reports whether the page at hand is that of a search.
func (e *explorer) echoesQuery() bool { return len(e.echoes()) > 0 }

// echoes gives the search fields that hold the query.
func (e *explorer) echoes() []browser.Control {
	return match.Where(e.view.Controls, func(c browser.Control) bool { return e.query != "" && c.Value == e.query && match.IsSearch(e.view, c) })
}

// giveUp ends a run that has no way left. What kept it from a way is the better reason.
func (e *explorer) giveUp(status run.Status, format string, args ...any) {
	switch {
	case e.outside != "":
		e.stopOutside()
	case e.wall != "":
		e.needLogin(e.wall, "")
	default:
		e.stop(status, format, args...)
	}
}
