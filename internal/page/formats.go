package page

import (
	"context"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
)

// The largest files that are read, in bytes. Documents may be larger than text because they hold pictures.
const (
	maxText     = 32 << 20
	maxDocument = 256 << 20
)

// source is a page or document as it came.
type source struct {
	data             []byte
	url, contentType string
	// attached reads a file that this one holds, which depth others hold in turn.
	attached func(ctx context.Context, name string, in source) (*Page, error)
	depth    int
}

// format is a type of file that can be read.
type format struct {
	read       func(context.Context, source) (*Page, error)
	limit      int64
	extensions string // separated by spaces
	mediaTypes string
}

var formats = []format{
	{readHTML, maxText, ".html .htm .xhtml", "text/html application/xhtml+xml"},
	{readMarkdown, maxText, ".md .markdown", "text/markdown text/x-markdown"},
	{readText, maxText, ".txt .text", "text/plain"},
	{readCSV, maxDocument, ".csv .tsv", "text/csv text/tab-separated-values"},
	{readMHTML, maxDocument, ".mhtml .mht", "multipart/related application/x-mimearchive"},
	{readPDF, maxDocument, ".pdf", "application/pdf application/x-pdf"},
	{readDOCX, maxDocument, ".docx .docm .dotx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document"},
	{readXLSX, maxDocument, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"},
	{readXLSX, maxDocument, ".xlsm", "application/vnd.ms-excel.sheet.macroenabled.12"},
	{readXLS, maxDocument, ".xls", "application/vnd.ms-excel"},
	{readODS, maxDocument, ".ods", "application/vnd.oasis.opendocument.spreadsheet"},
	{readODT, maxDocument, ".odt", "application/vnd.oasis.opendocument.text"},
	{readEPUB, maxDocument, ".epub", "application/epub+zip"},
	{readPPTX, maxDocument, ".pptx .ppsx .pptm", "application/vnd.openxmlformats-officedocument.presentationml.presentation"},
	{readODT, maxDocument, ".odp", "application/vnd.oasis.opendocument.presentation"},
	{readRTF, maxDocument, ".rtf", "application/rtf text/rtf"},
	{readEML, maxDocument, ".eml", "message/rfc822"},
	{readMBOX, maxDocument, ".mbox .mbx", "application/mbox"},
	{readPicture, maxDocument, pictures, ""},
	{readJSON, maxText, ".json .jsonl .ndjson", "application/json"},
	{readLines, maxText, ".log .ics .vcf", "text/calendar text/vcard"},
	{readCode, maxText, sourceCode, ""},
}

const (
	pictures   = ".png .jpg .jpeg .tif .tiff .gif .bmp .webp"
	sourceCode = `.go .py .js .mjs .jsx .ts .tsx .vue .java .kt .scala .c .h .cc .cpp .hpp .cs .rs .rb .php .pl .lua .swift .dart .r .jl
		.hs .ex .erl .sh .bash .zsh .ps1 .bat .cmd .sql .css .scss .xml .svg .yaml .yml .toml .ini .cfg .conf .properties .tf .proto
		.gradle .mk .diff .patch`
)

// Edition rises whenever a file may read otherwise than before, so that what was stored of it is stale.
const Edition = 3

// UsesOCR reports whether a file's name is that of a type that can hold pictures of text. Such a file is slow to read,
// and reads otherwise once tesseract is installed.
func UsesOCR(name string) bool {
	return slices.Contains(strings.Fields(".pdf .eml .mbox .mbx "+pictures), strings.ToLower(path.Ext(name)))
}

// Supported reports whether a file's name is that of a type that can be read. ReadFile also knows other files by their content.
func Supported(name string) bool { return formatNamed(name) != nil }

func formatNamed(name string) *format {
	return findFormat(strings.ToLower(path.Ext(name)), func(f format) string { return f.extensions })
}

func formatOfType(contentType string) *format {
	mediaType, _, _ := mime.ParseMediaType(contentType)
	return findFormat(mediaType, func(f format) string { return f.mediaTypes })
}

func findFormat(name string, names func(format) string) *format {
	for i, f := range formats {
		if slices.Contains(strings.Fields(names(f)), name) {
			return &formats[i]
		}
	}
	return nil
}

// formatOf trusts a content type that says something, then the name in the address, then the first bytes.
func formatOf(in source) *format {
	declared := formatOfType(in.contentType)
	if declared != nil && !strings.HasPrefix(in.contentType, "text/plain") {
		return declared
	}
	if address, err := url.Parse(in.url); err == nil && Supported(address.Path) {
		return formatNamed(address.Path)
	}
	if declared != nil {
		return declared
	}
	return formatOfType(http.DetectContentType(in.data))
}
