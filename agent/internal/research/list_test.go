package research

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

func TestAMemberThatFailsAConditionIsRuledOutByItsQuote(t *testing.T) {
	pages := web{"http://a.test/": titled("Waterproof walking boots", `
		<h2>Tarn</h2><p>Tarn is a light boot. It is not waterproof.</p>
		<h2>Fell</h2><p>Fell is a cheap boot. This is a leaky one.</p>
		<h2>Heath</h2><p>Heath is an alternative to waterproof boots, if you like wet feet.</p>
		<h2>Ridge</h2><p>Ridge is a waterproof boot for hills. Ridge is fine whether it is waterproof or not.</p>
		<h2>Crag</h2><p>Crag is not only stiff but waterproof.</p>`)}
	m := &reader{always: map[string]string{"opposite of": "Leaky", "leaky one": "No", "wet feet": "No"}}
	o := begin(t, "Name two waterproof walking boots", pages, m).quick(t)
	o.ends(run.Complete).says("Ridge", "Crag").omits("Tarn", "Fell", "Heath")
	var reasons []string
	for _, out := range o.RuledOut {
		if reasons = append(reasons, out.Name); out.Citation > 0 {
			reasons = append(reasons, o.Citations[out.Citation-1].Quote)
		}
	}
	if want := []string{"Tarn", "It is not waterproof.", "Fell", "This is a leaky one.", "Heath"}; !slices.Equal(reasons, want) {
		t.Errorf("ruled out: %q", reasons)
	}
}

var herons = web{"http://a.test/": titled("Herons in folklore", `
	<p>In Sarnia, the heron symbolises patience and long life.</p>
	<p>Among the Ulm tribes of Corran, the heron symbolises bad luck. The Dray tribes there also see the heron as a symbol of loss.</p>`)}

func TestTooFewMembersAreReportedAsFewWithTheGap(t *testing.T) {
	m := &reader{answers: []string{"Sarnia", "Ulm", "Dray"}}
	o := begin(t, "What do herons symbolise in three different cultures?", herons, m).quick(t)
	o.ends(run.Incomplete).says("Sarnia", "Not found", "2 of 3")
	if members := strings.Count(o.Answer, "- **"); members != 2 {
		t.Errorf("%d members in:\n%s", members, o.Answer)
	}
}

func TestAViewIsLabelledAndRestsOnTheFindings(t *testing.T) {
	const objective = "What do herons symbolise in two different cultures? Which do you like best?"
	for reason, isKept := range map[string]bool{
		"In Sarnia the heron symbolises patience.":         true,
		"In Sarnia the heron does not symbolise patience.": false,
		"Sarnia has 400 herons.":                           false,
	} {
		m := &reader{answers: []string{"Sarnia", "Ulm"}, always: map[string]string{"Say why": reason, "B. Sarnia": "B"}}
		o := begin(t, objective, herons, m).quick(t).says("Opinion: **Sarnia**.", "patience", "[")
		if strings.Contains(o.Answer, reason) != isKept {
			t.Errorf("%q in:\n%s", reason, o.Answer)
		}
	}
}

func TestAComparisonGivesEachSubjectItsOwnQuote(t *testing.T) {
	pages := web{
		"http://a.test/n": titled("Norda Canal", "<p>The Norda Canal is 82 km long. The Selby Canal, unlike the Norda Canal, opened in 1790.</p>"),
		"http://a.test/s": titled("Selby Canal", "<p>The Selby Canal is 14 km long.</p>"),
	}
	m := &reader{answers: []string{"82 km", "14 km", "1790"}}
	o := begin(t, "Compare the Norda Canal and the Selby Canal on length and when they opened", pages, m).quick(t)
	o.ends(run.Incomplete).says("| Length | **82 km**", "| **14 km**", "| Not found | **1790**")
}

func TestAListWithoutACountSaysWhetherItsSourceIsWhole(t *testing.T) {
	for sentence, extent := range map[string]string{
		"Sarnia borders Corran, Tessick and the Ulm Republic.":                   "whole list",
		"Sarnia borders countries such as Corran, Tessick and the Ulm Republic.": "may not list them all",
	} {
		pages := web{"http://a.test/": titled("Sarnia", "<p>Sarnia is a country of hills. "+sentence+"</p>")}
		begin(t, "Which countries border Sarnia?", pages, &reader{}).quick(t).says("- **Corran**", "- **Tessick**", "- **Ulm Republic**", extent)
	}
}

func TestTheChangesOfOneVersionAreNotThoseOfTheNext(t *testing.T) {
	pages := web{"http://a.test/": titled("Quill release notes", `
		<h2>Version 3.12</h2><ul><li>Tabs can be pinned.<li>Printing is faster.</ul>
		<h2>Version 3.11</h2><ul><li>Added a dark theme.<li>Fixed a crash on saving.</ul>
		<h2>Version 3.1</h2><ul><li>Added spelling.<li>Added undo.</ul>`)}
	begin(t, "What changed in version 3.11?", pages, &reader{}).quick(t).says("- Added a dark theme.", "- Fixed a crash", "whole list").omits("pinned", "undo")
}

func TestAmountsAreConvertedAndComparedForEveryCandidate(t *testing.T) {
	forms := map[string]web{
		"a page each": {
			"file:///a": titled("Aster", "<p>The Aster laptop weighs 1,250 g and costs €899.</p>"),
			"file:///b": titled("Birch", "<p>Weight: 3.1 lb</p><p>Price: 700 euros</p>"),
			"file:///c": titled("Cedar", "<p>The Cedar laptop weighs 1.1 kg.</p>"),
		},
		"a table": {"http://a.test/": titled("Laptops", `<table><tr><th>Model<th>Weight<th>Price (EUR)
			<tr><td>Aster<td>1,250 g<td>899<tr><td>Birch<td>3.1 lb<td>700<tr><td>Cedar<td>1.1 kg<td>on request</table>`)},
		"headings": {"http://a.test/": titled("Laptops", `<h2>Aster</h2><p>It weighs 1,250 g and costs €899.</p>
			<h2>Birch</h2><p>For 700 euros you get a laptop that weighs 3.1 lb.</p><h2>Cedar</h2><p>It weighs 1.1 kg.</p>`)},
	}
	for name, pages := range forms {
		t.Run(name, func(t *testing.T) {
			o := begin(t, "Which laptops are under 1.3 kg and less than 900 euros?", pages, &reader{}).quick(t).says("Aster").omits("Birch", "Cedar")
			var got []string
			for _, c := range o.Candidates {
				for _, v := range c.Verdicts {
					got = append(got, fmt.Sprint(c.Name, " ", v.Finding, " ", v.Citation > 0))
				}
			}
			slices.Sort(got)
			want := []string{"Aster met true", "Aster met true", "Birch failed true", "Birch met true", "Cedar met true", "Cedar unknown false"}
			if !slices.Equal(got, want) {
				t.Errorf("verdicts: %q", got)
			}
		})
	}
}
