package search

import (
	"context"
	"net/url"
	"time"

	"github.com/PuerkitoBio/goquery"
)

var mojeek = kind{name: "mojeek", live: "https://www.mojeek.com/search", pause: 5 * time.Second, start: startMojeek}

func startMojeek(e *Engine) (searchFunc, error) {
	return func(ctx context.Context, q Query) ([]Result, error) {
		address := withQuery(e.address, url.Values{"q": {q.withSite()}})
		return e.askPage(ctx, address, markup{results: mojeekResults, frame: `.results, .results-standard, form input[name="q"]`})
	}, nil
}

func mojeekResults(document *goquery.Document) []Result {
	var results []Result
	for _, result := range document.Find("ul.results-standard > li").EachIter() {
		if href, linked := result.Find("a.ob, h2 a").Attr("href"); linked {
			results = append(results, Result{URL: href, Title: result.Find("h2 a").Text(), Snippet: result.Find("p.s").Text()})
		}
	}
	return results
}
