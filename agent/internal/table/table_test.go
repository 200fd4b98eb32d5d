package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/agent/internal/table"
	"github.com/localbrowse/localbrowse/internal/page"
)

func load(tb testing.TB, question string, files ...string) *table.Table {
	tb.Helper()
	var parts []evidence.Table
	for i, text := range files {
		read, err := page.Parse(tb.Context(), []byte(text), "file:///"+[]string{"jan", "feb", "copy"}[i]+".csv", "")
		if err != nil {
			tb.Fatal(err)
		}
		parts = append(parts, evidence.NewDocument(read, true).Tables()...)
	}
	return table.Load(parts, language.Detect(question))
}

// answer is all that is said of a query.
type answer struct{ value, working, notes, doubts string }

func ask(tb testing.TB, question string, form table.Form, files ...string) answer {
	tb.Helper()
	t := load(tb, question, files...)
	asked := t.Ask(question)
	for _, condition := range form.Where {
		if offered := t.Choices(asked)["where"]; !slices.Contains(offered, condition) {
			tb.Errorf("%s: %q is not among %q", question, condition, offered)
		}
	}
	q, isSound := t.Parse(asked, form)
	if !isSound {
		return answer{doubts: "no query"}
	}
	r, review := t.Run(q), table.Review{Wording: table.Wording{Table: t}}
	doubts := append(review.Doubts(q, r), review.Misfits(asked, q, r)...)
	if r.Unusable > 0 {
		doubts = append(doubts, fmt.Sprint(r.Unusable, " unusable"))
	}
	return answer{r.Text(), review.Describe(q, r), strings.Join(review.Notes(q, r), " "), strings.Join(doubts, "; ")}
}

func TestAColumnIsTypedAsAWhole(t *testing.T) {
	for cells, want := range map[string]string{
		"2,500.00|(1,200.00)|45.50-|−4":   "1,250.50",
		"900.00 CR|100.00 DR|50.00DR":     "750.00",
		"900.00|100.00 CR":                "800.00",
		"1.234,56|2.000|-0,5":             "3,234.06",
		"2'500|1 200.5":                   "3,700.5",
		"1,20,000|5":                      "120,005",
		".50|1.5e3|2E-1":                  "1,500.70",
		"63,602|57,678":                   "121,280",
		"7:30|8:45|-0:15":                 "16:00",
		"1:46.49|1:47.52":                 "0:03:34.01",
		"$5.10|-$2.00|($1.00)|–|$ (1.00)": "$1.10",
		"5,10 €|2,- €":                    "7.10 €",
		"2 kg|500 g":                      "2.5 kg",
		"€5|$7|€1":                        "€6; $7",
		"0.1|0.2|-0.3|7 (est.)|1[2]":      "8",
	} {
		got := ask(t, "What is the sum?", table.Form{Get: "sum Fee"}, "Boat\tFee\nx\t"+strings.ReplaceAll(cells, "|", "\nx\t"))
		if got.value != want || got.doubts != "" {
			t.Errorf("%s: got %+v, want %s", cells, got, want)
		}
	}
}

func TestWhatCanBeReadTwoWaysIsNamed(t *testing.T) {
	sum, inMarch := table.Form{Get: "sum Fee"}, table.Form{Get: "sum Fee", Where: []string{"Day = March"}}
	for _, c := range []struct {
		file         string
		form         table.Form
		value, doubt string
	}{
		{"Boat,Fee\nTern,1.250\nSkua,2.500", sum, "3.75", `Fee can be read in two ways, as in "1.250", and the other gives 3,750`},
		{"Boat;Fee;Tax\nTern;1.250;0,5\nSkua;2.500;1", sum, "3,750", ""},
		{"Day,Fee\n03/04/2030,1\n05/03/2030,2", inMarch, "2", `Day can be read in two ways, as in "03/04/2030", and the other gives 1`},
		{"Day,Fee\n03/04/2030,1\n03/15/2030,2\n05/03/2030,4", inMarch, "3", ""},
		{"Day,Fee\n03.04.30,1\n05.03.30,2", inMarch, "2", ""},
		{"Day,Fee\n4-Mar-30,1\n\"March 5, 2030\",2\n2030-04-01 10:00,4", inMarch, "3", ""},
		{"Day,Fee\n2030-03-04,1\n2031-03-04,2", inMarch, "3", "Day has that month in more than one year"},
		{"Day,Fee\n2030-03-04,1\n2030-03-05,2\nsoon,4", inMarch, "3", "1 unusable"},
		{"Boat,Fee\nTern,1\nSkua,due\nAuk,2", sum, "3", "1 unusable"},
		{"Boat,Fee\nTern,1,200.00\nSkua,5", sum, "6", `the row "Tern, 1, 200.00" has more cells than the header`},
		{"Boat,Fee\nTern,5k\nSkua,2M", sum, "5 k; 2 M", "Fee has different units or currencies"},
		{"Boat,Fee,In\nTern,5,EUR\nSkua,700,JPY\nAuk,1,EUR", sum, "6 EUR; 700 JPY", ""},
		{"Boat,Fee,In\nTern,5,EUR\nSkua,700,JPY", table.Form{Get: "Boat", Pick: "highest Fee"}, "Skua", "Fee has different units or currencies"},
		{"Boat,Fee,Side\nTern,5,Debit\nSkua,7,Credit", sum, "2", ""},
	} {
		question := "What is the sum?"
		if c.form.Where != nil {
			question = "What is the sum in March?"
		}
		if got := ask(t, question, c.form, c.file); got.value != c.value || got.doubts != c.doubt {
			t.Errorf("%s: got %+v, want %s (%s)", c.file, got, c.value, c.doubt)
		}
	}
}

func TestTotalsAreKnownByTheirArithmetic(t *testing.T) {
	for rows, want := range map[string]answer{
		"A,4|B,9|,13":                        {value: "13"},
		"A,4|B,9|Total,13":                   {value: "13"},
		"A,41.5|B,9|C,2|Yhteensä,52.5":       {value: "52.5"},
		"World,525|A,415|B,90|C,20":          {value: "525"},
		"A,1|B,2|,3|C,4|,4|D,5|E,6|,11|,18":  {value: "18"},
		"A,10|B,20|C,30":                     {value: "60"},
		"A,4|Total Marine,70|B,9|Sum Co,1":   {value: "84"},
		"A,100|B,200|C,300|D,600":            {value: "1,200", doubts: `the row "D, 600" may or may not be a total`},
		"A,4|B,9|Total,20":                   {value: "13", doubts: `the row "Total, 20" may or may not be a total`},
		"A,4|B,-4|C,0|D,7|E,7|F,-2|G,12|H,1": {value: "25"},
	} {
		got := ask(t, "What is the sum?", table.Form{Get: "sum Fee"}, "Boat,Fee\n"+strings.ReplaceAll(rows, "|", "\n"))
		if got.value != want.value || got.doubts != want.doubts {
			t.Errorf("%s: got %+v, want %+v", rows, got, want)
		}
	}
}

const calls = `Day,Boat,Port,State,Crew,Fee (EUR)
2030-03-01,Tern,Orvel,paid,4,120.50
2030-03-20,Skua,Pell,not paid,9,80.00
2030-04-02,Auk,Orvel,paid,2,310.25
2030-05-11,Eider,Pell Quay,,9,100.00
2030-05-30,Tern,Orvel,paid,4,250.00
,,,,28,860.75`

func TestQueries(t *testing.T) {
	for _, c := range []struct{ question, get, where, pick, value, working string }{
		{"How many calls are there?", "count", "", "", "5", "Number of rows: 5 of 5 rows"},
		{"How many boats are there?", "count distinct Boat", "", "", "4", ""},
		{"How much was paid in March?", "sum Fee (EUR)", "Day = March|State = paid", "", "120.50 EUR",
			"Sum of Fee (EUR) where Day is in March and State is paid: 1 of 5 rows"},
		{"What is the mean crew after 2 April 2030?", "average Crew", "Day > 2 April 2030", "", "6.5", ""},
		{"How many cost between 80 and 100 euros?", "count", "Fee (EUR) >= 80|Fee (EUR) <= 100 euros", "", "2", ""},
		{"How many are not from Orvel?", "count", "Port != Orvel", "", "2", ""},
		{"How many are from the quay?", "count", "Port = Quay", "", "1", "Number of rows where Port contains Quay: 1 of 5 rows"},
		{"How many are from Orvel?", "count", "", "", "3", ""},
		{"How many have no state?", "count", "State = empty", "", "1", ""},
		{"Who has over three crew?", "Boat", "Crew > 3", "", "Tern; Skua; Eider", ""},
		{"Who has the most crew?", "Boat", "", "highest Crew", "Skua; Eider", ""},
		{"Who spent the most?", "Boat", "", "highest total Fee (EUR)", "Tern",
			"Boat with the highest Sum of Fee (EUR), 370.50 EUR: 5 of 5 rows"},
		{"Is the Auk or the Skua cheaper?", "Boat", "Boat = Auk|Boat = Skua", "lowest Fee (EUR)", "Skua", ""},
		{"Which port is the busiest?", "Port", "", "most often", "Orvel", ""},
		{"Who came after the Auk?", "Boat", "Boat = Auk", "next", "Eider", ""},
		{"Who came before the Auk?", "Boat", "Boat = Auk", "previous", "Skua", ""},
		{"How much more did the Tern pay than the Skua?", "difference Fee (EUR)", "Boat = Tern|Boat = Skua", "", "290.50 EUR", ""},
		{"How long is the log?", "difference Day", "", "", "90 days", ""},
		{"What are the calls by month?", "count", "", "each month of Day", "2030-03: 2; 2030-04: 1; 2030-05: 2", ""},
		{"What is the crew by port?", "sum Crew", "", "each Port", "Orvel: 10; Pell: 9; Pell Quay: 9", "Sum of Crew by Port: 5 of 5 rows"},
		{"Wie hoch ist die Summe im März?", "sum Fee (EUR)", "Day = März", "", "200,50 EUR",
			"Summe von Fee (EUR) für Day in März: 2 von 5 Zeilen"},
	} {
		form := table.Form{Get: c.get, Where: strings.FieldsFunc(c.where, func(r rune) bool { return r == '|' }), Pick: c.pick}
		if got := ask(t, c.question, form, calls); got.value != c.value || got.doubts != "" || c.working != "" && got.working != c.working {
			t.Errorf("%s: got %+v, want %s (%s)", c.question, got, c.value, c.working)
		}
	}
	if got := ask(t, "Who is the second dearest?", table.Form{Get: "Boat", Pick: "highest Fee (EUR)", Nth: 2}, calls); got.value != "Tern" {
		t.Errorf("second dearest: %+v", got)
	}
	dearest := table.Form{Get: "sum Fee (EUR)", Pick: "highest Fee (EUR)", Top: 2}
	if got := ask(t, "What did the 2 dearest pay?", dearest, calls); got.value != "560.25 EUR" {
		t.Errorf("two dearest: %+v", got)
	}
}

func TestAConditionIsNeverDropped(t *testing.T) {
	for question, word := range map[string]string{
		"How many calls were there in 2029?": "2029", "How many calls were there in june?": "june",
		"How many have over five crew?": "five", "How many are not from Orvel?": "not",
	} {
		if got := ask(t, question, table.Form{Get: "count"}, calls); !strings.Contains(got.doubts, `"`+word+`"`) {
			t.Errorf("%s: got %+v", question, got)
		}
	}
	for _, form := range []table.Form{
		{Get: "sum Boat"}, {Get: "Tonnage"}, {Get: "count", Where: []string{"Flag = red"}},
	} {
		sheet := load(t, "How many are there?", calls)
		if _, isSound := sheet.Parse(sheet.Ask("How many are there?"), form); isSound {
			t.Errorf("%+v is taken", form)
		}
	}
}

const races = `Place,Boat,Season,Outcome,Seat,Points
1,Tern,2029/30,W 3–1,12A,40
2,Skua,2029/30,L 0–2,12B,25
3,Auk,2030/31,W 2–0,14C,25
4,Eider,2030/31,L 1–4,15D,10
5,Tern,2031/32,L 1–2,16F,5
6,Puffin,2030/31,L 0–1,17A,2`

func TestCodeOffersWhatAFormHasMissed(t *testing.T) {
	for _, c := range []struct{ question, get, where, pick, want string }{
		{"How often did we lose?", "count", "", "", "4 / 6"},
		{"Which boat came last?", "Boat", "", "", "Puffin"},
		{"Which boat came third?", "Boat", "", "", "Auk"},
		{"Who has the same points as the Skua?", "Boat", "Boat = Skua", "", "Auk / 40"},
		{"How many have more points than the Eider?", "count", "Boat = Eider", "", "3 / 10 / 1"},
		{"How many points has the Tern?", "Points", "Boat = Tern", "", "40; 5 / 45"},
		{"How many more races had the Tern than the Auk?", "count", "Boat = Tern", "", "1 / 3"},
		{"Who has the seat 14C?", "Boat", "Seat = 14C", "", "Auk"},
		{"What is the sum of points in 2030/31?", "sum Points", "Season = 2030/31", "", "37"},
		// A change must not explain away that no row meets a condition.
		{"What are the points of the Skua in 2031/32?", "sum Points", "Boat = Skua|Season = 2031/32", "", ""},
	} {
		sheet := load(t, c.question, races)
		asked := sheet.Ask(c.question)
		where := strings.FieldsFunc(c.where, func(r rune) bool { return r == '|' })
		own, isKnown := sheet.Parse(asked, table.Form{Get: c.get, Where: where, Pick: c.pick})
		if !isKnown {
			t.Fatalf("%s: %q is not among %q", c.question, c.where, sheet.Choices(asked)["where"])
		}
		var got []string
		for _, candidate := range (table.Review{Wording: table.Wording{Table: sheet}}).Candidates(asked, own, table.LookUp).Contenders() {
			got = append(got, candidate.Text())
		}
		if strings.Join(got, " / ") != c.want {
			t.Errorf("%s: got %q, want %s", c.question, got, c.want)
		}
	}
}

func TestFilesWithTheSameColumnsAreOneTable(t *testing.T) {
	january, february := "Day,Fee\n2030-01-05,4\n2030-01-06,5", "day,fee\n2030-02-05,10\n2030-02-06,20"
	got := ask(t, "What is the sum?", table.Form{Get: "sum Fee"}, january, february, february)
	if got.value != "39" || !strings.Contains(got.notes, "jan.csv, feb.csv.") {
		t.Errorf("got %+v", got)
	}
	got = ask(t, "What is the sum in February?", table.Form{Get: "sum Fee"}, "Boat,Fee\nTern,4\nAuk,5", "Boat,Fee\nTern,10\nAuk,20")
	if got.value != "30" || got.doubts != "" {
		t.Errorf("got %+v", got)
	}
}

// FuzzAnyFormOnAnyTable takes each choice by a number, and wants no panic.
func FuzzAnyFormOnAnyTable(f *testing.F) {
	f.Add(calls, "Which of Auk or Tern paid over 4 euros in March, by port?", uint(77))
	f.Add("A;B;C\nx;1:30;1.200\n;;\ny;-;€3", "What is not x before 2030?", uint(12345))
	f.Fuzz(func(t *testing.T, file, question string, choice uint) {
		read, err := page.Parse(t.Context(), []byte(file), "file:///a.csv", "")
		if err != nil || len(read.Tables) == 0 {
			return
		}
		sheet := table.Load(evidence.NewDocument(read, true).Tables()[:1], language.Detect(question))
		asked := sheet.Ask(question)
		take := func(field string) string {
			texts := append(sheet.Choices(asked)[field], "")
			choice = choice*31 + 7
			return texts[choice>>3%uint(len(texts))]
		}
		for range 50 {
			where := slices.DeleteFunc([]string{take("where"), take("where")}, func(text string) bool { return text == "" })
			form := table.Form{Get: take("get"), Pick: take("pick"), Where: where, Nth: int(choice % 3), Top: int(choice % 5)}
			own, isKnown := sheet.Parse(asked, form)
			if !isKnown {
				continue
			}
			words := table.Wording{Table: sheet}
			review, second := table.Review{Wording: words}, table.SecondWay{Wording: words}
			all := review.Candidates(asked, own, table.Method(choice%uint(table.Same+1)))
			if len(all) == 0 {
				continue
			}
			q, r := all[choice%uint(len(all))].Query, all[choice%uint(len(all))].Result
			if words.NoValue(q, r); r.IsEmpty() {
				continue
			} else if q.IsReadable(r) {
				second.Excerpt(q, r)
			}
			_ = slices.Concat(review.Doubts(q, r), review.Misfits(asked, q, r), words.Notes(q, r), sheet.Outline(asked))
			if len(r.Rows) > 0 && len(sheet.Quotes(r.Rows)) == 0 {
				t.Error("rows were used, and none is quoted")
			}
		}
	})
}

func ledger(rows int) string {
	var text strings.Builder
	text.WriteString("Date,Payee,Category,Amount\n")
	for i := range rows {
		fmt.Fprintf(&text, "2030-%02d-%02d,Shop %d,%s,%d.%02d\n", 1+i%12, 1+i%28, i%5000, []string{"Food", "Fuel", "Rent"}[i%3], i%997, i%100)
	}
	return text.String()
}

func TestWhatAModelSeesDoesNotGrowWithTheRows(t *testing.T) {
	const question = "What did Food cost?"
	few, many := load(t, question, ledger(300)), load(t, question, ledger(12_000))
	if a, b := few.Outline(few.Ask(question)), many.Outline(many.Ask(question)); !slices.Equal(a, b) {
		t.Errorf("%q became %q", a, b)
	}
	if last := many.Quotes(many.Rows()[11_999:]); last[0].Text() != "Date: 2030-12-16; Payee: Shop 1999; Category: Rent; Amount: 35.99" {
		t.Errorf("the last row is quoted as %q", last[0].Text())
	}
}

// BenchmarkSum reads a CSV file, types it and adds a column up. Time and memory for each row should not grow.
func BenchmarkSum(b *testing.B) {
	for _, rows := range []int{200_000, 2_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			file := ledger(rows)
			b.ReportAllocs()
			for b.Loop() {
				if got := ask(b, "What did Food cost?", table.Form{Get: "sum Amount", Where: []string{"Category = Food"}}, file); got.value == "" {
					b.Fatal(got)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
		})
	}
}
