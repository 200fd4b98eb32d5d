package research

import (
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

var peaks = web{
	"http://atlas.test/sarnia": titled("Sarnia", "<p>Sarnia is an island in the cold sea. The highest peak of Sarnia is Mount Orvel.</p>"),
	"http://atlas.test/orvel": titled("Mount Orvel", `<p>Mount Orvel is a volcano on Sarnia.</p><table>
		<tr><th>Prominence<td>1,820 m (5,971 ft)<tr><th>Elevation<td>2,140 m (7,021 ft)<tr><th>Isolation<td>88 km</table>`),
}

func TestALaterItemTakesTheNameThatAnEarlierOneFound(t *testing.T) {
	m := &reader{answers: []string{"2,140 m", "Mount Orvel"}}
	o := begin(t, "What is the highest peak of Sarnia, and how tall is it in metres and in feet?", peaks, m).quick(t)
	o.ends(run.Complete).says("Mount Orvel", "How tall is Mount Orvel", "2,140 m (7,021 ft)").omits("1,820")
	if !slices.ContainsFunc(o.Citations, func(c run.Citation) bool { return c.Quote == "Elevation | 2,140 m (7,021 ft)" }) {
		t.Errorf("the number is not quoted with its label: %+v", o.Citations)
	}
}

func TestWhatNoPageSaysIsNotFoundThoughTheModelKnowsIt(t *testing.T) {
	m := &reader{always: map[string]string{"": "Ada Crewe"}}
	o := begin(t, "Who first climbed Mount Orvel?", peaks, m).deep(t)
	o.ends(run.Incomplete).says("Not found: Who first climbed Mount Orvel").omits("Crewe")
	if len(o.Citations) > 0 || len(m.prompts) > 7 || len(o.Searches) > 4 {
		t.Errorf("%d citations after %d calls and %d searches", len(o.Citations), len(m.prompts), len(o.Searches))
	}
}

func TestANamesakeIsNotCited(t *testing.T) {
	pages := web{"http://a.test/": titled("Maddow Bridge (Corran)", "<p>Maddow Bridge in Corran opened in 1931.</p>")}
	begin(t, "When did Maddow Bridge in Tessick open?", pages, &reader{answers: []string{"1931"}}).quick(t).ends(run.Incomplete).omits("1931")
}

func TestASentenceThatOnlyAnnouncesTheAnswersIsNone(t *testing.T) {
	pages := web{"http://a.test/": titled("The Pell mill", "<p>This article covers when the Pell mill opened and who built it.</p>")}
	begin(t, "When did the Pell mill open, and who built it?", pages, &reader{}).quick(t).ends(run.Incomplete).omits("This article")
}

func TestThisYearComesFromTheClock(t *testing.T) {
	pages := web{
		"http://a.test/2030": titled("Kestle Cup 2030", "<p>Ashby Town won the Kestle Cup in 2030.</p>"),
		"http://a.test/2031": titled("Kestle Cup 2031", "<p>Rowan United won the Kestle Cup in 2031.</p>"),
	}
	m := &reader{answers: []string{"Ashby Town", "Rowan United"}}
	begin(t, "Who won the Kestle Cup this year?", pages, m).quick(t).says("Rowan United").omits("Ashby")
}

func TestTheLatestComesFromTheNewestPageWithItsDate(t *testing.T) {
	pages := web{
		"http://a.test/": dated("2027-02-01", "Quill", "<p>The latest version of Quill is 4.2.</p>"),
		"http://b.test/": dated("2031-03-09", "Quill news", "<p>Quill 6.1 is now the latest version.</p>"),
		"http://c.test/": titled("Quill", "<p>The latest version of Quill is 2.0.</p>"),
	}
	m := &reader{answers: []string{"4.2", "2.0", "6.1"}}
	begin(t, "What is the latest version of Quill?", pages, m).quick(t).says("**6.1**", "2031-03-09").omits("4.2")
}

func TestAGermanObjectiveIsSearchedAndAnsweredInGerman(t *testing.T) {
	pages := web{"http://a.test/": titled("Orveltunnel", "<p>Der Orveltunnel wurde im Jahr 1931 eröffnet. Er hat zwei Spuren.</p>")}
	o := begin(t, "Wann wurde der Orveltunnel eröffnet? Wer hat die Sarnbrücke gebaut?", pages, &reader{answers: []string{"1931"}}).quick(t)
	if o.says("**1931**", "Nicht gefunden"); !strings.Contains(o.Searches[0].Query, "eröffnet") {
		t.Errorf("searched for %q", o.Searches[0].Query)
	}
}

func TestNoPromptGrowsWithAPage(t *testing.T) {
	longest := func(paragraphs int) (length int) {
		filler := strings.Repeat("<p>The Orvel tunnel has lamps, "+strings.Repeat("and more lamps ", 60)+"since 1950.</p>", paragraphs)
		m := &reader{answers: []string{"1931"}}
		pages := web{"http://a.test/": titled("Orvel tunnel", filler+"<p>The Orvel tunnel opened in 1931.</p>"+filler)}
		begin(t, "When did the Orvel tunnel open?", pages, m).quick(t).says("1931")
		return len(strings.Join(m.prompts, ""))
	}
	if small, large := longest(2), longest(1300); large != small {
		t.Errorf("the prompts grew from %d to %d bytes", small, large)
	}
}

func TestWithoutAModelTheQuoteStandsUnchecked(t *testing.T) {
	begin(t, "What is the highest peak of Sarnia?", peaks, nil).deep(t).ends(run.Unverified).says("The highest peak of Sarnia is Mount Orvel. [1]")
}

func TestSilenceIsNeitherYesNorNo(t *testing.T) {
	pages := web{"http://a.test/": titled("Norda ferry", "<p>The Norda ferry has no toilets. The Norda ferry carries bicycles.</p>")}
	begin(t, "Does the Norda ferry carry bicycles?", pages, &reader{}).quick(t).says("**Yes**", "carries bicycles")
	begin(t, "Does the Norda ferry have toilets?", pages, &reader{}).quick(t).says("**No**", "no toilets")
	begin(t, "Does the Norda ferry serve hot meals?", pages, &reader{}).quick(t).ends(run.Incomplete).omits("Yes", "**No")
}

func TestCodeComparesTheDatesOfAChoice(t *testing.T) {
	pages := web{
		"http://a.test/g": titled("Garth Hall", "<p>Garth Hall is a house that was built in 1790.</p>"),
		"http://a.test/l": titled("Lorn Hall", "<p>Lorn Hall is a house that was built in 1655.</p>"),
	}
	begin(t, "Which was built first, Garth Hall or Lorn Hall?", pages, &reader{}).quick(t).says("**Lorn Hall**", "1655", "1790")
}
