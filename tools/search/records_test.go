package search

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/localbrowse/localbrowse/internal/page"
)

// api stands in for a server with several paths. The test fails on a request for any other.
type api struct {
	paths map[string]server
	asked []*http.Request
}

func (a *api) engine(t *testing.T, spec string) *Engine {
	t.Helper()
	engine, err := New(spec, Access{Do: func(r *http.Request) (*http.Response, error) {
		a.asked = append(a.asked, r)
		s, isKnown := a.paths[r.URL.Path]
		if !isKnown {
			t.Errorf("asked for %s", r.URL)
		}
		return &http.Response{StatusCode: cmp.Or(s.status, 200), Header: s.header, Body: io.NopCloser(strings.NewReader(s.body))}, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return engine
}

func wantResults(t *testing.T, engine *Engine, q Query, want ...string) {
	t.Helper()
	results, err := engine.Search(t.Context(), q)
	var got []string
	for _, result := range results {
		got = append(got, result.URL)
	}
	if err != nil || strings.Join(got, " ") != strings.Join(want, " ") {
		t.Fatalf("got %q, %v, want %q", got, err, want)
	}
}

// wantPage reads a result as a run does, and compares its title, date and blocks, a line each.
func wantPage(t *testing.T, engine *Engine, address string, want ...string) {
	t.Helper()
	markup, err := engine.Read(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	read, err := page.Parse(t.Context(), markup, address, "text/html")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{read.Title, read.Date}
	for _, block := range read.Blocks {
		got = append(got, block.Text)
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("%s holds %q, want %q", address, got, want)
	}
}

func wantGone(t *testing.T, engine *Engine, address string) {
	t.Helper()
	if _, err := engine.Read(t.Context(), address); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading %s gave %v", address, err)
	}
}

// trouble is a reply that is no answer, and the rest that it has to bring. Without a rest it is a failure, not a block.
type trouble struct {
	reply   server
	message string
	rest    time.Duration
}

func wantTroubles(t *testing.T, spec string, troubles map[string]trouble) {
	for name, c := range troubles {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				engine := c.reply.engine(t, spec)
				if err := ask(t, engine, "a"); err == nil || !strings.Contains(err.Error(), c.message) || errors.Is(err, ErrBlocked) != (c.rest > 0) {
					t.Fatalf("got %v, want %q", err, c.message)
				}
				if c.rest > 0 {
					time.Sleep(c.rest - time.Second) // The clock is synctest's.
					if _ = ask(t, engine, "b"); len(c.reply.asked) != 1 {
						t.Fatalf("during the rest, asked %v", c.reply.asked)
					}
					time.Sleep(time.Second)
				}
				if _ = ask(t, engine, "b"); len(c.reply.asked) != 2 {
					t.Errorf("afterwards, asked %v", c.reply.asked)
				}
			})
		})
	}
}

func TestEachKeylessEngineKeepsToItsRate(t *testing.T) {
	for spec, c := range map[string]struct {
		nothing string
		least   time.Duration
	}{
		"keenable":      {`{"results":[]}`, time.Hour / 1000},
		"stackexchange": {`{"items":[]}`, time.Second / 30},
		"pubmed":        {`{"esearchresult":{"count":"0","idlist":[],"errorlist":{"phrasesnotfound":["a"]}}}`, time.Second / 3},
		"arxiv":         {`<feed xmlns="http://www.w3.org/2005/Atom"/>`, 3 * time.Second},
		"openalex":      {`{"meta":{"count":0},"results":[]}`, time.Second / 100},
		"wikipedia":     {`{"query":{"search":[]}}`, time.Minute/10 + time.Millisecond},
	} {
		t.Setenv("LOCALBROWSE_CONTACT", "")
		synctest.Test(t, func(t *testing.T) {
			s, began := server{body: c.nothing}, time.Now()
			if err := ask(t, s.engine(t, spec), "a", "b"); err != nil || len(s.asked) != 2 || time.Since(began) < c.least {
				t.Errorf("%s was asked %v in %s: %v", spec, s.asked, time.Since(began), err)
			}
		})
	}
}

func TestASpecialisedEngineIsNotAskedAboutAnotherSite(t *testing.T) {
	for _, spec := range []string{"stackexchange", "pubmed", "arxiv", "openalex"} {
		wantResults(t, (&api{}).engine(t, spec), Query{Text: "owls", Site: "owls.test"})
	}
}

func TestAnEngineReadsOnlyAddressesOfItsOwnForm(t *testing.T) {
	for spec, addresses := range map[string][]string{
		"stackexchange": {"https://stackoverflow.com/questions/1/owls/2", "https://stackoverflow.com.owls.test/a/2"},
		"pubmed":        {"https://pubmed.ncbi.nlm.nih.gov/1/", "https://pubmed.ncbi.nlm.nih.gov/1,2"},
		"arxiv":         {"https://arxiv.org/abs/2101.00001v1", "http://arxiv.org/abs/2101.00001"},
		"openalex":      {"https://openalex.org/works/W1", "https://openalex.org/A1"},
		"duckduckgo":    {"https://stackoverflow.com/a/2"},
	} {
		for _, address := range addresses {
			engine := (&api{}).engine(t, spec)
			if _, err := engine.Read(t.Context(), address); err == nil || engine.Holds(address) {
				t.Errorf("%s reads %s", spec, address)
			}
		}
	}
}

func TestALaterRunReadsWhatItsSearchRemembersAndOtherwiseAsksAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := server{body: arXivFeed}
		engine := s.engine(t, "arxiv")
		_ = ask(t, engine, "owls")
		for _, requests := range []int{1, 2} {
			err := engine.NewRun(t.Context())
			if _, failure := engine.Read(t.Context(), "http://arxiv.org/abs/2101.00001v2"); err != nil || failure != nil || len(s.asked) != requests {
				t.Errorf("asked %v: %v, %v", s.asked, err, failure)
			}
			time.Sleep(2 * cacheLife)
		}
	})
}
