package table

import (
	"maps"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/tools/page"
)

const start = "http://shop.test/2"

// site is HTML by address.
type site map[string]string

func given(text string) Question {
	return Question{Text: text, Language: language.Detect(text), IsGiven: func(doc *evidence.Document) bool { return doc.URL == start }}
}

func (s site) ask(t *testing.T, q Question) (Result, bool) {
	t.Helper()
	read := func(address string) *evidence.Document {
		if s[address] == "" {
			return nil
		}
		parsed, err := page.Parse(t.Context(), []byte(s[address]), address, "text/html; charset=utf-8")
		if err != nil {
			t.Fatal(err)
		}
		return evidence.NewDocument(parsed, false)
	}
	return q.Answer([]*evidence.Document{read(start)}, read)
}

func orders(rows, pager string) string {
	return "<title>Orders</title><table><tr><th>Order<th>Customer<th>Amount (EUR)" + rows + "</table><nav>" + pager + "</nav>"
}

func tools(page, items, pager string) string {
	return "<title>Shop</title><h2>Tools, page " + page + "</h2><ul>" + items + "</ul><nav>" + pager + "</nav>"
}

var (
	pagedOrders = site{
		"http://shop.test/1": orders("<tr><td>Lamp<td>Larkfield<td>120.50<tr><td>Desk<td>Oxbow<td>80.00", `<a href="/2">Next</a>`),
		start: orders("<tr><td>Shelf<td>Larkfield<td>310.25<tr><td>Stool<td>Quarry<td>100.00",
			`<a href="/1">Previous</a> <a href="/3">Next</a>`),
		"http://shop.test/3": orders("<tr><td>Hook<td>Oxbow<td>4.00<tr><td>Rug<td>Oxbow<td>215.00", `<a href="/2">Previous</a>`),
	}
	pagedTools = site{
		start:                tools("1", "<li>Saw, for wood<li>Drill", `<a href="/3">Next</a>`),
		"http://shop.test/3": tools("2", "<li>Plane<li>Chisel", `<a href="/2">Next</a>`),
	}
	withTotal = site{start: orders("<tr><td>Lamp<td>Oxbow<td>120<tr><td>Refund<td>Oxbow<td>-20<tr><td>Total<td>-<td>100", "")}
	parcels   = site{start: "<title>Parcels</title><table><tr><th>Parcel<th>Weight<th>Units" +
		"<tr><td>Red<td>2 kg<td>3<tr><td>Blue<td>500 g<td>4<tr><td>Green<td>2,000 g<td>5</table>"}
)

func TestRowsAreCountedAddedAndRanked(t *testing.T) {
	for _, c := range []struct {
		site                     site
		question, value, working string
		pagesCited               int
	}{
		{pagedOrders, "How many orders are there?", "6", "Lamp; Desk; Shelf; Stool; Hook; Rug", 3},
		{pagedOrders, "How many orders are over 100 euros?", "3", "Lamp; Shelf; Rug", 3},
		{pagedOrders, "How many orders are at least 100 euros?", "4", "Lamp; Shelf; Stool; Rug", 3},
		{pagedOrders, "How many orders are 80 euros or less?", "2", "Desk; Hook", 2},
		{pagedOrders, "How many orders are between 80 and 100 euros?", "2", "Desk; Stool", 2},
		{pagedOrders, "How many orders are over 900 euros?", "0", "", 3},
		{pagedOrders, "How many orders are from Oxbow?", "3", "Desk; Hook; Rug", 2},
		{pagedOrders, "What is the total amount of the orders from Larkfield?", "430.75 EUR", "120.50 EUR + 310.25 EUR", 2},
		{pagedOrders, "Which order is the cheapest?", "Hook", "Amount (EUR): 4.00 EUR", 3},
		{pagedOrders, "Which customer has the order with the largest amount?", "Larkfield", "Amount (EUR): 310.25 EUR", 3},
		{pagedTools, "How many tools are listed?", "4", "Saw; Drill; Plane; Chisel", 2},
		{withTotal, "How many orders are there?", "2", "Lamp; Refund", 1},
		{withTotal, "What is the total amount of the orders from Oxbow?", "100 EUR", "120 EUR + -20 EUR", 1},
		{parcels, "What is the total weight of the parcels?", "4.5 kg", "2 kg + 500 g + 2,000 g", 1},
		{parcels, "Which parcel is the heaviest?", "Red, Green", "Weight: 2 kg", 1},
		{parcels, "How many units are there?", "12", "3 + 4 + 5", 1},
	} {
		got, _ := c.site.ask(t, given(c.question))
		if got.Value != c.value || got.Working != c.working || len(got.Rows) != c.pagesCited || got.Unusable != 0 || got.Unread != "" {
			t.Errorf("%s: got %+v, want %s (%s) from %d pages", c.question, got, c.value, c.working, c.pagesCited)
		}
	}
}

func TestAQuestionThatTheTableDoesNotAccountForIsLeft(t *testing.T) {
	for question, pages := range map[string]site{
		"How many orders are from Zephyr?":        pagedOrders,
		"How many orders are not from Oxbow?":     pagedOrders,
		"How many orders were cancelled?":         pagedOrders,
		"How many orders are over 2 kg?":          pagedOrders,
		"Who placed the order for the lamp?":      pagedOrders,
		"What is the total amount of all orders?": withTotal,
	} {
		if got, isAnswered := pages.ask(t, given(question)); isAnswered {
			t.Errorf("%s: got %+v", question, got)
		}
	}
}

func TestAResultSaysWhichRecordsItCouldNotSee(t *testing.T) {
	pages := maps.Clone(pagedOrders)
	delete(pages, "http://shop.test/3")
	pages["http://shop.test/1"] = strings.Replace(pages["http://shop.test/1"], "80.00", "pending", 1)
	got, _ := pages.ask(t, given("What is the total amount of all orders?"))
	if got.Value != "530.75 EUR" || got.Records != 4 || got.Unusable != 1 || got.Unread != "http://shop.test/3" {
		t.Errorf("got %+v", got)
	}
}

func TestATableThatASearchBroughtNeedsASign(t *testing.T) {
	for _, c := range []struct {
		question Question
		want     string
	}{
		{Question{Text: "Which parcel is the lightest?"}, ""},
		{Question{Text: "Which parcel is the lightest?", IsRetry: true}, "Blue"},
		{Question{Text: "Which parcel in the table is the lightest?"}, "Blue"},
		{Question{Text: "Which parcel, by weight?", Operation: checklist.Smallest}, "Blue"},
	} {
		c.question.Language = language.Detect(c.question.Text)
		if got, _ := parcels.ask(t, c.question); got.Value != c.want {
			t.Errorf("%+v: got %q, want %q", c.question, got.Value, c.want)
		}
	}
}

func TestBoundsAndSumsAreInTheQuestionsLanguage(t *testing.T) {
	pages := site{start: "<title>Pakete</title><table><tr><th>Paket<th>Gewicht" +
		"<tr><td>Rot<td>2 kg<tr><td>Blau<td>500 g<tr><td>Grün<td>9 kg</table>"}
	q := given("Was ist das Gewicht der Pakete unter 3 kg?")
	q.Operation = checklist.Sum
	if got, _ := pages.ask(t, q); got.Value != "2,5 kg" {
		t.Errorf("got %+v", got)
	}
}
