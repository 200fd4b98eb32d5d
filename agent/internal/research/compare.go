package research

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// compare fills a table in which each subject has a quote about itself for each aspect.
func (r *Run) compare(ctx context.Context, t *task) evidence.Finding {
	aspects := t.Aspects
	if len(aspects) == 0 {
		aspects = []string{r.Language.Labels.General, r.Language.Labels.Differences}
	}
	both := strings.Join(t.Subjects, " vs ")
	r.gatherBroad(ctx, both, both+" "+t.Question, fewPages/2)
	for _, subject := range t.Subjects {
		r.gatherBroad(ctx, subject, subject+" "+strings.Join(aspects, " "), fewPages)
	}
	var finding evidence.Finding
	var states []checklist.State
	for _, aspect := range aspects {
		for _, subject := range t.Subjects {
			claim, state := r.findAbout(ctx, inquiry{
				subject: subject, aspect: aspect, rivals: t.Subjects, question: r.aspectQuestion(subject, aspect, t.Subjects), said: finding.Claims,
				searches: aspect != r.Language.Labels.General,
			})
			if state == checklist.NotFound && len(t.Aspects) == 0 && aspect != aspects[0] {
				continue // Nobody asked for this row.
			}
			states = append(states, state)
			if claim.Aspect = aspect; state == checklist.NotFound {
				finding.Gaps = append(finding.Gaps, subject+", "+aspect)
			} else {
				finding.Claims = append(finding.Claims, claim)
			}
		}
	}
	finding.State = weakest(states)
	return finding
}

// aspectQuestion asks one aspect of one subject.
func (r *Run) aspectQuestion(subject, aspect string, subjects []string) string {
	lang := r.Language
	switch aspect {
	case lang.Labels.General:
		return fmt.Sprintf(lang.Labels.Define, subject)
	case lang.Labels.Differences:
		others := slices.DeleteFunc(slices.Clone(subjects), func(other string) bool { return other == subject })
		return fmt.Sprintf(lang.Labels.Differs, subject, strings.Join(others, ", "))
	}
	before, _, after, hasPronoun := lang.Thing.Cut(aspect)
	if !hasPronoun {
		before, _, after, hasPronoun = lang.Cues.Each.Cut(aspect)
	}
	if hasPronoun {
		return before + subject + after
	}
	aspect = lang.Possessive.Trim(lang.Article.Trim(aspect))
	if lang.Ask.Starts(aspect) {
		return withTopic(aspect, subject)
	}
	question := lang.Labels.Define
	if words := strings.Fields(aspect); len(words) == 1 && lang.Plural.Is(aspect) {
		question = lang.Labels.WhatIs
	}
	return fmt.Sprintf(question, fmt.Sprintf(lang.Labels.Of, aspect, subject))
}

// inquiry is one question about one of several subjects.
type inquiry struct {
	subject, question string
	// aspect is the row of a comparison.
	aspect string
	rivals []string
	// said holds the claims whose quotes must not be used again.
	said []evidence.Claim
	// searches allows a query of its own when the pages at hand are not convincing.
	searches bool
	// home is the page that put the subject forward, if one did.
	home *evidence.Document
}

// findAbout answers an inquiry from passages about its subject.
func (r *Run) findAbout(ctx context.Context, in inquiry) (evidence.Claim, checklist.State) {
	isAbout, isFact := r.about(in.subject, in.rivals), check.WantedBy(in.question, r.Language).Type != check.AnyValue
	by := ranking{question: in.question, most: 2 * shortlist / 3, subject: in.subject}
	by.keep = func(p *evidence.Passage) bool { return isAbout(p) && (isFact || !r.isQuoted(p, in.said...)) }
	// The subject's name outweighs all else with the ranker, so a passage with no word of the aspect is held back.
	aspect := r.Language.Terms(r.without(in.question, in.rivals))
	seeksMerit := r.Language.Cues.Better.In(in.question) || r.Language.Merit.In(in.question)
	touches := func(p *evidence.Passage) bool {
		if seeksMerit {
			return r.Language.Merit.In(p.Text)
		}
		return check.Coverage(aspect, rank.Terms(p.Heading()+" "+p.Text)) > 0
	}
	by.bonus = func(p *evidence.Passage) float64 {
		bonus := r.substance(p)
		// An overview says what matters most, where a manual says everything.
		if r.isTitled(p.Doc, in.subject) || p.Doc == in.home || r.coversAll(p.Doc, in.rivals) {
			bonus += 2
		} else {
			bonus += 4*r.breadth(p.Doc.Subject, in.question+" "+by.guess) - 2
		}
		if !isFact && !touches(p) {
			bonus -= 2
		}
		return bonus
	}
	ranked := r.rank
	if isFact {
		ranked = r.rankFacts
	} else {
		by.guess = r.guessAspect(ctx, in)
	}
	candidates := ranked(ctx, by)
	isSettled := len(r.above(candidates, convincing)) > 0 && (isFact || touches(candidates[0].Passage))
	if in.searches && (!isSettled || r.current.isRetry()) {
		r.gatherBroad(ctx, r.keywords(in.question), in.question+" "+by.guess, fewPages)
		candidates = ranked(ctx, by)
	}
	if isFact && r.Language.Cues.Earlier.In(in.question) {
		candidates = r.earliestFirst(candidates)
	}
	var claim evidence.Claim
	var state checklist.State
	if isFact {
		claim, state = r.readFact(ctx, in.question, r.above(candidates, plausible-2))
		claim.Quotes = first(claim.Quotes, 1)
	} else {
		var index int
		candidates = r.above(candidates, related)
		texts := make([]string, len(candidates))
		for i, c := range candidates {
			texts[i] = capped(r.under(in.subject, c.Passage))
		}
		if index, state = r.choose(ctx, in.question, texts); state != checklist.NotFound {
			claim = evidence.Claim{Question: in.question, Score: candidates[index].score, Quotes: []evidence.Quote{{candidates[index].Passage}}}
		}
	}
	claim.Subject = in.subject
	return claim, state
}

// guessAspect asks about the aspect in so many words: asked what the setup of a thing is, a model defines the thing.
func (r *Run) guessAspect(ctx context.Context, in inquiry) string {
	if labels := r.Language.Labels; in.aspect == "" || in.aspect == labels.General || in.aspect == labels.Differences || r.Language.Ask.Starts(in.aspect) {
		return r.guess(ctx, in.question)
	}
	return r.recall(ctx, "aspect", prompts.Fields{Subject: in.subject, Question: in.aspect})
}

// earliestFirst keeps, of the candidates that come close to the best, those with the earliest year.
func (r *Run) earliestFirst(candidates []candidate) []candidate {
	year := func(c candidate) int {
		if moments := check.Moments(c.Text); len(moments) > 0 {
			return moments[len(moments)-1].Year()
		}
		return math.MaxInt
	}
	if len(candidates) == 0 {
		return nil
	}
	near := slices.DeleteFunc(r.above(candidates, candidates[0].score-2*closeCall), func(c candidate) bool {
		return !c.Opens && c.score < candidates[0].score-closeCall/2
	})
	earliest := year(slices.MinFunc(near, func(a, b candidate) int { return cmp.Compare(year(a), year(b)) }))
	return slices.DeleteFunc(near, func(c candidate) bool { return year(c) != earliest })
}

// coversAll reports whether a document's title names every subject.
func (r *Run) coversAll(doc *evidence.Document, subjects []string) bool {
	return !slices.ContainsFunc(subjects, func(subject string) bool { return !check.Mentions(doc.Subject, subject, r.Language) })
}
