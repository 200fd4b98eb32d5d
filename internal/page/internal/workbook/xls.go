package workbook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/richardlehane/mscfb"
	"github.com/xuri/excelize/v2"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// The types of record in [MS-XLS], section 2.3.
const (
	recordFormula    = 0x0006
	recordEOF        = 0x000a
	recordDate1904   = 0x0022
	recordFilePass   = 0x002f
	recordContinue   = 0x003c
	recordBoundSheet = 0x0085
	recordMulRK      = 0x00bd
	recordXF         = 0x00e0
	recordMergeCells = 0x00e5
	recordSST        = 0x00fc
	recordLabelSST   = 0x00fd
	recordNumber     = 0x0203
	recordLabel      = 0x0204
	recordBoolErr    = 0x0205
	recordString     = 0x0207
	recordRow        = 0x0208
	recordRK         = 0x027e
	recordFormat     = 0x041e
	recordBOF        = 0x0809
)

var errTooOld = fmt.Errorf("%w: it is from Excel 95 or earlier; save it as XLSX", refusal.ErrUnsupported)

// xls is the state of reading one BIFF8 stream.
type xls struct {
	room
	from1904 bool
	strings  []string
	// formats has the number of each style's format, and codes the code of those that are not built in.
	formats []int
	codes   map[int]string
	sheets  []Sheet
	// starts has the index of each worksheet, by its offset in the stream.
	starts map[int]int
	// display is a workbook of one cell, in which excelize words a number.
	display *excelize.File
	styles  map[int]int // of display, by format

	// rows and merges are those of the sheet that is being read. waiting is a formula whose text is in the next record.
	rows    map[int]*Row
	merges  []merge
	waiting [2]int
}

// IsCompound reports whether data is in the container of XLS files, in which Office also wraps an encrypted XLSX.
func IsCompound(data []byte) bool { return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) }

// XLS reads a workbook of Excel 97 to 2003.
func XLS(ctx context.Context, data []byte) ([]Sheet, error) {
	stream, err := workbookStream(data)
	if err != nil {
		return nil, err
	}
	book := xls{room: MaxText, codes: map[int]string{}, starts: map[int]int{}, styles: map[int]int{}, display: excelize.NewFile(options)}
	defer func() { _ = book.display.Close() }()
	if err := book.read(ctx, stream, 0, book.global); err != nil {
		return nil, err
	}
	if err := book.display.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &book.from1904}); err != nil {
		return nil, err
	}
	for start, i := range book.starts {
		book.rows, book.merges = map[int]*Row{}, nil
		if err := book.read(ctx, stream, start, book.cell); err != nil {
			return nil, err
		}
		for _, number := range slices.Sorted(maps.Keys(book.rows)) {
			if row := book.rows[number]; len(row.Cells) > 0 {
				book.sheets[i].Rows = append(book.sheets[i].Rows, *row)
			}
		}
		if err := book.fillDown(book.sheets[i].Rows, book.merges); err != nil {
			return nil, err
		}
	}
	return book.sheets, nil
}

func workbookStream(data []byte) ([]byte, error) {
	container, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, refusal.Damaged(excel, err)
	}
	lack := refusal.Damaged(excel, errors.New("it holds no workbook"))
	for _, file := range container.File {
		switch name := strings.ToLower(file.Name); {
		case len(file.Path) > 0:
		case name == "encryptedpackage":
			return nil, refusal.ErrProtected
		case name == "book":
			lack = errTooOld
		case name == "workbook":
			stream, err := io.ReadAll(io.LimitReader(file, int64(len(data))))
			if err != nil {
				return nil, refusal.Damaged(excel, err)
			}
			return stream, nil
		}
	}
	return nil, lack
}

// read visits the records from the BOF at an offset to its EOF, but not those of a chart within.
func (x *xls) read(ctx context.Context, stream []byte, offset int, visit func(*record) error) error {
	rest := stream[min(offset, len(stream)):]
	for depth := 0; ctx.Err() == nil; {
		r := nextRecord(&rest)
		switch {
		case r.isShort:
		case r.kind == recordBOF:
			if depth++; offset == 0 && r.uint16() != 0x0600 {
				return errTooOld
			}
		case r.kind == recordEOF:
			if depth--; depth <= 0 {
				return nil
			}
		case depth == 1:
			if err := visit(&r); err != nil {
				return err
			}
		}
		if r.isShort {
			return refusal.Damaged(excel, io.ErrUnexpectedEOF)
		}
	}
	return ctx.Err()
}

func (x *xls) global(r *record) error {
	switch r.kind {
	case recordFilePass:
		return refusal.ErrProtected
	case recordDate1904:
		x.from1904 = r.uint16() == 1
	case recordFormat:
		number := r.uint16()
		x.codes[number] = r.text(r.uint16())
	case recordXF:
		r.bytes(2)
		x.formats = append(x.formats, r.uint16())
	case recordBoundSheet:
		start, state, kind := r.uint32(), r.bytes(1)[0], r.bytes(1)[0]
		if name := r.text(int(r.bytes(1)[0])); kind == 0 {
			x.starts[int(start)] = len(x.sheets)
			x.sheets = append(x.sheets, Sheet{Name: name, Hidden: state&3 != 0})
		}
	case recordSST:
		for r.bytes(8); r.left() > 0 && !r.isShort; {
			x.strings = append(x.strings, r.text(r.uint16()))
		}
	}
	return nil
}

func (x *xls) row(index int) *Row {
	if x.rows[index] == nil {
		x.rows[index] = &Row{Number: index + 1}
	}
	return x.rows[index]
}

func (x *xls) cell(r *record) error {
	switch r.kind {
	case recordRow:
		x.row(r.uint16()).Hidden = r.bytes(14)[10]&0x20 != 0
	case recordMergeCells:
		for range r.uint16() {
			first, last, column, _ := r.uint16(), r.uint16(), r.uint16(), r.uint16()
			x.merges = append(x.merges, merge{column, first + 1, last + 1})
		}
	case recordString:
		return x.put(x.row(x.waiting[0]), x.waiting[1], Cell{Text: r.text(r.uint16())})
	case recordRK, recordMulRK:
		for row, column := x.row(r.uint16()), r.uint16(); r.left() >= 6; column++ {
			if err := x.put(row, column, x.number(r.uint16(), rkNumber(r.uint32()))); err != nil {
				return err
			}
		}
	case recordNumber, recordFormula, recordLabel, recordLabelSST, recordBoolErr:
		x.waiting = [2]int{r.uint16(), r.uint16()}
		if cell := x.value(r.uint16(), r); cell.Text != "" {
			return x.put(x.row(x.waiting[0]), x.waiting[1], cell)
		}
	}
	return nil
}

func (x *xls) value(style int, r *record) Cell {
	switch r.kind {
	case recordLabel:
		return Cell{Text: r.text(r.uint16())}
	case recordLabelSST:
		if at := int64(r.uint32()); at < int64(len(x.strings)) {
			return Cell{Text: x.strings[at]}
		}
		r.isShort = true
		return Cell{}
	case recordBoolErr:
		return truthOrError(r.bytes(1)[0], r.bytes(1)[0] == 1)
	}
	// A formula's result is a number unless it ends in FFFF. Its first byte then says what it is.
	switch result := r.bytes(8); {
	case r.kind == recordNumber || result[6] != 0xff || result[7] != 0xff:
		return x.number(style, math.Float64frombits(binary.LittleEndian.Uint64(result)))
	case result[0] == 1 || result[0] == 2:
		return truthOrError(result[2], result[0] == 2)
	}
	return Cell{}
}

func truthOrError(code byte, isError bool) Cell {
	if !isError {
		return Cell{Text: strings.ToUpper(fmt.Sprint(code != 0))}
	}
	names := map[byte]string{0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
	return Cell{Text: cmp.Or(names[code], "#N/A")}
}

// rkNumber unpacks 30 bits that are an integer or the top of a float, and that may be in hundredths.
func rkNumber(packed uint32) float64 {
	number := math.Float64frombits(uint64(packed&^3) << 32)
	if packed&2 != 0 {
		number = float64(int32(packed) >> 2)
	}
	if packed&1 != 0 {
		return number / 100
	}
	return number
}

// number shows the stored value where its format cannot be applied.
func (x *xls) number(style int, number float64) Cell {
	const sheet, cell = "Sheet1", "A1"
	format := 0
	if style < len(x.formats) {
		format = x.formats[style]
	}
	code := x.codes[format]
	stored := meaningOf(format, code).stored(number, x.from1904)
	if _, isKnown := x.styles[format]; !isKnown {
		wanted := &excelize.Style{NumFmt: format}
		if code != "" {
			wanted = &excelize.Style{CustomNumFmt: &code}
		}
		x.styles[format], _ = x.display.NewStyle(wanted)
	}
	_ = x.display.SetCellStyle(sheet, cell, cell, x.styles[format])
	_ = x.display.SetCellFloat(sheet, cell, number, -1, 64)
	text, _ := x.display.GetCellValue(sheet, cell)
	return Cell{cmp.Or(text, stored), stored}
}
