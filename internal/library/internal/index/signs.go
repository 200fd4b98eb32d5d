package index

import (
	"cmp"
	"database/sql"
	"math"
	"math/bits"
	"slices"
)

// signWord is how many bytes of sign bits are scored in one turn of the scan's loop.
const signWord = 8

func signBytes(width int) int { return (width + 8*signWord - 1) / (8 * signWord) * signWord }

// appendSigns adds a bit for each value of a quantized vector, set where that is positive.
func appendSigns(signs, packed []byte) []byte {
	own := make([]byte, signBytes(len(packed)))
	for i, value := range packed {
		if int8(value) > 0 {
			own[i/8] |= 1 << (i % 8)
		}
	}
	return append(signs, own...)
}

// signs is the table of that name in memory, a thirty-second of the size of the vectors as floats. Blocks are only ever appended.
type signs struct {
	edition int64
	blocks  []signBlock
}

type signBlock struct {
	first int64
	key   string
	bits  []byte
}

// refresh reads the blocks that are new, or all of them when some have been dropped.
func (s *signs) refresh(tx *sql.Tx, edition int64) error {
	if edition != s.edition {
		*s = signs{edition: edition}
	}
	var last int64
	if len(s.blocks) > 0 {
		last = s.blocks[len(s.blocks)-1].first
	}
	rows, err := tx.Query("select first, key, bits from signs join documents on id = document where first > ? order by first", last)
	return eachRow(rows, err, func() (err error) {
		var block signBlock
		if err = rows.Scan(&block.first, &block.key, &block.bits); err == nil {
			s.blocks = append(s.blocks, block)
		}
		return err
	})
}

// signScorer has, for each byte of sign bits and each value that it may take, the sum of the query's values at its set bits.
// Keeping the query's own values finds far more of the nearest vectors than comparing bits with bits.
type signScorer [][signWord][256]int32

func newSignScorer(query []float32) signScorer {
	const precision = 1 << 20
	scorer := make(signScorer, signBytes(len(query))/signWord)
	for at := range signBytes(len(query)) {
		sums := &scorer[at/signWord][at%signWord]
		for value := 1; value < len(sums); value++ {
			sums[value] = sums[value&(value-1)]
			if i := 8*at + bits.TrailingZeros(uint(value)); i < len(query) {
				sums[value] += int32(query[i] * precision)
			}
		}
	}
	return scorer
}

func (s signScorer) score(signs []byte) (sum int32) {
	for i := range s {
		t, b := &s[i], (*[signWord]byte)(signs[i*signWord:])
		sum += t[0][b[0]] + t[1][b[1]] + t[2][b[2]] + t[3][b[3]] + t[4][b[4]] + t[5][b[5]] + t[6][b[6]] + t[7][b[7]]
	}
	return sum
}

// likeliest gives the ids of the passages, in the admitted documents, whose signs agree most with the query.
func likeliest(blocks []signBlock, query []float32, admit func(key string) bool, count int) []int64 {
	type candidate struct {
		id    int64
		score int32
	}
	var best []candidate
	trim := func() {
		slices.SortFunc(best, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.id, b.id)) })
		best = best[:min(len(best), count)]
	}
	scorer, size, least := newSignScorer(query), signBytes(len(query)), int32(math.MinInt32)
	for _, block := range blocks {
		if !admit(block.key) {
			continue
		}
		for id, rest := block.first, block.bits; len(rest) >= size; id, rest = id+1, rest[size:] {
			if score := scorer.score(rest); score > least {
				if best = append(best, candidate{id, score}); len(best) == 2*count {
					trim()
					least = best[count-1].score
				}
			}
		}
	}
	trim()
	ids := make([]int64, len(best))
	for i, c := range best {
		ids[i] = c.id
	}
	return ids
}
