package index

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/stem"
)

func FuzzSnippet(f *testing.F) {
	f.Add(strings.Repeat("The İstanbul café's 海底隧道 opened.\n", 12), `cafe "opening" 隧道 OR*`)
	f.Fuzz(func(t *testing.T, text, query string) {
		terms := queryWords(query, []stem.Language{"de", "fr"})
		for i := range terms {
			terms[i].rarity = 1
		}
		if shown := snippet(strings.ToValidUTF8(text, ""), terms); !utf8.ValidString(shown) || strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("got %q", shown)
		}
	})
}
