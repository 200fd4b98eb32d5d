package workbook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/localbrowse/localbrowse/internal/page/internal/office"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const openDocument = "an OpenDocument spreadsheet"

// ods is the state of reading one content.xml.
type ods struct {
	room
	decoder *xml.Decoder
	sheets  []Sheet
	// style is the name of the style that was last opened, and hiding has those that hide a sheet.
	style  string
	hiding map[string]bool
	// row is being read, up to a column, and stands for so many repeats.
	row             Row
	column, repeats int
	merges          []merge
}

// ODS reads an OpenDocument spreadsheet.
func ODS(ctx context.Context, data []byte) ([]Sheet, error) {
	if _, err := office.Open(data, openDocument); err != nil {
		return nil, err
	}
	files, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))) // It has just been opened.
	if manifest, _ := fs.ReadFile(files, "META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
		return nil, refusal.ErrProtected
	}
	content, err := files.Open("content.xml")
	if err != nil {
		return nil, refusal.Damaged(openDocument, err)
	}
	defer func() { _ = content.Close() }()
	book := ods{room: MaxText, decoder: xml.NewDecoder(content), hiding: map[string]bool{}}
	for err == nil {
		err = cmp.Or(ctx.Err(), book.next())
	}
	switch {
	case errors.Is(err, io.EOF):
		return book.sheets, nil
	case ctx.Err() != nil, errors.Is(err, refusal.ErrTooLarge):
		return nil, err
	}
	return nil, refusal.Damaged(openDocument, err)
}

func (o *ods) next() error {
	token, err := o.decoder.Token()
	switch token := token.(type) {
	case xml.StartElement:
		return o.open(token)
	case xml.EndElement:
		if len(o.sheets) > 0 {
			return o.close(token.Name.Local, &o.sheets[len(o.sheets)-1])
		}
	}
	return err
}

// count reads an attribute that is 1 unless it says more.
func count(element xml.StartElement, name string) int {
	number, _ := strconv.Atoi(attribute(element, name))
	return min(max(number, 1), 1<<24)
}

func (o *ods) open(element xml.StartElement) error {
	switch element.Name.Local {
	case "style":
		o.style = attribute(element, "name")
	case "table-properties":
		o.hiding[o.style] = attribute(element, "display") == "false"
	case "table":
		o.sheets = append(o.sheets, Sheet{Name: attribute(element, "name"), Hidden: o.hiding[attribute(element, "style-name")]})
		o.row, o.repeats, o.merges = Row{}, 1, nil
	case "table-row":
		o.row = Row{Number: o.row.Number + o.repeats, Hidden: cmp.Or(attribute(element, "visibility"), "visible") != "visible"}
		o.column, o.repeats = 0, count(element, "number-rows-repeated")
	case "table-cell", "covered-table-cell":
		return o.cell(element)
	case "shapes", "tracked-changes", "dde-links":
		return o.decoder.Skip()
	}
	return nil
}

func (o *ods) close(name string, sheet *Sheet) error {
	if name == "table" {
		return o.fillDown(sheet.Rows, o.merges)
	}
	for i := 0; name == "table-row" && len(o.row.Cells) > 0 && i < o.repeats; i++ {
		for _, cell := range o.row.Cells {
			if err := o.take(min(i, 1) * (len(cell.Text) + len(" |"))); err != nil {
				return err
			}
		}
		sheet.Rows = append(sheet.Rows, Row{o.row.Number + i, o.row.Hidden, o.row.Cells})
	}
	return nil
}

func (o *ods) cell(element xml.StartElement) error {
	text, err := o.text()
	cell := Cell{Stored: storedIn(element)}
	cell.Text = cmp.Or(strings.TrimSpace(text), cell.Stored)
	if formula := attribute(element, "formula"); cell.Text == "" && attribute(element, "value-type") == "" && formula != "" {
		cell.Text = strings.TrimPrefix(formula, "of:")
	}
	if rows := count(element, "number-rows-spanned"); rows > 1 {
		o.merges = append(o.merges, merge{o.column, o.row.Number, o.row.Number + rows - 1})
	}
	end := o.column + count(element, "number-columns-repeated")
	for column := o.column; column < min(end, excelize.MaxColumns) && cell.Text != "" && err == nil; column++ {
		err = o.put(&o.row, column, cell)
	}
	o.column = end
	return err
}

// text reads to the end of a cell. It leaves out comments and drawings.
func (o *ods) text() (string, error) {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := o.decoder.Token()
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			depth--
		case xml.StartElement:
			if !strings.HasSuffix(token.Name.Space, ":text:1.0") {
				err = o.decoder.Skip()
			} else if depth++; token.Name.Local != "span" && token.Name.Local != "a" {
				text.WriteByte(' ')
			}
		}
		if err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

func storedIn(cell xml.StartElement) string {
	if number, err := strconv.ParseFloat(attribute(cell, "value"), 64); err == nil {
		return plainNumber.stored(number, false)
	}
	// A time reads as "PT07H30M00S".
	if span, err := time.ParseDuration(strings.ToLower(strings.Replace(attribute(cell, "time-value"), "PT", "", 1))); err == nil {
		return clock(span.Seconds())
	}
	day, _, _ := strings.Cut(attribute(cell, "date-value"), "T")
	return day
}
