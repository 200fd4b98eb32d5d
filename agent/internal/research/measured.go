package research

import (
	"context"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/tools/page"
)

// measured proposes the things for which a page has an amount that a condition limits: the rows of a table, the parts
// of a page, or a whole page. A small library is read whole, so that no candidate in it is missed.
func (r *Run) measured(ctx context.Context, t *task) []member {
	if files, _ := r.Sources.Files(ctx); len(files) <= mostCompared {
		var addresses []string
		for _, file := range files {
			if file.Problem == "" {
				addresses = append(addresses, file.URL)
			}
		}
		r.read(ctx, addresses)
	}
	isMeasured := r.measuredBy(t.Conditions)
	var members []member
	for _, doc := range r.citable() {
		if !slices.ContainsFunc(doc.Passages, isMeasured) || !r.isOnKind(ctx, doc, r.kindOf(t)) {
			continue
		}
		found := r.measuredRows(ctx, doc, isMeasured)
		if len(found) == 0 {
			found = r.measuredParts(doc, t, isMeasured)
		}
		var names []string
		for _, m := range found {
			names = append(names, m.name)
		}
		for _, m := range found {
			m.rivals, m.state = names, r.stateByCode()
			members = append(members, m)
		}
	}
	return members
}

// measuredBy gives the test for passages with an amount that one of the conditions limits.
func (r *Run) measuredBy(conditions []string) func(*evidence.Passage) bool {
	var tests []func(*evidence.Passage) bool
	for _, condition := range conditions {
		for _, bound := range check.Bounds(condition, r.Language) {
			property := r.propertyIn(condition, bound)
			tests = append(tests, func(p *evidence.Passage) bool {
				_, isThere := r.fitting(p, property, bound)
				return isThere
			})
		}
	}
	return func(p *evidence.Passage) bool {
		return slices.ContainsFunc(tests, func(fits func(*evidence.Passage) bool) bool { return fits(p) })
	}
}

// isOnKind lets one of the user's own files do without the word for the members, unless the model is sure that it is
// about something else.
func (r *Run) isOnKind(ctx context.Context, doc *evidence.Document, kind string) bool {
	if terms := r.Language.Terms(kind); len(terms) == 0 || doc.Share(terms[len(terms)-1:]) > 0 {
		return true
	}
	return doc.Private && !r.isOtherKind(ctx, capped(clip(doc.Passages[0].InContext(), phraseTokens)), kind, veto)
}

func (r *Run) measuredRows(ctx context.Context, doc *evidence.Document, isMeasured func(*evidence.Passage) bool) []member {
	var members []member
	for _, table := range doc.Tables() {
		rows := len(slices.DeleteFunc(slices.Clone(table.Records), func(p *evidence.Passage) bool { return !isMeasured(p.Whole()) }))
		// In a sheet of one thing's properties, few rows have the same sort of amount.
		if rows < 2 || 2*rows <= len(table.Records) || r.Language.MeasureIn(nameOfRecord(table.Records[0])+" "+nameOfRecord(table.Records[1])) != nil {
			continue
		}
		table, _ = r.withOtherPages(ctx, table)
		for _, record := range table.Records {
			if !r.isTotal(record) {
				members = append(members, member{name: clip(nameOfRecord(record), longestName), named: record.Whole()})
			}
		}
	}
	return members
}

// measuredParts gives the headings of a page on several things, or else the page's own subject.
func (r *Run) measuredParts(doc *evidence.Document, t *task, isMeasured func(*evidence.Passage) bool) []member {
	var members []member
	for i, block := range doc.Blocks {
		name := nameInHeading(block.Text)
		if block.Kind != page.Heading || name == doc.Name() || !r.couldBeMember(name, t.asked()) || r.Language.MeasureIn(name) != nil {
			continue
		}
		if passages := doc.Under(i).Passages(); slices.ContainsFunc(passages, isMeasured) && slices.Equal(passages[0].Headings, passages[len(passages)-1].Headings) {
			members = append(members, member{name: name, named: passages[0]})
		}
	}
	if len(members) >= 2 {
		return members
	}
	if at := slices.IndexFunc(doc.Passages, isMeasured); at >= 0 && r.couldBeMember(doc.Name(), t.asked()) {
		return []member{{name: doc.Name(), named: doc.Passages[at]}}
	}
	return nil
}
