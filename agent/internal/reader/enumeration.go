package reader

import (
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// longestEnumeration is in bytes. Of a longer one, only what the model has chosen is given.
const longestEnumeration = 900

// enumeration gives the page's own list for a sentence that retells several of its entries, since a retelling leaves
// some out and blurs the rest. isRetoldWhole reports that this one has them all.
func (v verifier) enumeration(sentence string) (statements []evidence.Statement, isRetoldWhole bool) {
	const leastShare = 0.5
	said, asked, shown := rank.Terms(sentence), rank.Terms(v.brief.Question), v.brief.passages()
	isRetold := func(entry *evidence.Passage) bool {
		own := slices.DeleteFunc(v.reader.Language.Terms(entry.Text), func(term string) bool { return slices.Contains(asked, term) })
		return len(own) > 0 && slices.Contains(shown, entry) && check.Coverage(own, said) >= leastShare
	}
	most := 1
	for _, quote := range slices.CompactFunc(slices.Clone(v.brief.Quotes), func(a, b evidence.Quote) bool { return a.Doc() == b.Doc() }) {
		for _, list := range quote.Doc().Enumerations() {
			entries := list.Entries.Passages()
			retold := len(slices.DeleteFunc(slices.Clone(entries), func(p *evidence.Passage) bool { return !isRetold(p) }))
			if retold > most && len(evidence.Quote(entries).Text()) <= longestEnumeration {
				statements, isRetoldWhole, most = copyEnumeration(list), retold == len(entries), retold
			}
		}
	}
	return statements, isRetoldWhole
}

func copyEnumeration(list evidence.Enumeration) []evidence.Statement {
	statements := []evidence.Statement{{Text: list.Opening.Text, Quotes: []evidence.Quote{{list.Opening}}}}
	entries := list.Entries.Quote()
	if entries[0].Kind == page.ListItem {
		return append(statements, evidence.Statement{Quotes: []evidence.Quote{entries}})
	}
	for _, entry := range entries {
		statements = append(statements, evidence.Statement{Text: entry.Text, Quotes: []evidence.Quote{entries}, IsItem: true})
	}
	return statements
}
