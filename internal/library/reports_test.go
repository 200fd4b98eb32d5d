package library

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/localbrowse/localbrowse/internal/testkit"
)

func TestOurOwnReportsAreDocumentsOnlyWhereTheyAreNamed(t *testing.T) {
	const result = `{"format": 1, "status": "complete"}`
	l := empty(t)
	top := testkit.Write(t, t.TempDir(), map[string]string{
		"run/.localbrowse.lock": "", "run/research_report.md": "limes", "run/research_log.txt": "limes", "run/table.csv": "limes", "run/mine.txt": "figs",
		"run/earlier-1/result.json": result, "run/earlier-1/research_report.html": "<p>limes",
		"run/journal.jsonl": "limes", "run/pages/0a.json": `"limes"`, "run/follow_ups/1.jsonl": "limes", "run/pictures/1.jpg": "limes",
		"batch/.localbrowse-batch.lock": "", "batch/results.md": "limes", "batch/results.csv": "limes",
		"suite/.lock": "", "suite/summary.json": "{}", "suite/summary.md": "limes", "suite/summary.html": "<p>limes",
		"thesis/result.json": `{"mine": true}`, "thesis/research_report.md": "kale", "thesis/results.md": "kale kale", "thesis/summary.md": "kale kale kale",
	})
	_ = os.Symlink(filepath.Join(top, "batch", "results.md"), filepath.Join(top, "latest.md")) // Windows may refuse.
	wantCounts(t, add(t, l, top), 5, 5, 0, 0)
	wantFound(t, l, "limes", nil)
	wantFound(t, l, "figs", nil, "mine.txt")

	wantCounts(t, add(t, l, filepath.Join(top, "run")), 4, 3, 0, 0)
	wantCounts(t, add(t, l, filepath.Join(top, "suite", "summary.md")), 1, 1, 0, 0)
	add(t, l, top)
	wantFound(t, l, "limes", []string{top})
}
