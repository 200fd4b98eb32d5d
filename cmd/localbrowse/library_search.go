package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/terminal"
)

func newLibraryListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the paths that were added", Args: cobra.NoArgs}
	cmd.Example = "  localbrowse library list --json"
	asJSON := cmd.Flags().Bool("json", false, "print a JSON array")
	cmd.RunE = withLibrary(func(cmd *cobra.Command, saved *library.Library, _ []string) error {
		roots, err := saved.Roots(cmd.Context())
		if err != nil {
			return err
		}
		if len(roots) == 0 {
			cmd.PrintErrln("The library is empty. Add to it with: localbrowse library add FOLDER")
		}
		return printRows(cmd.OutOrStdout(), roots, *asJSON, func(root library.Root) string {
			if root.Archive {
				return terminal.Line(root.Path) + "\tKiwix archive\n"
			}
			return fmt.Sprintf("%s\t%d read, %d unreadable\n", terminal.Line(root.Path), root.Read, root.Unreadable)
		})
	})
	return cmd
}

func newLibrarySearchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "search WORDS...", Short: "Find the files that best match some words or their meaning", Args: needs("words to look for")}
	cmd.Example = "  localbrowse library search --limit 3 boiler service"
	asJSON := cmd.Flags().Bool("json", false, "print a JSON array")
	limit := cmd.Flags().Int("limit", 10, "show at most `N` results")
	kept := cmd.Flags().Bool("kept", false, "search the web pages kept from earlier runs instead")
	cmd.RunE = withLibrary(func(cmd *cobra.Command, saved *library.Library, words []string) error {
		if *limit < 1 {
			return badSyntax("--limit must be 1 or more")
		}
		find := saved.Find
		if *kept {
			find = saved.FindKept
		}
		found, err := find(cmd.Context(), library.Query{Text: strings.Join(words, " "), Limit: *limit, Encoder: libraryEncoder(cmd)})
		if err != nil {
			return err
		}
		hits := found.Hits
		if len(hits) == 0 && *kept {
			cmd.PrintErrln("No kept page matches.")
		} else if len(hits) == 0 {
			cmd.PrintErrln("No file matches. 'localbrowse library list' shows what is indexed.")
		}
		return printRows(cmd.OutOrStdout(), hits, *asJSON, func(hit library.Hit) string {
			return fmt.Sprintf("%s\n  %s\n  %s\n\n", terminal.Line(hit.Title), terminal.Line(hit.URL), terminal.Line(hit.Snippet))
		})
	})
	return cmd
}

func printRows[Row library.Root | library.Hit](out io.Writer, rows []Row, asJSON bool, format func(Row) string) error {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(format(row))
	}
	return printEither(out, asJSON, rows, text.String())
}
