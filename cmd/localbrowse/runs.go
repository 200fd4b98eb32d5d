package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/terminal"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

func init() { register(newRunsCommand) }

// What a listing says of a run, beside the statuses that a result can hold.
const (
	statusInterrupted run.Status = "interrupted"
	statusUnreadable  run.Status = "unreadable"
)

func newRunsCommand() *cobra.Command {
	group := newRunsListCommand()
	group.Use, group.Short = "runs", "List, show, open, export and delete earlier runs"
	group.Long = `Lists your runs, the newest first. RUN is a name from that list, or a run's folder.
Runs saved with --out are not listed: name them by their folder.`
	group.Example = `  localbrowse runs
  localbrowse runs show ./bridge
  localbrowse runs delete ./bridge`
	group.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			return unknownCommand(cmd, args[0])
		}
		return nil
	}
	group.AddCommand(
		newRunsListCommand(),
		newRunsShowCommand(),
		newRunsExportCommand(),
		&cobra.Command{
			Use: "open RUN", Short: "Open a run's report in your browser", Args: oneRun, RunE: openRun,
			Example: "  localbrowse runs open ./bridge",
		},
		&cobra.Command{
			Use: "delete RUN...", Short: "Delete runs, but not downloads or your own files", Args: someRuns, RunE: deleteRuns,
			Example: "  localbrowse runs delete ./bridge ./tides",
		},
	)
	return group
}

func someRuns(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a run's folder, or a name from 'localbrowse runs'", cmd.CommandPath())
	}
	return nil
}

func oneRun(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("%s takes one run, and got %q. Put quotes around a path or an objective that has spaces", cmd.CommandPath(), args)
	}
	return someRuns(cmd, args)
}

func loadRun(nameOrPath string) (run.Result, error) {
	folder, err := reports.Find(nameOrPath)
	if err != nil {
		return run.Result{}, err
	}
	return reports.Load(folder)
}

// listedRun is one row of the listing.
type listedRun struct {
	Name      string     `json:"name"`
	Folder    string     `json:"folder"`
	Status    run.Status `json:"status"`
	Objective string     `json:"objective"`
	Task      bool       `json:"task,omitempty"`
	Started   time.Time  `json:"started,omitzero"`
}

func newRunsListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List your runs, the newest first", Args: cobra.NoArgs, Example: "  localbrowse runs list --json"}
	flags := addRunFlags(cmd, "json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		folders, err := reports.List()
		if err != nil {
			return err
		}
		if len(folders) == 0 {
			cmd.PrintErrln(`There are no runs yet. Start one with: localbrowse "your question"`)
		}
		rows, nameWidth, statusWidth := []listedRun{}, 0, len(run.BudgetExceeded)
		for _, folder := range folders {
			row := listRun(folder)
			rows = append(rows, row)
			nameWidth, statusWidth = max(nameWidth, ansi.StringWidth(row.Name)), max(statusWidth, len(row.Status))
		}
		var text strings.Builder
		for _, row := range rows {
			name := terminal.Line(row.Name) + strings.Repeat(" ", nameWidth-ansi.StringWidth(row.Name))
			line := fmt.Sprintf("%s  %-*s  %s", name, statusWidth, terminal.Line(string(row.Status)), terminal.Line(row.Objective))
			text.WriteString(terminal.Fit(cmd.OutOrStdout(), strings.TrimSpace(line), nameWidth+2+statusWidth) + "\n")
		}
		return printEither(cmd.OutOrStdout(), flags.json, rows, text.String())
	}
	return cmd
}

func listRun(folder string) listedRun {
	row := listedRun{Name: filepath.Base(folder), Folder: folder, Status: statusUnreadable}
	if result, err := reports.Load(folder); err == nil {
		row.Status, row.Objective, row.Task, row.Started = result.Status, result.Objective, result.Task, result.Started
	}
	if reports.Active(folder) {
		row.Status = run.Running
	} else if row.Status == run.Running {
		row.Status = statusInterrupted
	}
	return row
}

func newRunsShowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show RUN", Short: "Print a run's answer again", Args: oneRun, Example: "  localbrowse runs show ./bridge"}
	flags := addRunFlags(cmd, "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := loadRun(args[0])
		if err != nil {
			return err
		}
		cmd.PrintErrf("%s\n\n", terminal.Line(result.Objective))
		terminal.Actions(cmd.ErrOrStderr(), result)
		return showResult(cmd, result, flags.json)
	}
	return cmd
}

func openRun(cmd *cobra.Command, args []string) error {
	folder, err := reports.Find(args[0])
	if err != nil {
		return err
	}
	report := filepath.Join(folder, reports.HTMLFile)
	if _, err := os.Stat(report); err != nil {
		return fmt.Errorf("this run has no report to open: %w", err)
	}
	if err := browser.OpenURL(page.FileURL(report)); err != nil {
		return fmt.Errorf("cannot start a browser (%w). Open this file yourself: %s", err, report)
	}
	cmd.PrintErrln("Opened", terminal.Clean(report))
	return nil
}

// deleteRuns finds every run first, so that a mistyped name deletes nothing.
func deleteRuns(cmd *cobra.Command, names []string) error {
	var folders []string
	for _, name := range names {
		folder, err := reports.Find(name)
		if err != nil {
			return fmt.Errorf("%w. Nothing was deleted", err)
		}
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	failed := agent.Delete(cmd.Context(), folders...)
	for _, folder := range folders {
		if _, err := reports.Find(folder); err == nil {
			continue
		} else if _, err := os.Stat(folder); err == nil {
			cmd.PrintErrf("Deleted the run in %s. The other files there are untouched.\n", terminal.Clean(folder))
		} else {
			cmd.PrintErrln("Deleted", terminal.Clean(folder))
		}
	}
	return failed
}
