// Package wordpiece splits text into the tokens of an uncased BERT model, as Hugging Face's tokenizer does.
// It differs in one way: "[SEP]" and the like in a text are ordinary text, so a page cannot forge them.
package wordpiece

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordRunes is the length past which a word is unknown.
const maxWordRunes = 100

// Encode gives the first tokens of text, at most limit of them.
func (v *Vocabulary) Encode(text string, limit int) []int32 {
	var tokens []int32
	for word := range words(text) {
		if tokens = v.appendPieces(tokens, word); len(tokens) >= limit {
			return tokens[:limit]
		}
	}
	return tokens
}

// appendPieces takes the longest known piece again and again. A word that cannot be covered so is one unknown token.
func (v *Vocabulary) appendPieces(tokens []int32, word string) []int32 {
	if utf8.RuneCountInString(word) > maxWordRunes {
		return append(tokens, v.unknown)
	}
	before := len(tokens)
	for pieces := v.openings; word != ""; pieces = v.continuations {
		token, length := longestPrefix(pieces, word)
		if length == 0 {
			return append(tokens[:before], v.unknown)
		}
		tokens, word = append(tokens, token), word[length:]
	}
	return tokens
}

func longestPrefix(pieces map[string]int32, word string) (token int32, length int) {
	for length = len(word); length > 0; length-- {
		if token, ok := pieces[word[:length]]; ok {
			return token, length
		}
	}
	return 0, 0
}

// words yields text's words in lower case and without accents. Each punctuation mark and Han character is a word.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var word strings.Builder
		flush := func() bool {
			defer word.Reset()
			return word.Len() == 0 || yield(word.String())
		}
		for r := range decomposed(text) {
			switch {
			case isDropped(r):
			case unicode.IsSpace(r):
				if !flush() {
					return
				}
			case standsAlone(r):
				if !flush() || !yield(string(r)) {
					return
				}
			default:
				word.WriteRune(unicode.ToLower(r))
			}
		}
		flush()
	}
}

// decomposed works a character at a time, so that the unread end of a long text costs nothing.
func decomposed(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for _, whole := range text {
			for _, r := range norm.NFD.String(string(whole)) {
				if !yield(r) {
					return
				}
			}
		}
	}
}

func isDropped(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Mn, unicode.Cc, unicode.Cf, unicode.Co)
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return unicode.IsPunct(r) || unicode.Is(han, r)
}

// han holds the blocks that BERT treats as Chinese, which are fewer than [unicode.Han].
var han = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}
