package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/browser"
	"github.com/localbrowse/localbrowse/tools/network"
	"github.com/localbrowse/localbrowse/tools/search"
)

const (
	// commonWord is found by any engine with English pages.
	commonWord  = "water"
	searchLimit = 20 * time.Second
)

// Browser starts the browser at the path, or with "" the one that a run would take.
func Browser(path string) Check {
	return func(ctx context.Context, _ func(run.Event)) []Finding {
		info, err := browser.Check(ctx, browser.Config{Path: path})
		if err != nil {
			return []Finding{{"Browser", Failed, "cannot be used", err.Error()}}
		}
		finding := Finding{Part: "Browser", Detail: info.Path + " " + info.Version}
		if !info.Sandboxed {
			finding.State, finding.Detail, finding.Fix = Warning, finding.Detail+", without its sandbox", "Run localbrowse as an ordinary user, not as root."
		}
		return []Finding{finding}
	}
}

// Search puts one query to each engine, or with none named to the default ones, the way that a run would.
func Search(engines []string, proxy, browserPath string) Check {
	return func(ctx context.Context, show func(run.Event)) []Finding {
		gate, err := network.Start(network.Config{Proxy: proxy})
		if err != nil {
			return []Finding{{"Search", Failed, err.Error(), "Correct --proxy."}}
		}
		defer func() { _ = gate.Close() }()
		pages := browser.New(browser.Config{Gate: gate, Path: browserPath})
		defer func() { _ = pages.Close() }()
		access := search.Access{Do: gate.Client().Do, Open: func(ctx context.Context, address string) (search.Reply, error) {
			page, err := pages.OpenRaw(ctx, address)
			if err != nil {
				return search.Reply{}, err
			}
			return search.Reply{Status: page.Status, Body: page.Body}, nil
		}}
		// A run goes on to the next default engine, and needs none for a library.
		specs, trouble := engines, Failed
		if len(engines) == 0 {
			specs, trouble = search.Defaults(), Warning
		}
		var findings []Finding
		for i, spec := range specs {
			show(run.Progress{Job: "Trying the search engines", Done: int64(i), Total: int64(len(specs))})
			findings = append(findings, tryEngine(ctx, spec, gate, access, trouble))
		}
		return findings
	}
}

func tryEngine(ctx context.Context, spec string, gate *network.Gate, access search.Access, trouble State) Finding {
	engine, err := search.New(spec, access)
	if err == nil && engine.Address() != "" {
		err = gate.Allow(engine.Address())
	}
	if err != nil {
		return Finding{"Search", Failed, err.Error(), "Correct --search."}
	}
	ctx, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	results, err := engine.Search(ctx, search.Query{Text: commonWord})
	switch {
	case errors.Is(err, search.ErrBlocked):
		return Finding{"Search", trouble, err.Error(), "Wait an hour, or use a SearXNG of your own with --search searxng=URL."}
	case err != nil:
		return Finding{"Search", trouble, err.Error(), "Check the connection, --proxy and --search. With no network, use --offline --library PATH."}
	}
	return Finding{Part: "Search", Detail: fmt.Sprintf("%s gives %d results for %q", engine.Name(), len(results), commonWord)}
}
