package schema

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/language"
)

var (
	webAddress   = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:)]`)
	emailAddress = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)
	// unscaled follows a number that is worth more than its digits, by a word that amounts do not know.
	unscaled = regexp.MustCompile(`^\s?(?:trillion|bn|mn|[kKMB]|[Mm]illi[oa]\pL+|[Mm]ill[oó]n\pL*|lakh|crore|BCE?)(?:$|\PL)`)
	// dotted is a number whose only mark is a point that separates thousands in most languages but English.
	dotted = regexp.MustCompile(`^\D*\d{1,3}\.\d{3}(?:$|[^\d.,])`)
)

// Reading is a value, and the words that it was made of.
type Reading struct {
	Words string
	JSON  json.RawMessage
}

// ReadingOf encodes a value.
func ReadingOf[T string | float64 | int | bool](words string, value T) Reading {
	encoded, _ := json.Marshal(value) // Numbers that are not finite give nil, which no field admits.
	return Reading{words, encoded}
}

// Text is words of a page that may hold a value.
type Text struct {
	// Words are a span of Quote, which may say the same more exactly. Label is the header that they stand under.
	Words, Quote, Label string
	Language            *language.Language
}

// Readings gives the distinct values in the words that the field admits. A boolean has none, since it takes a judgement.
func (f *Field) Readings(text Text) (admitted []Reading) {
	for _, one := range f.readings(text) {
		isRepeat := slices.ContainsFunc(admitted, func(other Reading) bool { return string(other.JSON) == string(one.JSON) })
		if f.Admits(one.JSON) && !isRepeat {
			admitted = append(admitted, one)
		}
	}
	return admitted
}

func (f *Field) readings(text Text) (found []Reading) {
	switch words := strings.Trim(text.Words, " ,;"); {
	case f.Type == Number || f.Type == Integer:
		return f.numbers(text)
	case f.Type != String:
	case len(f.Options) > 0:
		for _, option := range f.Options {
			if spelt := check.Spelling(InWords(option), words); spelt != "" && (len(option) > 3 || strings.Contains(words, option)) {
				found = append(found, ReadingOf(spelt, option))
			}
		}
	case f.Format == "date" || f.Format == "date-time":
		return f.days(text)
	case f.Format != "":
		pattern := webAddress
		if f.Format == "email" {
			pattern = emailAddress
		}
		for _, address := range pattern.FindAllString(words, -1) {
			found = append(found, ReadingOf(address, address))
		}
	case language.Bare(words) != "":
		return []Reading{ReadingOf(words, words)}
	}
	return found
}

// days never gives a day that the page does not.
func (f *Field) days(text Text) (found []Reading) {
	layout := time.RFC3339
	if f.Format == "date" {
		layout = time.DateOnly
	}
	for _, moment := range check.Moments(text.Words) {
		fuller := slices.DeleteFunc(check.Moments(text.Quote), func(other check.Moment) bool { return !other.HasDay || !other.Agrees(moment) })
		if len(fuller) == 1 {
			moment = fuller[0]
		}
		if moment.HasDay {
			found = append(found, ReadingOf(moment.Text, moment.Format(layout)))
		}
	}
	return found
}

// numbers takes a full date for its year, unless the field names a unit.
func (f *Field) numbers(text Text) (found []Reading) {
	unit, scale := f.Unit()
	if moments := check.Moments(text.Words); len(moments) > 0 && moments[0].HasDay && unit == (check.Unit{}) {
		return []Reading{ReadingOf(strconv.Itoa(moments[0].Year()), moments[0].Year())}
	}
	inQuote := text.amounts(text.Quote)
	for _, amount := range text.amounts(text.Words) {
		after := ""
		if at := placeOf(amount, inQuote); at >= 0 {
			amount, after = inQuote[at], text.Quote[inQuote[at].End:]
		}
		isUnscaled := (amount.Unit == check.Unit{} || amount.Unit.IsMoney()) && unscaled.MatchString(after)
		if isUnscaled || unit != (check.Unit{}) && amount.Unit.Dimension != unit.Dimension {
			continue
		}
		if number, words := f.convert(amount, inQuote, unit, scale); f.Type == Number || number == math.Trunc(number) {
			found = append(found, ReadingOf(words, number))
		}
	}
	return found
}

func (t Text) amounts(words string) []check.Amount {
	amounts := check.Amounts(words, t.Label)
	for i := range amounts {
		if !t.Language.IsEnglish() && dotted.MatchString(amounts[i].Text) {
			amounts[i].Number *= 1000
		}
	}
	first, _, _ := strings.Cut(words, " ")
	if number, isWord := t.Language.Number(first); len(amounts) == 0 && isWord {
		return []check.Amount{{Quantity: check.Quantity{Number: float64(number)}, Text: first}}
	}
	return amounts
}

// placeOf finds a copied amount in its quote, which may give it the unit or the sign that it lacks. Else it gives -1.
func placeOf(copied check.Amount, inQuote []check.Amount) int {
	if at := slices.IndexFunc(inQuote, func(other check.Amount) bool { return other.Text == copied.Text }); at >= 0 {
		return at
	}
	return slices.IndexFunc(inQuote, func(other check.Amount) bool {
		return math.Abs(other.Number) == copied.Number && strings.Contains(other.Text, copied.Text)
	})
}

// convert prefers the page's own figure in the wanted unit. With no unit wanted, the unit is the page's.
func (f *Field) convert(amount check.Amount, inQuote []check.Amount, unit check.Unit, scale float64) (number float64, words string) {
	if at := slices.IndexFunc(inQuote, func(other check.Amount) bool { return other.Unit == unit && other.Agrees(amount.Quantity) }); at >= 0 {
		amount = inQuote[at]
	}
	// Twelve digits drop what floating point has added. A conversion is good for six.
	number, digits := amount.Number, 12
	isConverted := unit != (check.Unit{}) && amount.Unit != unit
	if isConverted {
		number, digits = amount.InBaseUnit()/unit.Factor, 6
	}
	if number /= scale; f.Type == Integer && (isConverted || scale != 1) {
		return math.Round(number), amount.Text
	}
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', digits, 64), 64)
	return number, amount.Text
}
