package table

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// longestSample is how much of a cell a model sees in an outline, in bytes.
const longestSample = 32

// Question is what is asked of a table, with the cells that share its words.
type Question struct {
	Text string
	// all has every term of the text, and terms those of its keywords.
	all, terms []string
	// mentions has the best for each column, of its cells of text.
	mentions map[*Column][]mention
	// spans are offered to a form. The implied are too loose for that, and only ever one of a few candidates.
	spans, implied []span
}

// mention is a cell that has keywords of a question. It isWhole if the question has all of the cell.
type mention struct {
	text    string
	shared  []string
	isWhole bool
}

// Ask looks for the words of a question in the table.
func (t *Table) Ask(text string) Question {
	const mostMentions = 3
	q := Question{Text: text, all: rank.Terms(text), terms: t.lang.Terms(text), mentions: map[*Column][]mention{}}
	for _, c := range t.Columns {
		var best []mention
		mentionOf := remembering(q.mentionOf)
		for _, row := range t.rows {
			if c.kind != texts && c.has(row) {
				continue
			}
			m := mentionOf(c.text(row))
			if len(m.shared) > 0 && !slices.ContainsFunc(best, m.isCoveredBy) {
				best = append(slices.DeleteFunc(best, func(other mention) bool { return other.isCoveredBy(m) }), m)
				slices.SortStableFunc(best, func(a, b mention) int { return b.weight() - a.weight() })
				best = first(best, mostMentions)
			}
		}
		q.mentions[c] = best
	}
	q.spans = spanFinder{t}.spansOf(q)
	q.implied = spanFinder{t}.impliedBy(q)
	return q
}

func (q Question) mentionOf(text string) mention {
	m := mention{text: text}
	if slices.ContainsFunc(q.terms, func(term string) bool { return mayHave(text, term) }) {
		terms := rank.Terms(text)
		m.shared = slices.DeleteFunc(slices.Clone(q.terms), func(term string) bool { return !slices.Contains(terms, term) })
		m.isWhole = evidence.Holds(q.all, terms)
	}
	return m
}

func (m mention) weight() int {
	if m.isWhole {
		return 2*len(m.shared) + 1
	}
	return 2 * len(m.shared)
}

func (m mention) isCoveredBy(other mention) bool {
	isOwn := func(term string) bool { return !slices.Contains(other.shared, term) }
	return m.weight() <= other.weight() && !slices.ContainsFunc(m.shared, isOwn)
}

// Outline gives a line for each column, with a few of its values: those that the question mentions, then the first.
// Its length does not depend on the number of rows.
func (t *Table) Outline(q Question) (lines []string) {
	const mostColumns = 24
	columns := slices.Clone(t.Columns)
	if len(columns) > mostColumns {
		weight := func(c *Column) int { return len(q.mentionOf(c.Name).shared) + len(q.mentions[c]) }
		slices.SortStableFunc(columns, func(a, b *Column) int { return weight(b) - weight(a) })
	}
	for _, c := range first(columns, mostColumns) {
		lines = append(lines, c.Name+": "+strings.Join(t.samples(c, q.mentions[c]), " | "))
	}
	return lines
}

// samples gives all the values of a column of a few short categories.
func (t *Table) samples(c *Column, mentions []mention) (values []string) {
	const rowsSeen, fewValues, fewBytes = 200, 6, 60
	for _, m := range mentions {
		values = append(values, m.text)
	}
	rows := first(t.rows, rowsSeen)
	for _, row := range rows {
		if text := c.text(row); !isBlank(text) && !slices.Contains(values, text) {
			values = append(values, text)
		}
	}
	if c.kind != texts || len(values) > fewValues || len(strings.Join(values, "")) > fewBytes {
		values = first(values, max(len(mentions), 1))
	}
	for i := range values {
		values[i] = evidence.Clip(values[i], longestSample)
	}
	return values
}
