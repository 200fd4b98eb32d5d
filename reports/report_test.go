package reports

import (
	"encoding/csv"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/localbrowse/localbrowse/run"
)

func page(result run.Result) *goquery.Document {
	return must(goquery.NewDocumentFromReader(strings.NewReader(must(HTML(result)))))
}

func both(result run.Result) map[string]*goquery.Document {
	return map[string]*goquery.Document{"HTML": page(result), "Markdown": viewed(must(Markdown(result)))}
}

func hrefs(links *goquery.Selection) []string {
	return links.Map(func(_ int, link *goquery.Selection) string { return link.AttrOr("href", "") })
}

func TestBothReportsTellTheWholeStoryWithTheAnswerFirst(t *testing.T) {
	for format, report := range both(sample()) {
		rest := report.Find("body").Text()
		for _, want := range []string{
			"Incomplete", "both carry cars", "2 independent sources", "Three boats serve", "The Tern takes 24 cars", "She sails from", "page 12",
			"2025-03-14", "official site: ferries.example", "page 40 is a scan", "the site answered 503", "Puffin", "Who built the old pier?",
			"52 read, 1 unreadable", "duckduckgo — blocked", "mojeek — answered", "1,930",
		} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("the %s report lacks %q, or has it out of order", format, want)
			}
		}
	}
}

func TestMarksLeadToTheirQuotesButNotFromCode(t *testing.T) {
	result := sample()
	result.Answer = "Yes![1][4](really) Not \\[2\\], `a[2]` or [9].\n\n    b[2]\n\n```\nc[2]\n```\n\n- **Item** [3]"

	html := page(result)
	if got := hrefs(html.Find(".answer a")); !slices.Equal(got, []string{"#quote-1", "#quote-4", "#quote-3"}) {
		t.Errorf("the HTML answer links to %q", got)
	}
	if got := hrefs(html.Find("#quote-4 a")); !slices.Equal(got, []string{result.Citations[3].Link}) {
		t.Errorf("quote 4 links to %q", got)
	}
	markdown := viewed(must(Markdown(result)))
	want := []string{result.Citations[0].Link, result.Citations[3].Link, result.Citations[2].Link}
	if got := hrefs(markdown.Find("h2").First().NextUntil("h2").Find("a")); !slices.Equal(got, want) || markdown.Find("img").Length() > 0 {
		t.Errorf("the Markdown answer links to %q", got)
	}
}

func TestAReportSaysWhenNoModelOrRankerTookPart(t *testing.T) {
	bare := sample()
	bare.Model, bare.Ranker = "", ""
	for _, want := range []string{"No model read or checked anything", "localbrowse setup", "BM25 alone"} {
		for format, report := range both(bare) {
			if !strings.Contains(report.Text(), want) || strings.Contains(both(sample())[format].Text(), want) {
				t.Errorf("the %s report should say %q only of a run without them", format, want)
			}
		}
	}
}

func TestTextFromPagesMakesNoElementOrLink(t *testing.T) {
	const text = "<script>x</script> ![i](https://t.example/i) [1] \x1b[31m\n\n# <img src=x> |"
	for _, address := range []string{"javascript:x()", "data:text/html,x", "//t.example/a", "file://t.example/a", "file:////t.example/a", text} {
		result := run.Result{
			Objective: text, Status: text, Reason: text, Answer: Escape(text) + " [1]", Model: text, Ranker: text, OfficialSite: text, Language: `"><b>`,
			Checklist: []run.Item{{Question: text, State: text, Citations: []int{1}}},
			Citations: []run.Citation{{ID: 1, URL: address, Link: address, Title: text, Quote: text, Before: text, After: text, Place: text, Date: text}},
			RuledOut:  []run.RuledOut{{Name: text, Condition: text}},
			Searches:  []run.Search{{Query: text, Engine: text, Detail: text}},
			Sources:   []run.Source{{URL: "file:///outside", Skipped: text}, {URL: address, Unread: []string{text}}},
			Library:   &run.Library{Unreadable: []run.Unreadable{{Path: text, Reason: text}}},
		}
		for format, report := range both(result) {
			if report.Find("script, img, b, a:not([href='#quote-1'])").Length() > 0 || report.Find("h1").Length() != 1 || strings.Contains(must(report.Html()), "\x1b") {
				t.Errorf("the %s report with %q is\n%s", format, address, must(report.Find("body").Html()))
			}
		}
	}
	if page(run.Result{Answer: text + "\n\n<div>\n\n<https://t.example>"}).Find(".answer").Find("script, img, a, div").Length() > 0 {
		t.Error("HTML or a link in an answer came through")
	}
}

func TestAwkwardAddressesStillLeadToTheirPages(t *testing.T) {
	for address, want := range map[string]string{
		"https://e.example/a_(b)?c=1&copy;=2#:~:text=x%2Dy": "https://e.example/a_(b)?c=1&copy;=2#:~:text=x%2Dy",
		`https://e.example/é "b">`:                          "https://e.example/%C3%A9%20%22b%22%3E",
		"https://me:secret@e.example/":                      "https://e.example/",
		"file:///C:/My%20files/a.pdf#page=2":                "file:///C:/My%20files/a.pdf#page=2",
	} {
		for format, report := range both(run.Result{Citations: []run.Citation{{ID: 1, URL: address, Link: address, Quote: "q"}}}) {
			got := hrefs(report.Find("a"))[0]
			if got != want || strings.Contains(report.Text(), "secret") {
				t.Errorf("the %s report links %s as %s", format, address, got)
			}
		}
	}
}

func TestEveryLanguageHasEveryLabel(t *testing.T) {
	english := reflect.ValueOf(*labelsFor("en"))
	for _, language := range []string{"en", "de", "es", "fr", "it", "pt", "nl"} {
		words := reflect.ValueOf(*labelsFor(language))
		for i := range words.NumField() {
			got, like := words.Field(i), english.Field(i)
			isMap := got.Kind() == reflect.Map
			if got.Len() == 0 || isMap && got.Len() != like.Len() || strings.Count(fmt.Sprint(got), "%d") != strings.Count(fmt.Sprint(like), "%d") {
				t.Errorf("%s has %q for %s", language, got, words.Type().Field(i).Name)
			}
		}
	}
	for language, want := range map[string]string{"de": "Antwort", "es": "Respuesta", "fr": "Réponse", "it": "Risposta", "pt": "Resposta", "nl": "Antwoord", "ja": "Answer"} {
		for format, report := range both(run.Result{Language: language}) {
			if got := report.Find("h2").First().Text(); got != want {
				t.Errorf("the %s report in %s begins with %q", format, language, got)
			}
		}
	}
}

func TestTheTableOpensInASpreadsheetAsItsText(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "@sum": "'@sum", "-2+3": "'-2+3", "a;=1+1": "a;'=1+1", "-12.5": "-12.5",
		`a | "b", [2] & c\`: `a | "b", [2] & c\`, "*Größe*": "*Größe*", `\\server\share`: `\\server\share`,
	} {
		result := sample()
		result.Answer = "| A |\n|---|\n| " + Escape(cell) + " [1] |"
		text, marked := strings.CutPrefix(must(newReport(result).csv()), "\ufeff")
		rows := must(csv.NewReader(strings.NewReader(text)).ReadAll())
		if !slices.Equal(rows[1], []string{want, result.Citations[0].URL}) || marked != strings.Contains(cell, "ö") {
			t.Errorf("%q became %q, byte order mark: %v", cell, rows[1], marked)
		}
	}
}
