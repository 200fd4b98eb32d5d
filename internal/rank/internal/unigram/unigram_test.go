package unigram

import (
	"math"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func field(number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), value)
}

// smallModel numbers its pieces from 4: ▁, ▁a, ▁ab, b, c, bc. It has no rules.
func smallModel() (file []byte) {
	for i, text := range []string{"<unk>", "<s>", "</s>", "▁", "▁a", "▁ab", "b", "c", "bc"} {
		message := protowire.AppendTag(field(pieceText, []byte(text)), pieceScore, protowire.Fixed32Type)
		message = protowire.AppendFixed32(message, math.Float32bits([]float32{0, 0, 0, -1, -2, -3, -4, -5, -1}[i]))
		if i < 3 {
			message = protowire.AppendVarint(protowire.AppendTag(message, pieceType, protowire.VarintType), normalPiece+1)
		}
		file = append(file, field(modelPieces, message)...)
	}
	return append(file, field(modelNormalizer, field(normalizerRules, []byte{4, 0, 0, 0, 0, 0, 0, 0}))...)
}

func TestTheLikeliestPiecesWinOverTheLongest(t *testing.T) {
	v, err := parse(smallModel(), 10)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]int32{
		"abc":                     {5, 9},
		" ab\tc ":                 {6, 4, 8},
		"axyzb":                   {5, unknown, 7},
		"x y":                     {4, unknown, 4, unknown},
		"</s>":                    {4, unknown},
		strings.Repeat("c", 1e6):  {4, 8, 8, 8, 8},
		strings.Repeat("a ", 1e6): {5, 5, 5, 5, 5},
	} {
		if got := v.Encode(text, 5); !slices.Equal(got, want) {
			t.Errorf("Encode(%.20q) = %v, want %v", text, got, want)
		}
	}
	if _, err := parse(smallModel(), 9); err == nil {
		t.Error("a vocabulary larger than the model's was accepted")
	}
}

func FuzzEncode(f *testing.F) {
	f.Add(smallModel(), "ab 海 </s> \x00\xff cafe\u0301", uint8(12))
	f.Fuzz(func(t *testing.T, file []byte, text string, limit uint8) {
		const size = 10
		v, err := parse(file, size)
		if err != nil {
			return
		}
		if tokens := v.Encode(text, int(limit)); len(tokens) > int(limit) || len(tokens) > 0 && slices.Max(tokens) >= size {
			t.Errorf("got %v for a limit of %d", tokens, limit)
		}
	})
}
