package sentence

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for _, marked := range []string{
		"Dr. J. Smith left the U.S. Navy in 1990.¶He was no. 1 there.",
		"Use a shell, e.g. Bash.¶It costs $3.50.¶Really?¶Yes!",
		"She moved to the U.S.¶The rest stayed.",
		"Some doubt it.[F 8][note 2]¶Others do not.[a] or [b].",
		"He said no.¶Nobody asked again.",
		"Call os.Exit to stop.¶See Fig. 2 (c. 1900).",
		"1. Mix the flour.¶Wait.",
		"Tesla starb am 7. Januar 1943.¶Vom 1. August bis 30. September war zu.",
		"Sie (* 3. Mai 1901) kam Montag, 12. März.¶Es war 1943.¶Januar war kalt.",
		"He was 7.¶January 1943 was cold.¶She was 9.¶August 1944 was hot.¶They won 3.¶Julia left.",
		"It took 20 ms.¶Then it stopped.",
		"Yahoo! bought it.¶J. R. R. Tolkien did not.",
	} {
		if got := Split(strings.ReplaceAll(marked, "¶", " ")); !slices.Equal(got, strings.Split(marked, "¶")) {
			t.Errorf("got %q, want %q", got, marked)
		}
	}
}

func FuzzSplitLosesNothing(f *testing.F) {
	f.Add(strings.Repeat("one, two ", 300))
	f.Add(strings.Repeat("海", 700) + "。Dr. A.")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "")
		pieces := Split(text)
		if !slices.Equal([]rune(strings.Join(strings.Fields(strings.Join(pieces, " ")), "")), []rune(strings.Join(strings.Fields(text), ""))) {
			t.Fatalf("%q became %q", text, pieces)
		}
		if slices.ContainsFunc(pieces, func(piece string) bool { return piece == "" || len(piece) > Longest }) {
			t.Fatalf("a piece of %q is empty or too long", pieces)
		}
	})
}
