package score

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/regression/internal/answer"
	"github.com/localbrowse/localbrowse/internal/regression/internal/words"
)

const nobody = -1

// members gives each claim one subject, so that a sentence which mentions three names counts for one.
func (j *judge) members(expect *Members) {
	if expect == nil {
		return
	}
	names := slices.Concat(expect.Of, expect.Not)
	named, described := map[int]bool{}, map[int]bool{}
	subject := nobody
	for _, claim := range j.answer.Claims {
		subject = subjectOf(claim, names, subject)
		switch {
		case subject >= len(expect.Of):
			j.fail(Condition, "%s does not meet the conditions", excerpt(names[subject].String()))
		case subject != nobody:
			named[subject] = true
			if expect.Each.In(strings.TrimPrefix(claim.Text, claim.Lead)) {
				described[subject] = true
			}
		}
	}
	if len(named) < expect.Count {
		j.fail(Facts, "names %d of %d distinct members", len(named), expect.Count)
	} else if len(described) < expect.Count {
		j.fail(Facts, "only %d of %d members have a claim that says %s", len(described), expect.Count, excerpt(expect.Each.String()))
	}
}

// subjectOf is the member that a claim's bold lead or nearest label names, or else the first in its text.
func subjectOf(claim answer.Statement, names []words.Pattern, previous int) int {
	if claim.Continues && claim.Form != answer.Prose {
		return previous
	}
	for _, label := range append([]string{claim.Lead}, claim.Labels...) {
		if subject := firstNamed(label, names); subject != nobody {
			return subject
		}
	}
	if claim.Form == answer.Item && claim.Lead != "" {
		return nobody
	}
	subject := firstNamed(claim.Text, names)
	if subject == nobody && claim.Continues {
		return previous
	}
	return subject
}

func firstNamed(text string, names []words.Pattern) int {
	first, firstAt := nobody, 0
	for i, name := range names {
		if at := name.Index(text); at >= 0 && (first == nobody || at < firstAt) {
			first, firstAt = i, at
		}
	}
	return first
}
