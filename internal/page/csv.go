package page

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
	"github.com/localbrowse/localbrowse/internal/page/internal/workbook"
)

// separatorLine is the first line by which a file can tell Excel its separator.
var separatorLine = regexp.MustCompile(`\A"?sep=([,;\t|])"?\n`)

// amountsAlone is a name over one column of amounts, whose commas a spreadsheet that separates by semicolons does not quote.
var amountsAlone = regexp.MustCompile(`\A[^,;|\t\n]*\pL[^,;|\t\n]*\n(?:-?[\d.]*(?:,\d+)?(?: ?\p{Sc})?\n)+\z`)

func readCSV(ctx context.Context, in source) (*Page, error) {
	text, err := plainUTF8(in)
	if err != nil {
		return nil, err
	}
	comma := separator(text)
	if declared := separatorLine.FindSubmatch(text); declared != nil {
		comma, text = rune(declared[1][0]), text[len(declared[0]):]
	}
	var (
		rows packer
		row  []workbook.Cell
	)
	rows.Grow(len(text) + 8*bytes.Count(text, []byte("\n")))
	reader := csvReader(text, comma)
	for number, nextLine := 0, 1; ctx.Err() == nil; {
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
		written := text[start:reader.InputOffset()]
		if nextLine += bytes.Count(written, []byte("\n")); swallowsRows(written, comma) {
			return nil, fmt.Errorf("%w: a quotation mark in row %d is never closed; close or remove it", refusal.ErrDamaged, number)
		}
		row = row[:0]
		for _, cell := range cells {
			row = append(row, workbook.Cell{Text: cell})
		}
		rows.add(number, false, row)
	}
	var sheets layout
	sheets.readSheet(Table{Separator: string(comma)}, rows.String())
	return sheets.page(), ctx.Err()
}

// swallowsRows reports a record that runs over several lines only because a quotation mark has no partner.
func swallowsRows(record []byte, comma rune) bool {
	if !bytes.Contains(bytes.TrimSpace(record), []byte("\n")) {
		return false
	}
	strict := csvReader(record, comma)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return errors.Is(err, csv.ErrQuote)
}

func csvReader(text []byte, comma rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = comma, -1, true, comma != '\t'
	reader.ReuseRecord = true
	return reader
}

// separator is the character that cuts the most of the first rows into the same number of cells.
// The comma comes last and loses ties, since it is also a decimal mark.
func separator(text []byte) rune {
	if text = text[:min(len(text), 1<<16)]; amountsAlone.Match(text[:bytes.LastIndexByte(text, '\n')+1]) {
		return ';'
	}
	best, most := ',', 0
	for _, comma := range "\t;|," {
		rowsOfWidth := map[int]int{}
		reader := csvReader(text, comma)
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			if rowsOfWidth[len(cells)]++; len(cells) > 1 && rowsOfWidth[len(cells)] > most {
				best, most = comma, rowsOfWidth[len(cells)]
			}
		}
	}
	return best
}
