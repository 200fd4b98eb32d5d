package evidence_test

import (
	"slices"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/internal/page"
)

func TestRowsThatWereCutOffFromATableAreNamed(t *testing.T) {
	row := func(group int, place, header, text string) page.Block {
		return page.Block{Kind: page.Row, Group: group, PlaceName: place, Header: header, Text: text}
	}
	tables := evidence.NewDocument(&page.Page{Blocks: []page.Block{
		row(1, "page 1", "", "Boat | Fee"), row(1, "page 1", "Boat | Fee", "Tern | 4"), {Kind: page.Paragraph, Text: "Continued."},
		row(2, "page 2", "", "Skua | 5"), row(2, "page 2", "", "Auk | 6"),
		row(3, "page 3", "", "Hand | Pay"), row(3, "page 3", "Hand | Pay", "Ada | 7"),
	}}, true).Tables()
	if got := tables[0].StrayRows(); !slices.Equal(got, []string{"page 2"}) || tables[1].StrayRows() != nil {
		t.Errorf("got %q", got)
	}
}
