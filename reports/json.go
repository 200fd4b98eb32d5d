package reports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"

	"github.com/localbrowse/localbrowse/run"
)

// JSON is the content of result.json. Its arrays are never null, and it is safe to print at a terminal.
func JSON(result run.Result) ([]byte, error) {
	if result.Format == 0 {
		result.Format = run.Format
	}
	result.Citations = append([]run.Citation{}, result.Citations...)
	result.Checklist = append([]run.Item{}, result.Checklist...)
	for i, item := range result.Checklist {
		result.Checklist[i].Citations = append([]int{}, item.Citations...)
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(result); err != nil {
		return nil, fmt.Errorf("encode the result: %w", err)
	}
	// The encoder escapes only the control characters below the space.
	safe := bytes.NewBuffer(make([]byte, 0, encoded.Len()))
	for _, r := range encoded.String() {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			fmt.Fprintf(safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.Bytes(), nil
}
