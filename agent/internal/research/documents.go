package research

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/reader"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
)

// tabulate gives a row for each document. It shows each as it comes, so that a stop loses none.
// The table is not whole when a file was passed over, or a value may be in a part that was.
func tabulate(ctx context.Context, w *worker) evidence.Finding {
	files := filesFor(ctx, w)
	if len(files) == 1 && w.Model.Available() { // What is asked for each is then within that file.
		if finding := explain(ctx, w); finding.State != checklist.NotFound {
			return finding
		}
	}
	finding := evidence.Finding{State: checklist.NotFound}
	var unread []string
	for i, file := range files {
		row, claims := evidence.File{Name: file.Name, Problem: file.Problem}, []evidence.Claim(nil)
		if doc := open(ctx, w, file, &row); doc != nil {
			if claims = rowOf(ctx, w, doc, file.Name); len(claims) < len(w.Aspects) {
				row.Problem = strings.Join(doc.Unread, "; ")
			}
		}
		if ctx.Err() != nil || w.Model.Err() != nil {
			break
		}
		finding.Files, finding.Claims = append(finding.Files, row), append(finding.Claims, claims...)
		if row.Problem != "" {
			unread = append(unread, file.Name)
		}
		finding.State, finding.Gaps = checklist.Partial, unreadGap(w, unread)
		if left := len(files) - i - 1; left > 0 {
			finding.Gaps = append(finding.Gaps, fmt.Sprintf(w.Language.Labels.Left, left))
			w.publish(finding)
		} else if len(finding.Claims) > 0 && len(unread) == 0 {
			finding.State = checklist.Answered
		}
	}
	return finding
}

// unreadGap names the first few files. The table marks them all, and the report says why.
func unreadGap(w *worker, names []string) []string {
	const mostNamed = 5
	if len(names) == 0 {
		return nil
	}
	named := strings.Join(first(names, mostNamed), ", ")
	if len(names) > mostNamed {
		named += fmt.Sprintf(" (+%d)", len(names)-mostNamed)
	}
	return []string{fmt.Sprintf(w.Language.Labels.Unseen, named)}
}

// typeNames are the extensions that are no ordinary words. Any other, such as "log", names a type only in capitals or after a dot.
var typeNames = strings.Fields("pdf docx odt rtf pptx epub html htm mhtml md markdown txt csv tsv xlsx xls ods eml json jpg jpeg png")

func namesType(question, name string) bool {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	spelt := check.Spelling(extension, question)
	isInCapitals := len(spelt) > 2 && strings.HasPrefix(spelt, strings.ToUpper(extension)) && page.Supported(name)
	return spelt != "" && (slices.Contains(typeNames, extension) || isInCapitals || strings.Contains(question, " ."+spelt))
}

// filesFor gives the library's documents, or only those of a type whose extension the question names.
func filesFor(ctx context.Context, w *worker) []sources.File {
	files, err := w.pages.Sources.Files(ctx)
	if err != nil {
		w.log("read", w.Question, err.Error())
	} else if len(files) == 0 {
		w.refuse("no_files", w.Question, "the run has no documents; name their folder with --library")
	}
	isOtherType := func(file sources.File) bool { return !namesType(w.Question+" "+w.Members, file.Name) }
	if ofType := slices.DeleteFunc(slices.Clone(files), isOtherType); len(ofType) > 0 {
		return ofType
	}
	return files
}

// open gives nil, and the row its problem, for a file that cannot be read.
func open(ctx context.Context, w *worker, file sources.File, row *evidence.File) *evidence.Document {
	if file.Problem != "" {
		return nil
	}
	docs := w.pages.Read(ctx, file.URL)
	if len(docs) == 0 {
		row.Problem = w.pages.WhySkipped(file.URL)
		return nil
	}
	return docs[0]
}

// rowOf reads one brief for all the columns, so that it is paid for once.
func rowOf(ctx context.Context, w *worker, doc *evidence.Document, name string) (claims []evidence.Claim) {
	brief := excerpt(ctx, w, doc, w.Aspects)
	for _, aspect := range w.Aspects {
		spans := labelled(w, aspect, doc)
		if brief.Question = aspect + "?"; len(spans) != 1 && len(brief.Quotes) > 0 {
			spans = nil
			if odds, _ := w.Answers(ctx, brief); odds >= reader.Doubtful {
				if span, isFound := w.Extract(ctx, brief); isFound {
					spans = []reader.Span{span}
				}
			}
		}
		if len(spans) == 1 {
			claims = append(claims, evidence.Claim{Subject: name, Aspect: aspect, Value: spans[0].Text, Support: []evidence.Quote{spans[0].Quote}})
		}
	}
	return claims
}

// excerpt has each question's best windows of a document in turn, and its opening.
func excerpt(ctx context.Context, w *worker, doc *evidence.Document, questions []string) reader.Brief {
	var rankings [][]evidence.Window
	for _, question := range questions {
		rankings = append(rankings, w.pages.Order(ctx, question, doc.Windows()))
	}
	rankings = append(rankings, first(doc.Windows(), 1))
	return reader.NewBrief("", fit(interleave(rankings...), w.budget.Bytes*(len(questions)+1)/3)...)
}

// labelled gives the distinct short values that stand under exactly this label, in a row or after a colon.
func labelled(w *worker, label string, docs ...*evidence.Document) (spans []reader.Span) {
	wanted := w.Language.Terms(label)
	for _, doc := range docs {
		for _, p := range doc.Passages {
			if p.Kind == page.Code {
				continue
			}
			for _, field := range p.Fields() {
				isKnown := slices.ContainsFunc(spans, func(span reader.Span) bool { return span.Text == field.Value })
				isShort := len(strings.Fields(field.Value)) <= reader.LongestName
				if len(wanted) > 0 && isShort && !isKnown && slices.Equal(wanted, w.Language.Terms(field.Label)) {
					spans = append(spans, reader.Span{Text: field.Value, Quote: evidence.Quote{p}})
				}
			}
		}
	}
	return spans
}
