package ui

import (
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/testkit"
	"github.com/localbrowse/localbrowse/run"
	"github.com/localbrowse/localbrowse/tools/search"
)

func TestTheScopeDecidesWhereARunLooks(t *testing.T) {
	engine, shelf := []string{"wikipedia"}, []string{"notes"}
	for _, c := range []struct {
		in              scope
		given           agent.Options
		search, library []string
	}{
		{inWeb, agent.Options{Search: engine, Library: shelf}, engine, nil},
		{inLibrary, agent.Options{Search: engine}, nil, shelf},
		{inBoth, agent.Options{Search: engine}, engine, shelf},
		{inBoth, agent.Options{}, search.Defaults(), shelf},
		{inBoth, agent.Options{Offline: true}, nil, shelf},
	} {
		if got, err := c.in.options(c.given, shelf); err != nil || !slices.Equal(got.Search, c.search) || !slices.Equal(got.Library, c.library) {
			t.Errorf("%s with %+v: %v, %v, %v", c.in, c.given, got.Search, got.Library, err)
		}
	}
}

func TestAFollowUpKeepsItsRunsSourcesButNotItsWayOut(t *testing.T) {
	got := underPage(agent.Options{Library: []string{"notes"}, ModelURL: "http://model.test"}, agent.Options{Search: []string{"wikipedia"}, Offline: true, NoModel: true})
	if len(got.Search) > 0 || len(got.Library) != 1 || !got.Offline || !got.NoModel || got.ModelURL != "" {
		t.Errorf("%+v", got)
	}
}

func TestABadFormIsRefusedWithItsTextStillInIt(t *testing.T) {
	site := serve(t, withoutBrowser(agent.Options{}))
	for _, c := range []struct{ path, field, value, says string }{
		{"/", "minutes", "0", "above 0"},
		{"/", "minutes", "NaN", "above 0"},
		{"/", "minutes", "1e99", "at most"},
		{"/", "scope", "library", "library is empty"},
		{"/", "scope", "moon", "where to look"},
		{"/task", "start", "file:///notes", "web address"},
		{"/task", "start", "", "web address"},
	} {
		response, body := site.send(c.path, url.Values{"objective": {"My long question"}, "password": {"hunter2"}, c.field: {c.value}})
		if response.StatusCode != http.StatusBadRequest || !strings.Contains(body, c.says) || !strings.Contains(body, "My long question") || strings.Contains(body, "hunter2") {
			t.Errorf("%s=%s: %s\n%s", c.field, c.value, response.Status, body)
		}
	}
	if _, body := site.send("/", url.Values{"objective": {strings.Repeat("x", mostFormBytes)}}); !strings.Contains(body, "256 kB") {
		t.Error(body)
	}
	if jobs := site.page.queue.States(); len(jobs) > 0 {
		t.Error("started:", jobs)
	}
}

func TestAnEditedPlanMustHoldTogether(t *testing.T) {
	which, height := checklist.Item{ID: 1, Question: "Which hill is highest?"}, checklist.Item{ID: 2, Kind: checklist.Fact, Question: "How high is {}?", After: 1}
	for _, c := range []struct {
		items []checklist.Item
		says  string
	}{
		{[]checklist.Item{which, reworded(height, "How old is {}?")}, ""},
		{[]checklist.Item{reworded(height, "How high is Brack Hill?")}, ""},
		{[]checklist.Item{height}, "Question 1 waits"},
		{[]checklist.Item{reworded(which, ""), height}, "Question 2 waits"},
		{[]checklist.Item{{ID: 1}}, "at least one"},
	} {
		if fault := faultOf(c.items); !strings.Contains(fault, c.says) || (fault == "") != (c.says == "") {
			t.Errorf("%+v: %q", c.items, fault)
		}
	}
}

func TestAnItemKeepsNoTieToAQuestionThatWasChangedOrRemoved(t *testing.T) {
	first := checklist.Item{ID: 1, Kind: checklist.Fact, Question: "When did the Orvel tunnel open?"}
	second := checklist.Item{ID: 2, Kind: checklist.Fact, Question: "What did digging cost?", After: 1}
	for _, c := range []struct {
		edited []checklist.Item
		after  int
	}{{[]checklist.Item{first, second}, 1}, {[]checklist.Item{second}, 0}, {[]checklist.Item{reworded(first, "When did the Sarn tunnel open?"), second}, 0}} {
		if items := relinked(c.edited, []checklist.Item{first, second}); items[len(items)-1].After != c.after || faultOf(items) != "" {
			t.Errorf("%+v", items)
		}
	}
}

func TestAQuestionIsLimitedOnlyToWhatTheLibraryHolds(t *testing.T) {
	home := testkit.Write(t, t.TempDir(), map[string]string{"notes/a.txt": "A", "notes 2/b.txt": "B"})
	for path, isTaken := range map[string]bool{"notes": true, "notes/a.txt": true, "notes/gone.txt": false, "notes 2/b.txt": false, "notes/../notes 2": false} {
		if err := checkChosen([]string{home + "/" + path}, []string{filepath.Join(home, "notes")}); (err == nil) != isTaken {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAQuoteIsMarkedWhereItWasTaken(t *testing.T) {
	kept := &page.Page{Blocks: []page.Block{
		{Text: "Rent is due. It is 900.", PlaceName: "page 1"}, {Text: "Other terms follow.", PlaceName: "page 1"},
		{Text: "Tent | Weight", PlaceName: "page 2"}, {Text: "Ridge | 2 kg", PlaceName: "page 2"},
		{Text: "A deposit is due. It is 900. Pay by bank.", PlaceName: "page 2"},
	}}
	for _, c := range []struct {
		citation run.Citation
		target   int
		marked   []string
	}{
		{run.Citation{Quote: "It is 900.", Before: "A deposit is due.", Place: "page 2"}, 4, []string{"It is 900."}},
		{run.Citation{Quote: "Tent | Weight\nRidge | 2 kg"}, 3, []string{"Tent | Weight", "Ridge | 2 kg"}},
		{run.Citation{Quote: "Not on the page"}, -1, nil},
	} {
		blocks, marked := passageOf(kept, c.citation).Blocks, []string(nil)
		for _, block := range blocks {
			if block.Marked != "" {
				marked = append(marked, block.Marked)
			}
		}
		if target := slices.IndexFunc(blocks, func(b markedBlock) bool { return b.IsTarget }); target != c.target || !slices.Equal(marked, c.marked) {
			t.Errorf("%q: block %d, marked %q", c.citation.Quote, target, marked)
		}
	}
}

func TestTimeIsSharedOutAmongWhatTheRunDid(t *testing.T) {
	step := func(at float64, action string) run.Moment {
		return run.Moment{Seconds: at, Step: &run.Step{Action: action}}
	}
	got := timeSpent([]run.Moment{
		step(5, "search"), step(15, "read"), step(35, "rank"), step(35, "choose"),
		{Seconds: 100, Decision: &run.Decision{Usage: run.Usage{ModelSeconds: 64}}},
	})
	want := []bar{{"The model", "1 min 4 s", 64}, {"Reading and ranking pages", "20 s", 20}, {"Searching", "10 s", 10}, {"Getting ready", "5.0 s", 5}, {"Everything else", "1.0 s", 1}}
	if !slices.Equal(got, want) {
		t.Errorf("%v", got)
	}
}
