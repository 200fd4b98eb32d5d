package index

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	// postingsPerTerm bounds how many documents each term of a query puts forward.
	postingsPerTerm = 2000
	// shortlist is how many of those are scored exactly, beyond the number asked for.
	shortlist = 150
)

// Match is a document that a search found.
type Match struct {
	Key, Title, Snippet string
	id                  int64
	score               float64
}

// queryTerm is a term with its inverse document frequency.
type queryTerm struct {
	text   string
	rarity float64
}

// search is one query on one snapshot of the index.
type search struct {
	tx     *sql.Tx
	scopes []string
	// filter is the end of an FTS5 expression that keeps to the scopes.
	filter    string
	documents int
	terms     []queryTerm
	estimates map[int64]float64
}

// Search ranks the documents that hold any word of query by BM25, ties by key. It sees only the given
// scopes, which must not overlap, in its statistics too. The scope "" is the whole index.
func (x *Index) Search(ctx context.Context, query string, scopes []string, limit int) ([]Match, error) {
	tx, err := x.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }()
	s := &search{tx: tx, scopes: scopes, estimates: map[int64]float64{}}
	matches, err := s.run(query, limit)
	return matches, cmp.Or(ctx.Err(), err)
}

func (s *search) run(query string, limit int) ([]Match, error) {
	if err := s.measureScopes(); err != nil || s.documents == 0 || limit <= 0 {
		return nil, err
	}
	limit = min(limit, s.documents)
	for _, term := range queryTerms(query) {
		if err := s.gather(term, max(postingsPerTerm, limit)); err != nil {
			return nil, err
		}
	}
	matches, err := s.score(limit + shortlist)
	if err != nil {
		return nil, err
	}
	matches = matches[:min(limit, len(matches))]
	for i := range matches {
		var text string
		err := s.tx.QueryRow("select title, text from contents where id = ?", matches[i].id).Scan(&matches[i].Title, &text)
		if err != nil {
			return nil, err
		}
		matches[i].Snippet = snippet(text, s.terms)
	}
	return matches, nil
}

func (s *search) measureScopes() error {
	size := func(scope string) (documents int, err error) {
		err = s.tx.QueryRow("select coalesce(sum(documents), 0) from scopes where name = ?", scope).Scan(&documents)
		return documents, err
	}
	var tokens []string
	for _, scope := range s.scopes {
		documents, err := size(scope)
		if err != nil {
			return err
		}
		s.documents += documents
		tokens = append(tokens, scopeToken(scope))
	}
	all, err := size("")
	if s.documents < all {
		s.filter = " AND (" + strings.Join(tokens, " OR ") + ")"
	}
	return err
}

// gather adds a rough score to at most budget documents: those in which term weighs most.
func (s *search) gather(term string, budget int) error {
	var tiers [len(tierFloors)]string
	holders := 0
	for tier := range tiers {
		// A term holds only characters of words, so it cannot end the quoted string.
		match := `"` + termToken(term, tier) + `"` + s.filter
		room, count := max(budget-holders, 0), 0
		err := s.tx.QueryRow(`select count(*), coalesce(group_concat(rowid, ' '), '')
			from (select rowid from postings where postings match ? limit ?)`, match, room).Scan(&count, &tiers[tier])
		if err == nil && count == room {
			err = s.tx.QueryRow("select count(*) from postings where postings match ?", match).Scan(&count)
		}
		if err != nil {
			return err
		}
		holders += count
	}
	rarity := math.Log(1 + (float64(s.documents-holders)+0.5)/(float64(holders)+0.5))
	s.terms = append(s.terms, queryTerm{term, rarity})
	ceiling := 255.0
	for tier, ids := range tiers {
		floor := float64(tierFloors[tier])
		for field := range strings.FieldsSeq(ids) {
			id, err := strconv.ParseInt(field, 10, 64)
			if err != nil {
				return err
			}
			s.estimates[id] += rarity * (floor + ceiling) / 2
		}
		ceiling = floor
	}
	return nil
}

// score orders the n most promising documents by their exact scores.
func (s *search) score(n int) ([]Match, error) {
	var promising []Match
	for id, estimate := range s.estimates {
		promising = append(promising, Match{id: id, score: estimate})
	}
	slices.SortFunc(promising, func(a, b Match) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id)) })
	read, err := s.tx.Prepare("select key, weights, scopes from documents join contents using (id) where id = ?")
	if err != nil {
		return nil, err
	}
	var matches []Match
	for _, candidate := range promising[:min(n, len(promising))] {
		match := Match{id: candidate.id}
		var packed, scopes []byte
		if err := read.QueryRow(match.id).Scan(&match.Key, &packed, &scopes); err != nil {
			return nil, errors.Join(err, read.Close())
		}
		for _, term := range s.terms {
			match.score += term.rarity * float64(weights(packed).of(term.text))
		}
		// The filter went by hashes; this goes by names.
		if slices.ContainsFunc(strings.Split(string(scopes), "\x00"), s.inScope) {
			matches = append(matches, match)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Key, b.Key)) })
	return matches, read.Close()
}

func (s *search) inScope(scope string) bool { return slices.Contains(s.scopes, scope) }
