// Package workbook reads the cells of XLSX, XLS and ODS files: what each shows, and what it stores.
package workbook

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

// MaxText is how many bytes the cells of a workbook may hold. A small file can use one long string in every cell.
const MaxText = 32 << 20

// Sheet has the rows that hold something, in order.
type Sheet struct {
	Name   string
	Hidden bool
	Rows   []Row
}

// Row is numbered from 1. One that a filter leaves out is Hidden too.
type Row struct {
	Number int
	Hidden bool
	Cells  []Cell
}

// Cell is a Text as shown. Stored is the value behind it, unless that is text: a number with a decimal point, a date as
// YYYY-MM-DD, or a time as h:mm:ss.
type Cell struct{ Text, Stored string }

// room counts the bytes that cells may still take.
type room int

func (r *room) take(bytes int) error {
	if *r -= room(bytes); *r < 0 {
		return refusal.TooLarge("its cells hold", MaxText)
	}
	return nil
}

// put sets the cell in a column, counted from 0. Far columns cost more, since a small file can use one in every row.
func (r *room) put(row *Row, column int, cell Cell) error {
	gap := max(0, column+1-len(row.Cells))
	if err := r.take(len(cell.Text) + gap*(len(" |")+column/256)); err != nil {
		return err
	}
	row.Cells = append(row.Cells, make([]Cell, gap)...)
	row.Cells[column] = cell
	return nil
}

// merge is a cell that reaches down from one row to another, by their numbers.
type merge struct{ column, first, last int }

// fillDown repeats a merged cell in each row that it covers. An amount stays in its first row, so that it counts once.
func (r *room) fillDown(rows []Row, merges []merge) error {
	for _, m := range merges {
		at, isThere := slices.BinarySearchFunc(rows, m.first, func(row Row, number int) int { return cmp.Compare(row.Number, number) })
		if !isThere || m.column >= len(rows[at].Cells) {
			continue
		}
		cell := rows[at].Cells[m.column]
		if _, err := strconv.ParseFloat(cell.Stored, 64); err == nil && m.column > 0 {
			continue
		}
		for at++; at < len(rows) && rows[at].Number <= m.last; at++ {
			if err := cmp.Or(r.take(1), r.put(&rows[at], m.column, cell)); err != nil {
				return err
			}
		}
	}
	return nil
}

// meaning is what a number format makes of a number.
type meaning int

const (
	plainNumber meaning = iota
	calendarDay
	clockTime
)

// literals are the parts of a format's code that show no value: quoted text, escapes, padding, colours and locales.
var literals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[(?:[^hms\]][^\]]*|ma[^\]]*)\]|general|e[-+]`)

// meaningOf goes by a format's code, or without one by its number among the built-in formats of ECMA-376, 18.8.30.
func meaningOf(builtIn int, code string) meaning {
	switch bare := literals.ReplaceAllString(strings.ToLower(code), ""); {
	case strings.ContainsAny(bare, "yd"):
		return calendarDay
	case strings.ContainsAny(bare, "hs"):
		return clockTime
	case strings.Contains(bare, "m"):
		return calendarDay
	case code != "":
		return plainNumber
	}
	within := func(from, to int) bool { return from <= builtIn && builtIn <= to }
	switch {
	case within(18, 21), within(32, 35), within(45, 47):
		return clockTime
	case within(14, 22), within(27, 36), within(50, 58):
		return calendarDay
	}
	return plainNumber
}

// stored words a number for Cell.Stored. A spreadsheet keeps 15 digits.
func (m meaning) stored(number float64, from1904 bool) string {
	if day, err := excelize.ExcelDateToTime(number, from1904); m == calendarDay && err == nil {
		return day.Format(time.DateOnly)
	} else if m == clockTime {
		return clock(number * 24 * 60 * 60)
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64) // It was just formatted.
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func clock(seconds float64) string {
	sign, hundredths := "", int64(math.Round(math.Abs(seconds)*100))
	if seconds < 0 {
		sign = "-"
	}
	whole := hundredths / 100
	return strings.TrimSuffix(fmt.Sprintf("%s%d:%02d:%02d.%02d", sign, whole/3600, whole/60%60, whole%60, hundredths%100), ".00")
}
