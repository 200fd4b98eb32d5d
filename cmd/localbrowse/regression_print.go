package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/internal/terminal"
	"github.com/localbrowse/localbrowse/run"
)

func listTasks(out io.Writer, tasks []regression.Task, asJSON bool) error {
	if asJSON {
		return printJSON(out, tasks)
	}
	var rows []string
	for _, task := range tasks {
		rows = append(rows, task.ID+"\t"+task.Kind+"\t"+terminal.Line(task.Objective))
	}
	return printColumns(out, rows)
}

func printColumns(out io.Writer, rows []string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, strings.Join(rows, "\n")); err != nil {
		return err
	}
	return table.Flush()
}

// announceOnce says where the suite is kept when its first task begins, and shows each notice once.
func announceOnce(cmd *cobra.Command, folder string) func(run.Event) {
	say := sayOnce(cmd)
	return func(event run.Event) {
		switch event := event.(type) {
		case run.Began:
			say("Running the suite in " + folder)
		case run.Notice:
			say(event.Text)
		case run.Progress:
			say(event.Job)
		}
	}
}

// attemptLine describes the summary's last attempt.
func attemptLine(summary regression.Summary, tasks []regression.Task) string {
	attempt := summary.Attempts[len(summary.Attempts)-1]
	nameWidth := 0
	for _, task := range tasks {
		nameWidth = max(nameWidth, len(task.ID)+len(".2"))
	}
	count := fmt.Sprintf("%*d/%d  ", len(strconv.Itoa(summary.Planned)), len(summary.Attempts), summary.Planned)
	if attempt.Acting != nil {
		return count + actingLine(attempt, nameWidth)
	}
	verdict, why := "right", ""
	if !attempt.Right {
		verdict, why = "WRONG", "  "+terminal.Line(attempt.Faults[0].Detail)
	}
	if more := len(attempt.Faults) - 1; more > 0 {
		why += fmt.Sprintf(" (and %d more)", more)
	}
	if change := attempt.Change(); change != "" {
		why = "  (" + change + ")" + why
	}
	return count + fmt.Sprintf("%s  %-*s %-15s %5.1f ref. min %4.0f s%s",
		verdict, nameWidth, attempt.Name(), attempt.Status, attempt.ReferenceMinutes, attempt.Seconds, why)
}

func printTotals(out io.Writer, summary regression.Summary, folder string, asJSON bool) error {
	if asJSON {
		return summary.WriteJSON(out)
	}
	if len(summary.Attempts) == 0 {
		return nil
	}
	where := []string{"", "Summary: " + terminal.Line(filepath.Join(folder, regression.HTMLFile))}
	if summary.Total.Acting != nil {
		return printColumns(out, append(actingTotals(summary), where...))
	}
	row := func(name string, total regression.Total) string {
		return fmt.Sprintf("%s\t%d/%d\t%.1f\t%.1f\t%.2f\t%.0f s\t%.0f s\t%d", name, total.Right, total.Attempts,
			total.FirstMinutes, total.ReferenceMinutes, total.MinutesEach, total.Seconds, total.OutsideSeconds, total.BadQuotes)
	}
	rows := []string{"", "Kind\tRight\tTo first answer\tRef. min\tEach\tWall\tOutside model\tBad quotes"}
	for _, kind := range summary.Kinds {
		rows = append(rows, row(kind.Kind, kind))
	}
	return printColumns(out, append(append(rows, row("All", summary.Total)), where...))
}
