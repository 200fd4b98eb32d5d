package index

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
)

// rescored is how many passages the scan of signs passes on, to be compared by their vectors.
const rescored = 1000

// Near is a passage that a search by meaning found.
type Near struct {
	Key, Title, Text string
	// Similarity is the cosine of its vector and the query's.
	Similarity float64
	id         int64
}

// Meaning is a search by meaning.
type Meaning struct {
	// Encoder names the maker of Vector, which has unit length.
	Encoder string
	Vector  []float32
	// Admit tells the documents that may be found.
	Admit func(key string) bool
	// Floor is the least similarity of a passage that is found.
	Floor float64
	// Limit bounds the passages, and PerDocument those of each document.
	Limit, PerDocument int
}

// Nearest gives the passages that are nearest to a vector, the nearest first.
func (x *Index) Nearest(ctx context.Context, query Meaning) ([]Near, error) {
	tx, blocks, err := x.snapshot(ctx, query.Encoder)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	defer func() { _ = tx.Rollback() }()
	found, err := rescore(tx, query, likeliest(blocks, query.Vector, query.Admit, max(rescored, query.Limit)))
	for i := 0; i < len(found) && err == nil; i++ {
		err = tx.QueryRow(`select key, title, p.text from passages p join documents d on d.id = document
			join contents c on c.id = document where p.id = ?`, found[i].id).Scan(&found[i].Key, &found[i].Title, &found[i].Text)
	}
	return found, cmp.Or(ctx.Err(), err)
}

// snapshot begins a reading, and gives its signs. It does so under the lock, so that no older reading follows a newer one.
func (x *Index) snapshot(ctx context.Context, encoder string) (*sql.Tx, []signBlock, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	tx, err := x.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, nil, err
	}
	var stored string
	var edition int64
	if err = tx.QueryRow("select name, edition from encoder").Scan(&stored, &edition); err == nil && stored != encoder {
		return tx, nil, nil
	} else if err == nil {
		err = x.signs.refresh(tx, edition)
	}
	if err != nil {
		_ = tx.Rollback()
		return nil, nil, err
	}
	return tx, x.signs.blocks, nil
}

func rescore(tx *sql.Tx, query Meaning, ids []int64) ([]Near, error) {
	var found []Near
	documents := map[int64]int64{}
	slices.Sort(ids)
	rows, err := tx.Query(`select p.id, document, vector from json_each(?) cross join passages p on p.id = value
		cross join vectors using (digest)`, jsonList(ids))
	err = eachRow(rows, err, func() error {
		var id, document int64
		var packed sql.RawBytes
		err := rows.Scan(&id, &document, &packed)
		if similarity := cosine(query.Vector, packed); similarity >= query.Floor {
			found, documents[id] = append(found, Near{Similarity: similarity, id: id}), document
		}
		return err
	})
	slices.SortStableFunc(found, func(a, b Near) int { return cmp.Compare(b.Similarity, a.Similarity) })
	taken := map[int64]int{}
	found = slices.DeleteFunc(found, func(near Near) bool {
		taken[documents[near.id]]++
		return taken[documents[near.id]] > query.PerDocument
	})
	return found[:min(len(found), query.Limit)], err
}
