package check

import (
	"fmt"
	"slices"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

func TestQuantitiesAreReadWithTheirUnits(t *testing.T) {
	for text, want := range map[string][]string{
		"5,895 m (19,341 ft) of CO2": {"5895 length", "19341 length"},
		"1.234.567 people in 1999":   {"1.234567e+06 ", "1999 year"},
		"1,3 kg for € 1.299,50":      {"1.3 mass", "1299.5 euros"},
		"EUR 40, or $2.5 million":    {"40 euros", "2.5e+06 dollars"},
		"12 men":                     {"12 "},
	} {
		var got []string
		for _, q := range Quantities(text) {
			got = append(got, fmt.Sprint(q.Number, " ", q.Dimension()))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAmountsAgreeButForUnitsAndRounding(t *testing.T) {
	for pair, want := range map[string]bool{
		"5,895 m or 19,341 ft": true, "5,895 m or 5,900 m": true, "5,895 m or 5.9 km": true, "2.1 million or 2,134,000": true,
		"5,895 m or 5,889 m": false, "5,895 m or 5,895 ft": false, "100 kg or 140 kg": false, "1930 or 1931": false, "5 euros or $5": false,
	} {
		if both := Quantities(pair); both[0].Agrees(both[1]) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}

func TestDatesAreFoundAndCounted(t *testing.T) {
	found := Moments("Born 29 February 1812, wed in 1836, died on June 9th, 1870 and honoured on 1870-06-14.")
	if len(found) != 4 || found[1].HasDay || found[0].MonthsTo(found[2])/12 != 58 || found[2].DaysTo(found[3]) != 5 {
		t.Errorf("got %+v", found)
	}
}

func TestOnlyAWholeWordMultipliesANumber(t *testing.T) {
	for text, want := range map[string]float64{
		"5 millionaires": 5, "3 thousandths": 3, "5 million people": 5e6, "2,5 Millionen Euro": 2.5e6,
		"3 milliards": 3e9, "4 Milliarden": 4e9, "2 billion": 2e9, "2 Billionen": 2e12, "$1.5 trillion": 1.5e12,
	} {
		if got := Quantities(text)[0].Number; got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
}

func TestSpellingIsThePassagesOwn(t *testing.T) {
	const passage = "The hall was designed by Inés O'Harrow (1890–1961) in 1931."
	for phrase, want := range map[string]string{"ines o'harrow.": "Inés O'Harrow", "Ada Crewe": "", "O'Harrow designed": ""} {
		if got := Spelling(phrase, passage); got != want {
			t.Errorf("%s: got %q", phrase, got)
		}
	}
}

func TestSpellingFindsWordsInAScriptWithoutSpaces(t *testing.T) {
	for phrase, want := range map[string]string{"下午四点": "下午四点", "1931 年": "1931年", "31年": "", "上午四点": ""} {
		if got := Spelling(phrase, "图书馆自1931年起下午四点关门。"); got != want {
			t.Errorf("%s: got %q", phrase, got)
		}
	}
}

func TestASentenceMayBringInNoNumberNameOrCode(t *testing.T) {
	const source = "Ada Crewe dug two shafts of 503 m. Run `dig --deep` or set shaft_depth."
	for sentence, want := range map[string]string{
		"Crewe dug 2 shafts, each 503 m deep.": "", "The Orvel shafts were dug by Crewe.": "", "Use `dig --deep` and shaft_depth.": "",
		"The shafts are 530 m deep.": "number", "The shafts are 503 ft deep.": "number", "They were dug by Tom Crewe.": "name",
		"Run `dig --shallow`.": "code", "Pass -x to it.": "code", "Set shaft_width.": "code", "See https://dig.example/help.": "code",
	} {
		if got := Unfounded(sentence, source, "Who dug at Orvel?", language.Detect("")); got != want {
			t.Errorf("%s: got %q, want %q", sentence, got, want)
		}
	}
}

func TestValuesAreComparedOnlyWithTheirOwnKind(t *testing.T) {
	for pair, want := range map[[2]string][2]bool{
		{"5,895 m", "19,341 feet"}: {true, true}, {"5,895 m", "5,889 m"}: {false, true}, {"12 kg", "12 m"}: {false, false},
		{"1931", "3 March 1931"}: {true, true}, {"1931", "1932"}: {false, true},
		{"Crewe", "Ada Crewe"}: {true, false}, {"Tom Rye", "Ada Crewe"}: {false, false},
	} {
		if agrees, isComparable := SameValue(pair[0], pair[1]); [2]bool{agrees, isComparable} != want {
			t.Errorf("%q: agrees %v, comparable %v", pair, agrees, isComparable)
		}
	}
}

func TestAnAmountHasItsSignAndItsLabelsUnit(t *testing.T) {
	amounts := Amounts("from -4 to 1990-1995", "Depth (m)")
	if len(amounts) != 3 || amounts[0].Number != -4 || amounts[0].Text != "-4 m" || amounts[2].Number != 1995 {
		t.Errorf("got %+v", amounts)
	}
}

func TestAModelsNumberIsNoYear(t *testing.T) {
	if got := Moments("The X-1900 flew in mid-1972"); len(got) != 1 || got[0].Year() != 1972 {
		t.Errorf("got %+v", got)
	}
}
