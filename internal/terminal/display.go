// Package terminal shows a run's events and its answer: live at a terminal, as plain lines in a pipe.
package terminal

import (
	"fmt"
	"io"

	"github.com/localbrowse/localbrowse/run"
)

// Display shows events.
type Display struct{ out io.Writer }

// New starts a display. The caller must Close it before writing anything else to the terminal.
func New(out io.Writer) *Display { return &Display{out} }

// Show takes one event.
func (d *Display) Show(event run.Event) {
	switch event := event.(type) {
	case run.Step:
		_, _ = fmt.Fprintln(d.out, event.Action, Line(event.Detail))
	case run.Notice:
		_, _ = fmt.Fprintln(d.out, Clean(event.Text))
	}
}

// Close ends the display.
func (d *Display) Close() {}

// Answer writes the result's answer.
func Answer(out io.Writer, result run.Result) error {
	_, err := fmt.Fprintln(out, Clean(result.Answer))
	return err
}

// Ending says how a run ended and where its report is.
func Ending(out io.Writer, result run.Result, report string) {
	_, _ = fmt.Fprintf(out, "%s %s\nReport: %s\n", result.Status, Clean(result.Reason), Clean(report))
}
