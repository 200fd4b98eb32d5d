package corpus

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// How many results of a search are read.
const (
	ManyPages = 8
	FewPages  = 4
)

const (
	// mostSearches bounds one item's queries, because live engines block after a few.
	mostSearches = 24
	// longestQuery is in words.
	longestQuery = 32
)

// Gather searches, and reads the start and up to so many of the results. It gives those that could be read, best first.
func (c *Corpus) Gather(ctx context.Context, query string, pages int) []*evidence.Document {
	if c.Closed {
		return c.Docs()
	}
	return c.Read(ctx, c.toRead(c.search(ctx, query), pages)...)
}

// Prefetch loads what a first Gather of ManyPages will read.
func (s *Store) Prefetch(ctx context.Context, query string) {
	c := New(s, func(string, string, string) {})
	s.load(ctx, s.toRead(c.search(ctx, query), ManyPages))
}

// toRead takes every hit among the user's files, which cost next to nothing to read.
func (s *Store) toRead(hits []string, pages int) (addresses []string) {
	if s.Start != "" {
		addresses = append(addresses, s.Start)
	}
	for i, hit := range hits {
		if i < pages || s.Sources.Private(hit) {
			addresses = append(addresses, hit)
		}
	}
	return addresses
}

// search gives the addresses of the hits. It never puts the same query twice.
func (c *Corpus) search(ctx context.Context, text string) []string {
	query := c.queryFor(text)
	key := query.Site + " " + strings.Join(c.Language.Terms(query.Text), " ")
	if hits, isKnown := c.queries[key]; isKnown || ctx.Err() != nil || len(c.queries) >= mostSearches {
		return hits
	}
	c.log("search", query.Text, "")
	found, err := c.Store.search(ctx, query)
	c.noteSearch(found.Attempts, err)
	c.notePassages(found.Passages)
	c.queries[key] = addressesOf(found)
	return c.queries[key]
}

func addressesOf(found sources.Found) (addresses []string) {
	for _, hit := range found.Hits {
		addresses = append(addresses, hit.URL)
	}
	return addresses
}

func (c *Corpus) queryFor(text string) sources.Query {
	words := strings.Fields(strings.NewReplacer("(", "", ")", "").Replace(text))
	text = strings.TrimRight(strings.Join(words[:min(len(words), longestQuery)], " "), "?.")
	return sources.Query{Text: text, Keywords: c.keywords(text), Site: c.Site, Language: c.Language.Code, Private: c.isRevealing(text)}
}

// keywords are ordered for an engine that needs every word to match: names first, then long words.
func (c *Corpus) keywords(text string) (words []string) {
	for _, word := range c.Language.Keywords(text) {
		if !slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(word, other) }) {
			words = append(words, word)
		}
	}
	weight := func(word string) int {
		if language.IsCapitalised(word) {
			return len(text)
		}
		return len(word)
	}
	slices.SortStableFunc(words, func(a, b string) int { return weight(b) - weight(a) })
	return words
}

// isRevealing reports whether a query has a word that the user did not type, and that a confidential document may have given.
func (c *Corpus) isRevealing(query string) bool {
	given, private := rank.Terms(c.UserWords), rank.Terms(c.PrivateWords)
	return !c.LibraryInQueries && slices.ContainsFunc(c.Language.Terms(query), func(term string) bool {
		return !slices.Contains(given, term) && (slices.Contains(private, term) || c.mayBeConfidential(term))
	})
}

// mayBeConfidential also holds for a number that no public page has, since it may have been worked out from the others.
func (c *Corpus) mayBeConfidential(term string) bool {
	if !slices.ContainsFunc(c.docs, func(doc *evidence.Document) bool { return doc.Confidential }) {
		return false
	}
	isPublic := false
	for _, doc := range c.docs {
		hasTerm := doc.Share([]string{term}) > 0
		if doc.Confidential && hasTerm {
			return true
		}
		isPublic = isPublic || hasTerm
	}
	return !isPublic && strings.ContainsFunc(term, unicode.IsDigit)
}

// KeepToMaker limits the corpus to the best-ranked site whose domain is a word of the maker's name or of the question,
// or a longer form of one by a few letters. Without such a site it reports whether there are files of the user's,
// which are taken for what they are said to be.
func (c *Corpus) KeepToMaker(ctx context.Context, maker, question string) bool {
	names := c.Language.Keywords(maker)
	names = append(names, strings.Join(names, ""))
	hits := c.search(ctx, question)
	if c.Site = cmp.Or(siteNamed(hits, names), siteNamed(hits, c.Language.Keywords(question))); c.Site == "" && maker != "" {
		c.Site = siteNamed(c.search(ctx, maker), names)
	}
	return c.Site != "" || slices.ContainsFunc(hits, c.Sources.Private)
}

func siteNamed(addresses, names []string) string {
	for _, slack := range []int{0, 2} {
		for _, address := range addresses {
			site := evidence.SiteOf(address)
			label, _, _ := strings.Cut(site, ".")
			isLabel := func(name string) bool {
				rest, isPrefix := strings.CutPrefix(label, strings.ToLower(name))
				return isPrefix && len(rest) <= slack && len(name) > 3*len(rest)
			}
			if site != address && slices.ContainsFunc(names, isLabel) {
				return site
			}
		}
	}
	return ""
}
