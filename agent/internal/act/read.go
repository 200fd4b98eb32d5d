package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/localbrowse/localbrowse/agent/internal/act/gate"
	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/statement"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/research"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
	"github.com/localbrowse/localbrowse/run"
)

// promising is the share of a question's words that a page must have, in order to be worth the model's time.
const promising = 0.5

// reader puts the task's questions to pages as research does. No page that it holds is kept after the run.
type reader struct {
	*driver
	items []checklist.Item
	// pages are the current one, and those that answered something before.
	pages []*page.Page
	// readText is that of the view which was read last, and filters are those that were set on the page at filtered.
	readText, filters, filtered string
	// spare is the most promising of the pages that were not read.
	spare        *page.Page
	sparePromise float64
	found        run.Result
	status       run.Status
	reason       string
	// paging is held while the one window is sent to another page of a list.
	paging sync.Mutex
}

// read reports whether all the questions are answered, with the page at hand.
func (r *reader) read(ctx context.Context) bool {
	r.filter(ctx)
	text := r.view.URL + strings.Join(slices.Concat(r.view.Lines, r.alerts), "\n")
	if text == r.readText || r.view.Dialog != nil || r.hasEnded() {
		return false
	}
	isFirst := r.readText == ""
	r.readText = text
	promise := r.promise()
	isWorthIt := promise >= promising || isFirst && (r.FollowsUp || r.after != nil || r.Schema != nil)
	if !isWorthIt && promise <= r.sparePromise {
		return false
	}
	current, err := r.currentPage(ctx)
	if err != nil {
		r.log("read", r.view.URL, "skipped: "+r.Window.secrets.Redact(err.Error()))
		return false
	}
	if !isWorthIt {
		r.spare, r.sparePromise = current, promise
		return false
	}
	if isFirst && r.Receipt != nil && r.answerFrom(ctx, r.Receipt.page(page.Paragraph)) {
		return true
	}
	return r.answerFrom(ctx, current)
}

// lastTry reads the best of the pages that were passed over.
func (r *reader) lastTry(ctx context.Context) bool {
	return r.spare != nil && r.Model != nil && r.goesOn(ctx) && r.answerFrom(ctx, r.spare)
}

// promise is how much of what is asked the page's own text speaks of. A link only promises another page.
func (r *reader) promise() float64 {
	lines := slices.DeleteFunc(r.ownLines(), func(line string) bool { return line == r.view.Title })
	shown := rank.Terms(strings.Join(lines, "\n"))
	most := 0.0
	for _, item := range r.items {
		most = max(most, check.Coverage(r.language.Terms(item.Question), slices.Concat(shown, rank.Terms(r.view.Title+" "+r.filters))))
	}
	isListOfKind := words.Shared(words.Stems(r.task.Kind), match.About(r.view)) > 0 && slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, " | ") })
	if isListOfKind && r.task.MayPick() {
		// A question on all rows need have none of their words.
		return max(most, promising)
	}
	if which := words.Stems(r.task.Which); len(which) > 0 && r.task.Do == statement.Look {
		if words.Within(which, shown) {
			return max(most, promising)
		}
		if !words.Within(which, slices.Concat(shown, rank.Terms(r.view.Title+" "+r.filters))) {
			return most * promising * promising
		}
	}
	return most
}

// ownLines are those of the page and its alerts, without the lines that are only a label or a menu.
func (r *reader) ownLines() []string {
	names, menus := map[string]bool{}, []string{}
	for _, c := range r.view.Controls {
		if names[c.Name] = true; c.Navigation {
			menus = append(menus, words.Plain(c.Name)...)
		}
	}
	return slices.DeleteFunc(slices.Concat(r.alerts, r.view.Lines), func(line string) bool { return names[line] || words.Within(words.Plain(line), menus) })
}

func (r *reader) answerFrom(ctx context.Context, current *page.Page) bool {
	if r.Model == nil && r.Schema == nil && len(r.Items) == 0 {
		r.keepClosestParagraphs(current)
	}
	r.pages = slices.Insert(slices.DeleteFunc(r.pages, func(p *page.Page) bool {
		return p.URL == current.URL || !slices.ContainsFunc(r.found.Citations, func(c run.Citation) bool { return c.URL == p.URL })
	}), 0, current)
	store := &corpus.Store{Sources: seenPages{r}, Ranker: r.Ranker, Journal: journal.Discard(), Language: r.language, UserWords: r.Task, Start: current.URL}
	items := slices.Clone(r.items)
	for i := range items {
		items[i].Kind = cmp.Or(items[i].Kind, checklist.Fact)
	}
	work := research.New(research.Config{
		Objective: cmp.Or(r.task.Ask, r.Task), Items: items, Schema: r.Schema, Today: r.Today, Store: store, Model: r.model(), Quick: true,
		OnStep: r.logReading, OnReply: r.OnReply, OnDecision: r.OnDecision,
	})
	for work.Step(ctx) {
	}
	var found run.Result
	work.Fill(&found)
	status, reason := work.Ending()
	// With a model, an unsure answer is only the best so far.
	isAnswered := status == run.Complete || status == run.Unverified && r.Model == nil
	if isAnswered || r.status != run.Unverified && cited(found) >= cited(r.found) {
		r.found, r.status, r.reason = found, status, reason
	}
	return !r.hasEnded() && isAnswered
}

// keepClosestParagraphs drops all paragraphs but those with the most words of a question. With no model to read it, a
// page's title would make any of its lines pass for the answer, and end the task before it has got there.
func (r *reader) keepClosestParagraphs(current *page.Page) {
	isClosest := map[string]bool{}
	for _, item := range r.items {
		asked, shares, most := r.language.Terms(item.Question), map[string]float64{}, 0.0
		for _, block := range current.Blocks {
			if block.Kind == page.Paragraph {
				shares[block.Text] = check.Coverage(asked, rank.Terms(block.Text))
				most = max(most, shares[block.Text])
			}
		}
		for text, share := range shares {
			isClosest[text] = isClosest[text] || share > 0 && share == most
		}
	}
	current.Blocks = slices.DeleteFunc(current.Blocks, func(b page.Block) bool { return b.Kind == page.Paragraph && !isClosest[b.Text] })
}

// cited counts the citations of a result's items, which leaves out the closest passages under a gap.
func cited(result run.Result) (count int) {
	for _, item := range result.Checklist {
		count += len(item.Citations)
	}
	return count
}

func (r *reader) logReading(step run.Step) {
	if step.Action != "search" && step.Action != "plan" {
		r.OnStep(step)
	}
}

// currentPage adds the lines that the main text leaves out, since on an application's page any of them may matter.
func (r *reader) currentPage(ctx context.Context) (*page.Page, error) {
	shown, err := r.Window.session.Read(ctx)
	if err != nil {
		return nil, err
	}
	read, err := page.Parse(ctx, shown.Body, r.view.URL, shown.ContentType)
	if err != nil {
		read = &page.Page{URL: r.view.URL}
	}
	hide := r.Window.secrets.Redact
	read.Title, read.Next, read.Previous = r.view.Title, hide(read.Next), hide(read.Previous)
	if r.view.URL == r.filtered {
		read.Title += r.filters
	}
	var whole strings.Builder
	for i, block := range read.Blocks {
		if read.Blocks[i].Text, read.Blocks[i].Header = hide(block.Text), hide(block.Header); read.Blocks[i].Text != block.Text {
			read.Blocks[i].Breaks = nil
		}
		read.Blocks[i].Links = nil
		whole.WriteString(read.Blocks[i].Header + "\n" + read.Blocks[i].Text + "\n")
	}
	lines := r.ownLines()
	for _, line := range lines[:min(len(lines), mostLooseLines)] {
		if !strings.Contains(whole.String(), line) {
			read.Blocks = append(read.Blocks, page.Block{Kind: page.Paragraph, Text: line})
		}
	}
	return read, nil
}

// mostLooseLines bounds the comparison of a view's lines with its main text.
const mostLooseLines = 500

// seenPages is all that reading knows of the web: the pages at hand, and the other pages of a paged list.
type seenPages struct{ *reader }

func (s seenPages) Search(context.Context, sources.Query) (found sources.Found, _ error) {
	for _, p := range s.pages {
		found.Hits = append(found.Hits, sources.Hit{URL: p.URL, Title: p.Title})
	}
	return found, nil
}

func (s seenPages) Allowed(address string) bool {
	return gate.Origin(address) == gate.Origin(s.view.URL) && s.MayVisit(address) && !gate.Destroys(address)
}

func (s seenPages) Read(ctx context.Context, address string) (*page.Page, error) {
	s.paging.Lock()
	defer s.paging.Unlock()
	if at := slices.IndexFunc(s.pages, func(p *page.Page) bool { return p.URL == address }); at >= 0 {
		return s.pages[at], nil
	}
	if !s.Allowed(address) || !slices.ContainsFunc(s.pages, func(p *page.Page) bool { return p.Next == address || p.Previous == address }) {
		return nil, errors.New("it is no page of this list")
	}
	s.Window.gate.Begin(gate.Intent{})
	if _, err := s.Window.session.Go(ctx, address); err != nil || !s.look(ctx) {
		return nil, fmt.Errorf("%w: the page did not open", browser.ErrBlocked)
	}
	next, err := s.currentPage(ctx)
	if err == nil {
		s.pages = append(s.pages, next)
	}
	return next, err
}

func (seenPages) Private(string) bool                           { return false }
func (seenPages) Confidential(*page.Page) bool                  { return false }
func (seenPages) Files(context.Context) ([]sources.File, error) { return nil, nil }
