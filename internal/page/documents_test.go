package page_test

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestOneDocumentReadsAlikeInEveryFormat(t *testing.T) {
	for name, place := range map[string]string{
		"harbour.html": "#:~:text=South,%E2%82%AC65", "harbour.pdf": "#page=1", "harbour.epub": "#chapter=1",
		"harbour.docx": "", "harbour.odt": "",
	} {
		t.Run(name, func(t *testing.T) {
			p := open(t, "Guide d’été "+strings.ToUpper(name), fixture(t, name))
			wantAmong(t, p, "The café on the quay opens at six.", "Berth | Length | Price > South | 18 m | €65",
				"Dr. J. Müller has run it since the old lighthouse was taken down, and she keeps the tide tables behind the counter for anyone who asks.")
			if link := p.LinkTo(blockWith(t, p, "South"), ""); p.Title != "Harbour guide" || !strings.HasPrefix(link, p.URL+place) {
				t.Errorf("title %q, link %s", p.Title, link)
			}
			if name != "harbour.epub" && !p.Blocks[blockWith(t, p, "Pay at")].Ordered { // LibreOffice writes no lists in EPUB
				t.Error("the steps are not a numbered list")
			}
		})
	}
}

func TestWordProcessorsKeepCode(t *testing.T) {
	for _, name := range []string{"harbour.docx", "harbour.odt"} {
		wantAmong(t, open(t, name, fixture(t, name)), `To print the tides, run: > C:\harbour\tides.exe  --today`)
	}
}

func TestWordDocumentWithChangesAndMergedCells(t *testing.T) {
	cell := func(properties, text string) string {
		return "<tc><tcPr>" + properties + "</tcPr><p><r><t>" + text + "</t></r></p></tc>"
	}
	p := open(t, "a.docx", archive(t, map[string]string{"word/document.xml": `<document><body>
		<p><r><t>The fee is </t></r><del><r><delText>9</delText></r></del><ins><r><t>12</t></r></ins>
			<r><rPr><vanish/></rPr><t> or nothing</t></r><r><t>.</t></r></p>
		<tbl><tr>` + cell("", "Port") + cell("", "Day") + cell("", "Tide") + `</tr>
		<tr>` + cell(`<vMerge val="restart"/>`, "Brest") + cell("", "Monday") + cell("", "6") + `</tr>
		<tr>` + cell("<vMerge/>", "") + cell("", "Friday") + cell("", "7") + `</tr></tbl></body></document>`}))
	wantPassages(t, p, "The fee is 12.", "Port | Day | Tide > Brest | Monday | 6", "Port | Day | Tide > Brest | Friday | 7")
}

func TestBookChaptersComeInTheirOrder(t *testing.T) {
	p := open(t, "a.epub", archive(t, map[string]string{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>`,
		"book/all.opf": `<package><manifest><item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>
			<item id="z" href="z.xhtml" media-type="application/xhtml+xml"/></manifest>
			<spine><itemref idref="z"/><itemref idref="a"/></spine></package>`,
		"book/z.xhtml":   `<html><head><title/></head><body><h1>Ebb</h1><p>It falls.</p></body></html>`,
		"book/a b.xhtml": `<html><body><h1>Flood</h1><p>It rises.</p></body></html>`,
	}))
	wantPassages(t, p, "It falls.", "It rises.")
	if last := p.Blocks[3]; last.Place != "chapter=2" || last.PlaceName != "chapter “Flood”" {
		t.Errorf("place %q, %q", last.Place, last.PlaceName)
	}
}

func TestSpreadsheetRowsSayWhereTheyAre(t *testing.T) {
	for name, place := range map[string]string{"berths.xlsx": "sheet berths, row 3", "berths.csv": "row 3"} {
		p := open(t, name, fixture(t, name))
		wantPassages(t, p, "Berth | Length | Price | Since > North | 12 | 40.5 | 2021-03-04",
			"Berth | Length | Price | Since > Quai Sévigné, south | 18 | 65 | 2019-11-30")
		if got := p.Blocks[blockWith(t, p, "Quai")].PlaceName; got != place {
			t.Errorf("%s: place %q, want %q", name, got, place)
		}
	}
}

func TestSemicolonCSVWithATitleRow(t *testing.T) {
	p := open(t, "fees.CSV", []byte("Fees, all berths;;\r\n\r\nBerth;Length;Price\r\n\"North\r\nside\";12,5;40,00\r\n;;\r\nSouth;18,0;65,00\r\n"))
	wantPassages(t, p, "Fees, all berths", "Berth | Length | Price > North side | 12,5 | 40,00", "Berth | Length | Price > South | 18,0 | 65,00")
	if got := p.Blocks[3].Place; got != "row=6" {
		t.Errorf("place %q, want row=6", got)
	}
}

func TestSavedWebPage(t *testing.T) {
	for charset, body := range map[string]string{"; charset=windows-1252": "caf=E9", "; charset=utf-8": "caf=C3=A9", "": "caf=C3=A9"} {
		p := open(t, "a.mht", []byte("MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=cut\r\n\r\n--cut\r\n"+
			"Content-Type: text/html"+charset+"\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n<p>The "+body+" op=\r\nens.</p>\r\n--cut--\r\n"))
		wantPassages(t, p, "The café opens.")
	}
}

func TestMarkdownAndText(t *testing.T) {
	p := open(t, "a.md", []byte("---\ntitle: Notes\ndate: 2024-05-06\n---\n# Fees\nPay *now*. Run:\n```\npay \\ --all\n```\n|A|B|C|\n|-|-|-|\n|1|2|3|\n"))
	wantPassages(t, p, "date: 2024-05-06", "Pay now.", "Run:", `Run: > pay \ --all`, "A | B | C > 1 | 2 | 3")
	if p.Title != "Notes" || p.Date != "2024-05-06" {
		t.Errorf("title %q, date %q", p.Title, p.Date)
	}
	wantPassages(t, open(t, "a.txt", []byte("Name: \x1b[32mNorth\x1b[0m\nDepth: 4 m\n\nThe tide rises\ntwice a day. Bring:\n- rope\n- fenders\n")),
		"Name: North", "Depth: 4 m", "The tide rises twice a day.", "Bring:", "Bring: > rope", "Bring: > fenders")
}

func TestADownloadIsKnownByItsContent(t *testing.T) {
	p, err := page.Parse(t.Context(), fixture(t, "harbour.pdf"), "https://example.org/get?id=7", "application/octet-stream")
	must(t, err)
	if got := p.LinkTo(1, ""); got != "https://example.org/get?id=7#page=1" {
		t.Errorf("link: %s", got)
	}
}

func TestScannedPages(t *testing.T) {
	t.Run("with tesseract", func(t *testing.T) {
		if _, err := exec.LookPath("tesseract"); err != nil {
			t.Skip("tesseract is not installed")
		}
		if p := open(t, "scan.pdf", fixture(t, "scan.pdf")); !p.Contains("opens at six") || len(p.Unread) > 0 {
			t.Errorf("unread %q, text:\n%s", p.Unread, p.Text())
		}
	})
	t.Run("without", func(t *testing.T) {
		t.Setenv("PATH", "")
		p, err := page.Parse(t.Context(), fixture(t, "scan.pdf"), address, "application/pdf")
		must(t, err)
		if !slices.Equal(p.Unread, []string{"page 1 (scanned; install tesseract to read it)"}) {
			t.Errorf("unread: %q", p.Unread)
		}
	})
}

func TestPaperInTwoColumns(t *testing.T) {
	data, err := os.ReadFile(testkit.Data(t, "samples", "pdf", "multicolumn.pdf"))
	must(t, err)
	p := open(t, "paper.pdf", data)
	wantAmong(t, p, "Lorem ipsum dolor sit amet, consectetuer adipiscing elit.", "Cras viverra metus rhoncus sem.")
	row := p.Blocks[blockWith(t, p, "Belgium | 11.5")]
	if !strings.HasPrefix(row.Header, "Country | Population") || row.Place != "page=3" {
		t.Errorf("row: %+v", row)
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := page.Parse(ctx, fixture(t, "harbour.pdf"), address, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("error: %v", err)
	}
}
