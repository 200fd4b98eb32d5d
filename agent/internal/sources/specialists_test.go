package sources

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/localbrowse/localbrowse/internal/prompts"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/search"
)

const owlPaper = "http://arxiv.org/abs/2101.00001v2"

// publicEngines stands in for the engines at their public addresses, so that nothing is dialled.
type publicEngines struct {
	isBlocking bool
	mu         sync.Mutex
	hosts      []string
}

func (p *publicEngines) note(host string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hosts = append(p.hosts, host)
}

// asked gives the hosts that were asked since the last call.
func (p *publicEngines) asked() string {
	hosts := slices.Sorted(slices.Values(p.hosts))
	p.hosts = nil
	return strings.Join(hosts, " ")
}

func (p *publicEngines) do(r *http.Request) (*http.Response, error) {
	p.note(r.URL.Host)
	body := `{"query":{"search":[]}}`
	if r.URL.Host == "export.arxiv.org" {
		body = `<feed><entry><id>` + owlPaper + `</id><title>Owls</title><summary>Combs cut the noise by 9 dB.</summary></entry></feed>`
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(body))}, nil
}

func (p *publicEngines) open(context.Context, string) (search.Reply, error) {
	if p.note("duckduckgo"); p.isBlocking {
		return search.Reply{Status: http.StatusAccepted}, nil
	}
	const results = `<div id=links><div class=web-result><a class=result__a href="http://owls.test/barn">Barn owls</a>`
	return search.Reply{Status: http.StatusOK, Body: []byte(results)}, nil
}

func (p *publicEngines) sources(t *testing.T, config Config) *prepared {
	t.Helper()
	s := &Sources{config: config, shelf: &shelf{}}
	var err error
	s.limits, err = config.siteLimits()
	must(t, err)
	s.engines, s.unused, err = config.engines(search.Access{Do: p.do, Open: p.open})
	must(t, err)
	return &prepared{Run: s.ForRun(func(run.Event) {}), t: t}
}

func TestSpecialistsAreOnOfferOnlyWhenTheUserNamedNoSource(t *testing.T) {
	var public publicEngines
	for _, config := range []Config{
		{Search: []string{"duckduckgo"}}, {Search: []string{"arxiv"}}, {Library: []string{"notes"}}, {Sites: []string{"arxiv.org"}},
		{Start: "http://owls.test"}, {Offline: true}, {Replay: sampleRecording},
	} {
		if sites := public.sources(t, config).Specialists(); sites != nil {
			t.Errorf("%+v offers %q", config, sites)
		}
	}
	sites := public.sources(t, Config{ExcludeSites: []string{"superuser.com"}}).Specialists()
	if !slices.Equal(sites, []string{"stackoverflow.com", "pubmed.ncbi.nlm.nih.gov", "arxiv.org", "openalex.org"}) {
		t.Errorf("a run without sources offers %q", sites)
	}
}

func TestTheModelHasWordsForEverySpecialisedSite(t *testing.T) {
	for _, engine := range new(publicEngines).sources(t, Config{Search: Rereaders(search.Names())}).engines {
		for _, site := range engine.Sites() {
			if prompts.FieldOfSite[site] == "" {
				t.Errorf("%s has no field", site)
			}
		}
	}
}

func TestASpecialistIsAskedOnlyWhenChosenAndNeverWithPrivateWords(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		var public publicEngines
		s := public.sources(t, Config{})
		for _, c := range []struct {
			query                 Query
			hits, attempts, hosts string
		}{
			{Query{Text: "a"}, "barn", "duckduckgo answered", "duckduckgo"},
			{Query{Text: "b", Specialist: "arxiv.org"}, "barn 2101.00001v2", "duckduckgo answered, arxiv answered", "duckduckgo export.arxiv.org"},
			{Query{Text: "c", Specialist: "arxiv.org", Private: true}, "", "", ""},
			{Query{Text: "d", Specialist: "arxiv.org", Site: "owls.test"}, "barn", "duckduckgo answered", "duckduckgo"},
			{Query{Text: "e", Specialist: "owls.test"}, "barn", "duckduckgo answered", "duckduckgo"},
		} {
			s.wantFound(c.query, c.hits, c.attempts)
			if got := public.asked(); got != c.hosts {
				t.Errorf("%+v went to %q", c.query, got)
			}
		}
		// There is no browser to open it with.
		if loaded, err := s.open(t.Context(), nil, owlPaper); err != nil || !strings.Contains(string(loaded.Body), "by 9 dB") || public.asked() != "" {
			t.Errorf("the abstract is %+v: %v", loaded, err)
		}
	})
}

func TestABlockOffersOtherEnginesAndHoldsForTheNextProcess(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		public := publicEngines{isBlocking: true}
		for _, hosts := range []string{"duckduckgo en.wikipedia.org", "en.wikipedia.org"} {
			found := public.sources(t, Config{}).wantFound(Query{Text: "owls"}, "", "duckduckgo blocked, wikipedia no_results")
			if got := public.asked(); got != hosts || !strings.Contains(found.Attempts[0].Detail, "--search keenable") {
				t.Errorf("asked %q, with %+v", got, found.Attempts)
			}
		}
	})
}

func TestSettingsThatNameMojeekWorkWithoutIt(t *testing.T) {
	for want, config := range map[string]Config{
		"wikipedia":            {Search: []string{"mojeek", "wikipedia"}},
		"duckduckgo wikipedia": {Search: []string{"Mojeek=http://mojeek.test"}, Library: []string{"notes"}},
		"":                     {Search: []string{"mojeek"}, Offline: true},
	} {
		s := new(publicEngines).sources(t, config)
		var names []string
		for _, engine := range s.engines {
			names = append(names, engine.Name())
		}
		if notices := s.engineNotices(); strings.Join(names, " ") != want || len(notices) != 1 || !strings.Contains(notices[0], "mojeek") {
			t.Errorf("%+v asks %q, and says %q", config, names, notices)
		}
	}
}
