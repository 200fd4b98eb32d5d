package check

import (
	"cmp"
	"math"
	"strings"

	textlanguage "golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Amount is a signed quantity, and the words in which its page gives it.
type Amount struct {
	Quantity
	Text string
}

// Amounts finds every amount in text. A bare number takes the unit that the label names, as in "Weight (kg)".
func Amounts(text, label string) (amounts []Amount) {
	unit, unitName := UnitIn(label)
	for _, q := range Quantities(text) {
		found := Amount{q, strings.TrimSpace(text[q.Start:q.End])}
		for _, sign := range []string{"-", "−"} {
			before, isSigned := strings.CutSuffix(text[:q.Start], sign)
			if strings.TrimSpace(text[:q.Start]) == sign || isSigned && strings.TrimRight(before, " (") != before {
				found.Number, found.Text = -q.Number, sign+found.Text
			}
		}
		if q.Unit == (Unit{}) && unitName != "" {
			found.Unit, found.IsYear, found.Text = unit, false, found.Text+" "+unitName
		}
		amounts = append(amounts, found)
	}
	return amounts
}

// Compare orders two amounts of one dimension. Converting units does not tip a tie.
func (q Quantity) Compare(other Quantity) int {
	const tie = 1e-9
	if math.Abs(q.InBaseUnit()-other.InBaseUnit()) <= tie*math.Abs(other.InBaseUnit()) {
		return 0
	}
	return cmp.Compare(q.InBaseUnit(), other.InBaseUnit())
}

// Worded writes a number in the base unit as this amount is written: in its unit, and with that on the same side.
func (a Amount) Worded(base float64, languageCode string) string {
	places := number.MaxFractionDigits(3)
	value := base / cmp.Or(a.Unit.Factor, 1)
	if a.Unit.IsMoney() && math.Abs(value-math.Round(value)) > 0.001 {
		places = number.Scale(2)
	}
	digits := message.NewPrinter(textlanguage.Make(languageCode)).Sprint(number.Decimal(value, places))
	before, after := UnitAround(a.Text)
	return before + digits + after
}

// SameValue reports whether two short answers agree: dates as far as both are known, amounts but for units and rounding,
// and other words when one has all of the other. Only dates, and amounts of one dimension, are comparable.
func SameValue(one, other string) (agrees, isComparable bool) {
	if a, b := Moments(one), Moments(other); len(a) > 0 && len(b) > 0 {
		return a[0].Agrees(b[0]), true
	}
	a, b := Quantities(one), Quantities(other)
	for _, q := range a {
		for _, p := range b {
			agrees, isComparable = agrees || q.Agrees(p), isComparable || q.Dimension() == p.Dimension()
		}
	}
	if len(a)+len(b) == 0 {
		agrees = Spelling(one, other) != "" || Spelling(other, one) != ""
	}
	return agrees, isComparable
}
