package research

import (
	"maps"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

func TestCodeComputesFromQuotesAndCitesEachOperand(t *testing.T) {
	pages := web{
		"http://a.test/n": titled("Norda Canal", "<p>The Norda Canal is 82 km long. The Norda Canal opened on 3 March 1990.</p>"),
		"http://a.test/s": titled("Selby Canal", "<p>The Selby Canal is 10 miles long. The Selby Canal opened on February 1, 1991.</p>"),
		"http://a.test/u": titled("Ulm Canal", "<p>The Ulm Canal opened in 1900.</p>"),
	}
	for objective, want := range map[string]string{
		"How much longer is the Norda Canal than the Selby Canal?":            "**65.907 km** (82 km − 10 miles) [1][2]",
		"What is the combined length of the Norda Canal and the Selby Canal?": "**98.093 km** (82 km + 10 miles) [1][2]",
		"How many days after the Norda Canal did the Selby Canal open?":       "**335 days** (3 March 1990 → February 1, 1991) [1][2]",
		"How many years after the Ulm Canal opened did the Norda Canal open?": "**About 90 years** (1900 → 3 March 1990) [1][2]",
		"How many years ago did the Norda Canal open?":                        "**41 years** (3 March 1990 → today) [1]",
		"How much longer is the Norda Canal than the Ulm Canal?":              "Not found: How long is the Ulm Canal",
	} {
		t.Run(objective, func(t *testing.T) { begin(t, objective, pages, &reader{}).quick(t).says(want) })
	}
}

func orders(rows, pager string) string {
	return titled("Orders", "<table><tr><th>Order<th>Customer<th>Amount (EUR)"+rows+"</table><nav>"+pager+"</nav>")
}

var pagedOrders = web{
	"http://shop.test/1": orders("<tr><td>Lamp<td>Larkfield<td>120.50<tr><td>Desk<td>Oxbow<td>80.00", `<a href="/2">Next</a>`),
	"http://shop.test/2": orders("<tr><td>Shelf<td>Larkfield<td>310.25<tr><td>Stool<td>Quarry<td>100.00", `<a href="/1">Previous</a> <a href="/3">Next</a>`),
	"http://shop.test/3": orders("<tr><td>Hook<td>Oxbow<td>4.00<tr><td>Rug<td>Oxbow<td>215.00", `<a href="/2">Previous</a>`),
}

func overOrders(t *testing.T, objective string, pages web) outcome {
	t.Helper()
	r := begin(t, objective, pages, &reader{})
	r.Start = "http://shop.test/2"
	return r.quick(t)
}

func TestRowsAreCountedAddedAndRankedOverEveryPage(t *testing.T) {
	for objective, want := range map[string]string{
		"How many orders are there?":                             "**6** (Lamp; Desk; Shelf; Stool; Hook; Rug) [1][2][3]",
		"How many orders are over 100 euros?":                    "**3** (Lamp; Shelf; Rug)",
		"How many orders are at least 100 euros?":                "**4**",
		"How many orders are from Oxbow?":                        "**3** (Desk; Hook; Rug)",
		"What is the total amount of the orders from Larkfield?": "**430.75 EUR** (120.50 EUR + 310.25 EUR) [1][2]",
		"Which order is the cheapest?":                           "**Hook** (Amount (EUR): 4.00 EUR) [1][2][3]",
		"Which customer has the order with the largest amount?":  "**Larkfield**",
	} {
		t.Run(objective, func(t *testing.T) { overOrders(t, objective, pagedOrders).ends(run.Complete).says(want) })
	}
}

func TestAConditionThatTheTableLacksIsNotPassedOver(t *testing.T) {
	overOrders(t, "How many orders are from Zephyr?", pagedOrders).omits("**6**")
	overOrders(t, "How many orders are not from Oxbow?", pagedOrders).omits("**3** (Desk")
	overOrders(t, "How many orders were cancelled?", pagedOrders).omits("**6**")
}

func TestAResultSaysWhichRecordsItCouldNotSee(t *testing.T) {
	pages := maps.Clone(pagedOrders)
	delete(pages, "http://shop.test/3")
	pages["http://shop.test/1"] = strings.Replace(pages["http://shop.test/1"], "80.00", "pending", 1)
	overOrders(t, "What is the total amount of all orders?", pages).ends(run.Incomplete).says("**530.75 EUR**", "shop.test/3 could not be read", "1 of the rows")
}
