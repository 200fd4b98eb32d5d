package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/internal/kiwix"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/terminal"
	"github.com/localbrowse/localbrowse/run"
)

func init() { register(newLibraryCommand) }

func newLibraryCommand() *cobra.Command {
	group := &cobra.Command{
		Use:   "library",
		Short: "Index and search your own documents",
		Long: `The library is an index of your own documents, which runs with --offline search.
Your files are only ever read.`,
		Example: `  localbrowse library add ~/manuals
  localbrowse library search boiler service interval
  localbrowse --offline "How often is the boiler serviced?"`,
	}
	group.AddCommand(
		withWordsOnlyFlag(&cobra.Command{
			Use: "add PATH...", Short: "Add files and folders", Args: needs("a file or folder"), RunE: withLibrary(libraryAdd),
			Example: "  localbrowse library add ~/manuals notes.pdf",
		}),
		withWordsOnlyFlag(&cobra.Command{
			Use: "update", Short: "Read new and changed files", Args: cobra.NoArgs, RunE: withLibrary(libraryUpdate),
			Example: "  localbrowse library update",
		}),
		&cobra.Command{
			Use: "remove PATH...", Short: "Take added paths out of the index", Args: needs("a path that was added"), RunE: withLibrary(libraryRemove),
			Example: "  localbrowse library remove ~/manuals",
		},
		&cobra.Command{
			Use: "forget", Short: "Erase the web pages kept from earlier runs", Args: cobra.NoArgs, RunE: withLibrary(libraryForget),
			Example: "  localbrowse library forget",
		},
		newLibraryListCommand(),
		withWordsOnlyFlag(newLibrarySearchCommand()),
	)
	return group
}

func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(strings.Join(args, "")) == "" {
			return fmt.Errorf("%s needs %s", cmd.CommandPath(), what)
		}
		return nil
	}
}

func withLibrary(work func(*cobra.Command, *library.Library, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		saved, err := library.Open()
		if err != nil {
			return err
		}
		return errors.Join(work(cmd, saved, args), saved.Close())
	}
}

func libraryAdd(cmd *cobra.Command, saved *library.Library, paths []string) error {
	report, err := showIndexing(cmd, func(progress func(done, total int64)) (library.Report, error) {
		return saved.Add(cmd.Context(), paths, progress)
	})
	if err == nil && report.Read == 0 && len(report.Archives) == 0 {
		return errors.New("found nothing to index; the library reads " + library.Formats)
	} else if err != nil {
		return err
	}
	return indexByMeaning(cmd, saved, paths)
}

func libraryUpdate(cmd *cobra.Command, saved *library.Library, _ []string) error {
	_, err := showIndexing(cmd, func(progress func(done, total int64)) (library.Report, error) {
		return saved.Update(cmd.Context(), progress)
	})
	if err != nil {
		return err
	}
	// Compacting drops the vectors of replaced text, so it waits until those that are the same have been used again.
	err = indexByMeaning(cmd, saved, nil)
	return errors.Join(err, saved.Compact(context.WithoutCancel(cmd.Context())))
}

// showIndexing shows a progress bar while index works, and then its report.
func showIndexing(cmd *cobra.Command, index func(progress func(done, total int64)) (library.Report, error)) (library.Report, error) {
	display := terminal.New(cmd.ErrOrStderr())
	report, err := index(func(done, total int64) { display.Show(run.Progress{Job: "Indexing", Done: done, Total: total}) })
	display.Close()
	if err == nil {
		report = withArchivesChecked(report)
		_, err = io.WriteString(cmd.ErrOrStderr(), describeIndexing(report))
	}
	return report, err
}

// withArchivesChecked moves the damaged archives to the unreadable files. The index itself never opens one.
func withArchivesChecked(report library.Report) library.Report {
	var whole []string
	for _, path := range report.Archives {
		if err := kiwix.Check(path); err != nil {
			report.Unreadable = append(report.Unreadable, library.Unreadable{Path: path, Reason: strings.Replace(err.Error(), path, "it", 1)})
		} else {
			whole = append(whole, path)
		}
	}
	report.Archives = whole
	return report
}

func describeIndexing(report library.Report) string {
	var text strings.Builder
	for _, file := range report.Unreadable {
		fmt.Fprintf(&text, "Unreadable: %s: %s\n", terminal.Line(file.Path), terminal.Line(file.Reason))
	}
	for _, file := range report.Scanned {
		fmt.Fprintf(&text, "Not read in %s: %s\n", terminal.Line(file.Path), terminal.Line(file.Reason))
	}
	for _, archive := range report.Archives {
		fmt.Fprintf(&text, "Kiwix archive, searched in runs: %s\n", terminal.Line(archive))
	}
	fmt.Fprintf(&text, "%d read, %d unreadable (%d new or changed, %d gone)\n",
		report.Read, len(report.Unreadable), report.Changed, report.Dropped)
	return text.String()
}

func libraryRemove(cmd *cobra.Command, saved *library.Library, paths []string) error {
	for _, path := range paths {
		if err := saved.Remove(cmd.Context(), path); err != nil {
			return err
		}
		cmd.PrintErrf("Removed %s from the library. Its files are untouched.\n", terminal.Line(path))
		whole, _ := filepath.Abs(path) // Remove has done the same.
		if left, err := saved.Files(cmd.Context(), []string{whole}); err != nil {
			return err
		} else if len(left) > 0 {
			cmd.PrintErrf("%d of them stay in the index, as part of another path in 'localbrowse library list'.\n", len(left))
		}
	}
	return nil
}

func libraryForget(cmd *cobra.Command, saved *library.Library, _ []string) error {
	if err := saved.Forget(cmd.Context()); err != nil {
		return err
	}
	cmd.PrintErrln("Erased the web pages kept from earlier runs. The runs' own folders are untouched.")
	return nil
}
