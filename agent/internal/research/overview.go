package research

import (
	"context"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/rank"
)

const (
	// openingSentences of the best page make the first section. Each other begins with one.
	openingSentences = 4
	// addedSentences is the most that deepening adds to a section.
	addedSentences = 5
)

// survey begins a section of an overview.
func (r *Run) survey(ctx context.Context, t *task) evidence.Finding {
	if t.home.Doc == nil {
		t.home = r.homeOf(ctx, t)
	}
	opening := slices.DeleteFunc(sentencesIn(t.home), func(p *evidence.Passage) bool { return !check.Informs(p.Text, t.Topic, r.Language) })
	if t.Section != r.Language.Labels.General || len(opening) == 0 {
		return r.withSentence(ctx, t, evidence.Finding{State: checklist.NotFound})
	}
	return evidence.Finding{State: r.stateByCode(), Claims: r.asParagraph(t.Question, first(opening, openingSentences))}
}

// homeOf finds the part of a page for a section that the user's own checklist names.
func (r *Run) homeOf(ctx context.Context, t *task) evidence.Section {
	for _, doc := range r.pagesOn(ctx, t.Topic) {
		opening, parts := r.headedParts(doc)
		if t.Section == r.Language.Labels.General {
			return opening
		}
		if at := slices.IndexFunc(parts, func(p part) bool { return strings.EqualFold(p.heading, t.Section) }); at >= 0 {
			return parts[at].Section
		}
	}
	if t.Section != r.Language.Labels.General {
		r.gather(ctx, t.Topic+" "+t.Section, fewPages)
	}
	return evidence.Section{}
}

// withSentence adds the sentence that the model finds most telling among those that the overview lacks.
func (r *Run) withSentence(ctx context.Context, t *task, finding evidence.Finding) evidence.Finding {
	candidates := r.telling(ctx, t, finding)
	texts := make([]string, len(candidates))
	for i, c := range candidates {
		texts[i] = capped(c.Text)
	}
	index, state := r.chooseBy(ctx, "telling", t.Question, texts)
	if state == checklist.NotFound {
		return finding
	}
	if len(finding.Claims) == 0 {
		finding.State = state
	}
	chosen := candidates[index]
	claim := evidence.Claim{Question: t.Question, Score: chosen.score, Quotes: []evidence.Quote{r.quoteOf(chosen.Passage)}}
	if r.isQuoted(claim.Quotes[0][0], finding.Claims...) {
		claim.Quotes[0] = evidence.Quote{chosen.Passage}
	}
	finding.Claims = append(slices.Clone(finding.Claims), claim)
	slices.SortStableFunc(finding.Claims, func(a, b evidence.Claim) int {
		if a.Main().Doc() != b.Main().Doc() {
			return 0
		}
		return a.Main()[0].Index - b.Main()[0].Index
	})
	return finding
}

// telling ranks a section's sentences by how much they say that the page's own opening and other pages say too.
func (r *Run) telling(ctx context.Context, t *task, finding evidence.Finding) []candidate {
	var said []string
	for _, other := range r.tasks {
		claims := other.finding.Claims
		if other == t {
			claims = finding.Claims
		}
		for _, claim := range claims {
			said = append(said, r.Language.Terms(claim.Main().Text())...)
		}
	}
	isFresh := func(p *evidence.Passage) bool {
		return !r.isQuoted(p, finding.Claims...) && check.Informs(p.Text, t.Question, r.Language) && check.Coverage(r.Language.Terms(p.Text), said) <= mostRepeated+0.1
	}
	if t.home.Doc == nil {
		question := t.Topic
		if t.Section != r.Language.Labels.General {
			question += " " + t.Section
		}
		return r.onSubject(t.Topic, r.rank(ctx, ranking{question: question, bonus: r.substance, keep: func(p *evidence.Passage) bool { return isProse(p) && isFresh(p) }}))
	}
	gist := rank.Terms(evidence.Quote(first(sentencesIn(evidence.Section{Doc: t.home.Doc, End: len(t.home.Doc.Blocks)}), 20)).Text())
	var candidates []candidate
	for place, p := range sentencesIn(t.home) {
		if isFresh(p) {
			candidates = append(candidates, candidate{Passage: p, score: r.prominence(p, place, t, gist) - 3*check.Coverage(r.Language.Terms(p.Text), said)})
		}
	}
	sortByScore(candidates)
	candidates = first(candidates, shortlist/3)
	texts := make([]string, len(candidates))
	for i, c := range candidates {
		texts[i] = c.Text
	}
	for i, score := range r.score(ctx, t.Question, texts) {
		candidates[i].score += score / 3
	}
	sortByScore(candidates)
	return candidates
}

// prominence favours what writers put first, and a sentence that can stand alone.
func (r *Run) prominence(p *evidence.Passage, place int, t *task, gist []string) float64 {
	score := r.substance(p) + 3*check.Coverage(r.Language.Terms(p.Text), gist) + 3/float64(1+place)
	if opener := language.Bare(p.Text); opener != language.Capitalise(opener) {
		score -= 3
	} else if p.Previous() == nil {
		score++
	}
	if len(check.Quantities(p.Text)) > 0 {
		score += 0.5
	}
	leans := r.leansOnPrevious(p) || r.Language.Contrast.Starts(p.Text) || r.Language.Cues.Linker.Starts(p.Text)
	if leans && (p.Previous() == nil || !r.isQuoted(p.Previous(), t.finding.Claims...)) {
		score -= 2
	}
	return score
}
