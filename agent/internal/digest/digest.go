// Package digest makes reports: summaries, briefings, timelines, arguments, and comparisons of documents.
//
// Code weighs every sentence of the documents, and a report is the best of them that fit its length. So it is whole
// from the start. The model then reads, sorts and rewords a few sentences at a time, the most promising first. Those
// tasks do not depend on the clock: more minutes go further down the same queue, and a resumed run repeats it.
package digest

import (
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/llm"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/run"
)

// patience is how many tasks in a row may add nothing before the spare ones are given up.
const patience = 4

// Config is what a report is about, and what it is made with.
type Config struct {
	checklist.Item
	Pages *corpus.Corpus
	Model llm.Client
	// IsQuick shortens a report whose length was not asked for.
	IsQuick bool
	Log     corpus.Log
	// Refuse is told whenever a check turns something down.
	Refuse func(check, detail, reason string)
}

// form is one kind of report.
type form interface {
	// tasks gives the model's work, the most useful first.
	tasks() []task
	// layOut gives the report as it stands.
	layOut() evidence.Finding
}

// task is one piece of the model's work. It reports whether it added anything.
type task struct {
	do      func(context.Context) bool
	cost    run.Usage
	urgency urgency
}

type urgency int

const (
	// needed tasks make the first answer, planned ones are done if there is time, and spare ones while they add something.
	needed urgency = iota
	planned
	spare
)

var forms = map[checklist.Kind]func(context.Context, *material) form{
	checklist.Summary: newSummary, checklist.Overview: newSummary, checklist.Timeline: newTimeline, checklist.ProsCons: newArguments,
	checklist.Changes: newChanges, checklist.Conflicts: newConflicts, checklist.Mentions: newMentions,
}

// Digest is one report in the making.
type Digest struct {
	material *material
	// form is nil when there is nothing to report on.
	form  form
	queue []task
	// idle counts the latest tasks that added nothing.
	idle int
	// isChecked is set once the model has done what the first answer needs.
	isChecked bool
}

// New finds and weighs the documents.
func New(ctx context.Context, config Config) *Digest {
	d := &Digest{material: gather(ctx, config)}
	if len(d.material.points) > 0 {
		d.form = forms[config.Kind](ctx, d.material)
	}
	if d.form == nil && config.Kind == checklist.Summary && config.Theme != "" && d.material.isGuessed {
		config.Kind = checklist.Overview // The files say nothing of the theme, and other sources may.
		return New(ctx, config)
	} else if d.form != nil {
		d.queue = d.form.tasks()
		slices.SortStableFunc(d.queue, func(a, b task) int { return int(a.urgency - b.urgency) })
	}
	return d
}

// Expected is the cost of the work that is left, without the spare tasks beyond the first few.
func (d *Digest) Expected() (cost run.Usage) {
	spares := 0
	for _, next := range d.queue {
		if next.urgency == spare {
			spares++
		}
		if spares <= 2*patience {
			cost = cost.Plus(next.cost)
		}
	}
	return cost
}

// Draft does what the first answer needs.
func (d *Digest) Draft(ctx context.Context) {
	for d.HasWork() && d.queue[0].urgency == needed {
		d.Improve(ctx)
	}
	d.isChecked = ctx.Err() == nil && d.material.Model.Available() && !d.material.model.isUnreliable
}

// HasWork reports whether more reading may add something.
func (d *Digest) HasWork() bool {
	return len(d.queue) > 0 && d.material.Model.Available() && (d.queue[0].urgency != spare || d.idle < patience)
}

// Improve does the next task. There must be work.
func (d *Digest) Improve(ctx context.Context) {
	next := d.queue[0]
	if d.queue, d.idle = d.queue[1:], d.idle+1; next.do(ctx) || next.urgency != spare {
		d.idle = 0
	}
}

// Finding is the report as it stands.
func (d *Digest) Finding() evidence.Finding {
	m := d.material
	if d.form == nil {
		return evidence.Finding{State: checklist.NotFound, Gaps: m.gaps}
	}
	finding := d.form.layOut()
	read := 0
	for _, p := range m.points {
		if p.isRead {
			read++
		}
	}
	if finding.Report == nil {
		finding.Report = &evidence.Report{}
	}
	finding.Report.Notes = append(finding.Report.Notes, fmt.Sprintf(m.labels.Coverage, len(m.docs), len(m.points), read))
	if m.unsearched > 0 {
		finding.Gaps = append(finding.Gaps, fmt.Sprintf(m.labels.Unsearched, m.unsearched))
	}
	switch finding.Gaps = slices.Concat(finding.Gaps, m.gaps); {
	case len(finding.Claims) == 0:
		finding.State = checklist.NotFound
	case !d.isChecked:
		finding.State = checklist.Unchecked
	case len(finding.Gaps) > 0:
		finding.State = checklist.Partial
	default:
		finding.State = checklist.Answered
	}
	return finding
}

// urgencyOf is that of the task at an index, where so many are needed and so many in all are planned.
func urgencyOf(index, firstAnswer, inAll int) urgency {
	if index < firstAnswer {
		return needed
	} else if index < inAll {
		return planned
	}
	return spare
}

func first[T any](values []T, count int) []T { return values[:min(len(values), count)] }

// where gives the values that fit, in a new slice.
func where[T any](values []T, fits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(values), func(value T) bool { return !fits(value) })
}

// runsOf cuts values wherever their key changes.
func runsOf[T any, K comparable](values []T, key func(T) K) (runs [][]T) {
	for i, value := range values {
		if i == 0 || key(value) != key(values[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], value)
	}
	return runs
}
