package digest

import (
	"context"
	"maps"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/checklist"
)

// introductionWords is the length of a report of which an introduction takes half. It takes more of a shorter one.
const introductionWords = 600

// summary sums up the user's documents, or as a briefing what a search found.
type summary struct {
	*material
	parts []*part
	room  length
	// hasHeadings is set when the documents gave some.
	hasHeadings bool
	// opening has the points that the model would begin with, where the documents have no introduction of their own.
	opening       []*point
	disagreements *conflicts
}

func newSummary(ctx context.Context, m *material) form {
	if !m.isCovered(ctx) {
		return nil
	} else if areMinutes(ctx, m) {
		return newMinutes(m)
	}
	points := m.relevant()
	if len(points) == 0 {
		return nil
	}
	if m.Audience != "" { // Short sentences are the ones that anybody can follow.
		for _, p := range points {
			p.merit *= min(1, sentenceWords/float64(2*p.words()))
		}
	}
	s := &summary{material: m, parts: m.outline(points), room: m.length(points)}
	if len(m.docs) == 1 {
		s.parts = weightiest(s.parts, int(s.room.expected())/(2*sentenceWords))
	}
	s.hasHeadings = slices.ContainsFunc(s.parts, func(part *part) bool { return part.heading != "" })
	if s.isIntroduced() {
		s.parts[0].share = max(s.parts[0].share, introductionWords/s.room.expected())
		s.parts[0].points[0].merit *= retold * retold // It says what all the rest is about.
	}
	if m.isSearched && m.Length == 0 {
		s.disagreements = disagreementsAmong(m, points)
	}
	return s
}

func (s *summary) isIntroduced() bool {
	return len(s.parts) > 1 && s.parts[0].heading == "" && s.parts[0].points[0].isIntroduction
}

// isPlain reports whether the report is too short for headings: by its asked form, or for those that the model would have to write.
func (s *summary) isPlain() bool {
	isShort := s.room.words < fewestWords || !s.hasHeadings && s.room.words < paragraphWords*len(s.parts)
	return s.Unit != checklist.Bullets && (isShort || s.Length > 0 && (s.Unit == checklist.Sentences || s.Unit == checklist.Paragraphs))
}

func (s *summary) tasks() []task {
	tasks := s.readings(s.parts, s.room, !s.isPlain() && s.Unit != checklist.Bullets)
	if len(tasks) > 1 && !s.isIntroduced() && !s.isPlain() && s.Unit != checklist.Bullets {
		tasks = slices.Insert(tasks, 0, task{do: s.open, cost: writingCost})
	}
	if len(tasks) > 0 {
		tasks[0].urgency = needed
	}
	if s.disagreements != nil {
		tasks = append(tasks, s.disagreements.checks(0)...)
	}
	return tasks
}

// open has the model sum up how the parts begin.
func (s *summary) open(ctx context.Context) bool {
	const sentences, fromEach = 3, 4
	var best []*point
	var starts []*part
	for _, whole := range s.parts {
		starts = append(starts, &part{points: first(whole.points, fromEach), share: whole.share})
	}
	chosen := choose(starts, length{words: fewestWords})
	for _, part := range starts {
		best = append(best, chosen.picks(part.points)...)
	}
	if len(best) > sentences {
		s.opening = first(s.model.sumUp(ctx, best, sentences, retold), sentences)
	}
	return len(s.opening) > 0
}

func (s *summary) layOut() evidence.Finding {
	const fewestUnderHeading = 2.5
	chosen := choose(s.parts, s.grown(s.room))
	gaps := s.unheard(slices.Collect(maps.Keys(chosen)))
	claims := chosen.paragraphs("", chosen.picks(s.opening))
	// A part without a heading would seem to belong under the one before.
	isRunIn := float64(len(chosen)) < fewestUnderHeading*float64(len(s.parts)) ||
		slices.ContainsFunc(s.parts[1:], func(part *part) bool { return part.heading == "" && len(chosen.picks(part.points)) > 0 })
	var all []*point
	last := ""
	for _, part := range s.parts {
		picks := where(chosen.picks(part.points), func(p *point) bool { return !slices.Contains(s.opening, p) })
		switch {
		case len(picks) == 0:
		case s.isPlain():
			all = append(all, picks...)
		case s.Unit == checklist.Bullets && (isRunIn || s.Length > 0):
			claims = append(claims, chosen.items("", picks, s.sourceLabel)...)
		case s.Unit == checklist.Bullets:
			claims = append(claims, chosen.items(part.heading, picks, unlabelled)...)
		case isRunIn:
			paragraphs := chosen.paragraphs("", picks)
			if part.heading != last {
				paragraphs[0].Label, last = part.heading, part.heading
			}
			claims = append(claims, paragraphs...)
		default:
			claims = append(claims, chosen.paragraphs(part.heading, picks)...)
		}
	}
	claims = append(claims, s.plainly(chosen, all)...)
	if s.disagreements != nil {
		claims = append(claims, s.disagreements.claims(s.Pages.Language.Labels.Disagree)...)
	}
	return evidence.Finding{Claims: claims, Gaps: gaps}
}

// plainly gives as many paragraphs as were asked for.
func (s *summary) plainly(chosen selection, picks []*point) []evidence.Claim {
	if s.Unit != checklist.Paragraphs || s.Length == 0 {
		return chosen.paragraphs("", picks)
	}
	claims := make([]evidence.Claim, min(len(picks), s.Length))
	for i, p := range picks {
		claim := &claims[i*len(claims)/len(picks)]
		claim.Statements = append(claim.Statements, chosen.statements(p)...)
	}
	return claims
}

// sourceLabel names a point's document, where the user gave several.
func (m *material) sourceLabel(p *point) string {
	if m.isSearched || len(m.docs) == 1 {
		return ""
	}
	return m.nameOf(p.Doc)
}
