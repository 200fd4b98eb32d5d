package page_test

import (
	"errors"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// checkSpans tests what holds for every page: its passages and their leads can be quoted and linked to.
func checkSpans(t *testing.T, p *page.Page) {
	t.Helper()
	all := p.Passages()
	for _, passage := range all[:min(len(all), 200)] {
		if !strings.Contains(p.Blocks[passage.Block].Text, passage.Text) || !p.Contains(passage.Lead+"\n"+passage.Text) {
			t.Fatalf("%+v is not a span of:\n%s", passage, p.Text())
		}
		if !utf8.ValidString(passage.Text) {
			t.Fatalf("%q is not valid text", passage.Text)
		}
		if _, err := url.Parse(p.LinkTo(passage.Block, passage.Text)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEveryPassageIsASpanOfItsPage(t *testing.T) {
	tags := strings.Fields(`<p> </p> <div> </div> <ul> <ol> </ul> <li> <h2> </h2> <pre> </pre> <br> <b> </b> <dl> <dt> <dd> <img>`)
	words := []string{"Dr. ", "U.S. ", "tide ", "It rose. ", "3.14", "né? ", "海。", "  ", "\n", ":", strings.Repeat("on and ", 100)}
	random := rand.New(rand.NewPCG(1, 2))
	checked := 0
	for range 500 {
		var markup, shown strings.Builder
		for range 10 + random.IntN(50) {
			if random.IntN(3) == 0 {
				markup.WriteString(tags[random.IntN(len(tags))])
			}
			word := words[random.IntN(len(words))]
			markup.WriteString(word)
			shown.WriteString(word)
		}
		p := web(t, markup.String())
		checkSpans(t, p)
		squeeze := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, "|", "")), "") }
		for _, passage := range p.Passages() {
			if checked++; !strings.Contains(squeeze(shown.String()), squeeze(passage.Text)) {
				t.Fatalf("%q is not in %q", passage.Text, markup.String())
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d passages were checked", checked)
	}
}

func checkParse(t *testing.T, data []byte, name string) {
	p, err := page.Parse(t.Context(), data, "https://example.org/"+name, "")
	switch {
	case err == nil:
		checkSpans(t, p)
	case strings.Contains(err.Error(), "its reader failed"):
		t.Fatal(err)
	case !errors.Is(err, refusal.ErrEmpty) && !errors.Is(err, refusal.ErrDamaged) && !errors.Is(err, refusal.ErrTooLarge):
		t.Fatalf("an error with no known cause: %v", err)
	}
}

func FuzzText(f *testing.F) {
	f.Add(fixture(f, "harbour.html"))
	f.Add(fixture(f, "berths.csv"))
	f.Add([]byte(cited + "<table><tr><th rowspan=2>a<th colspan=2>b<tr><td>c</table><dl><dt>a<dd>b</dl>"))
	f.Add([]byte(mailbox))
	f.Add([]byte(`{\rtf1{\header a}\intbl{\listtext 1.}b\u233?\'e9\cell\row\pard{\super 2}\par}`))
	f.Add([]byte(`{"a": [{"b": 1, "c": {"d": [2]}}, {"b": "e"}]}`))
	f.Add([]byte("---\na: [b]\n---\n$c^2$ ~~d~~ [[e|f]] <math><msup><mi>g</mi></msup></math><sup>h i</sup>"))
	f.Add([]byte("# A\n1. b\n   c\n\n|d|e|\n|-|-|\n|f|g|"))
	f.Add([]byte("Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>a\n--b--"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"a.html", "a.md", "a.txt", "a.csv", "a.mht", "a.eml", "a.mbox", "a.rtf", "a.json", "a.go"} {
			checkParse(t, data, name)
		}
	})
}

func FuzzOfficeXML(f *testing.F) {
	f.Add(`<d><p><pPr><numPr><numId val="1"/><ilvl val="1"/></numPr></pPr><r><t>a</t></r></p><tbl><tr><tc><tcPr><vMerge/></tcPr></tc></tr></tbl>
		<num numId="1"><abstractNumId val="2"/></num><abstractNum abstractNumId="2"><lvl ilvl="1"><numFmt val="bullet"/></lvl></abstractNum></d>`)
	f.Add(`<d><body><h outline-level="2">a</h><list><list-item><p>b<s c="2"/></p></list-item></list><table><table-row><table-cell>c</table-cell></table-row></table></body></d>`)
	f.Fuzz(func(t *testing.T, xml string) {
		data := archive(t, map[string]string{"word/document.xml": xml, "word/numbering.xml": xml, "content.xml": xml})
		checkParse(t, data, "a.docx")
		checkParse(t, data, "a.odt")
	})
}

func FuzzBook(f *testing.F) {
	f.Add(`<package><metadata><title>a</title></metadata><manifest><item id="b" href="c.html" media-type="text/html"/></manifest>
		<spine><itemref idref="b"/></spine></package>`, `<h1 id="d">e</h1><p>f`)
	f.Fuzz(func(t *testing.T, contents, chapter string) {
		checkParse(t, archive(t, map[string]string{
			"META-INF/container.xml": `<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>`,
			"book.opf":               contents, "c.html": chapter,
		}), "a.epub")
	})
}
