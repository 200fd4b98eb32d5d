package workbook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"github.com/localbrowse/localbrowse/internal/page/internal/office"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const (
	excel = "an Excel workbook"
	// mostComputed bounds the formulas without a stored value that are worked out. Later ones are shown as formulas.
	mostComputed = 20_000
)

// With the two limits equal, excelize writes no temporary files.
var options = excelize.Options{UnzipSizeLimit: office.MaxUnpacked, UnzipXMLSizeLimit: office.MaxUnpacked, ShortDatePattern: "yyyy-mm-dd"}

// xlsx has excelize word the cells. Their types come from the sheet's own XML: excelize gives those only by loading a
// whole sheet, which takes several times the memory.
type xlsx struct {
	*excelize.File
	room
	meanings map[int]meaning // by style
	computed int
}

type xlsxRow struct {
	Number int        `xml:"r,attr"`
	Hidden bool       `xml:"hidden,attr"`
	Cells  []xlsxCell `xml:"c"`
}

type xlsxCell struct {
	Name    string  `xml:"r,attr"`
	Style   int     `xml:"s,attr"`
	Type    string  `xml:"t,attr"`
	Value   *string `xml:"v"`
	Formula *string `xml:"f"`
}

// XLSX reads a workbook of Excel 2007 or later, with or without macros.
func XLSX(ctx context.Context, data []byte) ([]Sheet, error) {
	if _, err := office.Open(data, excel); err != nil {
		return nil, err
	}
	file, names, err := openXLSX(data)
	if err != nil {
		return nil, refusal.Damaged(excel, err)
	}
	defer func() { _ = file.Close() }()
	book := xlsx{File: file, room: MaxText, meanings: map[int]meaning{}}
	parts := book.parts()
	var sheets []Sheet
	for i, entry := range book.WorkBook.Sheets.Sheet {
		rows, err := book.rows(ctx, entry.Name, parts[entry.ID])
		if ctx.Err() != nil || errors.Is(err, refusal.ErrTooLarge) {
			return nil, cmp.Or(ctx.Err(), err)
		} else if err != nil {
			return nil, refusal.Damaged(excel, err)
		}
		sheets = append(sheets, Sheet{names[i], entry.State != "" && entry.State != "visible", rows})
	}
	return sheets, nil
}

// openXLSX also gives the sheets' names. In the file it replaces those that other programs write and excelize refuses.
func openXLSX(data []byte) (*excelize.File, []string, error) {
	file, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return nil, nil, err
	}
	names, isRenamed := file.GetSheetList(), false
	if len(names) == 0 {
		return nil, nil, errors.New("it has no sheets")
	}
	for i, name := range names {
		if _, err := file.GetSheetIndex(name); err != nil {
			file.WorkBook.Sheets.Sheet[i].Name, isRenamed = fmt.Sprint("renamed sheet ", i), true
		}
	}
	if !isRenamed {
		return file, names, nil
	}
	renamed, err := file.WriteToBuffer()
	if err == nil {
		file, err = excelize.OpenReader(renamed, options)
	}
	return file, names, err
}

func (x *xlsx) part(name string) *xml.Decoder {
	content, _ := x.Pkg.Load(name)
	markup, _ := content.([]byte) // A missing part reads as an empty one.
	decoder := xml.NewDecoder(bytes.NewReader(markup))
	decoder.CharsetReader = charset.NewReaderLabel
	return decoder
}

// parts gives the names of the workbook's parts in the archive, by their IDs.
func (x *xlsx) parts() map[string]string {
	type links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	var top, inner links
	_ = x.part("_rels/.rels").Decode(&top) // Without its links a sheet is not found, which rows reports.
	folder, name := "xl/", "workbook.xml"
	for _, link := range top.All {
		if path.Base(link.Type) == "officeDocument" {
			folder, name = path.Split(strings.TrimPrefix(link.Target, "/"))
		}
	}
	_ = x.part(folder + "_rels/" + name + ".rels").Decode(&inner)
	parts := map[string]string{}
	for _, link := range inner.All {
		target, isAbsolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/")
		if parts[link.ID] = target; !isAbsolute {
			parts[link.ID] = path.Join(folder, target)
		}
	}
	return parts
}

func (x *xlsx) rows(ctx context.Context, sheet, part string) (rows []Row, err error) {
	if _, isThere := x.Pkg.Load(part); !isThere {
		return nil, fmt.Errorf("its sheet %q is missing", sheet)
	}
	shown, err := x.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, shown.Close()) }()
	var merges []merge
	for decoder, number := x.part(part), 0; ctx.Err() == nil; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		switch start, _ := token.(xml.StartElement); start.Name.Local {
		case "mergeCell":
			merges = append(merges, mergeOf(attribute(start, "ref"))...)
		case "row":
			var stored xlsxRow
			if err := decoder.DecodeElement(&stored, &start); err != nil {
				return nil, err
			}
			for stored.Number = cmp.Or(stored.Number, number+1); number < stored.Number && shown.Next(); {
				number++
			}
			row, err := x.row(sheet, stored, shown)
			if err != nil {
				return nil, err
			} else if len(row.Cells) > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows, x.fillDown(rows, merges)
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// mergeOf reads a range such as "A2:A4".
func mergeOf(cells string) []merge {
	from, to, _ := strings.Cut(cells, ":")
	column, first, err := excelize.CellNameToCoordinates(from)
	_, last, _ := excelize.CellNameToCoordinates(to) // A range without an end covers no further row.
	if err != nil {
		return nil
	}
	return []merge{{column - 1, first, last}}
}

func (x *xlsx) row(sheet string, stored xlsxRow, shown *excelize.Rows) (Row, error) {
	row := Row{Number: stored.Number, Hidden: stored.Hidden}
	texts, err := shown.Columns()
	column := 0
	for i := 0; i < len(stored.Cells) && err == nil; i++ {
		c := stored.Cells[i]
		if column++; c.Name != "" {
			column, _, err = excelize.CellNameToCoordinates(c.Name)
		}
		if err != nil || column > len(texts) {
			continue
		}
		cell, value := Cell{Text: texts[column-1]}, *cmp.Or(c.Value, new(""))
		if x.lacksValue(c, value) {
			c.Name, _ = excelize.CoordinatesToCellName(column, row.Number) // A bad name fails the computing.
			c.Type = ""
			cell.Text, value = x.compute(sheet, c)
		}
		if number, err := strconv.ParseFloat(value, 64); err == nil && (c.Type == "" || c.Type == "n") {
			properties := x.WorkBook.WorkbookPr
			cell.Stored = x.meaning(c.Style).stored(number, properties != nil && properties.Date1904)
		} else if c.Type == "d" {
			cell.Stored, _, _ = strings.Cut(value, "T")
		}
		// A format may hide a value, which counts all the same.
		if cell.Text = cmp.Or(cell.Text, cell.Stored); cell.Text != "" {
			err = x.put(&row, column-1, cell)
		}
	}
	return row, err
}

// lacksValue reports a formula that a script wrote. Some store 0 for each, and ask for all to be worked out on opening.
func (x *xlsx) lacksValue(c xlsxCell, value string) bool {
	settings := x.WorkBook.CalcPr
	isStale := settings != nil && settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad
	return c.Formula != nil && (c.Value == nil || value == "" && c.Type != "str" || value == "0" && isStale)
}

// compute gives the formula itself, and no value, for one that cannot be worked out.
func (x *xlsx) compute(sheet string, c xlsxCell) (text, value string) {
	if x.computed++; x.computed <= mostComputed {
		value, err := x.CalcCellValue(sheet, c.Name, excelize.Options{RawCellValue: true})
		if text, _ = x.CalcCellValue(sheet, c.Name); err == nil { // It fails as the first call does.
			return text, value
		}
	}
	return "=" + *c.Formula, ""
}

func (x *xlsx) meaning(style int) meaning {
	if _, isKnown := x.meanings[style]; !isKnown {
		x.meanings[style] = plainNumber
		if found, err := x.GetStyle(style); err == nil {
			x.meanings[style] = meaningOf(found.NumFmt, *cmp.Or(found.CustomNumFmt, new("")))
		}
	}
	return x.meanings[style]
}
