// Package reports shows a result as Markdown and HTML, and keeps the folder that a run is saved in.
package reports

// The files that every run's folder holds.
const (
	ResultFile   = "result.json"
	MarkdownFile = "research_report.md"
	HTMLFile     = "research_report.html"
	LogFile      = "research_log.txt"
)
