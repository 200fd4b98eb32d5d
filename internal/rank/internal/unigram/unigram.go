// Package unigram splits text into the tokens of an XLM-R model, as Hugging Face's tokenizer does.
// It differs in one way: "</s>" and the like in a text are ordinary text, so a page cannot forge them.
package unigram

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// wordStart is the character with which the first piece of a word begins.
const wordStart = "▁"

// Encode gives the first tokens of text, at most limit of them. The unread end of a long text costs nothing.
func (v *Vocabulary) Encode(text string, limit int) []int32 {
	var tokens []int32
	word := []byte(wordStart)
	longestWord := (limit + 1) * v.longest * utf8.UTFMax // more than limit pieces can cover
	for c := range v.rules.normalized(text) {
		if !unicode.IsSpace(c) {
			if word = utf8.AppendRune(word, c); len(word) > longestWord {
				break
			}
		} else if len(word) > len(wordStart) {
			tokens, word = v.appendPieces(tokens, word), word[:len(wordStart)]
			if len(tokens) >= limit {
				break
			}
		}
	}
	if len(word) > len(wordStart) {
		tokens = v.appendPieces(tokens, word)
	}
	return tokens[:min(len(tokens), limit)]
}

// A split is the likeliest way to cover a word up to some byte, told by its last piece.
type split struct {
	score   float64
	token   int32
	start   int
	reached bool
}

// appendPieces finds the likeliest pieces by Viterbi's algorithm. A run of unknown characters is one token.
func (v *Vocabulary) appendPieces(tokens []int32, word []byte) []int32 {
	best := make([]split, len(word)+1)
	for start := range string(word) {
		for end, characters := start, 0; end < len(word) && characters < max(v.longest, 1); characters++ {
			_, size := utf8.DecodeRune(word[end:])
			end += size
			next := split{best[start].score + v.unknownScore, unknown, start, true}
			if p, ok := v.pieces[string(word[start:end])]; ok {
				next.score, next.token = best[start].score+float64(p.score), p.token
			} else if characters > 0 {
				continue
			}
			if !best[end].reached || next.score > best[end].score {
				best[end] = next
			}
		}
	}
	first := len(tokens)
	for end := len(word); end > 0; end = best[end].start {
		if token := best[end].token; token != unknown || len(tokens) == first || tokens[len(tokens)-1] != unknown {
			tokens = append(tokens, token)
		}
	}
	slices.Reverse(tokens[first:])
	return tokens
}
