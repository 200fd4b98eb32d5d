package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/network"
	"github.com/localbrowse/localbrowse/run"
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
		access.PaceDir = dirs.Cache("search")
		// A run goes on to the next default engine, and needs none for a library.
		specs, trouble := engines, Failed
		if !slices.ContainsFunc(engines, func(spec string) bool { return !search.IsRetired(spec) }) {
			specs, trouble = slices.Concat(engines, search.Defaults()), Warning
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
	if errors.Is(err, search.ErrRetired) {
		return Finding{"Search", Warning, err.Error(), "Take it out of --search, LOCALBROWSE_SEARCH or the config file. Runs go on without it."}
	} else if err != nil {
		return Finding{"Search", Failed, err.Error(), "Correct --search."}
	}
	ctx, cancel := context.WithTimeout(ctx, searchLimit)
	defer cancel()
	results, err := engine.Search(ctx, search.Query{Text: commonWord})
	switch {
	case errors.Is(err, search.ErrBlocked):
		return Finding{"Search", trouble, engine.Name() + ": " + err.Error(), "Try again later, or " + search.Alternatives + "."}
	case err != nil:
		return Finding{"Search", trouble, engine.Name() + ": " + err.Error(), "Check the connection, --proxy and --search. With no network, use --offline --library PATH."}
	}
	finding := Finding{Part: "Search", Detail: fmt.Sprintf("%s gives %d results for %q", engine.Name(), len(results), commonWord), Fix: engine.Notice()}
	if len(results) == 0 {
		finding.State, finding.Fix = Warning, "An engine with English pages finds that word, so its replies may have changed. Update localbrowse, or "+search.Alternatives+"."
	}
	return finding
}

// SearchChoices says which engines a run asks unless it is told otherwise, and offers the others. It sends nothing.
func SearchChoices(context.Context, func(run.Event)) []Finding {
	return []Finding{{
		Part:   "Search",
		Detail: strings.Join(search.Defaults(), ", ") + "; where they suit the question, " + strings.Join(search.Specialists(), ", "),
		Fix:    "If you are often blocked, " + search.Alternatives + ".\n" + search.PubMedNotice,
	}}
}
