package ui

import (
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/localbrowse/localbrowse/internal/page"
	"github.com/localbrowse/localbrowse/internal/runpages"
)

func quoteIn(r *http.Request, opened *openRun) (*quote, error) {
	id, _ := strconv.Atoi(r.PathValue("quote")) // No quote has the number 0.
	if q := newReport(opened).Quote(id); q != nil {
		return q, nil
	}
	return nil, missing("This run has no such quote.")
}

type sourceView struct {
	frame
	Run   *openRun
	Quote *quote
	// Original is the address of the file or page itself, or is empty when that cannot be opened.
	Original string
	Text     passage
}

// showQuote shows a source's text as the run read it, with the quote marked. That works for every format.
func (s *Server) showQuote(w http.ResponseWriter, r *http.Request, opened *openRun) error {
	q, err := quoteIn(r, opened)
	if err != nil {
		return err
	}
	shown := &sourceView{frame: frame{Title: q.Title}, Run: opened, Quote: q, Original: webLink(q.Href), Text: passageOf(keptPage(opened.Folder, q.URL), q.Citation)}
	if path, ok := citedFile(q); ok {
		shown.Original = fmt.Sprintf("%s/quotes/%d/%s", opened.Address, q.ID, url.PathEscape(filepath.Base(path)))
		if _, place, found := strings.Cut(q.Link, "#"); found {
			shown.Original += "#" + place
		}
	}
	return s.render(w, "source", shown)
}

// keptPage is nil when the run did not keep the page.
func keptPage(folder, address string) *page.Page {
	for kept, err := range runpages.All(folder) {
		if err == nil && kept.URL == address {
			return kept
		}
	}
	return nil
}

// citedFile is false for a web page, an article in an archive, and a file that has gone.
func citedFile(q *quote) (string, bool) {
	path, isFile := page.FilePath(q.URL)
	if !isFile || !page.Supported(path) {
		return "", false
	}
	info, err := os.Stat(path)
	return path, err == nil && info.Mode().IsRegular()
}

// shownTypes are the types of the files that a browser shows. It gets any other as a download.
var shownTypes = map[string]string{
	".html": "text/html", ".htm": "text/html", ".xhtml": "text/html", ".pdf": "application/pdf",
	".txt": "text/plain", ".md": "text/plain", ".markdown": "text/plain",
}

// serveOriginal serves a file that the run cited. Its address names the quote, never a path.
func serveOriginal(w http.ResponseWriter, r *http.Request, opened *openRun) error {
	q, err := quoteIn(r, opened)
	if err != nil {
		return err
	}
	path, ok := citedFile(q)
	if !ok || filepath.Base(path) != r.PathValue("file") {
		return missing("This file has been moved or deleted, or the run did not cite it.")
	}
	kind, isShown := shownTypes[strings.ToLower(filepath.Ext(path))]
	if strings.HasPrefix(kind, "text/") {
		return serveText(w, path, kind)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if sandbox(w, kind); !isShown {
		offer(w, "application/octet-stream", filepath.Base(path))
	}
	info, err := file.Stat()
	if err == nil {
		http.ServeContent(w, r, "", info.ModTime(), file)
	}
	return err
}

// serveText decodes a file as the run did, since a browser would have to guess its encoding.
func serveText(w http.ResponseWriter, path, kind string) error {
	text, err := os.ReadFile(path)
	if err == nil {
		text, err = page.UTF8(text, kind)
	}
	if err == nil {
		sandbox(w, kind+"; charset=utf-8")
		_, _ = w.Write(text)
	}
	return err
}

// sandbox marks a reply as a document that may not act as the page.
func sandbox(w http.ResponseWriter, kind string) {
	w.Header().Set("Content-Security-Policy", sandboxPolicy)
	w.Header().Set("Content-Type", kind)
	// Browsers refuse to show a sandboxed document that has an opener policy. Without an origin it needs none.
	w.Header().Del("Cross-Origin-Opener-Policy")
}

// offer marks a reply as a download.
func offer(w http.ResponseWriter, kind, name string) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
