package unigram

import (
	"errors"
	"fmt"
	"math"
	"os"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
)

// The tokens that XLM-R puts around a text, and for characters that it lacks.
const (
	Start     = 0
	Separator = 2
	unknown   = 3
)

// Field numbers and values from SentencePiece's sentencepiece_model.proto.
const (
	modelPieces, modelNormalizer     = 1, 3
	pieceText, pieceScore, pieceType = 1, 2, 3
	normalizerRules                  = 2
	normalPiece                      = 1
)

// unknownPenalty is how far below the rarest piece an unknown character scores.
const unknownPenalty = 10

var errFormat = errors.New("it is not a SentencePiece model")

// A Vocabulary numbers the pieces of words, and knows how likely each is.
type Vocabulary struct {
	pieces       map[string]piece
	longest      int // in characters
	unknownScore float64
	rules        rules
}

type piece struct {
	token int32
	score float32 // a log probability
}

// Load reads a SentencePiece model, which takes a tenth of the time of the same in tokenizer.json.
// Size is the number of tokens that the encoder has.
func Load(path string, size int) (*Vocabulary, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(data, size)
}

func parse(data []byte, size int) (*Vocabulary, error) {
	v := &Vocabulary{pieces: make(map[string]piece, size)}
	var last int32 // XLM-R's tokens are SentencePiece's plus one
	err := eachField(data, func(number protowire.Number, message []byte) error {
		switch number {
		case modelPieces:
			last++
			return v.add(message, last)
		case modelNormalizer:
			return eachField(message, func(number protowire.Number, value []byte) (err error) {
				if number == normalizerRules {
					v.rules, err = parseRules(value)
				}
				return err
			})
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(v.pieces) == 0 || len(v.rules.trie) == 0:
		return nil, errFormat
	case int(max(last, unknown)) >= size:
		return nil, fmt.Errorf("the vocabulary has %d tokens, but the model has %d", last+1, size)
	}
	return v, nil
}

func (v *Vocabulary) add(message []byte, token int32) error {
	var text []byte
	var score float32
	kind := uint64(normalPiece)
	err := eachField(message, func(number protowire.Number, value []byte) error {
		switch number {
		case pieceText:
			text = value
		case pieceScore:
			bits, _ := protowire.ConsumeFixed32(value)
			score = math.Float32frombits(bits)
		case pieceType:
			kind, _ = protowire.ConsumeVarint(value)
		}
		return nil
	})
	if kind == normalPiece {
		v.pieces[string(text)] = piece{token, score}
		v.longest = max(v.longest, utf8.RuneCount(text))
		v.unknownScore = min(v.unknownScore, float64(score)-unknownPenalty)
	}
	return err
}

// eachField visits a protocol buffer's fields. Numbers are passed still encoded.
func eachField(message []byte, visit func(number protowire.Number, value []byte) error) error {
	for len(message) > 0 {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			return errFormat
		}
		value := message[protowire.SizeTag(number):length]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if err := visit(number, value); err != nil {
			return err
		}
		message = message[length:]
	}
	return nil
}
