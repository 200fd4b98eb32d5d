package digest

import "testing"

func TestATimelineKeepsToTheYearsThatWereAskedFor(t *testing.T) {
	for request, want := range map[string][3]bool{
		"The mill from 1920 to 1950": {false, true, false}, "The mill from 1920 to the 1950s": {false, true, true},
		"The mill and its fire of 1920": {true, true, true},
	} {
		isAsked := yearsIn(request)
		if got := [3]bool{isAsked(1919), isAsked(1950), isAsked(1958)}; got != want {
			t.Errorf("%s: got %v", request, got)
		}
	}
}
