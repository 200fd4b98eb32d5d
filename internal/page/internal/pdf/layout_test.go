package pdf

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// at is text drawn at a column and a line of a page of typewriter text.
type at struct {
	column, line int
	text         string
}

func draw(texts ...at) []Glyph {
	var glyphs []Glyph
	for _, t := range texts {
		for i, char := range []rune(t.text) {
			left, top := float64(5*(t.column+i)), float64(12*t.line)
			glyphs = append(glyphs, Glyph{char, Box{left, left + 5, top, top + 10}, top + 8})
		}
	}
	return glyphs
}

func TestLayout(t *testing.T) {
	left := []at{{0, 0, "The tide rises twice a day in"}, {0, 1, "the harbour, and all the boa\x02"}, {0, 2, "ts that are moored there rise"}}
	right := []at{{40, 0, "with it, as they have always"}, {40, 1, "done since the quay was built"}, {40, 2, "by the people of the old town."}}
	columns := []Part{{Text: "The tide rises twice a day in the harbour, and all the boa\x03ts that are moored there rise " +
		"with it, as they have always done since the quay was built by the people of the old town."}}
	for name, c := range map[string]struct {
		page []Glyph
		want []Part
	}{
		"columns drawn line by line":        {draw(left[0], right[0], left[1], right[1], left[2], right[2]), columns},
		"columns drawn one after the other": {draw(append(left, right...)...), columns},
		"a table with wrapped and empty cells": {
			draw(at{0, 0, "Berth"}, at{20, 0, "Depth"}, at{40, 0, "Note"},
				at{0, 1, "North"}, at{0, 2, "quay"}, at{20, 1, "4 m"}, at{40, 1, "Dries"}, at{40, 2, "out"},
				at{0, 3, "South"}, at{40, 3, "Closed"}),
			[]Part{{Rows: [][]string{{"Berth", "Depth", "Note"}, {"North quay", "4 m", "Dries out"}, {"South", "", "Closed"}}}},
		},
		"a list and a page number": {
			draw(at{0, 0, "1."}, at{6, 0, "Call"}, at{0, 1, "2."}, at{6, 1, "Pay"}, at{30, 50, "7"}),
			[]Part{{Text: "1. Call"}, {Text: "2. Pay"}},
		},
	} {
		if got := Layout(c.page); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, c.want)
		}
	}
}

func FuzzLayoutLosesNoLetter(f *testing.F) {
	f.Add([]byte{0, 0, 9, 40, 0, 9, 0, 1, 9, 40, 1, 9})
	f.Fuzz(func(t *testing.T, places []byte) {
		var texts []at
		drawn := 0
		for ; len(places) >= 3; places = places[3:] {
			length := int(places[2] % 40)
			texts = append(texts, at{int(places[0]), int(places[1] % 16), strings.Repeat("x", length)})
			drawn += length
		}
		if read := strings.Count(fmt.Sprint(Layout(draw(texts...))), "x"); read != drawn {
			t.Fatalf("%d letters were drawn and %d read", drawn, read)
		}
	})
}
