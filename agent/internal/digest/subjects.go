package digest

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
)

// subjects gives the two things that a theme joins, or none. A page with both in its title shows that they are one.
func (m *material) subjects() []string {
	lang := m.Pages.Language
	theme := lang.Terms(m.Theme)
	hasBoth := func(doc *evidence.Document) bool { return hasAll(lang.Terms(doc.Subject), theme) }
	if before, _, after, isJoined := lang.And.Cut(m.Theme); isJoined && !slices.ContainsFunc(m.docs, hasBoth) {
		return []string{before, after}
	}
	return nil
}

// isOnOneSubject reports whether a page's title is one of the theme's subjects.
func (m *material) isOnOneSubject(doc []*point) bool {
	return slices.ContainsFunc(m.subjects(), func(subject string) bool { return m.isTitled(doc[0], subject) })
}

// isTitled lets a title have other words of the theme, since two subjects may share a noun.
func (m *material) isTitled(p *point, subject string) bool {
	title, terms := p.lang.Terms(p.Doc.Subject), m.Pages.Language.Terms(subject)
	theme := m.Pages.Language.Terms(m.Theme)
	return len(terms) > 0 && hasAll(title, terms) && hasAll(theme, title)
}

// unheard gives the subject that the points leave out, where the other has a page of its own.
func (m *material) unheard(points []*point) (missing []string) {
	subjects := m.subjects()
	for i, subject := range subjects {
		terms := m.Pages.Language.Terms(subject)
		isOnIt := func(p *point) bool { return m.isTitled(p, subject) || hasAll(p.Terms(), terms) }
		isOnOther := func(p *point) bool { return m.isTitled(p, subjects[1-i]) }
		if slices.ContainsFunc(points, isOnOther) && !slices.ContainsFunc(points, isOnIt) {
			missing = append(missing, strings.TrimSpace(subject))
		}
	}
	return missing
}

// hasAll lets long terms differ in their endings, since a stemmer misses borrowed plurals.
func hasAll(terms, wanted []string) bool {
	const leastStem, longestEnding = 6, 2
	return !slices.ContainsFunc(wanted, func(want string) bool {
		return !slices.ContainsFunc(terms, func(term string) bool {
			stem := max(len(term), len(want)) - longestEnding
			return term == want || stem >= leastStem && min(len(term), len(want)) >= stem && term[:stem] == want[:stem]
		})
	})
}
