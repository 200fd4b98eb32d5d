package research

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

const (
	howTall = "How tall is Mount Orvel?"
	stated  = "<p>Mount Orvel is a dormant volcano that is 2,140 m tall, and it stands alone on the plain.</p>"
)

func heights() *reader { return &reader{answers: []string{"2,140 m", "7,021 ft", "2,133 m"}} }

func TestASecondSiteBacksAClaimInAnyUnitButACopyDoesNot(t *testing.T) {
	pages := web{"http://a.test/": dated("2020-05-01", "Mount Orvel", stated), "http://www.a.test/2": titled("Orvel", "<p>Mount Orvel is 2,140 m tall.</p>"), "http://copy.test/": titled("Mount Orvel", stated)}
	if o := begin(t, howTall, pages, heights()).deep(t); o.Claims[0].Sites > 1 && !strings.Contains(o.Citations[0].URL, "www.") {
		t.Errorf("a copy counts as a site: %+v", o.Citations)
	}
	delete(pages, "http://www.a.test/2")
	pages["http://b.test/"] = dated("2024-01-09", "Climbs", "<p>At 7,021 ft tall, Mount Orvel makes a long day.</p>")
	r := begin(t, howTall, pages, heights())
	o := r.deep(t).ends(run.Complete).omits("disagree")
	if claim := o.Claims[0]; claim.Sites != 2 || !slices.Equal(claim.Dates, []string{"2024-01-09", "2020-05-01"}) || o.Checklist[0].Sites != 2 || r.Deepened() != run.NothingLeft {
		t.Errorf("ended with %q and %+v", r.Deepened(), claim)
	}
}

func TestWhenPagesDisagreeBothValuesAreShownWithWhatIsBehindThem(t *testing.T) {
	pages := web{
		"http://a.test/": dated("2020-05-01", "Mount Orvel", stated),
		"http://b.test/": titled("Climbs", "<p>At 7,021 ft tall, Mount Orvel makes a long day.</p>"),
		"http://c.test/": dated("2029-08-30", "Survey", "<p>A new survey found Mount Orvel to be 2,133 m tall.</p>"),
		"http://e.test/": titled("Mount Orvel", "<table><tr><th>Prominence<td>2,133 m</table>"),
		"http://d.test/": titled("Mount Sarn", "<p>Mount Sarn is 2,010 m tall.</p>"),
	}
	o := begin(t, howTall, pages, heights()).deep(t).ends(run.Complete).omits("2,010")
	if slices.ContainsFunc(o.Citations, func(c run.Citation) bool { return strings.Contains(c.Quote, "Prominence") }) {
		t.Errorf("another property is taken for a rival: %+v", o.Citations)
	}
	o.says("**2,140 m**", "Sources disagree: **2,133 m**", "More sites give 2,140 m", "The newer page gives 2,133 m", "2029-08-30")
	if !o.Checklist[0].Disputed || !o.Claims[0].Disputed {
		t.Errorf("not marked as disputed: %+v", o.Checklist)
	}
	begin(t, howTall, pages, heights()).quick(t).omits("disagree")
}

func TestADenialOnAnotherPageIsShown(t *testing.T) {
	pages := web{
		"http://a.test/": titled("Norda ferry", "<p>The Norda ferry carries bicycles.</p>"),
		"http://b.test/": titled("Cycling myths", "<p>Whatever the timetable, the brochure and your friends may tell you, the Norda ferry never carries bicycles.</p>"),
	}
	m := &reader{always: map[string]string{"agree with the statement": "No"}}
	begin(t, "Does the Norda ferry carry bicycles?", pages, m).deep(t).says("carries bicycles", "Sources disagree", "carries bicycles")
}

func article() web {
	var body strings.Builder
	body.WriteString("<p>The Pell mill is a water mill on the river Ulm in Sarnia.</p>")
	for heading, sentences := range []string{
		"History</h2><p>Monks built the first wheel there in the year 1310. A flood swept the whole building away in 1702. The Dunn family rebuilt it in grey stone.",
		"Machinery</h2><p>An iron wheel drives three pairs of heavy stones. Wooden gears carry the power up to a hoist.",
		"Visiting</h2><p>Guides lead tours on every Sunday from May to September.",
		"References</h2><p>Crewe, Ada, wrote a long book about old mills in 1950.",
	} {
		fmt.Fprintf(&body, `<h2 id="%d">%s</p>`, heading, sentences)
	}
	return web{"http://a.test/": titled("Pell mill", body.String()), "http://b.test/": titled("Dunn bakery", "<h2>Prices</h2><p>The bakery buys its flour from the Pell mill.</p>")}
}

func TestAnOverviewTakesItsSectionsFromTheSourceAndGrowsWithTime(t *testing.T) {
	r := begin(t, "Tell me about the Pell mill", article(), &reader{})
	r.quick(t).ends(run.Complete).says("water mill", "### History", "Monks", "### Machinery", "### Visiting").omits("References", "Prices", "flood")
	r.deep(t).ends(run.Complete).says("### History", "Monks", "A flood", "rebuilt", "### Machinery", "Wooden gears")
}

func TestASummaryOpensTheAnswerOnlyWhenItsQuotesBearItOut(t *testing.T) {
	for summary, isKept := range map[string]bool{
		"The Pell mill is a water mill in Sarnia, where monks built the first wheel in 1310.": true,
		"The Pell mill is a water mill in Sarnia, where monks built the first wheel in 1410.": false,
		"The Pell mill is a famous and beautiful castle.":                                     false,
	} {
		o := begin(t, "Tell me about the Pell mill", article(), &reader{always: map[string]string{"Sum up": summary}}).deep(t)
		if strings.HasPrefix(o.Answer, "In short: "+summary+" [1][2]") != isKept || !isKept && strings.Contains(o.Answer, "In short") {
			t.Errorf("%q gives:\n%s", summary, o.Answer)
		}
	}
}
