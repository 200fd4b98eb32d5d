package research

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/corpus"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/sources"
	"github.com/localbrowse/localbrowse/agent/internal/table"
	"github.com/localbrowse/localbrowse/checklist"
	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	// tableWindows is how many of the best windows may point at a spreadsheet. A table in a page must be the best.
	tableWindows = 3
	// mostParts bounds the pages of one table, and the files that are opened to look for more of it.
	mostParts = 100
)

// pointedTable gives the table that the ranking points at. It isAlone if nothing but spreadsheets ranks with it.
func pointedTable(ctx context.Context, w *worker, question string) (best evidence.Table, isAlone bool) {
	if len(w.pages.Docs()) == 0 && !w.pages.Closed {
		// A question on a table need not have any of its words.
		w.pages.Read(ctx, first(spreadsheets(ctx, w, ""), corpus.ManyPages)...)
	}
	for _, doc := range w.pages.Docs() {
		doc.Surface(question, w.Language.Keywords(question))
	}
	if !w.Model.Available() {
		return best, false
	}
	windows := first(w.pages.Rank(ctx, w.Question, w.pages.Docs()), tableWindows)
	isProse := func(window evidence.Window) bool {
		isRow := func(p *evidence.Passage) bool { return p.Kind == page.Row }
		return len(window.Doc().Page.Tables) == 0 || !slices.ContainsFunc(window.Quote, isRow)
	}
	for i, window := range windows {
		if i > 0 && isProse(window) {
			continue
		}
		tables := slices.DeleteFunc(window.Doc().Tables(), func(t evidence.Table) bool { return !isPointedAt(w, t, window, question) })
		if len(tables) > 0 {
			fit := func(t evidence.Table) int { return int(100 * check.Coverage(w.Language.Terms(question), termsOf(t))) }
			return slices.MaxFunc(tables, func(a, b evidence.Table) int { return fit(a) - fit(b) }), !slices.ContainsFunc(windows, isProse)
		}
	}
	return best, false
}

func termsOf(t evidence.Table) []string {
	text := t.Name + " " + strings.Join(t.Columns, " ")
	if t.Sheet != nil {
		text += " " + t.Sheet.Title
	}
	return rank.Terms(text)
}

// isPointedAt takes a list for a table only on the start page, or where the checklist asks for a count.
func isPointedAt(w *worker, t evidence.Table, window evidence.Window, question string) bool {
	if t.Sheet != nil {
		isUnder := func(p *evidence.Passage) bool {
			return t.Holds(p) || p.Kind == page.Paragraph && strings.Contains(t.Sheet.Title, p.Text)
		}
		return evidence.IsShown(t.Sheet, question) && slices.ContainsFunc(window.Quote, isUnder)
	}
	isStart := w.pages.IsGiven(t.Doc) && !t.Doc.Private
	outside := slices.DeleteFunc(slices.Clone(window.Quote), t.Holds)
	isMostOfIt := 2*len(outside) <= len(window.Quote) || isStart && len(window.Quote)-len(outside) > 1
	return len(t.Records) > 1 && isMostOfIt && (!t.IsList() || isStart || w.Operation == checklist.Count)
}

// spreadsheets gives the addresses of those in the library. With an address, it gives those of its type in its folder.
func spreadsheets(ctx context.Context, w *worker, beside string) (addresses []string) {
	for _, file := range libraryFiles(ctx, w, beside) {
		if file.Problem == "" {
			addresses = append(addresses, file.URL)
		}
	}
	return addresses
}

func libraryFiles(ctx context.Context, w *worker, beside string) []sources.File {
	if !w.config.HasFiles {
		return nil
	}
	files, err := w.pages.Sources.Files(ctx)
	if err != nil {
		w.log("read", w.Question, err.Error())
	}
	return slices.DeleteFunc(files, func(file sources.File) bool {
		return !page.IsSpreadsheet(file.URL) || beside != "" && path.Dir(file.URL) != path.Dir(beside)
	})
}

// wholeTable gives all that is one table with a part: what has its columns in its document, in the spreadsheets of its
// folder, and on its other pages. It names the addresses that may hold more, and could not be read.
func wholeTable(ctx context.Context, w *worker, pointed evidence.Table, question string) (parts []evidence.Table, unread []string) {
	docs := []*evidence.Document{pointed.Doc}
	if pointed.Sheet != nil && pointed.Doc.Private && pointed.Columns != nil {
		docs, unread = neighbours(ctx, w, pointed.Doc)
	} else if pointed.Sheet == nil {
		docs, unread = pagesOf(ctx, w, pointed)
		unread = append(unread, pointed.StrayRows()...)
	}
	for _, doc := range docs {
		for _, t := range doc.Tables() {
			if goesOn(pointed, t) && evidence.IsShown(t.Sheet, question) {
				parts = append(parts, t)
			}
		}
	}
	return parts, unread
}

// goesOn reports whether a table has the columns of another, or a list the heading of another but for its numbers.
func goesOn(pointed, t evidence.Table) bool {
	if pointed.Columns != nil {
		return table.AreAlike(pointed, t)
	} else if t.Doc == pointed.Doc {
		return t.Records[0] == pointed.Records[0] && t.Name == pointed.Name
	}
	digits := strings.NewReplacer("0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "", "9", "")
	return t.IsList() && digits.Replace(t.Name) == digits.Replace(pointed.Name)
}

// neighbours reads the spreadsheets of a file's folder. One that cannot be read matters if its name is like the file's.
func neighbours(ctx context.Context, w *worker, doc *evidence.Document) (docs []*evidence.Document, unread []string) {
	files := libraryFiles(ctx, w, doc.URL)
	isAlike := func(file sources.File) bool {
		return path.Ext(file.URL) == path.Ext(doc.URL) && check.Coverage(rank.Terms(path.Base(file.URL)), rank.Terms(path.Base(doc.URL))) > 0
	}
	for i, file := range files {
		var read []*evidence.Document
		if file.Problem == "" && (i < mostParts || file.URL == doc.URL) {
			read = w.pages.Read(ctx, file.URL)
		}
		if docs = append(docs, read...); len(read) == 0 && isAlike(file) {
			unread = append(unread, file.Name)
		}
	}
	if !slices.Contains(docs, doc) {
		docs = append(docs, doc)
	}
	return docs, unread
}

// pagesOf walks to the first and the last page of a table.
func pagesOf(ctx context.Context, w *worker, pointed evidence.Table) (docs []*evidence.Document, unread []string) {
	docs = []*evidence.Document{pointed.Doc}
	walk := func(link func(*evidence.Document) string) {
		for doc := pointed.Doc; link(doc) != ""; docs = append(docs, doc) {
			var read []*evidence.Document
			if len(docs) < mostParts && w.pages.Sources.Allowed(link(doc)) {
				read = w.pages.Read(ctx, link(doc))
			}
			if len(read) == 0 {
				unread = append(unread, link(doc))
				return
			}
			isMore := func(t evidence.Table) bool { return goesOn(pointed, t) }
			if doc = read[0]; slices.Contains(docs, doc) || !slices.ContainsFunc(doc.Tables(), isMore) {
				return
			}
		}
	}
	walk(func(doc *evidence.Document) string { return doc.Previous })
	slices.Reverse(docs)
	walk(func(doc *evidence.Document) string { return doc.Next })
	return docs, unread
}
