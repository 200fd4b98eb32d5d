package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/localbrowse/localbrowse/agent"
	"github.com/localbrowse/localbrowse/internal/regression"
	"github.com/localbrowse/localbrowse/internal/terminal"
)

// loadTasks reads the suite's tasks. MiniWoB++ has as many as --only names.
func (c *regressionCommand) loadTasks(cmd *cobra.Command) ([]regression.Task, error) {
	isMiniWoB := c.suite == regression.MiniWoB
	switch {
	case !isMiniWoB && (cmd.Flags().Changed("miniwob") || cmd.Flags().Changed("seeds")):
		return nil, badSyntax("--miniwob and --seeds go with --suite miniwob")
	case !isMiniWoB:
		return regression.Load(c.suite)
	case c.rescore:
		return nil, badSyntax("--rescore does not apply to MiniWoB++, whose pages give the scores")
	case c.miniwob == "":
		return nil, badSyntax("--suite miniwob needs its pages: run `pip install --no-deps --target DIR miniwob`, and give --miniwob DIR")
	}
	return regression.LoadMiniWoB(c.miniwob, c.only, c.seeds)
}

func (c *regressionCommand) actSuite(cmd *cobra.Command, suite regression.Suite) (regression.Summary, error) {
	if c.record != "" || c.replay != "" || c.options.Start != "" {
		return regression.Summary{}, badSyntax("the suite %s serves its own pages, so it takes no --record, --replay or --start", c.suite)
	}
	var worker *agent.Agent
	defer func() {
		if worker != nil {
			closeAgent(cmd, worker)
		}
	}()
	suite.Browser, suite.Python = c.options.Browser, c.python
	return suite.Act(cmd.Context(), func(origins []string) (_ regression.Actor, err error) {
		options := c.options
		options.AllowOrigins, options.NoKeep = slices.Concat(options.AllowOrigins, origins), true
		worker, err = agent.New(options)
		return worker, err
	})
}

func seedList(seeds []int) string {
	var all []string
	for _, seed := range seeds {
		all = append(all, strconv.Itoa(seed))
	}
	return strings.Join(all, ", ")
}

// actingLine describes an attempt on pages. One that went wrong also shows its steps.
func actingLine(attempt regression.Attempt, nameWidth int) string {
	verdict, outcome := "right", string(attempt.Status)
	if !attempt.Right {
		verdict = "WRONG"
	}
	if reward := attempt.Acting.Reward; reward != nil {
		outcome = fmt.Sprintf("reward %.2g", *reward)
	}
	lines := []string{fmt.Sprintf("%s  %-*s %-18s %2d steps %4.0f s  %s",
		verdict, nameWidth, attempt.Name(), outcome, len(attempt.Acting.Steps), attempt.Seconds, terminal.Line(attempt.Objective))}
	if change := attempt.Change(); change != "" {
		lines[0] += "  (" + change + ")"
	}
	if !attempt.Right {
		for i, step := range attempt.Acting.Steps {
			lines = append(lines, fmt.Sprintf("%d. %s", i+1, terminal.Line(step.Description)))
		}
		lines = append(lines, attempt.Faults[0].Rule+": "+terminal.Line(attempt.Faults[0].Detail))
	}
	return strings.Join(lines, "\n         ")
}

func actingTotals(summary regression.Summary) []string {
	row := func(name string, total regression.Total) string {
		return fmt.Sprintf("%s\t%d/%d\t%d\t%.1f\t%.0f s\t%.0f s", name, total.Right, total.Attempts,
			total.Acting.Steps, total.ReferenceMinutes, total.Seconds, total.OutsideSeconds)
	}
	rows := []string{"", "Kind\tRight\tSteps\tRef. min\tWall\tOutside model"}
	for _, kind := range summary.Kinds {
		rows = append(rows, row(kind.Kind, kind))
	}
	rows = append(rows, row("All", summary.Total), "")
	for _, measure := range summary.Total.Acting.Measures() {
		rows = append(rows, measure[0]+"\t"+measure[1])
	}
	return rows
}
