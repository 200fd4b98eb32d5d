package reports

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/localbrowse/localbrowse/run"
)

// viewed is Markdown as a viewer shows it that allows links, images and HTML.
func viewed(markdown string) *goquery.Document {
	var page bytes.Buffer
	viewer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList),
		goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := viewer.Convert([]byte(markdown), &page); err != nil {
		panic(err)
	}
	return must(goquery.NewDocumentFromReader(&page))
}

func TestPlainProseIsLeftAsItIs(t *testing.T) {
	for _, text := range []string{
		"It is 1,250 m (4,101 ft) high; that's a lot!", "-5 °C at night, +3 by day", "3.5 million", "R&D at AT&T", "snake_case_name",
		`Open C:\Users\me\file.txt`, "2 * 3 < 7 > 1", "about ~5 km, <10 min, <=3", "C# and #1", "https://example.org/a?b=1&c=2", "Größe: 5 m²",
	} {
		if got := Escape(text); got != text {
			t.Errorf("Escape(%q) = %q", text, got)
		}
	}
}

// staysText checks that escaped text shows as itself wherever an answer may put it, and makes no mark.
func staysText(t *testing.T, text string) {
	t.Helper()
	escaped, want := Escape(text), oneLine(text)
	if want == "" {
		return
	}
	for _, place := range []struct{ before, after, selector string }{
		{"", "", "p"}, {"### ", "", "h3"}, {"- ", "", "li"}, {"**", "**", "p > strong"}, {"| h |\n|---|\n| ", " |", "td"},
	} {
		markdown := place.before + escaped + place.after
		shown := viewed(markdown).Find("body " + place.selector)
		if shown.Length() != 1 || shown.Children().Length() != 0 || shown.Text() != want {
			t.Fatalf("%q, escaped to %q, shows as %q", text, markdown, must(viewed(markdown).Find("body").Html()))
		}
		if marks := nodesOf[*mark](parseAnswer(run.Result{Answer: markdown}).root); len(marks) > 0 {
			t.Fatalf("%q makes a mark", markdown)
		}
	}
}

var awkwardTexts = []string{
	"see [1]", "[a](https://example.org)", "![a](x.png)", "<b>bold</b>", "<1@example.org>", "# title #", "> quote", "- item", "1. step", "12) step",
	"---", "***", "===", "a | b", `a \| b`, "`code`", "~~gone~~", "_a_ *b*", "&amp; &#35;", `ends in \`, "    indented", "two\n\nparagraphs",
	"[1]: https://example.org", "\x1b[31mred\u202e", "```", "~~~", "[x] done",
}

func TestPageTextStaysText(t *testing.T) {
	for _, text := range awkwardTexts {
		staysText(t, text)
	}
	pieces := append(strings.Split("\\`*_{}[]()<>#+-.!|~&;:=@ \n1aé", ""), "amp;", "\u00a0", "  ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text string
		for range 1 + random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		staysText(t, text)
	}
}

func FuzzEscape(f *testing.F) {
	for _, text := range awkwardTexts {
		f.Add(text)
	}
	f.Fuzz(staysText)
}

func TestCodeStaysInItsBlockCharacterForCharacter(t *testing.T) {
	code := "  .\\bin\\run.ps1 -n a[1] <in >out\n````\n\t# not a heading"
	page := viewed(CodeBlock(code) + "\n\nAfter.")
	if got := page.Find("pre").Text(); got != code+"\n" || page.Find("p").Text() != "After." {
		t.Errorf("the block shows as %q", got)
	}
}
