package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page/internal/workbook"
)

const (
	// mostListed is how many rows of a file become blocks. A later table still lists leastListed, up to five times that in all.
	mostListed, leastListed = 2_000, 50
	// sampleRows is how many rows show what a table's columns hold.
	sampleRows = 50
)

// packer gathers the rows of a sheet that hold something, as the lines of Table.Rows.
type packer struct {
	strings.Builder
	cell line
	row  []byte
}

func (p *packer) add(number int, isHidden bool, cells []workbook.Cell) {
	if p.row = strconv.AppendInt(p.row[:0], int64(number), 10); isHidden {
		p.row = append(p.row, hiddenMark...)
	}
	end := 0
	for _, cell := range cells {
		p.cell = line{text: p.cell.text[:0]}
		p.cell.write(cell.Text)
		if p.row = append(append(p.row, '\t'), p.cell.text...); len(p.cell.text) == 0 {
			continue
		}
		// Bare digits read the same everywhere.
		if cell.Stored != "" && (cell.Stored != cell.Text || strings.Contains(cell.Stored, ".")) {
			p.row = append(append(p.row, storedMark...), collapse(cell.Stored)...)
		}
		end = len(p.row)
	}
	if end > 0 {
		p.Write(p.row[:end])
		p.WriteByte('\n')
	}
}

// layout finds the tables in the sheets of one file.
type layout struct {
	flow
	tables []Table
	listed int
}

func (l *layout) page() *Page { return &Page{Blocks: l.blocks, Tables: l.tables} }

// readSheet takes packed rows, and a Table that has only what the sheet says of itself.
func (l *layout) readSheet(sheet Table, packed string) {
	for _, part := range sideBySide(packed) {
		rows := slices.AppendSeq(make([]Record, 0, strings.Count(part, "\n")), recordsIn(part))
		for len(rows) > 0 {
			used := l.readTable(sheet, rows, part)
			rows, part = rows[used:], part[packedSize(rows[:used]):]
		}
	}
}

func packedSize(rows []Record) (size int) {
	for _, row := range rows {
		size += len(row) + 1
	}
	return size
}

// sideBySide cuts a sheet at each empty column that has a table on either side, and drops the margin at the left.
func sideBySide(packed string) (parts []string) {
	var last []int // for each column, the number of the last row that fills it
	for row := range recordsIn(packed) {
		column, number := -1, row.Number()
		for cell := range strings.SplitSeq(string(row), "\t") {
			if column == len(last) {
				last = append(last, 0)
			}
			if column >= 0 && cell != "" {
				last[column] = number
			}
			column++
		}
	}
	const mostParts = 20
	from := max(0, slices.IndexFunc(last, func(number int) bool { return number > 0 }))
	for at := from + 2; at+2 < len(last) && len(parts) < mostParts; at++ {
		if last[at] > 0 || last[at+1] == 0 || last[at+2] == 0 {
			continue
		}
		left, right := columnsOf(packed, from, at), columnsOf(packed, at+1, len(last))
		if areTwoTables(left, right, slices.Max(last[from:at]) != slices.Max(last[at+1:])) {
			parts, from = append(parts, left), at+1
			at += 2
		}
	}
	if from > 0 {
		packed = columnsOf(packed, from, len(last))
	}
	return append(parts, packed)
}

// areTwoTables tells them from one table with a spacer: they share a column's name, or the right one is of another
// length and has no holes.
func areTwoTables(left, right string, endApart bool) bool {
	head := func(packed string) (rows []Record) {
		for row := range recordsIn(packed) {
			if texts := row.Texts(); filled(texts) > 1 {
				if rows = append(rows, row); len(rows) == sampleRows {
					break
				}
			}
		}
		return rows
	}
	a, b := head(left), head(right)
	if len(a) < 2 || len(b) < 2 {
		return false
	}
	sharesName := slices.ContainsFunc(b[0].Texts(), func(name string) bool { return name != "" && slices.Contains(a[0].Texts(), name) })
	return sharesName && looksLikeHeader(b[0].Texts()) || endApart && b[len(b)-1].Number()-b[0].Number() < len(b)
}

func columnsOf(packed string, from, to int) string {
	var part strings.Builder
	for row := range recordsIn(packed) {
		cells := strings.Split(string(row), "\t")[1:]
		if kept := strings.TrimRight(strings.Join(cells[min(from, len(cells)):min(to, len(cells))], "\t"), "\t"); kept != "" {
			part.WriteString(row.head() + "\t" + kept + "\n")
		}
	}
	return part.String()
}

// readTable reads the first table of rows, with the title above it. It gives the number of rows that it used.
func (l *layout) readTable(table Table, rows []Record, packed string) int {
	top := titleLength(rows)
	for _, row := range rows[:top] {
		text := collapse(strings.Join(row.Texts(), " "))
		table.Title = strings.TrimSpace(table.Title + " " + text)
		l.show(table, table.placed(Block{Kind: Paragraph, Text: text}, row))
	}
	if top == len(rows) {
		return top
	}
	table.Group = l.newGroup()
	names, height := headerOf(rows[top:])
	for _, row := range rows[top : top+height] {
		block := table.placed(rowOf(row.Texts()), row)
		block.Group = table.Group
		l.show(table, block)
	}
	start := top + height
	body := rows[start : start+bodyLength(rows[start:], names)]
	if table.Columns = names; len(body) == 0 {
		return start
	}
	table.Rows = packed[packedSize(rows[:start]):][:packedSize(body)]
	if !table.Hidden {
		listed := body[:min(len(body), max(mostListed-l.listed, leastListed), 5*mostListed-l.listed)]
		header := rowOf(names).Text
		for _, row := range listed {
			block := table.placed(rowOf(row.Texts()), row)
			block.Group, block.Header = table.Group, header
			l.add(block)
		}
		table.Unlisted, l.listed = packedSize(listed), l.listed+len(listed)
	}
	l.tables = append(l.tables, table)
	return start + len(body)
}

func (l *layout) show(table Table, block Block) {
	if !table.Hidden {
		l.add(block)
	}
}

// titleLength counts the rows at the top that are much narrower than the table, or that stand apart from its header.
func titleLength(rows []Record) int {
	widths := make([]int, min(len(rows), sampleRows))
	for i := range widths {
		widths[i] = filled(rows[i].Texts())
	}
	if slices.Max(widths) == 1 {
		return listTitleLength(rows)
	}
	usual := max(2, slices.Sorted(slices.Values(widths))[len(widths)*3/4])
	for i, width := range widths {
		isWhole := i+2 < len(rows) && !isAfterGap(rows, i+1) && !isAfterGap(rows, i+2) && width == widths[i+1] && width == widths[i+2]
		switch {
		case width > 1 && (isUpperHeader(rows[i:]) || isWhole && isHeader(rows[i:]) && hasAmount(rows[i+1].Texts())):
			return i
		case width == 1 && (rows[i].Width() != 2 || usual > 2), 2*width <= usual && usual > 2:
		case hasWiderHeader(rows[i:], widths[i:]):
		default:
			return i
		}
	}
	return len(widths)
}

// hasWiderHeader reports whether the next wider row is a header over amounts, as after the account's details in an export.
func hasWiderHeader(rows []Record, widths []int) bool {
	at := slices.IndexFunc(widths, func(width int) bool { return width > widths[0] })
	return at > 0 && at+1 < len(rows) && isHeader(rows[at:]) && hasAmount(rows[at+1].Texts())
}

// listTitleLength takes rows of one cell for a table if they are amounts under a name, or very many. Else they are lines
// of text.
func listTitleLength(rows []Record) int {
	sample := rows[:min(len(rows), sampleRows)]
	first := slices.IndexFunc(sample, func(row Record) bool { return hasAmount(row.Texts()) })
	if isAmounts := first >= 0 && first+1 < len(rows) && hasAmount(rows[first+1].Texts()); !isAmounts && len(rows) <= mostListed {
		return len(sample)
	}
	return max(first-1, 0)
}

func isAfterGap(rows []Record, i int) bool { return rows[i].Number() > rows[i-1].Number()+1 }

func hasAmount(cells []string) bool { return slices.ContainsFunc(cells, number.MatchString) }

// overAmounts counts the columns in which the later rows mostly have amounts, and those of them where the first has a name.
func overAmounts(rows []Record) (columns, named int) {
	var amounts, others []int
	for _, row := range rows[1:min(len(rows), sampleRows)] {
		for i, cell := range row.Texts() {
			if i == len(amounts) {
				amounts, others = append(amounts, 0), append(others, 0)
			}
			if number.MatchString(cell) {
				amounts[i]++
			} else if cell != "" {
				others[i]++
			}
		}
	}
	for i := range amounts {
		if cell, _ := rows[0].Cell(i); amounts[i] > others[i] {
			if columns++; cell != "" && !number.MatchString(cell) {
				named++
			}
		}
	}
	return columns, named
}

// isHeader judges the first of the rows. One that has amounts among its names must have more names than those over amounts.
func isHeader(rows []Record) bool {
	cells := rows[0].Texts()
	if looksLikeHeader(cells) {
		return true
	}
	columns, named := overAmounts(rows)
	amounts := len(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !number.MatchString(cell) }))
	return named > 0 && (named > columns-named || named > 1 && amounts < filled(cells))
}

// isUpperHeader reports whether the first row groups the names in the second, as "2024" does over "Sales" and "Costs".
func isUpperHeader(rows []Record) bool {
	if len(rows) < 3 || isAfterGap(rows, 1) {
		return false
	}
	upper, lower := rows[0].Texts(), rows[1].Texts()
	columns, named := overAmounts(rows[1:])
	isSpread := len(upper) > 2 && filled(upper) < max(len(upper), len(lower)) || len(slices.Compact(slices.Clone(upper))) < len(upper)
	return looksLikeHeader(upper) && looksLikeHeader(lower) && named > 0 && 2*named > columns && (isSpread || upper[0] == lower[0]) &&
		!slices.Equal(upper, lower)
}

// isUnitRow reports whether the second row gives the units of the first one's columns.
func isUnitRow(rows []Record) bool {
	if len(rows) < 3 {
		return false
	}
	const longestUnit = 12
	units := rows[1].Texts()
	columns, named := overAmounts(rows[1:])
	isUnlike := func(cell string) bool { return len(cell) > longestUnit || number.MatchString(cell) }
	isBracketed := func(cell string) bool { return strings.HasPrefix(cell, "(") || strings.HasPrefix(cell, "[") }
	return named > 0 && !slices.ContainsFunc(units, isUnlike) &&
		(units[0] == "" || slices.ContainsFunc(units, isBracketed) || named > 1 && named == columns && !hasAmount(rows[0].Texts()) && areDistinct(units))
}

func areDistinct(cells []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(cells)))) == len(cells)
}

// headerOf gives the names of the columns, and how many rows hold them.
func headerOf(rows []Record) (names []string, height int) {
	switch {
	case isUpperHeader(rows):
		names, height = joinHeaders(rows[0].Texts(), rows[1].Texts()), 2
	case isHeader(rows):
		names, height = rows[0].Texts(), 1
	default:
		return nil, 0
	}
	if isUnitRow(rows[height-1:]) {
		for i, unit := range rows[height].Texts() {
			if unit = strings.Trim(unit, "()[]-"); unit != "" && i < len(names) {
				names[i] += " (" + unit + ")"
			}
		}
		height++
	}
	return names, height
}

// joinHeaders carries a name of the upper row to the right, over the names that stand below its empty neighbours.
func joinHeaders(upper, lower []string) []string {
	names, group := make([]string, max(len(upper), len(lower))), ""
	upper, lower = append(upper, names...), append(lower, names...)
	for i := range names {
		if upper[i] != "" || lower[i] == "" {
			group = upper[i]
		}
		if names[i] = strings.TrimSpace(group + " " + lower[i]); lower[i] == "" || lower[i] == group {
			names[i], group = group, ""
		}
	}
	return names
}

// bodyLength counts the rows up to the next table's title or header, or up to the notes below a last gap.
func bodyLength(rows []Record, names []string) int {
	const mostNotes = 10
	widest, checked := len(names), -1
	for i, row := range rows {
		if text, _ := row.Cell(0); len(names) > 1 && text == names[0] && slices.Equal(row.Texts(), names) {
			return i
		}
		if i > checked && i > 0 && (isAfterGap(rows, i) || row.Width() > widest) {
			for checked = i; checked < min(len(rows), i+mostNotes) && widest > 1 && isNote(rows[checked]); {
				checked++
			}
			if checked == len(rows) || opensTable(rows[:i], rows[checked:], widest) {
				return i
			}
		}
		widest = max(widest, row.Width())
	}
	return len(rows)
}

func isNote(row Record) bool {
	texts := row.Texts()
	return filled(texts) == 1 && !hasAmount(texts)
}

// opensTable reports whether the first row below is a header: it has names where the rows above have amounts, or more
// columns, and amounts follow it.
func opensTable(above, below []Record, widest int) bool {
	cells := below[0].Texts()
	if len(below) < 2 || filled(cells) < 2 || !looksLikeHeader(cells) {
		return false
	}
	_, namedBelow := overAmounts(below[:min(len(below), 3)])
	_, namedAbove := overAmounts(append([]Record{below[0]}, above[max(0, len(above)-sampleRows):]...))
	return namedBelow > 0 && (namedAbove > 0 || len(cells) != widest) || filled(cells) > widest && namedAbove > 0
}
