package act

import (
	"cmp"
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/act/match"
	"github.com/localbrowse/localbrowse/agent/internal/act/pick"
	"github.com/localbrowse/localbrowse/agent/internal/act/words"
	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/run"
)

// mostRecords is how many one task may change.
const mostRecords = 20

// picker makes a change to the records that a task describes in place of naming them.
type picker struct {
	*explorer
	// first is the first page of their list.
	first *browser.View
}

// findList goes to the list of the task's kind. It reports false if the task turns out to name its record or its button.
func (p *picker) findList(ctx context.Context) bool {
	var isList bool
	isThere := p.until(ctx, func(context.Context) bool {
		named := match.Records(p.view, p.task)
		sweeps := slices.ContainsFunc(match.Deeds(p.view, p.task, p.view.Controls), func(c browser.Control) bool { return words.Label.Sweeps.In(c.Name) })
		if !p.task.IsConditional && !p.task.HasLimit() && (sweeps || len(named) == 1 && !p.task.PicksBeside(p.task.Which)) {
			return true
		}
		isList = len(match.ListOf(p.view).Lines) > 0 && (len(named) > 0 || words.Shared(words.Stems(p.task.Kind), match.About(p.view)) > 0)
		return isList
	})
	if !isThere {
		p.giveUp(run.Stuck, "No list was found to pick the %s from, so nothing was changed. Start on the page that lists it, or give its name.", cmp.Or(p.task.Kind, "record"))
	}
	p.first = p.view
	return isList
}

// changeEach reads the whole list, works out which rows are meant, and changes them one by one.
func (p *picker) changeEach(ctx context.Context) (made []*changer) {
	list := p.readList(ctx)
	if p.hasEnded() {
		return nil
	}
	picked, err := pick.Rows(ctx, p.model(), p.task, list, p.language)
	switch count := len(picked.Rows); {
	case err != nil:
		p.stop(run.NeedsInput, "Nothing was changed, because %s. Give the record's name, or describe it by the list's own columns.", err)
	case count == 0:
		p.stop(run.Stuck, "No record is as the task says, so nothing was changed (%s).", picked.Working)
	case count > 1 && !words.Task.All.In(p.task.Description()):
		p.stop(run.NeedsInput, "%d records fit, such as %q and %q, so nothing was changed. Say which one is meant, or say \"all\".", count, list.Lines[picked.Rows[0]], list.Lines[picked.Rows[1]])
	case count > mostRecords:
		p.stop(run.NeedsInput, "%d records fit, and one task changes at most %d, so nothing was changed. Narrow the task.", count, mostRecords)
	default:
		p.log("check", picked.Working, "computed in code")
	}
	stated := p.task
	for _, at := range picked.Rows {
		p.task = stated.For(list.NameOf(at))
		if row, isThere := p.findLine(ctx, list.Lines[at]); isThere {
			change := &changer{explorer: p.explorer}
			change.changeRecord(ctx, row)
			made = append(made, change)
		}
	}
	p.task = stated
	return made
}

// readList joins the pages of the list. A list that may go on unseen is no ground for a change.
func (p *picker) readList(ctx context.Context) (whole match.List) {
	isWhole := p.eachPage(ctx, func() bool {
		list := match.ListOf(p.view)
		if len(list.Lines) == 0 || whole.Columns != nil && !slices.Equal(list.Columns, whole.Columns) {
			return false
		}
		whole = match.List{Columns: list.Columns, Lines: append(whole.Lines, list.Lines...), Cells: append(whole.Cells, list.Cells...)}
		return true
	})
	if !isWhole || match.HasUnseenRows(p.first, p.view) {
		p.stop(run.NeedsInput, "The list could not be read whole, so nothing was changed. Start on its first page, narrow it to %d pages, or give the record's name.", mostListPages)
	}
	return whole
}

// eachPage visits the list's pages from the first, and reports whether it came to the end.
func (p *picker) eachPage(ctx context.Context, goesOn func() bool) bool {
	if p.hasEnded() || p.view != p.first && !p.take(ctx, reopen(p.first)).isTaken {
		return false
	}
	for pages := 1; goesOn(); pages++ {
		next, hasNext := match.NextPage(p.view)
		if !hasNext || pages == mostListPages || !p.take(ctx, click(next).to(reveals)).hasChanged {
			return !hasNext
		}
	}
	return false
}

// findLine goes to a row as it was read. Earlier changes may have moved it to another page.
func (p *picker) findLine(ctx context.Context, line string) (row match.Row, isThere bool) {
	isElsewhere := func() bool {
		rows := match.Rows(p.view)
		if at := slices.IndexFunc(rows, func(row match.Row) bool { return row.Text == line }); at >= 0 {
			row, isThere = rows[at], true
		}
		return !isThere
	}
	if !p.hasEnded() && isElsewhere() {
		p.eachPage(ctx, isElsewhere)
	}
	if !isThere {
		p.stop(run.Stuck, "The list no longer offers %q, so that was not changed.", line)
	}
	return row, !p.hasEnded()
}
