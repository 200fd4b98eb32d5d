package pdf

import "testing"

func TestADocumentsOwnWordsDecideItsHyphens(t *testing.T) {
	for text, want := range map[string]string{
		"They re\x03sign it.":                               "They re-sign it.",
		"The har\x03bour dries. A harbour has boa\x03ts.":   "The harbour dries. A harbour has boats.",
		"A har\x03bour, a harbour, a co\x03op and a co-op.": "A harbour, a harbour, a co-op and a co-op.",
	} {
		pages := []Page{{Parts: []Part{{Text: text}}}}
		if mendHyphens(pages); pages[0].Parts[0].Text != want {
			t.Errorf("got %q, want %q", pages[0].Parts[0].Text, want)
		}
	}
}

func TestOnlyAnOpenSentenceRunsOverAPageBreak(t *testing.T) {
	const open = "The harbour master may at any time hand the berth to"
	for _, c := range []struct{ last, next, want string }{
		{open, "Ida Voss. She pays.", open + " Ida Voss."},
		{open + " Bo.", "iPads are lent.", open + " Bo."},
		{open, "Fees and charges", open},
		{"• " + open, "The quay is shut.", "• " + open},
	} {
		pages := []Page{{Parts: []Part{{Text: c.last}, {Text: "A footnote.", Small: true}, {Text: "Page 1"}}}, {Parts: []Part{{Text: c.next}}}}
		if joinPages(pages); pages[0].Parts[0].Text != c.want {
			t.Errorf("got %q, want %q", pages[0].Parts[0].Text, c.want)
		}
	}
}

func TestATableGoesOnPastAPagesNumberAndDownToItsLastRow(t *testing.T) {
	pages := []Page{
		{Parts: []Part{{Rows: [][]string{{"Boat", "Fee"}, {"Tern", "4"}}}, {Text: "Page 1"}}},
		{Parts: []Part{{Text: "Page 2"}, {Rows: [][]string{{"Skua", "5"}, {"Auk", "6"}}}}},
		{Parts: Layout(draw(at{0, 0, "Great Eider"}, at{200, 0, "7.50 EUR"}))},
		{Parts: []Part{{Text: "Wages"}, {Rows: [][]string{{"Hand", "Pay"}, {"Ada", "8"}}}}},
	}
	joinPages(pages)
	if last := pages[2].Parts[0]; !pages[1].Parts[1].Continues || !last.Continues || last.Rows[0][1] != "7.50 EUR" || pages[3].Parts[1].Continues {
		t.Errorf("got %+v", pages)
	}
}

func TestARunningHeadThatIsDrawnLastIsNoRow(t *testing.T) {
	parts := Layout(draw(at{0, 8, "Boat"}, at{40, 8, "Fee"}, at{0, 9, "Tern"}, at{40, 9, "4"}, at{0, 0, "Monday"}, at{40, 0, "Fees"}))
	if len(parts) != 2 || len(parts[0].Rows) != 2 {
		t.Errorf("got %+v", parts)
	}
}

func TestARuleStrikesOnlyTheTextThatItFits(t *testing.T) {
	for rule, want := range map[Box]string{
		{25, 50, 5, 5.5}:   "Dogs bite",
		{25, 50, 9, 9.5}:   "Dogs never bite", // an underline
		{-99, 400, 5, 5.5}: "Dogs never bite", // a line of a chart
	} {
		if got := Layout(withoutStruck(draw(at{0, 0, "Dogs never bite"}), []Box{rule})); len(got) != 1 || got[0].Text != want {
			t.Errorf("with %v: got %+v", rule, got)
		}
	}
}
