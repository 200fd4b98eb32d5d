//go:build linux

package library

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

// longPDF has 45 lines on each page, and no table of offsets, which readers rebuild.
func longPDF(pages int) string {
	var kids, objects strings.Builder
	for p := range pages {
		var text strings.Builder
		for line := range 45 {
			fmt.Fprintf(&text, "(Pump %d of hall %d is oiled every %d hours, and its seals are changed in the spring.) ' ", line, p, 7*p+line)
		}
		content := "BT /F 10 Tf 12 TL 50 790 Td " + text.String() + "ET"
		fmt.Fprintf(&kids, "%d 0 R ", 3+2*p)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/Contents %d 0 R>> endobj\n%[2]d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n",
			3+2*p, 4+2*p, len(content), content)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 595 842]"+
		"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n%strailer <</Root 1 0 R>>\n%%%%EOF\n", pages, &kids, &objects)
}

// BenchmarkSecondQuestion does the library's part of two runs on a PDF of 1,000 pages.
func BenchmarkSecondQuestion(b *testing.B) {
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	folder := testkit.Write(b, b.TempDir(), map[string]string{"short.pdf": longPDF(1), "long.pdf": longPDF(1000)})
	l, path := empty(b), filepath.Join(folder, "long.pdf")
	add(b, l, filepath.Join(folder, "short.pdf")) // compiles the PDF reader
	ask := func() {
		add(b, l, path)
		_, err := l.Search(b.Context(), "pump hall 700", []string{path}, 10)
		must(b, err)
		read, err := l.Read(b.Context(), path)
		if must(b, err); len(read.Passages()) != 45*1000 {
			b.Fatalf("%d passages were read", len(read.Passages()))
		}
	}
	first, second := measure(b, ask), measure(b, ask)
	first.report(b, "first")
	second.report(b, "second")
	second.over(first).report(b, "ratio")
}
