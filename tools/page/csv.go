package page

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strconv"

	"github.com/localbrowse/localbrowse/tools/page/internal/refusal"
)

// separatorLine is the first line by which a file can tell Excel its separator.
var separatorLine = regexp.MustCompile(`\A"?sep=([,;\t|])"?\n`)

func readCSV(_ context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	comma := separator(text)
	if declared := separatorLine.FindSubmatch(text); declared != nil {
		comma, text = rune(declared[1][0]), text[len(declared[0]):]
	}
	var rows []sheetRow
	reader := csvReader(text, comma)
	for number, nextLine := 0, 1; ; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, refusal.Damaged("CSV", err)
		}
		// The reader passes over blank lines, which a spreadsheet counts as rows.
		line, _ := reader.FieldPos(0)
		number += 1 + line - nextLine
		nextLine += bytes.Count(text[start:reader.InputOffset()], []byte("\n"))
		if filled(cells) > 0 {
			rows = append(rows, sheetRow{cells, "row=" + strconv.Itoa(number), "row " + strconv.Itoa(number)})
		}
	}
	var w flow
	w.readSheet(rows)
	return &Page{Blocks: w.blocks}, nil
}

func csvReader(text []byte, comma rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = comma, -1, true, comma != '\t'
	return reader
}

// separator is the character that cuts the most of the first rows into the same number of cells.
// The comma comes last and loses ties, since it is also a decimal mark.
func separator(text []byte) rune {
	best, most := ',', 0
	for _, comma := range "\t;|," {
		rowsOfWidth := map[int]int{}
		reader := csvReader(text[:min(len(text), 1<<16)], comma)
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			if rowsOfWidth[len(cells)]++; len(cells) > 1 && rowsOfWidth[len(cells)] > most {
				best, most = comma, rowsOfWidth[len(cells)]
			}
		}
	}
	return best
}
