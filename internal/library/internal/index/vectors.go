package index

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
)

// Passage is a few sentences of a document.
type Passage struct {
	Text string
	// Digest is that of what the encoder is given.
	Digest int64
	// Vector is nil where the index has one for the digest.
	Vector []float32
}

// Digest identifies the text of a vector.
func Digest(text string) int64 {
	sum := sha256.Sum256([]byte(text))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// Pending is a document that lacks vectors.
type Pending struct {
	ID         int64
	Key, Stamp string
	Size       int64
	// Done is how many of its passages have one.
	Done int
}

// Part is some passages of a document, from the one at Start.
type Part struct {
	Document int64
	Start    int
	Passages []Passage
	IsLast   bool
}

// Pending lists the documents that lack vectors of the named encoder, the last stored first. It drops those of another.
func (x *Index) Pending(ctx context.Context, encoder string) (pending []Pending, err error) {
	if err := x.adopt(ctx, encoder); err != nil {
		return nil, err
	}
	rows, err := x.db.QueryContext(ctx, `select id, key, stamp, size, coalesce(passages, 0) from documents
		left join encoded on document = id where problem = '' and whole is not 1 order by id desc`)
	err = eachRow(rows, err, func() error {
		var p Pending
		err := rows.Scan(&p.ID, &p.Key, &p.Stamp, &p.Size, &p.Done)
		pending = append(pending, p)
		return err
	})
	return pending, err
}

func (x *Index) adopt(ctx context.Context, encoder string) error {
	var stored string
	if err := x.db.QueryRowContext(ctx, "select name from encoder").Scan(&stored); err != nil || stored == encoder {
		return err
	}
	return x.change(ctx, func(c *change) {
		c.dropVectors()
		c.exec("update encoder set name = ?", encoder)
	})
}

// Known tells which of the digests have a vector.
func (x *Index) Known(ctx context.Context, digests []int64) (map[int64]bool, error) {
	found, err := column[int64](x.db.QueryContext(ctx, "select digest from json_each(?) join vectors on digest = value", jsonList(digests)))
	known := map[int64]bool{}
	for _, digest := range found {
		known[digest] = true
	}
	return known, err
}

func jsonList(numbers []int64) string {
	text, _ := json.Marshal(numbers) // Numbers always marshal.
	return string(text)
}

// PutParts stores passages in one transaction. It passes over a part whose document has changed, or that another
// process has stored meanwhile.
func (x *Index) PutParts(ctx context.Context, parts []Part) error {
	return x.change(ctx, func(c *change) {
		for _, part := range parts {
			var done int
			isThere := c.scan(&done, "select coalesce(passages, 0) from documents left join encoded on document = id where id = ?", part.Document)
			if isThere && done == part.Start {
				c.insertPart(part)
			}
		}
	})
}

func (c *change) insertPart(part Part) {
	vectors := make([][]byte, len(part.Passages))
	for i, p := range part.Passages {
		if p.Vector != nil {
			vectors[i] = quantize(p.Vector)
			c.exec("insert or ignore into vectors values (?, ?)", p.Digest, vectors[i])
		} else if !c.scan(&vectors[i], "select vector from vectors where digest = ?", p.Digest) {
			return // It has been pruned meanwhile, so the part stays pending.
		}
	}
	var last int64
	var bits []byte
	size := 0
	for i, p := range part.Passages {
		last = c.exec("insert into passages (document, digest, text) values (?, ?, ?)", part.Document, p.Digest, p.Text)
		bits, size = appendSigns(bits, vectors[i]), size+len(p.Text)+len(vectors[i])
	}
	if len(bits) > 0 {
		c.exec("insert into signs values (?, ?, ?)", last+1-int64(len(vectors)), part.Document, bits)
	}
	c.exec("insert or replace into encoded values (?, ?, ?)", part.Document, part.Start+len(vectors), part.IsLast)
	c.exec("update documents set size = size + ? where id = ?", size+len(bits), part.Document)
}

// scan reads the one value of a query, and reports whether there is one.
func (c *change) scan(value any, query string, args ...any) bool {
	statement := c.prepared(query)
	if c.err != nil {
		return false
	}
	err := statement.QueryRow(args...).Scan(value)
	if !errors.Is(err, sql.ErrNoRows) {
		c.err = err
	}
	return err == nil
}

// removePassages leaves their vectors, for the document's next version.
func (c *change) removePassages(document int64) {
	var count int
	if c.scan(&count, "select passages from encoded where document = ?", document) {
		for _, table := range []string{"passages", "signs", "encoded"} {
			c.exec("delete from "+table+" where document = ?", document)
		}
		c.exec("update encoder set edition = edition + 1")
	}
}

func (c *change) dropVectors() {
	for _, table := range []string{"vectors", "passages", "signs", "encoded"} {
		c.exec("delete from " + table)
	}
	c.exec("update encoder set edition = edition + 1")
}

// Prune drops the vectors of text that no document has any longer.
func (x *Index) Prune(ctx context.Context) error {
	_, err := x.db.ExecContext(ctx, "delete from vectors where digest not in (select digest from passages)")
	return err
}

// quantize keeps a vector's direction, in a signed byte for each value.
func quantize(vector []float32) []byte {
	var largest float64
	for _, value := range vector {
		largest = max(largest, math.Abs(float64(value)))
	}
	packed := make([]byte, len(vector))
	for i, value := range vector {
		if value != 0 {
			packed[i] = byte(int8(math.Round(127 * float64(value) / largest)))
		}
	}
	return packed
}

// cosine compares a vector of unit length with a quantized one.
func cosine(unit []float32, packed []byte) float64 {
	var dot, squares float32
	for i, b := range packed[:min(len(packed), len(unit))] {
		value := float32(int8(b))
		dot, squares = dot+unit[i]*value, squares+value*value
	}
	return float64(dot) / math.Sqrt(float64(max(squares, 1)))
}
