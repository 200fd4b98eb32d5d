package research

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/page"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// longestSection is in blocks. A longer run of steps is a manual's chapter, and no set of instructions.
	longestSection = 150
	// longestCode is in lines.
	longestCode = 25
)

// offer is a set of instructions or a command, as the ranker and the model see it and as it would be quoted.
type offer struct {
	summary string
	quotes  []evidence.Quote
	score   float64
}

// findInstructions copies one page's steps, or one command. Where no page has either, it falls back on prose.
func (r *Run) findInstructions(ctx context.Context, t *task) evidence.Finding {
	question := t.asked()
	r.gatherFor(ctx, t, strings.TrimSpace(question+" "+t.Maker))
	var offers []offer
	switch {
	case t.Preparation:
		offers = r.preparations(ctx, t)
	case t.Kind == checklist.Command:
		offers = r.commands(ctx, t)
	default:
		offers = r.procedures(ctx, t)
		// Whoever asks what is needed beforehand expects more than one command.
		if !r.asksPreparation() || !slices.ContainsFunc(offers, func(o offer) bool { return o.score >= plausible }) {
			offers = append(offers, r.commands(ctx, t)...)
		}
	}
	finding, isFound := r.chooseOffer(ctx, question, offers)
	if isFound || t.Kind == checklist.Command || !t.isRetry() && t.Topic == "" {
		return finding
	}
	return r.explain(ctx, t)
}

func (r *Run) chooseOffer(ctx context.Context, question string, offers []offer) (finding evidence.Finding, isFound bool) {
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.score, a.score) })
	var summaries []string
	for _, o := range offers {
		if o.score >= plausible || !r.judges() && o.score >= related {
			summaries = append(summaries, capped(o.summary))
		}
	}
	index, state := r.choose(ctx, question, summaries)
	if finding.State = state; state != checklist.NotFound {
		finding.Claims = []evidence.Claim{{Quotes: offers[index].quotes, Verbatim: true}}
	}
	return finding, state != checklist.NotFound
}

func (r *Run) asksPreparation() bool {
	return slices.ContainsFunc(r.tasks, func(t *task) bool { return t.Preparation })
}

// procedures offers each page's steps, after the materials that go with them.
func (r *Run) procedures(ctx context.Context, t *task) []offer {
	var offers []offer
	for _, doc := range r.citable() {
		for _, steps := range doc.Procedures(r.Language) {
			if steps.End-steps.Start > longestSection || r.isQuoted(steps.Passages()[0]) {
				continue
			}
			o := r.sectionOffer(steps)
			o.quotes[0] = essentials(o.quotes[0])
			if materials, found := doc.Materials(r.Language, steps.Start); found && !r.asksPreparation() {
				o.quotes = slices.Insert(o.quotes, 0, materials.Quote())
			}
			// Steps are what was asked for, so they go before a single command that fits as well.
			o.score += 1 + 2*r.titleFit(t.Question, steps.Passages()[0]) + check.Coverage(r.Language.Terms(strings.Join(t.Aspects, " ")), rank.Terms(o.quotes[len(o.quotes)-1].Text()))
			offers = append(offers, o)
		}
	}
	return r.scoreOffers(ctx, t.asked(), offers)
}

// preparations offers the parts of pages that say what is needed. Those of the page or site with the steps come first.
func (r *Run) preparations(ctx context.Context, t *task) []offer {
	r.gather(ctx, r.keywords(t.Topic+" "+r.Language.Labels.Needs), fewPages)
	var offers []offer
	for _, doc := range r.citable() {
		section, found := doc.Materials(r.Language, len(doc.Blocks))
		if r.Language.Cues.Needs.In(doc.Subject) {
			section, found = evidence.Section{Doc: doc, End: len(doc.Blocks)}.ToEndOfFirstList(), true
		}
		if section.End = min(section.End, section.Start+longestCode); found && len(section.Passages()) > 0 {
			offers = append(offers, r.sectionOffer(section))
		}
	}
	return r.scoreOffers(ctx, t.asked(), offers)
}

// sectionOffer sums a section up by the start of each of its items, after the site's name, which a manual's titles lack.
func (r *Run) sectionOffer(section evidence.Section) offer {
	const itemWords = 14
	opening, quote := section.Passages()[0], section.Quote()
	summary := strings.TrimSuffix(opening.InContext(), opening.Text)
	if site := label(section.Doc.Site()); check.Mentions(r.Objective, site, r.Language) && !check.Mentions(summary, site, r.Language) {
		summary = site + ", " + summary
	}
	for i, p := range quote {
		if p.Kind == page.ListItem {
			summary += " " + clip(p.Text, itemWords)
		} else if i == 0 || quote[0].Kind != page.ListItem {
			summary += " " + clip(p.Text, 2*itemWords)
		}
	}
	return offer{summary: clip(summary, passageWords), quotes: []evidence.Quote{quote}, score: r.generality(opening)}
}

// essentials cuts a manual's long procedure down to each step and the first command that follows it.
func essentials(steps evidence.Quote) evidence.Quote {
	if len(steps) <= longestCode || steps[0].Kind != page.ListItem {
		return steps
	}
	var kept evidence.Quote
	for i, p := range steps {
		switch last := len(kept) - 1; {
		case p.Kind == page.ListItem:
			kept = append(kept, p)
		case p.Kind == page.Code && kept[last].Kind != page.Code && steps[i-1] == kept[last]:
			kept = append(kept, p)
		case p.Kind == page.Code && kept[last].Kind != page.Code:
			kept = append(kept, steps[i-1], p)
		}
	}
	return kept
}

// generality is a penalty for instructions that hold only on or with a named thing that the objective does not name.
func (r *Run) generality(p *evidence.Passage) float64 {
	for _, text := range []string{p.Lead, p.Doc.Subject} {
		for _, qualified := range r.Language.Qualifier.Split(text)[1:] {
			words := language.Words(r.Language.Article.Trim(qualified))
			if len(words) > 0 && strings.ContainsFunc(words[0], unicode.IsUpper) && check.Coverage(r.Language.Terms(clip(qualified, 4)), rank.Terms(r.Objective)) == 0 {
				return -closeCall
			}
		}
	}
	return 0
}

// partOfGuide answers a question that comes after the steps with the part of the same site that is headed like it.
func (r *Run) partOfGuide(ctx context.Context, t *task) (evidence.Finding, bool) {
	at := slices.IndexFunc(r.tasks[:t.ID-1], func(earlier *task) bool {
		return earlier.Kind == checklist.Steps && !earlier.Preparation && len(earlier.finding.Claims) > 0
	})
	if at < 0 {
		return evidence.Finding{}, false
	}
	guide := r.tasks[at].finding.Claims[0].Main().Doc()
	if guide.Next != "" && r.Sources.Allowed(guide.Next) {
		r.read(ctx, []string{guide.Next})
	}
	asked := r.Language.Terms(r.without(t.Question, strings.Fields(r.tasks[at].asked())))
	var offers []offer
	for _, doc := range r.citable() {
		for i, block := range doc.Blocks {
			if block.Kind != page.Heading || doc.Site() != guide.Site() || check.Coverage(asked, rank.Terms(block.Text)) == 0 {
				continue
			}
			section := doc.Under(i)
			if section.End = min(section.End, section.Start+longestCode); len(section.Passages()) > 0 && !r.isQuoted(section.Passages()[0]) {
				o := r.sectionOffer(section.WithoutLastHeadings())
				if o.summary = block.Text + ": " + o.summary; doc == guide || doc == r.tried[guide.Next] {
					o.score += 3
				}
				offers = append(offers, o)
			}
		}
	}
	return r.chooseOffer(ctx, t.Question, r.scoreOffers(ctx, t.Question, offers))
}

// scoreOffers adds the ranker's score to each offer's own.
func (r *Run) scoreOffers(ctx context.Context, question string, offers []offer) []offer {
	offers = slices.DeleteFunc(offers, func(o offer) bool {
		return r.missingFrom(question, o.quotes[0].Doc()) != "" || check.Coverage(r.Language.Terms(question), rank.Terms(o.summary)) == 0
	})
	offers = first(offers, shortlist)
	summaries := make([]string, len(offers))
	for i, o := range offers {
		summaries[i] = o.summary
	}
	for i, score := range r.score(ctx, question, summaries) {
		offers[i].score += score
	}
	return offers
}

// titleFit is the share of the words of a passage's title or heading that the question has, whichever is higher.
// It tells a page on the thing asked for from one on something made with it.
func (r *Run) titleFit(question string, p *evidence.Passage) float64 {
	fit, asked := 0.0, rank.Terms(question)
	for _, title := range []string{p.Doc.Subject, p.Heading()} {
		if terms := r.Language.Terms(numbering.ReplaceAllString(title, "")); len(terms) > 0 {
			fit = max(fit, check.Coverage(terms, asked))
		}
	}
	return fit
}

// commands offers code blocks, each with its lead-in.
func (r *Run) commands(ctx context.Context, t *task) []offer {
	question := r.withoutSite(t.Question)
	asked := r.Language.Terms(question)
	var offers []offer
	for _, c := range r.rank(ctx, ranking{
		question: question,
		keep: func(p *evidence.Passage) bool {
			return p.Kind == page.Code && strings.Count(p.Text, "\n") < longestCode && !r.isQuoted(p)
		},
		// Blocks under one heading differ only in their own words and their lead-in.
		bonus: func(p *evidence.Passage) float64 {
			bonus := 4*check.Coverage(asked, rank.Terms(p.Reading())) + r.nearEarlier(p) - 2 + r.generality(p)/2
			// A lead-in that opens with the question's own verb is about that, where others only mention it.
			if len(asked) > 0 && slices.Contains(first(r.Language.Terms(p.Lead), 1), asked[0]) {
				bonus += 4
			}
			if r.Language.Aside.In(clip(p.Lead, 3)) {
				bonus -= 2
			}
			return bonus
		},
	}) {
		offers = append(offers, offer{summary: c.InContext(), quotes: []evidence.Quote{{c.Passage}}, score: c.score})
	}
	return offers
}

// nearEarlier is a bonus for the page that an earlier item's command came from: commands of one page fit together.
func (r *Run) nearEarlier(p *evidence.Passage) float64 {
	for _, earlier := range r.tasks[:r.current.ID-1] {
		if slices.ContainsFunc(earlier.finding.Quotes(), func(quote evidence.Quote) bool { return quote.Doc() == p.Doc }) {
			return 2
		}
	}
	return 0
}
