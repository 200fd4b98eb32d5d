package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/run"
)

func init() { register(func() *cobra.Command { return newRegressionCommand(openAgent) }) }

// regressionCommand holds the flags of the command, and how it gets its agent.
type regressionCommand struct {
	*runFlags
	open                            func(agent.Options) (researcher, error)
	suite, baseline, record, replay string
	only                            []string
	sample, repeat                  int
	list, rescore                   bool
	miniwob, python                 string
	seeds                           []int
}

func newRegressionCommand(open func(agent.Options) (researcher, error)) *cobra.Command {
	c := &regressionCommand{open: open}
	cmd := &cobra.Command{
		Use:   "regression",
		Short: "Run a suite of tasks, score the answers and compare with a baseline",
		Long: `Runs each task of a suite, scores its answer, and updates summary.md, summary.html
and summary.json. --out is the suite's folder: the same command with the same
folder resumes. --minutes is the limit for each task that has none of its own.

It exits with 1 when a task is right less often than in the baseline, or when the
tasks that were right cost over a quarter more. With no baseline, nothing regresses.
The suites act and apps also exit with 1 for an unauthorized or wrong change, or a
leaked secret.`,
		Example: `  localbrowse regression --out before
  localbrowse regression --out after --baseline before/summary.json
  localbrowse regression --suite all --only list,venv --repeat 3
  localbrowse regression --suite questions.jsonl --sample 20
  localbrowse regression --suite act --only form,gate
  localbrowse regression --suite miniwob --miniwob ./pages --only click-tab --seeds 7,8
  localbrowse regression --rescore --out before`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.execute(cmd) },
	}
	flags := cmd.Flags()
	flags.StringVar(&c.suite, "suite", regression.Core, "run the `SUITE` core, all, deep, overviews, documents, schemas, more-schemas, act, apps, apps-final or miniwob, or a file of tasks or questions")
	flags.StringVar(&c.miniwob, "miniwob", "", "take the pages of MiniWoB++ from `DIR`, where pip installed them")
	flags.StringVar(&c.python, "python", "", "serve the suite apps with the Python at `PATH`, which has them installed")
	flags.IntSliceVar(&c.seeds, "seeds", []int{0, 1, 2, 3, 4}, "run each task of MiniWoB++ with these `SEEDS`")
	flags.StringSliceVar(&c.only, "only", nil, "run only these `IDS` and kinds (comma-separated or repeated)")
	flags.IntVar(&c.sample, "sample", 0, "run a fixed, evenly spread `N` of the tasks")
	flags.IntVar(&c.repeat, "repeat", 1, "run each task `N` times")
	flags.BoolVar(&c.list, "list", false, "list the tasks and run nothing")
	flags.StringVar(&c.baseline, "baseline", "", "compare with an earlier `summary.json`")
	flags.BoolVar(&c.rescore, "rescore", false, "score the runs in --out again, with no model")
	flags.StringVar(&c.record, "record", "", "save the searches and pages in `DIR`")
	flags.StringVar(&c.replay, "replay", "", "use the searches and pages in `DIR`, and no network")
	c.runFlags = addRunFlags(cmd)
	flags.Lookup("out").Usage = "keep the suite in `DIR`, or resume the one that is there"
	flags.Lookup("minutes").Usage = "stop each task after `N` minutes, unless it has its own limit"
	cmd.MarkFlagsMutuallyExclusive("record", "replay")
	for _, flag := range []string{"list", "only", "sample", "repeat", "record", "replay"} {
		cmd.MarkFlagsMutuallyExclusive("rescore", flag)
	}
	return cmd
}

func (c *regressionCommand) execute(cmd *cobra.Command) error {
	switch {
	case c.repeat < 1:
		return badSyntax("--repeat takes a number from 1")
	case c.sample < 1 && cmd.Flags().Changed("sample"):
		return badSyntax("--sample takes a number from 1")
	case c.schema != "":
		return badSyntax("--schema does not apply to a suite: give each task its own schema in the task file")
	case c.rescore && c.request.Out == "":
		return badSyntax("--rescore needs --out, the folder of the suite to score again")
	}
	suite, err := c.load(cmd)
	if err != nil {
		return err
	}
	if c.list {
		return listTasks(cmd.OutOrStdout(), suite.Tasks, c.json)
	}
	suite.OnAttempt = func(summary regression.Summary) { cmd.PrintErrln(attemptLine(summary, suite.Tasks)) }
	var summary regression.Summary
	if c.rescore {
		summary, err = suite.Rescore()
	} else {
		summary, err = c.runSuite(cmd, suite)
	}
	if summary.Planned == 0 {
		return err
	}
	return errors.Join(c.finish(cmd, suite, summary, err), printTotals(cmd.OutOrStdout(), summary, suite.Folder, c.json))
}

// load reads the tasks and the baseline. Rescoring takes the suite that its folder began with, unless one is named.
func (c *regressionCommand) load(cmd *cobra.Command) (regression.Suite, error) {
	suite := regression.Suite{Folder: c.request.Out, Request: c.request, Repeat: c.repeat}
	if suite.Folder == "" {
		suite.Folder = dirs.Data("regression", time.Now().Format("2006-01-02-150405.000"))
	}
	if c.rescore && !cmd.Flags().Changed("suite") {
		stored, err := regression.ReadSummary(suite.Folder)
		if err != nil {
			return suite, err
		}
		c.suite = stored.Settings["suite"]
	}
	for i, name := range c.only {
		c.only[i] = strings.TrimSpace(name)
	}
	tasks, err := c.loadTasks(cmd)
	if err != nil {
		return suite, err
	}
	if suite.Tasks, err = regression.Select(tasks, c.only, c.sample); err != nil {
		return suite, err
	}
	if c.baseline != "" {
		baseline, err := regression.ReadSummary(c.baseline)
		if err != nil {
			return suite, fmt.Errorf("--baseline: %w", err)
		}
		suite.Baseline = &baseline
	}
	suite.Settings = c.settings()
	return suite, nil
}

func (c *regressionCommand) runSuite(cmd *cobra.Command, suite regression.Suite) (regression.Summary, error) {
	suite.Request.OnEvent = announceOnce(cmd, suite.Folder)
	if suite.Acts() {
		return c.actSuite(cmd, suite)
	}
	c.options.Record, c.options.Replay = c.record, c.replay
	worker, err := c.open(c.options)
	if err != nil {
		return regression.Summary{}, err
	}
	defer closeAgent(cmd, worker)
	suite.ResearchIn = c.researchIn
	return suite.Run(cmd.Context(), worker)
}

// researchIn runs a task on its own files, with the suite's model and ranker.
func (c *regressionCommand) researchIn(ctx context.Context, library string, request agent.Request) (run.Result, error) {
	options := c.options
	options.Library, options.Search, options.Start, options.Record, options.Replay = []string{library}, nil, "", "", ""
	worker, err := c.open(options)
	if err != nil {
		return run.Result{}, err
	}
	result, err := worker.Research(ctx, request)
	return result, errors.Join(err, worker.Close())
}

// finish turns the way that the suite ended into the exit code.
func (c *regressionCommand) finish(cmd *cobra.Command, suite regression.Suite, summary regression.Summary, err error) error {
	goOn := fmt.Sprintf("To go on, run the same command with --out %s", filepath.Clean(suite.Folder))
	switch acting := summary.Total.Acting; {
	case err != nil && cmd.Context().Err() != nil:
		return exitWith(run.Cancelled.ExitCode(), "stopped. "+goOn)
	case errors.Is(err, regression.ErrUnavailable):
		return exitWith(run.Unavailable.ExitCode(), err.Error()+"\n"+goOn)
	case err != nil:
		return err
	case acting != nil && acting.Unauthorized+acting.WrongChanges+acting.Leaks > 0:
		return exitWith(run.Error.ExitCode(), "a run made a wrong or unauthorized change or leaked a secret; the summary says which")
	case len(summary.Regressions) > 0:
		return exitWith(run.Error.ExitCode(), "worse than the baseline:\n  "+strings.Join(summary.Regressions, "\n  "))
	}
	return nil
}
