package page

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
	"github.com/localbrowse/localbrowse/internal/page/internal/workbook"
)

func readXLSX(ctx context.Context, in source) (*Page, error) {
	if workbook.IsCompound(in.data) {
		return pageOfSheets(workbook.XLS(ctx, in.data))
	}
	return pageOfSheets(workbook.XLSX(ctx, in.data))
}

func readODS(ctx context.Context, in source) (*Page, error) {
	return pageOfSheets(workbook.ODS(ctx, in.data))
}

// readXLS goes by the content, since many exports are named .xls only so that Excel opens them.
func readXLS(ctx context.Context, in source) (*Page, error) {
	if workbook.IsCompound(in.data) || bytes.HasPrefix(in.data, []byte("PK\x03\x04")) {
		return readXLSX(ctx, in)
	}
	opening, err := UTF8(in.data[:min(len(in.data), 1<<10)], in.contentType)
	switch opening = bytes.TrimSpace(opening); {
	case err != nil:
		return nil, err
	case bytes.Contains(opening, []byte("<Workbook")):
		return nil, fmt.Errorf("%w: it is an XML Spreadsheet 2003; save it as XLSX", refusal.ErrUnsupported)
	case !bytes.HasPrefix(opening, []byte("<")):
		return readCSV(ctx, in)
	case len(in.data) > maxText:
		return nil, refusal.TooLarge("it is HTML of", maxText)
	}
	return readHTML(ctx, in)
}

func pageOfSheets(sheets []workbook.Sheet, err error) (*Page, error) {
	if err != nil {
		return nil, err
	}
	var book layout
	for _, sheet := range sheets {
		var rows packer
		for _, row := range sheet.Rows {
			rows.add(row.Number, row.Hidden, row.Cells)
		}
		table := Table{Sheet: collapse(sheet.Name), Hidden: sheet.Hidden}
		for first := range recordsIn(rows.String()) {
			heading := table.placed(Block{Kind: Heading, Level: 1, Text: table.Sheet}, first)
			heading.PlaceName = "sheet " + table.Sheet
			book.show(table, heading)
			book.readSheet(table, rows.String())
			break
		}
	}
	return book.page(), nil
}

// IsSpreadsheet reports whether a file's name is that of a CSV file or a workbook.
func IsSpreadsheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"}, strings.ToLower(path.Ext(name)))
}
