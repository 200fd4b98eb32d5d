package library

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestWordsAreFoundInOtherForms(t *testing.T) {
	l := empty(t)
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{
		"1.txt": "They were pruning the orchards.", "2.txt": "Crème brûlée on the Hauptstraße in Łódź",
		"3.txt": "北京是中国的首都。", "4.txt": "東京タワーの高さは333メートルです。", "5.txt": "서울은 대한민국의 수도이다",
		"6.txt": "Москва — столица", "7.txt": "an ofﬁce re\u0301sume\u0301", "8.txt": "to be or not to be",
	}))
	for query, want := range map[string]string{
		"prune an orchard": "1.txt", "orchard xylophone": "1.txt", "CREME": "2.txt", "hauptstrasse": "2.txt", "lodz": "2.txt",
		"首都": "3.txt", "タワー": "4.txt", "333": "4.txt", "서울": "5.txt", "МОСКВА": "6.txt", "office": "7.txt",
		"résumé": "7.txt", "to be": "8.txt",
	} {
		wantFound(t, l, query, nil, want)
	}
}

func TestAQueryStaysText(t *testing.T) {
	l := empty(t)
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{"a.txt": "radishes", "b.txt": "turnips"}))
	for _, query := range []string{`"radishes`, "radishes*", "NOT radishes", "tokens:radishes", "NEAR(radishes", "-radishes ^",
		"radishes'; --", "radishes\x00\xff", "radishes ＂ ⑴ ½ \u0301", "radishes " + strings.Repeat("x", 1<<20)} {
		wantFound(t, l, query, nil, "a.txt")
	}
	for _, query := range []string{"", " ", `"*"`, "rad*"} {
		wantFound(t, l, query, nil)
	}
}

func TestTitleFileNameAndOpeningWeighMore(t *testing.T) {
	l := empty(t)
	filler := strings.Repeat("soil water light ", 100)
	add(t, l, testkit.Write(t, t.TempDir(), map[string]string{
		"a-body.html":    "<title>Notes</title><p>" + filler + "quince</p>",
		"b-opening.html": "<title>Notes</title><p>quince " + filler + "</p>",
		"c-quince.html":  "<title>Notes</title><p>" + filler + "</p>",
		"d-title.html":   "<title>Quince</title><p>" + filler + "</p>",
	}))
	wantFound(t, l, "quince", nil, "d-title.html", "b-opening.html", "c-quince.html", "a-body.html")
}

func TestTheBestFileIsFoundAmongThousandsWithTheSameWords(t *testing.T) {
	l := empty(t)
	files := map[string]string{"z/best.txt": strings.Repeat("compost heap ", 20), "y/faint.txt": strings.Repeat("soil ", 900) + "compost"}
	for i := range 2200 {
		files[fmt.Sprintf("many/%04d.txt", i)] = "compost heap"
	}
	folder := testkit.Write(t, t.TempDir(), files)
	add(t, l, folder)
	hits, err := l.Search(t.Context(), "compost heap", nil, 2)
	must(t, err)
	if len(hits) != 2 || !strings.HasSuffix(hits[0].URL, "best.txt") || !strings.HasSuffix(hits[1].URL, "0000.txt") {
		t.Errorf("got %v", hits)
	}
	wantFound(t, l, "compost", []string{folder + "/y"}, "faint.txt")
}

func TestASnippetShowsTheMatchOnOneCleanLine(t *testing.T) {
	l := empty(t)
	filler := strings.Repeat("Sow early. ", 100)
	must(t, l.Keep(t.Context(), webPage("https://example.org/", "Leeks. "+filler+"Éarthing up\n\x1b[31m\u009bleeks keeps them white. "+filler)))
	hits, err := l.SearchKept(t.Context(), "earth up a leek", 1)
	must(t, err)
	if got := hits[0].Snippet; !strings.Contains(got, "leeks keeps them white") || len(got) > 260 || strings.ContainsFunc(got, unicode.IsControl) {
		t.Errorf("snippet is %q", got)
	}
}
