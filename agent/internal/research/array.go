package research

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/agent/internal/schema"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// element is a member of an array: its name, the quote that puts it there, and the file that it stands for, if it does.
type element struct {
	reader.Span
	file *evidence.Document
}

// fillArray finds the members of an array, and then the fields of each.
func fillArray(ctx context.Context, w *worker, array slot) evidence.Finding {
	elements, finding := elementsOf(ctx, w)
	for i, one := range first(elements, min(cmp.Or(array.Most, schema.MostElements), schema.MostElements)) {
		place := slot{Field: array.Element, path: fmt.Sprint(array.path, "/", i)}
		key := place
		if place.Type == schema.Object {
			if key.Field = keyOf(place.Field, one); key.Field != nil {
				key.path = key.Within(place.path)
			}
		}
		member := evidence.Claim{Support: []evidence.Quote{one.Quote}}
		if key.Field != nil {
			if readings := key.readings(w, one.Span); len(readings) > 0 {
				member = key.claim(readings[0], one.Quote)
			}
		}
		member.Subject = one.Text
		finding.Claims = append(finding.Claims, member)
		fillObject(ctx, w, place, key.Field, one, &finding)
	}
	if wanted := min(cmp.Or(array.Most, len(elements)), len(elements)); wanted > schema.MostElements {
		finding.Gaps = append(finding.Gaps, w.Question+": "+fmt.Sprintf(w.Language.Labels.Shortfall, schema.MostElements, wanted))
	}
	if count := len(finding.Subjects()); count < array.Least && len(finding.Gaps) == 0 {
		finding.Gaps = []string{w.Question + ": " + fmt.Sprintf(w.Language.Labels.Shortfall, count, array.Least)}
	}
	finding.State = stateOf(finding)
	return finding
}

// keyOf gives the field that takes an element's name, or nil. For a file that is one which is named so.
func keyOf(object *schema.Field, one element) *schema.Field {
	if one.file == nil {
		return object.Key()
	}
	for _, field := range object.Fields {
		if slices.Contains([]string{"file", "file name", "filename", "path"}, schema.InWords(field.Name)) {
			return field
		}
	}
	return nil
}

// fillObject adds a claim or a gap for each field of an object within an array, but for its key.
func fillObject(ctx context.Context, w *worker, object slot, key *schema.Field, one element, finding *evidence.Finding) {
	for _, field := range object.Fields {
		place := slot{field, field.Within(object.path), inquiry{question: field.Question(one.Text)}}
		isFuller := func(aspect string) bool {
			return check.Coverage(w.Language.Terms(field.Label()), rank.Terms(aspect)) == 1
		}
		if at := slices.IndexFunc(w.Aspects, isFuller); at >= 0 && field.Description == "" { // The request says which "year" is meant.
			place.question = one.Text + ": " + w.Aspects[at]
		}
		if one.file != nil {
			place.inquiry = inquiry{question: field.Question(""), docs: []*evidence.Document{one.file}, briefs: 1}
		}
		var claims []evidence.Claim
		switch {
		case field == key || field.IsConstant():
			continue
		case field.Type == schema.Object:
			fillObject(ctx, w, place, nil, one, finding)
			continue
		case field.Type == schema.Array:
			claims = innerArray(ctx, w, place)
		default:
			if claim, isFound := fillValue(ctx, w, place); isFound {
				claims = []evidence.Claim{claim}
			}
		}
		for _, claim := range claims {
			claim.Subject, claim.Aspect = one.Text, field.Label()
			finding.Claims = append(finding.Claims, claim)
		}
		if len(claims) == 0 {
			finding.Gaps = append(finding.Gaps, one.Text+", "+field.Label())
		}
	}
}

// innerArray fills an array within an element with the names that one brief gives.
func innerArray(ctx context.Context, w *worker, array slot) (claims []evidence.Claim) {
	brief, isFound := look(ctx, w, array.inquiry, false)
	if !isFound {
		return nil
	}
	for _, name := range w.Names(ctx, brief, array.Label()) {
		place := slot{Field: array.Element, path: fmt.Sprint(array.path, "/", len(claims))}
		if readings := place.readings(w, name); len(readings) > 0 {
			claims = append(claims, place.claim(readings[0], name.Quote))
		}
	}
	return claims
}

// elementsOf gives the members that the item's kind stands for, and a finding with all but their claims.
func elementsOf(ctx context.Context, w *worker) (elements []element, finding evidence.Finding) {
	switch {
	case w.Kind == checklist.EachDocument:
		return fileElements(ctx, w)
	case w.IsInstruction():
		for _, claim := range instructions(ctx, w).Claims {
			for _, p := range claim.Statements[len(claim.Statements)-1].Quotes[0] {
				if p.Kind != page.Heading {
					elements = append(elements, element{Span: reader.Span{Text: p.Text, Quote: evidence.Quote{p}}})
				}
			}
		}
	case len(w.Subjects) > 0:
		for _, subject := range w.Subjects {
			w.pages.Gather(ctx, subject, corpus.FewPages)
			if named := about(ctx, w, subject, subject); len(named) > 0 {
				elements = append(elements, element{Span: reader.Span{Text: subject, Quote: w.Closest(reader.NewBrief("", named[0]), subject)}})
			} else {
				finding.Gaps = append(finding.Gaps, subject)
			}
		}
	default:
		finding = list(ctx, w)
		for _, claim := range finding.Claims {
			elements = append(elements, element{Span: reader.Span{Text: claim.Subject, Quote: claim.Grounds()[0]}})
		}
		finding.Claims = nil
	}
	return elements, finding
}

func fileElements(ctx context.Context, w *worker) (elements []element, finding evidence.Finding) {
	files := filesFor(ctx, w)
	for _, file := range first(files, schema.MostElements) {
		if doc := open(ctx, w, file, &evidence.File{}); doc != nil && len(doc.Passages) > 0 {
			elements = append(elements, element{reader.Span{Text: file.Name, Quote: doc.Passages[:1]}, doc})
		} else {
			finding.Gaps = append(finding.Gaps, file.Name)
		}
	}
	if left := len(files) - schema.MostElements; left > 0 {
		finding.Gaps = append(finding.Gaps, fmt.Sprintf(w.Language.Labels.Left, left))
	}
	return elements, finding
}
