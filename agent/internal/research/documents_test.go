package research

import (
	"testing"

	"github.com/localbrowse/localbrowse/run"
)

const eachInvoice = "For each invoice in this folder, give the supplier and the total."

var invoices = web{
	"file:///in/a.html": "<p>Supplier: Brindle Paper<p>Subtotal: 100.00 EUR<p>Total: 119.00 EUR",
	"file:///in/b.html": "<h1>Corrow Timber</h1><p>Please pay a total of $365.00 within a month.",
	"file:///in/c.html": "<p>Supplier: Elm Row Bakery<p>The amount will follow.",
	"file:///in/d.html": "",
}

func TestEveryFileHasARow(t *testing.T) {
	m := &reader{always: map[string]string{"is the supplier": "Corrow Timber", "is the total": "$365.00"}}
	begin(t, eachInvoice, invoices, m).deep(t).ends(run.Complete).says(
		"| File | Supplier | Total |",
		"| a.html | Brindle Paper [1] | 119.00 EUR [2] |",
		"| b.html | Corrow Timber [3] | $365.00 [4] |",
		"| c.html | Elm Row Bakery [5] | not found |",
		"| d.html | not found (unreadable) |",
	)
}

func TestATableThatIsCutShortSaysHowManyFilesAreLeft(t *testing.T) {
	r := begin(t, eachInvoice, invoices, &reader{})
	r.Step(t.Context())
	r.outcome(t).says("| a.html | Brindle Paper", "3 of the documents").omits("b.html")
}
