package unigram

import (
	"bytes"
	"encoding/binary"
	"iter"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// rules are a model's own Unicode normalization, which is close to NFKC.
type rules struct {
	trie         []byte // a double array of 32-bit units, as the darts-clone library builds it
	replacements []byte // each ends in a zero byte
}

func parseRules(data []byte) (rules, error) {
	if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
		return rules{}, errFormat
	}
	end := 4 + int(binary.LittleEndian.Uint32(data))
	data = bytes.Clone(data) // lets go of the rest of the file
	return rules{data[4:end], data[end:]}, nil
}

// normalized yields text's characters after the rules. As in Hugging Face's tokenizer, a short grapheme is replaced
// whole, and any other a character at a time.
func (r rules) normalized(text string) iter.Seq[rune] {
	const shortGrapheme = 5 // bytes
	return func(yield func(rune) bool) {
		yieldAll := func(characters []byte) bool {
			for _, c := range string(characters) {
				if !yield(c) {
					return false
				}
			}
			return true
		}
		for all := graphemes.FromString(text); all.Next(); {
			grapheme := all.Value()
			if whole, ok := r.replacement(grapheme); ok && len(grapheme) <= shortGrapheme {
				if !yieldAll(whole) {
					return
				}
				continue
			}
			for _, c := range grapheme {
				if part, ok := r.replacement(string(c)); ok && !yieldAll(part) || !ok && !yield(c) {
					return
				}
			}
		}
	}
}

// replacement is that of the shortest prefix of text that has a rule.
func (r rules) replacement(text string) (_ []byte, ok bool) {
	const hasLeaf, isLeaf = 1 << 8, 1 << 31
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	at := offset(r.unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		at ^= uint32(text[i])
		unit := r.unit(at)
		if unit&(isLeaf|0xFF) != uint32(text[i]) {
			break
		}
		at ^= offset(unit)
		if unit&hasLeaf != 0 {
			start := min(int(r.unit(at)&^isLeaf), len(r.replacements))
			replacement, _, _ := bytes.Cut(r.replacements[start:], []byte{0})
			return replacement, true
		}
	}
	return nil, false
}

// unit is zero, which matches nothing, past the end of a damaged trie.
func (r rules) unit(at uint32) uint32 {
	if uint64(at) >= uint64(len(r.trie)/4) {
		return 0
	}
	return binary.LittleEndian.Uint32(r.trie[4*at:])
}
