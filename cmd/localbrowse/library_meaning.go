package main

import (
	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/internal/encoder"
	"github.com/localbrowse/localbrowse/internal/library"
	"github.com/localbrowse/localbrowse/internal/terminal"
	"github.com/localbrowse/localbrowse/run"
)

func withWordsOnlyFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().Bool("no-ranker", false, "go by words alone")
	return cmd
}

// libraryEncoder is nil when the command is to go by words alone, or has to.
func libraryEncoder(cmd *cobra.Command) *library.Encoder {
	if isWordsOnly, _ := cmd.Flags().GetBool("no-ranker"); isWordsOnly {
		return nil
	}
	loaded, err := encoder.Load()
	if err != nil {
		cmd.PrintErrln("Going by words alone: " + terminal.Line(err.Error()))
	}
	return loaded
}

// indexByMeaning gives vectors to the files under the paths, or with nil to the whole library.
func indexByMeaning(cmd *cobra.Command, saved *library.Library, paths []string) error {
	loaded := libraryEncoder(cmd)
	if loaded == nil {
		return nil
	}
	display := terminal.New(cmd.ErrOrStderr())
	defer display.Close()
	hasBegun := false
	return saved.Encode(cmd.Context(), *loaded, paths, func(done, total int64) {
		if !hasBegun {
			hasBegun = true
			display.Show(run.Notice{Text: "You can ask questions now. Ctrl-C stops what follows, and 'localbrowse library update' goes on with it."})
		}
		display.Show(run.Progress{Job: "Indexing by meaning", Done: done, Total: total})
	})
}
