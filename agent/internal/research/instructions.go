package research

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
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
		offers = slices.Concat(r.procedures(ctx, t), r.commands(ctx, t))
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.score, a.score) })
	var summaries []string
	for _, o := range offers {
		if o.score >= plausible || !r.judges() && o.score >= related {
			summaries = append(summaries, capped(o.summary))
		}
	}
	index, state := r.choose(ctx, question, summaries)
	if state != checklist.NotFound {
		return evidence.Finding{State: state, Claims: []evidence.Claim{{Quotes: offers[index].quotes, Verbatim: true}}}
	}
	if t.Kind == checklist.Command || !t.isRetry() && t.Topic == "" {
		return evidence.Finding{State: state}
	}
	return r.explain(ctx, t)
}

// procedures offers each page's steps, after the materials that go with them.
func (r *Run) procedures(ctx context.Context, t *task) []offer {
	materialsAskedApart := slices.ContainsFunc(r.tasks, func(other *task) bool { return other.Preparation })
	var offers []offer
	for _, doc := range r.citable() {
		for _, steps := range doc.Procedures(r.Language) {
			if steps.End-steps.Start > longestSection || r.isQuoted(steps.Passages()[0]) {
				continue
			}
			o := sectionOffer(steps)
			if materials, found := doc.Materials(r.Language, steps.Start); found && !materialsAskedApart {
				o.quotes = slices.Insert(o.quotes, 0, materials.Quote())
			}
			// Steps are what was asked for, so they go before a single command that fits as well.
			o.score = 1 + 2*r.titleFit(t.Question, steps.Passages()[0]) + check.Coverage(r.Language.Terms(strings.Join(t.Aspects, " ")), rank.Terms(o.quotes[len(o.quotes)-1].Text()))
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
			section, found = evidence.Section{Doc: doc, End: len(doc.Blocks)}, true
		}
		if section.End = min(section.End, section.Start+longestCode); found && len(section.Passages()) > 0 {
			offers = append(offers, sectionOffer(section))
		}
	}
	return r.scoreOffers(ctx, t.asked(), offers)
}

func sectionOffer(section evidence.Section) offer {
	opening := section.Passages()[0]
	place := strings.TrimSuffix(opening.InContext(), opening.Text)
	return offer{summary: clip(place+section.Quote().Text(), passageWords), quotes: []evidence.Quote{section.Quote()}}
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
	asked := r.Language.Terms(t.Question)
	var offers []offer
	for _, c := range r.rank(ctx, ranking{
		question: t.Question,
		keep: func(p *evidence.Passage) bool {
			return p.Kind == page.Code && strings.Count(p.Text, "\n") < longestCode && !r.isQuoted(p)
		},
		// Blocks under one heading differ only in their own words and their lead-in.
		bonus: func(p *evidence.Passage) float64 {
			return 4*check.Coverage(asked, rank.Terms(p.Reading())) + r.nearEarlier(p) - 2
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
