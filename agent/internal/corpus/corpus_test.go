package corpus_test

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
)

func open(t *testing.T, question string, pages corpustest.Pages) (*corpus.Corpus, []evidence.Window, *corpustest.Sources) {
	store, found := corpustest.NewStore(question, pages)
	c := corpus.New(store, func(string, string, string) {})
	return c, c.Rank(t.Context(), question, c.Gather(t.Context(), question, corpus.ManyPages)), found
}

func TestAQueryWithAWordFromTheUsersFilesStaysHere(t *testing.T) {
	c, _, found := open(t, "Which firm are we buying?", corpustest.Pages{"file:///deal.md": "We are buying the firm Quillon."})
	c.Gather(t.Context(), "Quillon firm", corpus.FewPages)
	if len(found.Queries) != 2 || found.Queries[0].Private || !found.Queries[1].Private {
		t.Errorf("got %+v", found.Queries)
	}
}

func TestLaterFilesThatMayAmendAreFound(t *testing.T) {
	for name, c := range map[string]struct{ later, want string }{
		"by a clause's number": {"# Change\n\nThe sum in clause 3.2 is now 90 crowns.", "90 crowns"},
		"by a later date":      {"# Mooring terms, 2 May 2031\n\nEach berth is now 95 crowns a month.", "95 crowns"},
		"not by an older date": {"# Mooring terms, 2 May 2029\n\nEach berth is 70 crowns a month.", ""},
		"not by an amount":     {"# Chandlery\n\nRope for a berth weighs 3.2 kg.", ""},
	} {
		t.Run(name, func(t *testing.T) {
			const question = "What is the fee?"
			pages, ranked, _ := open(t, question, corpustest.Pages{
				"file:///a.md": "# Mooring terms, 1 May 2030\n\n3.2 The fee for a berth is 80 crowns a month.", "file:///b.md": c.later,
			})
			later := pages.Later(t.Context(), question, ranked)
			if c.want == "" && len(later) > 0 || c.want != "" && (len(later) != 1 || !strings.Contains(later[0].Text(), c.want)) {
				t.Errorf("got %v", later)
			}
		})
	}
}

func TestASectionIsFoundByItsHeadingOrItsNumber(t *testing.T) {
	const manual = "# Kettle\n\n## Removing scale\n\nBoil vinegar.\n\n## Terms\n\n4.1 Parts are free.\n\n## Faults\n\n"
	for text, want := range map[string]string{
		"A slow boil: see Removing scale.": "Boil vinegar.", "A slow boil falls under clause 4.1 above.": "4.1 Parts are free.",
		"A slow boil takes 4.1 minutes.": "",
	} {
		_, ranked, _ := open(t, "slow", corpustest.Pages{"file:///kettle.md": manual + text})
		got := ""
		if section, isThere := corpus.Referred(ranked[0].Quote); isThere {
			got = section.Quote().Text()
		}
		if got != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestTheOfficialSiteIsTheOneNamedForTheMaker(t *testing.T) {
	pages := corpustest.Pages{"http://blog.test/a.md": "Install Quill so.", "http://quill.test/a.md": "Install it."}
	c, _, _ := open(t, "install Quill", pages)
	if !c.KeepToMaker(t.Context(), "the official Quill docs", "install Quill") || len(c.Docs()) != 1 || c.Docs()[0].Site() != "quill.test" {
		t.Errorf("the site is %q, with %d pages", c.Site, len(c.Docs()))
	}
}
