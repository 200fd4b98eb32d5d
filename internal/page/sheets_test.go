package page_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// tablesOf gives each table on a line, with the stored value of a cell in place of its text.
func tablesOf(p *page.Page) (lines []string) {
	for _, table := range p.Tables {
		line := strings.Join(table.Columns, ",")
		if table.Hidden {
			line = "hidden " + line
		}
		for row := range table.Records() {
			cells := row.Texts()
			for i := range cells {
				if _, stored := row.Cell(i); stored != "" {
					cells[i] = stored
				}
				cells[i] = cells[i][max(0, len(cells[i])-20):]
			}
			if line += " / " + strings.Join(cells, ","); row.IsHidden() {
				line += " (hidden)"
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func wantTables(t *testing.T, name string, p *page.Page, want ...string) {
	t.Helper()
	if got := tablesOf(p); !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", name, got, want)
	}
}

func TestTheTablesOfASheetAreFound(t *testing.T) {
	const plain = "Boat,Fee / Tern,4 / Skua,5"
	for text, want := range map[string][]string{
		"Harbour fees\n\nBoat,Fee\nTern,4\n\nSkua,5\n\nPrinted today":             {plain},
		",,\n,Boat,Fee\n,Tern,4\n,Skua,5":                                         {plain},
		"Fee\n4,50\n1.200,25\n7\n":                                                {"Fee / 4,50 / 1.200,25 / 7"},
		"Boat\tFee\nTern\t4\nSkua\t5":                                             {plain},
		"Account,12\nOwner,Ada\nBoat,Port,Fee\nTern,Pell,4\nSkua,Pell,5":          {"Boat,Port,Fee / Tern,Pell,4 / Skua,Pell,5"},
		",2030,,2031,\nBoat,In,Out,In,Out\nTern,1,2,3,4\nSkua,5,6,7,8":            {"Boat,2030 In,2030 Out,2031 In,2031 Out / Tern,1,2,3,4 / Skua,5,6,7,8"},
		"Boat,Length,Fee\n,m,EUR\nTern,9,4\nSkua,8,5":                             {"Boat,Length (m),Fee (EUR) / Tern,9,4 / Skua,8,5"},
		"Boat,Fee\nTern,due\nSkua,5\nAuk,6":                                       {"Boat,Fee / Tern,due / Skua,5 / Auk,6"},
		"Boat,Fee\nTern,4\nSkua,5\n\nWages\nHand,Pay\nAda,7\nTom,8":               {plain, "Hand,Pay / Ada,7 / Tom,8"},
		"Boat,Fee\nTern,4\nSkua,5\nBoat,Fee\nAuk,6":                               {plain, "Boat,Fee / Auk,6"},
		"Boat,Fee,,Hand,Pay\nTern,4,,Ada,7\nSkua,5,,Tom,8\n,,,Eva,9":              {plain, "Hand,Pay / Ada,7 / Tom,8 / Eva,9"},
		"Boat,Port,,Fee,Tax\nTern,Pell,,4,1\nSkua,Pell,,5,1":                      {"Boat,Port,,Fee,Tax / Tern,Pell,,4,1 / Skua,Pell,,5,1"},
		"2030-01-02,Tern,4\n2030-01-03,Skua,5":                                    {" / 2030-01-02,Tern,4 / 2030-01-03,Skua,5"},
		"Fee\n4\n5":                                                               {"Fee / 4 / 5"},
		"Boat,Port,Fee,Tax\nTern,,4\nSkua,Pell,5,1\nAuk,Pell,6,1\nEider,Pell,7,1": {"Boat,Port,Fee,Tax / Tern,,4 / Skua,Pell,5,1 / Auk,Pell,6,1 / Eider,Pell,7,1"},
	} {
		wantTables(t, text, open(t, "a.csv", []byte(text)), want...)
	}
}

func TestAnUnclosedQuotationMarkIsRefused(t *testing.T) {
	_, err := page.ReadFile(t.Context(), save(t, "a.csv", []byte("Boat,Fee\n\"Tern,4\nSkua,5\nAuk,6\n")))
	if !errors.Is(err, refusal.ErrDamaged) || !strings.Contains(err.Error(), "row 2") {
		t.Errorf("error: %v", err)
	}
}

func TestALongSheetKeepsEveryRowAndListsTheFirst(t *testing.T) {
	var text strings.Builder
	text.WriteString("Boat,Port,Fee\n")
	for i := range 2_500 {
		fmt.Fprintf(&text, "B%d,,%d\n", i, i)
	}
	p := open(t, "a.csv", []byte(text.String()))
	rest := slices.Collect(p.Tables[0].UnlistedRecords())
	last := p.Tables[0].Block(rest[len(rest)-1])
	if len(p.Blocks) != 2_001 || len(rest) != 500 || last.PlaceName != "row 2501" || !p.Contains(last.Header+"\n"+last.Text) {
		t.Errorf("%d blocks and %d more rows, the last being %+v", len(p.Blocks), len(rest), last)
	}
}

const fees = "Quay,Boat,Date,Fee,Stay / North,Tern,2024-03-04,1200.45,7:30:00 / North,Чайка,2024-03-05,-45.5,1:00:00 / " +
	"Quai Sévigné,Skua,2024-03-13,30,26:00:00 (hidden)"

func feesXLSX(t *testing.T, change func(*excelize.File)) []byte {
	book := excelize.NewFile()
	day := func(number int) time.Time { return time.Date(2024, 3, number, 0, 0, 0, 0, time.UTC) }
	for i, row := range [][]any{
		{"Quay", "Boat", "Date", "Fee", "Stay"}, {"North", "Tern", day(4), 1200.45, 7.5 / 24}, {nil, "Чайка", day(5), -45.5, 1.0 / 24},
		{"Quai Sévigné", "Skua", day(13), nil, 26.0 / 24},
	} {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	for column, code := range map[string]string{"C": "mm/dd/yy", "D": "#,##0;(#,##0)", "E": "[h]:mm"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		must(t, errors.Join(err, book.SetCellStyle("Sheet1", column+"2", column+"4", style)))
	}
	must(t, errors.Join(book.MergeCell("Sheet1", "A2", "A3"), book.SetRowVisible("Sheet1", 4, false), book.SetCellFormula("Sheet1", "D4", "D3+75.5")))
	change(book)
	data, err := book.WriteToBuffer()
	must(t, err)
	return data.Bytes()
}

func TestAWorkbookGivesItsStoredValuesInEveryFormat(t *testing.T) {
	modern := feesXLSX(t, func(*excelize.File) {})
	for _, name := range []string{"a.xlsx", "a.xlsm", "a.xls"} {
		p := open(t, name, modern)
		wantTables(t, name, p, fees)
		wantAmong(t, p, "Quay | Boat | Date | Fee | Stay > North | Tern | 03/04/24 | 1,200 | 7:30")
	}
	old := open(t, "fees.xls", fixture(t, "fees.xls"))
	wantTables(t, "fees.xls", old, fees, "hidden Boat,Note / Auk,aaaaaaaaaaaaaaaaaaж / Puffin,last")
	wantAmong(t, old, "Quay | Boat | Date | Fee | Stay > North | Чайка | 03/05/24 | (46) | 1:00")
	if slices.ContainsFunc(old.Blocks, func(b page.Block) bool { return strings.Contains(b.Text, "Puffin") }) {
		t.Error("a hidden sheet is among the blocks")
	}

	cell := func(attributes, text string) string {
		return "<t:table-cell " + attributes + "><x:p>" + text + "</x:p></t:table-cell>"
	}
	row := func(attributes, quay, boat, day, fee, stay string) string {
		return "<t:table-row " + attributes + ">" + quay + cell("", boat) + cell(`o:date-value="2024-03-`+day+`"`, "x") + cell(`o:value="`+fee+`"`, "x") +
			cell(`o:time-value="PT`+stay+`M00S"`, "x") + `<t:table-cell t:number-columns-repeated="16000"/></t:table-row>`
	}
	wantTables(t, "a.ods", open(t, "a.ods", archive(t, map[string]string{
		"content.xml": `<o:document xmlns:o="o" xmlns:t="t" xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><t:table t:name="Fees"><t:table-row>` +
			cell("", "Quay") + cell("", "Boat") + cell("", "Date") + cell("", "Fee") + cell("", "Stay") + "</t:table-row>" +
			row("", cell(`t:number-rows-spanned="2"`, "North"), "Tern<o:annotation><x:p>Ask</x:p></o:annotation>", "04", "1200.45", "07H30") +
			row("", "<t:covered-table-cell/>", "Чайка", "05", "-45.5", "01H00") +
			row(`t:visibility="filter"`, cell("", "Quai<x:s/>Sévigné"), "Skua", "13", "30", "26H00") +
			`<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row></t:table></o:document>`,
	})), fees)
}

func TestALapTimeKeepsItsHundredths(t *testing.T) {
	book := excelize.NewFile()
	style, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("mm:ss.00")})
	must(t, err)
	for i, row := range [][]any{{"Boat", "Lap"}, {"Tern", 106.49 / 86400}, {"Skua", 106.0 / 86400}} {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(t, book.SetCellStyle("Sheet1", "B2", "B3", style))
	data, err := book.WriteToBuffer()
	must(t, err)
	wantTables(t, "laps", open(t, "laps.xlsx", data.Bytes()), "Boat,Lap / Tern,0:01:46.49 / Skua,0:01:46")
}

func TestASheetWithALongNameIsRead(t *testing.T) {
	const name = "The fees of all the boats that called in the spring"
	p := open(t, "a.xlsx", feesXLSX(t, func(book *excelize.File) { book.WorkBook.Sheets.Sheet[0].Name = name }))
	if wantTables(t, name, p, fees); p.Tables[0].Sheet != name {
		t.Errorf("the sheet is %q", p.Tables[0].Sheet)
	}
}

func TestAnExportThatIsOnlyNamedXLSIsRead(t *testing.T) {
	for _, text := range []string{"Boat\tPort\tFee\nTern\tPell\t4\n", "<table><tr><th>Boat<th>Port<th>Fee<tr><td>Tern<td>Pell<td>4</table>"} {
		wantPassages(t, open(t, "a.xls", []byte(text)), "Boat | Port | Fee > Tern | Pell | 4")
	}
}

func TestADamagedOrBoundlessWorkbookIsRefused(t *testing.T) {
	endless := `<table><table-row number-rows-repeated="1000000"><table-cell value="1" number-columns-repeated="16000"/></table-row></table>`
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"half.xls":    {fixture(t, "fees.xls")[:6000], refusal.ErrDamaged},
		"locked.xls":  {fixture(t, "locked.xlsx"), refusal.ErrProtected},
		"locked.ods":  {fixture(t, "locked.odt"), refusal.ErrProtected},
		"endless.ods": {archive(t, map[string]string{"content.xml": endless}), refusal.ErrTooLarge},
	} {
		if _, err := page.ReadFile(t.Context(), save(t, name, c.data)); !errors.Is(err, c.want) {
			t.Errorf("%s: error %v, want %v", name, err, c.want)
		}
	}
}

func TestAnAttachedSheetKeepsEveryRow(t *testing.T) {
	p := open(t, "a.eml", []byte("Subject: Fees\nContent-Type: multipart/mixed; boundary=cut\n\n--cut\n\nHere.\n--cut\nContent-Type: text/csv\n"+
		"Content-Disposition: attachment; filename=fees.csv\n\nBoat,Fee\n"+strings.Repeat("Tern,4\n", 2100)+"--cut--\n"))
	if len(p.Tables) != 1 || len(slices.Collect(p.Tables[0].Records())) != 2100 || p.Tables[0].Group != p.Blocks[len(p.Blocks)-1].Group {
		t.Errorf("%d tables", len(p.Tables))
	}
}
