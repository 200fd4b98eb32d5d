package ui

import (
	"context"
	"io"
	"net/http"
	"path/filepath"

	"github.com/localbrowse/localbrowse/internal/browser"
	"github.com/localbrowse/localbrowse/reports"
	"github.com/localbrowse/localbrowse/run"
)

func (s *Server) save(w http.ResponseWriter, r *http.Request, opened *openRun) error {
	extension := r.PathValue("format")
	format, known := map[string]struct {
		kind  string
		write func(run.Result) (string, error)
	}{
		"md":   {"text/markdown; charset=utf-8", reports.Markdown},
		"html": {"text/html; charset=utf-8", reports.HTML},
		"csv":  {"text/csv; charset=utf-8", reports.CSV},
		"docx": {"application/vnd.openxmlformats-officedocument.wordprocessingml.document", docx},
		"bib":  {"application/x-bibtex; charset=utf-8", func(result run.Result) (string, error) { return reports.BibTeX(result), nil }},
		"pdf":  {"application/pdf", func(result run.Result) (string, error) { return s.pdf(r.Context(), result) }},
	}[extension]
	if !known {
		return missing("A run can be saved as md, html, csv, docx, bib or pdf.")
	}
	content, err := format.write(opened.Result)
	if err != nil {
		return err
	}
	offer(w, format.kind, filepath.Base(opened.Folder)+"."+extension)
	_, _ = io.WriteString(w, content)
	return nil
}

func docx(result run.Result) (string, error) {
	document, err := reports.DOCX(result)
	return string(document), err
}

func (s *Server) pdf(ctx context.Context, result run.Result) (string, error) {
	markup, err := reports.HTML(result)
	if err != nil {
		return "", err
	}
	s.printing.Lock()
	defer s.printing.Unlock()
	document, err := browser.Print(ctx, browser.Config{Path: s.config.Options.Browser}, markup)
	if err != nil {
		return "", &problem{
			status: http.StatusServiceUnavailable, Heading: "No PDF could be made here",
			Text: "Open the report, print it, and choose “Save as PDF”. The cause: " + err.Error(),
			Way:  "Open the report for printing", WayAddress: runAddress(filepath.Base(result.Folder)) + "/print",
		}
	}
	return string(document), nil
}

// showPrintable shows the report as it is saved, which has a style for paper.
func showPrintable(w http.ResponseWriter, _ *http.Request, opened *openRun) error {
	markup, err := reports.HTML(opened.Result)
	if err == nil {
		sandbox(w, "text/html; charset=utf-8")
		_, _ = io.WriteString(w, markup)
	}
	return err
}
