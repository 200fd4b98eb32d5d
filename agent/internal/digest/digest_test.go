package digest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/answer"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/corpus/corpustest"
	"github.com/localbrowse/localbrowse/agent/internal/journal"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/agent/internal/llm/llmtest"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

func begin(tb testing.TB, item checklist.Item, pages corpustest.Pages, model llm.Client) *Digest {
	store, _ := corpustest.NewStore(item.Question, pages)
	ignore := func(string, string, string) {}
	d := New(tb.Context(), Config{Item: item, Pages: corpus.New(store, ignore), Model: model, Log: ignore, Refuse: ignore})
	d.Draft(tb.Context())
	return d
}

func worded(d *Digest) (string, checklist.State) {
	var result run.Result
	answer.Write(&result, []answer.Part{{Item: d.material.Item, Finding: d.Finding()}}, d.material.Pages.Language)
	return result.Answer, result.Checklist[0].State
}

// made gives a whole report, with all that the model replies. Without replies there is no model.
func made(tb testing.TB, item checklist.Item, pages corpustest.Pages, replies ...string) (string, checklist.State) {
	model := llm.New(nil, nil, journal.Discard())
	if replies != nil {
		model, _ = llmtest.Script(tb, replies...)
	}
	d := begin(tb, item, pages, model)
	for d.HasWork() {
		d.Improve(tb.Context())
	}
	return worded(d)
}

const (
	mill = "# Orvel mill\n\nTo this day, the old mill at Orvel grinds rye for three bakeries. Its wheel was rebuilt in oak after the flood. " +
		"Visitors may not climb to the upper floor. A ticket for the guided tour costs 6 euros."
	march = "# Rowing club, 3 March 2031\n\n## Boats\n\nWe agreed to buy a wooden boat. " +
		"The weather was poor.\n\n## To do\n\n- Ada: ask the yard for prices"
	april = "# Rowing club, 7 April 2031\n\n## Boats\n\nWe agreed to hire a boat instead."
)

type reportCase struct {
	item    checklist.Item
	pages   corpustest.Pages
	replies []string
	state   checklist.State
	want    string
}

func checkReports(t *testing.T, cases map[string]reportCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			if got, state := made(t, c.item, c.pages, c.replies...); state != c.state || !strings.Contains(got, c.want) {
				t.Errorf("it is %s with:\n%s\nwant %s with:\n%s", state, got, c.state, c.want)
			}
		})
	}
}

func TestSummariesAndBriefings(t *testing.T) {
	checkReports(t, map[string]reportCase{
		"a summary is of the named file, and keeps only the wording that its quotes bear out": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up mill.md"},
			corpustest.Pages{"file:///mill.md": mill, "file:///windmill.md": april},
			[]string{"B", "1. The old mill at Orvel grinds rye for three bakeries.\n2. Visitors may climb to the upper floor.\n" +
				"3. Dragons guard it."},
			checklist.Answered,
			"The old mill at Orvel grinds rye for three bakeries. [1] Its wheel was rebuilt in oak after the flood. [2] " +
				"Visitors may not climb to the upper floor. [3] A ticket for the guided tour costs 6 euros. [4]\n\n" +
				"> Documents: 1. Sentences weighed: 4. Of those, read by the model: 4.",
		},
		"a table of contents says nothing": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up a.md"},
			corpustest.Pages{"file:///a.md": "# Fees\n\n- Fees for young members\n\n## Fees for young members\n\nNobody pays in winter."},
			nil,
			checklist.Unchecked, "Sentences weighed: 1.",
		},
		"a colon is not joined to a paragraph that it does not introduce": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up a.md"},
			corpustest.Pages{"file:///a.md": "# Fees\n\nThe fee for the whole year is worked out by this formula:\n\nNobody pays in winter."},
			nil,
			checklist.Unchecked, "Nobody pays in winter. [1]\n\n> Documents: 1. Sentences weighed: 2.",
		},
		"a page that cannot be read is a gap": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up mill.md and http://a.test/gone"},
			corpustest.Pages{"file:///mill.md": mill}, []string{"B", "Nothing."},
			checklist.Partial, "Not found: what is in http://a.test/gone, which could not be read.",
		},
		"no other file stands in for one that is missing": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up lease.pdf"},
			corpustest.Pages{"file:///mill.md": mill}, nil, checklist.NotFound, "Not found: Sum up lease.pdf.",
		},
		"the web does not stand in for a file that was not given": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up this guided tour"},
			corpustest.Pages{"http://a.test/mill.md": mill}, nil, checklist.NotFound, "Not found: Sum up this guided tour.",
		},
		"minutes begin with decisions, and show one that was reversed": {
			checklist.Item{Kind: checklist.Summary, Question: "Sum up the rowing club notes", Theme: "rowing club notes"},
			corpustest.Pages{"file:///a.md": march, "file:///b.md": april, "file:///mill.md": mill},
			[]string{"C", "Task", "Decision", "Other", "Task", "Changed"},
			checklist.Answered,
			"#### Decisions\n\n- **Boats, 2031-04-07**: We agreed to hire a boat instead. [1]\n" +
				"- **Boats, 2031-03-03, replaced on 2031-04-07**: We agreed to buy a wooden boat. [2]\n\n" +
				"#### Actions\n\n- **2031-03-03**: Ada: ask the yard for prices [3]\n\n#### Also discussed\n\n" +
				"- **Boats, 2031-03-03**: The weather was poor. [4]\n\n> Documents: 2.",
		},
		"a briefing is not made of pages on something else": {
			checklist.Item{Kind: checklist.Overview, Question: "Brief me on the Pell mill", Theme: "Pell mill"},
			corpustest.Pages{"http://a.test/mill.md": mill}, nil, checklist.NotFound, "Not found: Brief me on the Pell mill.",
		},
		"a briefing ends with where sources disagree, and what was not found": {
			checklist.Item{Kind: checklist.Overview, Question: "Orvel mill and parking", Theme: "Orvel mill", Aspects: []string{"parking"}},
			corpustest.Pages{"http://a.test/mill.md": mill,
				"http://b.test/tour.md": "# Orvel mill tours\n\nA ticket for the guided tour costs 9 euros."},
			[]string{"No", "Nothing.", "Conflict"},
			checklist.Partial, "#### Sources disagree\n\n- a.test: “A ticket for the guided tour costs 6 euros.” [",
		},
	})
}

func TestTimelinesArgumentsAndComparisons(t *testing.T) {
	checkReports(t, map[string]reportCase{
		"a timeline is in the order of time": {
			checklist.Item{Kind: checklist.Timeline, Question: "Timeline of a.md"},
			corpustest.Pages{"file:///a.md": "The tunnel opened on 3 March 1931. Trains began to run on 9 January. Work began in May 1927.\n\n" +
				"Romans quarried the hill in 44 BC. Nobody knows why."},
			nil, checklist.Unchecked,
			"- **44 BC**: Romans quarried the hill in 44 BC. [1]\n- **May 1927**: Work began in May 1927. [2]\n" +
				"- **9 January**: Trains began to run on 9 January. [3]\n- **3 March 1931**: The tunnel opened on 3 March 1931. [4]\n\n>",
		},
		"a lean to the second option makes no argument": {
			checklist.Item{Kind: checklist.ProsCons, Question: "Pros and cons of peat", Theme: "peat"},
			corpustest.Pages{"http://a.test/peat.md": "# Peat\n\nPeat is cut from the bogs of the north in spring."},
			[]string{"B", "B"}, checklist.NotFound, "Not found",
		},
		"a side without an argument is a gap": {
			checklist.Item{Kind: checklist.ProsCons, Question: "Pros and cons of peat", Theme: "peat"},
			corpustest.Pages{"http://a.test/peat.md": "# Peat\n\nPeat holds a great deal of water in dry summers."},
			[]string{"A", "B"}, checklist.Partial,
			"#### Arguments for\n\n- Peat holds a great deal of water in dry summers. [1]\n\nNot found: Arguments against.",
		},
		"changes run from the older version to the newer": {
			checklist.Item{Kind: checklist.Changes, Question: "What changed from old.md to new.md?", Theme: "my gym"},
			corpustest.Pages{
				"file:///old.md": "Members give 30 days of notice in writing. Dogs are welcome. The bar shuts at midnight.",
				"file:///new.md": "Members give 60 days of notice in writing. Dogs are welcome. Lockers cost extra.",
			},
			nil, checklist.Unchecked,
			"Sentences from old.md to new.md: 1 changed, 1 new, 1 gone, 1 the same.\n\n#### Changed\n\n" +
				"- **30 → 60**: Now: “Members give 60 days of notice in writing.” Before: “Members give 30 days of notice in writing.” [1][2]\n\n" +
				"#### Only in new.md\n\n- Lockers cost extra. [3]\n\n#### Only in old.md\n\n- The bar shuts at midnight. [4]",
		},
		"a conflict has both sides": {
			checklist.Item{Kind: checklist.Conflicts, Question: "Do these conflict?"},
			corpustest.Pages{"file:///a.md": "Guests may swim after dark. Towels are free.",
				"file:///b.md": "Guests may not swim after dark. Towels are free too."},
			[]string{"Conflict", "Agree"}, checklist.Answered,
			"- a.md: “Guests may swim after dark.” [1] b.md: “Guests may not swim after dark.” [2]\n\n> Pairs of similar sentences compared: 2.",
		},
		"mentions list only the files that speak of the theme": {
			checklist.Item{Kind: checklist.Mentions, Question: "Which files speak of a wooden boat?", Theme: "wooden boat"},
			corpustest.Pages{"file:///a.md": march, "file:///b.md": april, "file:///mill.md": mill},
			[]string{"No"}, checklist.Answered, "Documents that speak of it: 1 of 3.\n\n- **a.md**: We agreed to buy a wooden boat. [1]\n\n>",
		},
	})
}

func TestAModelThatAgreesToAnythingSortsNoArguments(t *testing.T) {
	model, script := llmtest.Script(t)
	script.IsGullible = true
	pages := corpustest.Pages{"http://a.test/peat.md": "# Peat\n\nPeat holds a great deal of water in dry summers."}
	item := checklist.Item{Kind: checklist.ProsCons, Question: "peat", Theme: "peat"}
	if got, state := worded(begin(t, item, pages, model)); state != checklist.NotFound {
		t.Errorf("it is %s with:\n%s", state, got)
	}
}

func TestAModelThatAgreesToAnythingRatesNoEvents(t *testing.T) {
	model, script := llmtest.Script(t)
	script.IsGullible = true
	event := &point{text: "The mill burnt down in 1920.", merit: 1}
	if (&assistant{Config: Config{Model: model}}).rate(t.Context(), []*point{event}); event.merit != 1 || event.isRead {
		t.Errorf("its word has counted: %+v", event)
	}
}

func TestAManualIsSummedUpFromItsIntroductionAndNotItsLicence(t *testing.T) {
	manual := "# Crew log\n\n## Licence\n\nCopies of this text may be passed on without any fee or further notice.\n\n" +
		"## Purpose\n\nThis log says what each spring crew and each winter crew took to the mill.\n\n## Entries\n\n" +
		logbook(100)["file:///log.md"]
	got, _ := made(t, checklist.Item{Kind: checklist.Summary, Question: "Sum it up"}, corpustest.Pages{"file:///log.md": manual})
	if !strings.HasPrefix(got, "This log says") || strings.Contains(got, "Copies") {
		t.Errorf("got %.300s", got)
	}
}

// logbook has no headings. Its sentences name the quarter that they stand in, and have no other keyword in common.
func logbook(sentences int) corpustest.Pages {
	var text strings.Builder
	for i := range sentences {
		word := strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprintf("%06d", i))
		fmt.Fprintf(&text, "The %s crew of a%[2]s took the b%[2]s and c%[2]s to d%[2]s.%s",
			[]string{"spring", "summer", "autumn", "winter"}[4*i/sentences], word, []string{" ", "\n\n"}[i%2])
	}
	return corpustest.Pages{"file:///log.md": text.String()}
}

// The first quarter has more, since it is taken to open with an introduction.
func TestTheLastQuarterOfALongDocumentIsCoveredLikeTheSecond(t *testing.T) {
	for _, sentences := range []int{300, 3000} {
		got, _ := made(t, checklist.Item{Kind: checklist.Summary, Question: "Sum it up"}, logbook(sentences))
		if early, late := strings.Count(got, "summer"), strings.Count(got, "winter"); 4*late < 3*early || late < 8 {
			t.Errorf("of %d sentences, it has %d early ones and %d late ones", sentences, early, late)
		}
	}
}

func TestTheAskedLengthIsKept(t *testing.T) {
	for _, c := range []struct {
		length          int
		unit, separator string
		least, most     int
	}{
		{5, checklist.Bullets, "- The", 5, 5}, {3, checklist.Sentences, "crew", 3, 3}, {2, checklist.Paragraphs, "\n\n", 2, 2},
		{300, checklist.Words, "crew", 24, 25}, // A sentence has 12 words.
	} {
		got, _ := made(t, checklist.Item{Kind: checklist.Summary, Question: "Sum it up", Length: c.length, Unit: c.unit}, logbook(200))
		if count := strings.Count(got, c.separator); count < c.least || count > c.most {
			t.Errorf("for %d %s it gives:\n%s", c.length, c.unit, got)
		}
	}
}

func TestASentenceStandsOnlyIfItShortensOrJoinsItsQuotes(t *testing.T) {
	pages := corpustest.Pages{"file:///a.md": "# Orvel mill\n\nIn the end, the council sold the old wheel to Ada Crewe for 600 euros. " +
		"Tenants may use the yard on Sundays. The miller did not repair the roof. The wall fell in a storm, which also broke two windows."}
	item := checklist.Item{Kind: checklist.Summary, Question: "Sum it up"}
	points := begin(t, item, pages, llm.New(nil, nil, journal.Discard())).material.points
	for sentence, stands := range map[string]bool{
		"The council sold the old wheel to Ada Crewe for 600 euros.":            true,
		"The miller did not repair the roof, and the wall fell in a storm.":     true,
		"Ada Crewe sold the old wheel to the council for 600 euros.":            false,
		"The council sold the old wheel to Ada Crewe for 900 euros.":            false,
		"The council lent the old wheel to Ada Crewe for 600 euros.":            false,
		"The council sold the old wheel to Ada":                                 false,
		"Tenants must use the yard on Sundays.":                                 false,
		"Tenants use the yard on Sundays.":                                      false,
		"The miller did repair the roof.":                                       false,
		"The miller did not repair the roof because the wall fell in a storm.":  false,
		"Water mills were common in the Middle Ages, and the council knew that": false,
	} {
		if fault := faultOf(sentence, attribute(sentence, points)); (fault == "") != stands {
			t.Errorf("%q has the fault %q", sentence, fault)
		}
	}
}

func TestEveryLanguageHasEveryLabelWithItsValues(t *testing.T) {
	verbs := func(label string) (count [2]int) {
		return [2]int{strings.Count(label, "%d"), strings.Count(label, "%s")}
	}
	for code, words := range allLabels() {
		for field, value := range reflect.ValueOf(*words).Fields() {
			if value.String() == "" || verbs(value.String()) != verbs(reflect.ValueOf(*labelsOf("en")).FieldByName(field.Name).String()) {
				t.Errorf("%s has %q for %s", code, value, field.Name)
			}
		}
	}
}

func BenchmarkLongSummary(b *testing.B) {
	pages := logbook(30_000)
	for b.Loop() {
		made(b, checklist.Item{Kind: checklist.Summary, Question: "Sum it up"}, pages)
	}
}

func TestANumberedTitleEndsWithItsClause(t *testing.T) {
	const rest = " The keeper shall see to this in every season of the year, and shall bear the whole cost of doing so without delay."
	text := "# Deed\n\nThis deed binds the keeper.\n\n3.1. Mill Wheel\n\n3.1.1. The wheel must be greased." + rest +
		"\n\n4.1. The roof must be swept." + rest
	d := begin(t, checklist.Item{Kind: checklist.Summary, Question: "Sum up deed.md"},
		corpustest.Pages{"file:///deed.md": text}, llm.New(nil, nil, journal.Discard()))
	for word, want := range map[string]string{"greased": "Mill Wheel", "swept": ""} {
		points := where(d.material.points, func(p *point) bool { return strings.Contains(p.text, word) })
		if len(points) != 1 || points[0].heading() != want {
			t.Errorf("%s: got %d points, under %q", word, len(points), points[0].headings)
		}
	}
}

func TestALoneShortLineHeadsNothing(t *testing.T) {
	text := "# Mill\n\nPrint Version\n\nThe keeper shall see to the wheel in every season of the year, and shall bear the whole cost " +
		"of doing so without delay or complaint."
	d := begin(t, checklist.Item{Kind: checklist.Summary, Question: "Sum up mill.md"},
		corpustest.Pages{"file:///mill.md": text}, llm.New(nil, nil, journal.Discard()))
	if p := d.material.points[len(d.material.points)-1]; p.heading() != "" {
		t.Errorf("%q stands under %q", p.text, p.heading())
	}
}

func TestSectionsOfEqualWeightAreKeptFromFirstToLast(t *testing.T) {
	var parts []*part
	for i := range 40 {
		parts = append(parts, &part{heading: fmt.Sprintf("%02d", i), share: 1})
	}
	if kept := weightiest(parts, 10); len(kept) != 10 || kept[9].heading < "36" {
		t.Errorf("it keeps %d, up to %s", len(kept), kept[len(kept)-1].heading)
	}
}

func TestAPickComesAfterAllThatItLeansOn(t *testing.T) {
	var chain []*point
	var before *point
	for _, text := range []string{"Rain fell.", "This swelled the river.", "That broke the wheel."} {
		before = &point{text: text, context: before}
		chain = append(chain, before)
	}
	chosen := selection{}
	chosen.add(chain[2], nil)
	if got := chosen.statements(chain[2]); len(got) != 3 || got[0].Text != chain[0].text {
		t.Errorf("got %+v", got)
	}
}
