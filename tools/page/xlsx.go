package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/xuri/excelize/v2"

	"github.com/localbrowse/localbrowse/tools/page/internal/office"
	"github.com/localbrowse/localbrowse/tools/page/internal/refusal"
)

func readXLSX(ctx context.Context, in source) (*Page, error) {
	const format = "an Excel workbook"
	if _, err := office.Open(in.data, format); err != nil {
		return nil, err
	}
	// With the two limits equal, excelize writes no temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(in.data), excelize.Options{
		UnzipSizeLimit: office.MaxUnpacked, UnzipXMLSizeLimit: office.MaxUnpacked, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, refusal.Damaged(format, err)
	}
	defer func() { _ = book.Close() }()
	var w flow
	room := maxText
	for _, sheet := range book.GetSheetList() {
		rows, err := sheetRows(ctx, book, sheet, &room)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case room < 0:
			return nil, refusal.TooLarge("its cells hold", maxText)
		case err != nil:
			return nil, refusal.Damaged(format, err)
		case len(rows) > 0:
			w.add(Block{Kind: Heading, Level: 1, Text: collapse(sheet), Place: rows[0].place, PlaceName: "sheet " + collapse(sheet)})
			w.readSheet(rows)
		}
	}
	return &Page{Blocks: w.blocks}, nil
}

// sheetRows stops when room, in bytes of text, runs out: a small file can use one long string in every cell.
func sheetRows(ctx context.Context, book *excelize.File, sheet string, room *int) ([]sheetRow, error) {
	reader, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	var rows []sheetRow
	for number := 1; *room >= 0 && ctx.Err() == nil && number <= excelize.TotalRows && reader.Next(); number++ {
		cells, err := reader.Columns()
		if err != nil {
			return nil, errors.Join(err, reader.Close())
		}
		for _, cell := range cells {
			*room -= len(cell) + len(" |")
		}
		if filled(cells) > 0 {
			place := fmt.Sprintf("%s!A%d", url.PathEscape(sheet), number)
			rows = append(rows, sheetRow{cells, place, fmt.Sprintf("sheet %s, row %d", collapse(sheet), number)})
		}
	}
	return rows, errors.Join(reader.Error(), reader.Close())
}
