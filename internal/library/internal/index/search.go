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

	"github.com/localbrowse/localbrowse/internal/stem"
)

const (
	// postingsPerTerm bounds how many documents each term of a query puts forward.
	postingsPerTerm = 2000
	// shortlist is how many of those are scored exactly, beyond the number asked for.
	shortlist = 150
)

// Everything is the scope that holds the whole index.
const Everything = ""

// Words is a search by words.
type Words struct {
	Text string
	// Scopes must not overlap. The search sees only their documents, in its statistics too.
	Scopes []string
	// Only, if set, tells those of them that may be found.
	Only  func(key string) bool
	Limit int
}

// Match is a document that a search found.
type Match struct {
	Key, Title, Snippet string
	// Coverage is the share of the query's words that it has, each weighed by its rarity.
	Coverage float64
	// HasCode is set when the query has codes, and the document has all their parts.
	HasCode bool
	id      int64
	score   float64
}

// search is one query on one snapshot of the index.
type search struct {
	tx     *sql.Tx
	scopes []string
	// filter is the end of an FTS5 expression that keeps to the scopes.
	filter string
	// only, unless it is nil, has the ids that may be found.
	only      map[int64]bool
	documents int
	words     []queryWord
	estimates map[int64]float64
}

// Search ranks the documents that hold any word of a query by BM25, ties by key.
func (x *Index) Search(ctx context.Context, query Words) ([]Match, error) {
	tx, err := x.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = tx.Rollback() }()
	s := &search{tx: tx, scopes: query.Scopes, estimates: map[int64]float64{}}
	matches, err := s.run(query)
	return matches, cmp.Or(ctx.Err(), err)
}

func (s *search) run(query Words) ([]Match, error) {
	if err := s.measureScopes(); err != nil || s.documents == 0 || query.Limit <= 0 {
		return nil, err
	}
	limit := min(query.Limit, s.documents)
	budget := max(postingsPerTerm, limit)
	languages, err := column[stem.Language](s.tx.Query("select code from languages"))
	if err == nil && query.Only != nil {
		budget, err = s.documents, s.keepTo(query.Only)
	}
	if err != nil {
		return nil, err
	}
	for _, word := range queryWords(query.Text, languages) {
		if err := s.gather(word, budget); err != nil {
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
		matches[i].Snippet = snippet(text, s.words)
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
	all, err := size(Everything)
	if s.documents < all {
		s.filter = " AND (" + strings.Join(tokens, " OR ") + ")"
	}
	return err
}

func (s *search) keepTo(admit func(key string) bool) error {
	s.only = map[int64]bool{}
	rows, err := s.tx.Query("select id, key from documents")
	return eachRow(rows, err, func() (err error) {
		var id int64
		var key string
		if err = rows.Scan(&id, &key); err == nil && admit(key) {
			s.only[id] = true
		}
		return err
	})
}

// gather adds a rough score to the documents in which a word weighs most: at most budget for each of its terms.
func (s *search) gather(word queryWord, budget int) error {
	weights, holders := map[int64]float64{}, 0
	for _, term := range word.terms {
		count, err := s.weigh(term, budget, weights)
		if err != nil {
			return err
		}
		holders = max(holders, count)
	}
	word.rarity = math.Log(1 + (float64(s.documents-holders)+0.5)/(float64(holders)+0.5))
	s.words = append(s.words, word)
	for id, weight := range weights {
		if s.only == nil || s.only[id] {
			s.estimates[id] += word.rarity * weight
		}
	}
	return nil
}

// weigh raises documents' weights to about that of a term in them, and counts all that hold it.
func (s *search) weigh(term string, budget int, weights map[int64]float64) (holders int, err error) {
	ceiling := 255.0
	for tier, floor := range tierFloors {
		// A term holds only characters of words, so it cannot end the quoted string.
		match := `"` + termToken(term, tier) + `"` + s.filter
		room, count, ids := max(budget-holders, 0), 0, ""
		err := s.tx.QueryRow(`select count(*), coalesce(group_concat(rowid, ' '), '')
			from (select rowid from postings where postings match ? limit ?)`, match, room).Scan(&count, &ids)
		if err == nil && count == room {
			err = s.tx.QueryRow("select count(*) from postings where postings match ?", match).Scan(&count)
		}
		if err != nil {
			return 0, err
		}
		for field := range strings.FieldsSeq(ids) {
			id, err := strconv.ParseInt(field, 10, 64)
			if err != nil {
				return 0, err
			}
			weights[id] = max(weights[id], (float64(floor)+ceiling)/2)
		}
		holders, ceiling = holders+count, float64(floor)
	}
	return holders, nil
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
		s.measure(&match, packed)
		// The filter went by hashes; this goes by names.
		if slices.ContainsFunc(strings.Split(string(scopes), "\x00"), s.inScope) {
			matches = append(matches, match)
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Key, b.Key)) })
	return matches, read.Close()
}

func (s *search) measure(match *Match, stored weights) {
	var held, all float64
	hasPart, lacksPart := false, false
	for _, word := range s.words {
		var weight byte
		for _, term := range word.terms {
			weight = max(weight, stored.of(term))
		}
		if all += word.rarity; weight > 0 {
			held += word.rarity
		}
		match.score += word.rarity * float64(weight)
		hasPart, lacksPart = hasPart || word.inCode, lacksPart || word.inCode && weight == 0
	}
	match.Coverage, match.HasCode = held/all, hasPart && !lacksPart
}

func (s *search) inScope(scope string) bool { return slices.Contains(s.scopes, scope) }
