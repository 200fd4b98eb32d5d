package page_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

func TestTextReadsAlikeInEveryEncoding(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, before := range []int{0, 990, 1019, 1020, 5000} {
			for _, ending := range []string{" café", " It costs €5.\r\n", " “Größe”\r"} {
				text := strings.Repeat("a", before) + ending
				data, err := saved.NewEncoder().Bytes([]byte(text))
				must(t, err)
				for _, file := range []string{"a.txt", "a.md", "a.csv", "a.html"} {
					if got := open(t, file, data).Text(); got != strings.TrimSpace(text) {
						t.Errorf("%s in %s, accent after %d bytes: ends %q", file, name, before, strings.TrimLeft(got, "a"))
					}
				}
			}
		}
	}
}

// bomb is an archive that says it unpacks to a terabyte.
func bomb(t *testing.T) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	_, err := writer.CreateRaw(&zip.FileHeader{Name: "content.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	must(t, errors.Join(err, writer.Close()))
	return packed.Bytes()
}

func TestUnreadableFilesAreNamedWithTheirCause(t *testing.T) {
	type unreadable struct {
		name string
		data []byte
		want error
	}
	cases := []unreadable{
		{"blank.md", []byte("\ufeff \r\n"), refusal.ErrEmpty},
		{"empty.pdf", nil, refusal.ErrEmpty},
		{"song.mp3", []byte("ID3\x04\x00"), refusal.ErrUnsupported},
		{"binary.txt", fixture(t, "harbour.docx"), refusal.ErrDamaged},
		{"renamed.docx", fixture(t, "harbour.odt"), refusal.ErrDamaged},
		{"text.mhtml", []byte("Not a saved page"), refusal.ErrDamaged},
		{"deep.html", []byte(strings.Repeat("<div>", 600)), refusal.ErrTooLarge},
		{"deep.md", []byte(strings.Repeat("> ", 5000)), refusal.ErrTooLarge},
		{"links.md", []byte(strings.Repeat("[a](", 50000)), refusal.ErrTooLarge},
		{"table.md", []byte(strings.Repeat("|a", 5000) + "\n" + strings.Repeat("|-", 5000) + strings.Repeat("\n|a", 5000)), refusal.ErrTooLarge},
		{"deep.odt", archive(t, map[string]string{"content.xml": strings.Repeat("<a>", 5000)}), refusal.ErrTooLarge},
	}
	for _, name := range []string{"locked.pdf", "locked.docx", "locked.odt", "locked.xlsx"} {
		cases = append(cases, unreadable{name, fixture(t, name), refusal.ErrProtected})
	}
	for _, name := range []string{"harbour.pdf", "harbour.docx", "harbour.odt", "harbour.epub", "berths.xlsx"} {
		cases = append(cases, unreadable{"half-" + name, fixture(t, name)[:1500], refusal.ErrDamaged})
	}
	for _, name := range []string{"bomb.docx", "bomb.odt", "bomb.epub", "bomb.xlsx"} {
		cases = append(cases, unreadable{name, bomb(t), refusal.ErrTooLarge})
	}
	for _, c := range cases {
		_, err := page.ReadFile(t.Context(), save(t, c.name, c.data))
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s: error %v, want %v", c.name, err, c.want)
		}
	}
}

func TestAHugeFileIsRefused(t *testing.T) {
	path := save(t, "log.txt", nil)
	must(t, os.Truncate(path, 33<<20))
	if _, err := page.ReadFile(t.Context(), path); !errors.Is(err, refusal.ErrTooLarge) || !strings.Contains(err.Error(), "32 MB") {
		t.Errorf("error: %v", err)
	}
}

func TestFileAddresses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "été #1 100%.pdf")
	if got, ok := page.FilePath(page.FileURL(path) + "#page=2"); !ok || got != path {
		t.Errorf("path %q, want %q", got, path)
	}
	for _, other := range []string{"https://example.org/a.pdf", "file://example.org/a.pdf", "a.pdf"} {
		if got, ok := page.FilePath(other); ok {
			t.Errorf("%s is taken for the file %s", other, got)
		}
	}
}

func TestASavedWebPageIsReadWithAnyLineEnds(t *testing.T) {
	const saved = "From: <Saved by Blink>\r\nContent-Type: multipart/related; boundary=\"B\"\r\n\r\n" +
		"--B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n" +
		"<p>The caf=C3=A9 opens at =\r\nnine.</p>\r\n--B--\r\n"
	for _, unix := range []int{0, 4, -1} {
		if got := open(t, "a.MHT", []byte(strings.Replace(saved, "\r\n", "\n", unix))).Text(); got != "The café opens at nine." {
			t.Errorf("with %d Unix line ends: %q", unix, got)
		}
	}
}
