package prompts

// The values of the reply to the template "scope". Since and Before take a date.
const (
	NoLimit       = "any"
	Since, Before = "since %s", "before %s"
	Spreadsheet   = "spreadsheet"
)

// Folder takes a folder's name, for the template "scope_check".
const Folder = "the files in the %q folder"

// FileTypes has the endings of each type of file that a question may name.
var FileTypes = map[string][]string{
	"PDF":           {"pdf"},
	"Word document": {"docx", "docm", "odt", "rtf"},
	Spreadsheet:     {"csv", "tsv", "xlsx", "xlsm", "xls", "ods"},
	"slides":        {"pptx", "ppsx", "pptm", "odp"},
	"email":         {"eml", "mbox", "mbx"},
	"image":         {"png", "jpg", "jpeg", "tif", "tiff", "gif", "bmp", "webp"},
	"ebook":         {"epub"},
	"Markdown":      {"md", "markdown"},
	"text file":     {"txt"},
	"HTML":          {"html", "htm", "xhtml", "mhtml", "mht"},
}

// TimeUnits names the present and the previous day, week, month and year. Span takes a number of them.
var TimeUnits = [...]struct{ This, Last, Span string }{
	{"today", "yesterday", "last %d days"},
	{"this week", "last week", "last %d weeks"},
	{"this month", "last month", "last %d months"},
	{"this year", "last year", "last %d years"},
}
