package check

import (
	"strings"
	"testing"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// FuzzValues has every value that is read from a passage or a reply be a part of that passage.
func FuzzValues(f *testing.F) {
	f.Add("It is 5,895 m (19,341 ft) high, and cost $1.2 billion on 3 March 1931.", "5895 m", "How high is it in feet?")
	f.Add("Am 3. März 1931 kostete er 1.234,50 € oder mehr als zwei Millionen.", "3. März", "Wann kostete er weniger als 5 Euro?")
	f.Add("İstanbul is not open-source; 2026-02-30, 1e9, ½ cup, −40 °C", "istanbul", "between 3 and 4 km")
	f.Fuzz(func(t *testing.T, passage, reply, question string) {
		passage, question = strings.ToValidUTF8(passage, ""), strings.ToValidUTF8(question, "")
		lang := language.Detect(question)
		var parts []string
		for _, quantity := range Quantities(passage) {
			parts = append(parts, passage[quantity.Start:quantity.End])
		}
		for _, moment := range Moments(passage) {
			parts = append(parts, moment.Text)
		}
		for _, part := range append(parts, Spelling(reply, passage)) {
			if !strings.Contains(passage, part) {
				t.Errorf("%q is not in %q", part, passage)
			}
		}
		Amounts(passage, question)
		SameValue(passage, reply)
		Unfounded(reply, passage, question, lang)
	})
}
