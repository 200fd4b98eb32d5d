// Package pdf reads the text of PDF files with PDFium, which runs as WebAssembly with no access to files.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/localbrowse/localbrowse/internal/dirs"
	"github.com/localbrowse/localbrowse/internal/page/internal/refusal"
)

const (
	maxPages  = 10000
	maxMemory = 1 << 30 // bytes, for each open file
	wasmPage  = 1 << 16
)

// engine compiles PDFium when the first PDF is read. That takes seconds, so the result is cached on disk.
var engine = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxMemory / wasmPage).
		WithCloseOnContextDone(true)
	if cache, err := wazero.NewCompilationCacheWithDir(dirs.Cache("pdfium")); err == nil {
		config = config.WithCompilationCache(cache)
	}
	return webassembly.Init(webassembly.Config{
		MaxTotal: min(runtime.NumCPU(), 4), RuntimeConfig: config,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

// Document is the text of a PDF.
type Document struct {
	Title string
	// Date is as YYYY-MM-DD, or empty.
	Date  string
	Pages []Page
}

// Page is the text of one page.
type Page struct {
	Parts []Part
	// Scanned is the text that was recognised in a page that is a picture.
	Scanned string
	// Problem says why the page's text, or some of it, could not be read.
	Problem string
}

// file is an open PDF.
type file struct {
	pdfium.Pdfium
	document references.FPDF_DOCUMENT
	form     references.FPDF_FORMHANDLE
}

// Read reads a PDF. It stops when the context ends, even in the middle of a page.
func Read(ctx context.Context, data []byte) (Document, error) {
	pool, err := engine()
	if err != nil {
		return Document{}, fmt.Errorf("starting the PDF reader: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return Document{}, fmt.Errorf("starting the PDF reader: %w", err)
	}
	spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
	defer func() {
		if spare() {
			_ = instance.Close() // it frees the instance's memory whatever it returns
		}
	}()
	document, err := read(ctx, instance, data)
	switch {
	case ctx.Err() != nil:
		return Document{}, ctx.Err()
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return Document{}, refusal.ErrProtected
	case err != nil && !errors.Is(err, refusal.ErrTooLarge):
		return Document{}, refusal.Damaged("a PDF", err)
	}
	return document, err
}

func read(ctx context.Context, instance pdfium.Pdfium, data []byte) (Document, error) {
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return Document{}, err
	}
	f := file{Pdfium: instance, document: opened.Document}
	count, err := f.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
	if err != nil {
		return Document{}, err
	}
	if count.PageCount > maxPages {
		return Document{}, fmt.Errorf("%w: it has more than %d pages; split it into smaller files", refusal.ErrTooLarge, maxPages)
	}
	if kind, err := f.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: f.document}); err == nil && kind.FormType != enums.FPDF_FORMTYPE_NONE {
		var closeForm func()
		f.form, closeForm = f.openForm()
		defer closeForm()
	}
	document := Document{Title: f.meta("Title"), Date: day(f.meta("ModDate"), f.meta("CreationDate"))}
	for i := 0; i < count.PageCount && ctx.Err() == nil; i++ {
		page, err := f.page(ctx, requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: i}})
		if err != nil {
			page = Page{Problem: "damaged"}
		}
		document.Pages = append(document.Pages, page)
	}
	joinPages(document.Pages)
	mendHyphens(document.Pages)
	return document, nil
}
