package search

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"
)

var duckDuckGo = kind{name: "duckduckgo", live: "https://html.duckduckgo.com/html/", pause: 5 * time.Second, start: startDuckDuckGo}

func startDuckDuckGo(e *Engine) (searchFunc, error) {
	return func(ctx context.Context, q Query) ([]Result, error) {
		address := withQuery(e.address, url.Values{"q": {q.withSite()}})
		return e.askPage(ctx, address, markup{results: duckDuckGoResults, frame: "#links, .no-results"})
	}, nil
}

func duckDuckGoResults(document *goquery.Document) []Result {
	var results []Result
	for _, result := range document.Find("#links .web-result:not(.result--ad)").EachIter() {
		link := result.Find("a.result__a").First()
		if target := duckDuckGoTarget(link.AttrOr("href", "")); target != "" {
			results = append(results, Result{URL: target, Title: link.Text(), Snippet: result.Find(".result__snippet").Text()})
		}
	}
	return results
}

// duckDuckGoTarget unwraps the engine's redirect. It is empty for an advertisement.
func duckDuckGoTarget(href string) string {
	link, err := url.Parse(href)
	if err != nil {
		return ""
	}
	if target := link.Query().Get("uddg"); target != "" && link.Path == "/l/" {
		href = target
	}
	if strings.Contains(href, "//duckduckgo.com/y.js") {
		return ""
	}
	return href
}
