package rank

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/localbrowse/localbrowse/internal/rank/internal/bert"
	"github.com/localbrowse/localbrowse/internal/rank/internal/unigram"
	"github.com/localbrowse/localbrowse/internal/rank/internal/wordpiece"
)

const sentencePieceFile = "sentencepiece.bpe.model"

// A tokenizer turns texts into a model's inputs.
type tokenizer struct {
	encode     func(text string, limit int) []int32
	start, end []int32
}

// loadWordPiece reads BERT's vocabulary. Size is the number of tokens that the model has.
func loadWordPiece(dir string, size int) (tokenizer, error) {
	words, err := wordpiece.Load(dir, size)
	if err != nil {
		return tokenizer{}, err
	}
	return tokenizer{words.Encode, []int32{words.Start}, []int32{words.Separator}}, nil
}

// loadSentencePiece is loadWordPiece for XLM-R.
func loadSentencePiece(dir string, size int) (tokenizer, error) {
	pieces, err := unigram.Load(filepath.Join(dir, sentencePieceFile), size)
	if err != nil {
		return tokenizer{}, fmt.Errorf("%s: %w", sentencePieceFile, err)
	}
	return tokenizer{pieces.Encode, []int32{unigram.Start}, []int32{unigram.Separator}}, nil
}

// single encodes the beginning of a text in at most limit tokens.
func (t tokenizer) single(text string, limit int) bert.Input {
	tokens := slices.Concat(t.start, t.encode(text, limit-len(t.start)-len(t.end)), t.end)
	return bert.Input{Tokens: tokens, SecondStart: len(tokens)}
}

// pair encodes two texts as BERT takes them. To stay within limit it cuts the longer first.
func (t tokenizer) pair(firstText, secondText string, limit int) bert.Input {
	first, second := t.encode(firstText, limit), t.encode(secondText, limit)
	room := limit - len(t.start) - 2*len(t.end)
	shorter, longer := &first, &second
	if len(first) > len(second) {
		shorter, longer = longer, shorter
	}
	*shorter = (*shorter)[:min(len(*shorter), room/2)]
	*longer = (*longer)[:min(len(*longer), room-len(*shorter))]
	head := slices.Concat(t.start, first, t.end)
	return bert.Input{Tokens: slices.Concat(head, second, t.end), SecondStart: len(head)}
}
