package table

import (
	"cmp"
	"math"
	"strings"

	textlanguage "golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/localbrowse/localbrowse/agent/internal/check"
)

// amount is a quantity and the words in which its page gives it.
type amount struct {
	check.Quantity
	text string
}

// amountIn gives a cell's first amount. A bare number takes the unit that its header names.
func amountIn(cell, header string) (amount, bool) {
	quantities := check.Quantities(cell)
	if len(quantities) == 0 {
		return amount{}, false
	}
	q := quantities[0]
	found := amount{q, strings.TrimSpace(cell[q.Start:q.End])}
	if before := strings.TrimSpace(cell[:q.Start]); before == "-" || before == "−" {
		found.Number, found.text = -q.Number, before+found.text
	}
	if unit, name := check.UnitIn(header); q.Unit == (check.Unit{}) && name != "" {
		found.Unit, found.IsYear, found.text = unit, false, found.text+" "+name
	}
	return found, true
}

// inUnitOf writes an amount in the base unit as the model is written, with its unit on the same side.
func inUnitOf(model amount, base float64, languageCode string) string {
	places := number.MaxFractionDigits(3)
	value := base / cmp.Or(model.Unit.Factor, 1)
	if model.Unit.IsMoney() && math.Abs(value-math.Round(value)) > 0.001 {
		places = number.Scale(2)
	}
	digits := message.NewPrinter(textlanguage.Make(languageCode)).Sprint(number.Decimal(value, places))
	before, after := check.UnitAround(model.text)
	return before + digits + after
}
