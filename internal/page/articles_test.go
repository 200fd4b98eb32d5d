package page_test

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
)

// article is a page of the article extraction benchmark, with the main text that its authors labelled.
type article struct {
	Body   string `json:"articleBody"`
	URL    string `json:"url"`
	markup []byte
}

func articles(tb testing.TB) map[string]article {
	tb.Helper()
	labels, err := os.ReadFile(testkit.Data(tb, "samples", "articles", "ground-truth.json"))
	must(tb, err)
	var all map[string]article
	must(tb, json.Unmarshal(labels, &all))
	for name, a := range all {
		file, err := os.Open(testkit.Data(tb, "samples", "articles", name+".html.gz"))
		must(tb, err)
		unpacked, err := gzip.NewReader(file)
		must(tb, err)
		a.markup, err = io.ReadAll(unpacked)
		must(tb, err)
		must(tb, file.Close())
		all[name] = a
	}
	return all
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

// shingles counts the runs of four words, which is what the benchmark compares.
func shingles(text string) (counts map[string]int, total int) {
	words := word.FindAllString(text, -1)
	counts, total = map[string]int{}, max(1, len(words)-3)
	for i := range total {
		counts[strings.Join(words[i:min(i+4, len(words))], " ")]++
	}
	return counts, total
}

func TestMainTextOfNewsAndBlogPages(t *testing.T) {
	all := articles(t)
	var precision, recall float64
	for _, name := range slices.Sorted(maps.Keys(all)) {
		p, err := page.Parse(t.Context(), all[name].markup, all[name].URL, "text/html; charset=utf-8")
		must(t, err)
		got, found := shingles(p.Text())
		want, wanted := shingles(all[name].Body)
		right := 0.0
		for shingle, count := range got {
			right += float64(min(count, want[shingle]))
		}
		if right < 0.85*float64(max(found, wanted)) {
			t.Logf("%s: precision %.2f, recall %.2f", name, right/float64(found), right/float64(wanted))
		}
		precision += right / float64(found*len(all))
		recall += right / float64(wanted*len(all))
	}
	f1 := 2 * precision * recall / (precision + recall)
	t.Logf("%d pages: precision %.3f, recall %.3f, F1 %.3f", len(all), precision, recall, f1)
	if f1 < 0.93 {
		t.Errorf("F1 is %.3f, want at least 0.93", f1)
	}
}
