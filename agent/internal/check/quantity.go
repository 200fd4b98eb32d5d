// Package check holds the tests that code can make on a quote, and on what a model says about one.
package check

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Unit is a unit of measure. Factor converts it to the base unit of its Dimension.
type Unit struct {
	Dimension string
	Factor    float64
}

// units are keyed by their names in the supported languages, separated by "|".
var units = []struct {
	names string
	Unit
}{
	{"km2|km²|sq km|square kilomet(?:re|er)s?|quadratkilometer", Unit{"area", 1e6}},
	{"sq mi|square miles?", Unit{"area", 2589988.11}},
	{"m2|m²|square met(?:re|er)s?", Unit{"area", 1}},
	{"ha|hectares?", Unit{"area", 1e4}},
	{"acres?", Unit{"area", 4046.856}},
	{"km/h|kph", Unit{"speed", 1}},
	{"mph|miles per hour", Unit{"speed", 1.609344}},
	{"km|kilom[eèé]t(?:re|er|ro|ri)[sn]?|kilómetros?", Unit{"length", 1000}},
	{"cm|centim[eè]t(?:re|er)s?", Unit{"length", 0.01}},
	{"mm|millim[eè]t(?:re|er)s?", Unit{"length", 0.001}},
	{"m|m[eè]t(?:re|er|ro|ri)[sn]?", Unit{"length", 1}},
	{"mi|miles?|meilen|millas", Unit{"length", 1609.344}},
	{"ft|feet|foot|fuß|pies|pieds", Unit{"length", 0.3048}},
	{"inch(?:es)?", Unit{"length", 0.0254}},
	{"tonnes?|tonnen", Unit{"mass", 1000}},
	{"kg|kilos?|kilogram(?:me?|o)?s?", Unit{"mass", 1}},
	{"g|gram(?:me?|o)?s?", Unit{"mass", 0.001}},
	{"lbs?|pounds?", Unit{"mass", 0.45359237}},
	{"oz|ounces?", Unit{"mass", 0.0283495}},
	{"l|lit(?:re|er|ro)s?", Unit{"volume", 1}},
	{"ml|millilit(?:re|er)s?", Unit{"volume", 0.001}},
	{"gal|gallons?", Unit{"volume", 3.785412}},
	{`°\s?c|(?:degrees? )?celsius`, Unit{"celsius", 1}},
	{`°\s?f|(?:degrees? )?fahrenheit`, Unit{"fahrenheit", 1}},
	{"h|hrs?|hours?|stunden|horas|heures", Unit{"duration", 3600}},
	{"mins?|minut(?:e|o|i)[sn]?", Unit{"duration", 60}},
	{"secs?|seconds", Unit{"duration", 1}},
	{"tb|terabytes?", Unit{"data", 1e12}},
	{"gb|gigabytes?", Unit{"data", 1e9}},
	{"mb|megabytes?", Unit{"data", 1e6}},
	{"mw|megawatts?", Unit{"power", 1e6}},
	{"kw|kilowatts?", Unit{"power", 1e3}},
	{"w|watts?", Unit{"power", 1}},
	{"%|per ?cent", Unit{"share", 1}},
	{"€|euros?|eur", Unit{"euros", 1}},
	{`\$|dollars?|usd`, Unit{"dollars", 1}},
	{"£|gbp", Unit{"sterling", 1}},
}

// magnitudes are the words that multiply the number before them. German's "Billionen" is English's trillion.
var magnitudes = map[string]float64{
	"thousand": 1e3, "thousands": 1e3, "tausend": 1e3,
	"million": 1e6, "millions": 1e6, "millionen": 1e6,
	"billion": 1e9, "billions": 1e9, "milliard": 1e9, "milliards": 1e9, "milliarde": 1e9, "milliarden": 1e9,
	"trillion": 1e12, "billionen": 1e12,
}

const (
	numberSource = `\d{1,3}(?:[,.\x{a0}\x{202f} ]\d{3})+(?:[.,]\d+)?\b|\d+(?:[.,]\d+)?`
	endOfWord    = `(?:$|[^\pL\pN])`
)

var (
	// A number that follows a letter, as in "CO2", is part of a name.
	numberPattern = regexp.MustCompile(`(?i)(?:^|[^\pL\pN])(([$€£]|\b(?:eur|usd|gbp)\b)?\s?(` + numberSource + `)` +
		`(?: (` + strings.Join(slices.Sorted(maps.Keys(magnitudes)), "|") + `)\b)?)`)
	unitPatterns = func() (all []struct{ afterNumber, named *regexp.Regexp }) {
		for _, unit := range units {
			all = append(all, struct{ afterNumber, named *regexp.Regexp }{
				regexp.MustCompile(`(?i)^([\s\x{a0}-]?(?:` + unit.names + `))` + endOfWord),
				regexp.MustCompile(`(?i)(?:^|\s)(?:in|en|em|and|or|und|y|et|e|many|,) (?:` + unit.names + `)` + endOfWord),
			})
		}
		return all
	}()
	grouped = regexp.MustCompile(`^\d{1,3}(?:[,\x{a0}\x{202f} ]\d{3})+(?:\.\d+)?$|^\d{1,3}(?:\.\d{3}){2,}$`)
	year    = regexp.MustCompile(`^(?:1\d|20)\d\d$`)
)

// Quantity is a number in a text, with its unit if it has one that is known.
type Quantity struct {
	Number float64
	Unit   Unit
	// Start and End are the offsets of the number and its unit.
	Start, End int
	// IsYear marks four bare digits that could be one.
	IsYear bool
	// Step is the worth of the last digit that is not a trailing zero: the number may have been rounded to it.
	Step float64
}

// InBaseUnit is the number in the base unit of its dimension, so that amounts of one dimension compare.
func (q Quantity) InBaseUnit() float64 { return q.Number * cmp.Or(q.Unit.Factor, 1) }

// Dimension is that of the unit, "year" for a year, and "" for a plain number.
func (q Quantity) Dimension() string {
	if q.IsYear {
		return "year"
	}
	return q.Unit.Dimension
}

// Agrees reports whether two amounts are the same but for their units and their rounding.
func (q Quantity) Agrees(other Quantity) bool {
	if q.IsYear || other.IsYear {
		return q.Number == other.Number
	}
	// A round number is taken to be off by a twentieth at most.
	slack := func(a Quantity) float64 { return min(a.Step/2, a.Number/20) * cmp.Or(a.Unit.Factor, 1) }
	apart := math.Abs(q.InBaseUnit() - other.InBaseUnit())
	return q.Unit.Dimension == other.Unit.Dimension && apart <= max(slack(q), slack(other))*1.001
}

func stepOf(number float64) float64 {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
	if fraction != "" {
		return math.Pow10(-len(fraction))
	}
	return math.Pow10(len(whole) - len(strings.TrimRight(whole, "0")))
}

// UnitIn gives the unit that a column's header names, as in "Weight (kg)".
func UnitIn(header string) (unit Unit, name string) {
	for word := range strings.FieldsFuncSeq(header, func(r rune) bool { return strings.ContainsRune(" ()[],_", r) }) {
		if found, length := unitAt(word); length == len(word) {
			unit, name = found, word
		}
	}
	return unit, name
}

// Quantities finds every number in text.
func Quantities(text string) []Quantity {
	var found []Quantity
	for _, at := range numberPattern.FindAllStringSubmatchIndex(text, -1) {
		digits := text[at[6]:at[7]]
		quantity := Quantity{Number: parseNumber(digits), Start: at[6], End: at[3]}
		quantity.Step = stepOf(quantity.Number)
		if at[8] >= 0 {
			magnitude := magnitudes[strings.ToLower(text[at[8]:at[9]])]
			quantity.Number, quantity.Step = quantity.Number*magnitude, quantity.Step*magnitude
		}
		unit, length := unitAt(text[at[3]:])
		if at[4] >= 0 {
			quantity.Start = at[4]
			unit, _ = unitAt(text[at[4]:at[5]])
		} else {
			quantity.End += length
		}
		quantity.Unit = unit
		quantity.IsYear = unit.Dimension == "" && at[8] < 0 && year.MatchString(digits) && !modelPrefix.MatchString(text[max(at[6]-3, 0):at[6]])
		found = append(found, quantity)
	}
	return found
}

// modelPrefix matches the letters before a model's number, as in "X-2000".
var modelPrefix = regexp.MustCompile(`\p{Lu}-$`)

func unitAt(text string) (unit Unit, length int) {
	for i, pattern := range unitPatterns {
		if match := pattern.afterNumber.FindStringSubmatch(text); match != nil {
			return units[i].Unit, len(match[1])
		}
	}
	return Unit{}, 0
}

// parseNumber takes a comma before three digits for a thousands separator, and any other for a decimal point.
func parseNumber(digits string) float64 {
	if grouped.MatchString(digits) {
		separators := ", \u00a0\u202f"
		if strings.Count(digits, ".") > 1 {
			separators += "."
		}
		digits = strings.Map(func(r rune) rune {
			if strings.ContainsRune(separators, r) {
				return -1
			}
			return r
		}, digits)
	} else if strings.Contains(digits, ",") {
		digits = strings.NewReplacer(".", "", " ", "", "\u00a0", "", "\u202f", "", ",", ".").Replace(digits)
	}
	number, _ := strconv.ParseFloat(digits, 64) // What is left is digits and points; several points give 0.
	return number
}

// UnitsAsked gives the units that a question wants its answer in.
func UnitsAsked(question string) []Unit {
	var asked []Unit
	for i, pattern := range unitPatterns {
		if pattern.named.MatchString(question) {
			asked = append(asked, units[i].Unit)
		}
	}
	return asked
}

// IsMoney reports whether the unit is a currency. One currency is never converted to another.
func (u Unit) IsMoney() bool {
	return u.Dimension == "euros" || u.Dimension == "dollars" || u.Dimension == "sterling"
}

// UnitAround gives what stands before and after the number of an amount such as "€5" or "5 km".
func UnitAround(amount string) (before, after string) {
	at := numberPattern.FindStringSubmatchIndex(amount)
	if at == nil {
		return "", ""
	}
	return amount[at[2]:at[6]], amount[at[3]:]
}
