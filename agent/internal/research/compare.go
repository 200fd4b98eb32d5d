package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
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
				subject: subject, rivals: t.Subjects, question: r.aspectQuestion(subject, aspect, t.Subjects), said: finding.Claims,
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
	return fmt.Sprintf(lang.Labels.Define, fmt.Sprintf(lang.Labels.Of, aspect, subject))
}

// inquiry is one question about one of several subjects.
type inquiry struct {
	subject, question string
	rivals            []string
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
	seeksMerit := r.Language.Cues.Better.In(in.question) || r.Language.Merit.In(in.question)
	by.bonus = func(p *evidence.Passage) float64 {
		bonus := substance(p)
		// An overview says what matters most, where a manual says everything.
		if r.isTitled(p.Doc, in.subject) || p.Doc == in.home || r.coversAll(p.Doc, in.rivals) {
			bonus += 2
		} else {
			bonus += 4*r.breadth(p.Doc.Subject, in.question+" "+by.guess) - 2
		}
		if seeksMerit && r.Language.Merit.In(p.Text) {
			bonus += 2
		}
		return bonus
	}
	rank := r.rank
	if isFact {
		rank = r.rankFacts
	} else {
		by.guess = r.guess(ctx, in.question)
	}
	candidates := rank(ctx, by)
	if in.searches && (len(r.above(candidates, convincing)) == 0 || r.current.isRetry()) {
		r.gatherBroad(ctx, r.keywords(in.question), in.question+" "+by.guess, fewPages)
		candidates = rank(ctx, by)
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

// coversAll reports whether a document's title names every subject.
func (r *Run) coversAll(doc *evidence.Document, subjects []string) bool {
	return !slices.ContainsFunc(subjects, func(subject string) bool { return !check.Mentions(doc.Subject, subject, r.Language) })
}
