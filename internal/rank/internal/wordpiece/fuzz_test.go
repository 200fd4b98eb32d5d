package wordpiece

import (
	"slices"
	"testing"
)

func FuzzEncode(f *testing.F) {
	f.Add("Who built İt? the tunnels' 海 [SEP] \x00\xff cafe\u0301", uint8(12))
	v := &Vocabulary{
		openings: map[string]int32{"the": 3, "tunnel": 4, "?": 5, "海": 6, "a": 7}, continuations: map[string]int32{"s": 8, "a": 9},
		Start: 0, Separator: 1, unknown: 2,
	}
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		tokens := v.Encode(text, int(limit))
		if len(tokens) > int(limit) || slices.Contains(tokens, v.Start) || slices.Contains(tokens, v.Separator) {
			t.Errorf("got %v for a limit of %d", tokens, limit)
		}
	})
}
