package research

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/prompts"
	"github.com/localbrowse/localbrowse/tools/page"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// excerptWords is how much of a document the model reads for each passage that its settings allow.
const excerptWords = 25

// tabulate adds the row of one more document, so that a stop loses no row. The task stays pending until the last.
func (r *Run) tabulate(ctx context.Context, t *task) evidence.Finding {
	if t.files == nil {
		t.files = r.filesFor(ctx, t)
	}
	if t.attempts = mostAttempts; len(t.files) == 0 {
		r.refuse("no_files", t.Question, "the run has no documents; name their folder with --library")
		return evidence.Finding{State: checklist.NotFound}
	}
	finding := t.finding
	file := t.files[len(finding.Files)]
	claims, problem := r.rowOf(ctx, t, file)
	if ctx.Err() == nil && r.modelErr == nil {
		finding.Files, finding.Claims = append(finding.Files, evidence.File{Name: file.Name, Problem: problem}), append(finding.Claims, claims...)
	}
	left := len(t.files) - len(finding.Files)
	t.isPending, finding.State, finding.Gaps = left > 0 && r.modelErr == nil, r.stateByCode(), nil
	switch {
	case left > 0:
		finding.State, finding.Gaps = checklist.Partial, []string{fmt.Sprintf(r.Language.Notes.Left, left)}
	case len(finding.Claims) == 0:
		finding.State = checklist.Partial
	}
	return finding
}

// filesFor gives the library's documents, or only those of the type that the item names.
func (r *Run) filesFor(ctx context.Context, t *task) []sources.File {
	files, err := r.Sources.Files(ctx)
	if err != nil {
		r.log("read", t.Members, err.Error())
	}
	isOtherType := func(file sources.File) bool {
		return !check.Mentions(t.Members, strings.TrimPrefix(path.Ext(file.Name), "."), r.Language)
	}
	if ofType := slices.DeleteFunc(slices.Clone(files), isOtherType); len(ofType) > 0 {
		return ofType
	}
	return files
}

func (r *Run) rowOf(ctx context.Context, t *task, file sources.File) (claims []evidence.Claim, problem string) {
	if file.Problem != "" {
		return nil, file.Problem
	}
	docs := r.read(ctx, []string{file.URL})
	if len(docs) == 0 {
		return nil, r.whySkipped(file.URL)
	}
	lines := linesOf(docs[0])
	var open []string
	for _, aspect := range t.Aspects {
		if value, line := r.labelled(lines, aspect); line != nil {
			claims = append(claims, evidence.Claim{Subject: file.Name, Aspect: aspect, Value: value, Support: []evidence.Quote{{line}}})
		} else {
			open = append(open, aspect)
		}
	}
	// One excerpt serves all that is left, so the server's cache pays for it once.
	excerpt := r.excerptFor(ctx, lines, open)
	for _, aspect := range open {
		value, line := r.readCell(ctx, aspect, excerpt)
		if line == nil {
			value, line = r.soleAmount(excerpt, aspect)
		}
		if line != nil {
			claims = append(claims, evidence.Claim{Subject: file.Name, Aspect: aspect, Value: value, Support: []evidence.Quote{{line}}})
		}
	}
	return claims, ""
}

// linesOf gives a document's passages and its headings, since a letterhead is one.
func linesOf(doc *evidence.Document) []*evidence.Passage {
	lines := slices.Clone(doc.Passages)
	for i, block := range doc.Blocks {
		if block.Kind == page.Heading {
			lines = append(lines, evidence.Section{Doc: doc, Start: i, End: i + 1}.Quote()...)
		}
	}
	slices.SortStableFunc(lines, func(a, b *evidence.Passage) int { return a.Block - b.Block })
	return lines
}

// labelled gives the one value that stands under the aspect's own name, or else under a longer form of it.
func (r *Run) labelled(lines []*evidence.Passage, aspect string) (value string, line *evidence.Passage) {
	wanted := r.Language.Terms(aspect)
	for _, extraWords := range []int{0, 1} {
		var values []string
		for _, p := range lines {
			for _, field := range p.Fields() {
				label := r.Language.Terms(field.Label)
				if len(wanted) > 0 && len(label) == len(wanted)+extraWords && check.Coverage(wanted, label) == 1 && !slices.Contains(values, field.Value) {
					value, line, values = field.Value, p, append(values, field.Value)
				}
			}
		}
		if len(values) == 1 && len(strings.Fields(value)) <= longestValue && (extraWords == 0 || len(check.Quantities(value)) > 0 == r.wantsNumber(aspect)) {
			return value, line
		}
		if len(values) > 0 {
			break
		}
	}
	return "", nil
}

func (r *Run) wantsNumber(aspect string) bool {
	return r.Language.Total.In(aspect) || r.Language.MeasureIn(aspect) != nil || r.Language.Count.In(aspect)
}

func (r *Run) cellQuestion(aspect string) string {
	if r.Language.Ask.Starts(r.Language.Preposition.Trim(aspect)) || r.Language.Auxiliary.Starts(aspect) {
		return aspect
	}
	return fmt.Sprintf(r.Language.Notes.Value, aspect)
}

// excerptFor takes each aspect's best lines in turn, and gives them in the document's order.
func (r *Run) excerptFor(ctx context.Context, lines []*evidence.Passage, aspects []string) []candidate {
	var rankings [][]candidate
	for _, aspect := range aspects {
		rankings = append(rankings, r.rankLines(ctx, r.cellQuestion(aspect), lines))
	}
	var excerpt []candidate
	room := excerptWords * (r.Settings.Passages + len(aspects) - 1)
	for place := 0; place < shortlist && room > 0; place++ {
		for _, ranked := range rankings {
			if place >= len(ranked) || slices.ContainsFunc(excerpt, func(c candidate) bool { return c.Passage == ranked[place].Passage }) {
				continue
			}
			if room -= len(strings.Fields(capped(ranked[place].Reading()))); room >= 0 || place == 0 {
				excerpt = append(excerpt, ranked[place])
			}
		}
	}
	slices.SortStableFunc(excerpt, func(a, b candidate) int { return cmp.Or(a.Block-b.Block, a.Index-b.Index) })
	return excerpt
}

// rankLines scores a long document's opening, its end, and the lines with the question's words.
func (r *Run) rankLines(ctx context.Context, question string, lines []*evidence.Passage) []candidate {
	const edge = 6
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Reading()
	}
	listed := make([]candidate, len(lines))
	for i, score := range rank.NewIndex(texts).Scores(r.keywords(question)) {
		if listed[i] = (candidate{Passage: lines[i], score: score}); i < edge || i >= len(lines)-edge {
			listed[i].score++
		}
	}
	sortByScore(listed)
	listed, texts = first(listed, shortlist), texts[:0]
	for _, c := range listed {
		texts = append(texts, c.Reading())
	}
	for i, score := range r.score(ctx, question, texts) {
		if listed[i].score = score; listed[i].Passage == lines[0] {
			listed[i].score += 3
		}
	}
	sortByScore(listed)
	return listed
}

// readCell has the model copy a value from the excerpt. The line is nil when it copied none of the type asked for.
func (r *Run) readCell(ctx context.Context, aspect string, excerpt []candidate) (value string, line *evidence.Passage) {
	question := r.cellQuestion(aspect)
	texts := make([]string, len(excerpt))
	for i, c := range excerpt {
		texts[i] = capped(c.Reading())
	}
	if len(excerpt) == 0 || !r.hasModel() {
		return "", nil
	}
	r.log("choose", question, "in "+excerpt[0].Doc.Title)
	reply, _ := r.write(ctx, "copy", prompts.Fields{Passages: texts, Question: question}, phraseTokens)
	at, value := r.locate(reply.Text, question, excerpt)
	if value == "" || !check.WantedBy(question, r.Language).HeldBy(value) || r.wantsNumber(aspect) && len(check.Quantities(value)) == 0 {
		r.refuse("not_copied", question, fmt.Sprintf("the model's reply, %q, is no answer from the document", clip(reply.Text, 12)))
		return "", nil
	}
	// A small model often copies the clause around an amount.
	if amounts := amountsInText(value); r.wantsNumber(aspect) && len(amounts) > 0 && amounts[0].Dimension() != "" {
		value = amounts[0].text
	}
	return value, excerpt[at].Passage
}

// soleAmount gives the amount of the one clause that has the most of an aspect's words, at least half, and just one
// amount with a unit.
func (r *Run) soleAmount(excerpt []candidate, aspect string) (value string, line *evidence.Passage) {
	most, holders := 0.5, 0
	for _, c := range excerpt {
		for _, clause := range r.clausesOf(c.Reading()) {
			share, amounts := check.Coverage(r.Language.Terms(aspect), rank.Terms(clause)), amountsInText(clause)
			if share < most || len(amounts) != 1 || amounts[0].Dimension() == "" || r.Language.Negation.In(clause) {
				continue
			}
			if share > most {
				holders = 0
			}
			most, holders, value, line = share, holders+1, amounts[0].text, c.Passage
		}
	}
	if holders != 1 {
		return "", nil
	}
	return value, line
}
